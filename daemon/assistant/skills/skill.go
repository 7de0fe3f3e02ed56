package skills

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/gitops"
	"assent/texts"
)

// An update makes the one proposal that brings a skill to what its source now has. A first import is one too.
type update struct {
	*Importer
	source  *Source
	offer   *Offer
	skill   configs.Skill
	exists  bool
	last    origin
	isAgain bool // `skill update` makes it, so what can never come, such as a picture, has been reported

	next    record
	theirs  map[string]content // the source's files that can be read, by name
	files   []File
	omitted []Omission
	kept    []Omission
}

// plan adds the update to the importer's plan, or returns why the skill cannot come at all.
func (u *update) plan(ctx context.Context) (refusal string, err error) {
	u.next = record{format, u.source.place, u.offer.Path, u.source.commit, map[string]gitops.Hash{}}
	maps.Copy(u.next.Files, u.last.Files)
	private, err := u.source.privateFiles(ctx, u.local.repo, u.offer)
	if err != nil {
		return "", fmt.Errorf("finding what git ignores in %s: %w", u.offer.Name, err)
	}
	if refusal := u.readAll(private); refusal != "" {
		return refusal, nil
	}
	names := slices.DeleteFunc(slices.Clone(u.offer.names), func(name string) bool {
		_, canCome := u.theirs[name]
		return !canCome
	})
	for _, name := range slices.Sorted(maps.Keys(u.last.Files)) {
		if !slices.Contains(u.offer.names, name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if err := u.carryOver(ctx, name); err != nil {
			return "", err
		}
	}
	for len(u.files) > precheck.MaxFiles-1 { // and the record
		u.drop(len(u.files)-1, fmt.Sprintf("a proposal holds %d files; run `assent skill update` once it is applied",
			precheck.MaxFiles))
	}
	if refusal, err := u.screen(ctx); refusal != "" || err != nil {
		return refusal, err
	}
	u.finish()
	return "", nil
}

const notTheirs = "assent writes that file itself"

func (u *update) readAll(private map[string]string) (refusal string) {
	u.theirs = map[string]content{}
	if !u.isAgain {
		u.omitted = slices.Clone(u.offer.leftOut)
	}
	taken := map[string]string{}
	for _, name := range u.offer.names {
		c := u.read(u.source, u.offer.from(name))
		switch twin, outside := taken[strings.ToLower(name)], precheck.PathProblem(u.skill.Path(name)); {
		case private[name] != "":
			c.objection = private[name]
		case outside != "":
			c.objection = outside
		case strings.EqualFold(path.Base(name), recordFile):
			c.objection = notTheirs
		case twin != "":
			c.objection = u.offer.from(twin) + " has taken its name"
		case name == configs.SkillFile && c.objection == "":
			if _, err := configs.ParsePlaybook(u.skill.Path(name), c.text); err != nil {
				c.objection = err.Error()
			}
		}
		switch {
		case c.objection == "":
			if u.theirs[name], taken[strings.ToLower(name)] = c, name; !c.isCommitted {
				u.next.Commit = ""
			}
		case name == configs.SkillFile:
			return c.objection
		case !u.isAgain || c.objection != notText && c.objection != notTheirs || u.last.Files[name] != "":
			u.omitted = append(u.omitted, Omission{u.offer.from(name), c.objection})
		}
	}
	return ""
}

// drop takes a file out of the proposal. The record stays as it was, so that the next update tries it again.
func (u *update) drop(n int, reason string) {
	name := strings.TrimPrefix(u.files[n].To, u.skill.Dir+"/")
	u.omitted = append(u.omitted, Omission{u.offer.from(name), reason})
	u.files = slices.Delete(u.files, n, n+1)
	if delete(u.next.Files, name); u.last.Files[name] != "" {
		u.next.Files[name] = u.last.Files[name]
	}
}

// screen drops the files that the pre-check would veto. They are judged together, since text may move between them.
func (u *update) screen(ctx context.Context) (refusal string, err error) {
	for len(u.files) > 0 {
		reason, file, err := u.objection(ctx, slices.Concat(u.files, u.record()))
		n := slices.IndexFunc(u.files, func(f File) bool { return f.To == file })
		if reason == "" || n < 0 || file == u.skill.Path(configs.SkillFile) {
			return reason, err
		}
		u.drop(n, reason)
	}
	return "", nil
}

// record returns the change of the skill's record, if one is due. A new commit of the source is not worth a
// proposal by itself. A skill that is added from no commit has none: it is proposed as just its files.
func (u *update) record() []File {
	hasRecord := u.last.Files != nil && u.last.proposal == 0
	isWrong := u.last.isLost || hasRecord && (u.last.Source != u.next.Source || u.last.Path != u.next.Path)
	if !u.exists && u.next.Commit == "" || len(u.files) == 0 && !isWrong {
		return nil
	}
	file := u.skill.Path(recordFile)
	text := texts.IndentedJSON(u.next) + "\n"
	return []File{{To: file, Replaces: slices.Contains(u.skill.Files, recordFile), text: text}}
}

func (u *update) finish() {
	for _, o := range u.omitted {
		u.leaveOut(o.Path, o.Reason)
	}
	u.Kept = append(u.Kept, u.kept...)
	s := step{source: given{u.next.Source, u.next.Path, u.last.proposal}, isBare: len(u.record()) == 0}
	if u.files = slices.Concat(u.files, u.record()); len(u.files) > 0 {
		title, justification := u.words()
		s.request = u.request(title, justification, u.files)
		for name, c := range u.theirs {
			if u.next.Files[name] == hashOf(c.text) {
				s.texts = append(s.texts, c.text)
			}
		}
	}
	u.steps = append(u.steps, s)
}

func (u *update) words() (title, justification string) {
	title = "Import the skill " + u.skill.Name
	if u.last.Files != nil {
		title = "Update the skill " + u.skill.Name
	}
	justification = fmt.Sprintf("%s. The owner ran assent import on %s.", title, u.source.Origin)
	if u.isAgain {
		justification = fmt.Sprintf("%s to what %s now has. The owner ran assent skill update.", title, u.source.Origin)
	}
	if u.next.Commit != "" {
		justification += fmt.Sprintf(" It is at commit %s there.", u.next.Commit)
	}
	const mostNamed = 10
	for _, k := range u.kept[:min(len(u.kept), mostNamed)] {
		justification += fmt.Sprintf("\n\n%.200s: %s.", texts.OneLine(k.Path), k.Reason)
	}
	if more := len(u.kept) - mostNamed; more > 0 {
		justification += fmt.Sprintf("\n\nThe owner's version also stands in %d more files.", more)
	}
	return title, justification
}
