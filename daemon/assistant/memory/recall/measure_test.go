package recall_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"assent/configs"
	"assent/daemon/assistant/memory/recall"
	. "assent/daemon/daemontest"
	"assent/daemon/home"
	"assent/texts/rank"

	"go.yaml.in/yaml/v3"
)

var questionsFile = flag.String("questions", "questions.yaml", "the file in testdata that recall is measured on")

type questions struct {
	Questions []struct{ Memory, Message string }
	Chatter   []string
}

func load[T any](t testing.TB, name string) (value T) {
	data, err := os.ReadFile("testdata/" + name)
	if err == nil {
		err = yaml.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// haystack returns a memory file of n entries. The wanted ones are the oldest, and so lose every tie.
func haystack(t testing.TB, n int, wanted ...string) string {
	others := load[struct {
		Plain, Patterns []string
		Slots           map[string][]string
	}](t, "others.yaml")
	random, slot := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`\{\w+\}`)
	var file strings.Builder
	has := map[string]bool{}
	add := func(fact string) {
		if !has[fact] && len(has) < n {
			has[fact] = true
			file.WriteString("- " + fact + " (noted 2024-03-01)\n")
		}
	}
	for _, fact := range slices.Concat(wanted, others.Plain) {
		add(fact)
	}
	for len(has) < n {
		add(slot.ReplaceAllStringFunc(others.Patterns[random.IntN(len(others.Patterns))], func(name string) string {
			values := others.Slots[strings.Trim(name, "{}")]
			return values[random.IntN(len(values))]
		}))
	}
	return file.String()
}

func withMemories(t testing.TB, n int, q questions) (*Rig, *home.Version) {
	var wanted []string
	for _, c := range q.Questions {
		wanted = append(wanted, c.Memory)
	}
	r := New(t)
	r.Commit(configs.MemoryPath, "# Memory\n\n"+haystack(t, n, wanted...))
	return r, current(r)
}

func TestRecallAmongFiveThousandMemories(t *testing.T) {
	t.Parallel()
	q := load[questions](t, *questionsFile)
	r, v := withMemories(t, 5000, q)
	asked, found := map[bool]int{}, map[bool]int{}
	for _, c := range q.Questions {
		sharesAWord := rank.Words(c.Memory).Shared(rank.Words(c.Message)) > 0
		given := r.Kit().Recall.For(v, c.Message)
		asked[sharesAWord]++
		if slices.ContainsFunc(given, func(item recall.Item) bool { return strings.HasPrefix(item.Text, c.Memory) }) {
			found[sharesAWord]++
		} else if *questionsFile != "questions.yaml" { // which is held out
			t.Logf("missed %q for %q: %v", c.Memory, c.Message, given)
		}
	}
	t.Logf("found for %d of %d questions that share a word with their memory, and %d of %d that share none",
		found[true], asked[true], found[false], asked[false])
	needless := 0
	for _, message := range q.Chatter {
		needless += len(r.Kit().Recall.For(v, message))
	}
	t.Logf("%d messages that need no memory were given %d", len(q.Chatter), needless)
	// docs/memory.md reports 71 of 81, and 72 of all 100. These limits allow 69 and 70.
	const minSharingPercent, minAllPercent = 85, 70
	isLow := 100*found[true] < minSharingPercent*asked[true] ||
		100*(found[true]+found[false]) < minAllPercent*len(q.Questions)
	if isLow && *questionsFile == "questions.yaml" {
		t.Errorf("that is under %d%% of those that share a word, or %d%% of all", minSharingPercent, minAllPercent)
	}
}

func TestTheDentistIsFoundAmongOtherMemoriesOfDentistsAndParking(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(configs.MemoryPath, haystack(t, 5000, dentist))
	Mentions(t, r.Kit().Recall.For(current(r), parking), dentist)
}

// BenchmarkRecall times what a turn adds: in the usual case, after a new memory, and at the first message.
func BenchmarkRecall(b *testing.B) {
	q := load[questions](b, "questions.yaml")
	for _, n := range []int{5000, 50000} {
		r, v := withMemories(b, n, q)
		r.Commit(configs.MemoryPath, r.Read(configs.MemoryPath)+"- One more\n")
		versions := []*home.Version{v, current(r)}
		for _, c := range []struct {
			name string
			at   func(i int) (*recall.Index, *home.Version)
		}{
			{"message", func(int) (*recall.Index, *home.Version) { return r.Kit().Recall, v }},
			{"after a new memory", func(i int) (*recall.Index, *home.Version) { return r.Kit().Recall, versions[i%2] }},
			{"first", func(int) (*recall.Index, *home.Version) { return recall.New(r.Home.Repo), v }},
		} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				r.Kit().Recall.For(v, "")
				for i := 0; b.Loop(); i++ {
					index, version := c.at(i)
					for _, item := range index.For(version, q.Questions[i%len(q.Questions)].Message) {
						index.Holds(version, item)
					}
				}
			})
		}
	}
}
