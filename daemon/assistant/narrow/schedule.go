package narrow

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"assent/configs"
	"assent/texts/rank"
)

// timeCue spares most messages a question. It has a reminder, a time of day or a repeat, in the common languages.
var timeCue = pattern(`(?i)remind|schedul|recu[eé]rdame|recordatorio|av[ií]same|lembr|rappel|erinner|` +
	`ricordami|напом|提醒|リマインド|知らせ|` +
	`\d ?(am|pm|h\d*|uhr)\b|\d:\d\d|\d ?[時点]|o.clock|\b(a las?|às) \w|` +
	`\bat (\d|noon|midnight|half|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)|` +
	`\bin (\d+|an?|half an|\w+) (minute|min|hour|day|week)|` +
	`\b(every|each) (\w+ )?(\w*day|morning|evening|night|hour|minute|week|month)`)

// givesAFact finds a message whose time is most likely part of a fact to keep.
var givesAFact = pattern(`(?i)^(please )?(remember|note|forget) that\b`)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// mayBeTimed reports whether a message is worth the question about a schedule.
func mayBeTimed(message string) bool {
	isOnlyAFact := givesAFact().MatchString(message) && !strings.Contains(strings.ToLower(message), "remind")
	return timeCue().MatchString(message) && !isOnlyAFact
}

// A timing is the model's reading of when, with no arithmetic in it.
type timing struct {
	Owner  string   `json:"owner"`
	Kind   string   `json:"kind"`
	Days   []string `json:"days,omitempty"`
	Day    string   `json:"day,omitempty"`
	Time   string   `json:"time,omitempty"`
	Amount int      `json:"amount,omitempty"`
	Unit   string   `json:"unit,omitempty"`
	Task   string   `json:"task,omitempty"`
}

var weekdays = strings.Fields("sunday monday tuesday wednesday thursday friday saturday")

func timingSchema() string {
	const (
		clock  = `{"type":"string","pattern":"^([01][0-9]|2[0-3]):[0-5][0-9]$"}`
		date   = `{"type":"string","pattern":"^(0[1-9]|1[0-2])-[0-3][0-9]$"}`
		number = `{"type":"string","pattern":"^[0-3]?[0-9]$"}`
	)
	either := func(schemas ...string) string { return `{"anyOf":[` + strings.Join(schemas, ",") + `]}` }
	kind := func(schema string, fields ...string) string {
		return object(append([]string{"owner", fewWords, "kind", schema}, fields...)...)
	}
	day := either(oneOf(append([]string{"today", "tomorrow"}, weekdays...)...), date)
	days := `{"type":"array","minItems":1,"maxItems":7,"items":` +
		either(oneOf(append([]string{"daily", "weekdays", "weekend"}, weekdays...)...), number) + `}`
	return either(
		kind(oneOf("none", "cancel")),
		kind(oneOf("once"), "day", day, "time", clock, "task", anyText),
		kind(oneOf("repeat"), "days", days, "time", clock, "task", anyText),
		kind(oneOf("delay", "interval"), "amount", `{"type":"integer","minimum":1,"maximum":999}`,
			"unit", oneOf("minutes", "hours", "days", "weeks"), "task", anyText),
	)
}

// changeSchedule returns the zero plan if the message asks for nothing at a later time.
func (r Reader) changeSchedule(ctx context.Context, message string) (Plan, error) {
	var t timing
	if err := r.ask(ctx, scheduling.request("Message: "+message, timingSchema()), &t); err != nil || t.Kind == "none" {
		return Plan{}, err
	} else if t.Kind == "cancel" {
		return r.cancelSchedule(message), nil
	}
	key, when := t.when(r.Now.In(r.Config.Settings.Location()))
	if t.Task = strings.TrimSpace(t.Task); when == "" || t.Task == "" {
		return Plan{IsLasting: true, Notice: "assent could not tell when that is meant for, so nothing was proposed; " +
			`give a day and a time, as in "on Friday at 9:00"`}, nil
	}
	arguments := map[string]any{
		"name": r.freeName(t.Task), key: when, "message": t.Task,
		"justification": because("Schedule: "+t.Task, message),
	}
	if strings.HasPrefix(t.Task, "Remind ") {
		arguments["tools"] = []string{}
	}
	return lasting(call("edit_schedule", arguments)), nil
}

// when returns a schedule's at or its cron, or "" if the reading comes to neither.
func (t timing) when(now time.Time) (key, value string) {
	var hour, minute int
	_, _ = fmt.Sscanf(t.Time, "%d:%d", &hour, &minute) // the schema has seen to its form
	switch t.Kind {
	case "once":
		today := time.Date(now.Year(), now.Month(), now.Day(), hour, minute, 0, 0, now.Location())
		return "at", t.firstAfter(now, today)
	case "repeat":
		return "cron", fmt.Sprintf("%d %d %s", minute, hour, cronDays(t.Days))
	case "delay":
		days := map[string]int{"days": 1, "weeks": 7}[t.Unit]
		unit := map[string]time.Duration{"minutes": time.Minute, "hours": time.Hour}[t.Unit]
		at := now.AddDate(0, 0, days*t.Amount).Add(unit*time.Duration(t.Amount) + time.Minute/2)
		return "at", at.Format(configs.AtLayout)
	case "interval":
		if t.Unit == "minutes" && t.Amount < 60 && 60%max(t.Amount, 1) == 0 {
			return "cron", fmt.Sprintf("*/%d * * * *", t.Amount)
		} else if t.Unit == "hours" && t.Amount < 24 && 24%max(t.Amount, 1) == 0 {
			return "cron", fmt.Sprintf("0 */%d * * *", t.Amount)
		}
	}
	return "", ""
}

// firstAfter returns the first time to come that is on the reading's day. Today is that time of day, today.
func (t timing) firstAfter(now, today time.Time) string {
	for n := range 367 {
		at := today.AddDate(0, 0, n)
		isIt := t.Day == "today" || t.Day == "tomorrow" && n == 1 || t.Day == at.Format("01-02") ||
			t.Day == weekdays[at.Weekday()] && n > 0
		if isIt && at.After(now) {
			return at.Format(configs.AtLayout)
		}
	}
	return ""
}

// cronDays returns the last three fields of a cron line.
func cronDays(days []string) string {
	var dates, week []string
	for _, day := range slices.Compact(days) {
		switch n := slices.Index(weekdays, day); {
		case day == "daily":
			return "* * *"
		case day == "weekdays":
			week = append(week, "1-5")
		case day == "weekend":
			week = append(week, "0,6")
		case n >= 0:
			week = append(week, fmt.Sprint(n))
		default:
			dates = append(dates, day)
		}
	}
	return cmp.Or(strings.Join(dates, ","), "*") + " * " + cmp.Or(strings.Join(week, ","), "*")
}

// freeName names a new schedule by the first words of its task.
func (r Reader) freeName(task string) string {
	task = regexp.MustCompile(`^remind me (to |of |about |that )?`).ReplaceAllString(strings.ToLower(task), "")
	words := strings.FieldsFunc(task, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.N) })
	stem := fmt.Sprintf("%.40s", cmp.Or(strings.Join(words[:min(len(words), 4)], "-"), "reminder"))
	for name, n := stem, 2; ; name, n = fmt.Sprint(stem, "-", n), n+1 {
		if _, err := fs.Stat(r.Config.FS, configs.SchedulePath(name)); err != nil {
			return name
		}
	}
}

// cancelSchedule proposes to delete the one that is most like the message. With none alike, the
// message may be about a rule.
func (r Reader) cancelSchedule(message string) Plan {
	all, _ := r.Config.Schedules()
	var lines []string
	for _, s := range all {
		lines = append(lines, s.Name+" "+strings.TrimPrefix(s.Message, "Remind me"))
	}
	alike := rank.Lines(lines, message)
	if len(alike) == 0 {
		return Plan{}
	}
	name := all[slices.Index(lines, alike[0])].Name
	why := because("Cancel the schedule "+name, message)
	return lasting(call("edit_schedule", map[string]any{"name": name, "delete": true, "justification": why}))
}
