package configs

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func scheduleWith(t *testing.T, front string) Schedule {
	t.Helper()
	s, err := ParseSchedule("schedules/a.md", "---\n"+front+"\n---\nWake me.\n")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var inLisbon = Settings{Timezone: "Europe/Lisbon"}

func TestAScheduleSaysInWordsWhenItRuns(t *testing.T) {
	for front, want := range map[string]string{
		"cron: 0 7 * * 1-5":                         "Every weekday at 07:00",
		"Cron: '30  8,20 * * *'":                    "Every day at 08:30 and 20:30",
		"cron: */15 9-17 * * MON,fri":               "Every Monday and Friday from 09:00 to 17:45, every 15 minutes",
		"cron: * * * * *":                           "Every day from 00:00 to 23:59, every minute",
		"cron: 0 9 1,15 3,6 *":                      "On day 1 and 15 of the month at 09:00, in March and June",
		"cron: 0 9 13 * 5":                          "Every Friday, and also on day 13 of the month, at 09:00",
		"cron: 0 9 * * 7\ntimezone: Asia/Tokyo":     "Every Sunday at 09:00 (Asia/Tokyo)",
		"cron: 0,5 1,2,9 * * *":                     "Every day from 01:00 to 09:05, 6 times",
		"at: 2027-07-01 9:00":                       "Once, on Thursday 1 July 2027, 09:00 WEST",
		"at: 2027-07-01T09:00:00Z\ndescription: Hi": "Once, on Thursday 1 July 2027, 10:00 WEST",

		"cron: 0 9 13 * 1-5/2": "Every Monday, Wednesday and Friday, and also on day 13 of the month, at 09:00",
		"cron: 0 9 */15 * 1":   "Every Monday that is day 1, 16 and 31 of the month, at 09:00",
		"cron: 0 9 2,*/20 * 1": "Every Monday, and also on day 1, 2 and 21 of the month, at 09:00",
		"cron: 0 9 1-31 * 1":   "Every day at 09:00",
		"cron: 0 9 29 2 *":     "On day 29 of the month at 09:00, in February",
		"cron: @daily":         "Every day at 00:00",
		"cron: '@Weekly'":      "Every Sunday at 00:00",
		"cron: 0 9 L * *":      "On the last day of the month at 09:00",
		"cron: 0 9 15,L-1 * *": "On day 15 and the day that is 1 day before the last day of the month at 09:00",
		"cron: 0 9 * * FRI#L":  "Every last Friday of the month at 09:00",
		"cron: 0 9 * * 1#1,5":  "Every Friday and first Monday of the month at 09:00",
		"cron: 30 * * * *":     "Every day from 00:30 to 23:30, every hour",
		"cron: 0 */5 * * *":    "Every day from 00:00 to 20:00, every 5 hours",
		"cron: */45 * * * *":   "Every day from 00:00 to 23:45, 48 times",

		"at: 2028-02-29 00:00":       "Once, on Tuesday 29 February 2028, 00:00 WET",
		"at: 2027-03-28 01:30":       "Once, on Sunday 28 March 2027, 02:30 WEST",
		"at: 2027-10-31 01:30":       "Once, on Sunday 31 October 2027, 01:30 WEST",
		"at: 2027-10-31 01:30+00:00": "Once, on Sunday 31 October 2027, 01:30 WET",
		"at: 2027-01-01 04:00+05:30": "Once, on Thursday 31 December 2026, 22:30 WET",
	} {
		if got := scheduleWith(t, front).When(inLisbon); strings.TrimSuffix(got, " (Europe/Lisbon)") != want {
			t.Errorf("%s: %s", front, got)
		}
	}
}

func TestAScheduleThatDoesNotLoadSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"Wake me.":                    "needs either cron",
		"---\ncron: 0 7 * * *\n---\n": "needs a message",
		"---\ncron: 0 7 * * *\nat: 2027-01-01 09:00\n---\nA": "needs either cron",
		"---\ncron: 0 7 * *\n---\nA":                         "a.md:2: cron is",
		"---\ncron: 0 7 30 2 *\n---\nA":                      "cron is",
		"---\ncron: 0 7 LW * *\n---\nA":                      "cron is",
		"---\ncron: '@every 5m'\n---\nA":                     "give a step",
		"---\ncron: '@reboot'\n---\nA":                       "cron is",
		"---\ncron: TZ=UTC 0 7 * * *\n---\nA":                "under timezone",
		"---\nat: 2027-02-29 09:00\n---\nA":                  "a date and a time",
		"---\nat: tomorrow\n---\nA":                          "a date and a time",
		"---\nat: 2027-01-01 09:00\ntool: [a]\n---\nA":       "a.md:3: tool is no key",
		"---\nat: 2027-01-01 09:00\ntimezone: Mars\n---\nA":  "name of a zone",
	} {
		if _, err := ParseSchedule("schedules/a.md", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

const servers = `tools: {fetch_url: allow}
mcp:
  Notes:
    command: [npx, -y, server, 8]
    tools: {"read_*": allow, "*_secret": off, read_secret: ask, "*": off}
  web: {url: "https://a.example/mcp/", token_env: WEB}
`

func settingsWith(text string) (Settings, Problems) {
	c := LoadFiles(fstest.MapFS{SettingsPath: {Data: []byte(text)}, "playbooks/main.md": {}})
	return c.Settings, c.Problems
}

func TestADescriptionHasTheNextTimesAndWhatARunGets(t *testing.T) {
	settings, _ := settingsWith(servers + "timezone: UTC\n")
	now := time.Date(2027, 1, 1, 8, 0, 0, 0, time.UTC)
	for tools, want := range map[string]string{
		"": " and propose changes, and use without asking: fetch_url, notes__read_*. " +
			"It also gets any tool that you allow later.",
		"tools: []":               ".",
		"tools: [notes__read_f*]": ", and use without asking: whichever of notes__read_f* assent.yaml allows.",
		`tools: ["*_file"]`:       ", and use without asking: whichever of *_file assent.yaml allows.",
		"tools: [notes__write_*]": ".",
		"tools: notes__read_file, run_snippet, web__search": ", and use without asking: notes__read_file. " +
			"It will not get run_snippet, web__search until assent.yaml allows that.",
	} {
		want = "Every weekday at 07:00 (UTC). Next:\n  Monday 4 January 2027, 07:00 UTC\n" +
			"  Tuesday 5 January 2027, 07:00 UTC\n  Wednesday 6 January 2027, 07:00 UTC\nIt may read the home" + want
		if got := scheduleWith(t, "cron: 0 7 * * 1-5\n"+tools).Describe(now, settings); got != want {
			t.Errorf("%s: %s", tools, got)
		}
	}
}

func TestAServersToolHasItsOwnPolicyOrTheStrictest(t *testing.T) {
	settings, problems := settingsWith(servers + "action_tool_policy: allow\n")
	if len(problems) > 0 || strings.Join(settings.MCP[0].Command, " ") != "npx -y server 8" {
		t.Fatal(problems, settings.MCP)
	}
	for tool, want := range map[string]Policy{
		"notes read_file": Allow, "notes read_my_secret": Off, "notes read_secret": Ask, "notes write": Off,
		"web search": Ask, "gone search": Off,
	} {
		if server, name, _ := strings.Cut(tool, " "); settings.PolicyOfServed(server, name) != want {
			t.Errorf("%s is not %s", tool, want)
		}
	}
	for text, want := range map[string]string{
		"mcp: [a]":                                    "under its name",
		"mcp: {a__b: {url: http://a.test}}":           "a name is up to",
		"mcp: {a: {env: [A]}}":                        "either a command or a url",
		"mcp: {a: {command: npx -y b}}":               "a list of the program",
		"mcp: {a: {command: [b], args: [c]}}":         "args is no key",
		"mcp: {a: {command: [b], env: {K: hunter2}}}": "never their values",
		"mcp: {a: {command: [b], tools: {c: yes}}}":   "one of off, ask, allow",
	} {
		if _, problems := settingsWith(text); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s: %v", text, problems)
		}
	}
}
