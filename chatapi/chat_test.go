package chatapi

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

const bullets = `{"name": "main", "append": "- Answer in bullet points.", "justification": "Use bullet points"}`

// ask has the model propose an edit, and returns the stream at its tool_request.
func ask(r *Rig, c Client) (*Stream, Event) {
	r.Model.Chat(Call("edit_playbook", bullets), Say("Noted."))
	s := c.Chat("", "From now on, answer in bullet points.")
	return s, s.Until("tool_request")
}

func lastChat(r *Rig) Request {
	sent := r.Model.ChatRequests()
	return sent[len(sent)-1]
}

func TestEveryWayOfApprovingResumesTheChatUnderTheNewPlaybook(t *testing.T) {
	t.Parallel()
	for via, approve := range map[string]func(r *Rig, s *Stream, request Event){
		"chat":  func(_ *Rig, s *Stream, request Event) { s.Answer(200, request, true, "") },
		"cli":   func(r *Rig, _ *Stream, request Event) { r.Reopen().Approve(request.Proposal) },
		"merge": func(r *Rig, _ *Stream, request Event) { r.Git("merge", request.Proposal.Branch) },
		"http": func(_ *Rig, s *Stream, request Event) {
			s.Expect(200, "POST /proposals/1/approve", `{"digest": "`+request.Proposal.Digest+`"}`)
		},
	} {
		r := New(t, "action_tool_policy: allow")
		s, request := ask(r, serve(r))
		Mentions(t, request.Data, `"expires_at":`, `+- Answer in bullet points.`,
			`"by":"critic","approve":true`, `"arguments":{"name"`)
		approve(r, s, request)
		if result := s.Result("ok"); result.Proposal.Approval.Via != via || s.Finish() != "Noted." {
			t.Errorf("%s: %s", via, s)
		}
		sent := r.Model.ChatRequests()
		if strings.Contains(sent[0].System(), "bullet") ||
			!strings.Contains(sent[1].System(), "- Answer in bullet points.") {
			t.Errorf("%s: the second call had the prompt\n%s", via, sent[1].System())
		}
		s.Answer(403, request, true, "")
	}
}

func TestATokenWorksOnceInItsOwnConversationAndIsKeptNowhere(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	s, request := ask(r, c)
	other := c.Chat("", "/edit_playbook "+bullets)
	other.Until("tool_request")
	other.Answer(403, request, true, "")
	s.Answer(403, Event{Token: request.Token[1:]}, true, "")
	s.Answer(403, Event{}, true, "")
	c.Expect(409, "POST /chat", `{"message": "Hello?", "conversation_id": "`+s.Conversation+`"}`)
	s.Answer(200, request, false, "Too terse.")
	s.Answer(403, request, true, "")
	s.Result("denied")
	s.Finish()
	Mentions(t, lastChat(r).Last(), "denied", "Too terse.")
	r.Expect(1, ledger.Denied)
	elsewhere := r.Logs.String() + JSON(r.Model.ChatRequests()) +
		c.Expect(200, "GET /conversations/"+s.Conversation, "")
	if strings.Count(s.String(), request.Token) != 1 || strings.Contains(elsewhere, request.Token) ||
		r.Contains(request.Token) {
		t.Error("the token was delivered somewhere else")
	}
}

func TestSilenceDeniesTheCallAndLeavesTheProposalPending(t *testing.T) {
	t.Parallel()
	r := New(t, "approval: {timeout: 50ms}")
	s, request := ask(r, serve(r))
	Mentions(t, s.Result("timeout").Content, "denied")
	s.Answer(403, request, true, "")
	r.ExpectStory(r.Expect(1, ledger.Pending).ID, "proposed classified passed passed")
}

func TestADroppedStreamKillsItsToken(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	s, request := ask(r, c)
	_ = s.Close()
	Eventually(t, "the turn ends", func() bool {
		return strings.Contains(c.Expect(200, "GET /conversations/"+s.Conversation, ""), `"status":"timeout"`)
	})
	s.Answer(403, request, true, "")
	r.Expect(1, ledger.Pending)
}

func TestAYesThatCannotBeCarriedOutSaysWhyToBothSides(t *testing.T) {
	t.Parallel()
	const path = "playbooks/main.md"
	for want, meddle := range map[string]func(r *Rig){
		"uncommitted edits": func(r *Rig) { r.Write(path, "Mine.\n") },
		"digest":            func(r *Rig) { r.Commit(path, r.Read(path)+"Mine.\n") },
	} {
		r := New(t)
		s := serve(r).Chat("", `/edit_playbook {"name": "main", "description": "New.", "justification": "Why"}`)
		request := s.Until("tool_request")
		meddle(r)
		Mentions(t, s.Answer(409, request, true, ""), want)
		if Mentions(t, s.Result("refused").Content, want); !strings.HasSuffix(r.Read(path), "Mine.\n") {
			t.Error("the owner's edit was lost")
		}
	}
}

func TestThreeVetoesInARowWithholdTheEditToolsForTheTurn(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	r.Model.Critic(Verdict(false, "It hides things."))
	edit := Call("edit_playbook", bullets)
	r.Model.Chat(edit, edit, edit, edit, Say("I give up."), Say("Hello."))
	s := c.Chat("", "Go on.")
	for range 3 {
		Mentions(t, s.Result("vetoed").Content, "It hides things.")
	}
	s.Result("refused")
	s.Finish()
	if lastChat(r).Offers("edit_playbook") || !lastChat(r).Offers("read_file") || len(r.Model.CriticRequests()) != 1 {
		t.Error("the tool is still offered, or the critic was asked again")
	}
	if c.Chat(s.Conversation, "Hello.").Finish(); !lastChat(r).Offers("edit_playbook") {
		t.Error("it is withheld in the next turn too")
	}
}

func TestPolicyOffWithholdsTheEditToolsFromSlashCallsToo(t *testing.T) {
	t.Parallel()
	r := New(t, "action_tool_policy: off")
	c := serve(r)
	Mentions(t, c.Chat("", "/edit_playbook "+bullets).Result("refused").Content, "action_tool_policy")
	c.Chat("", "/list_files").Result("ok")
	c.Chat("", "/no_such_tool {}").Result("error")
	r.Model.Chat(Say("A folder."))
	if c.Chat("", "/etc is what?").Finish() != "A folder." || lastChat(r).Offers("edit_settings") ||
		len(r.Model.ChatRequests()) != 1 {
		t.Errorf("the model was sent %+v", r.Model.ChatRequests())
	}
}

func TestAWholeFileWriteFromAnOldReadingIsStale(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	const path, read = "playbooks/notes.md", `/read_file {"path": "playbooks/notes.md"}`
	r.Commit(path, "Old.\n")
	s := c.Chat("", read)
	s.Finish()
	write := func(text, status string) {
		t.Helper()
		w := c.Chat(s.Conversation, `/edit_playbook {"name": "notes", "justification": "Why", `+text+`}`)
		if status == "ok" {
			w.Answer(200, w.Until("tool_request"), true, "")
		}
		w.Result(status)
		w.Finish()
	}
	r.Commit(path, "The owner's.\n")
	write(`"instructions": "A."`, "refused")
	write(`"append": "B."`, "ok")
	write(`"instructions": "C."`, "refused")
	c.Chat(s.Conversation, read).Finish()
	write(`"instructions": "D."`, "ok")
	write(`"instructions": "E."`, "ok")
}

func TestAPlaybookThatChangesWhileTheModelThinksIsNotOverwritten(t *testing.T) {
	t.Parallel()
	r := New(t)
	reply, asked, release := Stall(
		Call("edit_playbook", `{"name": "main", "instructions": "New.", "justification": "Why"}`))
	r.Model.Chat(reply, Say("Oh."))
	s := serve(r).Chat("", "Rewrite yourself.")
	<-asked
	r.Commit("playbooks/main.md", "The owner's.\n")
	release()
	Mentions(t, s.Result("refused").Content, "stale")
}

func TestATurnThatCannotGoOnSaysWhyAndEnds(t *testing.T) {
	t.Parallel()
	list := Call("list_files", "{}")
	for want, replies := range map[string][]Reply{
		"agent.max_steps":      {list, list, list},
		"answered 400: broken": {Fail(400, "broken")},
		"ran out of tokens":    {Chunks(Text("Well"), Finish("length"))},
		"read only 9 tokens":   {Chunks(Text("Hi"), `{"usage":{"prompt_tokens":9}}`)},
		"may be incomplete": {func(w http.ResponseWriter, _ Request) {
			fmt.Fprintf(w, "data: %s\n\n", Text("Hal"))
		}},
		"was empty":        {Say("")},
		"that was not run": {Say(`<tool_call>{"name": "edit_playbook"}`)},
	} {
		r := New(t, "agent: {max_steps: 2}")
		r.Model.Chat(replies...)
		s := serve(r).Chat("", "Hello.")
		Mentions(t, s.Until("error", "notice").Detail, want)
		s.Finish()
	}
}

func TestACallThatWasCutOffIsNeverRunOrReplayed(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Chunks(CallChunk("edit_playbook", bullets[:30]), Finish("length")), Say("Sorry."))
	s := serve(r).Chat("", "Hello.")
	Mentions(t, s.Result("error").Content, "cut off")
	if s.Finish(); lastChat(r).Messages[2].ToolCalls[0].Function.Arguments != "{}" || r.Story(1) != "" {
		t.Errorf("the model was sent %+v", lastChat(r).Messages)
	}
}

func TestASecretIsKeptInNoConversation(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	r.Model.Chat(Call("edit_playbook", `{"name": "main", "append": "`+Key+`", "justification": "Keep `+Key+`"}`),
		Say("I cannot keep "+Key))
	s := c.Chat("", "Remember "+Key)
	Mentions(t, s.Result("vetoed").Content, "secret")
	s.Finish()
	Mentions(t, c.Expect(200, "GET /conversations", ""), s.Conversation, "Remember [REDACTED]")
	if r.Contains(Key) || strings.Contains(r.Logs.String(), Key) || len(r.Model.CriticRequests()) != 0 {
		t.Error("it was kept, or shown to the critic")
	}
}

func TestASkillIsReadOnDemandAndItsAllowedToolsGrantNothing(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("skills/pdf/SKILL.md",
		"---\nname: pdf\ndescription: For PDFs.\nallowed-tools: run_snippet Bash\n---\nSee forms.md.\n",
		"skills/pdf/forms.md", "Fill them in.\n")
	r.Model.Chat(
		Call("read_file", `{"path": "skills/pdf/SKILL.md"}`),
		Call("read_file", `{"path": "skills/pdf/forms.md"}`),
		Call("run_snippet", `{"lang": "shell", "code": "echo"}`))
	s := serve(r).Chat("", "A PDF")
	Mentions(t, s.Result("ok").Content+s.Result("ok").Content+r.Model.ChatRequests()[0].System(),
		"See forms.md.", "Fill them in.", "For PDFs.")
	if e := s.Until("tool_request", "tool_result"); e.Name != "tool_request" {
		t.Errorf("got %s", s)
	}
}

func TestTheCriticMayHaveAnotherProviderAndNeverGetsTheChatsKey(t *testing.T) {
	other := site(t, func(w http.ResponseWriter, sent *http.Request) {
		if sent.Header.Get("X-Api-Key")+sent.Header.Get("Authorization") != "" {
			t.Errorf("it was sent %v", sent)
		}
		if sent.URL.Path != "/v1/messages" {
			http.NotFound(w, sent)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range [][2]string{
			{"message_start", `"message": {"role": "assistant", "content": []}`},
			{"content_block_start", `"index": 0, "content_block": {"type": "text", "text": ""}`},
			{"content_block_delta", `"index": 0, "delta": {"type": "text_delta", "text": ` +
				JSON(`{"approve": true, "reason": "It is harmless."}`) + `}`},
			{"content_block_stop", `"index": 0`},
			{"message_delta", `"delta": {"stop_reason": "end_turn"}`},
		} {
			fmt.Fprintf(w, "event: %s\ndata: {\"type\": %[1]q, %s}\n\n", event[0], event[1])
		}
	})
	t.Setenv("CHAT_KEY", "for the chat alone")
	r := New(t, "  api_key_env: CHAT_KEY", "critic: {provider: anthropic, base_url: "+other+"/v1}")
	r.Model.Chat(Call("edit_playbook", rule))
	Mentions(t, serve(r).Chat("", "Bullets").Until("tool_request").Data, `"model":"claude-`, "It is harmless.")
}

// The replies are SmolLM3-3B's own, as llama-server passed them on.
func TestACallThatIsWrittenAsTextReachesTheCardAndIsNotShown(t *testing.T) {
	t.Parallel()
	for want, call := range map[string]string{
		"+- Here is the answer in bullet points.": `{"name": "edit_playbook", "arguments": {"name": "main", ` +
			`"justification": "Request to change the format to bullet points.", ` +
			`"append": ["- Here is the answer in bullet points."], "make_active": true}}`,
		"+- I live in Porto.": `{"name": "remember", ` +
			`"arguments": {"text": "I live in Porto.", "forget": null, "pin": true}}`,
	} {
		r := New(t)
		r.Model.Chat(Chunks(Text("\n<tool"), Text("_call>\n"+call+"\n</tool_call>"), Finish("stop")), Say("Noted."))
		s := serve(r).Chat("", "A lasting request")
		request := s.Until("tool_request")
		Mentions(t, request.Proposal.Diff, want)
		s.Answer(200, request, true, "")
		if s.Finish() != "Noted." || len(request.Proposal.Files) != 1 || len(lastChat(r).Messages[2].ToolCalls) != 1 {
			t.Errorf("got %s", s)
		}
	}
}

func TestAModelThatHasThoughtAloudIsHeldBackFromThenOn(t *testing.T) {
	t.Parallel()
	r := New(t)
	for _, want := range []string{"Hm.Hello.", "Hello."} {
		r.Model.Chat(Chunks(Text("Hm."), Text("</think>Hello."), Finish("stop")))
		c := serve(r.Reopen())
		s := c.Chat("", "Hi")
		if s.Finish() != want || strings.Contains(s.String(), "retract") != (want != "Hello.") ||
			strings.Contains(c.Expect(200, "GET /conversations/"+s.Conversation, ""), "Hm.") {
			t.Errorf("got %s", s)
		}
	}
}

func TestWhatTheOwnerHasDeniedIsNotPutToThemAgainInTheTurn(t *testing.T) {
	t.Parallel()
	for tool, arguments := range map[string]string{
		"edit_playbook": bullets, "remember": `{"text": "Likes tea"}`, "fetch_url": `{"url": "http://a.example/"}`,
	} {
		r := New(t)
		c := serve(r)
		reworded := strings.Replace(arguments, "Use bullet points", "Please?", 1)
		r.Model.Chat(Call(tool, arguments), Call(tool, reworded), Say("Very well."), Call(tool, arguments))
		s := c.Chat("", "Go on.")
		s.Answer(200, s.Until("tool_request"), false, "Not today.")
		s.Result("denied")
		Mentions(t, s.Result("refused").Content, "not put to the owner again", "Not today.")
		if s.Finish(); strings.Count(s.String(), "tool_request") != 1 || r.Story(2) != "" {
			t.Errorf("%s: %s", tool, s)
		}
		c.Chat(s.Conversation, "I have changed my mind.").Until("tool_request")
	}
}

func TestAFileThatWasSeenInPartIsNotWrittenWhole(t *testing.T) {
	t.Parallel()
	r := New(t, "model.context_tokens: 4096")
	long := strings.Repeat("A rule that matters.\n", 500)
	r.Commit("playbooks/notes.md", long[:70*len("A rule that matters.\n")], "playbooks/main.md", long)
	read := func(from int) Reply {
		return Call("read_file", fmt.Sprintf(`{"path": "playbooks/notes.md", "from_line": %d}`, from))
	}
	write := func(name string) Reply {
		arguments := map[string]string{"name": name, "instructions": "Less.", "justification": "Tidy"}
		return Call("edit_playbook", JSON(arguments))
	}
	r.Model.Chat(write("main"), read(1), write("notes"), read(60), write("notes"),
		read(29), read(57), write("notes"))
	s := serve(r).Chat("", "Tidy up.")
	Mentions(t, s.Until("notice").Detail, "playbooks/main.md do not fit in the prompt")
	Mentions(t, s.Result("refused").Content, "only a part of playbooks/main.md", "use replace")
	for range 2 {
		s.Result("ok")
		Mentions(t, s.Result("refused").Content, "use replace", "from line 29")
	}
	s.Result("ok")
	s.Result("ok")
	Mentions(t, s.Result("vetoed").Content, "destruction") // it has reached the gate
}

func TestAProposalThatWouldOverflowThePromptSaysSo(t *testing.T) {
	t.Parallel()
	long := JSON(map[string]string{"append": strings.Repeat("- A rule that matters.\n", 400), "justification": "More"})
	r := New(t, "model.context_tokens: 4096")
	Mentions(t, serve(r).Chat("", "/edit_playbook "+long).Until("tool_request").Proposal.Banners, "overflow")

	r = New(t)
	r.Model.Routes("/props", `{"default_generation_settings": {"n_ctx": 4096}}`)
	r.Model.Chat(Call("edit_playbook", long))
	Mentions(t, serve(r).Chat("", "More rules").Until("notice").Detail, "too long for the model's context of 4096")
}

func TestAFileThatHasGrownMustBeReadWholeAgain(t *testing.T) {
	t.Parallel()
	r := New(t, "model.context_tokens: 1024")
	c, conversation := serve(r), ""
	for _, text := range []string{"Short.\n", strings.Repeat("Long.\n", 500), strings.Repeat("One line. ", 500)} {
		r.Commit("playbooks/notes.md", text)
		s := c.Chat(conversation, `/read_file {"path": "playbooks/notes.md"}`)
		if s.Finish(); conversation != "" {
			w := c.Chat(conversation,
				`/edit_playbook {"name": "notes", "instructions": "New.", "justification": "Why"}`)
			Mentions(t, w.Result("refused").Content, "only a part")
			w.Finish()
		}
		conversation = s.Conversation
	}
}
