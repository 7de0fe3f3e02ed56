package chatapi

import (
	"fmt"
	"net/url"
	"testing"

	"assent/gitops/ledger"
	"assent/texts"

	. "assent/daemon/daemontest"
)

func TestThePageAndTheServerSearchAlike(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "")
	const trip = "The trip to Lisbon and the café"
	for _, tt := range []struct {
		query, text string
		matches     bool
	}{
		{"lisbon trip", trip, true},
		{"CAFE", trip, true},
		{"cafe\u0301  lis", trip, true},
		{"", trip, true},
		{"lisbon porto", trip, false},
		{"strasse lodz", "Die Straße in Łódź", true},
		{"istanbul", "İSTANBUL", true},
		{"οδος", "ΟΔΌΣ", true},
		{"wifi", "ＷＩＦＩ", true},
		{"owner's", "The owner’s", true},
		{"牙医", "我的牙医在哪里", true},
		{"काम", "कम", false},
		{"a.c", "abc", false},
	} {
		if got := len(texts.NewSearch(tt.query).Missing(tt.text)) == 0; got != tt.matches {
			t.Errorf("on the server, %q in %q is %v", tt.query, tt.text, got)
		}
		const search = `import("/web/words.js").then((w) => w.hasAll(w.fold(args[1]), w.wordsOf(args[0])))`
		if got := p.eval(search, tt.query, tt.text); got != fmt.Sprint(tt.matches) {
			t.Errorf("on the page, %q in %q is %v", tt.query, tt.text, got)
		}
	}
}

func TestEveryListFindsWordsInAnyOrderAndWithoutAccents(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Say("The café is shut."))
	r.Converse("", "Plan the trip to Lisbon")
	r.Land(Write("playbooks/a.md", "Mention the trip to Lisbon and the café.\n"))
	r.Converse("", "/read_file {}")
	r.Propose(ledger.Pending, Write("playbooks/b.md", "B.\n"))
	if _, err := r.Submit("For the trip to Lisbon", Write("playbooks/café.md", "C.\n")); err != nil {
		t.Fatal(err)
	}
	p := browse(r, "")
	const query = "cafe lisbon trip"
	p.goTo("chats")
	p.enter("main [type=search]", query)
	p.see("main .conversation:only-child", "Plan the trip")
	p.goTo("inbox")
	p.count(".row", 2)
	p.enter("main [type=search]", query)
	p.count(".row", 1)
	p.see(".row", "Lisbon")
	p.look("inbox-search")
	p.goTo("instructions?find=" + url.QueryEscape(query))
	p.see(".hits mark", "trip", "Lisbon", "café")
	p.goTo("history")
	p.enter("main [type=search]", query)
	p.see(".history [role=status]", "Found 1 event")
	p.see(".matches mark", "trip", "Lisbon", "café")
}
