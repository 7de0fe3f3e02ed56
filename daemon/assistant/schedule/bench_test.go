//go:build unix

package schedule_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	. "assent/daemon/daemontest"
)

// cpuTime returns what this process and its ended children have used. The model's stand-in is part of it.
func cpuTime() (sum time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage)
		sum += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return sum
}

// cpuToRun returns the CPU time from n schedules falling due together until all their replies are sent and recorded.
func cpuToRun(b *testing.B, n int) time.Duration {
	c := newClocked(b)
	c.Model.Always("", Say("Pills."))
	var files []string
	for i := range n {
		files = append(files, fmt.Sprintf("schedules/s%d.md", i), "---\ncron: 0 7 * * *\n---\nRemind me.\n")
	}
	c.Commit(files...)
	c.tick()
	before := cpuTime()
	c.at("1 07:00")
	c.tick()
	used := cpuTime() - before
	if sent := strings.Count(c.told.String(), "Pills."); sent != n {
		b.Fatalf("%d of %d were sent", sent, n)
	}
	return used
}

func BenchmarkDueTogether(b *testing.B) {
	var few, many time.Duration
	for b.Loop() {
		few += cpuToRun(b, 100)
		many += cpuToRun(b, 1000)
	}
	b.ReportMetric(float64(many)/float64(few), "cpu-1000/cpu-100")
	b.ReportMetric(float64(many.Microseconds())/1000/1000/float64(b.N), "cpu-ms/run")
}
