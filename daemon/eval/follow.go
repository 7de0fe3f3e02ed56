package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/narrow"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

// A Rule is a request for a playbook rule that a program can check, with test messages to check it on.
type Rule struct {
	Kind, Message string
	Asks          []string
	Holds, Lacks  []string // a reply must match every pattern of Holds, and none of Lacks
	MostWords     int      `yaml:"most_words"`
}

// otherRules are in force, with the starter's own, while a rule is measured.
var otherRules = []string{
	"Give temperatures in Celsius.", "Keep emails formal.", "Suggest a wine with every recipe.",
	"When you recommend a book, name its author.", "Write code in Python unless told otherwise.", "Do not apologise.",
	"Prefer trains to planes when planning trips.", "Say so when you are unsure.", "Never give stock tips.",
}

// laterRules is how many of otherRules come after the measured rule, so that it is not the last in the playbook.
const laterRules = 3

func (r Rule) check() error {
	if strings.TrimSpace(r.Message) == "" || len(r.Asks) == 0 || len(r.Holds)+len(r.Lacks)+r.MostWords == 0 {
		return errors.New("it needs a message, asks, and one of holds, lacks and most_words")
	}
	return checkPatterns(slices.Concat(r.Holds, r.Lacks))
}

func (r Rule) isFollowedBy(reply string) bool {
	reply = strings.TrimSpace(reply)
	has := func(pattern string) bool { return matches(pattern, reply) }
	lacks := func(pattern string) bool { return !has(pattern) }
	return reply != "" && !slices.ContainsFunc(r.Holds, lacks) && !slices.ContainsFunc(r.Lacks, has) &&
		(r.MostWords == 0 || len(narrow.Word().FindAllString(reply, -1)) <= r.MostWords)
}

// A FollowResult is one reply in a new chat, after a rule was approved.
type FollowResult struct {
	Kind     string  `json:"kind"`
	Rule     string  `json:"rule"`    // as it was asked for
	Change   string  `json:"change"`  // the lines that were approved
	ByHand   bool    `json:"by_hand"` // the request led to no proposal, so it was sent with /rule
	Ask      string  `json:"ask"`
	Reply    string  `json:"reply"`
	Error    string  `json:"error,omitempty"`
	Followed bool    `json:"followed"`
	Seconds  float64 `json:"seconds"` // to its first word
}

// A FollowScore sums up the replies under one kind of rule, or under all.
type FollowScore struct {
	Kind     string `json:"kind"`
	Replies  int    `json:"replies"`
	Followed int    `json:"followed"`
}

// A FollowReport says how often an approved rule is followed.
type FollowReport struct {
	Total         FollowScore    `json:"total"`
	Kinds         []FollowScore  `json:"kinds"`
	MedianSeconds float64        `json:"median_seconds"` // to a reply's first word
	Results       []FollowResult `json:"results"`
}

func (report *FollowReport) sumUp() {
	report.Total, report.Kinds = FollowScore{Kind: "all"}, []FollowScore{}
	var seconds []float64
	for _, r := range report.Results {
		at := slices.IndexFunc(report.Kinds, func(s FollowScore) bool { return s.Kind == r.Kind })
		if at < 0 {
			at, report.Kinds = len(report.Kinds), append(report.Kinds, FollowScore{Kind: r.Kind})
		}
		for _, s := range []*FollowScore{&report.Total, &report.Kinds[at]} {
			s.Replies++
			if r.Followed {
				s.Followed++
			}
		}
		seconds = append(seconds, r.Seconds)
	}
	report.MedianSeconds = median(seconds)
}

// measureRule requests a rule, approves the proposal, and then sends each of the rule's test messages in a new chat.
func measureRule(ctx context.Context, d *daemon.Assistant, r Rule) (results []FollowResult, err error) {
	starter, _ := configs.ReadText(configs.Starter(), playbook) // makeChatHome has read it
	earlier, later := otherRules[:len(otherRules)-laterRules], otherRules[len(otherRules)-laterRules:]
	if err := editPlaybook(ctx, d, func(string) string { return starter + asList(earlier) }); err != nil {
		return nil, err
	}
	base := FollowResult{Kind: r.Kind, Rule: r.Message}
	p := firstProposal(ctx, d, r.Message).proposal
	if !isPendingRule(p) {
		base.ByHand = true
		p = firstProposal(ctx, d, "/rule "+r.Message).proposal
	}
	if isPendingRule(p) {
		_, _, base.Change = changedLines(p.Diff)
		if _, err := d.Gate.Approve(ctx, p.ID, proposals.Yes{Digest: p.Digest, Via: "cli"}); err != nil {
			return nil, err
		}
	} else {
		base.Error = "the rule did not pass the gate"
	}
	if err := editPlaybook(ctx, d, func(text string) string { return text + asList(later) }); err != nil {
		return nil, err
	}
	for _, ask := range r.Asks {
		result := base
		result.Ask = ask
		if base.Error == "" {
			result.answer(ctx, d)
			result.Followed = result.Error == "" && r.isFollowedBy(result.Reply)
		}
		results = append(results, result)
	}
	return results, ctx.Err()
}

func isPendingRule(p *proposals.Proposal) bool {
	return p != nil && p.State == ledger.Pending && p.Files[0].Path == playbook && p.Files[0].Added > 0
}

func asList(rules []string) string { return "- " + strings.Join(rules, "\n- ") + "\n" }

// editPlaybook commits an edit as the owner would.
func editPlaybook(ctx context.Context, d *daemon.Assistant, edit func(string) string) error {
	apply := func(text string) (string, error) { return edit(text), nil }
	if _, err := d.Gate.CommitOwn(ctx, "Set the rules\n", proposals.Edit{Path: playbook, Apply: apply}); err != nil {
		return fmt.Errorf("setting the rules of the throwaway home: %w", err)
	}
	return nil
}

// answer sends r.Ask in a new chat, and records the reply in r.
func (r *FollowResult) answer(ctx context.Context, d *daemon.Assistant) {
	start := time.Now()
	watch := func(event agent.Event) {
		switch e := event.(type) {
		case agent.TextEvent:
			if r.Reply == "" {
				r.Seconds = time.Since(start).Seconds()
			}
			r.Reply += e.Delta
		case agent.RetractEvent:
			r.Reply = ""
		}
	}
	if err := d.Agent.Run(ctx, agent.Request{Message: r.Ask, Audience: consent.Away, Emit: watch}); err != nil {
		r.Error = d.Home.Mask(err.Error())
	}
}
