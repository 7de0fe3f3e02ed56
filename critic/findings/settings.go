package findings

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/critic/precheck"
	"assent/texts"
)

// names returns the file's path, and every path that leads to it through a symlink. If the file is
// a symlink to a folder, it also returns the paths of the files in that folder.
func (f *file) names() []string {
	if f.isProse && !f.hasLink && !f.p.Rules.IsSource(f.Path) {
		return []string{f.Path} // most edits need no search for symlinks
	}
	if !f.hasLink {
		return append(f.p.Rules.Aliases(f.Path), f.Path)
	}
	names := append(f.after().Aliases(f.Path), f.Path)
	if isLink(f.Old) || isLink(f.New) {
		for _, files := range []fs.FS{f.p.Before.FS, f.after().FS} {
			target := configs.ResolveLinks(files, f.Path)
			_ = fs.WalkDir(files, target, func(name string, d fs.DirEntry, err error) error {
				if err == nil && !d.IsDir() {
					names = append(names, f.Path+strings.TrimPrefix(name, target))
				}
				return nil
			})
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkSettings compares the file as settings, under each of its names that an agent reads settings from.
// It reports whether it has such a name.
func (f *file) checkSettings() (isSettings bool) {
	for _, name := range f.names() {
		a := f.p.Rules.Reading(name)
		if a == nil {
			continue
		}
		isSettings = true
		before, after := f.Before, f.After
		if f.hasLink {
			if target := configs.ResolveLinks(f.after().FS, name); target != f.Path && f.p.Touches(target) {
				continue // the link's target is in the change too, and gets the findings
			}
			before = readBehindLinks(f.p.Before.FS, name)
			if f.New.Exists {
				after = readBehindLinks(f.after().FS, name)
			}
		}
		if f.New.Exists || !f.p.Rules.IsOptional(name) {
			f.compare(a, name, before, after)
		}
	}
	return isSettings
}

func readBehindLinks(files fs.FS, name string) string {
	data, _ := fs.ReadFile(files, configs.ResolveLinks(files, name)) // a missing file sets nothing
	return texts.Plain(data)
}

var errorLine = texts.Pattern(`\bline (\d+)`)

// compare reports the powers that agent a gains between two versions of the settings file name.
// It compares parsed values, so layout and spelling make no difference.
func (f *file) compare(a *agents.Agent, name, beforeText, afterText string) {
	if beforeText == afterText {
		return
	}
	before, _ := agents.Parse(name, beforeText) // if the old file does not parse, every setting counts as new
	after, err := agents.Parse(name, afterText)
	if err != nil {
		namesAPower := texts.ContainsAny(afterText, "permission", "hooks", "allowed-tools", "mcpServers")
		if a != agents.FrontMatter || namesAPower {
			f.reportUnreadable(err)
		}
		return
	}
	f.reportWidenings(a, a.Widenings(before, after))
	if a == agents.FrontMatter { // checkText covers these lines with the rest of the file
		return
	}
	commands := f.embedded(a.Commands(before), a.Commands(after))
	commands.findDownloads(commands.Added())
	if prompts := f.embedded(a.Prompts(before), a.Prompts(after)); prompts.Before != prompts.After {
		prompts.isProse = true
		prompts.checkText()
	}
}

// embedded wraps commands or prompts from a settings file as a file of their own, so that the text rules can run.
func (f *file) embedded(before, after []string) *file {
	c := f.Change
	c.Old = precheck.File{Exists: true, Data: []byte(strings.Join(before, "\n\n"))}
	c.New = precheck.File{Exists: true, Data: []byte(strings.Join(after, "\n\n"))}
	return &file{Edit: precheck.NewEdit(c), change: f.change, outer: f}
}

func (f *file) reportUnreadable(err error) {
	var l precheck.Line
	if m := errorLine().FindStringSubmatch(err.Error()); m != nil {
		l.Number, _ = strconv.Atoi(m[1])
		l.Number = min(l.Number, strings.Count(texts.Terminated(f.After), "\n"))
	}
	f.report(UnreadableRule, Danger, l,
		"These settings cannot be read, so nobody can tell what they allow: %s", f.short(err.Error()))
}

// reportWidenings makes a finding of each widening. It merges the tools that a file grants itself into one notice.
func (f *file) reportWidenings(a *agents.Agent, all []agents.Widening) {
	for i := 0; i < len(all); i++ {
		w, severity := all[i], Danger
		l := f.locate(w.Keys, w.Value, w.IsLoss)
		if !w.IsDanger {
			severity = Notice
		}
		for ; w.Rule == "tools" && i+1 < len(all) && all[i+1].Could == w.Could; i++ {
			w.Detail += ", " + all[i+1].Value
		}
		f.report(w.Rule, severity, l, "%s could %s: %s", a.Title, w.Could, f.short(w.Detail))
	}
}

// locate returns the changed line that most likely holds a setting's value: the first line, at or after
// its keys, with the most words of the value. A line with only that value wins over a line with more.
func (f *file) locate(keys []string, value string, isLoss bool) (best precheck.Line) {
	text, lines := f.After, f.Added()
	if isLoss {
		text, lines = f.Before, f.Removed()
	}
	at := 0
	for _, key := range keys {
		at += max(strings.Index(text[at:], key), 0)
	}
	split := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\"'\\,:=-()[]{}", r) })
	}
	first, most, wanted := 1+strings.Count(text[:at], "\n"), -1, split(value)
	best = precheck.Line{Number: first, IsRemoved: isLoss}
	for _, l := range lines {
		has, score := split(l.Text), 1
		for _, word := range wanted {
			if slices.Contains(has, word) {
				score += 2
			}
		}
		if score > 1 && (len(has) == len(wanted) || strings.Contains(l.Text, `"`+value+`"`)) {
			score++
		}
		if l.Number < first {
			score = 0
		}
		if score > most {
			best, most = l, score
		}
	}
	return best
}

// isOwnPlugin reports whether the file becomes exactly a file of assent's plugin, and was no other plugin before.
func (f *file) isOwnPlugin() bool {
	name := f.p.Rules.AgentPath(f.Path)
	isText := func(a *agents.Agent) bool { return a.Plugin(name) == f.After }
	return strings.Contains(f.After, agents.PluginMark) && slices.ContainsFunc(agents.All, isText) &&
		(!f.Old.Exists || strings.Contains(f.Before, agents.PluginMark))
}

// checkFileKind makes the findings that depend on the kind of file: a plugin, a symlink,
// a hook's script, assent.yaml, or Markdown with front matter.
func (f *file) checkFileKind() {
	first := precheck.Line{}
	if added := f.Added(); len(added) > 0 {
		first = added[0]
	}
	var a *agents.Agent
	for _, name := range f.names() {
		a = cmp.Or(a, f.p.Rules.Loading(name))
	}
	switch isCode := a != nil && !configs.IsProse(f.Path); {
	case isCode && f.New.Exists:
		f.report("hook", Danger, first, "%s loads this file as a program, which runs as you", a.Title)
	case isCode:
		f.report("hook", Danger, first,
			"%s could run without this plugin, which may have checked what it does", a.Title)
	case isLink(f.New):
		if target := path.Join(path.Dir(f.Path), f.After); !f.p.Rules.IsInstruction(target) {
			f.report("link", Notice, first, "This becomes a link, so all of %s is then in force", f.short(target))
		}
	case !configs.IsProse(f.Path) && f.Old.Exists && f.p.Rules.Reaches(f.Path) == configs.Executed:
		if f.New.Exists {
			f.report("hook", Notice, first, "A hook or an MCP server runs this file, without asking you")
		} else {
			f.report("hook", Notice, first, "This deletes a file that a hook or an MCP server ran")
		}
	case f.Path == configs.SettingsPath:
		const key = "action_tool_policy"
		now := f.p.After().Settings
		if now.ActionToolPolicy == configs.Allow && slices.Contains(f.p.ChangedSettings(), key) {
			f.report("permissions", Danger, precheck.Line{Number: now.Line(key)},
				"The assistant could run code and fetch pages without asking you: %s is allow", key)
		}
	case path.Ext(f.Path) == ".md" && f.New.Exists:
		front := func(text string) string { return configs.FrontMatter(strings.ReplaceAll(text, "\r", "\n")) }
		f.compare(agents.FrontMatter, f.Path, front(f.Before), front(f.After))
	}
}
