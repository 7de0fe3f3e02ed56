package snippet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"assent/runner"
	"assent/texts"
)

// A Script is a program in a folder of other files, which it can load and read but not change.
type Script struct {
	Files  fs.FS    // read at screening and again at the run, so they must never change
	Folder string   // the folder in Files that the script sees and starts in
	Names  []string // the files that the script can see, relative to Folder
	Name   string   // the file to run, relative to Folder
	Args   []string
	Conditions
}

const (
	maxArguments = 16 << 10 // even escaped, this fits in the argument that passes a job to runner's helper
	maxFolder    = 64 << 20
)

var shebang = texts.Pattern(`\A#!\s*(?:\S*/env\s+(?:-\S+\s+)*|\S*/)([a-z]+)[\d.]*\s`)

// ScriptLanguage returns a script's language, or nil if the file is not a script. It goes by the
// extension, or by the shebang line of an executable file that has no extension.
func ScriptLanguage(files fs.FS, name string) *Language {
	extension := strings.ToLower(path.Ext(name))
	i := slices.IndexFunc(Languages, func(l *Language) bool { return slices.Contains(l.extensions, extension) })
	if i < 0 && extension != "" {
		return nil
	}
	info, err := fs.Lstat(files, name)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil
	case i >= 0:
		return Languages[i]
	case info.Mode()&0o100 == 0:
		return nil
	}
	data, _ := fs.ReadFile(files, name) // an unreadable file is not a script
	if m := shebang().FindSubmatch(data); m != nil {
		if l, _ := findLanguage(string(m[1])); l != nil && l.extensions != nil {
			return l
		}
	}
	return nil
}

// PrepareScript is like [Prepare], for a script. It also screens the files that the script loads by name, and
// returns their names.
func PrepareScript(s Script) (_ *Program, loaded []string, err error) {
	file := path.Join(s.Folder, s.Name)
	l := ScriptLanguage(s.Files, file)
	code, err := fs.ReadFile(s.Files, file)
	switch all := strings.Join(s.Args, " "); {
	case err != nil:
		return nil, nil, err
	case l == nil:
		return nil, nil, fmt.Errorf("%s is not a script in Python, JavaScript or shell", file)
	case !utf8.Valid(code):
		return nil, nil, Refusal(file + " is not UTF-8 text, so it cannot be shown; the owner has to save it as that")
	case strings.ContainsRune(all, 0):
		return nil, nil, errors.New("an argument cannot hold a NUL character; send such text as stdin")
	case len(all) > maxArguments:
		return nil, nil, errors.New("the arguments are over 16 KiB; send long text as stdin")
	}
	p, err := l.program(Snippet{Code: string(code), Conditions: s.Conditions})
	if err != nil {
		return nil, nil, err
	}
	p.script = &s
	loaded, err = s.screen()
	return p, loaded, err
}

// screen screens the script and, transitively, the files that it loads, and returns the names of those. It skips
// the other files, or one script that uses the network would block all the scripts in its folder.
func (s Script) screen() (loaded []string, err error) {
	reached := []string{s.Name}
	for i := 0; i < len(reached); i++ {
		file := path.Join(s.Folder, reached[i])
		l := ScriptLanguage(s.Files, file)
		code, err := fs.ReadFile(s.Files, file)
		if l.Name == "shell" && (bytes.Contains(code, []byte("\r\n")) || bytes.HasPrefix(code, []byte("\ufeff"))) {
			err = Refusal(file + " has CRLF line ends or a byte-order mark, which a shell misreads; " +
				"the owner has to save it without")
		} else if err == nil {
			err = l.screen(file, string(code))
		}
		if err != nil {
			return nil, err
		}
		statements := strings.Join(regexp.MustCompile(l.loads).FindAllString(string(code), -1), "\n")
		for _, name := range s.Names {
			if slices.Contains(reached, name) || !l.mayLoad(statements, name) {
				continue
			}
			other := ScriptLanguage(s.Files, path.Join(s.Folder, name))
			if other == l || other != nil && l.Name == "shell" {
				reached = append(reached, name)
			}
		}
	}
	return reached[1:], nil
}

// mayLoad reports whether some import or source statements mention a file's name, and so may load it.
func (l *Language) mayLoad(statements, file string) bool {
	word := path.Base(file)
	if l.Name != "shell" {
		word = strings.TrimSuffix(word, path.Ext(word))
	}
	words := regexp.QuoteMeta(strings.ToValidUTF8(word, ""))
	if word == "__init__" || word == "index" { // these files are imported by their folder's name
		words += "|" + regexp.QuoteMeta(strings.ToValidUTF8(path.Base(path.Dir(file)), ""))
	}
	return regexp.MustCompile(`(^|[^\w-])(` + words + `)($|[^\w-])`).MatchString(statements)
}

func (p *Program) runScript(ctx context.Context, c runner.Containment, dir string) (r Result, err error) {
	outer, remove, err := runner.Scratch()
	if err != nil {
		return r, err
	}
	defer remove()
	folder := filepath.Join(outer, path.Base(p.script.Folder))
	if err := p.script.copyTo(folder); err != nil {
		return r, fmt.Errorf("copying %s: %w", p.script.Folder, err)
	}
	// Replace the last word, a snippet's file name, with the script's absolute path, which cannot be taken for an
	// option.
	command := p.language.run[:len(p.language.run)-1]
	job := p.job(dir, slices.Concat(command, []string{filepath.Join(folder, p.script.Name)}, p.script.Args))
	job.Stdin, job.WorkDir, job.Read = p.Stdin, folder, append(job.Read, folder)
	job.Env = append(job.Env, "PYTHONPATH=.") // many skills import from their top folder, as in scripts.utils
	r.Result, err = c.Run(ctx, job)
	return r, err
}

// copyTo copies the script's regular files into a new folder. It makes them read-only, for machines on which no
// containment does that.
func (s Script) copyTo(folder string) error {
	if err := os.Mkdir(folder, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	size := 0
	for _, name := range s.Names {
		info, err := fs.Lstat(s.Files, path.Join(s.Folder, name))
		if err != nil {
			return err
		} else if !info.Mode().IsRegular() {
			continue
		}
		data, err := fs.ReadFile(s.Files, path.Join(s.Folder, name))
		size += len(data)
		if size > maxFolder {
			return errors.New("it holds over 64 MiB; the owner has to move the large files out of it")
		}
		if err == nil {
			err = errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, data, 0o600),
				root.Chmod(name, info.Mode()&0o111|0o444))
		}
		if err != nil {
			return err
		}
	}
	return fs.WalkDir(root.FS(), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() {
			return err
		}
		return root.Chmod(name, 0o555)
	})
}
