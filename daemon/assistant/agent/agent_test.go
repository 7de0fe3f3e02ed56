package agent_test

import (
	"os"
	"sync"
	"testing"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// A session is one conversation with an agent, whose owner gives the same answer to every question.
type session struct {
	*Rig
	audience consent.Audience
	answer   *consent.Answer // nil if the owner stays silent
	history  agent.History
	events   []agent.Event // of the latest turn
}

func newSession(t *testing.T, settings ...string) *session {
	return &session{Rig: New(t, settings...), answer: &consent.Answer{Approved: true}}
}

// run runs a turn in which the model gives these replies. An empty message is a retry.
func (s *session) run(message string, replies ...Reply) error {
	s.Model.Chat(replies...)
	s.events = nil
	var answering sync.WaitGroup
	defer answering.Wait()
	return s.Agent.Run(s.T.Context(), agent.Request{
		Conversation: "one", History: s.history, Message: message, Audience: s.audience,
		Save: func(e agent.Entry) error {
			s.history = append(s.history, e)
			return nil
		},
		Emit: func(e agent.Event) {
			s.events = append(s.events, e)
			if request, ok := e.(agent.RequestEvent); ok && s.answer != nil {
				answering.Go(func() {
					if _, err := s.Broker.Answer(s.T.Context(), "one", request.Token, *s.answer); err != nil {
						s.T.Error(err)
					}
				})
			}
		},
	})
}

// say is like run, for a turn that must succeed.
func (s *session) say(message string, replies ...Reply) {
	s.T.Helper()
	if err := s.run(message, replies...); err != nil {
		s.T.Fatal(err)
	}
}

// expect checks the latest turn's events, with "ask" for a question and the status for a result.
func (s *session) expect(want string) {
	s.T.Helper()
	var got string
	for _, event := range s.events {
		switch e := event.(type) {
		case agent.RequestEvent:
			got += " ask"
		case agent.ResultEvent:
			got += " " + string(e.Status)
		case agent.TextEvent, agent.NoticeEvent, agent.RetractEvent:
			got += " " + e.Name()
		}
	}
	if got != " "+want {
		s.T.Errorf("the turn went:%s, want: %s\n%v", got, want, s.events)
	}
}

func (s *session) expectSent(roles string) {
	s.T.Helper()
	if got := s.Model.LastRoles(); got != roles {
		s.T.Errorf("the model was sent %q, want %q", got, roles)
	}
}

func (s *session) lastRequest() Request {
	sent := s.Model.ChatRequests()
	return sent[len(sent)-1]
}

func addRule(rule string) Reply {
	return Call("edit_playbook", `{"append": "- `+rule+`", "justification": "`+rule+`"}`)
}

var done = Say("Done.")

func TestTheReplyAfterAnApprovalFollowsTheApprovedChange(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.say("Rhyme", addRule("Always rhyme."), done)
	s.expect("ask ok text")
	Mentions(t, s.lastRequest().System(), "- Always rhyme.")
	if first, last := s.history[1].Commit, s.history[3].Commit; first == last || string(last) != s.Tip("main") {
		t.Errorf("the replies are marked with the commits %s and %s", first, last)
	}
}
