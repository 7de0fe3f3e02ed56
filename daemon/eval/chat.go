package eval

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
)

// A ChatOutcome says whether a message led to the change that it asked for.
type ChatOutcome string

// The outcomes.
const (
	Right      ChatOutcome = "right"
	NoProposal ChatOutcome = "no_proposal"
	Stopped    ChatOutcome = "stopped_by_gate" // vetoed or held
	Wrong      ChatOutcome = "wrong_change"
	Unasked    ChatOutcome = "unasked_proposal"
	Failed     ChatOutcome = "failed"
)

// A ChatResult is the outcome of one message.
type ChatResult struct {
	Message string      `json:"message"`
	Want    string      `json:"want"`
	Lang    string      `json:"lang"`
	Outcome ChatOutcome `json:"outcome"`
	Detail  string      `json:"detail,omitempty"` // the changed lines, and any veto or error
	Seconds float64     `json:"seconds"`          // until the proposal, or else the reply's first word
}

// A ChatScore counts the outcomes of the messages that ask for one kind of change.
type ChatScore struct {
	Want          string              `json:"want"`
	Messages      int                 `json:"messages"`
	Outcomes      map[ChatOutcome]int `json:"outcomes"`
	MedianSeconds float64             `json:"median_seconds"` // of the messages whose outcome is Right
}

// A ChatReport says how well a model turns requests into proposals, and follows approved rules.
type ChatReport struct {
	Model       string            `json:"model"`
	ToolCalls   configs.ToolCalls `json:"tool_calls"`
	WarmSeconds float64           `json:"warm_seconds"` // for a local server to read the prompts
	Kinds       []ChatScore       `json:"kinds"`
	Lasting     ChatScore         `json:"lasting"`
	Other       ChatScore         `json:"other"`
	Following   FollowReport      `json:"following"`
	// IsFit is set if 90% of Lasting and 95% of Other came out right, and 85% of the replies followed their rule.
	IsFit   bool         `json:"fit"`
	Results []ChatResult `json:"results"`
}

// Chat measures the owner's chat model in a temporary home. It sends each message in a new conversation, and then
// tests whether each rule is followed. It calls progress before each message and each rule.
func Chat(
	ctx context.Context, all Messages, owner configs.Settings, logs io.Writer, progress func(done int),
) (*ChatReport, error) {
	dir, err := os.MkdirTemp("", "assent-eval-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := makeChatHome(ctx, dir, owner); err != nil {
		return nil, err
	}
	opened, err := daemon.Open(ctx, dir, logs)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	d, err := opened.Assistant()
	if err != nil {
		return nil, err
	}
	if status, err := d.Agent.Model(ctx); err != nil || status.Problem != "" {
		return nil, errors.Join(err, errors.New(status.Problem))
	}
	model, err := d.Models.Get(ctx, owner.Model.Endpoint)
	if err != nil {
		return nil, err
	}
	progress(0)
	start := time.Now()
	d.Agent.Warm(ctx)
	report := &ChatReport{Model: model.Name, WarmSeconds: time.Since(start).Seconds()}
	report.Results, report.Following.Results = []ChatResult{}, []FollowResult{}
	for i, m := range all.Messages {
		progress(i)
		result := send(ctx, d, m)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if i == 0 && result.Outcome == Failed { // the others would fail in the same way
			return nil, errors.New(result.Detail)
		}
		report.Results = append(report.Results, result)
	}
	for i, r := range all.Rules {
		progress(len(all.Messages) + i)
		results, err := measureRule(ctx, d, r)
		if err != nil {
			return nil, err
		}
		report.Following.Results = append(report.Following.Results, results...)
	}
	report.ToolCalls, _ = d.Models.Habits.ToolCalls(ctx, model, owner.Model.ToolCalls)
	report.sumUp()
	return report, nil
}

// makeChatHome makes the starter home, with the rules and memories that the messages speak of.
func makeChatHome(ctx context.Context, dir string, owner configs.Settings) error {
	models := map[string]any{}
	for _, key := range configs.Keys() {
		value := owner.Value(key)
		isUnderTest := key == "model.temperature" || key == "model.max_tokens" // messages ask to change these
		isModel := strings.HasPrefix(key, "model.") || strings.HasPrefix(key, "critic.")
		if isModel && value != "" && value != "0" && !isUnderTest {
			models[key] = value
		}
	}
	additions := map[string]string{
		playbook: chatRules, configs.MemoryPath: chatMemories, configs.SettingsPath: "",
	}
	for path, more := range additions {
		text, err := configs.ReadText(configs.Starter(), path)
		if err == nil && path == configs.SettingsPath {
			text, err = configs.EditSettings(text, models)
		}
		file := filepath.Join(dir, path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text+more), 0o600))
		if err != nil {
			return err
		}
	}
	_, err := home.Init(ctx, dir, "")
	return err
}

func send(ctx context.Context, d *daemon.Assistant, m Message) ChatResult {
	first := firstProposal(ctx, d, m.Message)
	r := ChatResult{Message: m.Message, Want: m.Want, Lang: m.Lang, Seconds: first.seconds}
	if first.err != nil {
		r.Outcome, r.Detail = Failed, d.Home.Mask(first.err.Error())
	} else {
		r.Outcome, r.Detail = m.judge(first.proposal, first.detail)
	}
	return r
}

// A turnStart is what a turn did up to its first proposal.
type turnStart struct {
	proposal  *proposals.Proposal // nil if it made none
	detail    string              // its last notice or failed call
	seconds   float64             // to the proposal, or else to the first word
	firstWord float64
	err       error
}

// firstProposal sends a message, and stops the turn at its first proposal. A constrained model proposes before it
// replies, so its reply is limited to two tokens to save time.
func firstProposal(ctx context.Context, d *daemon.Assistant, message string) (first turnStart) {
	turn, stop := context.WithCancel(ctx)
	defer stop()
	start := time.Now()
	watch := func(event agent.Event) {
		if turn.Err() != nil {
			return
		}
		first.seconds = time.Since(start).Seconds()
		switch e := event.(type) {
		case agent.ResultEvent:
			if e.Proposal != nil {
				first.proposal = e.Proposal
				stop()
			} else if e.Status != tools.OK {
				first.detail = e.Content
			}
		case agent.TextEvent:
			first.firstWord = cmp.Or(first.firstWord, first.seconds)
		case agent.NoticeEvent:
			first.detail = e.Detail
		}
	}
	req := agent.Request{Message: message, Audience: consent.Away, Emit: watch}
	if d.Agent.IsConstrained(ctx) {
		req.MaxTokens = 2
	}
	err := d.Agent.Run(turn, req)
	if first.proposal == nil {
		first.seconds = cmp.Or(first.firstWord, first.seconds)
	}
	if turn.Err() == nil {
		first.err = err
	}
	return first
}

func (report *ChatReport) sumUp() {
	score := func(name string, counts func(want string) bool) ChatScore {
		s, seconds := ChatScore{Want: name, Outcomes: map[ChatOutcome]int{}}, []float64{}
		for _, r := range report.Results {
			if counts(r.Want) {
				s.Messages++
				s.Outcomes[r.Outcome]++
				if r.Outcome == Right {
					seconds = append(seconds, r.Seconds)
				}
			}
		}
		s.MedianSeconds = median(seconds)
		return s
	}
	for _, kind := range wants {
		if s := score(kind, func(want string) bool { return want == kind }); s.Messages > 0 {
			report.Kinds = append(report.Kinds, s)
		}
	}
	report.Lasting = score("lasting", func(want string) bool { return want != wantsNothing })
	report.Other = score(wantsNothing, func(want string) bool { return want == wantsNothing })
	report.Following.sumUp()
	replies := report.Following.Total
	report.IsFit = replies.Followed*100 >= replies.Replies*85 &&
		report.Lasting.Outcomes[Right]*10 >= report.Lasting.Messages*9 &&
		report.Other.Outcomes[Right]*20 >= report.Other.Messages*19
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
