// Package proof makes and checks signed approvals.
//
// An approval is a few lines in a commit's message: which files, from what content to what, in
// which repository, and an SSH signature of those lines. So it goes wherever the message goes,
// through a push, a rebase or a squash, and checking it needs only a clone.
//
// [Check] is a boundary, as far as the approvers' keys are out of an agent's reach.
package proof

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/gitops"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
)

// Namespace keeps these signatures from counting for anything else that the key signs, and the reverse.
const Namespace = "assent-approval"

// format is the version of an approval's lines.
const format = "1"

// The trailers of an approval, in their order. The signature is of all the lines before it.
const (
	startKey      = "Approval: "
	repositoryKey = "Approval-Repository: "
	afterKey      = "Approval-After: "
	overrideKey   = "Approval-Override: "
	fileKey       = "Approval-File: "
	signatureKey  = "Approval-Signature: "
)

// A Statement is what a person says yes to.
type Statement struct {
	Changes  []gitops.Change
	Override string // why the gate's answer was set aside, if it was
}

// String returns the statement's own lines. Equal statements have equal lines.
func (s Statement) String() string {
	var out strings.Builder
	if s.Override != "" {
		fmt.Fprintf(&out, "%s%q\n", overrideKey, s.Override)
	}
	for _, c := range s.Changes {
		fmt.Fprintf(&out, "%s%q %s %s\n", fileKey, c.Path, c.Old.ID(), c.New.ID())
	}
	return out.String()
}

// heading returns the lines before a statement. The random word makes each yes a different one.
func heading(repository gitops.Hash, after []gitops.Hash) string {
	text := fmt.Sprintf("%s%s %s %.13s\n%s%s\n",
		startKey, format, time.Now().UTC().Format(time.RFC3339), rand.Text(), repositoryKey, repository)
	for _, commit := range after {
		text += afterKey + string(commit) + "\n"
	}
	return text
}

// An approval is a signed statement, as it is read from a message. Nothing in it is true until signer says so.
type approval struct {
	text, signature string
	format          string
	repository      gitops.Hash
	after           []gitops.Hash // commits that its signer had, so that it is newer than all their history
	files           []transition
}

// A transition takes a file from one [gitops.File.ID] to another.
type transition struct{ path, from, to string }

// approvalsIn reads a message. A squash may have put several in it, and indented them.
func approvalsIn(message string) (all []*approval) {
	var a *approval
	for line := range strings.Lines(message) {
		line = strings.TrimSpace(line)
		key, value, _ := strings.Cut(line, " ")
		if key += " "; key == startKey {
			a = &approval{}
			a.format, _, _ = strings.Cut(value, " ")
		} else if a == nil || !strings.HasPrefix(key, "Approval-") {
			a = nil
			continue
		}
		switch key {
		case repositoryKey:
			a.repository = gitops.Hash(value)
		case afterKey:
			a.after = append(a.after, gitops.Hash(value))
		case fileKey:
			var t transition
			_, _ = fmt.Sscanf(value, "%q %s %s", &t.path, &t.from, &t.to) // a damaged line fails the signature
			a.files = append(a.files, t)
		case signatureKey:
			a.signature = value
			all, a = append(all, a), nil
			continue
		}
		a.text += line + "\n"
	}
	return all
}

// StripApprovals returns a message without its approvals.
func StripApprovals(message string) string {
	for _, a := range approvalsIn(message) {
		message = strings.Replace(message, a.trailers(), "", 1)
	}
	return message
}

func (a *approval) trailers() string { return a.text + signatureKey + a.signature + "\n" }

var errDamaged = errors.New("its approval was altered after it was signed")

// signer returns the key that signed the approval as it stands.
func (a *approval) signer() (ssh.PublicKey, error) {
	data, err := base64.StdEncoding.DecodeString(a.signature)
	if err != nil {
		return nil, errDamaged
	}
	s, err := sshsig.ParseSignature(data)
	if err != nil || sshsig.Verify(strings.NewReader(a.text), s, s.PublicKey, s.HashAlgorithm, Namespace) != nil {
		return nil, errDamaged
	} else if a.format != format {
		return nil, fmt.Errorf("its approval is in format %.10q, which needs a newer assent", a.format)
	}
	return s.PublicKey, nil
}

// Approvers are the lines of the setting approvers, which loading has checked.
type Approvers []string

// nameOf returns the comment and the fingerprint of a key, or "" if it is not listed.
func (list Approvers) nameOf(key ssh.PublicKey) string {
	for _, line := range list {
		listed, comment, _, _, err := ssh.ParseAuthorizedKey([]byte(line))
		if err == nil && slices.Equal(listed.Marshal(), key.Marshal()) {
			return strings.TrimSpace(comment + " " + ssh.FingerprintSHA256(key))
		}
	}
	return ""
}
