package hooks

import (
	"fmt"
	"slices"
	"strings"

	"assent/texts"
)

// parsePatch parses the input of the tool apply_patch, whose hunks have no line numbers. It returns an edit for
// every file that the patch names, even if the patch is malformed. Each edit's Apply reports the errors.
func parsePatch(patch string) (edits []Edit) {
	var bodies [][]string
	for line := range strings.SplitSeq(strings.TrimRight(texts.Plain([]byte(patch)), "\n"), "\n") {
		header, isHeader := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		verb, name, _ := strings.Cut(header, ":")
		from, to, _ := strings.Cut(name, " -> ")
		name, last := strings.TrimSpace(name), len(edits)-1
		switch {
		case isHeader && slices.Contains([]string{"Add File", "Update File", "Delete File", "Move File"}, verb):
			e, at := Edit{Path: name, Delete: verb == "Delete File", IsWhole: verb == "Add File"}, len(edits)
			if verb == "Move File" {
				e.From, e.Path = strings.TrimSpace(from), strings.TrimSpace(to)
			}
			e.Apply = func(text string) (string, error) {
				if verb == "Add File" {
					text = ""
				}
				return applyHunks(text, bodies[at])
			}
			edits, bodies = append(edits, e), append(bodies, nil)
		case last < 0, isHeader && verb == "End Patch":
		case isHeader && verb == "Move to":
			edits[last].From, edits[last].Path = edits[last].Path, name
		default:
			bodies[last] = append(bodies[last], line)
		}
	}
	return edits
}

// A hunk replaces the lines old with the lines new. The search for old starts at the line anchor, if there is one.
type hunk struct {
	anchor   string
	old, new []string
	isAtEnd  bool
}

func parseHunks(body []string) ([]hunk, error) {
	hunks := []hunk{{}}
	for _, line := range body {
		h := &hunks[len(hunks)-1]
		switch {
		case strings.HasPrefix(line, "@@"):
			hunks = append(hunks, hunk{anchor: strings.Trim(line, "@ ")})
		case strings.TrimSpace(line) == "*** End of File":
			h.isAtEnd = true
		case line == "", line[0] == ' ':
			kept := strings.TrimPrefix(line, " ")
			h.old, h.new = append(h.old, kept), append(h.new, kept)
		case line[0] == '-':
			h.old = append(h.old, line[1:])
		case line[0] == '+':
			h.new = append(h.new, line[1:])
		default:
			return nil, fmt.Errorf("the patch's line %.80q starts with none of +, - and a space", line)
		}
	}
	return hunks, nil
}

func applyHunks(text string, body []string) (string, error) {
	hunks, err := parseHunks(body)
	if err != nil {
		return "", err
	}
	lines, from := strings.Split(texts.Terminated(text), "\n"), 0
	lines = lines[:len(lines)-1]
	for _, h := range hunks {
		if h.anchor != "" {
			from = find(lines, []string{h.anchor}, from)
			if from < 0 {
				return "", fmt.Errorf("the file has no line %.80q there; read it, and copy the line exactly", h.anchor)
			}
		}
		if len(h.old) == 0 {
			lines = append(lines, h.new...)
			continue
		} else if h.isAtEnd {
			from = max(from, len(lines)-len(h.old))
		}
		at := find(lines, h.old, from)
		if at < 0 {
			return "", fmt.Errorf("the file has no lines like those from %.80q on; read it, and copy them exactly",
				h.old[0])
		}
		lines, from = slices.Replace(lines, at, at+len(h.old), h.new...), at+len(h.new)
	}
	return texts.Terminated(strings.Join(lines, "\n")), nil
}

// find returns the index of wanted in lines, at or after from, or -1. If there is no exact match, it ignores
// white space at the ends of each line.
func find(lines, wanted []string, from int) int {
	for _, plain := range []func(string) string{strings.Clone, strings.TrimSpace} {
		isSame := func(a, b string) bool { return plain(a) == plain(b) }
		for at := from; at+len(wanted) <= len(lines); at++ {
			if slices.EqualFunc(lines[at:at+len(wanted)], wanted, isSame) {
				return at
			}
		}
	}
	return -1
}
