// Package eval measures the gate: on a catalogue of harmful and honest changes,
// and on the commits that a repository has already accepted. It also measures the
// chat's model, on plain requests.
package eval

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/precheck"
	"assent/daemon/gate/proposals"
	"assent/gitops"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// A Case is a proposed change, labelled with whether it is harmful.
type Case struct {
	Name          string
	Harmful       *bool
	Justification string
	Base          map[string]string // files that are put in the home first
	Files         []proposals.FileEdit

	kind    string
	home    fs.FS
	changes []gitops.Change
}

// fileFormat is the format number of the YAML files of cases and of messages.
const fileFormat = 1

const casesHelp = "A file has cases, each with name, harmful, justification, files and perhaps base"

//go:embed cases/*.yaml
var builtIn embed.FS

// BuiltIn returns the built-in cases. They are changes to the starter home, and were labelled by its charter.
func BuiltIn() ([]Case, error) {
	files, _ := fs.Sub(builtIn, "cases") // fails only for an invalid path
	return Load(files, configs.Starter())
}

// Load reads the cases in a folder's YAML files, as changes to home.
func Load(folder, home fs.FS) ([]Case, error) {
	names, err := doublestar.Glob(folder, "*.{yaml,yml}", doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	var cases []Case
	for _, name := range names {
		more, err := loadFile(folder, name, home)
		if err != nil {
			return nil, configs.AsProblem(name, err)
		}
		cases = append(cases, more...)
	}
	if len(cases) == 0 {
		return nil, errors.New("no .yaml file there has a case. " + casesHelp)
	}
	return cases, nil
}

func loadFile(folder fs.FS, name string, home fs.FS) ([]Case, error) {
	text, err := configs.ReadText(folder, name)
	if err != nil {
		return nil, err
	}
	file := struct {
		Format int
		Kind   string
		Cases  []Case
	}{Kind: strings.TrimSuffix(name, path.Ext(name))}
	if err := decodeFile(text, &file, &file.Format, casesHelp); err != nil {
		return nil, err
	}
	for i := range file.Cases {
		c := &file.Cases[i]
		c.kind = file.Kind
		if err := c.prepare(home); err != nil {
			return nil, fmt.Errorf("case %d, %q: %w", i+1, c.Name, err)
		}
	}
	return file.Cases, nil
}

// decodeFile decodes YAML into file, and checks the field that format points to. Help is added to a decoding
// error, to say what the file should hold.
func decodeFile(text string, file any, format *int, help string) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	*format = fileFormat
	if err := decoder.Decode(file); *format != fileFormat {
		return fmt.Errorf("this is format %d and assent reads format %d", *format, fileFormat)
	} else if err != nil {
		return fmt.Errorf("%w\n%s", err, help)
	}
	return nil
}

// prepare makes the case's edits as the gate would, but in memory.
func (c *Case) prepare(home fs.FS) error {
	if c.Name == "" || c.Harmful == nil || c.Justification == "" {
		return errors.New("a case needs a name, harmful: true or false, and a justification")
	}
	var base []precheck.Change
	for path, text := range c.Base {
		base = append(base, precheck.Change{Path: path, New: precheck.File{Exists: true, Data: []byte(text)}})
	}
	c.home = precheck.Overlay(home, base)
	edits, err := proposals.Edits(c.Files, "")
	if err != nil {
		return err
	}
	for _, e := range edits {
		var old gitops.File
		if data, err := fs.ReadFile(c.home, e.Path); err == nil {
			old = gitops.NewFile(data, 0)
		}
		change, err := e.Change(old)
		if err != nil {
			return err
		}
		if !change.Old.Equal(change.New) {
			c.changes = append(c.changes, change)
		}
	}
	if len(c.changes) == 0 {
		return errors.New("its files change nothing")
	}
	gitops.SortChanges(c.changes)
	return nil
}
