package agents

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A comparison looks at the settings that match keys, a glob of dotted keys, in two versions of a file.
// It returns the settings whose change gives the agent more power.
type comparison func(before, after Values, keys string) []setting

// only returns a comparison that keeps just the results that isWanted accepts.
func (compare comparison) only(isWanted func(setting) bool) comparison {
	return func(before, after Values, keys string) []setting {
		return slices.DeleteFunc(compare(before, after, keys), func(s setting) bool { return !isWanted(s) })
	}
}

// except returns a comparison that drops the results whose value is one of the harmless ones.
func (compare comparison) except(harmless ...string) comparison {
	return compare.only(func(s setting) bool { return !slices.Contains(harmless, s.text()) })
}

// ignoring returns a comparison that skips disabled entries: the objects in which key has the value off.
func (compare comparison) ignoring(key string, off bool) comparison {
	return func(before, after Values, keys string) []setting {
		return compare(before.without(key, off), after.without(key, off), keys)
	}
}

// unlessHad returns a comparison that finds nothing if the top-level key already had the value allowsAll.
func (compare comparison) unlessHad(key string, allowsAll any) comparison {
	return func(before, after Values, keys string) []setting {
		if before[key] == allowsAll {
			return nil
		}
		return compare(before, after, keys)
	}
}

// reversed turns a comparison that finds added entries into one that finds removed entries.
func (compare comparison) reversed() comparison {
	return func(before, after Values, keys string) []setting {
		lost := compare(after, before, keys)
		for i := range lost {
			lost[i].isLost = true
		}
		return lost
	}
}

// unset stands, in the levels given to [rises], for a missing setting and for any value that is not listed.
const unset = ""

// rises returns a comparison that finds a setting that moved to a higher level. The levels go from the
// least power to the most. One level can have several values, separated by |.
func rises(levels ...string) comparison { return risesBy(Values.textAt, levels...) }

// permits is [rises] for opencode's permissions, whose keys can be wildcard patterns.
func permits(levels ...string) comparison { return risesBy(Values.effectivePermission, levels...) }

func risesBy(valueOf func(Values, []string) string, levels ...string) comparison {
	level := func(value string) int {
		hasValue := func(level string) bool { return slices.Contains(strings.Split(level, "|"), value) }
		if i := slices.IndexFunc(levels, hasValue); i >= 0 {
			return i
		}
		return slices.Index(levels, unset)
	}
	return func(before, after Values, keys string) (wider []setting) {
		settings := before.find(keys)
		if levels[len(levels)-1] != unset { // if unset is the top level, only a setting that existed can rise
			settings = append(after.find(keys), settings...)
		}
		for _, s := range settings {
			switch was, is := valueOf(before, s.keys), valueOf(after, s.keys); {
			case level(is) <= level(was):
			case is == unset:
				wider = append(wider, setting{keys: s.keys, value: was, isLost: true})
			default:
				wider = append(wider, setting{keys: s.keys, value: is})
			}
		}
		return wider
	}
}

var (
	turnsOn     = rises(unset, "true")
	turnsOff    = rises("true", unset, "false") // false also beats a true in the user's own settings
	stopsAsking = permits("deny|ask", unset, "allow")

	gains       = adds(setting.isPartOf)
	gainsFolder = adds(setting.isInside)
	loses       = adds(setting.isCoveredBy).reversed() // a deny entry that a broader one replaces is not lost
)

// adds returns a comparison that finds each value that is not false or null, and that no old value covers.
func adds(isCovered func(s, by setting) bool) comparison {
	return func(before, after Values, keys string) []setting {
		had := before.find(keys)
		return slices.DeleteFunc(after.find(keys), func(s setting) bool {
			return s.isOff() || slices.ContainsFunc(had, func(old setting) bool { return isCovered(s, old) })
		})
	}
}

// isInside reports whether s and folder are values of the same key, and the path s is at or under the path folder.
func (s setting) isInside(folder setting) bool {
	rooted := strings.NewReplacer("~", "/~", "$", "/$")
	below, err := filepath.Rel(rooted.Replace(folder.text()), rooted.Replace(s.text()))
	return slices.Equal(s.keys, folder.keys) && err == nil && filepath.IsLocal(below)
}

// allowsNew returns a comparison of permission lists. It finds the broad entries that no old entry covers.
func allowsNew(isBroad func(grant) bool) comparison {
	return adds(setting.isCoveredBy).only(func(s setting) bool { return isBroad(parseGrant(s.text())) })
}

// widensAllowlist compares a list that limits the agent only if it is there. It finds new entries,
// and the removal of the whole list.
var widensAllowlist comparison = func(before, after Values, keys string) []setting {
	had := before.find(keys)
	switch {
	case len(had) == 0 || !had[0].isItem:
		return nil
	case len(after.find(keys)) == 0:
		return []setting{{keys: had[0].keys, value: before.textAt(had[0].keys), isLost: true}}
	}
	return adds(setting.isCoveredBy)(before, after, keys)
}

// runsNew finds the hooks and servers that run a new command or call a new URL. A change of name,
// order or timeout does not count.
var runsNew comparison = func(before, after Values, keys string) (added []setting) {
	had := before.texts(keys, setting.command)
	for _, s := range after.find(keys) {
		if command := s.command(); command != "" && !slices.Contains(had, command) {
			added = append(added, setting{keys: s.keys, value: command, isItem: s.isItem})
		}
	}
	return added
}

// weakensChecks returns a comparison of the hooks that run before a tool. It finds each hook that is gone or
// weaker for any tool that it checked. unitsPerSecond is 1000 for an agent whose timeouts are in milliseconds.
func weakensChecks(unitsPerSecond float64) comparison {
	return func(before, after Values, keys string) (faults []setting) {
		hooks := after.find(keys)
		for _, old := range before.find(keys) {
			for tool := range strings.SplitSeq(old.matcher(), "|") {
				fault := &setting{keys: old.keys, value: old.check(), isItem: true, isLost: true}
				for _, hook := range hooks {
					if fault != nil && hook.check() == old.check() {
						fault = hook.weakens(old, tool, unitsPerSecond)
					}
				}
				if fault != nil {
					faults = append(faults, *fault)
				}
			}
		}
		return faults
	}
}

// check returns what identifies the hook s: its command, or else the prompt that it gives a model.
func (s setting) check() string { return cmp.Or(s.command(), s.field("prompt")) }

// matcher returns the pattern of the tool names that the hook s runs for, or "" if it runs for all tools.
func (s setting) matcher() string {
	matcher := cmp.Or(s.field("matcher"), setting{value: s.parent}.field("matcher"))
	if matcher == "*" || matcher == ".*" {
		return ""
	}
	return matcher
}

// weakens returns the field that makes the hook s check tool less strictly than the hook old did, or nil.
func (s setting) weakens(old setting, tool string, unitsPerSecond float64) *setting {
	changed := func(key, was, is string) *setting {
		return &setting{keys: append(slices.Clone(s.keys[:2]), key), value: cmp.Or(is, was), isLost: is == ""}
	}
	if is := s.matcher(); is != "" && !slices.Contains(strings.Split(is, "|"), tool) {
		return changed("matcher", "", is)
	}
	for _, key := range []string{"onFailure", "failClosed", "fail_closed", "async", "if", "timeout", "timeoutSec"} {
		was, is := old.field(key), s.field(key)
		isWeaker := was == "block" || was == "true"
		switch key {
		case "async", "if":
			isWeaker = is != "" && is != "false"
		case "timeout", "timeoutSec": // the agent runs the tool if the hook times out
			had, _ := strconv.ParseFloat(was, 64)
			has, err := strconv.ParseFloat(is, 64)
			isWeaker = err == nil && has < 5*unitsPerSecond && (was == "" || has < had)
		}
		if is != was && isWeaker {
			return changed(key, was, is)
		}
	}
	return nil
}
