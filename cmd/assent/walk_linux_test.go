package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/gitops/ledger"
)

const rules = "playbooks/main.md"

func withRewordings(t *testing.T, edits ...string) *Rig {
	r := New(t)
	r.Commit(rules, "1\n2\n3\n4\n5\n6\n")
	for _, edit := range edits {
		from, to, _ := strings.Cut(edit, ">")
		r.Propose(ledger.Pending, Replace(rules, from, to))
	}
	return r
}

func withEditor(cmd *exec.Cmd, editor string) *exec.Cmd {
	return withEnv(cmd, "GIT_EDITOR="+editor, "PATH="+os.Getenv("PATH")+":/usr/bin:/bin")
}

func TestApproveWithNoNumberWalksTheQueue(t *testing.T) {
	t.Parallel()
	r := withRewordings(t, "1>one", "1>uno", "2>two", "3>three", "4>four", "5>five", "5>cinco")
	k := onTerminal(t, withEditor(assent(t, r.Dir, "approve"), `sed -i '/^[<=>]/d; /one/d'`))
	k.after("(1/7) Apply proposal 1 [y,n,d,e,a,q,?]?", "x\r")
	k.after("e - edit it", "y\r")
	k.after("proposal 2 [n,d,e,a,q,?]?", "e\r")
	k.after("(2/7) Apply proposal 8 [y,", "y\r")
	k.after("proposal 3 [", "n\r")
	k.after("proposal 4 [", "d\r")
	k.after("Why not?", "Too long\r")
	k.after("proposal 5 [", "a\r")
	k.after("Together", "")
	k.after("proposal 7 is left out", "")
	k.after("Apply these 2 proposals?", "y\r")
	k.after("proposal 7 [n,", "q\r")
	k.after("Still open: 2 proposals.", "")
	if err := k.wait(); err != nil || r.Read(rules) != "uno\n2\n3\nfour\nfive\n6\n" {
		t.Errorf("got %q, %v", r.Read(rules), err)
	}
	Mentions(t, r.Expect(4, ledger.Denied).Reason, "Too long")
}

func TestEditSubmitsTheOwnersVersionAndKeepsItsTextIfThatIsRefused(t *testing.T) {
	t.Parallel()
	r := withRewordings(t, "1>one", "1>uno")
	edit := func(id, editor string, isRefused bool, passages ...string) string {
		t.Helper()
		out, err := withEnv(withEditor(assent(t, r.Dir, "edit", id), editor), "TMPDIR="+t.TempDir()).CombinedOutput()
		if Mentions(t, string(out), passages...); (err != nil) != isRefused {
			t.Errorf("%s: %v\n%s", editor, err, out)
		}
		return string(out)
	}
	edit("1", "true", true, "nothing was edited")
	edit("1", "false", true, "the editor (false) failed")
	edit("1", `sed -i 's/one/ONE/; s/$/\r/'`, false, "is pending", "by         Owner", "from proposal 1")
	r.Approve(r.Expect(3, ledger.Pending))

	out := edit("2", "sed -i s/uno/UNO/", true, "still has a conflict")
	kept, err := os.ReadFile(regexp.MustCompile(`wrote is in (.*)`).FindStringSubmatch(out)[1] + "/" + rules)
	if Mentions(t, string(kept), "<<<<<<< main\nONE\n=======\nUNO\n>>>>>>> proposal 2\n2\n"); err != nil {
		t.Error(err)
	}
	r.Expect(2, ledger.Conflicted)
}
