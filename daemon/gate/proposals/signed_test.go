package proposals_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func withApprover(t *testing.T, settings ...string) *Rig {
	t.Helper()
	key := NewSSHKey(t, "owner@laptop")
	r := New(t, append(settings, Approvers(key))...)
	r.Git("config", "user.signingkey", key.File)
	return r
}

func signedYes(digest, override string) proposals.Yes {
	return proposals.Yes{Digest: digest, Via: "cli", Override: override, Signer: &proof.Signer{Err: io.Discard}}
}

func expectSigned(r *Rig, changes int) {
	r.T.Helper()
	r.ExpectSound()
	report, _ := r.Audit.Verify(r.T.Context())
	if len(report.Approvals.Signed) != changes || len(report.Approvals.Gaps) > 0 {
		r.T.Errorf("%+v", report.Approvals)
	}
}

func TestEachWayToSayYesIsSigned(t *testing.T) {
	t.Parallel()
	r := withApprover(t)
	var batch []proposals.Member
	for _, rule := range []string{"- Rhyme.", "- Whisper.", "- Count."} {
		p := r.Propose(ledger.Pending, Append("playbooks/main.md", rule))
		batch = append(batch, proposals.Member{ID: p.ID, Digest: p.Digest})
	}
	if _, err := r.Gate.ApproveAll(t.Context(), batch, signedYes("", "")); err != nil {
		t.Fatal(err)
	}
	r.ExpectStory(3, "proposed classified passed passed approved applied")
	Mentions(t, r.Expect(3, ledger.Applied).Approval.SignedBy, "owner@laptop SHA256:")
	if _, err := r.Gate.Revert(t.Context(), 2, signedYes("", "")); err != nil {
		t.Fatal(err)
	}
	r.Model.Critic(Verdict(false, "No."))
	p := r.Propose(ledger.Vetoed, Append("playbooks/main.md", "- Shout."))
	if _, err := r.Gate.Approve(t.Context(), p.ID, signedYes(p.Digest, "I mean it, @all\n"+Key)); err != nil {
		t.Fatal(err)
	}
	Mentions(t, r.Git("log", "-1"), `Approval-Override: "I mean it, ＠all`, "Signed-by: owner@laptop")
	if expectSigned(r, 5); r.Contains(Key) {
		t.Error("the key is in git")
	}
}

func TestNothingIsAppliedOrRecordedWithoutAnApproversSignature(t *testing.T) {
	t.Parallel()
	r := withApprover(t, "tools: {remember: allow}")
	p := r.Propose(ledger.Pending, Append("playbooks/main.md", "- Rhyme."))
	before := r.Git("for-each-ref")
	_, err := r.TryApprove(p, "")
	Mentions(t, err, "run `assent approve 1 --home ", "` in a terminal")
	for key, want := range map[string]string{
		NewSSHKey(t, "other").File: "is not among the approvers", "3AA5C34371567BD2": "user.signingkey names none",
		"": "git has no key for you", "key::" + NewSSHKey(t, "absent").Public: "ssh-keygen did not sign",
	} {
		r.Git("config", "user.signingkey", key)
		_, err = r.Gate.Approve(t.Context(), p.ID, signedYes(p.Digest, ""))
		Mentions(t, err, want)
	}
	if r.Git("for-each-ref") != before {
		t.Error("a ref has moved")
	}
}

// The program stands for a key that waits for its passphrase, while the owner commits.
func TestMainMayMoveWhileAKeyWaits(t *testing.T) {
	t.Parallel()
	r := withApprover(t)
	p := r.Propose(ledger.Pending, Append("playbooks/main.md", "- Rhyme."))
	program := filepath.Join(t.TempDir(), "sign")
	script := "#!/bin/sh\n[ -e done ] || { echo '- Mine.' >>playbooks/main.md; git commit -qam Mine; : >done; }\n" +
		"exec ssh-keygen \"$@\"\n"
	if err := os.WriteFile(program, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	r.Git("config", "gpg.ssh.program", program)
	if _, err := r.Gate.Approve(t.Context(), p.ID, signedYes(p.Digest, "")); err != nil {
		t.Fatal(err)
	}
	report, _ := r.Audit.Verify(t.Context())
	if !strings.HasSuffix(r.Read("playbooks/main.md"), "- Mine.\n- Rhyme.\n") || len(report.Approvals.Signed) != 1 {
		t.Errorf("%+v", report.Approvals)
	}
}

func TestAProposalThatIsMergedByHandIsAFaultWhereThereAreApprovers(t *testing.T) {
	t.Parallel()
	r := withApprover(t)
	r.Git("merge", r.Propose(ledger.Pending, Append("playbooks/main.md", "- Rhyme.")).Branch)
	report, _ := r.Audit.Verify(t.Context())
	Mentions(t, report.Faults, "no approver has signed")
}

func TestWithOnlyLoginsAYesNeedsATerminalAndSaysThatItIsNotSigned(t *testing.T) {
	t.Parallel()
	r := New(t, `approvers: ["@approver"]`)
	p := r.Propose(ledger.Pending, Append("playbooks/main.md", "- Rhyme."))
	_, err := r.Gate.Approve(t.Context(), p.ID, proposals.Yes{Digest: p.Digest, Via: "http"})
	Mentions(t, err, "run `assent approve 1 --home ", "` in a terminal")
	said := &Buffer{}
	yes := proposals.Yes{Digest: p.Digest, Via: "cli", Signer: &proof.Signer{Err: said}}
	if _, err := r.Gate.Approve(t.Context(), p.ID, yes); err != nil {
		t.Fatal(err)
	}
	Mentions(t, said.String(), "not signed", "a review by @approver")
	report, err := r.Audit.Verify(t.Context())
	if err != nil || len(report.Faults) > 0 || len(report.Approvals.Gaps) != 1 {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestALoginBesideAKeyDoesNotLetAYesGoUnsigned(t *testing.T) {
	t.Parallel()
	key := NewSSHKey(t, "owner")
	r := New(t, Approvers(key)+`  - "@approver"`)
	p := r.Propose(ledger.Pending, Append("playbooks/main.md", "- Rhyme."))
	_, err := r.Gate.Approve(t.Context(), p.ID, signedYes(p.Digest, ""))
	Mentions(t, err, "has not counted", "pull request by @approver")
	r.Git("config", "user.signingkey", key.File)
	if _, err := r.Gate.Approve(t.Context(), p.ID, signedYes(p.Digest, "")); err != nil {
		t.Fatal(err)
	}
	expectSigned(r, 1)
}
