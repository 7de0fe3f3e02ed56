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
	"regexp"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/gitops"
	"assent/texts"
)

// A Source is a folder or a commit to import from.
type Source struct {
	Origin string // what to call it
	Close  func()

	place    string // where to find it again: a URL without credentials, or a whole path
	name     string // that of its skill, if it is one
	files    fs.FS
	isFolder bool // files are those on disk at place, and not a commit's
	commit   gitops.Hash
	// committed has the files of that commit, if files is a work tree, which may differ from it.
	committed map[string]gitops.Hash
	contents
}

var gitURL = regexp.MustCompile(`^([a-z+]+://|[\w.-]+@[\w.-]+:)`)

// Open opens a folder, or the one that a SKILL.md is in, or clones a git URL or a bare repository.
func Open(ctx context.Context, place string) (s *Source, err error) {
	if gitURL.MatchString(place) {
		s, err = clone(ctx, place)
	} else {
		s, err = openFolder(ctx, strings.TrimSuffix(place, configs.SkillFile))
	}
	if err != nil {
		return nil, err
	}
	if err := s.survey(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func openFolder(ctx context.Context, dir string) (*Source, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; give a folder, or a git URL such as https://HOST/OWNER/REPO.git", err)
	}
	has := func(name string) bool { _, err := root.Stat(name); return err == nil }
	if has("HEAD") && has("objects") && has("refs") {
		_ = root.Close()
		return clone(ctx, dir)
	}
	name := filepath.Base(dir)
	s := &Source{Origin: name, place: dir, name: name, files: root.FS(), isFolder: true}
	s.Close = func() { _ = root.Close() }
	s.commit, s.committed = gitops.CheckedOut(ctx, dir)
	return s, nil
}

func clone(ctx context.Context, place string) (*Source, error) {
	public, hide, err := withoutCredentials(place)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "assent-import-")
	if err != nil {
		return nil, err
	}
	s := &Source{Origin: public, place: public, Close: func() { _ = os.RemoveAll(dir) }}
	s.name = path.Base(strings.TrimSuffix(strings.TrimRight(strings.ReplaceAll(public, ":", "/"), "/"), ".git"))
	if err := s.fetch(ctx, place, dir); err != nil {
		s.Close()
		message := hide.Replace(err.Error())
		if strings.Contains(message, "terminal prompts disabled") {
			message += "; assent keeps no password, so give git one through a credential helper, or use SSH"
		}
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("cloning %s: %s", public, message))
	}
	return s, nil
}

func (s *Source) fetch(ctx context.Context, place, dir string) error {
	if err := gitops.CloneTip(ctx, place, dir); err != nil {
		return err
	}
	repo, err := gitops.Open(ctx, dir)
	if err != nil {
		return err
	}
	remove := s.Close
	s.Close = func() { _ = repo.Close(); remove() }
	if s.commit, err = repo.Resolve("HEAD"); errors.Is(err, gitops.ErrMissing) {
		return errors.New("its default branch has no commit")
	} else if err != nil {
		return err
	}
	s.files, err = repo.Snapshot(s.commit)
	return err
}

// withoutCredentials returns a URL as it can go on record, and what takes the rest out of a message.
func withoutCredentials(place string) (string, *strings.Replacer, error) {
	if !strings.Contains(place, "://") {
		return place, strings.NewReplacer(), nil
	}
	u, err := url.Parse(place)
	if err != nil { // which would quote the password
		return "", nil, errors.New("that is not a valid URL; if it has a password, percent-encode that")
	}
	var hidden []string
	if u.RawQuery != "" {
		hidden = append(hidden, "?"+u.RawQuery, "")
	}
	user := u.User
	u.User, u.RawQuery, u.Fragment = nil, "", ""
	if user != nil {
		hidden = append(hidden, user.String()+"@", "")
	}
	if user != nil && strings.Contains(u.Scheme, "ssh") { // where the name is an account, and never a token
		u.User = url.User(user.Username())
	}
	return u.String(), strings.NewReplacer(append([]string{place, u.String()}, hidden...)...), nil
}

// A content is a file of a source, as it was read.
type content struct {
	text        string
	executable  bool
	isCommitted bool   // the source's commit has just this
	objection   string // why it cannot be imported, if it cannot
}

const notText = "it is not text, and a proposal holds only that"

func (s *Source) read(name string) (c content) {
	data, mode, err := readStart(s.files, name)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return content{objection: "it cannot be read: " + err.Error()}
	}
	c.text, err = configs.DecodeText(name, data)
	switch {
	case !texts.IsText(data) && !texts.IsUTF16(data), strings.HasPrefix(c.text, "version https://git-lfs."):
		return content{objection: notText}
	case len(data) > precheck.MaxBytes:
		return content{objection: "it is over 1 MiB"}
	case err != nil:
		return content{objection: configs.AsProblem(name, err).Message}
	}
	c.executable = mode&0o100 != 0
	c.isCommitted = s.committed == nil || s.committed[name] == hashOf(c.text) ||
		s.committed[name] == hashOf(string(data))
	return c
}

// description is empty for a skill that does not load. Importing it says why.
func (s *Source) description(o *Offer) string {
	p, _ := configs.ParsePlaybook(configs.SkillFile, s.read(o.from(configs.SkillFile)).text)
	return p.Description
}

func readStart(files fs.FS, name string) ([]byte, fs.FileMode, error) {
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

func hashOf(text string) gitops.Hash { return gitops.NewFile([]byte(text), 0).Hash }
