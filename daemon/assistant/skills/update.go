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

// An update plans the one proposal that brings a skill of the home up to date with its source.
// A first import is an update of a skill that has no files and no record.
type update struct {
	*Importer
	source          *Source
	from            *SourceSkill
	to              homeSkill
	isUpdateCommand bool // `assent skill update`, which does not list again what can never be imported

	newRecord record
	theirs    map[string]sourceFile // the source's files that can be imported, by name
	files     []File
	omitted   []Omission
	kept      []Omission
}

// plan adds the update to the importer's plan, or returns why the whole skill is refused.
func (u *update) plan(ctx context.Context) (refusal string, err error) {
	u.newRecord = record{recordFormat, u.source.originOf(u.from), u.source.commit, map[string]gitops.Hash{}}
	maps.Copy(u.newRecord.Files, u.to.record.Files)
	private, err := u.source.privateFiles(ctx, u.view.Repo, u.from)
	if err != nil {
		return "", fmt.Errorf("finding what git ignores in %s: %w", u.from.Name, err)
	}
	if refusal := u.readTheirs(private); refusal != "" {
		return refusal, nil
	}
	isInSource := func(name string) bool { return slices.Contains(u.from.names, name) }
	deleted := slices.DeleteFunc(slices.Sorted(maps.Keys(u.to.record.Files)), isInSource)
	for _, name := range slices.Concat(u.from.names, deleted) {
		if _, canImport := u.theirs[name]; !canImport && isInSource(name) {
			continue
		}
		if err := u.updateFile(ctx, name); err != nil {
			return "", err
		}
	}
	for len(u.files) > precheck.MaxFiles-1 { // which leaves room for the record
		u.drop(len(u.files)-1, fmt.Sprintf("a proposal holds %d files; run `assent skill update` once it is applied",
			precheck.MaxFiles))
	}
	if refusal, err := u.dropVetoed(ctx); refusal != "" || err != nil {
		return refusal, err
	}
	u.addToPlan()
	return "", nil
}

// readTheirs reads the skill's files into u.theirs, and lists in u.omitted those that are refused, such as
// the private ones. If SKILL.md is refused, it returns the reason.
func (u *update) readTheirs(private map[string]string) (refusal string) {
	u.theirs = map[string]sourceFile{}
	if !u.isUpdateCommand {
		u.omitted = slices.Clone(u.from.leftOut)
	}
	taken := map[string]string{} // by the name in lower case, since some file systems ignore case
	for _, name := range u.from.names {
		f := u.read(u.source, u.from.file(name))
		switch twin, badPath := taken[strings.ToLower(name)], precheck.PathProblem(u.to.Path(name)); {
		case private[name] != "":
			f = sourceFile{refusal: private[name]}
		case badPath != "":
			f = sourceFile{refusal: badPath}
		case strings.EqualFold(path.Base(name), recordFile):
			f = sourceFile{refusal: "assent writes that file itself", neverImportable: true}
		case twin != "":
			f = sourceFile{refusal: u.from.file(twin) + " has taken its name"}
		case name == configs.SkillFile && f.refusal == "":
			if _, err := configs.ParsePlaybook(u.to.Path(name), f.text); err != nil {
				return err.Error()
			}
		}
		switch {
		case f.refusal == "":
			u.theirs[name], taken[strings.ToLower(name)] = f, name
			if !f.isCommitted {
				u.newRecord.Commit = ""
			}
		case name == configs.SkillFile:
			return f.refusal
		case !u.isUpdateCommand || !f.neverImportable || u.to.record.Files[name] != "":
			u.omitted = append(u.omitted, Omission{u.from.file(name), f.refusal})
		}
	}
	return ""
}

// drop takes u.files[n] out of the proposal.
func (u *update) drop(n int, reason string) {
	name := strings.TrimPrefix(u.files[n].To, u.to.Dir+"/")
	u.omitted = append(u.omitted, Omission{u.from.file(name), reason})
	u.files = slices.Delete(u.files, n, n+1)
	u.postpone(name)
}

// postpone keeps a file's old hash in the new record, so that the next update tries the source's change again.
func (u *update) postpone(name string) {
	u.newRecord.Files[name] = u.to.record.Files[name]
	if u.newRecord.Files[name] == "" {
		delete(u.newRecord.Files, name)
	}
}

// dropVetoed drops the files that the pre-check would veto, and returns the reason if the veto is of the whole
// skill. The files are checked together, since text may have moved from one to another.
func (u *update) dropVetoed(ctx context.Context) (refusal string, err error) {
	for len(u.withRecord()) > 0 {
		reason, file, err := u.precheck(ctx, u.withRecord())
		n := slices.IndexFunc(u.files, func(f File) bool { return f.To == file })
		if reason == "" || n < 0 || file == u.to.Path(configs.SkillFile) {
			return reason, err
		}
		u.drop(n, reason)
	}
	return "", nil
}

// withRecord returns u.files and the new record. It returns nothing if no file changes and the
// origin is the same: a new commit in the source is not worth a proposal by itself.
func (u *update) withRecord() []File {
	if len(u.files) == 0 && u.to.record.origin == u.newRecord.origin {
		return nil
	}
	return append(slices.Clone(u.files), File{
		To: u.to.Path(recordFile), Replaces: slices.Contains(u.to.Files, recordFile),
		text: texts.IndentedJSON(u.newRecord) + "\n",
	})
}

func (u *update) addToPlan() {
	u.leaveOutAll(u.omitted)
	u.Kept = append(u.Kept, u.kept...)
	u.origins = append(u.origins, u.newRecord.origin)
	u.files = u.withRecord()
	if len(u.files) == 0 {
		return
	}
	title := "Import the skill " + u.to.Name
	if u.to.hasRecord() {
		title = "Update the skill " + u.to.Name
	}
	u.propose(tool, title, u.justification(title), u.files)
	for name, f := range u.theirs {
		if u.newRecord.Files[name] == hashOf(f.text) {
			u.baseTexts = append(u.baseTexts, f.text)
		}
	}
}

func (u *update) justification(title string) string {
	text := fmt.Sprintf("%s. The owner ran assent import on %s.", title, u.source.label)
	if u.isUpdateCommand {
		text = fmt.Sprintf("%s to what %s now has. The owner ran assent skill update.", title, u.source.label)
	}
	if u.newRecord.Commit != "" {
		text += fmt.Sprintf(" It is at commit %s there.", u.newRecord.Commit)
	}
	const maxListed = 10
	for _, k := range u.kept[:min(len(u.kept), maxListed)] {
		text += fmt.Sprintf("\n\n%.200s: %s.", texts.OneLine(k.Path), k.Reason)
	}
	if more := len(u.kept) - maxListed; more > 0 {
		text += fmt.Sprintf("\n\nThe owner's version also stands in %d more files.", more)
	}
	return text
}
