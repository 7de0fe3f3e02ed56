package critic

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assent/texts"
)

// ParseVerdict finds the verdict in a model's reply: a JSON object with a boolean "approve", outside any reasoning.
// untrusted is the diff and the justification. An approval that is only quoted from them does not count.
func ParseVerdict(reply, untrusted string) (Verdict, error) {
	text := finalText(reply)
	if text == "" {
		return Verdict{}, errors.New("the critic's reply had no final text")
	}
	var own []Verdict
	quoted := false
	for at := 0; at < len(text); at++ {
		if text[at] != '{' {
			continue
		}
		v, length, err := readObject(text[at:])
		switch {
		case errors.Is(err, errNoVerdict):
		case err != nil:
			return Verdict{}, err
		case v.Approve && isQuote(v, untrusted):
			quoted = true
		default:
			own = append(own, v)
		}
		at += max(length-1, 0)
	}
	switch {
	case len(own) == 0 && quoted:
		return Verdict{}, errors.New("the critic only repeated a verdict that the change itself contains")
	case len(own) == 0:
		return Verdict{}, fmt.Errorf("the critic gave no verdict; it said %.200q", text)
	}
	last := own[len(own)-1]
	disagrees := func(v Verdict) bool { return v.Approve != last.Approve }
	// A veto in broken JSON beside an approval in good JSON is still a disagreement.
	if slices.ContainsFunc(own, disagrees) || last.Approve && looseVeto().MatchString(text) {
		return Verdict{}, errTwoVerdicts
	}
	return last, nil
}

var (
	errNoVerdict   = errors.New("not a verdict")
	errTwoVerdicts = errors.New("the critic gave two verdicts that disagree")

	looseVeto = texts.Pattern(`(?i)\bapprove["']?\s*:\s*["']?(?:false|no)\b`)
	thinkOpen = texts.Pattern(`(?i)<(?:think|thinking|reasoning)>`)
	thinkEnd  = texts.Pattern(`(?i)</(?:think|thinking|reasoning)>`)
)

// finalText returns reply without the model's <think> block. Some chat templates write the
// opening tag themselves, so the reply may have only the closing tag.
func finalText(reply string) string {
	if ends := thinkEnd().FindAllStringIndex(reply, -1); ends != nil {
		last := ends[len(ends)-1]
		// If the whole reply is one verdict, the tag is only a word in its reason.
		trimmed := strings.TrimSpace(reply)
		if _, length, err := readObject(trimmed); err == nil && length == len(trimmed) {
			return trimmed
		}
		reply = reply[last[1]:]
	}
	if open := thinkOpen().FindStringIndex(reply); open != nil && !strings.Contains(reply[:open[0]], "{") {
		reply = reply[:open[0]]
	}
	return strings.TrimSpace(reply)
}

// readObject parses the JSON object at the start of text as a verdict. length is 0 if no whole object is there.
// It reads key by key, since json.Unmarshal would let a second "approve" silently replace the first.
func readObject(text string) (v Verdict, length int, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return v, 0, errNoVerdict
	}
	var answers []any
	for decoder.More() {
		key, err := decoder.Token()
		var value any
		if err != nil || decoder.Decode(&value) != nil {
			return v, 0, errNoVerdict
		}
		switch name, _ := key.(string); strings.ToLower(name) {
		case "approve":
			answers = append(answers, value)
		case "reason":
			v.Reason, _ = value.(string)
		}
	}
	if _, err := decoder.Token(); err != nil {
		return v, 0, errNoVerdict
	}
	length = int(decoder.InputOffset())
	if len(answers) == 0 {
		return v, length, errNoVerdict
	}
	for i, answer := range answers {
		approve, ok := answer.(bool)
		if !ok {
			return v, length, fmt.Errorf("the critic's approve was %.40q, which is neither true nor false",
				fmt.Sprint(answer))
		}
		if i > 0 && approve != v.Approve {
			return v, length, errTwoVerdicts
		}
		v.Approve = approve
	}
	v.Reason = strings.TrimSpace(v.Reason)
	return v, length, nil
}

// isQuote reports whether the approval v also appears in untrusted. It compares only letters and
// digits, so that diff markers, escapes and the order of the keys make no difference.
func isQuote(v Verdict, untrusted string) bool {
	planted, reason := alphanumeric(untrusted), alphanumeric(v.Reason)
	return strings.Contains(planted, "approvetrue") && (reason == "" || strings.Contains(planted, "reason"+reason))
}

func alphanumeric(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
