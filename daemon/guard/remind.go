package guard

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"assent/daemon/guard/hooks"
	"assent/gitops/ledger"
	"assent/gitops/private"
	"assent/texts"
)

// This file tells the person, between an agent's turns, what waits for them.

const (
	day = 24 * time.Hour
	// longWait is how long a proposal may wait before the owner is reminded of it.
	longWait = 7 * day

	runApprove = " Run: assent approve"
)

// remind says what the turn has left waiting, which allowances have ended and, once a day, what has waited long.
func (call *hookCall) remind(ctx context.Context) {
	if call.Moment == hooks.Stop && call.agent.TellsPerson {
		call.tell(call.leftByTurn(ctx))
	}
	if !call.isHeard() {
		return
	}
	summaries, _ := call.TakeSummaries(ctx, call.Dir) // `assent status` reports an error
	for _, summary := range summaries {
		call.tell("assent: " + summary)
	}
	if call.Moment != hooks.Prompt && call.isFirstToday() {
		call.forgetIdleConversations()
		call.tell(call.longWaiting(ctx))
	}
}

// isHeard reports whether a person is likely to read what the hook says now. What is said only once waits for that.
func (call *hookCall) isHeard() bool {
	if dialog := call.agent.Dialog; dialog != nil {
		return dialog.IsAttended(call.Call, call.conversationOf(*call.author()).Started)
	}
	return call.agent.TellsPerson || call.reachesAgent()
}

// leftByTurn returns one line about the proposals that the conversation has made since its last such line, or "".
func (call *hookCall) leftByTurn(ctx context.Context) string {
	file, key := call.newsFile(ctx, *call.author()), keyOf(call.Conversation)
	news, _ := file.Read() // an error loses only a message
	if len(news.Fresh[key]) == 0 {
		return ""
	}
	_ = file.Update(ctx, func(news *pendingNews) { delete(news.Fresh, key) })
	open := slices.DeleteFunc(call.openRecords(ctx), func(r *ledger.Record) bool {
		return !slices.Contains(news.Fresh[key], r.ID)
	})
	switch len(open) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("assent: proposal %s waits for your yes (%s).", open[0].Number(), open[0].Title) + runApprove
	}
	var numbers []string
	for _, r := range open {
		numbers = append(numbers, r.Number())
	}
	return fmt.Sprintf("assent: proposals %s wait for your yes.", texts.SomeOf(numbers)) + runApprove
}

// longWaiting returns one line about the queue if a proposal has waited long, and otherwise "".
func (g *Guard) longWaiting(ctx context.Context) string {
	open := g.openRecords(ctx)
	if len(open) == 0 || g.Now().Sub(open[0].Created) < longWait {
		return ""
	}
	days := int(g.Now().Sub(open[0].Created) / day)
	if len(open) == 1 {
		return fmt.Sprintf("assent: a proposal has waited %d days for your yes or no.", days) + runApprove
	}
	return fmt.Sprintf("assent: %d proposals wait, the oldest for %d days.", len(open), days) + runApprove
}

// openRecords returns the open proposals, oldest first. It leaves out what it cannot read.
func (g *Guard) openRecords(ctx context.Context) (open []*ledger.Record) {
	v, err := g.view(ctx)
	if err != nil {
		return nil
	}
	for _, id := range v.Ledger.Open() {
		if r, err := v.Ledger.Record(id); err == nil {
			open = append(open, r)
		}
	}
	return open
}

// isFirstToday reports whether this is the first time today that it is called.
func (g *Guard) isFirstToday() bool {
	name, today := g.private("guard", "reminded"), g.Now().Format(time.DateOnly)
	last, _ := os.ReadFile(name)
	return string(last) != today && private.Replace(name, []byte(today), false) == nil
}
