package proposals

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/texts"
)

// titleFor says what changes to main do in a place, or in the home for "". It is for an author who gave no title.
func (v *View) titleFor(place string, changes []gitops.Change) string {
	rules := v.Version.Config
	if place != "" {
		rules = v.places.Rules(place, rules)
	}
	return v.clean(titleOf(rules, inPlace(place, changes)))
}

func titleOf(rules *configs.Config, changes []gitops.Change) string {
	isBinary := func(c gitops.Change) bool { return !texts.IsText(c.Old.Data) || !texts.IsText(c.New.Data) }
	if slices.ContainsFunc(changes, isBinary) {
		return titleOfFiles(changes)
	}
	c := changes[0]
	title := cmp.Or(titleOfSkill(changes), titleOfMemory(rules, changes))
	switch {
	case title != "", len(changes) > 1, !c.New.Exists():
	case c.Old.Hash == c.New.Hash && c.New.Mode&0o100 != 0:
		title = "Make " + shortName(c.Path) + " executable"
	case rules.Reading(c.Path) != nil:
		title = titleOfSettings(c)
	default:
		title = titleOfLines(shortName(c.Path), c)
	}
	return cmp.Or(title, titleOfFiles(changes))
}

func titleOfFiles(changes []gitops.Change) string {
	title := verbOf(changes...) + " " + changes[0].Path
	if len(changes) > 1 {
		title += " and " + texts.Count(len(changes)-1, "other file")
	}
	return title
}

func verbOf(changes ...gitops.Change) string {
	switch {
	case !slices.ContainsFunc(changes, func(c gitops.Change) bool { return c.Old.Exists() }):
		return "Add"
	case !slices.ContainsFunc(changes, func(c gitops.Change) bool { return c.New.Exists() }):
		return "Delete"
	}
	return "Change"
}

// shortName leaves room in a title for what changes. The card has the whole path.
func shortName(file string) string {
	const maxLength = 24
	if skill := SkillOf(file); skill != "" {
		return path.Join(path.Base(skill), path.Base(file))
	} else if len(file) > maxLength {
		return path.Base(file)
	}
	return file
}

// titleOfSkill returns a title for changes that add or delete one skill, or change several of its files.
func titleOfSkill(changes []gitops.Change) string {
	skill := SkillOf(changes[0].Path)
	if skill == "" || slices.ContainsFunc(changes, func(c gitops.Change) bool { return SkillOf(c.Path) != skill }) {
		return ""
	}
	at := slices.Index(gitops.Paths(changes), path.Join(skill, configs.SkillFile))
	switch {
	case at >= 0 && verbOf(changes[at]) != "Change":
		return withDetail(verbOf(changes[at])+" the skill "+path.Base(skill), descriptionOf(changes[at].New))
	case len(changes) > 1:
		return fmt.Sprintf("Change %d files of the skill %s", len(changes), path.Base(skill))
	}
	return ""
}

// titleOfMemory returns a title for changes that are one memory, with or without its line in the index.
func titleOfMemory(rules *configs.Config, changes []gitops.Change) string {
	isIndex := func(c gitops.Change) bool { return change.IsMemoryIndex(c.Path) }
	topics := slices.DeleteFunc(slices.Clone(changes), isIndex)
	if len(topics) != 1 || len(changes) == 1 && !IsMemory(rules, topics[0].Path) {
		return ""
	}
	c := topics[0]
	name := "the memory " + path.Base(c.Path)
	switch verbOf(c) {
	case "Add":
		line, _ := change.FirstChangedLine(withoutFrontMatter(c))
		return "Remember: " + cmp.Or(descriptionOf(c.New), line, path.Base(c.Path))
	case "Delete":
		return "Delete " + name
	}
	return cmp.Or(titleOfLines(name, withoutFrontMatter(c)), "Change "+name)
}

func withDetail(title, detail string) string { return strings.TrimSuffix(title+": "+detail, ": ") }

func descriptionOf(f gitops.File) string {
	description, _ := configs.FrontMatterValues(texts.Plain(f.Data))["description"].(string)
	return description
}

func withoutFrontMatter(c gitops.Change) gitops.Change {
	for _, f := range []*gitops.File{&c.Old, &c.New} {
		if f.Exists() {
			*f = change.WithText(*f, configs.Body(texts.Plain(f.Data)))
		}
	}
	return c
}

// titleOfLines quotes the first line that c adds to the file called name, or else the first that it removes.
func titleOfLines(name string, c gitops.Change) string {
	if !c.Old.Exists() {
		c = withoutFrontMatter(c)
	}
	added, removed := change.Lines(c)
	line, isAdded := change.FirstChangedLine(c)
	switch {
	case !c.Old.Exists():
		return withDetail("Add "+name, line)
	case line == "" || !isAdded && len(added) > 0:
		return ""
	case len(removed) == 0:
		return "Add " + linesIfSeveral(added) + "to " + name + ": " + line
	case len(added) == 0:
		return "Remove " + linesIfSeveral(removed) + "from " + name + ": " + line
	case len(added)+len(removed) == 2:
		return "Reword in " + name + ": " + line
	}
	return fmt.Sprintf("Replace %s of %s: %s", texts.Count(len(removed), "line"), name, line)
}

func linesIfSeveral(lines []string) string {
	if len(lines) < 2 {
		return ""
	}
	return texts.Count(len(lines), "line") + " "
}

// titleOfSettings names the first setting that c changes, and says how many others there are.
func titleOfSettings(c gitops.Change) string {
	before, _ := agents.Parse(c.Path, texts.Plain(c.Old.Data)) // then everything is new
	after, err := agents.Parse(c.Path, texts.Plain(c.New.Data))
	steps := stepsBetween("", map[string]any(before), map[string]any(after))
	switch {
	case err != nil || len(steps) == 0:
		return ""
	case len(steps) > 1:
		return fmt.Sprintf("%s: %s; first, %s", path.Base(c.Path), texts.Count(len(steps), "change"), steps[0])
	}
	return path.Base(c.Path) + ": " + steps[0]
}

// stepsBetween lists what turns one value of the setting key into another.
func stepsBetween(key string, before, after any) (steps []string) {
	oldKeys, wasObject := before.(map[string]any)
	newKeys, isObject := after.(map[string]any)
	oldItems, wasList := before.([]any)
	newItems, isList := after.([]any)
	switch {
	case texts.JSON(before) == texts.JSON(after):
	case after == nil && !wasList:
		steps = append(steps, "remove "+key)
	case isObject && (wasObject || before == nil):
		names := slices.AppendSeq(slices.Collect(maps.Keys(oldKeys)), maps.Keys(newKeys))
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			steps = append(steps, stepsBetween(strings.TrimPrefix(key+"."+name, "."), oldKeys[name], newKeys[name])...)
		}
	case isList || wasList && after == nil:
		for _, item := range itemsOnlyIn(newItems, oldItems) {
			steps = append(steps, "add "+item+" to "+key)
		}
		for _, item := range itemsOnlyIn(oldItems, newItems) {
			steps = append(steps, "remove "+item+" from "+key)
		}
	default:
		steps = append(steps, "set "+key+" to "+wordFor(after))
	}
	return steps
}

func itemsOnlyIn(these, others []any) (words []string) {
	has := map[string]bool{}
	for _, item := range others {
		has[texts.JSON(item)] = true
	}
	for _, item := range these {
		if !has[texts.JSON(item)] {
			words = append(words, wordFor(item))
		}
	}
	return words
}

func wordFor(value any) string {
	if _, isObject := value.(map[string]any); isObject {
		return "an entry"
	}
	return fmt.Sprint(value)
}
