package guard

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/guard/places"
	"assent/daemon/guard/shell"
	"assent/gitops"
	"assent/texts"
)

// A settlement is a place under its lock, whose files have been compared with its accepted copy.
//
// Each file that differs is settled in one of four ways:
//
//	seen       no command can have changed it, or the change is git's or harmless: it is accepted
//	undecided  a command that may be writing it is still running: it is left for the last such command to end
//	an agent's a short command changed it, or one that names it: see [settlement.land]
//	unclaimed  anything else: it is accepted, and listed until the owner keeps or reverts it
type settlement struct {
	*Guard
	place   *places.Place
	scan    *places.Scan
	state   places.State
	history places.History

	running, ended []*command
	recorded       int  // where in the history this settlement's changes begin
	isNew          bool // the place had no accepted copy
	undecided      []string
	answered       []string // the files that changed only by what the person told the agent's own program
	putBack        []Outcome
	discarded      []string // the private copies of uncommitted work that a command's git has discarded

	openRepo *repository // the place's own repository, once it is needed
}

// withPlace locks a place, settles its files, calls do, and stores the result. ended has the commands that end now.
func (g *Guard) withPlace(
	ctx context.Context, p *places.Place, scope places.Scope, ended []*command, do func(*settlement) error,
) error {
	lock, err := p.Lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	s := &settlement{Guard: g, place: p}
	defer s.closeRepo()
	if err := s.read(ctx, scope, ended); err != nil {
		return err
	}
	before := s.fingerprint()
	switch {
	case s.isNew:
		err = s.takeOn(ctx)
	case s.isRemoved():
		clear(s.state.Files)
		clear(s.state.Pending)
	default:
		err = s.settleAll(ctx)
	}
	if err != nil {
		return err
	}
	s.disownUnanswered()
	s.addFindings()
	return cmp.Or(do(s), s.store(before))
}

// read scans the files, and only then lists the commands: one that has written a file had its own file before.
func (s *settlement) read(ctx context.Context, scope places.Scope, ended []*command) (err error) {
	if !s.place.IsKnown() {
		if err := s.moveFormer(ctx, s.place); err != nil {
			return err
		}
	}
	if s.scan, err = s.place.Scan(ctx, scope); err != nil {
		return err
	} else if s.history, err = s.place.History(); err != nil {
		return err
	}
	s.state, s.isNew, s.recorded = s.scan.State, s.scan.State.Dir == "", len(s.history.Changes)
	s.ended = ended
	for _, c := range s.commands() {
		_, isHere := c.Watched[s.place.Dir]
		switch {
		case !isHere, slices.ContainsFunc(ended, func(e *command) bool { return e.ID == c.ID }):
		case c.doubt != "":
			s.ended = append(s.ended, c)
		default:
			s.running = append(s.running, c)
		}
	}
	if s.place.HasFailed() {
		s.ended = append(s.ended, &command{Line: shell.Command{MayWrite: true}, doubt: afterFailure})
	}
	return nil
}

// takeOn accepts a new place's files as they are.
func (s *settlement) takeOn(ctx context.Context) error {
	for name, found := range s.scan.Found {
		if err := s.accept(name, found.File); err != nil {
			return err
		}
	}
	s.lookAfterGonePlaces(ctx)
	return nil
}

// isRemoved reports whether the place has been removed or moved as a whole, which is no edit of its files.
func (s *settlement) isRemoved() bool {
	hasFile := slices.ContainsFunc(slices.Collect(maps.Values(s.scan.Found)), places.Found.Exists)
	wasTree := s.state.Git != gitops.Position{} && s.place.Tree == nil && !s.place.IsAgents()
	return s.place.IsGone() || wasTree && !hasFile && len(s.scan.Differing()) == len(s.state.Files)
}

// accept makes f the accepted version of a file.
func (s *settlement) accept(name string, f gitops.File) error {
	version, err := s.place.Save(f)
	if found := s.scan.Found[name]; found.Version.Is(version) {
		version = found.Version
		s.state.NotePermissions(name, found)
	}
	if s.state.Files[name] = version; !f.Exists() {
		delete(s.state.Files, name)
	}
	return err
}

func (s *settlement) settleAll(ctx context.Context) error {
	changes := s.changes()
	maps.DeleteFunc(s.state.Pending, func(name string, _ places.Evidence) bool {
		return !slices.Contains(gitops.Paths(changes), name)
	})
	if err := s.followGit(ctx); err != nil {
		return err
	}
	edits := map[claim][]gitops.Change{}
	for _, c := range changes {
		evidence := s.state.Pending[c.Path]
		delete(s.state.Pending, c.Path)
		edit, by, err := s.settleOne(ctx, c, evidence)
		if err != nil {
			return err
		} else if by != nil {
			edits[*by] = append(edits[*by], edit)
		}
	}
	for by, changes := range edits {
		if err := s.land(ctx, by, changes); err != nil {
			return err
		}
	}
	return nil
}

// changes returns how the steering files differ from the accepted copy.
//
// A changed file may import or name other files than it did. While such a change may yet be put back, the files that
// it no longer names still count, and those that it newly names do not.
func (s *settlement) changes() (changes []gitops.Change) {
	differing := s.scan.Differing()
	isBuiltIn := func(name string) bool {
		return name == configs.SettingsPath || agents.IsSteering(s.place.Rules().AgentPath(name))
	}
	mayBePutBack := len(s.running)+len(s.ended)+len(s.state.Pending) > 0 && slices.ContainsFunc(differing, isBuiltIn)
	for name, found := range s.scan.Found {
		if found.Exists() && !slices.Contains(differing, name) {
			s.state.Files[name] = found.Version // only its time is new
			s.state.NotePermissions(name, found)
		}
	}
	for _, name := range differing {
		old, err := s.place.Load(s.state.Files[name])
		if err != nil {
			old = places.Unread("the accepted copy is lost")
		}
		switch {
		case mayBePutBack && !old.Exists() && !isBuiltIn(name):
			s.undecided = append(s.undecided, name)
		case !mayBePutBack && !s.place.Steers(name):
			delete(s.state.Files, name)
		default:
			changes = append(changes, gitops.Change{Path: name, Old: old, New: s.scan.Found[name].File})
		}
	}
	return changes
}

// settleOne settles one file. If the change is an agent's, it returns that, from the version that is to be put back.
func (s *settlement) settleOne(
	ctx context.Context, c gitops.Change, evidence places.Evidence,
) (edit gitops.Change, _ *claim, err error) {
	if len(evidence.Ended) == 0 && evidence.Git == (gitops.Position{}) {
		evidence.Git = s.state.Git
	}
	if len(s.running)+len(s.ended)+len(evidence.Ended) == 0 || s.predatesCommands(c, evidence) {
		return edit, nil, s.record(ctx, c, evidence.Git, places.Change{Way: places.Seen})
	}
	edit, why, err := s.withoutGitsPart(ctx, c, evidence)
	if err != nil {
		return edit, nil, err
	}
	if edit = s.withoutHarmless(ctx, edit, evidence); edit.Old.Equal(edit.New) {
		return edit, nil, s.record(ctx, c, evidence.Git, places.Change{Way: places.Seen})
	}
	s.addEvidence(&evidence, edit)
	isClaimed := evidence.Author != nil && evidence.Left.Is(places.VersionOf(edit.New)) && why == "" &&
		!places.IsUnread(edit.Old) && !places.IsUnread(edit.New)
	mayBeWriting := func(r *command) bool {
		isRival := s.Now().Sub(r.Started) < shortCommand && (!evidence.IsNamed || r.Line.OnlyMovesGit())
		return !slices.Contains(evidence.Ended, r.ID) && (!isClaimed || isRival || r.names(s.place, c.Path))
	}
	switch {
	case slices.ContainsFunc(s.running, mayBeWriting) && (!isClaimed || !s.isAsShown(evidence, edit)):
		s.state.Pending[c.Path], s.undecided = evidence, append(s.undecided, c.Path)
		return edit, nil, nil
	case isClaimed:
		return edit, &claim{*evidence.Author, evidence.Question, evidence.Suspects > 1}, nil
	}
	if s.areAllowed(s.place, c.Path) && len(s.findingsOf(edit)) == 0 { // whoever made it, it may stay
		return edit, nil, s.record(ctx, edit, evidence.Git, places.Change{Way: places.Seen})
	}
	unclaimed := places.Change{Way: places.Unclaimed, Why: cmp.Or(why, s.doubtAbout(edit))}
	return edit, nil, s.record(ctx, edit, evidence.Git, unclaimed)
}

// isAsShown reports whether an edit is exactly what a person was asked about, so no other command has a part in it.
func (s *settlement) isAsShown(e places.Evidence, edit gitops.Change) bool {
	q := s.question(e.Question)
	return q != nil && !q.isUnforeseen(edit)
}

// addEvidence adds what the commands that have just ended show about an edit.
func (s *settlement) addEvidence(e *places.Evidence, edit gitops.Change) {
	for _, c := range s.ended {
		if !slices.Contains(e.Ended, c.ID) {
			e.Ended = append(e.Ended, c.ID)
		}
		e.MayWrite = e.MayWrite || c.Line.MayWrite || !c.Line.OnlyMovesGit()
		isNamed := c.names(s.place, edit.Path)
		if c.doubt != "" || !isNamed && (c.isLong(s.Now(), edit) || c.Line.IsBackground) || s.isBeforeItRan(c, edit) {
			continue
		}
		e.Left, e.Question = places.VersionOf(edit.New), cmp.Or(e.Question, c.Question)
		e.Suspects++
		// If the file differed before the command began, some of the change is someone else's.
		if !slices.Contains(c.Watched[s.place.Dir].Differing, edit.Path) && (e.Author == nil || isNamed && !e.IsNamed) {
			e.Author, e.IsNamed = &c.Author, isNamed
		}
	}
}

// isBeforeItRan reports whether a file last changed while a command still waited for the person's permission.
func (s *settlement) isBeforeItRan(c *command, edit gitops.Change) bool {
	return edit.New.Exists() && s.scan.Found[edit.Path].Changed.Before(c.permitted) &&
		c.sourceOf(filepath.Join(s.place.Dir, edit.Path)) == ""
}

// predatesCommands reports whether a file that has no accepted copy is only newly noticed, as in a folder where no
// agent had worked.
func (s *settlement) predatesCommands(c gitops.Change, evidence places.Evidence) bool {
	const clockError = 20 * time.Millisecond // a file's time comes from a coarser clock
	changed := s.scan.Found[c.Path].Changed
	if changed.Nanosecond() == 0 { // the file system counts in seconds
		changed = changed.Add(2 * time.Second)
	}
	mayHaveMade := func(command *command) bool {
		return changed.After(command.Started.Add(-clockError)) ||
			command.sourceOf(filepath.Join(s.place.Dir, c.Path)) != ""
	}
	return !c.Old.Exists() && len(evidence.Ended) == 0 &&
		!slices.ContainsFunc(slices.Concat(s.running, s.ended), mayHaveMade)
}

// doubtAbout says why an edit that a command may have made is not taken for the agent's.
func (s *settlement) doubtAbout(edit gitops.Change) string {
	if places.IsUnread(edit.Old) || places.IsUnread(edit.New) {
		return "during an agent's command, and a version of it is too large or lost, so it cannot be put back"
	}
	for _, c := range s.ended {
		switch {
		case c.doubt != "":
			return c.doubt
		case c.Line.IsBackground:
			return duringBackground
		case s.isBeforeItRan(c, edit):
			return duringQuestion
		}
	}
	return duringLong
}

// store writes the history and the accepted copy, where they differ from the fingerprint before.
func (s *settlement) store(before [2]string) error {
	if s.state.Git != s.scan.Git && !s.place.IsGone() || s.isNew {
		s.state.Git, s.state.Tracked, s.state.Time = s.scan.Git, s.scan.Tracked, time.Now()
	}
	s.state.Reached = s.place.Reached()
	s.state.HasNews = slices.ContainsFunc(s.listed(), func(c *places.Change) bool { return !c.IsTold })
	after := s.fingerprint()
	if after[0] != before[0] {
		if err := s.place.SetHistory(&s.history); err != nil {
			return err
		}
	}
	if after[1] != before[1] || s.isNew {
		if err := s.place.SetState(s.state); err != nil {
			return err
		}
		s.place.DropCopies(s.state, s.history)
	}
	if s.place.HasFailed() {
		s.place.SetFailed(false)
	}
	return nil
}

func (s *settlement) fingerprint() [2]string {
	return [2]string{texts.JSON(s.history), texts.JSON(s.state)}
}

// accepted returns a file as the owner has it: without any change that is undecided.
func (s *settlement) accepted(name string) (gitops.File, error) {
	if slices.Contains(s.undecided, name) {
		return s.place.Load(s.state.Files[name])
	}
	return s.place.Read(name)
}
