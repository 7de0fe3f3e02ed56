package chatapi

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"assent/daemon/assistant/agent"
	"assent/daemon/gate/proposals"
	"assent/daemon/llm"
	"assent/texts"
)

// modelName is the one model that is offered: the assistant, whatever it runs on.
const modelName = "assent"

func theModel() map[string]any {
	return map[string]any{"id": modelName, "object": "model", "created": 0, "owned_by": modelName}
}

func (s *server) models(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, http.StatusOK, map[string]any{"object": "list", "data": []any{theModel()}})
}

func (s *server) model(w http.ResponseWriter, r *http.Request) error {
	if name := r.PathValue("name"); name != modelName {
		return problemf(http.StatusNotFound, "there is no model %.100q; the only one is %s", name, modelName)
	}
	return reply(w, http.StatusOK, theModel())
}

// A completionRequest is the part of OpenAI's request that assent uses.
// Sampling follows the owner's settings.
type completionRequest struct {
	Messages []struct {
		Role    string
		Content json.RawMessage
	}
	Stream        bool
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	ToolChoice any `json:"tool_choice"`
}

var (
	// pageRead matches the note in an earlier reply that a page was read.
	pageRead = regexp.MustCompile(`(?m)^> assent read <(.+)>$`)
	// leftWaiting matches the note about a proposal that may have been decided since.
	leftWaiting = regexp.MustCompile(`(?m)^> assent has changed nothing yet: proposal (\d+) waits`)
	lastNotes   = regexp.MustCompile(`(?:\s*> assent (?:has changed nothing|warns:|could not finish:|read <).*)+\s*$`)
)

func (c completionRequest) visit() (v agent.ClientChat, err error) {
	if c.ToolChoice != nil && c.ToolChoice != "auto" && c.ToolChoice != "none" {
		return v, badRequestf("assent uses its own tools and never calls a client's; leave tool_choice out")
	}
	for i, m := range c.Messages {
		text, err := textOf(m.Content)
		if err != nil {
			return v, badRequestf("message %d: %v", i+1, err)
		}
		switch m.Role {
		case "system", "developer":
			v.SystemPrompt = strings.TrimSpace(v.SystemPrompt + "\n\n" + text)
		case llm.Assistant:
			for _, match := range pageRead.FindAllStringSubmatch(text, -1) {
				v.URLs = append(v.URLs, match[1])
			}
			for _, match := range leftWaiting.FindAllStringSubmatch(text, -1) {
				id, _ := strconv.Atoi(match[1]) // an unknown ID is ignored
				v.Waiting = append(v.Waiting, id)
			}
			text = lastNotes.ReplaceAllString(text, "") // or the model would learn to write them
			fallthrough
		case llm.User:
			if strings.TrimSpace(text) != "" {
				v.Messages = append(v.Messages, llm.Message{Role: m.Role, Content: text})
			}
		default:
			return v, badRequestf("message %d has the role %.40q; it must be system, developer, user or assistant",
				i+1, m.Role)
		}
	}
	if len(v.Messages) == 0 || v.Messages[len(v.Messages)-1].Role != llm.User {
		return v, unprocessablef("messages must end with one from the user that is not empty")
	}
	return v, nil
}

func textOf(content json.RawMessage) (text string, err error) {
	var parts []struct{ Type, Text string }
	if len(content) == 0 || json.Unmarshal(content, &text) == nil {
		return text, nil
	} else if json.Unmarshal(content, &parts) != nil {
		return "", errors.New("content must be text, or a list of parts")
	}
	for _, part := range parts {
		if part.Type != "text" {
			return "", fmt.Errorf("it has a part of the type %.40q, and assent takes only text", part.Type)
		}
		text += "\n" + part.Text
	}
	return strings.TrimPrefix(text, "\n"), nil
}

// footnotes opens what assent itself adds to a reply.
const footnotes = "\n\n> assent"

func (s *chatServer) complete(w http.ResponseWriter, r *http.Request) error {
	var body completionRequest
	if err := decodeWith(w, r, &body, func(*json.Decoder) {}); err != nil { // unknown fields are allowed
		return err
	}
	visit, err := body.visit()
	if err != nil {
		return err
	}
	c := &completion{id: "chatcmpl-" + rand.Text(), created: time.Now().Unix()}
	if body.Stream {
		c.stream = &stream{w: w}
		defer c.stream.close()
	}
	isSlashCall := s.assistant.Agent.IsSlashCall(visit.Messages[len(visit.Messages)-1].Content)
	var notes []string
	usage, urls, err := s.assistant.Agent.AnswerClient(r.Context(), visit, func(event agent.Event) {
		switch e := event.(type) {
		case agent.TextEvent:
			c.say(e.Delta)
		case agent.RetractEvent:
			c.retract()
		case agent.CallEvent:
			c.breaks, c.settled = true, c.text.Len()
		case agent.NoticeEvent:
			notes = append(notes, "warns: "+e.Detail)
		case agent.ResultEvent:
			if isSlashCall {
				c.say(e.Content)
			}
			if p := e.Proposal; p != nil && p.ID == 0 {
				notes = append(notes, "has changed nothing: the proposal is "+string(p.State)+
					", and only the leading home can apply one")
			} else if p != nil && p.State.IsOpen() {
				notes = append(notes, fmt.Sprintf("has changed nothing yet: proposal %d waits in the inbox, at <%s>",
					p.ID, s.proposalURL(r, p.ID)))
			} else if p != nil {
				notes = append(notes, fmt.Sprintf("has changed nothing: proposal %d was %s", p.ID, p.State))
			}
		}
	})
	hasProposed := slices.ContainsFunc(notes, func(note string) bool { return strings.HasPrefix(note, "has ") })
	if err != nil && c.text.Len() == 0 && !hasProposed {
		w.Header().Set("X-Should-Retry", "false") // assent has already retried where safe
		return fmt.Errorf("%w: %w", agent.ErrModel, err)
	} else if err != nil { // a client would answer an error by sending it all again
		notes = append(notes, "could not finish: "+s.Home.Mask(err.Error()))
	}
	for _, url := range urls {
		if !slices.Contains(visit.URLs, url) {
			notes = append(notes, "read <"+s.Home.Mask(url)+">")
		}
	}
	for _, note := range notes {
		c.breaks = false
		c.say(footnotes + " " + texts.OneLine(note))
	}
	return c.finish(w, map[string]int{
		"prompt_tokens": usage.Prompt, "completion_tokens": usage.Reply, "total_tokens": usage.Prompt + usage.Reply,
	}, body.StreamOptions.IncludeUsage)
}

// proposalURL returns where the owner reviews a proposal.
func (s *server) proposalURL(r *http.Request, id int) string {
	base := "http://" + r.Host
	if version, err := s.Home.Current(r.Context()); err == nil {
		base = version.Config.Settings.PageURL(base)
	}
	return proposals.Link(base, id)
}

// A completion is a reply in OpenAI's shapes.
type completion struct {
	id      string
	created int64
	stream  *stream // nil if it is sent whole
	text    strings.Builder
	breaks  bool // a tool was called since the last text
	settled int  // how much of the text came before the latest call
}

func (c *completion) object(kind string, choices ...map[string]any) map[string]any {
	return map[string]any{
		"id": c.id, "object": kind, "created": c.created, "model": modelName,
		"choices": append([]map[string]any{}, choices...),
	}
}

func (c *completion) chunk(delta map[string]string, finishReason any) {
	choice := map[string]any{"index": 0, "delta": delta, "finish_reason": finishReason}
	c.stream.send(0, "", c.object("chat.completion.chunk", choice))
}

func (c *completion) say(text string) {
	delta := map[string]string{}
	if c.text.Len() == 0 {
		delta["role"] = llm.Assistant
	} else if c.breaks {
		text = "\n\n" + text
	}
	c.text.WriteString(text)
	if delta["content"], c.breaks = text, false; c.stream != nil {
		c.chunk(delta, nil)
	}
}

// retract takes back text that was reasoning. A stream cannot, so there it is only set apart.
func (c *completion) retract() {
	if c.breaks = true; c.stream == nil {
		kept := c.text.String()[:c.settled]
		c.text.Reset()
		c.text.WriteString(kept)
	}
}

func (c *completion) finish(w http.ResponseWriter, usage map[string]int, streamsUsage bool) error {
	if c.stream == nil {
		message := map[string]string{"role": llm.Assistant, "content": c.text.String()}
		whole := c.object("chat.completion", map[string]any{"index": 0, "message": message, "finish_reason": "stop"})
		whole["usage"] = usage
		return reply(w, http.StatusOK, whole)
	}
	if c.chunk(map[string]string{}, "stop"); streamsUsage {
		last := c.object("chat.completion.chunk")
		last["usage"] = usage
		c.stream.send(0, "", last)
	}
	c.stream.write(func() { fmt.Fprint(w, "data: [DONE]\n\n") })
	return nil
}
