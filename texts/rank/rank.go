// Package rank orders texts by how well their words fit a query, by BM25 over Snowball stems.
// It knows next to no synonyms: a text that shares no word with the query is never found.
package rank

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// An Index is a list of texts, made ready for searching. It never changes. Several are
// searched as one, so a list that grows needs only its last part indexed anew.
type Index struct {
	postings map[string][]posting
	lengths  []int32 // of each text, in terms
	total    int
}

type posting struct{ text, count int32 }

// New indexes texts.
func New(texts []string) *Index { return build(slices.Values(texts), nil) }

// build keeps only the wanted terms, if there are any.
func build(texts iter.Seq[string], wanted []string) *Index {
	x, termer := &Index{postings: map[string][]posting{}}, termer{}
	for text := range texts {
		at, length := int32(len(x.lengths)), 0
		for term := range termer.terms(text) {
			length++
			if _, isWanted := slices.BinarySearch(wanted, term); !isWanted && wanted != nil {
				continue
			}
			if list := x.postings[term]; len(list) > 0 && list[len(list)-1].text == at {
				list[len(list)-1].count++
			} else {
				x.postings[term] = append(list, posting{at, 1})
			}
		}
		x.lengths, x.total = append(x.lengths, int32(length)), x.total+length
	}
	return x
}

// A Hit is a text that fits a query.
type Hit struct {
	Index, Text int // which index has it, and where
	Score       float64
}

// The usual constants of BM25, and what a part of a word counts for.
const saturation, lengthWeight, hintWeight = 1.2, 0.75, 0.4

func queryTerms(query string) []string {
	return slices.Compact(slices.Sorted(termer{}.terms(query)))
}

// Search returns the best hits, the best first. Of two that are as good, the later text is first.
func Search(query string, most int, indexes ...*Index) []Hit {
	starts, total := make([]int, len(indexes)+1), 0
	for i, x := range indexes {
		starts[i+1], total = starts[i]+len(x.lengths), total+x.total
	}
	scores := make([]float32, starts[len(indexes)])
	count := float64(len(scores))
	lists := make([][]posting, len(indexes))
	for _, term := range queryTerms(query) {
		holders := 0.0
		for i, x := range indexes {
			lists[i] = x.postings[term]
			holders += float64(len(lists[i]))
		}
		rarity := math.Log(1 + (count-holders+0.5)/(holders+0.5))
		if isHint(term) {
			rarity *= hintWeight
		}
		for i, list := range lists {
			for _, p := range list {
				length, often := float64(indexes[i].lengths[p.text])*count/float64(total), float64(p.count)
				damping := saturation * (1 - lengthWeight + lengthWeight*length)
				scores[starts[i]+int(p.text)] += float32(rarity * often * (saturation + 1) / (often + damping))
			}
		}
	}
	var hits []Hit
	for i := range indexes {
		for text, score := range scores[starts[i]:starts[i+1]] {
			if score > 0 {
				hits = keepBest(hits, Hit{i, text, float64(score)}, most)
			}
		}
	}
	return hits
}

func byScore(a, b Hit) int { return cmp.Compare(b.Score, a.Score) }

func keepBest(hits []Hit, hit Hit, most int) []Hit {
	at, _ := slices.BinarySearchFunc(hits, hit, byScore)
	if at >= most {
		return hits
	}
	return slices.Insert(hits[:min(len(hits), most-1)], at, hit)
}

// Scan searches texts that have no index. It keeps none of them in memory.
func Scan(query string, most int, texts iter.Seq[string]) []Hit {
	wanted := queryTerms(query)
	if len(wanted) == 0 {
		return nil
	}
	return Search(query, most, build(texts, wanted))
}

// Best returns the items that fit a query, the best first.
func Best[T any](query string, most int, items []T, text func(T) string) (best []T) {
	last := len(items) - 1
	backward := func(yield func(string) bool) { // so that of two that are as good, the earlier is first
		for i := range items {
			if !yield(text(items[last-i])) {
				return
			}
		}
	}
	for _, hit := range Scan(query, most, backward) {
		best = append(best, items[last-hit.Text])
	}
	return best
}
