package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assent/texts"

	"github.com/tailscale/hujson"
)

// jsonFormat is a JSON file whose key "hooks" has a list of hooks for each event.
type jsonFormat struct {
	isVersioned bool // the file needs "version": 1
}

func (e jsonFormat) add(text string, h Hook) (string, error) {
	root, err := parseObject(text)
	if err != nil {
		return "", err
	}
	prune(root, h.wasRunBy)
	w := writer{indent: "  "}
	if m := regexp.MustCompile(`\n([ \t]+)"`).FindStringSubmatch(text); m != nil {
		w.indent = m[1]
	}
	if e.isVersioned {
		w.member(root.Value.(*hujson.Object), 1, "version", 1)
	}
	hooks, ok := w.member(root.Value.(*hujson.Object), 1, "hooks", object{}).Value.(*hujson.Object)
	if !ok {
		return "", errors.New(`its key "hooks" is not an object`)
	}
	for _, event := range h.agent().HookEvents() {
		value := w.member(hooks, 2, event, []any{})
		list, ok := value.Value.(*hujson.Array)
		if !ok {
			return "", fmt.Errorf("its key hooks.%s is not a list", event)
		}
		w.addEntry(list, h, event)
	}
	return root.String(), nil
}

// addEntry adds the hook to an event's list, unless it is there. An entry that is outdated, or that runs only for some
// tools, is replaced where it stands, since Codex trusts the owner's other hooks by their positions.
func (w writer) addEntry(list *hujson.Array, h Hook, event string) {
	entry := w.value(3, h.agent().HookEntry(event))
	for i, old := range list.Elements {
		rest := old.Clone()
		isWhole := runsCommand(&rest, h.isRunBy)
		if !isWhole && !prune(&rest, h.isRunBy) {
			continue
		}
		isOutdated := runsAnywhere(old, h.agent().IsFormerHookLine)
		switch {
		case !isOutdated && !hasMatcher(old):
			return
		case isWhole || rest.Find("/hooks") == nil:
			list.Elements[i].Value = entry.Value
			return
		}
		list.Elements[i] = rest // the group has hooks of the owner's too
	}
	entry.BeforeExtra, list.AfterExtra = w.gap(list.AfterExtra, 3)
	list.Elements = append(list.Elements, entry)
}

func runsAnywhere(entry hujson.Value, matches func(command string) bool) bool {
	probe := entry.Clone()
	return runsCommand(&probe, matches) || prune(&probe, matches)
}

// hasMatcher reports whether an entry runs only for some tools.
func hasMatcher(entry hujson.Value) bool {
	matcher := entry.Find("/matcher")
	if matcher == nil {
		return false
	}
	pattern, _ := matcher.Value.(hujson.Literal)
	return !slices.Contains([]string{"", "*", ".*"}, pattern.String())
}

func (e jsonFormat) remove(text string, h Hook) (string, error) {
	root, err := parseObject(text)
	isOurs := func(line string) bool { return h.isRunBy(line) || h.wasRunBy(line) }
	if err != nil || !prune(root, isOurs) {
		return text, err
	}
	rest := root.Value.(*hujson.Object).Members
	if len(rest) == 0 || len(rest) == 1 && e.isVersioned && keyOf(rest[0]) == "version" {
		return "", nil
	}
	return root.String(), nil
}

func parseObject(text string) (*hujson.Value, error) {
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	root, err := hujson.Parse([]byte(text))
	if _, isObject := root.Value.(*hujson.Object); err != nil || !isObject {
		return nil, fmt.Errorf("it is not a JSON object: %w", cmp.Or(err, errors.New("it starts with no {")))
	}
	return &root, nil
}

func keyOf(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }

// A writer adds values to a JSON document, with the indentation that the document already uses.
type writer struct{ indent string }

func (w writer) value(depth int, value any) hujson.Value {
	var text strings.Builder
	_ = texts.WriteJSON(&text, value, w.indent) // plain maps and strings always encode
	nested := strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", "\n"+strings.Repeat(w.indent, depth))
	parsed, _ := hujson.Parse([]byte(nested))
	return parsed
}

// gap returns the white space to put before and after a new last item. closing is the text before
// the closing bracket. Any comment in it stays in front of the new item.
func (w writer) gap(closing hujson.Extra, depth int) (before, after hujson.Extra) {
	comment := strings.TrimRight(string(closing), " \t\n")
	return hujson.Extra(comment + "\n" + strings.Repeat(w.indent, depth)),
		hujson.Extra("\n" + strings.Repeat(w.indent, depth-1))
}

// member returns the value of key in o. If o lacks the key, it first adds it, with the value missing.
func (w writer) member(o *hujson.Object, depth int, key string, missing any) *hujson.Value {
	for i, m := range slices.Backward(o.Members) {
		if keyOf(m) == key {
			return &o.Members[i].Value
		}
	}
	m := hujson.ObjectMember{Name: w.value(depth, key), Value: w.value(depth, missing)}
	m.Name.BeforeExtra, o.AfterExtra = w.gap(o.AfterExtra, depth)
	m.Value.BeforeExtra = hujson.Extra(" ")
	o.Members = append(o.Members, m)
	return &o.Members[len(o.Members)-1].Value
}

// prune removes each entry whose command is unwanted, and each list or object that this empties. It reports whether it
// removed any.
func prune(v *hujson.Value, isUnwanted func(command string) bool) (found bool) {
	isGone := func(item *hujson.Value, before hujson.Extra, closing *hujson.Extra) bool {
		isOurs := runsCommand(item, isUnwanted)
		if !isOurs && !prune(item, isUnwanted) {
			return false
		}
		found = true
		if !isOurs && !isEmpty(item) {
			return false
		}
		// Keep a comment that stood before the item, by moving it to the end of the list.
		*closing = append(hujson.Extra(strings.TrimRight(string(before), " \t\n")), *closing...)
		return true
	}
	switch container := v.Value.(type) {
	case *hujson.Array:
		container.Elements = slices.DeleteFunc(container.Elements, func(e hujson.Value) bool {
			return isGone(&e, e.BeforeExtra, &container.AfterExtra)
		})
	case *hujson.Object:
		container.Members = slices.DeleteFunc(container.Members, func(m hujson.ObjectMember) bool {
			return isGone(&m.Value, m.Name.BeforeExtra, &container.AfterExtra)
		})
	}
	return found
}

func isEmpty(v *hujson.Value) bool {
	text := strings.Join(strings.Fields(hujson.Value{Value: v.Value}.String()), "")
	return text == "{}" || text == "[]"
}

func runsCommand(v *hujson.Value, matches func(command string) bool) bool {
	entry, ok := v.Value.(*hujson.Object)
	return ok && slices.ContainsFunc(entry.Members, func(m hujson.ObjectMember) bool {
		text, ok := m.Value.Value.(hujson.Literal)
		return ok && matches(text.String())
	})
}
