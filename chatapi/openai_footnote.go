package chatapi

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"assent/daemon/assistant/agent"
	"assent/daemon/gate/proposals"
	"assent/texts"
)

// A footnote is a line that assent adds to a reply for an OpenAI client: "> assent KIND DETAIL". Such a client
// sends back only the text of a reply, so a footnote also carries facts to the next request. Those are its kind, and
// the link in angle brackets that ends its detail. The rest of the detail is for people, and is never parsed.
type footnote struct{ kind, detail string }

// The kinds of footnote. Clients have these stored in their conversations, so they must never change.
const (
	notePageRead   = "read"
	noteWaiting    = "has changed nothing yet:"
	noteNotApplied = "has changed nothing:"
	noteWarning    = "warns:"
	noteError      = "could not finish:"
)

var footnoteLine = texts.Pattern(`(?m)\s*^[ \t]*> assent (` +
	strings.Join([]string{notePageRead, noteWaiting, noteNotApplied, noteWarning, noteError}, "|") +
	`) (?:.*?<(.+)>\s*?$|.*)`)

func (f footnote) String() string { return "\n\n> assent " + f.kind + " " + texts.OneLine(f.detail) }

// proposalFootnote says what has become of a proposal, which the owner can review at url.
func proposalFootnote(p *proposals.Proposal, url string) footnote {
	switch {
	case p.ID == 0:
		const detail = "the proposal is %s, and only the leading home can apply one"
		return footnote{noteNotApplied, fmt.Sprintf(detail, p.State)}
	case p.State.IsOpen():
		return footnote{noteWaiting, fmt.Sprintf("proposal %d waits in the inbox, at <%s>", p.ID, url)}
	}
	return footnote{noteNotApplied, fmt.Sprintf("proposal %d was %s", p.ID, p.State)}
}

// takeFootnotes adds the facts in an earlier reply's footnotes to chat. It returns the reply without its footnotes,
// or the model would learn to write them.
func takeFootnotes(reply string, chat *agent.ClientChat) string {
	matches := footnoteLine().FindAllStringSubmatch(reply, -1)
	for _, match := range matches {
		kind, link := match[1], match[2]
		if id, err := strconv.Atoi(path.Base(link)); kind == noteWaiting && err == nil {
			chat.Waiting = append(chat.Waiting, id)
		} else if kind == notePageRead && link != "" {
			chat.URLs = append(chat.URLs, link)
		}
	}
	if len(matches) == 0 {
		return reply
	}
	return strings.Trim(footnoteLine().ReplaceAllString(reply, ""), "\r\n")
}
