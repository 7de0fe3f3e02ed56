package proof_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"assent/daemon/gate/proof"
)

func TestAnApprovalWithAnEditedLineDoesNotCount(t *testing.T) {
	t.Parallel()
	const altered, none = "altered after it was signed", "it has no approval"
	m := newTeam(t)
	m.edit("Two", "2")
	m.signLast("I mean it")
	signed := m.Tip("HEAD")
	if r := m.check(); !r.Covers("CLAUDE.md") {
		t.Fatalf("%+v", r)
	}
	for name, c := range map[string]struct{ old, with, want string }{
		"another override":          {"I mean it", "I was asked to", altered},
		"no override":               {"Approval-Override: \"I mean it\"\n", "", altered},
		"another repository":        {"Repository: ", "Repository: 0", altered},
		"another tip":               {"After: ", "After: 0", altered},
		"another mode":              {" 100644:", " 100755:", altered},
		"another version":           {"Approval: 1 ", "Approval: 2 ", altered},
		"an added file":             {"Approval-File", "Approval-File: \"a.md\" none none\nApproval-File", altered},
		"an unknown trailer":        {"Approval-File", "Approval-Note: Fine\nApproval-File", altered},
		"a signature not in base64": {"Signature: ", "Signature: !", altered},
		"a signature of no kind":    {"Signature: ", "Signature: AAAA", altered},
		"an unreadable path":        {`"CLAUDE.md"`, `"CLAUDE.md`, none},
		"no signature":              {"Approval-Signature", "Signature", none},
		"no first line":             {"Approval: 1", "Note: 1", none},
		"a line in between":         {"Approval-File", "Note\nApproval-File", none},
	} {
		m.Git("reset", "--hard", signed)
		m.amendMessage(c.old, c.with)
		r, err := m.checkSince("main")
		if err != nil || len(r.Signed) > 0 || len(r.Gaps) != 1 || !strings.Contains(r.Gaps[0].Reason, c.want) {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
}

func TestOnlyThisFormatAndNamespaceCount(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ format, namespace, want string }{
		{"1", "assent-approval", ""},
		{"2", "assent-approval", `its approval is in format "2", which needs a newer assent`},
		{"1", "git", "its approval was altered after it was signed"},
	} {
		m := newTeam(t)
		m.edit("Two", "2")
		text := fmt.Sprintf("Approval: %s\nApproval-Repository: %s\n%s", c.format, m.Tip("main"), m.lastChange(""))
		sign := exec.CommandContext(t.Context(), "ssh-keygen", "-Y", "sign", "-n", c.namespace, "-f", m.key.File)
		sign.Stdin = strings.NewReader(text)
		armored, err := sign.Output()
		m.must(err)
		lines := strings.Split(strings.TrimSpace(string(armored)), "\n")
		signature := strings.Join(lines[1:len(lines)-1], "")
		m.Git("commit", "--amend", "-m", "Say 2\n\n"+text+"Approval-Signature: "+signature)
		got := ""
		for _, gap := range m.check().Gaps {
			got += gap.Reason
		}
		if got != c.want {
			t.Errorf("format %s in namespace %s: got %q, want %q", c.format, c.namespace, got, c.want)
		}
	}
}

func TestStripApprovalsLeavesTheRestOfAMessage(t *testing.T) {
	t.Parallel()
	const approval = "Approval: 1 now\nApproval-File: \"a\" none none\nApproval-Signature: AAAA\n"
	indented := "    " + strings.ReplaceAll(strings.TrimSpace(approval), "\n", "\n    ") + "\n"
	for message, want := range map[string]string{
		"Say\n\n" + approval + "Note: kept\n":                  "Say\n\nNote: kept\n",
		"Squash\n\n" + indented + "    Say\n" + indented:       "Squash\n\n    Say\n",
		"Say\r\n" + strings.ReplaceAll(approval, "\n", "\r\n"): "Say\r\n",
		"Say\n\n" + strings.TrimSpace(approval):                "Say\n\n",
		"Say\n\nApproval: is not needed\n":                     "Say\n\nApproval: is not needed\n",
	} {
		if got := proof.StripApprovals(message); got != want {
			t.Errorf("%q became %q, want %q", message, got, want)
		}
	}
}
