// Package proof makes and checks signed approvals.
//
// An approval is a few trailers in a commit message. They name the repository, and each file with its old and new
// content, and end with an SSH signature. So an approval survives a push, a rebase or a squash, and checking it needs
// only a clone. [Check] is a security boundary, as long as no agent can use the approvers' keys.
//
// A review of a pull request can stand in for a signature. Who gave it is the caller's word; [Result.Accept] checks
// only that it was of the same change.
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

const (
	namespace = "assent-approval" // keeps these signatures apart from all others that the same key makes
	format    = "1"               // the version of an approval's trailers
)

// The trailers of an approval, in order. The signature covers all the lines before it.
const (
	startKey      = "Approval: "
	repositoryKey = "Approval-Repository: "
	afterKey      = "Approval-After: "
	overrideKey   = "Approval-Override: "
	fileKey       = "Approval-File: "
	signatureKey  = "Approval-Signature: "
)

// A Statement is the change that an approver signs.
type Statement struct {
	Changes  []gitops.Change
	Override string // the reason for overriding the gate's verdict, if it was overridden
}

// String returns the statement as trailers. Equal statements give equal text.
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

// header returns the trailers that come before a statement. A random word makes each approval unique.
func header(repository gitops.Hash, after []gitops.Hash) string {
	text := fmt.Sprintf("%s%s %s %.13s\n%s%s\n",
		startKey, format, time.Now().UTC().Format(time.RFC3339), rand.Text(), repositoryKey, repository)
	for _, commit := range after {
		text += afterKey + string(commit) + "\n"
	}
	return text
}

// An approval is a signed statement, parsed from a commit message. Trust no field until signer has succeeded.
type approval struct {
	text, signature string // text is the signed lines
	raw             string // all of its lines, with the indentation and line endings that they have in the message
	format          string
	repository      gitops.Hash
	after           []gitops.Hash // the tips that its signer had, which prove it newer than their history
	files           []transition
}

// A transition is a change of one path from one [gitops.File.ID] to another.
type transition struct{ path, from, to string }

// approvalsIn parses the approvals in a commit message. A squash can leave several, and can indent them.
func approvalsIn(message string) (all []*approval) {
	var a *approval
	for raw := range strings.Lines(message) {
		line := strings.TrimSpace(raw)
		name, value, _ := strings.Cut(line, " ")
		key := name + " "
		if key == startKey {
			a = &approval{}
			a.format, _, _ = strings.Cut(value, " ")
		} else if a == nil || !strings.HasPrefix(key, "Approval-") {
			a = nil
			continue
		}
		a.raw += raw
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

// StripApprovals returns a commit message without its approvals.
func StripApprovals(message string) string {
	for _, a := range approvalsIn(message) {
		message = strings.Replace(message, a.raw, "", 1)
	}
	return message
}

var errDamaged = errors.New("its approval was altered after it was signed")

// signer verifies the approval's signature and format, and returns the key that signed it.
func (a *approval) signer() (ssh.PublicKey, error) {
	data, err := base64.StdEncoding.DecodeString(a.signature)
	if err != nil {
		return nil, errDamaged
	}
	s, err := sshsig.ParseSignature(data)
	if err != nil || sshsig.Verify(strings.NewReader(a.text), s, s.PublicKey, s.HashAlgorithm, namespace) != nil {
		return nil, errDamaged
	} else if a.format != format {
		return nil, fmt.Errorf("its approval is in format %.10q, which needs a newer assent", a.format)
	}
	return s.PublicKey, nil
}

// Approvers are the entries of the setting of that name: SSH public keys, and GitHub logins that start with @.
type Approvers []string

// Logins returns the GitHub logins, each with its @.
func (list Approvers) Logins() []string {
	return slices.DeleteFunc(slices.Clone(list), func(entry string) bool { return !strings.HasPrefix(entry, "@") })
}

// HasKeys reports whether any approver can sign.
func (list Approvers) HasKeys() bool { return len(list) > len(list.Logins()) }

// nameOf returns a key's comment and fingerprint, or "" if the key is not in the list.
func (list Approvers) nameOf(key ssh.PublicKey) string {
	for _, line := range list {
		listed, comment, _, _, err := ssh.ParseAuthorizedKey([]byte(line))
		if err == nil && slices.Equal(listed.Marshal(), key.Marshal()) {
			return strings.TrimSpace(comment + " " + ssh.FingerprintSHA256(key))
		}
	}
	return ""
}
