package rank_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"assent/texts/rank"
)

func self(text string) string { return text }

func TestAQueryFindsItsTextInManyLanguages(t *testing.T) {
	cases := [][2]string{
		{"Where do I park for the dentist?", "Parking at the dentist's is free"},
		{"which batteries", "The smoke alarm takes a square battery"},
		{"gift for dad", "The owner's father fishes"},
		{"ＷＩＦＩ", "The wifi is slow upstairs"},
		{"cuando es la reunion", "La reunión es el lunes"},
		{"Geburtstagsgeschenk", "Der Geburtstag ist im Mai"},
		{"подарок сестре", "Сестра любит тюльпаны"},
		{"我的牙医在哪里？", "牙医诊所在榆树街"},
		{"猫は何歳？", "猫の名前はタマです"},
		{"iPhoneの機種", "携帯はiPhone 15"},
		{"치과는 어디야", "치과가 느릅나무 거리에 있다"},
		{"หมอฟันอยู่ที่ไหน", "คลินิกหมอฟันเปิดวันจันทร์"},
		{"أين الطبيب", "طبيب الأسنان قريب"},
	}
	var texts []string
	for _, c := range cases {
		texts = append(texts, c[1])
	}
	for _, c := range cases {
		if best := rank.Best(c[0], 1, texts, self); !slices.Equal(best, c[1:]) {
			t.Errorf("%q finds %q, want %q", c[0], best, c[1])
		}
	}
	for _, query := range []string{"", "What is it?", "\xff\u0301 ---", "zebra"} {
		if best := rank.Best(query, 1, texts, self); best != nil {
			t.Errorf("%q finds %q", query, best)
		}
	}
}

func TestARareWordCountsForMore(t *testing.T) {
	texts := []string{"red car", "red door", "red hat", "a violin of some great age"}
	if best := rank.Best("red violin", 2, texts, self); !slices.Equal(best, []string{texts[3], texts[0]}) {
		t.Errorf("got %q", best)
	}
}

func TestPartsAndScansRankAsOneIndexDoes(t *testing.T) {
	random, words := rand.New(rand.NewPCG(1, 1)), strings.Fields("ash birch cedar elm fir oak pine yew 松の木")
	phrase := func() (text string) {
		for range random.IntN(5) {
			text += words[random.IntN(len(words))] + " "
		}
		return text
	}
	for range 200 {
		texts := make([]string, 30)
		for i := range texts {
			texts[i] = phrase()
		}
		query, cut := phrase(), random.IntN(len(texts))
		want := rank.Search(query, 5, rank.New(texts))
		parts := rank.Search(query, 5, rank.New(texts[:cut]), rank.New(nil), rank.New(texts[cut:]))
		for i, hit := range parts {
			parts[i] = rank.Hit{Text: hit.Text + hit.Index/2*cut, Score: hit.Score}
		}
		if scan := rank.Scan(query, 5, slices.Values(texts)); !slices.Equal(parts, want) || !slices.Equal(scan, want) {
			t.Fatalf("%q: whole %v, in parts %v, scanned %v", query, want, parts, scan)
		}
	}
}

func TestManyOfOneKindDoNotCrowdOutAnother(t *testing.T) {
	texts := []string{"The quiz team is weakest on rivers, flags and capitals"}
	for _, thing := range strings.Fields("tin tent ladder kettle lamp") {
		texts = append(texts, "An old quiz friend lends a "+thing)
	}
	hits := rank.Search("quiz", len(texts), rank.New(texts))
	varied := slices.Collect(rank.Diversify(hits, func(hit rank.Hit) string { return texts[hit.Text] }))
	if hits[len(hits)-1].Text != 0 || varied[0] != hits[0] || varied[1].Text != 0 || len(varied) != len(hits) {
		t.Errorf("%v became %v", hits, varied)
	}
}
