package rank

import (
	"iter"
	"slices"
)

const (
	// Two texts are alike if they share this much of the shorter one's words.
	alike = 0.3
	// A hit keeps this much of its score for each one before it that it is like.
	repeatWeight = 0.6
)

// Varied yields hits, the best first, so that many texts of one kind do not crowd out the only
// one of another. A hit's score is lowered for each earlier one that it is like.
func Varied(hits []Hit, text func(Hit) string) iter.Seq[Hit] {
	type candidate struct {
		Hit
		words    Set
		compared int // with how many of those that were yielded
	}
	return func(yield func(Hit) bool) {
		left, termer := make([]*candidate, len(hits)), termer{}
		for i, hit := range hits {
			left[i] = &candidate{Hit: hit}
		}
		var yielded []Set
		for len(left) > 0 {
			c := left[0] // a score only falls, so only the leader needs to be brought up to date
			if left = left[1:]; c.words == nil {
				c.words = termer.words(text(c.Hit))
			}
			for _, earlier := range yielded[c.compared:] {
				if float64(c.words.Shared(earlier)) >= alike*float64(min(len(c.words), len(earlier))) {
					c.Score *= repeatWeight
				}
			}
			c.compared = len(yielded)
			at, _ := slices.BinarySearchFunc(left, c, func(a, b *candidate) int { return byScore(a.Hit, b.Hit) })
			if at > 0 {
				left = slices.Insert(left, at, c)
			} else if yielded = append(yielded, c.words); !yield(c.Hit) {
				return
			}
		}
	}
}
