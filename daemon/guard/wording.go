package guard

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops/ledger"
	"assent/texts"
)

// A wording is what the person reads beside the agent's own diff or command line. An agent shows about ten lines.
type wording struct {
	about    []string // what the files steer
	warnings []string // what they must have seen before they say yes
	tips     []string
}

func (w wording) String() string {
	lines := slices.Concat(w.about, w.warnings, w.tips)
	for i, line := range lines {
		lines[i] = texts.OneLine(line)
	}
	return "assent: " + strings.Join(lines, "\n")
}

func (call *hookCall) wording(ctx context.Context, q *question, findings []ledger.Finding) (w wording) {
	const maxFindings = 4
	var files []string
	for _, dir := range q.places() {
		files = append(files, inPlace(call.places.At(dir), q.Files[dir])...)
	}
	p := call.places.At(q.places()[0])
	file := q.Files[p.Dir][0]
	w.about = []string{call.roleOf(ctx, p, file) + "."}
	if len(files) > 1 {
		w.about = append(w.about, "These steer agents too: "+call.shownAll(files[1:])+".")
	}
	for _, f := range findings[:min(len(findings), maxFindings)] {
		where := fmt.Sprint("line ", cmp.Or(f.OldLine, f.Line))
		if len(q.Shown) > 1 {
			where = path.Base(f.Path)
		}
		w.warnings = append(w.warnings, fmt.Sprintf("%s, %s: %s", strings.ToUpper(f.Severity), where, f.Message))
	}
	if more := len(findings) - maxFindings; more > 0 {
		w.warnings = append(w.warnings, "It has "+texts.Count(more, "more finding")+".")
	}
	if hosts := call.conversationOf(q.Author).hosts(); hosts != "" {
		w.warnings = append(w.warnings, "Before this, the conversation read "+hosts+". Is this what you asked for?")
	}
	if isThere(filepath.Join(p.Dir, configs.SettingsPath)) && len(call.Approvers(ctx, p.Dir)) > 0 {
		w.warnings = append(w.warnings, "A yes here is not signed, so the project's approvers must still approve it.")
	}
	if p.Rules().Settings.Critic.Enabled {
		w.tips = append(w.tips, "Your critic has not read it.")
	}
	if command := call.allowCommand(files[0]); command != "" && len(findings) == 0 {
		w.tips = append(w.tips, "To let it draft this skill unasked: "+command)
	}
	return w
}

// allowCommand returns the command that allows the skill which a file belongs to, or "" if it belongs to none.
func (call *hookCall) allowCommand(file string) string {
	skill := proposals.SkillOf(filepath.ToSlash(call.shown(file)))
	if skill == "" {
		return ""
	}
	return "assent guard allow " + pathWord(skill)
}

// roleOf says what a file steers.
func (call *hookCall) roleOf(ctx context.Context, p *places.Place, file string) string {
	rules, name, where := p.Rules(), call.shown(filepath.Join(p.Dir, file)), "in "+texts.HomePath(p.Dir)
	if p.IsAgents() || p.IsBroad() {
		where = "in all your projects"
	} else if p == call.places.In(ctx, call.Dir) {
		where = "in this project"
	}
	if !rules.Guards.IsFolder() && rules.AgentPath(file) != file {
		where += ", and wherever a link or an import leads to it"
	}
	switch skill := proposals.SkillOf(rules.AgentPath(file)); {
	case proposals.IsMemory(rules, file):
		return path.Base(file) + " is a memory, which later conversations are given"
	case rules.Reading(file) != nil:
		return fmt.Sprintf("%s sets what %s may do %s", name, rules.Reading(file).Title, where)
	case skill != "":
		return fmt.Sprintf("%s belongs to the skill %s, which agents follow %s", name, path.Base(skill), where)
	case rules.Loading(file) != nil, rules.Reaches(file) == configs.Executed:
		return name + " is code that agents run " + where
	case file == configs.SettingsPath:
		return name + " says what assent guards " + where
	}
	return name + " instructs agents " + where
}
