package configs

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"assent/texts"

	"github.com/netresearch/go-cron"
)

// TimeLayout is how a time is written for a person, or for a model.
const TimeLayout = "Monday 2 January 2006, 15:04 MST"

// Describe says when a schedule runs, its next three times, and what it may use.
func (s Schedule) Describe(now time.Time, owner Settings) string {
	lines := []string{s.When(owner) + "."}
	for range 3 {
		now = s.Next(now, owner)
		if now.IsZero() || s.At != "" {
			break
		}
		lines = append(lines, "  "+now.Format(TimeLayout))
	}
	if len(lines) > 1 {
		lines[0] += " Next:"
	}
	return strings.Join(append(lines, s.toolsInWords(owner)), "\n")
}

// When says in words when a schedule runs.
func (s Schedule) When(owner Settings) string {
	zone := s.Zone(owner)
	if s.spec == nil {
		return "Once, on " + s.oneTime(zone).Format(TimeLayout)
	}
	words := s.days() + " " + s.times()
	if months := members(s.spec.Month, 1, 12); len(months) < 12 {
		words += ", in " + listed(months, func(m int) string { return time.Month(m).String() })
	}
	if zone == time.Local {
		return words + ", by this machine's clock"
	}
	return words + " (" + zone.String() + ")"
}

func (s Schedule) days() string {
	weekdays, dates := members(s.spec.Dow, 0, 6), members(s.spec.Dom, 1, 31)
	weekly, monthly := s.weekdaysInWords(weekdays), s.datesInWords(dates)
	const star = 1 << 63 // the cron library sets this bit in a field that was written as a wildcard
	isEither := (s.spec.Dom|s.spec.Dow)&star == 0
	switch everyWeekday, everyDate := len(weekdays) == 7, len(dates) == 31; {
	case everyWeekday && everyDate, isEither && (everyWeekday || everyDate):
		return "Every day"
	case everyDate:
		return "Every " + weekly
	case everyWeekday:
		return "On " + monthly
	case isEither:
		return "Every " + weekly + ", and also on " + monthly + ","
	}
	return "Every " + weekly + " that is " + monthly + ","
}

// weekdaysInWords completes "Every ...".
func (s Schedule) weekdaysInWords(weekdays []int) string {
	var parts []string
	if slices.Equal(weekdays, []int{1, 2, 3, 4, 5}) {
		parts = append(parts, "weekday")
	} else if len(weekdays) > 0 {
		parts = append(parts, listed(weekdays, func(d int) string { return time.Weekday(d).String() }))
	}
	nth := map[int]string{1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
	for _, c := range s.spec.DowConstraints {
		parts = append(parts, fmt.Sprintf("%s %s of the month", nth[c.N], time.Weekday(c.Weekday)))
	}
	return strings.Join(parts, " and ")
}

// datesInWords completes "On ...".
func (s Schedule) datesInWords(dates []int) string {
	var parts []string
	if len(dates) > 0 {
		parts = append(parts, "day "+listed(dates, strconv.Itoa))
	}
	for _, c := range s.spec.DomConstraints {
		if c.Type == cron.DomLastOffset {
			parts = append(parts, "the day that is "+texts.Count(c.N, "day")+" before the last day")
		} else {
			parts = append(parts, "the last day")
		}
	}
	return strings.Join(parts, " and ") + " of the month"
}

func (s Schedule) times() string {
	var all []int // minutes since midnight
	for _, hour := range members(s.spec.Hour, 0, 23) {
		for _, minute := range members(s.spec.Minute, 0, 59) {
			all = append(all, 60*hour+minute)
		}
	}
	clock := func(m int) string { return fmt.Sprintf("%02d:%02d", m/60, m%60) }
	if len(all) <= 4 {
		return "at " + listed(all, clock)
	}
	span, step := "from "+clock(all[0])+" to "+clock(all[len(all)-1]), all[1]-all[0]
	for i, m := range all {
		if m != all[0]+i*step {
			return fmt.Sprintf("%s, %d times", span, len(all))
		}
	}
	switch {
	case step == 1:
		return span + ", every minute"
	case step == 60:
		return span + ", every hour"
	case step%60 == 0:
		return fmt.Sprintf("%s, every %d hours", span, step/60)
	}
	return fmt.Sprintf("%s, every %d minutes", span, step)
}

// members returns the numbers from least to most whose bits are set in a cron field.
func members(set uint64, least, most int) (all []int) {
	for n := least; n <= most; n++ {
		if set&(1<<n) != 0 {
			all = append(all, n)
		}
	}
	return all
}

// listed joins the names of items as in "a, b and c".
func listed(items []int, name func(int) string) (text string) {
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			text += " and "
		} else if i > 0 {
			text += ", "
		}
		text += name(item)
	}
	return text
}

// MayAct reports whether a run would get any tool that acts.
func (s Schedule) MayAct(owner Settings) bool {
	allowed, _ := s.actingTools(owner)
	return len(allowed) > 0
}

// actingTools returns the tools that act which a run gets, and those that it lists in vain. A run cannot ask the owner,
// so the settings must allow each.
func (s Schedule) actingTools(owner Settings) (allowed, withheld []string) {
	classify := func(tool string, policy Policy) {
		if policy == Allow && s.MayUse(tool) {
			allowed = append(allowed, tool)
		} else if s.Tools != nil && s.MayUse(tool) {
			withheld = append(withheld, tool)
		}
	}
	for _, tool := range actionTools {
		classify(tool, owner.PolicyOf(tool))
	}
	for _, server := range owner.MCP {
		prefix, names := server.Name+ToolSeparator, slices.Collect(maps.Keys(server.Tools))
		for _, tool := range s.Tools {
			words := "whichever of " + tool + " assent.yaml allows"
			if name, ok := strings.CutPrefix(tool, prefix); ok && !strings.ContainsAny(name, wildcards) {
				names = append(names, name)
			} else if s.partlyOverlaps(tool, server, owner) && !slices.Contains(allowed, words) {
				allowed = append(allowed, words)
			}
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			classify(prefix+name, owner.PolicyOfServed(server.Name, name))
		}
	}
	return allowed, withheld
}

// toolsInWords says which tools a run gets.
func (s Schedule) toolsInWords(owner Settings) string {
	allowed, withheld := s.actingTools(owner)
	text := "It may read the home"
	if s.Tools == nil || s.MayUse(RememberTool) || slices.ContainsFunc(s.Tools, isEditTool) {
		text += " and propose changes"
	}
	if len(allowed) > 0 {
		text += ", and use without asking: " + strings.Join(allowed, ", ")
	}
	text += "."
	if s.Tools == nil {
		text += " It also gets any tool that you allow later."
	} else if len(withheld) > 0 {
		text += " It will not get " + strings.Join(withheld, ", ") + " until assent.yaml allows that."
	}
	return text
}

const wildcards = `*?[\`

// partlyOverlaps reports whether a schedule's glob may match some, but not all, of the tools that one of the server's
// globs allows. Neither glob then describes the tools that a run gets.
func (s Schedule) partlyOverlaps(glob string, server MCPServer, owner Settings) bool {
	at := strings.IndexAny(glob, wildcards)
	for name, policy := range server.Tools {
		theirs := server.Name + ToolSeparator + name
		their := strings.IndexAny(theirs, wildcards)
		if at >= 0 && their >= 0 && glob[:min(at, their)] == theirs[:min(at, their)] &&
			policy == Allow && owner.ActionToolPolicy != Off && !s.MayUse(theirs) {
			return true
		}
	}
	return false
}

func isEditTool(glob string) bool { return strings.HasPrefix(glob, "edit") }
