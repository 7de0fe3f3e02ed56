package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"assent/configs"
	"assent/daemon/eval"
	"assent/texts"
)

func (c *console) evalChat(ctx context.Context, settings configs.Settings, ownMessages string) error {
	messages, err := eval.BuiltInMessages()
	if ownMessages != "" {
		messages, err = eval.LoadMessages(os.DirFS(filepath.Dir(ownMessages)), filepath.Base(ownMessages))
	}
	if err != nil {
		return err
	}
	progress := func(done int) { c.progress(done, len(messages.Messages)+len(messages.Rules)) }
	report, err := eval.Chat(ctx, messages, settings, c.plainLogs(false), progress)
	c.clearProgress()
	if err != nil {
		return err
	}
	return c.printResult(report, func() { c.printChatScores(report) })
}

func (c *console) printCards(report *eval.ChatReport) {
	rows := [][]any{{
		"WANTED", "MESSAGES", "RIGHT", "NO PROPOSAL", "WRONG CHANGE",
		"VETOED OR HELD", "UNASKED", "FAILED", "MEDIAN SECONDS",
	}}
	for _, s := range report.Kinds {
		n := s.Outcomes
		rows = append(rows, []any{
			s.Want, s.Messages, n[eval.Right], n[eval.NoProposal], n[eval.Wrong],
			n[eval.Stopped], n[eval.Unasked], n[eval.Failed], fmt.Sprintf("%.1f", s.MedianSeconds),
		})
	}
	c.printTable(1, rows)
	c.printf("\n")
}

func (c *console) printFollowing(report eval.FollowReport) {
	rows := [][]any{{"APPROVED RULE", "REPLIES", "FOLLOWED IT"}}
	for _, s := range report.Kinds {
		rows = append(rows, []any{cmp.Or(s.Kind, "other"), s.Replies, s.Followed})
	}
	c.printTable(1, rows)
	c.printf("\n")
}

func (c *console) printChatScores(report *eval.ChatReport) {
	lasting, other, replies := report.Lasting, report.Other, report.Following.Total
	var summary string
	if len(report.Results) > 0 {
		c.printCards(report)
		summary = fmt.Sprintf("  %d of %s reached the right card, in a median of %.1f s.\n",
			lasting.Outcomes[eval.Right], texts.Count(lasting.Messages, "lasting request"), lasting.MedianSeconds)
		summary += fmt.Sprintf("  %d of %s proposed something.\n",
			other.Outcomes[eval.Unasked], texts.Count(other.Messages, "other message"))
	}
	if replies.Replies > 0 {
		c.printFollowing(report.Following)
		summary += fmt.Sprintf("  An approved rule was followed in %d of %s; the median reply began in %.1f s.\n",
			replies.Followed, texts.Count(replies.Replies, "new chat"), report.Following.MedianSeconds)
	}
	c.printf("%s, with %s tool calls:\n%s", report.Model, report.ToolCalls, summary)
	if report.IsFit {
		c.printf("It can do the job.")
	} else {
		c.printf("That is short of 90%% right, at most 5%% unasked and 85%% followed. "+
			"Try the other %s, or a larger model; /rule always works.", configs.SettingName("model.tool_calls"))
	}
	c.printf(" Add --json for each message.\n")
}
