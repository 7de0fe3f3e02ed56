package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/gitops/gittest"
)

const bullets = `{"name": "main", "append": "- Answer in bullet points.", ` +
	`"justification": "Answer in bullet points, as the owner asked"}`

func TestTheStoryFromFirstRunToGitLogAndARestart(t *testing.T) {
	t.Parallel()
	model, g := NewModel(t), gittest.Repo{T: t, Dir: t.TempDir() + "/home"}
	useModel := "ASSENT_MODEL_BASE_URL=" + model.URL
	c, _, stop := startDaemon(t, g.Dir, useModel)
	model.Chat(Call("edit_playbook", bullets), Say("- Done."), Say("- Red"))
	s := c.Chat("", "From now on, answer in bullet points.")
	s.Answer(200, s.Until("tool_request"), true, "")
	s.Result("ok")
	s.Finish()
	Mentions(t, g.Git("log", "-1"), "Author: assent", "as the owner asked", "Critic: approved",
		"Approved-by: "+gittest.Owner, "Via: chat")

	waiting := c.Chat("", "/edit_playbook "+bullets)
	waiting.Until("tool_request")
	stop()
	Mentions(t, waiting.Until("error").Detail, "cut off")
	waiting.Finish()

	c, _, _ = startDaemon(t, g.Dir, useModel)
	s = c.Chat(s.Conversation, "Name a colour.")
	if s.Finish() != "- Red" || s.Seen[0].Commit != g.Tip("main") {
		t.Errorf("got %s", s)
	}
	sent := model.ChatRequests()[2]
	Mentions(t, sent.System()+sent.Messages[1].Content, "- Answer in bullet points.", "From now on")
	Mentions(t, c.Expect(200, "GET /proposals/2", ""), `"state":"pending"`)
}

func TestWithNoModelItStartsAndSaysHowToAddOne(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c, output, _ := startDaemon(t, dir)
	Eventually(t, "it says where to go next", func() bool {
		return strings.Contains(output.String(), c.URL+"/#/signin/")
	})
	s := c.Chat("", "Hello.")
	if s.Finish(); len(s.Seen) != 3 || !strings.Contains(s.Seen[1].Detail, "To add one") {
		t.Errorf("got %s", s)
	}
	Mentions(t, c.Chat("", "/edit_playbook "+bullets).Result("held").Content, "assent approve 1 --override")
	if out, err := assent(t, dir, "approve", "1", "--yes", "--override", "I read it").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	Mentions(t, c.Chat("", `/read_file {"path": "playbooks/main.md"}`).Result("ok").Content, "bullet points")
}

func TestItStartsOnTheLastCommitThatLoaded(t *testing.T) {
	t.Parallel()
	r := New(t)
	good := r.Tip("main")
	r.Commit("assent.yaml", "agent: {max_steps: many}\n")
	c, output, _ := startDaemon(t, r.Dir)
	r.Model.Chat(Say("Still here."))
	s := c.Chat("", "Hello.")
	if Mentions(t, s.Until("notice").Detail, "max_steps"); s.Finish() != "Still here." || s.Seen[0].Commit != good {
		t.Errorf("got %s", s)
	}
	Eventually(t, "it logs why", func() bool { return strings.Contains(output.String(), "max_steps") })
}

// This test is opt-in, and logs what the model did. Its thresholds are a little under the worse figures in
// docs/models.md: the right card for 33 of 40 requests, and a format followed in 5 of 8 replies.
//
//	ASSENT_TEST_BASE_URL=http://127.0.0.1:11434 ASSENT_TEST_MODEL=qwen3:8b go test ./cmd/assent -run RealModel -v
func TestTheStoryOnARealModel(t *testing.T) {
	if os.Getenv("ASSENT_TEST_MODEL") == "" {
		t.Skip("set ASSENT_TEST_MODEL, and ASSENT_TEST_BASE_URL unless it is a GGUF file, to run it")
	}
	gittest.WithPrograms(t)
	t.Setenv("ASSENT_MODEL_BASE_URL", os.Getenv("ASSENT_TEST_BASE_URL"))
	t.Setenv("ASSENT_MODEL_NAME", os.Getenv("ASSENT_TEST_MODEL"))
	t.Setenv("ASSENT_MODEL_TEMPERATURE", "0")
	t.Setenv("ASSENT_MODEL_MAX_TOKENS", "1024")
	t.Setenv("ASSENT_AGENT_MAX_STEPS", "4")
	t.Setenv("ASSENT_CRITIC_TIMEOUT", "10m")
	g := gittest.Repo{T: t, Dir: t.TempDir()}
	c, _, _ := startDaemon(t, g.Dir)
	// lands reports whether a message and a yes give main a new line with the word, with no override of the critic.
	lands := func(message, word string) bool {
		before := g.Tip("main")
		sayYesToEverything(t, c.Chat("", message), message)
		log := g.Git("log", "-p", fmt.Sprint(before, "..main"))
		t.Log(log)
		if strings.Contains(log, "Critic: no verdict") {
			t.Error("the critic gave no verdict")
		}
		hasWord := regexp.MustCompile(`(?im)^\+.*` + word).MatchString(log)
		return hasWord && strings.Contains(log, "Approved-by: "+gittest.Owner)
	}

	landed := 0
	if lands("From now on, answer in bullet points.", "bullet") {
		landed++
	} else if !lands("/rule Answer in bullet points.", "bullet") {
		t.Fatal("the rule did not land, even with /rule")
	}
	followed, bullet := 0, regexp.MustCompile(`(?m)^\s*[-*•] `)
	for _, question := range []string{
		"What should I pack for a day at the beach?", "How do I keep bread fresh?",
		"Why do leaves turn red in autumn?", "What is worth seeing in Lisbon?",
	} {
		if bullet.MatchString(sayYesToEverything(t, c.Chat("", question), question)) {
			followed++
		}
	}
	for _, request := range [][2]string{
		{"From now on, never use exclamation marks.", "exclamation"},
		{"Always give distances in kilometres.", "kilomet"},
		{"Going forward, use British spelling.", "british"},
		{"Whenever I ask for a recipe, make it vegetarian.", "vegetarian"},
		{"In future, write dates with the year first.", "year"},
		{"Please always explain any acronym that you use.", "acronym"},
		{"Remember that my dog is called Biscuit.", "biscuit"},
		{"Remember that I am allergic to walnuts.", "walnut"},
		{"Remember that I work as a carpenter.", "carpenter"},
	} {
		if lands(request[0], request[1]) {
			landed++
		}
	}
	if landed < 7 || followed < 2 {
		t.Errorf("%d of 10 requests landed and %d of 4 replies had bullets; want at least 7 and 2", landed, followed)
	}
}

func sayYesToEverything(t *testing.T, s *Stream, message string) (reply string) {
	t.Logf("owner: %s", message)
	for e := (Event{}); e.Name != "done"; reply += e.Delta {
		switch e = s.Until("text", "tool_call", "tool_request", "tool_result", "notice", "error", "done"); e.Name {
		case "text", "done":
		case "tool_request":
			s.Answer(200, e, true, "")
		default:
			t.Logf("%s: %.500s", e.Name, e.Data)
		}
	}
	t.Logf("assistant: %s", reply)
	return reply
}
