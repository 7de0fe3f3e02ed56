package skills

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

// A Plan lists what an import, an update or a removal would do.
type Plan struct {
	Files    []File     `json:"files"`
	LeftOut  []Omission `json:"left_out"`
	Kept     []Omission `json:"kept"`                // the home's files in which the owner's edit wins a conflict
	Failed   []Omission `json:"failed"`              // the skills that cannot be updated
	NoRecord []string   `json:"no_record,omitempty"` // the skills that an update skips, as they have no record

	requests  []proposals.Request
	origins   []origin // to add to the trusted sources
	baseTexts []string // the sources' own texts, for the next update to merge from
}

// A File is a file that a plan changes.
type File struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Appended bool   `json:"appended"` // the text goes at the end of the home's file
	Replaces bool   `json:"replaces"`
	Merged   bool   `json:"merged,omitempty"` // the text includes the owner's edits
	Deleted  bool   `json:"deleted,omitempty"`

	text       string
	executable bool
}

// An Omission is a file or a folder that is not taken from the source.
type Omission struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

const alreadyThere = "the home has it already"

func (i *Importer) leaveOut(path, reason string) {
	i.LeftOut = append(i.LeftOut, Omission{i.mask(path), i.mask(reason)})
}

func (i *Importer) leaveOutAll(omissions []Omission) {
	for _, o := range omissions {
		i.leaveOut(o.Path, o.Reason)
	}
}

// read reads a source's file as [Source.read] does, and also refuses a file that holds a secret.
func (i *Importer) read(s *Source, name string) sourceFile {
	f := s.read(name)
	if found := i.view.Version.Secrets.Find(f.text); len(found) > 0 {
		line := 1 + strings.Count(f.text[:found[0].Start], "\n")
		f = sourceFile{refusal: fmt.Sprintf("line %d holds %s; take that out, and import again", line, found[0].Kind)}
	}
	return f
}

// precheck returns why the gate would refuse these files, or "", and the path at fault if there is one.
func (i *Importer) precheck(ctx context.Context, files []File) (refusal, path string, err error) {
	veto, err := i.gate.Precheck(ctx, i.edits(files))
	if veto != nil {
		return fmt.Sprintf("the pre-check's rule %s: %s", veto.Rule, veto.Reason), veto.Path, nil
	} else if errors.Is(err, proposals.ErrInvalid) || errors.Is(err, proposals.ErrConflict) {
		return err.Error(), "", nil
	}
	return "", "", err
}

// edits turns files into one edit for each path. Texts that are appended to the same path are joined.
func (i *Importer) edits(files []File) (all []proposals.Edit) {
	joined := map[string]string{}
	for _, f := range files {
		_, hasEdit := joined[f.To]
		joined[f.To] += f.text
		e := proposals.Edit{Path: f.To, Creates: true, Delete: f.Deleted, Executable: f.executable}
		e.Apply = func(old string) (string, error) {
			switch {
			case !f.Appended:
				return f.text, nil
			case old == "":
				return strings.TrimLeft(joined[f.To], "\n"), nil
			}
			return texts.Terminated(old) + joined[f.To], nil
		}
		if !f.Appended {
			e.ReadAt = i.view.Main.Tip
		}
		if !hasEdit {
			all = append(all, e)
		}
	}
	return all
}

// propose adds one proposal to the plan.
func (i *Importer) propose(tool, title, justification string, files []File) {
	i.Files = append(i.Files, files...)
	i.requests = append(i.requests, proposals.Request{
		Tool: tool, Actor: i.owner, Title: title, Justification: justification, Edits: i.edits(files),
	})
}

// Submit sends the plan through the gate, and calls report with each proposal. If an open
// proposal makes the same change already, it reports that one and makes no second.
func (i *Importer) Submit(ctx context.Context, report func(*proposals.Proposal)) error {
	if err := i.saveSources(ctx); err != nil { // first, since an interrupted Submit may leave a proposal open
		return err
	}
	open, err := i.openProposals(ctx)
	if err != nil {
		return err
	}
	for _, req := range i.requests {
		var changes []gitops.Change
		for _, e := range req.Edits {
			old, _ := i.view.Version.Tip.File(e.Path) // the gate reports these errors
			c, _ := e.Change(old)
			changes = append(changes, c)
		}
		p := open[changeKey(changes)]
		if p == nil {
			if p, err = i.gate.Submit(ctx, req); err != nil {
				return err
			}
		}
		report(p)
	}
	return nil
}

// saveSources trusts the plan's origins, and stores its base texts outside git. Main never
// holds the source's own text of a file that was merged with the owner's edits.
func (i *Importer) saveSources(ctx context.Context) error {
	for _, text := range i.baseTexts {
		if err := private.Replace(i.baseTextPath(hashOf(text)), []byte(text), false); err != nil {
			return err
		}
	}
	return i.trustedFile().Update(ctx, func(trusted *trustedSources) {
		isInPlan := func(o origin) bool { return slices.Contains(i.origins, o) }
		trusted.Sources = append(slices.DeleteFunc(trusted.Sources, isInPlan), i.origins...)
	})
}

func (i *Importer) baseTextPath(hash gitops.Hash) string {
	return i.view.Repo.Private("skills", string(hash))
}

// openProposals returns the open proposals of this package's tools, by their [changeKey].
func (i *Importer) openProposals(ctx context.Context) (map[string]*proposals.Proposal, error) {
	open := map[string]*proposals.Proposal{}
	for _, id := range i.view.Ledger.Open() {
		if r, err := i.view.Ledger.Record(id); err == nil && r.Tool != tool && r.Tool != removalTool {
			continue
		}
		p, err := i.view.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		changes, _ := i.view.Batch.Changes(p.Base, p.Commit) // a proposal that cannot be read matches no request
		open[changeKey(changes)] = p
	}
	return open, nil
}

// changeKey is equal for two sets of changes that leave the same content at the same paths. Of a
// record only the origin counts, since the rest differs whenever the source has a new commit.
func changeKey(changes []gitops.Change) string {
	results := map[string]any{}
	for _, c := range changes {
		results[c.Path] = c.New.Hash
		var o origin
		if path.Base(c.Path) == recordFile && json.Unmarshal(c.New.Data, &o) == nil {
			results[c.Path] = o
		}
	}
	return texts.JSON(results)
}
