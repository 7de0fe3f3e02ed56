package proposals

import (
	"errors"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/texts"
)

// An Edit is what a request does to one file. Callers send content and never a diff, which the gate computes.
type Edit struct {
	Path   string
	Delete bool
	// Apply returns the file's new text. It runs under the lock, on main's text, which is "" for a missing file.
	Apply func(text string) (string, error)
	// Creates allows the edit to create the file.
	Creates bool
	// Executable makes a new file executable. A new file that starts with #!/ always is.
	Executable bool
	// ReadAt, if set, is the commit at which the author read the file. A later change on main makes the edit stale.
	ReadAt gitops.Hash
}

// A FileEdit is an [Edit] as JSON: a path, and exactly one of the other fields.
type FileEdit struct {
	Path    string                `json:"path"`
	Content *string               `json:"content"`
	Replace []configs.Replacement `json:"replace"`
	Append  string                `json:"append"`
	Delete  bool                  `json:"delete"`
}

// Edits validates files and converts them. A whole-file write or a deletion gets readAt as its [Edit.ReadAt].
func Edits(files []FileEdit, readAt gitops.Hash) ([]Edit, error) {
	edits := make([]Edit, len(files))
	for i, f := range files {
		var err error
		if edits[i], err = f.Edit(readAt); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

// Edit is [Edits] for one file.
func (f FileEdit) Edit(readAt gitops.Hash) (Edit, error) {
	given := []bool{f.Content != nil, len(f.Replace) > 0, f.Append != "", f.Delete}
	if f.Path == "" {
		return Edit{}, Refuse(ErrInvalid, "each file needs a path")
	}
	if len(slices.DeleteFunc(given, func(is bool) bool { return !is })) != 1 {
		return Edit{}, Refuse(ErrInvalid, "%.200q needs exactly one of content, replace, append and delete", f.Path)
	}
	e := Edit{Path: f.Path}
	switch {
	case f.Delete:
		e.Delete, e.ReadAt = true, readAt
	case f.Content != nil:
		e.Creates, e.ReadAt = true, readAt
		e.Apply = func(string) (string, error) { return *f.Content, nil }
	case f.Append != "":
		e.Creates = true
		e.Apply = func(text string) (string, error) { return texts.Append(text, f.Append), nil }
	default:
		e.Apply = func(text string) (string, error) { return configs.Replace(text, f.Replace) }
	}
	return e, nil
}

// Change applies the edit to old. The file keeps its mode, its line endings and its byte-order mark.
func (e Edit) Change(old gitops.File) (gitops.Change, error) {
	c := gitops.Change{Path: e.Path, Old: old}
	switch {
	case precheck.PathProblem(e.Path) != "":
		c.New = gitops.NewFile(nil, 0) // the path is not allowed, so let the pre-check veto it on record
		return c, nil
	case !old.Exists() && !e.Creates:
		return c, Refuse(ErrInvalid, "%s is not a file on the main branch", e.Path)
	case e.Delete:
		return c, nil
	case texts.IsUTF16(old.Data):
		return c, Refuse(ErrConflict, "%s: %v", e.Path, configs.ErrUTF16)
	case !texts.IsText(old.Data):
		return c, Refuse(ErrConflict, "%s is not UTF-8 text, so it cannot be edited; "+
			"if it is text, the owner has to save it as UTF-8 first", e.Path)
	}
	text, err := e.Apply(texts.Plain(old.Data))
	if err != nil {
		return c, Refuse(ErrInvalid, "%v", configs.AsProblem(e.Path, err))
	}
	if !old.Exists() && (e.Executable || strings.HasPrefix(text, "#!/")) {
		old.Mode = 0o755
	}
	c.New = change.WithText(old, text)
	return c, nil
}

// edit applies edits to main's tip in memory, and returns the changes. It leaves out edits that change nothing. With a
// place, the edits are to main's copies of its files.
func (v *View) edit(place string, edits []Edit) (changes []gitops.Change, err error) {
	if err := v.Version.Usable(); err != nil {
		return nil, err
	}
	defer func() {
		if r, ok := errors.AsType[*refusal](err); ok { // the message may quote a secret from the request
			r.message = v.clean(r.message)
		}
	}()
	seen := map[string]bool{}
	for _, e := range edits {
		e.Path = strings.TrimPrefix(e.Path, "./")
		if !e.Delete && place == "" {
			e.Path = v.Version.Config.EditTarget(v.Version.Tip, e.Path)
		}
		if seen[e.Path] {
			return nil, Refuse(ErrInvalid, "%.200q is given twice; put all of its changes in one entry", e.Path)
		}
		seen[e.Path] = true
		old, err := v.Version.Tip.File(prefixOf(place) + e.Path)
		if err != nil {
			return nil, err
		}
		if err := v.checkFresh(place, e, old); err != nil {
			return nil, err
		}
		c, err := e.Change(old)
		if err != nil {
			return nil, err
		}
		if !c.Old.Equal(c.New) {
			changes = append(changes, c)
		}
	}
	if len(changes) == 0 {
		return nil, Refuse(ErrInvalid, "this changes nothing: %s already has it", holderOf(place))
	}
	gitops.SortChanges(changes)
	return onMain(place, changes), nil
}

func (v *View) checkFresh(place string, e Edit, current gitops.File) error {
	if e.ReadAt == "" || e.ReadAt == v.Main.Tip {
		return nil
	}
	then, err := v.Batch.Snapshot(e.ReadAt)
	var seen gitops.File
	if err == nil {
		seen, err = then.File(prefixOf(place) + e.Path)
	}
	if errors.Is(err, gitops.ErrMissing) || err == nil && seen.Hash != current.Hash {
		return Refuse(StaleFile(e.Path), "%s is stale: it has changed since it was read at %s, "+
			"and writing it whole would undo that; read it again, or use replace or append", e.Path, e.ReadAt.Short())
	}
	return err
}

// A StaleFile is the path of a file that must be read again before it is overwritten. It is a kind of [ErrConflict].
type StaleFile string

func (f StaleFile) Error() string { return string(f) + " is stale" }
func (StaleFile) Unwrap() error   { return ErrConflict }
