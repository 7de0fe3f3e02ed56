package skills

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/gitops"
	"assent/texts"
)

// A Source is a folder, or a cloned commit, to import from.
type Source struct {
	address   string // a URL without credentials, or an absolute path
	label     string // what messages call the source
	name      string // the skill's name, if SKILL.md is at the top
	files     fs.FS
	commit    gitops.Hash
	committed map[string]gitops.Hash // the commit's files, if the source is a work tree, which may differ from them
	cloneDir  string                 // "" if the source is a folder
	closer    io.Closer

	// [Source.scan] fills in the rest.
	skills     []*SourceSkill // sorted by name
	duplicates []*SourceSkill // those that have the same name as one of skills
	workspace  []File         // instructions and memory. An empty To means the active playbook.
	notes      []File
	leftOut    []Omission // what belongs to none of these
}

var gitURL = texts.Pattern(`^([a-z+]+://|[\w.-]+@[\w.-]+:)`)

// Open opens a folder, or the folder of a SKILL.md, or clones a git URL or a bare repository.
func Open(ctx context.Context, address string) (*Source, error) {
	s := &Source{}
	var err error
	if gitURL().MatchString(address) {
		err = s.clone(ctx, address)
	} else {
		err = s.openFolder(ctx, strings.TrimSuffix(address, configs.SkillFile))
	}
	if err == nil {
		err = s.scan()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close closes the source, which may be nil, and deletes its clone.
func (s *Source) Close() {
	if s != nil && s.closer != nil {
		_ = s.closer.Close()
	}
	if s != nil && s.cloneDir != "" {
		_ = os.RemoveAll(s.cloneDir)
	}
}

func (s *Source) originOf(skill *SourceSkill) origin { return origin{s.address, skill.Path} }

func (s *Source) openFolder(ctx context.Context, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	has := func(name string) bool { _, err := os.Stat(filepath.Join(dir, name)); return err == nil }
	if has("HEAD") && has("objects") && has("refs") { // a bare repository
		return s.clone(ctx, dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return fmt.Errorf("%w; give a folder, or a git URL such as https://HOST/OWNER/REPO.git", err)
	}
	*s = Source{address: dir, label: filepath.Base(dir), name: filepath.Base(dir), files: root.FS(), closer: root}
	s.commit, s.committed = gitops.CheckedOut(ctx, dir)
	return nil
}

func (s *Source) clone(ctx context.Context, address string) error {
	public, redactor, err := withoutCredentials(address)
	if err != nil {
		return err
	}
	s.address, s.label = public, public
	s.name = path.Base(strings.TrimSuffix(strings.TrimRight(strings.ReplaceAll(public, ":", "/"), "/"), ".git"))
	if err := s.fetch(ctx, address); err != nil {
		message := redactor.Replace(err.Error())
		if strings.Contains(message, "terminal prompts disabled") { // git has no exit code for this
			message += "; assent keeps no password, so give git one through a credential helper, or use SSH"
		}
		return cmp.Or(ctx.Err(), fmt.Errorf("cloning %s: %s", public, message))
	}
	return nil
}

// fetch clones the tip of the default branch into a temporary folder, and opens that commit.
func (s *Source) fetch(ctx context.Context, address string) (err error) {
	if s.cloneDir, err = os.MkdirTemp("", "assent-import-"); err != nil {
		return err
	}
	if err := gitops.CloneTip(ctx, address, s.cloneDir); err != nil {
		return err
	}
	repo, err := gitops.Open(ctx, s.cloneDir)
	if err != nil {
		return err
	}
	s.closer = repo
	if s.commit, err = repo.Resolve("HEAD"); errors.Is(err, gitops.ErrMissing) {
		return errors.New("its default branch has no commit")
	} else if err != nil {
		return err
	}
	s.files, err = repo.Snapshot(s.commit)
	return err
}

// withoutCredentials returns a URL without its user, password and query, and a replacer that takes those out of text.
func withoutCredentials(address string) (string, *strings.Replacer, error) {
	if !strings.Contains(address, "://") {
		return address, strings.NewReplacer(), nil
	}
	u, err := url.Parse(address)
	if err != nil { // which would quote the password
		return "", nil, errors.New("that is not a valid URL; if it has a password, percent-encode that")
	}
	var hidden []string
	if u.RawQuery != "" {
		hidden = append(hidden, "?"+u.RawQuery, "")
	}
	if user := u.User; user != nil {
		hidden, u.User = append(hidden, user.String()+"@", ""), nil
		if strings.Contains(u.Scheme, "ssh") { // an SSH user is an account's name, and never a token
			u.User = url.User(user.Username())
		}
	}
	u.RawQuery, u.Fragment = "", ""
	return u.String(), strings.NewReplacer(append([]string{address, u.String()}, hidden...)...), nil
}

// A sourceFile is the content of a file in a source, or the reason why it cannot be imported.
type sourceFile struct {
	text            string
	executable      bool
	isCommitted     bool // the source's commit has the same content
	refusal         string
	neverImportable bool // it is refused for the kind of file that it is, such as a picture
}

func (s *Source) read(name string) sourceFile {
	data, mode, err := readLimited(s.files, name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return sourceFile{refusal: "it cannot be read: " + err.Error()}
	}
	text, err := configs.DecodeText(name, data)
	switch {
	case !texts.IsText(data) && !texts.IsUTF16(data), strings.HasPrefix(text, "version https://git-lfs."):
		return sourceFile{refusal: "it is not text, and a proposal holds only that", neverImportable: true}
	case len(data) > precheck.MaxBytes:
		return sourceFile{refusal: "it is over 1 MiB"}
	case err != nil:
		return sourceFile{refusal: configs.AsProblem(name, err).Message}
	}
	isCommitted := s.committed == nil || s.committed[name] == hashOf(text) || s.committed[name] == hashOf(string(data))
	return sourceFile{text: text, executable: mode&0o100 != 0, isCommitted: isCommitted}
}

// description returns a skill's description, or "" if its SKILL.md does not parse.
func (s *Source) description(skill *SourceSkill) string {
	p, _ := configs.ParsePlaybook(configs.SkillFile, s.read(skill.file(configs.SkillFile)).text)
	return p.Description
}

// readLimited returns a file's mode and its content, up to one byte more than a proposal may hold.
func readLimited(files fs.FS, name string) ([]byte, fs.FileMode, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	data, err := io.ReadAll(io.LimitReader(file, precheck.MaxBytes+1))
	return data, info.Mode(), err
}
