package reflection_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"assent/configs"
	"assent/daemon/assistant/narrow"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/daemon/llm"
	"assent/gitops/ledger"
	"assent/texts"

	"go.yaml.in/yaml/v3"
)

var casesFile = flag.String("cases", "lessons.yaml", "the file in testdata that reflection is measured on")

type lessonCase struct {
	Name, Lesson, Says, Forgets string
	Memories                    []string
	Conversations               [][]map[string]string
}

func TestReflectionOnARealModel(t *testing.T) {
	url := os.Getenv("ASSENT_TEST_BASE_URL")
	if url == "" {
		t.Skip("set ASSENT_TEST_BASE_URL, and ASSENT_TEST_MODEL if the server has several, to run it")
	}
	var file struct{ Cases []lessonCase }
	data, err := os.ReadFile("testdata/" + *casesFile)
	if err == nil {
		err = yaml.Unmarshal(data, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	cases, right, wrong, read, start := map[string]int{}, map[string]int{}, map[string]int{}, 0, time.Now()
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			r := c.home(t)
			r.Commit(configs.SettingsPath, fmt.Sprintf("model: {base_url: %q, name: %q}\ncritic: {timeout: 10m}\n",
				url, os.Getenv("ASSENT_TEST_MODEL")))
			logAnswers(r)
			report := reflect(r)
			cases[c.Lesson], read = cases[c.Lesson]+1, read+report.Read
			for i, p := range report.Proposals {
				isRight := i == 0 && c.isMetBy(p)
				map[bool]map[string]int{true: right, false: wrong}[isRight][c.Lesson]++
				t.Logf("proposed %q, which is %s; right: %v", p.Justification, p.State, isRight)
			}
		})
	}
	t.Logf("by lesson: cases %v, right proposals %v, other proposals %v; %.1f s a message",
		cases, right, wrong, time.Since(start).Seconds()/float64(read))
	// docs/reflection.md reports 5 right for 18 lessons, and 2 wrong in 36 cases. These limits allow 4 and 3.
	const minRightPercent, maxWrongPercent = 22, 9
	lessons := cases["rule"] + cases["skill"] + cases["memory"]
	if 100*sum(right) < minRightPercent*lessons {
		t.Errorf("it found %d of %d lessons, which is under %d%%", sum(right), lessons, minRightPercent)
	}
	if 100*sum(wrong) > maxWrongPercent*sum(cases) {
		t.Errorf("it made %d wrong proposals in %d cases, which is over %d%%", sum(wrong), sum(cases), maxWrongPercent)
	}
}

func sum(counts map[string]int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

func logAnswers(r *Rig) {
	r.Reflector.Reader = func(ctx context.Context) (narrow.Reader, error) {
		reader, err := r.Agent.Reader(ctx)
		ask := reader.Ask
		reader.Ask = func(ctx context.Context, req llm.Request) (llm.Reply, error) {
			reply, err := ask(ctx, req)
			r.T.Logf("%q: %s", req.Messages[len(req.Messages)-1].Content, texts.OneLine(reply.Content))
			return reply, err
		}
		return reader, err
	}
}

// home plays the case's conversations, with the scripted model.
func (c lessonCase) home(t *testing.T) *Rig {
	r := New(t, "tools.fetch_url: allow")
	for _, fact := range c.Memories {
		r.Commit(configs.MemoryPath, r.Read(configs.MemoryPath)+"- "+fact+"\n")
	}
	for _, lines := range c.Conversations {
		id, said := "", ""
		for _, line := range lines {
			switch {
			case line["owner"] != "":
				said = line["owner"]
			case line["page"] != "":
				readsPage(r, line["page"])
			default:
				r.Model.Chat(Say(line["assistant"]))
				id = r.Converse(id, said)
			}
		}
	}
	return r
}

func (c lessonCase) isMetBy(p *proposals.Proposal) bool {
	folder, isLesson := map[string]string{"rule": "playbooks/", "skill": "skills/", "memory": "memory/"}[c.Lesson]
	lines := func(sign string) string {
		return strings.Join(regexp.MustCompile(`(?m)^\`+sign+`.*`).FindAllString(p.Diff, -1)[1:], "\n")
	}
	return isLesson && p.State == ledger.Pending && strings.HasPrefix(p.Files[0].Path, folder) &&
		regexp.MustCompile("(?i)"+c.Says).MatchString(lines("+")) && strings.Contains(lines("-"), c.Forgets)
}
