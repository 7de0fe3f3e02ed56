package change

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// mergeJSON merges objects by key and arrays by item, and keeps current's layout. ok is false unless all three are
// JSON.
func mergeJSON(base, current, proposed string) (merged string, clean, ok bool) {
	var values [3]hujson.Value
	for i, text := range []string{base, current, proposed} {
		var err error
		if values[i], err = hujson.Parse([]byte(text)); err != nil {
			return "", false, false
		}
	}
	if minified(&values[0]) == minified(&values[2]) { // a merge by key would lose a change of layout
		return "", false, false
	}
	clean = mergeValue(&values[0], &values[1], &values[2])
	return values[1].String(), clean, true
}

// minified returns a JSON value on one line, without white space or comments. For nil it returns "".
func minified(v *hujson.Value) string {
	if v == nil {
		return ""
	}
	plain := v.Clone()
	plain.Minimize()
	return plain.String() + "\n"
}

// mergeValue applies the change from base to proposed to current, in place. It returns false on a conflict.
func mergeValue(base, current, proposed *hujson.Value) bool {
	switch was, is, wanted := minified(base), minified(current), minified(proposed); {
	case was == wanted, is == wanted:
		return true
	case is == was:
		current.Value = proposed.Value
		return true
	case current.Value.Kind() != proposed.Value.Kind():
		return false
	}
	var baseValue hujson.ValueTrimmed // nil where both have added this value
	if base != nil {
		baseValue = base.Value
	}
	switch into := current.Value.(type) {
	case *hujson.Object:
		from, _ := baseValue.(*hujson.Object)
		return (from != nil || base == nil) && mergeObject(from, into, proposed.Value.(*hujson.Object))
	case *hujson.Array:
		from, _ := baseValue.(*hujson.Array)
		return (from != nil || base == nil) && mergeArray(from, into, proposed.Value.(*hujson.Array))
	}
	return false
}

func keyOf(m hujson.ObjectMember) string { return m.Name.Value.(hujson.Literal).String() }

// member returns the index and the value of a key in o, or -1 and nil.
func member(o *hujson.Object, key string) (int, *hujson.Value) {
	for i := 0; o != nil && i < len(o.Members); i++ {
		if keyOf(o.Members[i]) == key {
			return i, &o.Members[i].Value
		}
	}
	return -1, nil
}

func mergeObject(base, current, proposed *hujson.Object) bool {
	hasFinalComma := len(current.Members) > 0 && current.Members[len(current.Members)-1].Value.AfterExtra != nil
	if len(current.Members) == 0 {
		current.AfterExtra = proposed.AfterExtra
	}
	for _, m := range slices.Clone(current.Members) {
		_, was := member(base, keyOf(m))
		if _, wanted := member(proposed, keyOf(m)); was != nil && wanted == nil {
			if minified(was) != minified(&m.Value) {
				return false
			}
			at, _ := member(current, keyOf(m))
			current.Members = slices.Delete(current.Members, at, at+1)
		}
	}
	next := len(current.Members) // a new key goes before the one that follows it in proposed
	for _, m := range slices.Backward(proposed.Members) {
		_, was := member(base, keyOf(m))
		switch at, is := member(current, keyOf(m)); {
		case is != nil:
			next = at
			if !mergeValue(was, is, &m.Value) {
				return false
			}
		case was == nil:
			current.Members = slices.Insert(current.Members, next, m)
		case minified(was) != minified(&m.Value): // main has removed what the proposal changes
			return false
		}
	}
	if n := len(current.Members); n > 0 {
		setComma(&current.Members[n-1].Value, hasFinalComma)
	}
	return true
}

func mergeArray(base, current, proposed *hujson.Array) bool {
	var texts [3]string
	items := map[string]hujson.Value{} // by minified text; current's layout wins
	for i, list := range []*hujson.Array{base, proposed, current} {
		for j := 0; list != nil && j < len(list.Elements); j++ {
			item := minified(&list.Elements[j])
			texts[i], items[item] = texts[i]+item, list.Elements[j]
		}
	}
	merged, clean := mergeByLine(texts[0], texts[2], texts[1])
	if !clean { // both may have changed different keys of one item
		n := len(current.Elements)
		clean = base != nil && len(base.Elements) == n && len(proposed.Elements) == n
		for i := 0; clean && i < n; i++ {
			clean = mergeValue(&base.Elements[i], &current.Elements[i], &proposed.Elements[i])
		}
		return clean
	}
	hasFinalComma := len(current.Elements) > 0 && current.Elements[len(current.Elements)-1].AfterExtra != nil
	if len(current.Elements) == 0 {
		current.AfterExtra = proposed.AfterExtra
	}
	current.Elements = nil
	for item := range strings.Lines(merged) {
		current.Elements = append(current.Elements, items[item])
	}
	if n := len(current.Elements); n > 0 {
		setComma(&current.Elements[n-1], hasFinalComma)
	}
	return true
}

// setComma sets whether a comma follows the last item of an object or a list.
func setComma(last *hujson.Value, hasComma bool) {
	if !hasComma {
		last.AfterExtra = nil
	} else if last.AfterExtra == nil {
		last.AfterExtra = hujson.Extra{}
	}
}
