package recall

import (
	"context"
	"iter"
	"strings"
	"time"

	"assent/daemon/home"
	"assent/texts"
	"assent/texts/rank"
)

// An Exchange is a message of the owner's, and the reply to it. No tool's result is a part of one.
type Exchange struct {
	Conversation string
	Time         time.Time
	Said, Reply  string
	URLs         []string // the pages that the reply may repeat
	// Without returns the same, less what has been forgotten.
	Without func(Forgotten) (said, reply string)
}

// Past yields the exchanges of all stored conversations, the oldest first.
type Past func() iter.Seq[Exchange]

// SearchPast returns the exchanges that fit a query, the best first, each cut to its
// best lines. It reads the conversations themselves, so one that is deleted is gone.
func (x *Index) SearchPast(ctx context.Context, v *home.Version, query string, most int) ([]Exchange, error) {
	forgotten, err := x.Forgotten(ctx, v, time.Time{})
	if err != nil {
		return nil, err
	}
	var all, found []Exchange
	hits := rank.Scan(query, 10*most, func(yield func(string) bool) {
		for e := range x.Past() {
			if all = append(all, e); ctx.Err() != nil || !yield(e.Said+"\n"+e.Reply) {
				return
			}
		}
	})
	for _, hit := range hits {
		e := all[hit.Text]
		said, reply := e.Without(forgotten)
		var saidFits, replyFits bool
		e.Said, saidFits = excerpt(v.Secrets.Mask(said), query)
		e.Reply, replyFits = excerpt(v.Secrets.Mask(reply), query)
		if (saidFits || replyFits) && len(found) < most {
			found = append(found, e)
		}
	}
	return found, ctx.Err()
}

// excerpt returns a few lines of a text, from the one that fits a query best.
func excerpt(text, query string) (_ string, fits bool) {
	const letters = 400
	text = strings.TrimSpace(strings.ReplaceAll(text, LeftOut, ""))
	best := rank.Best(query, 1, strings.Split(text, "\n"), func(line string) string { return line })
	if len(best) > 0 && texts.Cut(text, letters) != text {
		_, rest, _ := strings.Cut(text, best[0])
		text = best[0] + rest
	}
	return texts.Cut(texts.Collapse(text), letters), len(best) > 0
}
