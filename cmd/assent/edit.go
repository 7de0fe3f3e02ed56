package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"assent/daemon"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit N",
		Short: "Edit a proposal, or resolve its conflict",
		Long: `Open the proposed files in the editor that git uses. Your version goes through the
gate as a new proposal, in place of the old one. On a terminal it then asks whether to
apply it. Exits 0 if it passes the gate.`,
		Args: cobra.ExactArgs(1),
	}
	why := cmd.Flags().StringP("message", "m", "", "`why` you made your version, for the ledger")
	edit := func(ctx context.Context, d *daemon.Daemon, id int) error {
		p, err := c.edit(ctx, d, id, *why)
		if err != nil || c.asJSON || p.State != ledger.Pending || !isTerminal(c.in) {
			return c.printGateResult(p, err)
		}
		if err = c.askAndApprove(ctx, d, []int{p.ID}, c.yes("")); errors.Is(err, errNothingApplied) {
			c.printAdvice(p)
			return nil
		}
		return err
	}
	cmd.RunE = c.inHome(homeOfProposal, c.thenSync(onProposal(edit)))
	return c.withJSON(cmd)
}

// edit lets the owner edit a proposal, and submits the result. If that is refused, what
// they wrote stays on disk.
func (c *console) edit(ctx context.Context, d *daemon.Daemon, id int, why string) (*proposals.Proposal, error) {
	editable, err := d.Gate.Editable(ctx, id)
	if err != nil {
		return nil, err
	}
	editor, err := d.Home.Repo.Editor(ctx)
	if err != nil {
		return nil, err
	}
	folder := &editFolder{id: id, number: d.Home.Number(id), ours: "main", Editable: editable}
	if d.IsGuards() {
		folder.ours = "the file now"
	}
	if folder.dir, err = os.MkdirTemp("", fmt.Sprintf("assent-%d-", id)); err != nil {
		return nil, err
	}
	paths, err := folder.write()
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder.dir))
	}
	for {
		var p *proposals.Proposal
		err = c.runEditor(editor, paths)
		if folder.isUntouched() {
			_ = os.RemoveAll(folder.dir)
			return nil, errors.Join(err, fmt.Errorf("nothing was edited, so proposal %s stays as it is", folder.number))
		} else if err == nil {
			p, err = folder.submit(ctx, d, why)
		}
		if err == nil && !p.VetoedBy(ledger.Precheck) {
			return p, os.RemoveAll(folder.dir)
		}
		if err != nil {
			c.complain(err)
		} else {
			c.notef("The pre-check vetoed your version: %s", p.Reason)
		}
		if !isTerminal(c.in) || !c.confirm(ctx, "Edit it again?") {
			c.notef("Proposal %s stays as it is. What you wrote is in %s", folder.number, folder.dir)
			if err != nil {
				return nil, errReported
			}
			return p, nil
		}
	}
}

// editorCommand returns the command that runs the editor through sh, as git does. On Windows sh is seldom on PATH, so
// git runs the editor itself, as an alias, with the sh that it comes with.
func editorCommand(editor string, paths []string) *exec.Cmd {
	if _, err := exec.LookPath("sh"); err != nil {
		const alias = "assent-editor"
		return exec.Command("git", append([]string{"-c", "alias." + alias + "=!" + editor, alias}, paths...)...)
	}
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, editor}, paths...)...)
}

// runEditor runs the editor, which handles Ctrl-C itself.
func (c *console) runEditor(editor string, paths []string) error {
	cmd := editorCommand(editor, paths)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.in, c.err, c.err
	if isTerminal(c.display()) {
		cmd.Stdout = c.display()
	}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor (%s) failed: %w", editor, err)
	}
	return nil
}

// An editFolder is a temporary folder that holds a proposal's files while the owner edits them.
type editFolder struct {
	*proposals.Editable
	id     int
	number string // as the owner types it
	ours   string // what it conflicts with
	dir    string
}

func (folder *editFolder) path(f proposals.EditableFile) string {
	return filepath.Join(folder.dir, f.Path)
}

// markers returns the first and the last line of a conflict's markers.
func (folder *editFolder) markers() (start, end string) {
	return "<<<<<<< " + folder.ours, ">>>>>>> proposal " + folder.number
}

func (folder *editFolder) text(f proposals.EditableFile) string {
	var text strings.Builder
	start, end := folder.markers()
	for _, part := range f.Parts {
		text.WriteString(part.Text)
		if part.Conflict {
			fmt.Fprintf(&text, "%s\n%s=======\n%s%s\n", start, part.Main, part.Proposed, end)
		}
	}
	return text.String()
}

func (folder *editFolder) write() (paths []string, err error) {
	for _, f := range folder.Files {
		if f.Delete {
			continue
		} else if !filepath.IsLocal(f.Path) {
			return nil, fmt.Errorf("%q is outside the home", f.Path)
		} else if err := os.MkdirAll(filepath.Dir(folder.path(f)), 0o700); err != nil {
			return nil, err
		} else if err := os.WriteFile(folder.path(f), []byte(folder.text(f)), 0o600); err != nil {
			return nil, err
		}
		paths = append(paths, folder.path(f))
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("proposal %s only deletes files, so there is nothing to edit", folder.number)
	}
	return paths, nil
}

func (folder *editFolder) isUntouched() bool {
	return !slices.ContainsFunc(folder.Files, func(f proposals.EditableFile) bool {
		data, err := os.ReadFile(folder.path(f))
		return !f.Delete && (err != nil || texts.Plain(data) != folder.text(f))
	})
}

// submit sends the folder's files through the gate. A file that the owner has deleted there is left out of the change.
func (folder *editFolder) submit(ctx context.Context, d *daemon.Daemon, why string) (*proposals.Proposal, error) {
	var files []proposals.FileEdit
	for _, f := range folder.Files {
		data, err := os.ReadFile(folder.path(f))
		text := texts.Plain(data)
		start, end := folder.markers()
		switch {
		case f.Delete:
			files = append(files, proposals.FileEdit{Path: f.Path, Delete: true})
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case !texts.IsText(data):
			return nil, fmt.Errorf("%s was not saved as UTF-8 text", f.Path)
		case strings.Contains(text, start) || strings.Contains(text, end):
			return nil, fmt.Errorf("%s still has a conflict: keep the lines that you want, and take out the markers",
				f.Path)
		default:
			files = append(files, proposals.FileEdit{Path: f.Path, Content: &text})
		}
	}
	edits, err := proposals.Edits(files, "")
	if err != nil {
		return nil, err
	}
	revision := proposals.Revision{Digest: folder.Digest, Base: folder.Base, Edits: edits, Justification: why}
	return d.Gate.Revise(ctx, folder.id, revision)
}
