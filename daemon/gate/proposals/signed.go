package proposals

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/texts"
)

// NeedsSignature reports whether main lists approvers. Every approval must then be given at a terminal, and be signed
// unless the list has only GitHub logins.
func (v *View) NeedsSignature() bool { return len(v.approvers()) > 0 }

func (v *View) approvers() proof.Approvers { return v.Version.Config.Settings.Approvers }

// A signing holds the signatures that an approval has, and the request for those that it still needs.
type signing struct {
	signer *proof.Signer
	have   map[string]proof.Signature // by statement
	wanted proof.Request

	reviewers []string // the approvers, if an approval went unsigned because they are all GitHub logins
}

// errNeedsSigning aborts a transaction that has collected the statements to be signed.
var errNeedsSigning = errors.New("signatures are wanted")

// transactSigned is [Service.transact] for work that approves. A key may wait for a passphrase or a touch, so nothing
// is signed under the lock. The work runs once to collect the statements, and then again with their signatures.
func (s *Service) transactSigned(ctx context.Context, signer *proof.Signer, do work) (v *View, err error) {
	const maxRounds = 3
	g := &signing{signer: signer, have: map[string]proof.Signature{}}
	for round := 0; ; round++ {
		v, err = s.transact(ctx, func(ctx context.Context, t *tx) error {
			t.signing, g.wanted = g, proof.Request{}
			return do(ctx, t)
		})
		if err == nil && signer != nil && len(g.reviewers) > 0 {
			fmt.Fprintf(signer.Err, "This yes is not signed, since no approver has an SSH key. "+
				"It counts in this home, but `assent verify` and `assent check` accept only a review by %s.\n",
				strings.Join(g.reviewers, " or "))
		}
		if !errors.Is(err, errNeedsSigning) {
			return v, err
		} else if round == maxRounds {
			return nil, Refuse(ErrConflict, "main changed the same files each time that you signed; try again")
		}
		signatures, err := signer.Sign(ctx, g.wanted)
		if logins := g.wanted.Approvers.Logins(); err != nil && len(logins) > 0 {
			return nil, fmt.Errorf("your yes was not signed, and so has not counted: %w. "+
				"A review of the proposal's pull request by %s counts too", err, strings.Join(logins, " or "))
		} else if errors.Is(err, proof.ErrNotApprover) {
			return nil, fmt.Errorf("%w. Ask one of them to add it. Or take the proposal with `git merge` of its "+
				"branch, which `assent show` names, and have them run `assent sign` on your branch", err)
		} else if err != nil {
			return nil, fmt.Errorf("your yes was not signed, and so has not counted: %w", err)
		}
		for i, statement := range g.wanted.Statements {
			g.have[statement.String()] = signatures[i]
		}
	}
}

// checkCanSign refuses an approval that must be signed and has no signer. The error names the command to run.
func (t *tx) checkCanSign(verb string, p *proposal) error {
	if !t.NeedsSignature() || t.signing.signer != nil {
		return nil
	}
	reason := "a yes in this home has to be signed, and the daemon has no key"
	if !t.approvers().HasKeys() {
		reason = "this home lists approvers, and the daemon cannot tell who you are"
	}
	return Refuse(ErrConflict, "%s; run `%s` in a terminal", reason, p.Command(verb))
}

// sign replaces p.Commit by a commit with a signed approval, if main lists SSH keys. If the signature is still
// missing, it asks for it in t.signing. p's branch does not move, so an aborted approval leaves no signature behind.
func (t *tx) sign(ctx context.Context, p *proposal) (err error) {
	if !t.approvers().HasKeys() {
		t.signing.reviewers = t.approvers()
		return nil
	}
	statement := proof.Statement{Changes: p.changes, Override: texts.Inert(t.clean(p.Approval.Override))}
	signature, ok := t.signing.have[statement.String()]
	if ok {
		p.Approval.SignedBy = signature.By
		p.Commit, err = t.Batch.NewCommit(p.Base, p.changes, p.Message()+signature.Trailers, t.now)
		return err
	}
	wanted := &t.signing.wanted
	wanted.Statements = append(wanted.Statements, statement)
	if wanted.Repo == nil {
		pushed, _ := t.Repo.RemoteBranch(ctx, t.Main.Name) // many homes have no remote
		wanted.Repo, wanted.Approvers = t.Repo, t.approvers()
		wanted.Base, wanted.After = t.Main.Tip, []gitops.Hash{t.Main.Tip, pushed}
	}
	return nil
}
