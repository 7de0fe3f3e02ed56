package skills

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"

	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/texts"
)

// A Plan lists what an import, an update or a removal would do.
type Plan struct {
	Files   []File     `json:"files"`
	LeftOut []Omission `json:"left_out"`
	Kept    []Omission `json:"kept"`   // the home's files in which the owner's edit stands against the source's
	Failed  []Omission `json:"failed"` // the skills that cannot be updated

	steps []step
}

// A File is a file that a plan changes.
type File struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Appended bool   `json:"appended"` // to what the home has there, which stays
	Replaces bool   `json:"replaces"`
	Merged   bool   `json:"merged,omitempty"` // with the owner's edits
	Deleted  bool   `json:"deleted,omitempty"`

	text       string
	executable bool
}

// An Omission is a file or a folder that is not taken from the source.
type Omission struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// A step is one proposal, or only the note of where a skill comes from.
type step struct {
	request proposals.Request // with no edits if there is nothing to propose
	source  given             // zero if it is no skill
	isBare  bool              // the request adds a skill without a record, so that only the note ties it to its source
	texts   []string          // the source's, for the next update to merge from
}

const unchanged = "the home has it already"

func (i *Importer) leaveOut(path, reason string) {
	i.LeftOut = append(i.LeftOut, Omission{i.mask(path), i.mask(reason)})
}

// read returns a file of a source, with an objection if it holds a secret.
func (i *Importer) read(s *Source, name string) content {
	c := s.read(name)
	if found := i.view.Version.Secrets.Find(c.text); len(found) > 0 {
		line := 1 + strings.Count(c.text[:found[0].Start], "\n")
		return content{objection: fmt.Sprintf("line %d holds %s; take that out, and import again", line, found[0].Kind)}
	}
	return c
}

// objection returns why the gate would not take these files, or "", and the path at fault if there is one.
func (i *Importer) objection(ctx context.Context, files []File) (reason, path string, err error) {
	veto, err := i.gate.Precheck(ctx, i.edits(files))
	if veto != nil {
		return fmt.Sprintf("the pre-check's rule %s: %s", veto.Rule, veto.Reason), veto.Path, nil
	} else if errors.Is(err, proposals.ErrInvalid) || errors.Is(err, proposals.ErrConflict) {
		return err.Error(), "", nil
	}
	return "", "", err
}

func (i *Importer) edits(files []File) (all []proposals.Edit) {
	contents := map[string]string{}
	for _, f := range files {
		if _, begun := contents[f.To]; !begun {
			e := proposals.Edit{Path: f.To, Creates: true, Delete: f.Deleted, Executable: f.executable}
			e.Apply = func(old string) (string, error) {
				switch {
				case !f.Appended:
					return f.text, nil
				case old == "":
					return strings.TrimLeft(contents[f.To], "\n"), nil
				}
				return texts.Terminated(old) + contents[f.To], nil
			}
			if !f.Appended {
				e.ReadAt = i.view.Main.Tip
			}
			all = append(all, e)
		}
		contents[f.To] += f.text
	}
	return all
}

func (i *Importer) request(title, justification string, files []File) proposals.Request {
	i.Files = append(i.Files, files...)
	return proposals.Request{
		Tool: tool, Actor: i.owner, Title: title, Justification: justification, Edits: i.edits(files),
	}
}

// Submit sends the plan through the gate, and reports each proposal as it is made. Where one
// with the same change is open already, it reports that.
func (i *Importer) Submit(ctx context.Context, report func(*proposals.Proposal)) error {
	open, err := i.openChanges(ctx)
	if err != nil {
		return err
	}
	for _, s := range i.steps {
		var p *proposals.Proposal
		if len(s.request.Edits) > 0 {
			if p = i.sameAs(s.request, open); p == nil {
				p, err = i.gate.Submit(ctx, s.request)
			}
		}
		if p != nil && s.isBare {
			s.source.Proposal = p.ID
		}
		if s.source.Source != "" { // also after an interruption, which may leave the proposal open
			err = cmp.Or(err, i.local.note(context.WithoutCancel(ctx), s.source, s.texts))
		}
		if err != nil {
			return err
		} else if p != nil {
			report(p)
		}
	}
	return nil
}

// An outcome has the hash that a change leaves each path with. It lacks records,
// which differ whenever the source has a new commit.
type outcome map[string]gitops.Hash

func (o outcome) add(c gitops.Change) {
	if path.Base(c.Path) != recordFile {
		o[c.Path] = c.New.Hash
	}
}

func (i *Importer) openChanges(ctx context.Context) (map[*proposals.Proposal]outcome, error) {
	open := map[*proposals.Proposal]outcome{}
	for _, id := range i.view.Ledger.Open() {
		r, err := i.view.Ledger.Record(id)
		if err != nil {
			return nil, err
		} else if r.Tool != tool && r.Tool != removalTool {
			continue
		}
		p, err := i.view.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		changes, _ := i.view.Batch.Changes(p.Base, p.Commit) // one that cannot be read is the same as none
		open[p] = outcome{}
		for _, c := range changes {
			open[p].add(c)
		}
	}
	return open, nil
}

func (i *Importer) sameAs(req proposals.Request, open map[*proposals.Proposal]outcome) *proposals.Proposal {
	wanted := outcome{}
	for _, e := range req.Edits {
		old, _ := i.view.Version.Tip.File(e.Path) // the gate reports what goes wrong here
		c, _ := e.Change(old)
		wanted.add(c)
	}
	for p, has := range open {
		if len(has) > 0 && maps.Equal(has, wanted) {
			return p
		}
	}
	return nil
}
