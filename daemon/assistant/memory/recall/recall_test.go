package recall_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/memory/recall"
	"assent/daemon/assistant/turns"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func current(r *Rig) *home.Version {
	v, err := r.Home.Current(r.T.Context())
	if err != nil {
		r.T.Fatal(err)
	}
	return v
}

// sent sends a message, and returns all that the model was sent after its system prompt.
func sent(r *Rig, id, message, reply string) (_, text string) {
	r.Model.Chat(Say(reply))
	id = r.Converse(id, message)
	requests := r.Model.ChatRequests()
	return id, JSON(requests[len(requests)-1].Messages[1:])
}

// search returns the result of the tool.
func search(r *Rig, query string) (result agent.ResultEvent) {
	_, events := r.Turn(turns.Request{Message: "/recall " + query})
	for _, e := range events {
		if e, isResult := e.(agent.ResultEvent); isResult {
			result = e
		}
	}
	return result
}

func lacks(t *testing.T, text any, passages ...string) {
	t.Helper()
	for _, passage := range passages {
		if strings.Contains(fmt.Sprint(text), passage) {
			t.Errorf("%q is in:\n%v", passage, text)
		}
	}
}

const dentist, parking = "The dentist is on Elm Street", "Where do I park for the dentist?"

// crowded returns a home whose oldest memory, of 5,000, is the dentist's.
func crowded(t *testing.T) *Rig {
	r := New(t)
	var memories strings.Builder
	for i := range 4999 {
		fmt.Fprintf(&memories, "- Box %d is in the attic\n", i)
	}
	r.Commit(configs.MemoryPath, "- "+dentist+"\n"+memories.String())
	return r
}

func TestTheOldestMemoryComesWithTheMessageAndThePrefixStays(t *testing.T) {
	t.Parallel()
	r := crowded(t)
	id, _ := sent(r, "", parking, "Behind it.")
	sent(r, id, "And which box is where in the attic?", "There.")
	requests := r.Model.ChatRequests()
	first, second := requests[0], requests[1]
	lacks(t, first.System(), dentist)
	Mentions(t, first.Last(), "- "+dentist+"\n)\n\n"+parking)
	if JSON(second.Messages[:2]) != JSON(first.Messages) {
		t.Errorf("the second request does not begin as the first did: %v", second.Messages[1])
	}
	c, _ := r.Turns.Get(id)
	Mentions(t, c.Messages[0].Recalled, dentist)
	if c.Messages[0].Content != parking || len(c.Messages[2].Recalled) == 0 {
		t.Errorf("stored as %+v", c.Messages)
	}
	lacks(t, second.Last(), "- Box") // they are the latest, which the prompt has
}

func TestNotesAndSkillsAreRecalledMaskedAndWithinTheBudget(t *testing.T) {
	t.Parallel()
	r := New(t)
	notes := "# Boiler\r\n\r\nThe boiler's secret token is " + Key + "\r\n"
	for i := range 20 {
		notes += fmt.Sprintf("- boiler token %d %s\r\n", i, strings.Repeat("x", 1000))
	}
	r.Commit("memory/2024/house.md", notes)
	r.Commit("skills/bleed/SKILL.md", "---\ndescription: Bleeding radiators\n---\nOpen the valve.\n")
	_, text := sent(r, "", "secret boiler token?", "Here.")
	Mentions(t, text, "(in memory/2024/house.md)", "The boiler's secret token is")
	if lacks(t, text, Key[4:20]); len(text) > recall.Budget+300 {
		t.Errorf("%d bytes were sent", len(text))
	}
	Mentions(t, search(r, "bleed a radiator").Content, "read skills/bleed/SKILL.md")
}

func TestPastConversationsAreSearchedOnlyForTheOwner(t *testing.T) {
	t.Parallel()
	r := New(t, "tools.fetch_url: allow")
	r.Model.Chat(Call("fetch_url", `{"url": "http://example.com/wine"}`))
	id, _ := sent(r, "", "Which wine goes with trout?", strings.Repeat("Let me see.\n", 100)+"A dry Riesling.")
	result := search(r, "rieslings")
	Mentions(t, result.Content, `the owner said "Which wine goes with trout?" and you said "A dry Riesling."`)
	lacks(t, search(r, "example").Content, "This is")

	r.Model.Chat(Call("recall", `{"query": "trout"}`), Call("remember", `{"text": "Likes Riesling"}`), Say("Done."))
	r.Turn(turns.Request{Message: "Keep that wine", Audience: consent.Away})
	Mentions(t, r.Expect(1, ledger.Pending).Banners, "web_content")

	r.Model.Chat(Call("recall", `{"query": "trout"}`), Say("No."))
	visit := agent.ClientChat{Messages: []llm.Message{{Role: llm.User, Content: "What did the owner ask?"}}}
	if _, err := r.Agent.AnswerClient(t.Context(), visit, func(agent.Event) {}); err != nil {
		t.Fatal(err)
	}
	requests := r.Model.ChatRequests()
	Mentions(t, requests[len(requests)-1].Last(), "Nothing has those words")

	if err := r.Turns.Delete(t.Context(), id); err != nil {
		t.Fatal(err)
	}
	lacks(t, search(r, "trout").Content, "Riesling")
}

// forget has the owner ask to forget the memory that has some words, and say yes.
func forget(r *Rig, words string) {
	r.T.Helper()
	r.Approve(propose(r, `/remember {"forget": "`+words+`"}`))
}

func propose(r *Rig, command string) *proposals.Proposal {
	r.T.Helper()
	_, events := r.Turn(turns.Request{Message: command, Audience: consent.Away})
	for _, e := range events {
		if result, ok := e.(agent.ResultEvent); ok && result.Proposal != nil {
			return result.Proposal
		}
	}
	r.T.Fatalf("nothing was proposed: %v", events)
	return nil
}

func TestAForgottenMemoryNeverComesBack(t *testing.T) {
	t.Parallel()
	for name, drop := range map[string]func(*Rig){
		"approved": func(r *Rig) { forget(r, "dentist") },
		"merged": func(r *Rig) {
			r.Git("merge", "--no-ff", "-m", "Merge it", propose(r, `/remember {"forget": "dentist"}`).Branch)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := crowded(t)
			told, _ := sent(r, "", "My dentist has moved to Elm Street.\nAny floss tips?", "Daily.")
			asked, _ := sent(r, "", parking, "On Elm Street.\nTake coins.")
			Mentions(t, search(r, "dentist").Content, "Elm Street.")
			drop(r)
			check := func(r *Rig) {
				for _, query := range []string{"dentist", "elm street", "floss coins"} {
					lacks(t, search(r, query).Content, "Elm")
				}
				_, listed := r.Turn(turns.Request{Message: "/list_proposals"})
				lacks(t, listed, "Elm")
				Mentions(t, search(r, "floss coins").Content, "floss tips", "Take coins")
				for _, id := range []string{"", told, asked} {
					_, text := sent(r, id, parking, "I do not know.")
					lacks(t, text, "Elm")
				}
			}
			check(r)
			if err := os.Remove(r.Home.Repo.Private("forgotten.json")); err != nil {
				t.Fatal(err)
			}
			check(r.Reopen())
		})
	}
}

func TestOnlyARequestToForgetTouchesAConversation(t *testing.T) {
	t.Parallel()
	const said = "My son is allergic to nuts.\nMy mother lives in Lisbon."
	for name, edit := range map[string]func(*Rig){
		"a note's line is deleted":   func(r *Rig) { r.Commit("memory/shopping.md", "- milk\n") },
		"a memory's line is deleted": func(r *Rig) { r.Commit(configs.MemoryPath, "") },
		"a proposal edits a note":    func(r *Rig) { r.Land(Replace("memory/shopping.md", "- nuts\n", "")) },
		"a memory is corrected": func(r *Rig) {
			r.Approve(propose(r, `/remember {"text": "The owner lives in Porto", "forget": "Lisbon"}`))
		},
		"the owner's own commit says forget": func(r *Rig) {
			r.Write("memory/shopping.md", "- milk\n")
			r.Git("commit", "-am", "Forget: nuts")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := New(t)
			r.Commit("memory/shopping.md", "- milk\n- nuts\n", configs.MemoryPath, "- The owner lives in Lisbon\n")
			id, _ := sent(r, "", said, "I see.")
			edit(r)
			_, text := sent(r, id, "What can we eat?", "Rice.")
			Mentions(t, text, "My son is allergic to nuts", "My mother lives in Lisbon")
		})
	}
}

func TestTheRequestToKeepAForgottenMemoryIsLeftOutInAnyLanguage(t *testing.T) {
	t.Parallel()
	r := New(t, "tools.remember: allow")
	r.Model.Chat(Call("remember", `{"text": "The owner has diabetes"}`))
	id, _ := sent(r, "", "Merk dir: ich bin zuckerkrank", "Gemerkt, zuckerkrank.")
	forget(r, "diabetes")
	_, text := sent(r, id, "Hallo", "Hallo.")
	lacks(t, text+search(r, "zuckerkrank").Content, "zuckerkrank", "diabetes")
}

func TestAMemoryThatIsKeptAgainIsNoLongerForgotten(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(configs.MemoryPath, "- "+dentist+"\n")
	id, _ := sent(r, "", parking, "On Elm Street.")
	forget(r, "dentist")
	r.Commit(configs.PinnedPath, "* "+dentist+", upstairs.\n")
	_, text := sent(r, id, "Thanks", "Welcome.")
	Mentions(t, text, "On Elm Street.")
	Mentions(t, search(r, "park").Content, "On Elm Street.")
}

func TestAForgottenMemoryIsKnownInOtherWordsAndScripts(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ memory, stays, said, word string }{
		{"The owner has asthma", "The owner's mother has asthma", "I have asthma, can I run?", "I have asthma"},
		{"주인은 당뇨가 있다", "Tea", "저는 당뇨가 있어요", "당뇨"},
		{"オーナーはうつ病です", "Tea", "私はうつ病です", "うつ病"},
	} {
		r := New(t)
		r.Commit(configs.MemoryPath, "- "+c.memory+"\n- "+c.stays+"\n")
		sent(r, "", c.said, "I see.")
		sent(r, "", c.stays+", you know", "Quite.")
		Mentions(t, search(r, c.word).Content, c.said)
		forget(r, c.memory)
		lacks(t, search(r, c.word).Content, c.word)
		Mentions(t, search(r, c.stays).Content, "you know")
	}
}

func TestTheNewsOfForgettingDoesNotTellTheMemory(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(configs.MemoryPath, "- The owner drives a red van\n")
	id, _ := r.Turn(turns.Request{Message: `/remember {"forget": "van"}`, Audience: consent.Away})
	r.Approve(r.Expect(1, ledger.Pending))
	_, text := sent(r, id, "What next?", "Nothing.")
	Mentions(t, text, "was approved and applied")
	lacks(t, text+search(r, "van").Content, "van")
}

func TestAFileThatCannotBeReadIsNamed(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(configs.MemoryPath, "- "+dentist+"\n- caf\xe9\n", "memory/mac.md", "a\rb\rc")
	_, events := r.Turn(turns.Request{Message: "/recall dentist"})
	Mentions(t, events, "memory/MEMORY.md:2", "save the file as UTF-8", "memory/mac.md", "CR alone")
}
