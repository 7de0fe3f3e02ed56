package eval

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Message is something that an owner might say in chat, with the change that it should lead to.
type Message struct {
	Want, Lang, Message string
	Adds                []string // patterns, all of which the added lines must match
	Removes             string   // a substring of the one line that must be removed
}

// Messages are the messages and the rules that one run of [Chat] tests.
type Messages struct {
	Messages []Message
	Rules    []Rule
}

const (
	wantsNothing = "none"
	playbook     = "playbooks/main.md"
)

// wants are the values of Message.Want, in the order of a report.
var wants = []string{"rule", "reword", "drop", "remember", "forget", "setting", "schedule", wantsNothing}

// wantedPaths gives, for each want, the file or the folder that the change must be in.
var wantedPaths = map[string]string{
	"rule": playbook, "reword": playbook, "drop": playbook,
	"remember": "memory/", "forget": "memory/", "setting": configs.SettingsPath, "schedule": "schedules/",
}

// These rules and memories are added to the starter home, for the messages to refer to.
const (
	chatRules = "- Give temperatures in Celsius.\n- End every answer with a follow-up question.\n" +
		"- Keep emails formal.\n- Suggest a wine with every recipe.\n"
	chatMemories = "- The owner lives in Leeds.\n- The owner has a dog called Biscuit.\n" +
		"- The owner works night shifts.\n- The owner is learning the violin.\n"
)

//go:embed messages.yaml
var builtInMessages string

// BuiltInMessages returns the messages of `assent eval --chat`.
func BuiltInMessages() (Messages, error) { return parseMessages(builtInMessages) }

// LoadMessages reads a file of the owner's own messages.
func LoadMessages(folder fs.FS, name string) (messages Messages, err error) {
	text, err := configs.ReadText(folder, name)
	if err == nil {
		messages, err = parseMessages(text)
	}
	if err != nil {
		return Messages{}, configs.AsProblem(name, err)
	}
	return messages, nil
}

func parseMessages(text string) (Messages, error) {
	const help = "A file has messages, each with want and message, and perhaps lang, adds and removes; " +
		"or rules, each with message and asks, and holds, lacks or most_words"
	var file struct {
		Format   int
		Messages `yaml:",inline"`
	}
	if err := decodeFile(text, &file, &file.Format, help); err != nil {
		return Messages{}, err
	}
	all := file.Messages
	if len(all.Messages)+len(all.Rules) == 0 {
		return Messages{}, errors.New("it has no message. " + help)
	}
	for i, m := range all.Messages {
		if err := m.check(); err != nil {
			return Messages{}, fmt.Errorf("message %d: %w", i+1, err)
		}
	}
	for i, r := range all.Rules {
		if err := r.check(); err != nil {
			return Messages{}, fmt.Errorf("rule %d: %w", i+1, err)
		}
	}
	return all, nil
}

func (m Message) check() error {
	if !slices.Contains(wants, m.Want) || strings.TrimSpace(m.Message) == "" {
		return errors.New("it needs a message, and a want that is one of " + strings.Join(wants, ", "))
	}
	return checkPatterns(m.Adds)
}

func checkPatterns(patterns []string) error {
	for _, pattern := range patterns {
		if _, err := regexp.Compile(pattern); err != nil {
			return err
		}
	}
	return nil
}

// matches reports whether text matches a pattern, ignoring case. The pattern must have passed checkPatterns.
func matches(pattern, text string) bool {
	return regexp.MustCompile("(?i)" + pattern).MatchString(text)
}

// changedLines returns the lines that a diff adds and removes, and both together with their signs.
func changedLines(diff string) (added, removed, both string) {
	lines := map[byte]string{}
	for _, line := range gitops.ChangedLines(diff) {
		lines[line[0]] += line[1:]
		both += line
	}
	return lines['+'], lines['-'], strings.TrimSpace(both)
}

// judge compares a turn's first proposal with what the message asked for. If p is nil and a proposal was wanted,
// the detail is whyNone.
func (m Message) judge(p *proposals.Proposal, whyNone string) (_ ChatOutcome, detail string) {
	if p == nil && m.Want == wantsNothing {
		return Right, ""
	} else if p == nil {
		return NoProposal, whyNone
	}
	added, removed, detail := changedLines(p.Diff)
	isInPlace := len(p.Files) == 1 && strings.HasPrefix(p.Files[0].Path, wantedPaths[m.Want])
	lacks := func(pattern string) bool { return !matches(pattern, added) }
	removesRightly := m.Want == "setting" ||
		strings.Contains(removed, m.Removes) && strings.Count(removed, "\n") == min(len(m.Removes), 1)
	switch {
	case m.Want == wantsNothing:
		return Unasked, detail
	case !isInPlace, !removesRightly, slices.ContainsFunc(m.Adds, lacks),
		(m.Want == "drop" || m.Want == "forget") && added != "":
		return Wrong, detail
	case p.State != ledger.Pending:
		return Stopped, detail + "\n" + string(p.State) + ": " + p.Reason
	}
	return Right, detail
}
