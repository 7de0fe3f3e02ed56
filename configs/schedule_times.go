package configs

import (
	"cmp"
	"strings"
	"time"
)

// MaxCatchUp is how far back a missed time still runs, for a schedule that a machine has not seen before.
const MaxCatchUp = 7 * 24 * time.Hour

// Zone returns the schedule's time zone, which is the owner's unless the schedule names another.
func (s Schedule) Zone(owner Settings) *time.Location {
	owner.Timezone = cmp.Or(s.Timezone, owner.Timezone)
	return owner.Location()
}

// Next returns the first time later than after at which the schedule runs, or the zero time if there is none.
// When daylight saving time changes, a skipped time of day runs that much later, and a repeated one runs
// only the first time. A schedule for every hour just goes on running every hour.
func (s Schedule) Next(after time.Time, owner Settings) (next time.Time) {
	zone := s.Zone(owner)
	if s.spec == nil {
		if at := s.oneTime(zone); at.After(after) {
			return at
		}
		return time.Time{}
	}
	// The cron library works in the zone of the time that it is given.
	if len(members(s.spec.Hour, 0, 23)) == 24 {
		return s.spec.Next(after.In(zone))
	}
	// Search by yesterday's offset if that was smaller, since a skipped time may still be to come.
	wall := after.UTC().Add(min(utcOffset(after, zone), utcOffset(after.Add(-24*time.Hour), zone)))
	for wall = s.spec.Next(wall); !wall.IsZero(); wall = s.spec.Next(wall) {
		t, isSkipped := fromWallClock(wall, zone)
		if t.After(after) && (next.IsZero() || t.Before(next)) {
			next = t
		}
		if t.After(after) && !isSkipped { // a skipped time can run after the times that follow it
			break
		}
	}
	return next
}

// OnceAt returns the time of a schedule that runs once, or else the zero time.
func (s Schedule) OnceAt(owner Settings) time.Time { return s.oneTime(s.Zone(owner)) }

// oneTime parses the At field. It returns the zero time if that is not a date and a time.
func (s Schedule) oneTime(zone *time.Location) time.Time {
	text := strings.Replace(s.At, "T", " ", 1)
	for _, layout := range []string{AtLayout, time.DateTime} {
		if t, err := time.Parse(layout+"Z07:00", text); err == nil {
			return t.In(zone)
		} else if wall, err := time.Parse(layout, text); err == nil {
			t, _ = fromWallClock(wall, zone)
			return t
		}
	}
	return time.Time{}
}

// fromWallClock returns the moment at which the clocks in zone show the date and time that wall has in UTC.
// It reads a skipped or repeated time by the offset from before the change, where [time.Date] may use either.
func fromWallClock(wall time.Time, zone *time.Location) (t time.Time, isSkipped bool) {
	before, after := utcOffset(wall.Add(-24*time.Hour), zone), utcOffset(wall.Add(24*time.Hour), zone)
	for _, offset := range []time.Duration{before, after} {
		if t := wall.Add(-offset); utcOffset(t, zone) == offset {
			return t.In(zone), false
		}
	}
	return wall.Add(-before).In(zone), true
}

func utcOffset(t time.Time, zone *time.Location) time.Duration {
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}
