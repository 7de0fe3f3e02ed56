package reflection

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/narrow"
	"assent/daemon/gate/proposals"
)

// learnFrom proposes what one message teaches, if it teaches anything.
func (r *run) learnFrom(ctx context.Context, m message) error {
	var earlier string
	if len(m.earlier) > 0 {
		earlier = m.earlier[len(m.earlier)-1].words
	}
	remark, err := r.model.ClassifyRemark(ctx, m.words, earlier)
	switch {
	case err != nil:
		return err
	case remark.Kind == narrow.Correction:
		return r.learnRule(ctx, m, remark.Text)
	case remark.Kind == narrow.Success:
		return r.learnSkill(ctx, m)
	}
	return r.learnNews(ctx, m)
}

// learnRule notes a correction the first time, and proposes its rule the second.
func (r *run) learnRule(ctx context.Context, m message, rule string) error {
	var rules []string
	for _, c := range r.state.Corrections {
		if c.Source != m.Source { // which a run that was cut off may have noted
			rules = append(rules, c.Rule)
		}
	}
	same, err := r.model.FindDuplicate(ctx, rule, rules)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(r.state.Corrections, func(c correction) bool { return c.Rule == same })
	if at < 0 {
		r.state.Corrections = append(r.state.Corrections, correction{m.Source, rule})
		return nil
	}
	if err := r.proposeRule(ctx, rule, r.state.Corrections[at].Source, m.Source); err != nil {
		return err
	}
	r.state.Corrections = slices.Delete(r.state.Corrections, at, at+1)
	return nil
}

// proposeRule proposes a rule that is news, in the place of any that it contradicts.
func (r *run) proposeRule(ctx context.Context, rule string, sources ...Source) error {
	config := r.version.Config
	l := lesson{gist: rule, known: narrow.Rules(config), folder: "playbooks/", title: rule, sources: sources}
	if isOld, err := r.isOld(ctx, l); isOld || err != nil {
		return err
	}
	change, err := r.model.PlaceLearned(ctx, rule)
	if err != nil {
		return err
	}
	l.why = "The owner has made this correction more than once." + change.Note()
	l.edits = []proposals.Edit{{Path: config.Active.Path, Apply: change.Edit(config).Apply}}
	return r.submit(ctx, l)
}

// mostSteps bounds the messages that a procedure is read from.
const mostSteps = 6

var nameWord = regexp.MustCompile(`[a-z0-9]{1,15}`)

// learnSkill proposes the steps that came before a message which says that they worked.
func (r *run) learnSkill(ctx context.Context, m message) error {
	var said []string
	var sources []Source
	for _, step := range m.earlier[max(len(m.earlier)-mostSteps, 0):] {
		said, sources = append(said, step.words), append(sources, step.Source)
	}
	p, err := r.model.ExtractProcedure(ctx, said)
	name := strings.Join(nameWord.FindAllString(strings.ToLower(p.Name), 4), "-")
	if _, isTaken := configs.FindPlaybook(r.version.Tip, name); err != nil || name == "" || isTaken {
		return err
	}
	skill := configs.PlaybookEdit{Description: configs.NewMemory(p.Task).Text}
	skill.Instructions = "---\nname: " + strconv.Quote(name) + "\n---\n\n"
	for i, step := range p.Steps {
		skill.Instructions += fmt.Sprintf("%d. %s\n", i+1, configs.NewMemory(step).Text)
	}
	var known []string
	others, _ := r.version.Config.Others() // the home's notices name those that do not load
	for _, other := range others {
		known = append(known, other.Description)
	}
	return r.propose(ctx, lesson{
		gist: skill.Description, known: known, folder: "skills/" + name + "/",
		title: "Add a skill: " + skill.Description, why: "The owner gave these steps, and said that they worked.",
		sources: append(sources, m.Source),
		edits:   []proposals.Edit{{Path: "skills/" + name + "/SKILL.md", Creates: true, Apply: skill.Apply}},
	})
}
