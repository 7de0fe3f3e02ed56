package telegram

import (
	"encoding/json"
	"testing"
)

func TestEveryPartOfAMessageIsPutInWordsOrNamed(t *testing.T) {
	t.Parallel()
	for fields, want := range map[string][2]string{
		`"text":"😀 see here now","entities":[{"type":"text_link","offset":7,"length":4,"url":"https://a.example"},
			{"type":"strikethrough","offset":12,"length":3},{"type":"bold","offset":0,"length":2},
			{"type":"code","offset":14,"length":9}]`: {"😀 see [here](https://a.example) ~~now~~"},
		`"text":"x=1","entities":[{"type":"pre","offset":0,"length":3,"language":"py"}]`: {"```py\nx=1\n```"},
		`"text":"/rule A","entities":[{"type":"code","offset":0,"length":7}]`:            {"/rule A"},
		`"caption":"Look","photo":[{"file_id":"a"}]`:                                     {"Look", "a photo"},
		`"animation":{},"document":{}`:                                                   {"", "an animation"},
		`"voice":{"duration":3}`:                                                         {"", "a voice note"},
		`"hologram":{}`: {
			"", "a kind of message that assent does not know"},
		`"text":"Hi","media_group_id":7`: {"Hi"},
		`"venue":{"title":"Café","address":"Rua 1"},"location":{"latitude":38.7,"longitude":-9.1}`: {
			"(Place: Café, Rua 1)\n(Location: latitude 38.7, longitude -9.1)"},
		`"contact":{"first_name":"The","last_name":"Vet","phone_number":"555"}`:  {"(Contact: The Vet, 555)"},
		`"poll":{"question":"When?","options":[{"text":"Now","voter_count":2}]}`: {"(Poll: When?)\n- Now (votes: 2)"},
		`"checklist":{"title":"Shop","tasks":[{"text":"Tea","completion_date":5},{"text":"Jam"}]}`: {
			"(Checklist: Shop)\n- [x] Tea\n- [ ] Jam"},
		`"dice":{"emoji":"🎲","value":4}`: {"(Throw of 🎲: 4)"},
		`"sticker":{"emoji":"👍"}`:        {"(Sticker: 👍)"},
		`"rich_message":{"blocks":[
			{"type":"heading","size":1,"text":"Trip"},
			{"type":"paragraph","text":["Go ",
				{"type":"bold","text":{"type":"url","text":"there","url":"https://a.example"}},
				{"type":"custom_emoji","alternative_text":"🙂"}]},
			{"type":"list","items":[{"label":"1.","has_checkbox":true,"blocks":[{"type":"paragraph","text":"Pack"}]}]},
			{"type":"table","cells":[[{"text":"a"},{}],[{"text":"b"},{"text":"c"}]],"caption":"Costs"},
			{"type":"details","summary":"More","blocks":[{"type":"mathematical_expression","expression":"x^2"}]},
			{"type":"photo","photo":[{}],"caption":{"text":"The view","credit":"Me"}},
			{"type":"later","text":"New"}]}`: {
			"Trip\nGo [there](https://a.example)🙂\n1. [ ] Pack\n| a |  |\n| b | c |\nCosts\n" +
				"More\nx^2\nThe view\nMe\nNew",
			"a photo"},
	} {
		var m incoming
		expect(t, "reading", json.Unmarshal([]byte("{"+fields+"}"), &m), nil)
		expect(t, fields, [2]string{m.content().text, m.content().missing()}, want)
	}
}
