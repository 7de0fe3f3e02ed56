package narrow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"assent/configs"
)

// A timing is the model's answer to scheduleQuestion. It only repeats what the message says, such as "friday" or
// "2 hours". The date arithmetic is done here, because a small model gets it wrong.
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

// at returns the value of a schedule's "at" field. It returns "" if t repeats, or names no valid time.
func (t timing) at(now time.Time, settings configs.Settings) string {
	now = now.In(settings.Location())
	due := func(at string) time.Time { return configs.Schedule{At: at}.Next(now, settings) } // zero if it has passed
	// The days are counted in UTC, where no clock change can move a time of day.
	wallClock := func(days, hour, minute int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day()+days, hour, minute, 0, 0, time.UTC)
	}
	clock, err := time.Parse("15:04", t.Time)
	if t.Kind == "once" && err == nil {
		for days := range 8 * 366 { // the longest wait for a 29 February
			date := wallClock(days, clock.Hour(), clock.Minute())
			if !t.isOnDay(date, days) {
				continue
			}
			text := date.Format(configs.AtLayout)
			if !due(text).IsZero() {
				return text
			}
			// When the clocks go back, a time that has passed comes again, at tomorrow's UTC offset.
			if again := text + now.Add(24*time.Hour).Format("Z07:00"); due(again).Format(configs.AtLayout) == text {
				return again
			}
		}
	}
	if t.Kind != "delay" || t.Amount < 1 {
		return ""
	}
	if days := map[string]int{"days": 1, "weeks": 7}[t.Unit]; days > 0 {
		return wallClock(days*t.Amount, now.Hour(), now.Minute()+now.Second()/30).Format(configs.AtLayout)
	}
	if t.minutes() == 0 {
		return ""
	}
	at := now.Add(time.Duration(t.minutes()) * time.Minute).Round(time.Minute)
	if text := at.Format(configs.AtLayout); due(text).Equal(at) {
		return text
	}
	return at.Format(configs.AtLayout + "Z07:00") // the clocks go back, and show this time twice
}

// isOnDay reports whether t.Day can mean date, which is the given number of days from today. "today" also means
// tomorrow, for a time that has passed. A weekday never means today.
func (t timing) isOnDay(date time.Time, days int) bool {
	return t.Day == "today" || t.Day == "tomorrow" && days == 1 || t.Day == date.Format("01-02") ||
		t.Day == weekdays[date.Weekday()] && days > 0
}

// minutes returns the amount in minutes, or 0 if the unit is neither minutes nor hours.
func (t timing) minutes() int { return t.Amount * map[string]int{"minutes": 1, "hours": 60}[t.Unit] }

// cron returns the value of a schedule's "cron" field. It returns "" if t runs once, or cron cannot express it.
func (t timing) cron() string {
	clock, err := time.Parse("15:04", t.Time)
	minutes, days := t.minutes(), cronDays(t.Days)
	switch {
	case t.Kind == "repeat" && err == nil && days != "":
		return fmt.Sprintf("%d %d %s", clock.Minute(), clock.Hour(), days)
	case t.Kind != "interval" || minutes < 1:
		return ""
	case minutes < 60 && 60%minutes == 0:
		return fmt.Sprintf("*/%d * * * *", minutes)
	case minutes%60 == 0 && minutes < 24*60 && 24*60%minutes == 0:
		return fmt.Sprintf("0 */%d * * *", minutes/60)
	}
	return ""
}

// cronDays returns the last three fields of a cron line, or "" if one of days is not a valid day.
func cronDays(days []string) string {
	var dates, week []string
	for _, day := range slices.Compact(slices.Clone(days)) {
		date, _ := strconv.Atoi(day) // 0 if day is a word
		switch {
		case day == "daily":
			return "* * *"
		case day == "weekdays":
			week = append(week, "1-5")
		case day == "weekend":
			week = append(week, "0,6")
		case slices.Contains(weekdays, day):
			week = append(week, strconv.Itoa(slices.Index(weekdays, day)))
		case date >= 1 && date <= 31:
			dates = append(dates, day)
		default:
			return ""
		}
	}
	return cmp.Or(strings.Join(dates, ","), "*") + " * " + cmp.Or(strings.Join(week, ","), "*")
}
