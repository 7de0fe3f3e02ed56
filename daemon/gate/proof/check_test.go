package proof_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/gittest"
)

func TestWhatAnApprovalSurvives(t *testing.T) {
	t.Parallel()
	for name, story := range map[string]func(team){
		"nothing":     func(m team) { m.signed("Two", "2") },
		"other work":  func(m team) { m.Commit("a.c", "a"); m.signed("Two", "2"); m.Commit("a.c", "b") },
		"a later yes": func(m team) { m.edit("Two", "2"); m.signed("Six", "6"); m.sign("main", false) },
		"an undoing":  func(m team) { m.edit("Two", "2"); m.edit("2", "Two"); m.sign("main", false) },
		"a new file":  func(m team) { m.Commit(`a "é"/AGENTS.md`, "a\n"); m.sign("main", true) },
		"a deletion":  func(m team) { m.Git("rm", "AGENTS.md"); m.Git("commit", "-m", "Go"); m.sign("main", true) },
		"a new key": func(m team) {
			m.Commit("assent.yaml", Approvers(NewSSHKey(m.T, "new")))
			m.sign("main", true)
		},
		"a squash":     func(m team) { m.signed("Two", "2"); m.signed("2", "II"); m.squash("main") },
		"a rewording":  func(m team) { m.signed("Two", "2"); m.amendMessage("Say 2", "Say two") },
		"line endings": func(m team) { m.signed("Two", "2"); m.amendMessage("\n", "\r\n") },
		"a rebase onto other lines of the file": func(m team) {
			m.signed("Two", "2")
			m.signed("2", "II")
			m.onMain(func() { m.edit("Eight", "8") })
			m.Git("rebase", "main")
		},
		"a merge of an older, unrelated history": func(m team) {
			m.mergeOlderHistory()
			m.edit("Two", "2")
			m.sign("main", true)
		},
		"a rebase onto other lines of a file that steers nothing": func(m team) {
			m.onMain(func() { m.Commit("a.c", rules) })
			m.Git("merge", "main")
			m.reword("a.c", "Two", "2")
			m.edit("Two", "2")
			m.signLast("")
			m.onMain(func() { m.Commit("a.c", rules+"- Ten.\n") })
			m.Git("rebase", "main")
		},
		"two rebases": func(m team) {
			for _, words := range [][2]string{{"One", "Nine"}, {"Three", "Seven"}} {
				m.signed(words[0], "mine")
				m.onMain(func() { m.edit(words[1], "theirs") })
				m.Git("rebase", "main")
			}
		},
		"a cherry-pick": func(m team) {
			picked := m.signed("Two", "2")
			m.onMain(func() { m.edit("Eight", "8") })
			m.Git("reset", "--hard", "main")
			m.Git("cherry-pick", "-x", picked)
		},
		"a merge of main": func(m team) {
			m.signed("Two", "2")
			m.onMain(func() { m.edit("Eight", "8"); m.Commit("AGENTS.md", "New.\n"+rules) })
			m.Git("merge", "main")
			m.signed("Five", "5")
		},
		"keeping two additions at one place": func(m team) {
			m.signed("Nine.\n", "Nine.\n- Ten.\n")
			m.onMain(func() { m.edit("Nine.\n", "Nine.\n- X.\n") })
			m.mergeWith(func() { m.Write("CLAUDE.md", rules+"- Ten.\n- X.\n") })
		},
		"a yes for a conflict's resolution": func(m team) {
			m.signed("Two", "2")
			m.onMain(func() { m.edit("Two", "II") })
			m.mergeWith(func() { m.Write("CLAUDE.md", strings.Replace(rules, "Two", "2, II", 1)) })
			m.sign("main", false)
		},
		"a second yes for what was reverted": func(m team) {
			m.signed("Two", "2")
			m.onMain(func() { m.Git("merge", "topic"); m.Git("revert", "--no-edit", "HEAD") })
			m.Git("merge", "main")
			m.signed("Two", "2")
			m.onMain(func() { m.Commit("a.c", "a") })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newTeam(t)
			story(m)
			if r := m.check(); len(r.Gaps) > 0 || len(r.Signed) == 0 {
				t.Errorf("%+v", r)
			}
		})
	}
}

func TestWhatHasNoApproval(t *testing.T) {
	t.Parallel()
	const none, differs = "it has no approval", "not the one that was signed"
	const merged, spent = "this merge", "used before"
	amend := func(m team) { m.Git("commit", "--amend", "--no-edit", "-a") }
	for name, c := range map[string]struct {
		story func(team)
		want  string
	}{
		"a plain commit":   {func(m team) { m.edit("Two", "2") }, none},
		"one before a yes": {func(m team) { m.edit("Two", "2"); m.signed("Six", "6") }, none},
		"one after a yes":  {func(m team) { m.signed("Two", "2"); m.edit("Six", "6") }, none},
		"an amended change": {func(m team) {
			m.signed("Two", "2")
			m.reword("CLAUDE.md", "Six", "6")
			amend(m)
		}, differs},
		"an added file": {func(m team) {
			m.signed("Two", "2")
			m.reword("AGENTS.md", "Six", "6")
			amend(m)
		}, none},
		"a new mode": {func(m team) { m.signed("Two", "2"); m.makeExecutable("CLAUDE.md") }, differs},
		"an altered approval": {func(m team) {
			m.signed("Two", "2")
			m.amendMessage("Approval: 1 2", "Approval: 1 3")
		}, "altered"},
		"an added override": {func(m team) {
			m.signed("Two", "2")
			m.amendMessage("Approval-File", "Approval-Override: \"Fine\"\nApproval-File")
		}, "altered"},
		"the same line in another place": {func(m team) {
			m.signed("- Two", "- New.\n- Two")
			m.Write("CLAUDE.md", strings.Replace(rules, "- Six", "- New.\n- Six", 1))
			amend(m)
		}, differs},
		"a part of what was signed": {func(m team) {
			m.reword("AGENTS.md", "Six", "6")
			m.signed("Two", "2")
			m.Write("AGENTS.md", rules)
			amend(m)
		}, differs},
		"a rebase that also undoes main's work": {func(m team) {
			signed := m.signed("Two", "2")
			m.onMain(func() { m.edit("Eight", "8") })
			m.Git("reset", "--soft", "main")
			m.Git("commit", "-C", signed)
		}, differs},
		"a change in a merge": {func(m team) {
			m.Commit("a.c", "a")
			m.onMain(func() { m.Commit("b.c", "b") })
			m.mergeWith(func() { m.reword("CLAUDE.md", "Two", "2") })
		}, merged},
		"a merge that drops main's work": {func(m team) {
			m.signed("Two", "2")
			m.onMain(func() { m.edit("Eight", "8") })
			m.Git("merge", "-s", "ours", "main")
		}, merged},
		"a merge against an unsigned version": {func(m team) {
			old := m.Tip("main")
			m.onMain(func() { m.edit("Eight", "8") })
			unsigned := m.Commit("CLAUDE.md", strings.Replace(rules, "Eight", "8", 1))
			commit := func(tree string, parents ...string) string {
				return m.Git("commit-tree", tree+"^{tree}", "-m", "Merge", "-p", parents[0], "-p", parents[1])
			}
			m.Git("reset", "--hard", commit(old, commit(old, unsigned, old), commit("main", unsigned, "main")))
		}, none},
		"a part of what was signed, after a merge": {func(m team) {
			m.reword("AGENTS.md", "Six", "6")
			m.signed("Two", "2")
			m.onMain(func() { m.Commit("b.c", "b") })
			m.mergeWith(func() { m.Write("AGENTS.md", rules) })
		}, merged},
		"an undoing behind two merge bases": {func(m team) {
			tightened := m.signed("Two", "2")
			m.Git("switch", "main")
			m.Git("commit", "--allow-empty", "-m", "Work")
			m.Git("branch", "-f", "topic")
			m.Git("merge", tightened)
			m.Git("switch", "topic")
			m.Git("merge", "-s", "ours", tightened)
		}, merged},
		"one on settings that do not load": {func(m team) {
			m.onMain(func() { m.Commit("assent.yaml", Approvers(m.key)+"critic: [\n") })
			m.edit("Two", "2")
		}, none},
		"a replay": {func(m team) {
			signed := m.signed("Two", "2")
			m.onMain(func() { m.Git("merge", "topic"); m.Git("revert", "--no-edit", "HEAD") })
			m.Git("merge", "main")
			m.Git("cherry-pick", signed)
		}, spent},
		"a replay after a squash that kept no message": {func(m team) {
			m.signed("Two", "2")
			m.onMain(func() {
				m.Commit("CLAUDE.md", strings.Replace(rules, "Two", "2", 1))
				m.Commit("CLAUDE.md", rules)
			})
		}, spent},
		"a replay that is squashed with a new approval": {func(m team) {
			m.signed("Two", "2")
			m.signed("Six", "6")
			m.squash("main")
			m.onMain(func() {
				m.Commit("CLAUDE.md", strings.Replace(rules, "Two", "2", 1))
				m.Commit("CLAUDE.md", rules)
			})
		}, spent},
		"an approval of another path": {func(m team) {
			signed := m.signed("Two", "2")
			m.Git("reset", "--hard", "main")
			m.reword("AGENTS.md", "Two", "2")
			m.Git("commit", "-a", "-C", signed)
		}, none},
		"a replay on the branch": {func(m team) {
			signed := m.signed("Two", "2")
			m.signed("2", "Two")
			m.Git("cherry-pick", signed)
		}, spent},
		"another repository's": {func(m team) {
			other := team{gittest.New(m.T, "CLAUDE.md", rules, "assent.yaml", Approvers(m.key)), m.key}
			other.Git("config", "user.signingkey", m.key.File)
			other.signed("Two", "2")
			m.reword("CLAUDE.md", "Two", "2")
			m.Git("commit", "-am", other.Git("log", "-1", "--format=%B"))
		}, "another repository"},
		"a key that the branch lists": {func(m team) {
			own := NewSSHKey(m.T, "stranger")
			m.Commit("assent.yaml", Approvers(m.key, own))
			m.Git("config", "user.signingkey", own.File)
			m.signed("Two", "2")
		}, "not one of the approvers"},
		"a key that main has dropped": {func(m team) {
			m.signed("Two", "2")
			m.onMain(func() { m.Commit("assent.yaml", Approvers(NewSSHKey(m.T, "next"))) })
		}, "not one of the approvers"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newTeam(t)
			c.story(m)
			Mentions(t, m.check().Gaps, c.want)
			if strings.Contains(name, "dropped") {
				return
			}
			m.Git("config", "user.signingkey", m.key.File)
			m.sign("main", false)
			if gaps := m.check().Gaps; len(gaps) > 0 {
				t.Errorf("a signature did not close %+v", gaps)
			}
		})
	}
}

func TestTwoSignedChangesThatMergePassTogether(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	first := m.signed("Two", "2")
	m.Git("switch", "-c", "other", "main")
	second := m.signed("Eight", "8")
	m.Git("merge", "topic")
	r := m.check()
	if !r.Covers("CLAUDE.md") || r.Covers("AGENTS.md") || len(r.Signed) != 2 {
		t.Errorf("%+v", r)
	}
	Mentions(t, r.SignersOf(gitops.Hash(first)), "lead SHA256:")
	Mentions(t, r.SignersOf(gitops.Hash(second)), "lead SHA256:")
	if names := r.SignersOf(gitops.Hash(m.Tip("HEAD"))); names != nil {
		t.Errorf("nobody signed the merge, and it names %v", names)
	}
}

func TestAShallowCloneIsRefused(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Commit("a.c", "a")
	m.signed("Two", "2")
	clone := team{gittest.Repo{T: t, Dir: t.TempDir()}, m.key}
	clone.Git("clone", "--depth=2", "file://"+m.Dir, ".")
	if _, err := clone.checkSince("HEAD~"); !errors.Is(err, gitops.ErrShallow) {
		t.Errorf("got %v", err)
	}
}

// Whatever a branch has been through, it passes if and only if it has no unsigned line, and main
// then has no gap, by any of the three ways to merge.
func TestRandomBranchesPassJustWhenEveryLineIsSigned(t *testing.T) {
	t.Parallel()
	for seed := range uint64(9) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m, random := newTeam(t), rand.New(rand.NewPCG(seed, 17))
			words := []string{"One", "Three", "Five", "Seven", "Nine"}
			random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
			m.signed(words[0], "first")
			isSigned, method := true, seed%3
			for _, word := range words[1:] {
				switch random.IntN(4) {
				case 0:
					m.signed(word, "signed")
				case 1:
					m.edit(word, "unsigned")
					isSigned = false
				default:
					m.onMain(func() { m.signed(word, "main") })
					m.Git([]string{"merge", "rebase", "rebase"}[method], "main")
				}
			}
			if r := m.check(); (len(r.Gaps) == 0) != isSigned {
				t.Fatalf("%+v", r)
			} else if !isSigned {
				m.sign("main", true)
			}
			m.Git("switch", "main")
			switch method {
			case 0:
				m.Git("merge", "--no-ff", "topic")
			case 1:
				m.Git("merge", "--ff-only", "topic")
			case 2:
				m.Git("merge", "--squash", "topic")
				m.Git("commit", "--no-edit")
			}
			m.Git("branch", "-D", "topic")
			// A squash of approvals that were rebased apart may have lost what they started from.
			gaps := m.history().Gaps
			if slices.ContainsFunc(gaps, proof.Gap.IsInvalid) || method != 2 && len(gaps) > 0 {
				t.Errorf("%+v", gaps)
			}
		})
	}
}
