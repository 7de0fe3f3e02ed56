package narrow

import (
	"testing"
	"time"

	"assent/configs"
)

func once(day, clock string) timing { return timing{Kind: "once", Day: day, Time: clock} }

func in(amount int, unit string) timing { return timing{Kind: "delay", Amount: amount, Unit: unit} }

// In New York in 2027, the clocks skip from 2:00 to 3:00 on 14 March, and go back from 2:00 to 1:00 on 7 November.
func TestWhenASingleReminderIsDue(t *testing.T) {
	t.Parallel()
	const friday, layout = "2027-01-08 10:00:00 -05", "2006-01-02 15:04:05 -07"
	settings := configs.Settings{Timezone: "America/New_York"}
	for _, tt := range []struct {
		name, now string
		asked     timing
		want      string // "" if there is no such time
	}{
		{"later today", friday, once("today", "15:00"), "2027-01-08 15:00:00 -05"},
		{"a time that has passed today", friday, once("today", "09:00"), "2027-01-09 09:00:00 -05"},
		{"this very minute", friday, once("today", "10:00"), "2027-01-09 10:00:00 -05"},
		{"tomorrow", friday, once("tomorrow", "15:00"), "2027-01-09 15:00:00 -05"},
		{"the owner's day, not UTC's", "2027-01-08 22:00:00 -05", once("tomorrow", "09:00"), "2027-01-09 09:00:00 -05"},
		{"a weekday this week", friday, once("saturday", "09:00"), "2027-01-09 09:00:00 -05"},
		{"a weekday next week", friday, once("thursday", "09:00"), "2027-01-14 09:00:00 -05"},
		{"today's weekday", friday, once("friday", "15:00"), "2027-01-15 15:00:00 -05"},
		{"today's date", friday, once("01-08", "15:00"), "2027-01-08 15:00:00 -05"},
		{"a date that has passed", friday, once("01-07", "15:00"), "2028-01-07 15:00:00 -05"},

		{"a month's end", "2027-04-30 10:00:00 -04", once("tomorrow", "09:00"), "2027-05-01 09:00:00 -04"},
		{"days past a month's end", "2027-01-31 10:00:00 -05", in(30, "days"), "2027-03-02 10:00:00 -05"},
		{"a weekday in the new year", "2027-12-31 10:00:00 -05", once("monday", "09:00"), "2028-01-03 09:00:00 -05"},
		{"minutes past a year's end", "2027-12-31 23:45:00 -05", in(30, "minutes"), "2028-01-01 00:15:00 -05"},
		{"rounding up at a year's end", "2027-12-30 23:59:40 -05", in(1, "days"), "2028-01-01 00:00:00 -05"},
		{"rounding down", "2027-01-08 10:00:20 -05", in(2, "hours"), "2027-01-08 12:00:00 -05"},

		{"after 28 February", "2027-02-28 10:00:00 -05", once("tomorrow", "09:00"), "2027-03-01 09:00:00 -05"},
		{"the same in a leap year", "2028-02-28 10:00:00 -05", once("tomorrow", "09:00"), "2028-02-29 09:00:00 -05"},
		{"the next 29 February", friday, once("02-29", "09:00"), "2028-02-29 09:00:00 -05"},
		{"2100 has no 29 February", "2096-02-29 10:00:00 -05", once("02-29", "09:00"), "2104-02-29 09:00:00 -05"},

		{"hours over the skip", "2027-03-14 01:00:00 -05", in(2, "hours"), "2027-03-14 04:00:00 -04"},
		{"a day over the skip", "2027-03-13 10:00:00 -05", in(1, "days"), "2027-03-14 10:00:00 -04"},
		{"a skipped time", "2027-03-13 10:00:00 -05", once("tomorrow", "02:30"), "2027-03-14 03:30:00 -04"},
		{"a week over the repeat", "2027-11-01 10:00:00 -04", in(1, "weeks"), "2027-11-08 10:00:00 -05"},
		{"within the first 1:00", "2027-11-07 01:10:00 -04", in(30, "minutes"), "2027-11-07 01:40:00 -04"},
		{"into the second 1:00", "2027-11-07 01:45:00 -04", in(30, "minutes"), "2027-11-07 01:15:00 -05"},
		{"within the second 1:00", "2027-11-07 01:10:00 -05", in(30, "minutes"), "2027-11-07 01:40:00 -05"},
		{"an hour to the same time", "2027-11-07 01:30:00 -04", in(1, "hours"), "2027-11-07 01:30:00 -05"},
		{"before both 1:30s", "2027-11-07 00:10:00 -04", once("today", "01:30"), "2027-11-07 01:30:00 -04"},
		{"just after the first 1:30", "2027-11-07 01:45:00 -04", once("today", "01:30"), "2027-11-07 01:30:00 -05"},
		{"just before the second 1:30", "2027-11-07 01:10:00 -05", once("today", "01:30"), "2027-11-07 01:30:00 -05"},
		{"the same, by its date", "2027-11-07 01:10:00 -05", once("11-07", "01:30"), "2027-11-07 01:30:00 -05"},
		{"after both 1:30s", "2027-11-07 01:45:00 -05", once("today", "01:30"), "2027-11-08 01:30:00 -05"},

		{"no such date", friday, once("02-30", "09:00"), ""},
		{"no such day", friday, once("someday", "09:00"), ""},
		{"no such time", friday, once("today", "25:00"), ""},
		{"no amount", friday, in(0, "hours"), ""},
		{"an unknown unit", friday, in(2, "months"), ""},
		{"a regular task", friday, timing{Kind: "interval", Amount: 2, Unit: "hours"}, ""},
	} {
		now, err := time.Parse(layout, tt.now)
		if err != nil {
			t.Fatal(err)
		}
		got := tt.asked.at(now.UTC(), settings)
		if got != "" {
			got = configs.Schedule{At: got}.Next(now, settings).Format(layout)
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestTheCronLineOfARegularTask(t *testing.T) {
	t.Parallel()
	on := func(days ...string) timing { return timing{Kind: "repeat", Days: days, Time: "08:30"} }
	every := func(amount int, unit string) timing { return timing{Kind: "interval", Amount: amount, Unit: unit} }
	for name, tt := range map[string]struct {
		asked timing
		want  string // "" if cron cannot express it
	}{
		"daily":                        {on("daily"), "30 8 * * *"},
		"weekdays":                     {on("weekdays"), "30 8 * * 1-5"},
		"the weekend":                  {on("weekend"), "30 8 * * 0,6"},
		"two weekdays":                 {on("sunday", "thursday"), "30 8 * * 0,4"},
		"a day that the model repeats": {on("monday", "monday"), "30 8 * * 1"},
		"days of the month":            {on("1", "31"), "30 8 1,31 * *"},
		"no such day of a month":       {on("32"), ""},
		"an unknown day":               {on("monday", "payday"), ""},
		"no time":                      {timing{Kind: "repeat", Days: []string{"daily"}}, ""},
		"a part of an hour":            {every(15, "minutes"), "*/15 * * * *"},
		"hours, given in minutes":      {every(120, "minutes"), "0 */2 * * *"},
		"an uneven part of an hour":    {every(45, "minutes"), ""},
		"an uneven part of a day":      {every(5, "hours"), ""},
		"days":                         {every(2, "days"), ""},
		"a single reminder":            {in(15, "minutes"), ""},
	} {
		if got := tt.asked.cron(); got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}
