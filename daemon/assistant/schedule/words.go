package schedule

import (
	"fmt"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/agent"
	"assent/daemon/gate/outbox"
)

// briefing returns what the model is told before the schedule's message.
func (r *run) briefing() string {
	text := "(The owner set the message below to reach you now, and is not here. " +
		"Do what it says. Your reply is sent to them."
	if r.schedule.At == "" {
		text += " If it has you check on something and there is nothing to report, reply only " +
			agent.SilentReply + "."
	}
	if r.Last.IsLate {
		due := r.Last.Due.In(r.schedule.Zone(r.settings))
		text += " It comes late: it was due on " + due.Format(configs.TimeLayout) + "."
	}
	return text + ")"
}

// heading returns the title of the run's conversation and of its report.
func (r *run) heading() string {
	const layout = "Mon 2 Jan 15:04"
	zone := r.schedule.Zone(r.settings)
	if r.Last.IsLate {
		return fmt.Sprintf("%s (late, due %s)", r.schedule.Name, r.Last.Due.In(zone).Format(layout))
	}
	return r.schedule.Name + ", " + r.Last.Started.In(zone).Format(layout)
}

// report returns what the owner is sent. After a failure it starts with the schedule's own message, so that a reminder
// still reminds, also in a phone's preview.
func (r *run) report(reply string) outbox.Report {
	report := outbox.Report{Title: r.heading(), Text: reply, Conversation: r.Last.Conversation}
	if r.Last.Status == Failed {
		report.Text = fmt.Sprintf("It says: %s\n\nThe run failed: %s", r.schedule.Message, r.Last.Error)
	} else if r.schedule.IsReminder() && !strings.Contains(reply, r.schedule.Message) { // a model may get it wrong
		report.Text += "\n\nIt says: " + r.schedule.Message
	}
	if r.isPaused() {
		report.Text += "\n\n" + PausedNotice(r.schedule.Name)
	}
	return report
}

// PausedNotice tells the owner that a schedule is paused, and how to resume it.
func PausedNotice(name string) string {
	return fmt.Sprintf("The schedule %s is paused, after %d failures in a row. "+
		"It goes on once `assent schedule run %[1]s` works, or its file changes.", name, maxFailures)
}
