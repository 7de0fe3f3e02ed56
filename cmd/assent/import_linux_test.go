package main

import (
	"strings"
	"testing"

	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestOnATerminalTheOwnerChoosesFromACollection(t *testing.T) {
	t.Parallel()
	var files []string
	for name := range strings.FieldsSeq("a b c d-e f") {
		files = append(files, name+"/SKILL.md", "---\ndescription: \"Does \\e[2J"+name+".\"\n---\nDo it.\n")
	}
	r := New(t)
	k := onTerminal(t, assent(t, r.Dir, "import", gittest.New(t, files...).Dir))
	k.after("Does [2Jf.", "")
	k.after("Which skills?", "2-9\r")
	k.after(`"2-9" is not a name in the list, nor within 1-5`, "")
	k.after("Which skills?", "1-2, D-E 2\r")
	k.after("Proposal 3 is pending: Import the skill d-e", "")
	if err := k.wait(); err != nil || strings.Contains(k.screen.String(), "Proposal 4") {
		t.Errorf("%v\n%s", err, k.screen)
	}
	Mentions(t, r.Expect(2, ledger.Pending).Title, "the skill b")
}
