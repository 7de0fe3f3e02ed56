package main

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"assent/daemon/proposals"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

var source = flag.Bool("source", false, "run the tests that rebuild a clone of this repository's HEAD, which take minutes")

// checkout returns a home that is a clone of this repository.
func checkout(t *testing.T) (gittest.Repo, *Model) {
	if !*source {
		t.Skip("give -source to run it")
	}
	gittest.WithPrograms(t)
	origin, g, model := gittest.Repo{T: t, Dir: t.TempDir()}, gittest.Repo{T: t, Dir: t.TempDir()}, NewModel(t)
	origin.Git("init", "--quiet") // this repository may be on no branch
	origin.Git("pull", "--quiet", "--update-shallow", gittest.Repo{T: t, Dir: "."}.Git("rev-parse", "--show-toplevel"), "HEAD")
	t.Setenv("ASSENT_MODEL_BASE_URL", model.URL)
	if out, err := assent(t, g.Dir, "init", "--source", origin.Dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return g, model
}

func afterABuild(t *testing.T, output *Buffer, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(15 * time.Minute); !happened(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) || strings.Contains(output.String(), "could not be built") {
			t.Fatalf("gave up waiting:\n%s", output)
		}
	}
}

func build(c Client) string {
	return Decode[struct{ Build string }](c.T, c.Expect(200, "GET /healthz", "")).Build
}

func editSource(files ...proposals.FileEdit) Reply {
	return Call("edit_source", JSON(map[string]any{"justification": "Reword a message", "files": files}))
}

const panicsAtStart = "package main\n\nimport \"os\"\n\nfunc init() {\n\tif %s {\n\t\tpanic(\"cannot start \" + os.Args[1])\n\t}\n}\n"

func TestTheAssistantChangesItsOwnSourceAndNoRequestIsLost(t *testing.T) {
	g, model := checkout(t)
	c, output, stop := startDaemon(t, g.Dir)
	stopPolling := c.Poll()
	model.Chat(
		editSource(Replace("chatapi/server.go", `"there is no route`, `undefinedName + "there is no route`)),
		editSource(Write("cmd/assent/bad.go", fmt.Sprintf(panicsAtStart, "true"))),
		Say("I give up."),
		editSource(Write("cmd/assent/a_test.go", "package main\n\nimport \"testing\"\n\nfunc TestA(t *testing.T) { t.Error(\"not so\") }\n")),
		editSource(Replace("chatapi/server.go", `"there is no route`, `"sorry, there is no route`)),
		Say("Done."),
	)
	s := c.Chat("", "Be politer about routes.")
	Mentions(t, s.Result("vetoed").Content, "build failed", "chatapi/server.go:", "undefined: undefinedName")
	Mentions(t, s.Result("vetoed").Content, "boot probe", "cannot start serve")
	s.Finish()
	s = c.Chat(s.Conversation, "Try again.")
	Mentions(t, s.Result("vetoed").Content, "tests of assent/cmd/assent failed", "not so")
	request := s.Until("tool_request", "tool_result")
	Mentions(t, request.Data, `"banners":["gate"]`, `"by":"verify","approve":true`, "tests of assent/chatapi, assent/cmd/assent")
	Mentions(t, s, `"detail":"vet"`, `"detail":"boot probe"`)
	s.Answer(200, request, true, "")
	Mentions(t, s.Result("ok").Content, "```assent-edit", "sorry")
	s.Finish()

	afterABuild(t, output, func() bool { return build(c) == g.Tip("main") })
	Mentions(t, c.Expect(404, "GET /nothing", ""), "sorry, there is no route")
	stopPolling()
	stop()
	if c, _, _ = startDaemon(t, g.Dir); build(c) != g.Tip("main") {
		t.Error("a later daemon is not that build")
	}
}

func TestItsOwnSourceThatDoesNotRunNeverTakesTheDaemonDown(t *testing.T) {
	g, _ := checkout(t)
	c, output, _ := startDaemon(t, g.Dir)
	c.Poll()
	old := build(c)
	for i, tt := range [][2]string{{fmt.Sprintf(panicsAtStart, "true"), "cannot start serve"}, {"package main\n\nvar _ = missing\n", "undefined: missing"}} {
		g.Commit("cmd/assent/bad.go", tt[0])
		afterABuild(t, output, func() bool { return strings.Count(c.Expect(200, "GET /ledger", ""), "boot_failed") > i })
		revert := Decode[proposals.Proposal](t, c.Expect(200, fmt.Sprint("GET /proposals/", i+1), ""))
		Mentions(t, revert.Justification+revert.Diff, tt[1], "deleted file")
		c.Expect(200, fmt.Sprintf("POST /proposals/%d/approve", revert.ID), JSON(map[string]string{"digest": revert.Digest}))
	}
	if build(c) != old {
		t.Error("the build changed")
	}
}

func TestABuildOfItsOwnSourceThatDiesAtStartIsPassedOver(t *testing.T) {
	for _, death := range []string{
		fmt.Sprintf(panicsAtStart, `os.Args[1] == "serve" && os.Getenv("ASSENT_BOOT_PROBE") == ""`),
		"package main\n\nimport \"time\"\n\nfunc init() { time.AfterFunc(5*time.Second, func() { panic(\"cannot start late\") }) }\n",
	} {
		g, _ := checkout(t)
		c, output, stop := startDaemonThatEnds(t, g.Dir, 2)
		g.Commit("cmd/assent/good.go", "package main\n")
		good := g.Tip("main")
		afterABuild(t, output, func() bool { return build(c) == good })
		g.Commit("cmd/assent/bad.go", death)
		afterABuild(t, output, func() bool { return strings.Contains(output.String(), "panic: cannot start") })
		time.Sleep(time.Second) // for it to finish dying
		stop()

		if c, _, stop = startDaemon(t, g.Dir); build(c) != good {
			t.Errorf("it runs %s, want %s", build(c), good)
		}
		Mentions(t, c.Expect(200, "GET /ledger", ""), "boot_failed", "passed the probe, and then")
		Mentions(t, c.Expect(200, "GET /proposals/1", ""), `"state":"pending"`, "deleted file")
		stop()
	}
}
