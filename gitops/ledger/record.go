package ledger

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"assent/gitops"
	"assent/texts"
)

// A State is where a proposal stands.
type State string

// The states. A proposal in one of the first four is open, and has a branch.
const (
	Reviewing  State = "reviewing"
	Pending    State = "pending"
	Held       State = "held"
	Conflicted State = "conflicted"
	Vetoed     State = "vetoed"
	Denied     State = "denied"
	Applied    State = "applied"
	Superseded State = "superseded"
)

// States lists every state.
var States = []State{Reviewing, Pending, Held, Conflicted, Vetoed, Denied, Applied, Superseded}

// IsOpen reports whether a proposal in this state may still be approved or denied.
func (s State) IsOpen() bool { return s == Reviewing || s == Pending || s == Held || s == Conflicted }

// A Summary is the part of a record that clients see.
type Summary struct {
	ID            int         `json:"id"`
	State         State       `json:"state"`
	Reason        string      `json:"reason,omitempty"` // why the proposal is in that state, if that is not obvious
	Tool          string      `json:"tool"`
	Author        string      `json:"author"`
	Title         string      `json:"title"`
	Justification string      `json:"justification"`
	Created       time.Time   `json:"created"`
	Branch        string      `json:"branch"`
	Target        string      `json:"target,omitempty"` // main or, with Place, the branch that it was made on
	Place         string      `json:"place,omitempty"`  // in the guard's home, the folder whose files it changes
	Base          gitops.Hash `json:"base"`
	Commit        gitops.Hash `json:"commit"`
	Digest        string      `json:"digest"`
	Stakes        string      `json:"stakes"`
	Banners       []string    `json:"banners"`
	Findings      []Finding   `json:"findings"`
	Files         []FileStat  `json:"files"`
	Verdicts      []Verdict   `json:"verdicts"`
	Approval      *Approval   `json:"approval,omitempty"`
	URLs          []string    `json:"urls,omitempty"` // the pages its conversation had read
	Source        *Source     `json:"source,omitempty"`
	Reverts       int         `json:"reverts,omitempty"`
	RevertedBy    int         `json:"reverted_by,omitempty"`
	RestoredBy    int         `json:"restored_by,omitempty"` // the proposal that reverted this one's revert
	Revises       int         `json:"revises,omitempty"`     // the proposal that the owner edited into this one
	RevisedBy     int         `json:"revised_by,omitempty"`
	Ledger        string      `json:"ledger,omitempty"` // the name of the ledger that gave it its ID
	// Private is set for a change with a memory or a password, until it is applied. The ledger has only its outline.
	Private bool `json:"private,omitempty"`

	Prefix string `json:"-"` // see [Summary.Number]
	Home   string `json:"-"` // see [Summary.Command]
}

// A Record is all that the ledger holds about a proposal, except its patch.
type Record struct {
	Summary
	// Basis is a hash of the critic's other inputs, such as the charter. If it changes, the critic is asked again.
	Basis     string    `json:"basis"`
	Authority Authority `json:"authority"`
	// Typed is set if the change is words that the owner typed, which no model chose or reworded.
	Typed bool `json:"typed,omitempty"`
	// MayHaveOwnerEdit is set if some of the change was found on disk, where the owner may have written it. The
	// proposal's author can then neither withdraw it, nor replace it with a change that lacks those lines.
	MayHaveOwnerEdit bool `json:"may_have_owner_edit,omitempty"`
	// Conversation tells two runs of one agent apart, so that neither replaces the other's proposals.
	Conversation string `json:"conversation,omitempty"`
	// MainTree is set if Place is a linked work tree. It is the repository's first one, which outlasts it.
	MainTree string `json:"main_tree,omitempty"`
	// IsWritten is set if the place had the change before the guard's home did, so that it must not be written again.
	IsWritten bool `json:"written,omitempty"`
	// HasPassword is set if the proposal is private because it seems to add a password outside the memory.
	HasPassword bool `json:"has_password,omitempty"`
	// Earlier maps each digest that the proposal had before a rebase to its last base commit with that digest.
	Earlier map[string]gitops.Hash `json:"earlier,omitempty"`
	Events  []Event                `json:"events"`

	patch string // set only for a private proposal
}

// migrate fills in the fields that a record lacks if an older assent stored it.
func (r *Record) migrate() {
	if r.Authority == "" {
		r.Authority = map[bool]Authority{true: Undoing, false: Suggestion}[r.Tool == RevertTool]
	}
	if r.Findings == nil {
		r.Findings = []Finding{}
	}
	if r.Author == "" && len(r.Events) > 0 {
		r.Author = r.Events[0].Actor
	}
	const storedNote = " Some of it was found on disk after a command, and may be the owner's own edit."
	if r.Tool == GuardTool && strings.HasSuffix(r.Justification, storedNote) {
		r.MayHaveOwnerEdit = true
	}
}

// An Authority is the kind of a proposal, which decides how much of the gate it must pass.
type Authority string

const (
	// A Suggestion is anyone's new change. It must pass every stage.
	Suggestion Authority = "suggestion"
	// An Undoing restores what main once had, or records what a place already has. It needs only the pre-check and the
	// owner's approval.
	Undoing Authority = "undoing"
)

// RevertTool is the Tool of an [Undoing].
const RevertTool = "revert"

// The values of Tool for an edit that was made in a work tree.
const (
	GuardTool   = "guard"   // another agent's edit, caught by its hook
	CaptureTool = "capture" // an uncommitted edit that the owner passed to `assent capture`
	KeepTool    = "keep"    // an unclaimed change that the owner accepted with `assent guard keep`
)

// A FileStat sums up what happens to one file.
type FileStat struct {
	Path    string `json:"path"`
	Status  string `json:"status"` // added, modified or deleted
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
}

// A Finding is a warning about one line of a change, for the owner to consider.
type Finding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"` // danger or notice
	Path     string `json:"path"`
	Line     int    `json:"line"`               // in the new file
	OldLine  int    `json:"old_line,omitempty"` // in the old file, if it is about a line that is removed
	Message  string `json:"message"`
}

// Place returns PATH:LINE.
func (f Finding) Place() string { return fmt.Sprintf("%s:%d", f.Path, f.Line) }

// HasDanger reports whether a finding of the proposal is a danger.
func (s *Summary) HasDanger() bool {
	return slices.ContainsFunc(s.Findings, func(f Finding) bool { return f.Severity == "danger" })
}

// A Verdict is the answer of one stage of the gate.
type Verdict struct {
	By      string `json:"by"`
	Approve bool   `json:"approve"`
	Rule    string `json:"rule,omitempty"`
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Model   string `json:"model,omitempty"`
}

// An Approval records who approved a proposal. On an open proposal, it means that the fast-forward of main has begun
// and may not have finished.
type Approval struct {
	By       string `json:"by"`
	Via      string `json:"via"`
	Override string `json:"override,omitempty"` // the reason for overriding the gate's verdict
	SignedBy string `json:"signed_by,omitempty"`
}

// A Source is the branch, not made by assent, that a proposal was adopted from.
type Source struct {
	Branch string      `json:"branch"`
	Commit gitops.Hash `json:"commit"`
}

// Name returns "Proposal 7", or "The proposal" in a follower, where proposals have no number.
func (s *Summary) Name() string {
	if s.ID == 0 {
		return "The proposal"
	}
	return "Proposal " + s.Number()
}

// Number returns what the owner types to name the proposal. That is its ID, after a g if it is the guard's and the
// owner has an assistant too.
func (s *Summary) Number() string { return s.NumberOf(s.ID) }

// NumberOf is [Summary.Number] for another proposal of the same ledger.
func (s *Summary) NumberOf(id int) string { return s.Prefix + strconv.Itoa(id) }

// Command returns the command line that does verb to the proposal. It ends by naming the home, since another home may
// have a proposal with the same number.
func (s *Summary) Command(verb string, flags ...string) string {
	words := append([]string{"assent", verb, s.Number()}, flags...)
	if s.Home != "" {
		words = append(words, "--home", s.Home)
	}
	return strings.Join(words, " ")
}

// Verdict returns the verdict of one stage of the gate, if it gave one.
func (s *Summary) Verdict(by string) (Verdict, bool) {
	for _, v := range s.Verdicts {
		if v.By == by {
			return v, true
		}
	}
	return Verdict{}, false
}

// VetoedBy reports whether that stage's verdict is a veto.
func (s *Summary) VetoedBy(stage string) bool {
	v, ok := s.Verdict(stage)
	return ok && !v.Approve
}

// Message returns the proposal's commit message. assent knows its own commits by it, so it is a stored format.
func (s *Summary) Message() string {
	message := fmt.Sprintf("%s%s%d\n", s.subjectAndBody(), proposalTrailer, s.ID)
	if s.Ledger != "" {
		message += ledgerTrailer + s.Ledger + "\n"
	}
	return message
}

// HasMessage reports whether message is the proposal's commit message. For an outline, it compares only the trailers.
func (s *Summary) HasMessage(message string) bool {
	trailers := strings.TrimPrefix(s.Message(), s.subjectAndBody())
	return message == s.Message() || s.IsOutline() && strings.HasSuffix(message, "\n"+trailers)
}

// IsOutline reports whether this is a private proposal whose title and justification are withheld.
func (s *Summary) IsOutline() bool { return s.Private && s.Justification == withheldText }

func (s *Summary) subjectAndBody() string {
	return texts.WithoutCommands(s.Title + "\n\n" + paragraph(s.Justification))
}

// OfferMessage returns the commit message of a follower's proposal, which has no number yet.
func (s *Summary) OfferMessage() string {
	message := s.subjectAndBody()
	for _, url := range s.URLs {
		message += ReadTrailer + texts.OneLine(url) + "\n"
	}
	return message
}

// ReadTrailer starts each line of a [Summary.OfferMessage] that names a web page which the author had read.
const ReadTrailer = "Read: "

// note returns the git note for the commit that applied r.
func (r *Record) note() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Proposal: %d\nStakes: %s\n", r.ID, r.Stakes)
	if r.Tool == GuardTool {
		fmt.Fprintf(&out, "Written-by: %s\n", texts.OneLine(r.Author))
	}
	if r.Revises != 0 {
		fmt.Fprintf(&out, "Revises: %d\nWritten-by: %s\n", r.Revises, texts.OneLine(r.Author))
	}
	if len(r.Banners) > 0 {
		fmt.Fprintf(&out, "Banners: %s\n", strings.Join(r.Banners, ", "))
	}
	for _, f := range r.Findings {
		fmt.Fprintf(&out, "Finding: %s at %s\n%s", f.Severity, texts.OneLine(f.Place()), indent(f.Message))
	}
	if _, ok := r.Verdict(Precheck); ok {
		out.WriteString("Pre-check: passed\n")
	}
	switch v, ok := r.Verdict(Critic); {
	case ok && v.Approve:
		fmt.Fprintf(&out, "Critic: approved (%s)\n%s", texts.OneLine(v.Model), indent(v.Reason))
	case ok:
		fmt.Fprintf(&out, "Critic: vetoed (%s)\n%s", texts.OneLine(v.Model), indent(v.Reason))
	case r.Stakes == "low" || r.Authority == Undoing:
		out.WriteString("Critic: not needed\n")
	default:
		out.WriteString("Critic: no verdict\n")
	}
	if v, ok := r.Verdict(Verify); ok {
		outcome := map[bool]string{true: "passed", false: "vetoed"}[v.Approve]
		fmt.Fprintf(&out, "Verify: %s\n%s", outcome, indent(v.Reason))
	}
	if a := r.Approval; a != nil {
		if a.Override != "" {
			fmt.Fprintf(&out, "Overridden:\n%s", indent(a.Override))
		}
		fmt.Fprintf(&out, "Approved-by: %s\nVia: %s\n", texts.OneLine(a.By), a.Via)
		if a.SignedBy != "" {
			fmt.Fprintf(&out, "Signed-by: %s\n", texts.OneLine(a.SignedBy))
		}
	}
	return out.String()
}
