package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/runner"

	. "assent/daemon/daemontest"
)

var source = flag.Bool("source", false, "rebuild a clone of this repository's HEAD, and not testdata/tiny")

// A checkout is a home that has source to rebuild.
type checkout struct {
	gittest.Repo
	model *Model
	env   []string // for its daemons
}

// compileTiny fills Go's cache, or else on a new machine each test would compile the standard library.
var compileTiny = sync.OnceValues(func() ([]byte, error) {
	cmd := exec.Command("sh", "-c",
		"cd testdata/tiny && CGO_ENABLED=0 GOWORK=off go build -trimpath -buildvcs=false ./...")
	return withEnv(cmd, gittest.Programs()...).CombinedOutput()
})

// newCheckout returns a home that is a clone of testdata/tiny, or with -source of this repository.
func newCheckout(t *testing.T) checkout {
	if !hasPTY() {
		Skip(t, "a trial of this source cannot hold another trial")
	}
	origin := gittest.Repo{T: t, Dir: t.TempDir()}
	origin.Git("init", "--quiet") // this repository may be on no branch
	if *source {
		here := gittest.Repo{T: t, Dir: "."}.Git("rev-parse", "--show-toplevel")
		origin.Git("pull", "--quiet", "--update-shallow", here, "HEAD")
	} else {
		t.Parallel()
		if out, err := compileTiny(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		if err := os.CopyFS(origin.Dir, os.DirFS("testdata/tiny")); err != nil {
			t.Fatal(err)
		}
		origin.Git("add", ".")
		origin.Git("commit", "--quiet", "--message", "Start")
	}
	g := checkout{Repo: gittest.Repo{T: t, Dir: t.TempDir()}, model: NewModel(t)}
	g.env = append(gittest.Programs(), "ASSENT_MODEL_BASE_URL="+g.model.URL)
	if out, err := assent(t, g.Dir, "init", "--source", origin.Dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return g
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

// Each of these is a file of cmd/assent.
const (
	panicsAtStart = `package main

import "os"

func init() {
	if %s {
		panic("cannot start " + os.Args[1])
	}
}
`
	// The daemon deletes the file "starting" once it is ready.
	panicsOnceReady = `package main

import (
	"os"
	"path/filepath"
	"time"
)

func init() {
	binary, _ := os.Executable()
	starting := filepath.Join(filepath.Dir(binary), "starting")
	if _, err := os.Stat(starting); err != nil {
		return
	}
	os.Setenv("ASSENT_TEST_CRASH_WITHOUT", starting) // for the program that testdata/tiny becomes
	go func() {
		for ; ; time.Sleep(10 * time.Millisecond) {
			if _, err := os.Stat(starting); err != nil {
				panic("cannot start late")
			}
		}
	}()
}
`
	failingTest = "package main\n\nimport \"testing\"\n\nfunc TestA(t *testing.T) { t.Error(\"not so\") }\n"
)

func TestTheAssistantChangesItsOwnSourceAndNoRequestIsLost(t *testing.T) {
	if !runner.Best().Isolates() {
		Skip(t, runner.Best().Refused)
	}
	g := newCheckout(t)
	c, output, stop := startDaemon(t, g.Dir, g.env...)
	g.model.Chat(
		editSource(Replace("chatapi/server.go", `"there is no route`, `undefinedName + "there is no route`)),
		editSource(Write("cmd/assent/bad.go", fmt.Sprintf(panicsAtStart, "true"))),
		Say("I give up."),
		editSource(Write("cmd/assent/a_test.go", failingTest)),
		editSource(Replace("chatapi/server.go", `"there is no route`, `"sorry, there is no route`)),
		Say("Done."),
	)
	stopPolling := c.Poll()
	s := c.Chat("", "Be politer about routes.")
	Mentions(t, s.Result("vetoed").Content, "build failed", "chatapi/server.go:", "undefined: undefinedName")
	Mentions(t, s.Result("vetoed").Content, "boot probe", "cannot start serve")
	s.Finish()
	s = c.Chat(s.Conversation, "Try again.")
	Mentions(t, s.Result("vetoed").Content, "tests of assent/cmd/assent failed", "not so")
	request := s.Until("tool_request", "tool_result")
	Mentions(t, request.Data,
		`"banners":["gate"]`, `"by":"verify","approve":true`, "tests of assent/chatapi, assent/cmd/assent")
	Mentions(t, s, `"detail":"vet"`, `"detail":"boot probe"`)
	s.Answer(200, request, true, "")
	Mentions(t, s.Result("ok").Content, "```assent-edit", "sorry")
	s.Finish()

	afterABuild(t, output, func() bool { return build(c) == g.Tip("main") })
	const reworded = "sorry, there is no route"
	if *source {
		Mentions(t, c.Expect(404, "GET /nothing", ""), reworded)
	} else {
		Eventually(t, "it prints the new words", func() bool { return strings.Contains(output.String(), reworded) })
	}
	stopPolling()
	stop()
	if c, _, _ = startDaemon(t, g.Dir, g.env...); build(c) != g.Tip("main") {
		t.Error("a later daemon is not that build")
	}
}

func TestItsOwnSourceThatDoesNotRunNeverTakesTheDaemonDown(t *testing.T) {
	g := newCheckout(t)
	c, output, _ := startDaemon(t, g.Dir, g.env...)
	c.Poll()
	old := build(c)
	for i, tt := range []struct{ file, reason string }{
		{fmt.Sprintf(panicsAtStart, "true"), "cannot start serve"},
		{"package main\n\nvar _ = missing\n", "undefined: missing"},
	} {
		g.Commit("cmd/assent/bad.go", tt.file)
		afterABuild(t, output, func() bool {
			return strings.Count(c.Expect(200, "GET /ledger", ""), "boot_failed") > i
		})
		revert := Decode[proposals.Proposal](t, c.Expect(200, fmt.Sprint("GET /proposals/", i+1), ""))
		Mentions(t, revert.Justification+revert.Diff, tt.reason, "deleted file")
		digest := JSON(map[string]string{"digest": revert.Digest})
		c.Expect(200, fmt.Sprintf("POST /proposals/%d/approve", revert.ID), digest)
	}
	if build(c) != old {
		t.Error("the build changed")
	}
}

func TestABuildOfItsOwnSourceThatDiesAtStartIsPassedOver(t *testing.T) {
	if !*source {
		t.Parallel()
	}
	early := fmt.Sprintf(panicsAtStart, `os.Args[1] == "serve" && os.Getenv("ASSENT_BOOT_PROBE") == ""`)
	for _, tt := range []struct{ name, file, reason string }{
		{"early", early, "passed the probe, and then ended at start"},
		{"late", panicsOnceReady, "passed the probe, and then crashed at start"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newCheckout(t)
			c, output, stop := startDaemonThatEnds(t, g.Dir, 2, g.env...)
			good := g.Commit("cmd/assent/good.go", "package main\n")
			afterABuild(t, output, func() bool { return build(c) == good })
			g.Commit("cmd/assent/bad.go", tt.file)
			afterABuild(t, output, func() bool { return strings.Contains(output.String(), "panic: cannot start") })
			stop()

			if c, _, _ = startDaemon(t, g.Dir, g.env...); build(c) != good {
				t.Errorf("it runs %s, want %s", build(c), good)
			}
			Mentions(t, c.Expect(200, "GET /ledger", ""), "boot_failed", tt.reason)
			Mentions(t, c.Expect(200, "GET /proposals/1", ""), `"state":"pending"`, "deleted file")
		})
	}
}
