package guard

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/configs/agents"
	"assent/critic/findings"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
	"assent/texts"
)

// This file records the changes that stay on disk, and chooses which of them the owner hears of.

// record accepts a file's new version, and adds the change to the history. before is git's state at the old version.
func (s *settlement) record(ctx context.Context, c gitops.Change, before gitops.Position, how places.Change) error {
	s.noteVanished(ctx, c, before)
	if err := s.accept(c.Path, c.New); err != nil {
		return err
	}
	if how.Way == places.Seen {
		c = s.sinceReadable(c)
	}
	return s.addToHistory(c, how)
}

// sinceReadable joins c to the seen change before it, if that left settings that do not parse, as a typing error does.
// Compared with those, everything in the mended file would be new.
func (s *settlement) sinceReadable(c gitops.Change) gitops.Change {
	isUnreadable := func(f ledger.Finding) bool { return f.Rule == findings.UnreadableRule }
	for i, earlier := range slices.Backward(s.history.Changes[:s.recorded]) {
		if earlier.Path != c.Path {
			continue
		}
		old, err := s.place.Load(earlier.Old)
		if err == nil && earlier.Way == places.Seen && slices.ContainsFunc(earlier.Findings, isUnreadable) {
			c.Old, s.history.Changes, s.recorded = old, slices.Delete(s.history.Changes, i, i+1), s.recorded-1
		}
		break
	}
	return c
}

func (s *settlement) addToHistory(c gitops.Change, how places.Change) (err error) {
	how.Path, how.Time = c.Path, s.Now().UTC().Truncate(time.Second)
	if how.Old, err = s.place.Save(c.Old); err == nil {
		how.New, err = s.place.Save(c.New)
	}
	s.history.Changes = append(s.history.Changes, how)
	return err
}

// noteVanished looks for the approved changes that c takes out before they were committed, as a reset does, or an
// editor that saves what it had loaded earlier. An edit that only rewords such a change is the owner's business.
func (s *settlement) noteVanished(ctx context.Context, c gitops.Change, before gitops.Position) {
	for i, earlier := range s.history.Changes {
		if earlier.Path != c.Path || earlier.Way != places.Approved {
			continue
		}
		approved, err := s.place.Content(earlier)
		if err != nil || !change.HasAll(c.Old, approved) || change.HasAny(c.New, approved) {
			continue
		}
		isUndone := isSame(c.New, approved.Old)
		if step := s.stepFrom(ctx, places.Evidence{Git: before}); step != nil {
			isUndone = (isUndone || isSame(c.New, step.FileAt(step.now.Head, c.Path))) &&
				!step.isInGit(ctx, c) && !change.HasAny(step.FileAt(before.Head, c.Path), approved)
		}
		if isUndone {
			s.history.Changes[i].Way, s.history.Changes[i].Time = places.Vanished, s.Now().UTC().Truncate(time.Second)
		}
	}
}

// isOnlyApproved reports whether all that a file's old version had besides the committed one is an approved change.
func (s *settlement) isOnlyApproved(c gitops.Change, committed gitops.File) bool {
	return slices.ContainsFunc(s.history.Changes, func(earlier places.Change) bool {
		return earlier.Way == places.Approved && earlier.Path == c.Path &&
			earlier.Old.Hash == committed.Hash && earlier.New.Hash == c.Old.Hash
	})
}

// addFindings runs the rules on the changes that this settlement has recorded. A seen change gets no findings if they
// have been told for the same repository and content, as when a branch is checked out again.
func (s *settlement) addFindings() {
	fresh := s.history.Changes[s.recorded:]
	for i, c := range fresh {
		content, err := s.place.Content(c)
		isUnclaimedToo := func(other places.Change) bool {
			return other.Way == places.Unclaimed && other.Path == c.Path && other.New == c.New
		}
		if c.Way == places.Seen && s.place.Rules().IsDownloaded(c.Path) {
			continue // it is new only to the guard, or the agent's program has updated it
		}
		if err != nil || c.Way == places.Seen && (slices.Contains(s.answered, c.Path) || s.isGenerated(content) ||
			slices.ContainsFunc(s.history.Changes, isUnclaimedToo) || isThere(s.toldPath(c))) {
			continue
		}
		fresh[i].Findings = s.findingsOf(content)
	}
}

func (s *settlement) findingsOf(changes ...gitops.Change) []ledger.Finding {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c gitops.Change) bool {
		return !texts.IsText(c.Old.Data) || !texts.IsText(c.New.Data) || places.IsUnread(c.Old) || isLayout(c)
	})
	found := findings.Find(proposals.PlaceSubject(s.place.Rules(), changes))
	return proposals.ForLedger(slices.DeleteFunc(found, func(f findings.Finding) bool {
		// The agent's own program writes this each time that the person opens a new project.
		return f.Rule == agents.TrustRule && agents.IsMixed(s.place.Rules().AgentPath(f.Path))
	}))
}

func (s *settlement) toldPath(c places.Change) string {
	return s.private("guard", "told", keyOf(s.place.Repository(), c.Path, string(c.New.Hash)))
}

func isThere(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// stayListed is how long a change that needs no decision is listed, once the owner has been told.
const stayListed = 7 * 24 * time.Hour

// listed returns the changes that the owner should know of, newest first: unclaimed ones and those with a finding while
// the file has them, and vanished ones while it does not.
func (s *settlement) listed() (listed []*places.Change) {
	for i, c := range slices.Backward(s.history.Changes) {
		isRepeat := func(later *places.Change) bool {
			return later.Path == c.Path && later.Way == c.Way && later.New == c.New
		}
		isOld := c.Way != places.Unclaimed && c.IsTold && s.Now().Sub(c.Time) > stayListed
		if c.IsKept || isOld || c.Way == places.Approved || c.Way == places.Asked ||
			slices.ContainsFunc(listed, isRepeat) ||
			c.Way == places.Seen && len(s.standingFindings(c)) == 0 {
			continue
		}
		if s.isInFile(c) != (c.Way == places.Vanished) {
			listed = append(listed, &s.history.Changes[i])
		}
	}
	return listed
}

// standingFindings returns those findings of a change that still hold for the accepted version of its file.
func (s *settlement) standingFindings(c places.Change) []ledger.Finding {
	if len(c.Findings) == 0 || c.New.Is(s.state.Files[c.Path]) {
		return c.Findings
	}
	c.New = s.state.Files[c.Path]
	content, err := s.place.Content(c)
	if err != nil {
		return c.Findings
	}
	return slices.DeleteFunc(s.findingsOf(content), func(now ledger.Finding) bool {
		return !slices.ContainsFunc(c.Findings, func(f ledger.Finding) bool { return f.Message == now.Message })
	})
}

// isInFile reports whether the accepted version of a file still has some of a change.
func (s *settlement) isInFile(c places.Change) bool {
	now, nowErr := s.place.Load(s.state.Files[c.Path])
	content, err := s.place.Content(c)
	return err != nil || nowErr != nil || change.HasAny(now, content)
}

// takeNews returns a line or two about the listed changes that the owner has not been told, and marks them as told.
func (s *settlement) takeNews(shown func(string) string) string {
	const maxLines = 2
	untold := slices.DeleteFunc(s.listed(), func(c *places.Change) bool { return c.IsTold })
	slices.SortStableFunc(untold, func(a, b *places.Change) int { return gravity(*b) - gravity(*a) })
	var lines []string
	for i, c := range untold {
		if c.IsTold = true; len(c.Findings) > 0 {
			_ = private.Replace(s.toldPath(*c), nil, false) // at worst it is told again
		}
		if i < maxLines {
			lines = append(lines, "assent: "+s.describe(*c, shown(filepath.Join(s.place.Dir, c.Path))))
		}
	}
	if more := len(untold) - maxLines; more > 0 {
		lines[maxLines-1] += fmt.Sprintf(" `assent status` lists %d more.", more)
	}
	return strings.Join(lines, "\n")
}

func gravity(c places.Change) int {
	if len(c.Findings) > 0 && c.Findings[0].Severity == findings.Danger {
		return 2
	} else if c.Way != places.Seen {
		return 1
	}
	return 0
}

// describe says what a listed change is, and what the owner can do about it. file is its path as they would type it.
func (s *settlement) describe(c places.Change, file string) string {
	word, finding := pathWord(file), sayFindings(s.standingFindings(c))
	switch c.Way {
	case places.Vanished:
		return fmt.Sprintf("%s lacks the change that you approved as proposal %s. "+
			"`assent approve %[2]s` writes it again.", file, s.number(c.Proposal))
	case places.Unclaimed:
		return fmt.Sprintf("%s changed %s. No yes of yours is on record.%s `assent guard keep %s` accepts that, "+
			"and `assent revert %[4]s` takes it out.", file, c.Why, finding, word)
	}
	return fmt.Sprintf("%s has changed without a proposal.%s `assent revert %s` takes that out.", file, finding, word)
}

// sayFindings returns the first finding as a sentence, after a space, and says how many more there are.
func sayFindings(all []ledger.Finding) (said string) {
	if len(all) > 0 {
		said = " " + strings.TrimSuffix(all[0].Message, ".") + "."
	}
	if len(all) > 1 {
		said += fmt.Sprintf(" `assent status` has %s.", texts.Count(len(all)-1, "more finding"))
	}
	return said
}

// pathWord quotes a path for a shell, and leaves a leading ~ for the shell to expand.
func pathWord(file string) string {
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		return "~/" + texts.ShellWord(rest)
	}
	return texts.ShellWord(file)
}

// firstLine returns the one line for a first visit to a project whose settings give an agent power, or "".
func (s *settlement) firstLine(shown func(string) string) string {
	var settings []gitops.Change
	for name, found := range s.scan.Found {
		if s.place.Tree != nil && s.place.Rules().Reading(name) != nil && !strings.Contains(name, ".local.") {
			settings = append(settings, gitops.Change{Path: name, New: found.File})
		}
	}
	found := slices.DeleteFunc(s.findingsOf(settings...), func(f ledger.Finding) bool {
		return f.Severity != findings.Danger || strings.Contains(f.Message, "assent")
	})
	if len(found) == 0 || s.place.Kind.IsFolder() || s.place.Repository() != s.place.Dir {
		return ""
	}
	line := fmt.Sprintf("assent now guards this project, as it is. In %s:%s",
		shown(filepath.Join(s.place.Dir, found[0].Path)), sayFindings(found[:1]))
	if len(found) > 1 {
		line += fmt.Sprintf(" Its settings have %s.", texts.Count(len(found)-1, "more such danger"))
	}
	return line
}
