package proof_test

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/proof"
)

func TestTheSignedLinesAreTheDocumentedOnesAndSSHKeygenVerifiesThem(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.Git("rm", "AGENTS.md")
	m.edit("Two", "2")
	signatures, err := m.trySign("main", proof.Approvers{m.key.Public}, m.lastChange("I mean\n\"it\""))
	m.must(err)
	text, signature, _ := strings.Cut(signatures[0].Trailers, "Approval-Signature: ")
	first, rest, _ := strings.Cut(text, "\n")
	after := slices.Sorted(slices.Values([]string{m.Tip("main"), m.Tip("HEAD")}))
	want := fmt.Sprintf(`Approval-Repository: %s
Approval-After: %s
Approval-After: %s
Approval-Override: "I mean\n\"it\""
Approval-File: "AGENTS.md" 100644:%s none
Approval-File: "CLAUDE.md" 100644:%[4]s 100644:%s
`, m.Tip("main"), after[0], after[1], m.Git("rev-parse", "main:CLAUDE.md"), m.Git("rev-parse", "HEAD:CLAUDE.md"))
	if !regexp.MustCompile(`^Approval: 1 [-\d]{10}T[:\d]{8}Z \w{13}$`).MatchString(first) || rest != want {
		t.Errorf("signed\n%s\nwant, after the first line,\n%s", text, want)
	}
	Mentions(t, signatures[0].By, "lead SHA256:")

	m.Write("sig", "-----BEGIN SSH SIGNATURE-----\n"+signature+"-----END SSH SIGNATURE-----\n")
	m.Write("signers", "lead "+m.key.Public+"\n")
	verify := exec.CommandContext(t.Context(),
		"ssh-keygen", "-Y", "verify", "-f", "signers", "-I", "lead", "-n", "assent-approval", "-s", "sig")
	verify.Dir, verify.Stdin = m.Dir, strings.NewReader(text)
	if out, err := verify.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func TestEachYesToTheSameChangeIsADifferentApproval(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.edit("Two", "2")
	signatures, err := m.trySign("main", proof.Approvers{m.key.Public}, m.lastChange(""), m.lastChange(""))
	m.must(err)
	if len(signatures) != 2 || signatures[0] == signatures[1] {
		t.Errorf("%+v", signatures)
	}
}

func TestAKeyThatIsNotListedGivesNoSignature(t *testing.T) {
	t.Parallel()
	m := newTeam(t)
	m.edit("Two", "2")
	signatures, err := m.trySign("main", proof.Approvers{NewSSHKey(t, "other").Public}, m.lastChange(""))
	if !errors.Is(err, proof.ErrNotApprover) || signatures != nil {
		t.Errorf("%+v, %v", signatures, err)
	}
}
