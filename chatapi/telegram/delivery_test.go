package telegram

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"assent/configs"
	"assent/daemon"
	. "assent/daemon/daemontest"
	"assent/gitops/private"
)

var deliverySeeds = flag.Int("deliveries", 1, "how many seeds the test of delivery tries")

// daemonVariable makes the test binary a daemon. It holds a daemonSpec.
const daemonVariable = "ASSENT_TEST_DAEMON"

type daemonSpec struct {
	Home   string
	Origin time.Time // of its clock
}

// deliverySpeed makes Telegram's second between two messages take half a millisecond.
const deliverySpeed = 2000

// serveUntilKilled runs a daemon with all of its services, on a clock that it shares with the test.
func serveUntilKilled(text string) {
	var spec daemonSpec
	_ = json.Unmarshal([]byte(text), &spec)
	ctx := context.Background()
	d, err := daemon.Open(ctx, spec.Home, os.Stderr)
	if err != nil {
		panic(err)
	}
	d.Home.Clock = NewClock(spec.Origin, deliverySpeed)
	_, err = d.Run(ctx, 0, func(context.Context, <-chan struct{}) error { select {} }, NewBot(ctx, d).Run)
	panic(err)
}

// A storm is a Telegram that has outages and rate limits, and that has the daemon killed at random moments.
type storm struct {
	t     *testing.T
	clock *Clock

	mu        sync.Mutex
	random    *rand.Rand
	kill      func() // kills the daemon that is running
	life      int    // counts the daemons
	downUntil time.Time
	notBefore map[int]time.Time // as retry_after has told each daemon
	arrivals  []arrival
	outages   int
	limits    int
}

type arrival struct{ reminder, life int }

var reminderNumber = regexp.MustCompile(`task (\d+)`)

// mayKill sometimes kills the daemon, at once or a moment later, so that the kill can fall between any two writes.
func (s *storm) mayKill(odds float64) {
	if s.random.Float64() < odds {
		time.AfterFunc(time.Duration(s.random.IntN(3000))*time.Microsecond, s.kill)
	}
}

func (s *storm) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	if json.NewDecoder(r.Body).Decode(&req) != nil {
		return
	}
	answer := success(object{"username": "assent_bot"})
	var life int
	var method string
	_, _ = fmt.Sscanf(r.URL.Path, "/bot4242:daemon%d/%s", &life, &method)
	switch method {
	case "getUpdates":
		<-r.Context().Done()
	case "sendMessage":
		answer = s.receive(req, life)
	}
	_ = json.NewEncoder(w).Encode(answer)
}

func (s *storm) receive(req request, life int) object {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.clock.Now()
	if now.Before(s.notBefore[life]) {
		s.t.Error("a message came sooner than retry_after allows")
	}
	s.mayKill(0.015)
	switch dice := s.random.Float64(); {
	case now.Before(s.downUntil):
		return refusal(http.StatusBadGateway, "Bad Gateway")
	case dice < 0.02:
		s.outages++
		s.downUntil = now.Add(time.Duration(1+s.random.IntN(120)) * time.Second)
		return refusal(http.StatusBadGateway, "Bad Gateway")
	case dice < 0.04:
		seconds := 1 + s.random.IntN(90)
		s.limits++
		s.notBefore[life] = now.Add(time.Duration(seconds) * time.Second)
		return tooManyRequests(seconds)
	}
	found := reminderNumber.FindStringSubmatch(req.Text)
	if found == nil {
		s.t.Errorf("this is no reminder: %s", req.Text)
		return success(object{})
	}
	n, _ := strconv.Atoi(found[1])
	s.arrivals = append(s.arrivals, arrival{n, life})
	return success(object{"message_id": len(s.arrivals)})
}

// runDaemon runs one until it is killed, or until isDone.
func (s *storm) runDaemon(spec daemonSpec, isDone func() bool) (wasDone bool) {
	ctx, kill := context.WithCancel(s.t.Context()) // which sends SIGKILL
	defer kill()
	logs := &Buffer{}
	process := exec.CommandContext(ctx, os.Args[0])
	s.mu.Lock()
	s.life, s.kill = s.life+1, kill
	ownToken := fmt.Sprint("4242:daemon", s.life) // a request may be handled after its daemon has died
	s.mu.Unlock()
	process.Env = append(os.Environ(), daemonVariable+"="+JSON(spec), "ASSENT_TELEGRAM_TOKEN="+ownToken)
	process.Stderr = logs
	if err := process.Start(); err != nil {
		s.t.Fatal(err)
	}
	defer func() {
		kill()
		if _ = process.Wait(); s.t.Failed() {
			s.t.Log(logs)
		}
	}()
	Eventually(s.t, "the daemon is killed or done", func() bool {
		wasDone = isDone()
		return wasDone || ctx.Err() != nil
	})
	return wasDone
}

func TestEveryReminderArrivesThroughOutagesRateLimitsAndKills(t *testing.T) {
	t.Parallel()
	reminders := 1000
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		reminders = 50 // the race detector makes each start ten times as slow
	}
	for seed := range *deliverySeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { deliverThroughStorm(t, uint64(seed), reminders) })
	}
}

func deliverThroughStorm(t *testing.T, seed uint64, reminders int) {
	origin := time.Now()
	s := &storm{t: t, clock: NewClock(origin, deliverySpeed), random: rand.New(rand.NewPCG(seed, 1))}
	s.notBefore = map[int]time.Time{}
	telegram := httptest.NewServer(s)
	defer telegram.Close()
	r := New(t, "timezone: UTC", "telegram: {base_url: "+telegram.URL+"}")
	r.Home.Clock = s.clock
	r.Model.Always("", func(w http.ResponseWriter, req Request) {
		s.mu.Lock()
		s.mayKill(0.015)
		s.mu.Unlock()
		Say("Do "+reminderNumber.FindString(req.Last())+".")(w, req)
	})
	var files []string
	for n := range reminders { // ten fall due in each minute, the first half of them while no daemon runs
		at := origin.Add(time.Duration(n-reminders/2) / 10 * time.Minute).UTC().Format(configs.AtLayout)
		files = append(files, fmt.Sprintf("schedules/r%04d.md", n),
			fmt.Sprintf("---\nat: %s\ntools: []\n---\nRemind me of task %d.\n", at, n))
	}
	r.Commit(files...)
	expect(t, "pairing", newStore(r.Home.Repo, "4242").update(t.Context(), func(s *state) { s.Owner = owner }), nil)

	isDone := func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		distinct := map[int]bool{}
		for _, a := range s.arrivals {
			distinct[a.reminder] = true
		}
		waiting := private.Keys(r.Home.Repo.Private(), private.OutboxWaiting, "Telegram")
		return len(distinct) == reminders && len(waiting) == 0
	}
	for !s.runDaemon(daemonSpec{r.Dir, origin}, isDone) {
	}

	copies := s.expectOnlyCopiesOfWhatAKillCaught()
	t.Logf("%d reminders, %d outages, %d rate limits, %d kills, %d second copies",
		reminders, s.outages, s.limits, s.life-1, copies)
	for _, e := range must(r.Schedules.List(t.Context())) {
		if e.State != "done" || e.Undelivered != "" {
			t.Errorf("the list has %s", JSON(e))
		}
	}
}

// expectOnlyCopiesOfWhatAKillCaught checks that a reminder came again only if it was the last message that a daemon
// sent before it was killed, and then as the next message of all.
func (s *storm) expectOnlyCopiesOfWhatAKillCaught() (copies int) {
	seen := map[int]bool{}
	for i, a := range s.arrivals {
		if seen[a.reminder] {
			copies++
			if before := s.arrivals[i-1]; before.reminder != a.reminder || before.life == a.life {
				s.t.Errorf("reminder %d came again from daemon %d, after %+v", a.reminder, a.life, before)
			}
		}
		seen[a.reminder] = true
	}
	return copies
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
