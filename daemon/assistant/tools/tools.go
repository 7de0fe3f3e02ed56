// Package tools holds what the assistant can do, a file to a tool.
//
// No tool writes to the home. One that edits hands its change to the gate and
// gets a proposal back, and the rules there look at the change, not at the tool.
// One that acts returns an [Action], which waits for consent. The tools that
// read see main's tip, and never a private or an untracked file.
package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/memory/recall"
	"assent/daemon/assistant/tools/fetch"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/gitops"
	"assent/runner"
	"assent/runner/snippet"
)

// A Tool is one thing that a model can call.
type Tool struct {
	Name        string
	Description string
	Kind        consent.Kind
	// ChatOnly keeps the tool from other agents, which have their own ways to run
	// code, fetch pages and show things.
	ChatOnly bool
	Served   consent.Served // set for one of an MCP server's

	schema func() string
	lacks  func(*configs.Config) string // why it is of no use in a home; may be nil
	run    func(context.Context, *Call) (Result, error)
}

// Unavailable says why the tool is of no use in a home, or returns "".
func (t Tool) Unavailable(c *configs.Config) string {
	if t.lacks == nil || t.lacks(c) == "" {
		return ""
	}
	return t.Name + " is withheld, because " + t.lacks(c)
}

// Spec is what a model is told of the tool. It has no schema if no call could
// succeed on this machine.
func (t Tool) Spec() llm.ToolSpec {
	var schema bytes.Buffer
	_ = json.Compact(&schema, []byte(t.schema())) // which leaves an empty one nil
	return llm.ToolSpec{Name: t.Name, Description: t.Description, Schema: append([]byte(nil), schema.Bytes()...)}
}

func fixed(schema string) func() string { return func() string { return schema } }

// A Kit is all that the tools of one home work with.
type Kit struct {
	Gate        *proposals.Service
	Audit       *audit.Reader
	Home        *home.Home // only read
	Recall      *recall.Index
	Fetcher     fetch.Fetcher
	Containment func() runner.Containment
	Hide        []string // from snippets
}

// Differs reports whether a file is not the same at two commits, or may not be.
func (k *Kit) Differs(path string, a, b gitops.Hash) bool {
	var hashes [2]gitops.Hash
	for i, commit := range []gitops.Hash{a, b} {
		files, err := k.Home.Repo.Snapshot(commit)
		if err != nil {
			return true
		}
		hashes[i] = files.Hash(path)
	}
	return hashes[0] != hashes[1]
}

// A Call is a tool's arguments and all that it may use.
type Call struct {
	*Kit
	Arguments string
	Version   *home.Version
	Room      int      // how many bytes the result may take
	URLs      []string // the pages that the conversation has read
	IsOwners  bool     // the call is made in a conversation of the owner's, and so may read the others
	IsTyped   bool     // its text is what the owner typed after /rule or /remember
	// ReadAt returns the commit at which the conversation last saw a file.
	ReadAt func(path string) gitops.Hash
	// Unseen has the files of which the model has seen only a part, each with the
	// first line that it has not seen. A file that it has read whole has 0.
	Unseen map[string]int
	// Repeats has the digests of changes that must not be proposed again, each with why.
	Repeats map[string]string
}

// A Status is how a call ended.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Denied  Status = "denied"
	Timeout Status = "timeout"
	Vetoed  Status = "vetoed"
	Held    Status = "held"
	Pending Status = "pending"
	Refused Status = "refused"
	Failed  Status = "error"
)

// A Result is the outcome of a call.
type Result struct {
	Status   Status
	Content  string // what the model is told
	Proposal *proposals.Proposal
	Read     string   // a file that the model has now seen, as Version has it
	Unseen   int      // the first line of that file that it has not seen, or 0
	URLs     []string // the pages that it has now seen
	Action   *Action  // what a pending call will do, if it may
	IsRepeat bool     // it was refused because the owner has been asked the same already
}

// Run calls the tool. A failure is a result too, since the model can act on it.
func (t Tool) Run(ctx context.Context, call *Call) Result {
	schema := t.schema()
	if t.Served.Server != "" {
		schema = "" // its server checks them, by rules that may be any
	}
	var err error
	if call.Arguments, err = readArguments(call.Arguments, schema); err != nil {
		return Failure(err)
	}
	return orFailure(t.run(ctx, call))
}

func orFailure(result Result, err error) Result {
	if err != nil {
		return Failure(err)
	}
	return result
}

// A refusal is an error for a call that is well formed and must not be carried out.
type refusal string

func (r refusal) Error() string { return string(r) }

// Failure returns the result of a call that met an error.
func Failure(err error) Result {
	_, screened := errors.AsType[snippet.Refusal](err)
	_, blocked := errors.AsType[fetch.Refusal](err)
	_, refused := errors.AsType[refusal](err)
	if refused || screened || blocked || errors.Is(err, proposals.ErrConflict) || errors.Is(err, proposals.ErrFull) {
		return Result{Status: Refused, Content: err.Error(), IsRepeat: errors.Is(err, proposals.ErrRepeat)}
	}
	return Result{Status: Failed, Content: err.Error()}
}
