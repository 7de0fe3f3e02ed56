package skills_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"assent/daemon/assistant/skills"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
)

func updating(r *Rig, name string) *skills.Importer {
	r.T.Helper()
	i := newImporter(r)
	if _, err := i.Update(r.T.Context(), name); err != nil {
		r.T.Fatal(err)
	}
	return i
}

func update(r *Rig, name string, want int) (notTaken string) {
	r.T.Helper()
	return land(r, updating(r, name), want)
}

func lines(words string) string { return strings.ReplaceAll(words, " ", "\n") + "\n" }

func in(dir string, files ...string) []string {
	for n := 0; n < len(files); n += 2 {
		files[n] = dir + "/" + files[n]
	}
	return files
}

func TestAnUpdateTakesWhatChangedUpstreamAndKeepsTheOwnersEdits(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"URL", "repository", "bare", "folder"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			r, from := New(t), gittest.New(t, in("a/trip",
				"SKILL.md", lines("1 2 3 4 5"), "clash.sh", lines("a b c d e f"), "merge.py", lines("a b c d e f"),
				"theirs.md", "Old.", "ours.md", "Old.\n", "they-delete.md", "Old.\n", "we-delete.md", "Old.\n",
				"we-edit.md", "Old.\n", "api_token.md", "Old.\n")...)
			place, publish := from.Dir, func() {}
			switch kind {
			case "URL":
				place = "file://" + from.Dir
			case "bare":
				place = filepath.Join(t.TempDir(), "skills.git")
				from.Git("init", "-q", "--bare", "-b", "main", place)
				publish = func() { from.Git("push", "-qf", place, "HEAD:main") }
			case "folder":
				place = filepath.Join(t.TempDir(), "skills")
				publish = func() {
					if os.RemoveAll(place) != nil || os.CopyFS(place+"/a", os.DirFS(from.Dir+"/a")) != nil {
						t.Fatal("it cannot be copied")
					}
				}
			}
			publish()
			bring(r, place, 1)
			r.Git("rm", "-q", "skills/trip/we-delete.md")
			r.Git("commit", "-qm", "Delete one")
			r.Commit(in("skills/trip", "SKILL.md", lines("one 2 mine 4 5"), "clash.sh", lines("mine b c d e f"),
				"merge.py", lines("A b c d e f"), "ours.md", "Mine.\n", "we-edit.md", "Mine.\n",
				"both.md", "Mine.\n")...)
			from.Commit("README.md", "No part of it.\n")
			publish()
			update(r, "", 0)

			from.Git("rm", "-q", "a/trip/they-delete.md", "a/trip/we-edit.md")
			from.Git("commit", "-qm", "Delete two")
			from.Commit(in("a/trip", "SKILL.md", lines("1 2 three 4 five"), "clash.sh", lines("A b c d e F"),
				"merge.py", lines("a b c d e F"), "theirs.md", "New.\n", "we-delete.md", "New.\n", "new.md", "New.\n",
				"both.md", "New.\n")...)
			publish()
			p := propose(r, updating(r, "trip"), 1)[0]
			Mentions(t, p.Justification, "SKILL.md: the source's change conflicts with the owner's edit at line 3",
				"clash.sh: the source's change conflicts",
				"we-delete.md: the source has changed it, and it stays deleted",
				"we-edit.md: the source has deleted it", "both.md: the source has another file")
			r.Approve(p)
			expect(r, in("skills/trip", "SKILL.md", lines("one 2 mine 4 five"), "clash.sh", lines("mine b c d e f"),
				"merge.py", lines("A b c d e F"), "theirs.md", "New.", "ours.md", "Mine.\n", "new.md", "New.\n",
				"they-delete.md", gittest.Missing, "we-delete.md", gittest.Missing, "we-edit.md", "Mine.\n",
				"both.md", "Mine.\n")...)
			Mentions(t, update(r, "", 0), "clash.sh")

			// The next one merges from a text that main has never had, and a settled conflict lets its change in.
			r.Commit("skills/trip/clash.sh", lines("a b c d e f"))
			from.Commit(in("a/trip", "SKILL.md", lines("1 2 three 4 FIVE"), "theirs.md", "Newer.\n")...)
			publish()
			update(r, "", 1)
			expect(r, in("skills/trip", "SKILL.md", lines("one 2 mine 4 FIVE"), "clash.sh", lines("A b c d e F"),
				"theirs.md", "Newer.", "we-delete.md", gittest.Missing)...)
			s := newImporter(r).List()[0]
			hasCommit := string(s.Commit) == from.Tip("HEAD")
			if s.Source != place || !s.Edited || hasCommit == (kind == "folder") {
				t.Errorf("it is listed as %+v", s)
			}
			r.ExpectSound()
		})
	}
}

func TestADeniedOrRevertedUpdateIsStillDueAndAMovedSkillIsFollowed(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "trip/SKILL.md", "Old.\n")
	bring(r, from.Dir, 1)
	r.Git("mv", "skills/trip", "skills/journey")
	r.Git("commit", "-qm", "Rename it")
	from.Commit("travel/trip/SKILL.md", "New.\n")
	from.Git("rm", "-rq", "trip")
	from.Git("commit", "-qm", "Move it")
	r.Git("branch", "-D", propose(r, updating(r, ""), 1)[0].Branch)
	update(r, "", 1)
	r.Git("revert", "--no-edit", "HEAD")
	update(r, "journey", 1)
	expect(r, "skills/journey/SKILL.md", "New.\n")

	from.Git("mv", "travel", "archive")
	Mentions(t, update(r, "", 0), "no longer has it")
}

func TestAFileThatCanNoLongerComeStaysAsItWas(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "trip/SKILL.md", skill, "trip/a.md", "A.\n", "trip/b.json", "{}\n")
	bring(r, from.Dir, 1)
	from.Commit("trip/SKILL.md", skill+"More.\n", "trip/a.md", Key, "trip/b.json", "{")
	Mentions(t, update(r, "", 1), "a.md line 1 holds", "b.json the pre-check's rule syntax")
	expect(r, "skills/trip/a.md", "A.\n", "skills/trip/b.json", "{}\n")
	from.Commit("trip/b.json", "[]\n")
	update(r, "", 1)
	expect(r, "skills/trip/b.json", "[]\n")
	from.Commit("trip/SKILL.md", "---\ndescription: [\n---\n", "trip/b.json", "1\n")
	Mentions(t, update(r, "", 0), "trip/SKILL.md cannot be taken")
}

func TestAnUpdateGoesOnlyWhereTheOwnerHasImportedFrom(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer elsewhere.Close()
	forged := func(source, files string) string {
		return `{"format": 1, "source": "` + source + `", "path": "trip", "files": {` + files + `}}` + "\n"
	}
	r, from := New(t), gittest.New(t, "trip/SKILL.md", lines("1 2 3"), "trip/"+record, forged(elsewhere.URL, ""))
	Mentions(t, bring(r, from.Dir, 1), "assent writes that file itself")
	r.Commit("skills/trip/SKILL.md", lines("one 2 3"))
	from.Commit("trip/SKILL.md", lines("1 2 three"))
	charter := r.Git("rev-parse", "main:playbooks/charter.md")
	for text, want := range map[string]string{
		forged(elsewhere.URL, ""):                                       "you have not imported on this machine",
		forged("--upload-pack=no", ""):                                  "you have not imported on this machine",
		forged(from.Dir, `"../../playbooks/charter.md": "`+charter+`"`): "an invalid path or hash",
		forged(from.Dir, `"SKILL.md": "../owner.token"`):                "an invalid path or hash",
		`{"format": 2, "source": 7}`:                                    "upgrade assent",
		`[]`:                                                            "restore it with git",
	} {
		r.Land(Write("skills/trip/"+record, text))
		Mentions(t, update(r, "", 0), want)
		Mentions(t, newImporter(r).List()[0].Problem, want)
	}
	if requests.Load() != 0 {
		t.Error("the other server was asked")
	}
	r.Commit("skills/trip/"+record, "{")
	bring(r, from.Dir, 1, "trip")
	expect(r, "skills/trip/SKILL.md", lines("1 2 three"))
	if got := update(r, "", 0); got != "[] [] []" {
		t.Error(got)
	}
}

func TestOnAnotherMachineTheSourceIsConfirmedOnce(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "trip/SKILL.md", lines("1 2 3"))
	bring(r, from.Dir, 1)
	r.Commit("skills/trip/SKILL.md", lines("one 2 3"))
	if err := os.RemoveAll(r.Home.Repo.Private("skills")); err != nil {
		t.Fatal(err)
	}
	Mentions(t, update(r, "", 0), "`assent import SOURCE --skill trip`")
	bring(r, from.Dir, 0, "trip")
	from.Commit("trip/SKILL.md", lines("1 2 three"))
	update(r, "", 1)
	expect(r, "skills/trip/SKILL.md", lines("one 2 three"))

	if err := os.RemoveAll(r.Home.Repo.Private("skills")); err != nil {
		t.Fatal(err)
	}
	from.Commit("trip/SKILL.md", lines("1 2 THREE"))
	Mentions(t, bring(r, from.Dir, 0), "the text to merge from is not on this machine")
}

func TestASkillFromAPlainFolderHasItsRecordEvenIfTheOwnerEditsTheProposal(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.Repo{T: t, Dir: t.TempDir()}
	from.Write("trip/SKILL.md", lines("1 2 3"))
	p := propose(r, planned(r, from.Dir), 1)[0]
	edits, _ := proposals.Edits([]proposals.FileEdit{
		Write("skills/trip/SKILL.md", lines("one 2 3")),
		Write("skills/trip/"+record, r.Git("show", p.Branch+":skills/trip/"+record)+"\n"),
	}, "")
	revised, err := r.Gate.Revise(t.Context(), p.ID, proposals.Revision{Digest: p.Digest, Edits: edits})
	if err != nil {
		t.Fatal(err)
	}
	r.Approve(revised)
	from.Write("trip/SKILL.md", lines("1 2 three"))
	update(r, "", 1)
	expect(r, "skills/trip/SKILL.md", lines("one 2 three"))
}

func TestASkillWithNoRecordWorksAndImportingItAgainShowsTheEditsThatWouldGo(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "trip/SKILL.md", skill, "same/SKILL.md", skill)
	r.Commit("skills/trip/SKILL.md", skill+"Go by train.\n", "skills/trip/mine.md", "Mine.\n",
		"skills/same/SKILL.md", skill)
	Mentions(t, prompt(r), "trip (skills/trip/SKILL.md)")
	if i := updating(r, ""); len(i.Files)+len(i.Failed) > 0 || fmt.Sprint(i.NoRecord) != "[same trip]" {
		t.Errorf("the plan is %+v", i.Plan)
	}
	_, err := newImporter(r).Update(t.Context(), "trip")
	Mentions(t, err, "has no "+record, "`assent import SOURCE --skill trip`")
	Mentions(t, bring(r, from.Dir, 0), "give --skill trip", "give --skill same")

	made := propose(r, planned(r, from.Dir, "trip", "same"), 2)
	Mentions(t, made[0].Diff, "\n-Go by train.\n")
	if again := propose(r, planned(r, from.Dir, "same"), 1)[0]; again.ID != made[1].ID || len(again.Files) != 1 {
		t.Errorf("a skill that lacks only its record has the proposals %d and %+v", made[1].ID, again.Summary)
	}
	bring(r, from.Dir, 2, "trip", "same")
	from.Commit("trip/SKILL.md", skill+"More.\n", "same/SKILL.md", skill+"More.\n")
	update(r, "", 2)
	expect(r, "skills/trip/SKILL.md", skill+"More.\n", "skills/trip/mine.md", "Mine.\n")
}

func TestAnotherSkillOfTheSameNameIsNoUpdate(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "code/review/SKILL.md", "Code.\n", "writing/review/SKILL.md", skill)
	bring(r, from.Dir, 1, "./writing/review")
	Mentions(t, bring(r, from.Dir, 0), "another skill of this name, from writing/review")
	from.Git("rm", "-rq", "writing")
	from.Git("commit", "-qm", "Drop it")
	Mentions(t, update(r, "", 0), "no longer has it")
	bring(r, from.Dir, 0)
}

func TestWhatIsNotUpdatedHasItsReason(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "own/SKILL.md", skill, "wide/SKILL.md", skill, "mac/SKILL.md", "a\rb\rc")
	Mentions(t, bring(r, from.Dir, 2), "CR alone")
	r.Git("rm", "-q", "skills/own/"+record)
	r.Git("commit", "-qm", "Make it mine")
	r.Commit("skills/wide/SKILL.md", "\xff\xfeA\x00\n\x00")
	from.Commit("own/SKILL.md", skill+"More.\n", "wide/SKILL.md", skill+"More.\n")
	Mentions(t, bring(r, from.Dir, 0), "with no record of a source", "save it as UTF-8")
}
