package guard

import (
	"context"
	"maps"
	"slices"

	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
)

// pendingNews is what the hook has yet to tell one agent that works in one place.
type pendingNews struct {
	Tips        [2]gitops.Hash `json:"tips"`    // of main and the ledger, when Waiting was last checked
	Waiting     []int          `json:"waiting"` // the agent's open proposals
	Undelivered string         `json:"unsaid"`
	// Fresh has the proposals that each conversation has made in its current turn, for the person to hear of.
	Fresh map[string][]int `json:"fresh,omitempty"`
}

func (g *Guard) newsFile(ctx context.Context, author places.Author) private.File[pendingNews] {
	dir := author.Dir
	if p := g.places.In(ctx, dir); p != nil {
		dir = p.Dir
	}
	return private.In[pendingNews](g.private(), private.GuardNews, keyOf(author.Agent, dir))
}

// expectNews arranges that the author of o is told when its proposal is decided, and is given the message, if any.
// An error loses only a message, and never a proposal.
func (g *Guard) expectNews(ctx context.Context, o Outcome, message string) {
	_ = g.newsFile(ctx, o.author).Update(ctx, func(news *pendingNews) {
		news.Undelivered = join(news.Undelivered, message)
		if p := o.Proposal; p != nil {
			if news.Waiting = without(news.Waiting, []int{p.ID}); p.State.IsOpen() {
				news.Waiting = append(news.Waiting, p.ID)
				news.addFresh(o.author, p.ID)
			}
		}
	})
}

func (news *pendingNews) addFresh(author places.Author, id int) {
	if news.Fresh == nil {
		news.Fresh = map[string][]int{}
	}
	maps.DeleteFunc(news.Fresh, func(_ string, ids []int) bool { return len(without(ids, news.Waiting)) == len(ids) })
	if key := keyOf(author.Conversation); hooks.Named(author.Agent).TellsPerson {
		news.Fresh[key] = append(news.Fresh[key], id)
	}
}

// addNews adds to the reply the saved messages and the new decisions, if the agent will read them. If it will not, it
// saves what the reply has for the agent. While nothing is decided, that costs a few small reads.
func (call *hookCall) addNews(ctx context.Context) {
	if !call.reachesAgent() {
		if call.said.ForAgent != "" {
			call.expectNews(ctx, Outcome{author: *call.author()}, call.said.ForAgent)
		}
		call.said.ForAgent = ""
		return
	}
	news := join(call.takeDecisions(ctx), call.said.ForAgent)
	if call.said.Refusal != "" {
		call.said.Refusal, news = join(news, call.said.Refusal), ""
	}
	call.said.ForAgent = news
}

func (call *hookCall) takeDecisions(ctx context.Context) (said string) {
	file := call.newsFile(ctx, *call.author())
	waiting, _ := file.Read() // an error loses only a message
	if waiting.Undelivered == "" && (len(waiting.Waiting) == 0 || waiting.Tips == call.tips(ctx)) {
		return ""
	}
	gate, err := call.gate(ctx)
	if err != nil {
		return "" // the next hook call tries again
	}
	tips := call.tips(ctx)
	unwritten, err := gate.WriteApplied(ctx)
	if err != nil {
		return ""
	}
	v, err := gate.View(ctx)
	if err != nil {
		return ""
	}
	err = file.Update(ctx, func(news *pendingNews) {
		said = news.Undelivered
		news.Waiting = slices.DeleteFunc(news.Waiting, func(id int) bool {
			r, err := v.Ledger.Record(id)
			if err == nil && unwritten[id] == nil {
				said = join(said, decisionMessage(&r.Summary))
			}
			return err != nil || !r.State.IsOpen()
		})
		news.Tips, news.Undelivered = tips, ""
	})
	if err != nil {
		return ""
	}
	return said
}

// tips returns the tips of main and the ledger in the guard's home, without starting git.
func (g *Guard) tips(ctx context.Context) [2]gitops.Hash {
	tree, _ := gitops.WorkTreeAt(g.dir)
	return [2]gitops.Hash{tree.Resolve(ctx, "HEAD"), tree.Resolve(ctx, gitops.Ref(ledger.Branch))}
}
