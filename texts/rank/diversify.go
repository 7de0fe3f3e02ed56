package rank

import (
	"iter"
	"slices"
)

const (
	minOverlap   = 0.3 // two texts are similar if they share this much of the shorter one's words
	repeatWeight = 0.6 // a hit's score is multiplied by this for each similar hit before it
)

// Diversify reorders sorted hits, so that many texts on one subject do not crowd out the only
// text on another. It lowers a hit's score for each similar hit that it has already yielded.
func Diversify(hits []Hit, text func(Hit) string) iter.Seq[Hit] {
	type candidate struct {
		Hit
		words    Set
		compared int // how many of the yielded hits it has been compared with
	}
	return func(yield func(Hit) bool) {
		queue, cache := make([]*candidate, len(hits)), termCache{}
		for i, hit := range hits {
			queue[i] = &candidate{Hit: hit}
		}
		var yielded []Set
		for len(queue) > 0 {
			c := queue[0] // a score only falls, so only the first candidate needs to be up to date
			queue = queue[1:]
			if c.words == nil {
				c.words = cache.words(text(c.Hit))
			}
			for _, earlier := range yielded[c.compared:] {
				if float64(c.words.Shared(earlier)) >= minOverlap*float64(min(len(c.words), len(earlier))) {
					c.Score *= repeatWeight
				}
			}
			c.compared = len(yielded)
			at, _ := slices.BinarySearchFunc(queue, c, func(a, b *candidate) int { return byScore(a.Hit, b.Hit) })
			if at > 0 {
				queue = slices.Insert(queue, at, c)
				continue
			}
			yielded = append(yielded, c.words)
			if !yield(c.Hit) {
				return
			}
		}
	}
}
