package outbox

import (
	"encoding/json"
	"fmt"
	"time"

	"assent/gitops/private"
	"assent/texts"
)

// A status says what has gone wrong with a service. It is stored, so that a restart neither cuts short a pause that
// the service has asked for, nor hides a loss.
type status struct {
	Failures int           `json:"failures,omitempty"` // in a row
	Since    time.Time     `json:"since,omitzero"`     // the first of those
	FailedAt time.Time     `json:"failed_at,omitzero"` // the last
	Error    string        `json:"error,omitempty"`    // of the last
	Wait     time.Duration `json:"wait,omitempty"`     // after the last

	Lost   []loss `json:"lost,omitempty"`   // the latest messages that were given up, oldest first
	Untold int    `json:"untold,omitempty"` // how many were given up since the service last carried that news
}

type loss struct {
	Conversation string `json:"conversation,omitempty"`
	Error        string `json:"error"`
}

const (
	lossesKept = 100
	// quietPeriod is how long a service may fail before every chat warns of it.
	quietPeriod = 5 * time.Minute
)

func (b *Box) statusFile(service string) private.File[status] {
	return private.In[status](b.home.Repo.Private(), private.OutboxStatus, service)
}

// save stores a status, and keeps no file while all is well.
func (b *Box) save(file private.File[status], st status) error {
	if st.Failures == 0 && len(st.Lost) == 0 {
		return file.Remove()
	}
	return file.WriteIfChanged(st)
}

func (st *status) fail(err error, masked string, now time.Time) {
	if st.Failures == 0 {
		st.Since = now
	}
	st.Failures++
	st.FailedAt, st.Error, st.Wait = now, masked, Backoff(err, st.Failures)
}

func (st *status) recover() { *st = status{Lost: st.Lost, Untold: st.Untold} }

func (st *status) lose(conversation, why string) {
	st.Lost = append(st.Lost[max(len(st.Lost)+1-lossesKept, 0):], loss{conversation, why})
	st.Untold++
}

// waitLeft returns what is left of the pause after the last failure. Nothing is, if the clock was set back.
func (st *status) waitLeft(now time.Time) time.Duration {
	if now.Before(st.FailedAt) {
		return 0
	}
	return max(st.FailedAt.Add(st.Wait).Sub(now), 0)
}

// isHopeless reports whether a letter has waited for maxAge, and its service has failed for long. The failures are
// counted, since a machine that was off for a week may just not have its network yet.
func (st *status) isHopeless(queued, now time.Time) bool {
	const minFailures = 60 // about an hour's
	return st.Failures >= minFailures && now.Sub(queued) > maxAge
}

func (st *status) lossNotice(service string) string {
	return fmt.Sprintf("%s could not be sent to %s, and assent has given up: %s. "+
		"The web page has every reply in its chats, and every proposal in its inbox.",
		texts.Count(st.Untold, "message"), service, st.Lost[len(st.Lost)-1].Error)
}

// warn sets the warning that every chat shows while a service is failing, or has yet to tell the owner of a loss.
func (b *Box) warn(service string, st status) {
	notice := ""
	if st.Untold > 0 {
		notice = st.lossNotice(service)
	} else if st.FailedAt.Add(st.Wait).Sub(st.Since) > quietPeriod {
		notice = fmt.Sprintf("messages to %s are kept until they can be sent: %s", service, st.Error)
	}
	b.home.Warn("outbox "+service, notice)
}

// Problems says, for each service, how many letters wait and why, and what was given up unknown to the owner.
func (b *Box) Problems() (problems []string) {
	for _, service := range b.services(private.OutboxWaiting) {
		st, _ := b.statusFile(service).Read()
		if n := len(b.waitingKeys(service)); n > 0 {
			problems = append(problems, texts.Count(n, "message")+" "+st.whyWaiting(service))
		}
		if st.Untold > 0 {
			problems = append(problems, st.lossNotice(service))
		}
	}
	return problems
}

func (st *status) whyWaiting(service string) string {
	if st.Error == "" {
		return fmt.Sprintf("not yet sent to %s; `assent serve` does that while it runs", service)
	}
	return fmt.Sprintf("not yet sent to %s; `assent serve` keeps trying while it runs: %s", service, st.Error)
}

// Undelivered says why reports have not reached a service, by their conversations.
func (b *Box) Undelivered() map[string]string {
	all := map[string]string{}
	for _, service := range b.services(private.OutboxWaiting) {
		st, _ := b.statusFile(service).Read()
		why := map[string]string{}
		for _, lost := range st.Lost {
			why[lost.Conversation] = fmt.Sprintf("not sent to %s, and given up: %s", service, lost.Error)
		}
		for _, key := range b.waitingKeys(service) {
			l, _ := waitingLetter[json.RawMessage](b, service, key).Read() // the queue reports a damaged one
			why[l.Conversation] = st.whyWaiting(service)
		}
		for conversation, reason := range why {
			if all[conversation] != "" {
				reason = all[conversation] + ". It is also " + reason
			}
			all[conversation] = reason
		}
	}
	delete(all, "")
	return all
}
