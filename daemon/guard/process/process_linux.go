package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// lookUp reads /proc/PID/stat, whose fields proc(5) numbers. A zombie counts as ended.
func lookUp(pid int) (info, bool) {
	const state, parent, start, firstAfterName = 3, 4, 22, 3
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	from, to := strings.IndexByte(string(stat), '('), strings.LastIndexByte(string(stat), ')')
	fields := strings.Fields(string(stat[to+1:]))
	if from < 0 || len(fields) <= start-firstAfterName || fields[state-firstAfterName] == "Z" {
		return info{}, false
	}
	p := info{ID: ID{PID: pid}, name: string(stat[from+1 : to])}
	p.parent, _ = strconv.Atoi(fields[parent-firstAfterName])
	p.Start, _ = strconv.ParseInt(fields[start-firstAfterName], 10, 64)
	return p, true
}
