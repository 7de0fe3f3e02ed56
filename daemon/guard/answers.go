package guard

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/guard/shell"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// This file finds the answers to questions, and acts on them:
//
//	yes       the change stays, and is recorded as applied
//	no        the change is recorded as denied
//	bypassed  the change is proposed, and put back
//	blocked   the change is proposed
//	failed    nothing is recorded, and the agent is free to try another way
//	unknown   any change stays, and is unclaimed

const (
	// maxWaitForIndex is how long the yes to a memory is kept open for its line in the index, within one turn.
	maxWaitForIndex = 10 * time.Minute
	// maxWaitForRow is how long an agent may take to write a tool's result to its transcript.
	maxWaitForRow = 500 * time.Millisecond
)

// These complete "It changed ...", as those in commands.go do.
const (
	withoutProof       = "when an agent was to ask you, and did not show who answered"
	duringEditQuestion = "while an agent asked you about another edit of it"
	notAsShown         = "in another way than an agent had shown you"
)

// followQuestions acts on the answers that have come. While no question is open, that costs one look at a folder.
func (call *hookCall) followQuestions(ctx context.Context) {
	for _, q := range call.questions() {
		isOwn := call.isOwn(q.Author)
		isTurnOver := isOwn && call.isBetweenTurns() && !q.IsSubagent
		// The next tool might run or commit a change that no person has answered for.
		if isTurnOver || isOwn && call.Moment == hooks.Before && (len(call.Edits) > 0 || call.MayWrite) {
			q.awaitResponse()
		}
		report := func(s *settlement) { call.report(ctx, s) }
		if err := call.follow(ctx, q, isTurnOver, report); err != nil {
			call.fail(err, false)
		}
	}
}

// awaitsProof reports whether a tool of this conversation has run after a question, and nothing shows yet who answered.
func (call *hookCall) awaitsProof() bool {
	return slices.ContainsFunc(call.questions(), func(q *question) bool {
		return call.isOwn(q.Author) && q.Use.HasRun && q.Response == hooks.Unanswered
	})
}

// FollowQuestions acts on the answers that no hook has seen yet, so that the owner is shown what is true.
func (g *Guard) FollowQuestions(ctx context.Context) (err error) {
	for _, q := range g.questions() {
		err = errors.Join(err, g.follow(ctx, q, false, func(s *settlement) { s.passOn(ctx) }))
	}
	return err
}

// awaitResponse gives the agent a moment to show who answered, if the tool has run.
func (q *question) awaitResponse() {
	for start := time.Now(); q.Use.HasRun && time.Since(start) < maxWaitForRow; time.Sleep(10 * time.Millisecond) {
		if response, _ := q.response(); response != hooks.Unanswered {
			return
		}
	}
}

// follow looks for the answer to a question, and acts on it in each place. It calls report for each of those.
func (g *Guard) follow(ctx context.Context, q *question, isTurnOver bool, report func(*settlement)) error {
	age := g.Now().Sub(q.Time)
	isOver := isTurnOver || q.Agent.HasEnded() || age > maxRunning
	response, words := q.response()
	if response == hooks.Unanswered && !isOver {
		return nil
	} else if response == hooks.Unanswered {
		response = hooks.Unknown
	}
	if q.Response == hooks.Unanswered {
		if err := g.noteResponse(ctx, q, response, words); err != nil {
			return err
		}
	}
	if response == hooks.Yes && g.isAboutMemory(q) && !isOver && age < maxWaitForIndex {
		return nil
	}
	for _, dir := range q.places() {
		err := g.withPlace(ctx, g.places.At(dir), places.Scope{}, nil, func(s *settlement) error {
			defer report(s)
			return s.actOn(ctx, q.ID)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Guard) noteResponse(ctx context.Context, q *question, response hooks.Response, words string) error {
	if response == hooks.Bypassed {
		g.updateConversation(ctx, q.Author, func(c *conversation) { c.IsAnswered = true })
	}
	return g.updateQuestion(ctx, q.ID, func(q *question) { q.Response, q.Words = response, words })
}

func (g *Guard) isAboutMemory(q *question) bool {
	dir := q.places()[0]
	return proposals.IsMemory(g.places.At(dir).Rules(), q.Files[dir][0])
}

// neverRan reports whether a command was asked about, and refused. No hook follows that, so its file is still there.
func (g *Guard) neverRan(c *command) bool {
	q := g.question(c.Question)
	if q == nil {
		return false
	}
	response, _ := q.response()
	return response == hooks.No || response == hooks.Blocked || response == hooks.Failed
}

// actOn does what the answer to a question calls for in the place, and then closes the question there.
func (s *settlement) actOn(ctx context.Context, id string) (err error) {
	q := s.question(id)
	if q == nil || q.Files[s.place.Dir] == nil {
		return nil // another hook has done it
	}
	for _, evidence := range s.state.Pending {
		if evidence.Question == id {
			return nil // it is done once the other commands have ended
		}
	}
	a := s.attemptBy(ctx, q.Author)
	a.Asked, a.URLs = q.Asked, q.Sources
	switch q.Response {
	case hooks.Yes:
		err = s.recordYes(ctx, q, a)
	case hooks.No:
		err = s.recordNo(ctx, q, a)
	case hooks.Bypassed:
		err = s.takeBack(ctx, q)
	case hooks.Blocked:
		err = s.proposeShown(ctx, q, a)
	case hooks.Failed:
		err = s.dropCommandOf(q)
	}
	if err != nil {
		return err
	}
	for _, c := range s.askedBy(id) {
		c.Way, c.Why, c.Question = places.Unclaimed, withoutProof, ""
	}
	return s.updateQuestion(ctx, id, func(q *question) { delete(q.Files, s.place.Dir) })
}

// askedBy returns the changes in the history that wait for the answer to a question, oldest first.
func (s *settlement) askedBy(id string) (asked []*places.Change) {
	for i, c := range s.history.Changes {
		if c.Way == places.Asked && c.Question == id {
			asked = append(asked, &s.history.Changes[i])
		}
	}
	return asked
}

// disownUnanswered makes unclaimed each change whose question is lost.
func (s *settlement) disownUnanswered() {
	for i, c := range s.history.Changes {
		if c.Way == places.Asked && s.question(c.Question) == nil {
			s.history.Changes[i].Way, s.history.Changes[i].Why = places.Unclaimed, withoutProof
		}
	}
}

// recordYes records as applied what the tool has changed, as far as the person was shown it.
func (s *settlement) recordYes(ctx context.Context, q *question, a proposals.Attempt) error {
	var shown []*places.Change
	for _, c := range s.askedBy(q.ID) {
		s.addLayoutSince(c)
		content, err := s.place.Content(*c)
		if err != nil || !q.showed(content) || whyPrivate(content) != "" {
			c.Way, c.Why, c.Question = places.Unclaimed, notAsShown, ""
		} else if at := slices.Index(gitops.Paths(a.Changes), c.Path); at >= 0 {
			shown, a.Changes[at].New = append(shown, c), content.New
		} else {
			shown, a.Changes = append(shown, c), append(a.Changes, content)
		}
	}
	if len(shown) == 0 {
		return nil // the tool has failed, or has changed nothing
	}
	a.MayHaveOwnerEdit = slices.ContainsFunc(a.Changes, q.isUnforeseen) // they may have saved it during the dialog
	id, err := s.recordApplied(ctx, a, proposals.ViaAgent)
	for _, c := range shown {
		if id != 0 {
			c.Way, c.Proposal, c.Question = places.Approved, id, ""
		}
	}
	return err
}

// addLayoutSince makes a change end at the accepted version of its file, if only a formatter has touched that since.
func (s *settlement) addLayoutSince(c *places.Change) {
	since, err := s.place.Content(places.Change{Path: c.Path, Old: c.New, New: s.state.Files[c.Path]})
	if err == nil && isReformatting(since) {
		c.New = places.VersionOf(since.New)
	}
}

// recordApplied puts on record an attempt that the place already has. It returns the proposal's ID, or 0 after a veto.
func (g *Guard) recordApplied(ctx context.Context, a proposals.Attempt, via string) (int, error) {
	gate, err := g.gate(ctx)
	if err == nil {
		gitops.SortChanges(a.Changes)
		a, err = g.masked(ctx, withBase(a))
	}
	if err != nil {
		return 0, err
	}
	p, err := gate.RecordYes(ctx, a, via)
	if err != nil || p.State != ledger.Applied {
		return 0, err
	}
	return p.ID, nil
}

// recordNo records a denial. It records only the files of a command whose change is unknown, and of a memory, which may
// be a fact that the person does not want kept.
func (s *settlement) recordNo(ctx context.Context, q *question, a proposals.Attempt) error {
	files := q.Files[s.place.Dir]
	switch {
	case s.isAboutMemory(q):
		a.Title, a.Asked = "Write to the memory", ""
	case len(q.Shown) == 0:
		a.Title = "Run a command that writes " + texts.SomeOf(files)
	default:
		a.Changes = q.Shown
	}
	gate, err := s.gate(ctx)
	if err == nil {
		a, err = s.masked(ctx, withBase(a))
	}
	if err == nil {
		_, err = gate.RecordNo(ctx, a, files, withoutSecrets(q.Words))
	}
	return errors.Join(err, s.dropCommandOf(q))
}

// proposeShown makes a proposal of an edit that a program refused in the person's place.
func (s *settlement) proposeShown(ctx context.Context, q *question, a proposals.Attempt) (err error) {
	if a.Changes = q.Shown; len(a.Changes) > 0 {
		var o Outcome
		if o, err = s.propose(ctx, withBase(a)); err != nil {
			return err
		}
		o.author = q.Author
		s.tellAuthor(ctx, o, "was not changed")
	}
	return s.dropCommandOf(q)
}

func (g *Guard) dropCommandOf(q *question) (err error) {
	for _, c := range g.commandFiles() {
		if c.Question == q.ID {
			err = errors.Join(err, os.Remove(g.commandFile(c.ID).Path()))
		}
	}
	return err
}

// takeBack makes a proposal of what a tool has changed with no person's answer, and puts the files back.
func (s *settlement) takeBack(ctx context.Context, q *question) error {
	var asked []places.Change
	for _, c := range slices.Backward(s.askedBy(q.ID)) {
		asked = append(asked, *c)
	}
	undoing, err := s.undoing(ctx, asked)
	isBusy := func(c gitops.Change) bool { return slices.Contains(s.undecided, c.Path) }
	if err != nil || len(undoing) == 0 || slices.ContainsFunc(undoing, isBusy) {
		return nil // later work is in its way, so it stays, and is unclaimed
	}
	s.history.Changes = slices.DeleteFunc(s.history.Changes, func(c places.Change) bool { return c.Question == q.ID })
	s.ended = append(s.ended, &command{Line: shell.Command{Moves: q.Moves}})
	before := len(s.putBack)
	err = s.proposeAndPutBack(ctx, q.Author, change.Inverse(undoing))
	if len(s.putBack) > before {
		s.putBack[before].wasBypassed = true
	}
	return err
}
