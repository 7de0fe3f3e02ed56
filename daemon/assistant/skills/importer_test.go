package skills_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"assent/daemon/assistant/skills"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func newImporter(r *Rig) *skills.Importer {
	r.T.Helper()
	i, err := skills.New(r.T.Context(), r.Gate)
	if err != nil {
		r.T.Fatal(err)
	}
	return i
}

// propose submits a plan, which must come to so many pending proposals.
func propose(r *Rig, i *skills.Importer, want int) (made []*proposals.Proposal) {
	r.T.Helper()
	err := i.Submit(r.T.Context(), func(p *proposals.Proposal) { made = append(made, r.Expect(p.ID, ledger.Pending)) })
	if err != nil || len(made) != want {
		r.T.Fatalf("%d proposals, and not %d: %+v, %v", len(made), want, i.Plan, err)
	}
	return made
}

// land approves all of a plan, and returns what it does not take.
func land(r *Rig, i *skills.Importer, want int) (notTaken string) {
	r.T.Helper()
	for _, p := range propose(r, i, want) {
		r.Approve(r.Expect(p.ID, ledger.Pending))
	}
	return fmt.Sprint(i.LeftOut, i.Kept, i.Failed)
}

// planned plans the import of a place, or of some of its skills.
func planned(r *Rig, place string, names ...string) *skills.Importer {
	r.T.Helper()
	source, err := skills.Open(r.T.Context(), place)
	if err != nil {
		r.T.Fatal(err)
	}
	defer source.Close()
	i := newImporter(r)
	if names == nil {
		err = i.Import(r.T.Context(), source)
	} else {
		err = i.ImportSkills(r.T.Context(), source, names)
	}
	if err != nil {
		r.T.Fatal(err)
	}
	return i
}

func bring(r *Rig, place string, want int, names ...string) (notTaken string) {
	r.T.Helper()
	return land(r, planned(r, place, names...), want)
}

// expect checks files of the home, each a path and its text.
func expect(r *Rig, files ...string) {
	r.T.Helper()
	for pair := range slices.Chunk(files, 2) {
		if got := r.Read(pair[0]); got != pair[1] {
			r.T.Errorf("%s is %q, want %q", pair[0], got, pair[1])
		}
	}
}

const (
	skill  = "---\ndescription: A skill.\n---\nDo it.\n"
	record = ".assent-source.json"
)

func TestWhatCannotComeIsListedAndSinksNothingElse(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t,
		"AGENTS.md", "For contributors.\n", "site/a/b.html", "<p>", "docs/pdf/SKILL.md", skill,
		"docs/pdf/scripts/fill.sh", "echo\n",
		"docs/pdf/logo.png", "\x89PNG\x00", "docs/pdf/keys.md", "Use:\n"+Key+"\n",
		"docs/pdf/.env", "A=1\n", "docs/pdf/bad.json", "{",
		"docs/pdf/huge.md", strings.Repeat("x\n", 1<<20), "other/PDF/SKILL.md", skill,
		".claude/skills/crlf/SKILL.md", "\ufeffOne.\r\nTwo.\r\n",
		"broken/SKILL.md", "---\ndescription: [\n---\n", "broken/more.md", "More.\n")
	err := cmp.Or(os.Chmod(from.Dir+"/docs/pdf/scripts/fill.sh", 0o755),
		os.Symlink(r.Home.Repo.Private("owner.token"), from.Dir+"/docs/pdf/link"))
	if err != nil {
		t.Fatal(err)
	}
	Mentions(t, bring(r, from.Dir, 2), "{AGENTS.md it is no part", "{site/ it", "logo.png it is not text",
		"keys.md line 2 holds a GitHub token", ".env the pre-check's rule path",
		"bad.json the pre-check's rule syntax", "huge.md it is over 1 MiB", "link it is a link",
		"docs/pdf/SKILL.md has taken its name", "{broken/SKILL.md")
	got := strings.Fields(r.Git("ls-tree", "-r", "main", "skills", "--format=%(objectmode):%(path)"))
	got = slices.DeleteFunc(got, func(entry string) bool { return strings.HasSuffix(entry, record) })
	if fmt.Sprint(got) != "[100644:skills/crlf/SKILL.md 100644:skills/pdf/SKILL.md 100755:skills/pdf/scripts/fill.sh]" {
		t.Errorf("the home has %s", got)
	}
	if r.Contains(Key) {
		t.Error("the key is in git")
	}
	Mentions(t, bring(r, from.Dir, 0), "{docs/pdf/SKILL.md the home has it already}")
}

func TestTheOwnerPicksFromALargeCollectionAndPaysOnlyForThat(t *testing.T) {
	t.Parallel()
	var files []string
	for n := range 300 {
		files = append(files, fmt.Sprintf("c%d/s%d/SKILL.md", n/10, n), skill,
			fmt.Sprintf("c%d/s%d/a.md", n/10, n), "A.\n")
	}
	r, from := New(t), gittest.New(t, files...)
	made := propose(r, planned(r, "file://"+from.Dir, "S7", "c20/s205", "s7"), 2)
	if len(r.Model.CriticRequests()) != 2 || made[0].Title != "Import the skill s7" || len(made[1].Files) != 3 {
		t.Errorf("they are %+v and %+v", made[0].Summary, made[1].Summary)
	}
	Mentions(t, made[1].Diff, `"format": 1`, `"source": "file://`+from.Dir, `"path": "c20/s205"`, from.Tip("HEAD"))
	Mentions(t, made[1].Justification, from.Tip("HEAD"))

	from.Commit("README.md", "A later commit.\n")
	if again := propose(r, planned(r, "file://"+from.Dir, "s7"), 1); again[0].ID != made[0].ID {
		t.Errorf("the same skill waits twice, as %d and %d", made[0].ID, again[0].ID)
	}
}

func TestASkillWithTooManyFilesComesInTwoStepsAndGoesInTwo(t *testing.T) {
	t.Parallel()
	files := []string{"big/SKILL.md", skill}
	for n := range 210 {
		files = append(files, fmt.Sprintf("big/%d.md", n), "A.\n")
	}
	r := New(t)
	Mentions(t, bring(r, gittest.New(t, files...).Dir, 1), "a proposal holds 200 files")
	update(r, "big", 1)
	if got := len(strings.Fields(r.Git("ls-files", "skills"))); got != 212 {
		t.Errorf("the home has %d files", got)
	}
	r.Commit("skills/big/logo.png", "\x89PNG\x00", "skills/big/inner/SKILL.md", skill)
	i := newImporter(r)
	if err := i.Remove("big"); err != nil {
		t.Fatal(err)
	}
	Mentions(t, land(r, i, 2), "logo.png", "git rm")
	if got := r.Git("ls-files", "skills"); got != "skills/big/inner/SKILL.md\nskills/big/logo.png" {
		t.Errorf("the home has %s", got)
	}
}

func TestOfSkillsWithOneNameTheOwnersComes(t *testing.T) {
	t.Parallel()
	for own, other := range map[string]string{
		"workspace/skills/trip":     "skills/trip",
		"skills/travel/trip":        "hermes-agent/skills/trip",
		"skills/work/travel/trip":   "skills/_archive/trip",
		"skills/trip":               ".backup-2030/trip",
		"skills/mine/trip":          "skills/.old/trip",
		"workspace/skills/go/trip":  "sandboxes/a/skills/trip",
		"workspace/skills/own/trip": "workspace/skills-archive/trip",
	} {
		r, from := New(t), gittest.New(t, own+"/SKILL.md", "Own.\n",
			other+"/SKILL.md", "Other.\n", other+"/a.md", "A.\n")
		Mentions(t, bring(r, from.Dir, 1), own+"/SKILL.md has taken its name", "--skill ./"+other)
		expect(r, "skills/trip/SKILL.md", "Own.\n", "skills/trip/a.md", gittest.Missing)
		bring(r, from.Dir, 1, "./"+other)
		expect(r, "skills/trip/SKILL.md", "Other.\n")
	}
}

func TestANestedSkillWithTheLongestDescriptionComesWhole(t *testing.T) {
	t.Parallel()
	description := strings.Repeat("Plans trips. ", 78) + "The ending"
	text := "---\ndescription: " + description + "\n---\nDo it.\n"
	r := New(t)
	r.Commit("skills/home/garden/roses/SKILL.md", text)
	bring(r, gittest.New(t, "skills/life/travel/trip/SKILL.md", text).Dir, 1)
	list := newImporter(r).List()
	if len(description) != 1024 || len(list) != 2 || list[0].Description != description || list[1].Name != "roses" {
		t.Errorf("the list is %+v", list)
	}
	Mentions(t, prompt(r), "trip (skills/trip/SKILL.md)", "roses (skills/home/garden/roses/SKILL.md)")
}

func TestAWholeImportReplacesNoSkillAndRestoresNoneUnlessItIsNamed(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "own/SKILL.md", skill, "gone/SKILL.md", skill, "theirs/SKILL.md", skill)
	r.Commit("skills/mine/own/SKILL.md", "Mine.\n")
	bring(r, gittest.New(t, "theirs/SKILL.md", "Theirs.\n").Dir, 1)
	bring(r, from.Dir, 1)
	r.Git("rm", "-rq", "skills/gone")
	r.Git("commit", "-qm", "Remove it")
	Mentions(t, bring(r, from.Dir, 0), "has been removed since", "with no record of a source", "of this name from /")
	bring(r, from.Dir, 3, "own", "gone", "theirs")
	expect(r, "skills/mine/own/SKILL.md", skill, "skills/gone/SKILL.md", skill, "skills/theirs/SKILL.md", skill)
}
