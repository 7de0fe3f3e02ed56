package chatapi

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"assent/gitops/ledger"

	openai "github.com/sashabaranov/go-openai"

	. "assent/daemon/daemontest"
)

func frontEnd(r *Rig) *openai.Client {
	config := openai.DefaultConfig(r.Home.Tokens().Agent)
	config.BaseURL = serve(r).URL + "/v1"
	return openai.NewClientWithConfig(config)
}

func saying(texts ...string) (req openai.ChatCompletionRequest) {
	req.Model, req.Messages = "assent", []openai.ChatCompletionMessage{{Role: "system", Content: "Be terse."}}
	for i, text := range texts {
		role := []string{"user", "assistant"}[i%2]
		req.Messages = append(req.Messages, openai.ChatCompletionMessage{Role: role, Content: text})
	}
	return req
}

func TestAFrontEndChatsAndItsSelfEditWaitsInTheInbox(t *testing.T) {
	t.Parallel()
	r := New(t, "action_tool_policy: allow", "public_url: https://a.example/")
	client := frontEnd(r)
	if list, err := client.ListModels(t.Context()); err != nil || list.Models[0].ID != "assent" {
		t.Fatal(list, err)
	}
	if model, err := client.GetModel(t.Context(), "assent"); err != nil || model.ID != "assent" {
		t.Error(model, err)
	}
	_, err := client.GetModel(t.Context(), "other")
	Mentions(t, err, "404")
	r.Model.Chat(Chunks(Text("Let me."), CallChunk("edit_playbook", rule)),
		Call("remember", `{"text": "Likes tea"}`), Say("All done!"))
	stream, err := client.CreateChatCompletionStream(t.Context(), saying("Hi", "Hello", "Use bullets"))
	var text string
	var chunk, last openai.ChatCompletionStreamResponse
	for err == nil {
		if chunk, err = stream.Recv(); err == nil {
			text, last = text+chunk.Choices[0].Delta.Content, chunk
		}
	}
	if !errors.Is(err, io.EOF) || last.Choices[0].FinishReason != "stop" {
		t.Error(err, last)
	}
	Mentions(t, text, "Let me.\n\nAll done!\n\n> assent has changed nothing yet: "+
		"proposal 1 waits in the inbox, at <https://a.example/#/proposals/1>", "proposal 2 waits")
	Mentions(t, r.Model.ChatRequests()[0].Messages, "# Charter", "Be terse.", "{assistant Hello")
	r.Expect(1, ledger.Pending)
	r.Expect(2, ledger.Pending)
}

func TestAPageReadInOneTurnMarksTheProposalsOfTheNext(t *testing.T) {
	t.Parallel()
	r := New(t, "tools.fetch_url: allow")
	client := frontEnd(r)
	r.Model.Chat(Call("fetch_url", `{"url": "http://a.example/"}`), Say("I read it."),
		Call("edit_playbook", rule), Fail(400, "Broken"))
	first, err := client.CreateChatCompletion(t.Context(), saying("Read"))
	if err != nil {
		t.Fatal(err)
	}
	second, err := client.CreateChatCompletion(t.Context(), saying("Read", first.Choices[0].Message.Content, "Go on"))
	if err != nil {
		t.Fatal(err)
	}
	Mentions(t, second.Choices[0].Message.Content, "proposal 1 waits", "could not finish", "Broken")
	Mentions(t, r.Expect(1, ledger.Pending), "web_content", "http://a.example/")
	if sent := r.Model.ChatRequests()[2]; strings.Contains(sent.Body, "assent read") || sent.Offers("run_snippet") {
		t.Errorf("it sent %s", sent.Body)
	}
}

func TestAFrontEndIsToldWhatIsWrongInItsOwnTerms(t *testing.T) {
	t.Parallel()
	r := New(t)
	client, picture := frontEnd(r), saying()
	picture.Messages = append(picture.Messages, openai.ChatCompletionMessage{
		Role: "user", MultiContent: []openai.ChatMessagePart{{Type: "image_url"}},
	})
	r.Model.Chat(Fail(401, "No such key"))
	for want, req := range map[string]openai.ChatCompletionRequest{
		"takes only text": picture, "must end with": saying("Hi", "Hello"), "No such key": saying("Hi"),
	} {
		_, err := client.CreateChatCompletionStream(t.Context(), req)
		e, _ := errors.AsType[*openai.APIError](err)
		Mentions(t, e, want)
	}
}

func TestAFrontEndGetsItsOwnToolsCallAsTextAndNoReasoning(t *testing.T) {
	t.Parallel()
	const call = `<tool_call>{"name": "get_weather", "arguments": {}}</tool_call>`
	r := New(t)
	r.Model.Chat(Chunks(Text("Hm."), Text("</think>"+call), Finish("stop")))
	reply, err := frontEnd(r).CreateChatCompletion(t.Context(), saying("Weather?"))
	if err != nil || !strings.HasPrefix(reply.Choices[0].Message.Content, call) {
		t.Errorf("%+v, %v", reply, err)
	}
}

func TestALocalModelsFirstReasoningIsNotStreamedToAFrontEnd(t *testing.T) {
	t.Parallel()
	for thought, tag := range map[string]string{"Hm, well.": "</think>", "": ""} {
		r := New(t)
		r.Model.Local(30)
		client := frontEnd(r)
		var deltas []string
		for range 2 {
			r.Model.Chat(Chunks(Text(thought), Text(tag+"Hello"), Text(" there."), Finish("stop")))
			stream, err := client.CreateChatCompletionStream(t.Context(), saying("Hi"))
			if err != nil {
				t.Fatal(err)
			}
			deltas = nil
			for chunk, err := stream.Recv(); err == nil; chunk, err = stream.Recv() {
				deltas = append(deltas, chunk.Choices[0].Delta.Content)
			}
			stream.Close()
			if got := strings.Join(deltas, ""); got != "Hello there." {
				t.Errorf("after %q: got %q", thought, got)
			}
		}
		if got := strings.Join(deltas, "|"); got != "Hello| there.|" {
			t.Errorf("the second reply came as %q, and not in pieces", got)
		}
	}
}

func TestAFrontEndsResponseFormatReachesTheModel(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Say(`{"title":"Hi"}`))
	req := saying("Give this chat a title")
	req.ResponseFormat = &openai.ChatCompletionResponseFormat{
		Type:       "json_schema",
		JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Schema: json.RawMessage(`{"required":["title"]}`)},
	}
	if _, err := frontEnd(r).CreateChatCompletion(t.Context(), req); err != nil {
		t.Fatal(err)
	}
	Mentions(t, r.Model.ChatRequests()[0].System(), "Be terse.", "one JSON value", `{"required":["title"]}`)
}
