package runner

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestAGroupRunsUntilItIsStoppedAndGetsSIGTERMFirst(t *testing.T) {
	t.Parallel()
	g, err := StartGroup(exec.CommandContext(t.Context(), "sleep", "600"), time.Hour)
	if err != nil || g.Err() != nil {
		t.Fatal(err)
	}
	g.Stop()
	if got := fmt.Sprint(g.Err()); !strings.HasPrefix(got, "signal: terminated") {
		t.Errorf("got %q", got)
	}
}

func TestAProgramWithAnInputMayEndByItselfWhenItIsStopped(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "cat; sleep 0.1; exit 7")
	cmd.Stdin = strings.NewReader("")
	g, err := StartGroup(cmd, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	g.Stop()
	if got := fmt.Sprint(g.Err()); !strings.HasPrefix(got, "exit status 7") {
		t.Errorf("got %q", got)
	}
}

func TestAProgramThatEndsLeavesItsLastWords(t *testing.T) {
	t.Parallel()
	g, err := StartGroup(exec.CommandContext(t.Context(), "sh", "-c",
		`i=0; while [ $i -lt 999 ]; do i=$((i+1)); echo line $i >&2; done; exit 3`), time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	<-g.Done()
	if got := g.Err().Error(); !strings.HasPrefix(got, "exit status 3") ||
		!strings.HasSuffix(got, ":\nline 996\nline 997\nline 998\nline 999") {
		t.Errorf("got %q", got)
	}
}
