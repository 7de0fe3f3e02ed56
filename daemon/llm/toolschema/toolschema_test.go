package toolschema

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"assent/texts"
)

// whyRefused returns what one of OpenAI, Anthropic, Gemini, Ollama and llama.cpp would refuse in a schema, or "".
func whyRefused(part any) string {
	schema, ok := part.(object)
	if !ok {
		return fmt.Sprintf("%v is no object", part)
	}
	accepted := []string{"type", "description", "enum", "items", "properties", "required", "anyOf"}
	for keyword := range schema {
		if !slices.Contains(accepted, keyword) {
			return "it has " + keyword
		}
	}
	kind, _ := schema["type"].(string)
	inner, _ := schema["anyOf"].([]any)
	properties, _ := schema["properties"].(object)
	isUndefined := func(name string) bool { return properties[name] == nil }
	switch {
	case (kind == "") == (inner == nil), kind != kindNames[kind]:
		return "it needs one type, or anyOf"
	case schema["enum"] != nil && (kind != "string" || stringsOnly(schema["enum"]) == nil):
		return "its enum is not of strings"
	case slices.ContainsFunc(stringsOnly(schema["required"]), isUndefined):
		return "it requires what it does not define"
	case kind == "array":
		inner = append(inner, schema["items"])
	}
	for _, property := range properties {
		inner = append(inner, property)
	}
	for _, each := range inner {
		if why := whyRefused(each); why != "" {
			return why
		}
	}
	return ""
}

func rewrite(t *testing.T, schema string) (Portable, object) {
	t.Helper()
	p := Rewrite(json.RawMessage(schema), strings.NewReplacer("hunter2", "[REDACTED]").Replace)
	var top object
	if err := json.Unmarshal(p.Schema, &top); err != nil {
		t.Fatal(err)
	}
	if why := whyRefused(top); why != "" || top["type"] != "object" || top["properties"] == nil {
		t.Fatalf("%s became %s, which is refused: %s", schema, p.Schema, why)
	}
	return p, top
}

var argumentCases = func() [][2]string {
	anything := texts.JSON(anyValue())
	return [][2]string{
		{`{"type":"string","description":"A path","title":"P"}`, `{"description":"A path","type":"string"}`},
		{`{"type":"string","default":"hunter2"}`, `{"description":"default: \"[REDACTED]\"","type":"string"}`},
		{`true`, anything},
		{`{"type":"any"}`, anything},
		{`{"type":"array"}`, `{"items":` + anything + `,"type":"array"}`},
		{`{"type":"array","items":true}`, `{"items":` + anything + `,"type":"array"}`},
		{`{"type":"int"}`, `{"type":"integer"}`},
		{`{"type":["string","null"],"default":null}`, `{"anyOf":[{"type":"string"},{"type":"null"}]}`},
		{`{"type":["array","null"],"items":{"type":"string"}}`,
			`{"anyOf":[{"items":{"type":"string"},"type":"array"},{"type":"null"}]}`},
		{`{"type":"string","pattern":"\\S","maxLength":65536,"format":"uri"}`,
			`{"description":"format: \"uri\"; maxLength: 65536; pattern: \"\\\\S\"","type":"string"}`},
		{`{"enum":[1,9007199254740993]}`, `{"description":"enum: [1,9007199254740993]","type":"number"}`},
		{`{"enum":["","a"]}`, `{"description":"enum: [\"\",\"a\"]","type":"string"}`},
		{`{"const":"a"}`, `{"enum":["a"],"type":"string"}`},
		{`{"type":"string","required":true}`, `{"description":"required: true","type":"string"}`},
		{`{"type":"object","properties":{},"required":null}`, `{"type":"object"}`},
		{`{"properties":{"no":false},"required":["b"]}`,
			`{"properties":{"b":` + anything + `},"required":["b"],"type":"object"}`},
		{`{"type":"object","additionalProperties":{"$ref":"#/$defs/Id"}}`,
			`{"description":"the value of any other key: {\"type\":\"integer\"}","type":"object"}`},
		{`{"prefixItems":[{"type":"number"},{"type":"number"}]}`, `{"description":"items in this order: ` +
			`[{\"type\":\"number\"},{\"type\":\"number\"}]","items":{"type":"number"},"type":"array"}`},
		{`{"description":"Which","allOf":[{"$ref":"#/$defs/Id"}]}`, `{"description":"Which","type":"integer"}`},
		{`{"oneOf":[{"$ref":"#/$defs/Id"},{"anyOf":[{"type":"string"},false]}]}`,
			`{"anyOf":[{"type":"integer"},{"type":"string"}]}`},
		{`{"$ref":"#/$defs/Tree"}`, `{"properties":{"below":{"description":` +
			`"has the same form as the enclosing Tree","type":"object"}},"type":"object"}`},
	}
}()

func withArgument(schema string) string {
	return `{"type":"object","properties":{"a":` + schema + `},"$schema":"x","additionalProperties":false,
		"$defs":{"Id":{"type":"integer"},"Tree":{"properties":{"below":{"$ref":"#/$defs/Tree"}}}}}`
}

func TestAnArgumentKeepsItsMeaningInAFormThatServersAccept(t *testing.T) {
	for _, c := range argumentCases {
		p, top := rewrite(t, withArgument(c[0]))
		got := texts.JSON(top["properties"].(object)["a"])
		if got != c[1] || p.IsPartial || p.Note != "" {
			t.Errorf("%s became\n%s, want\n%s\n%+v", c[0], got, c[1], p.Note)
		}
	}
}

func TestChoicesAtTheTopBecomeOneObjectAndANote(t *testing.T) {
	const id = `"id":{"type":"integer"}`
	for _, c := range []struct{ given, schema, note string }{
		{`null`, `{"properties":{},"type":"object"}`, ""},
		{`{"allOf":[{"properties":{` + id + `}},{"required":["id"]}]}`,
			`{"properties":{` + id + `},"required":["id"],"type":"object"}`, ""},
		{`{"type":"object","properties":{` + id + `,"url":{"type":"string"}},
			"anyOf":[{"required":["id"]},{"required":["url"]}]}`,
			`{"properties":{` + id + `,"url":{"type":"string"}},"type":"object"}`,
			"Give one of these sets of fields: (id) or (url)"},
		{`{"oneOf":[{"properties":{"do":{"const":"get"},` + id + `},"required":["do","id"]},
			{"description":"All","properties":{"do":{"const":"list"},` + id + `},"required":["do"]}]}`,
			`{"properties":{"do":{"enum":["get","list"],"type":"string"},` +
				id + `},"required":["do"],"type":"object"}`,
			`Give one of these sets of fields: (do="get", id) or (do="list", optional id) All`},
	} {
		p, _ := rewrite(t, c.given)
		if string(p.Schema) != c.schema || p.Note != c.note {
			t.Errorf("%s became\n%s\n%s", c.given, p.Schema, p.Note)
		}
	}
}

func TestAnOddNameIsChangedForTheModelAndRestoredForTheTool(t *testing.T) {
	long := strings.Repeat("x", 65)
	_, plain := rewrite(t, `{"properties":{"a.b":true}}`)
	p, top := rewrite(t, `{"properties":{"$filter":true,"ids[]":true,"`+long+`":true},"required":["$top"]}`)
	arguments := object{"extra": 1}
	for name := range top["properties"].(object) {
		if notInNames().MatchString(name) || len(name) > 64 {
			t.Errorf("Anthropic refuses %s", name)
		}
		arguments[name] = 1
	}
	want := object{"$filter": 1, "ids[]": 1, long: 1, "$top": 1, "extra": 1}
	if got := p.Restore(arguments); !reflect.DeepEqual(got, want) || plain["properties"].(object)["a.b"] == nil {
		t.Error(got, plain)
	}
}

func TestAStringBecomesTheValueThatItSpellsOnlyWhereNoStringWillDo(t *testing.T) {
	p, _ := rewrite(t, `{"properties":{"id":{"type":["integer","null"]},"tags":{"type":"array"},"on":{"type":"boolean"},
		"zip":{"type":["string","integer"]},"free":true}}`)
	got := texts.JSON(p.Restore(object{"id": "9007199254740993", "tags": `["a"]`, "on": "1", "zip": "1", "free": "1"}))
	if got != `{"free":"1","id":9007199254740993,"on":"1","tags":["a"],"zip":"1"}` {
		t.Error(got)
	}
}

func TestWhatCannotBeWrittenOutIsReported(t *testing.T) {
	nested := func(format string) string {
		definitions := `"d40":{"type":"string"}`
		for i := range 40 {
			next := fmt.Sprintf(`{"$ref":"#/$defs/d%d"}`, i+1)
			definitions += fmt.Sprintf(`,"d%d":`, i) + fmt.Sprintf(format, next)
		}
		return `{"$ref":"#/$defs/d0","$defs":{` + definitions + `}}`
	}
	for _, schema := range []string{
		withArgument(`{"$ref":"https://example.com/a.json"}`), withArgument(`{"$ref":"#/$defs/Gone"}`),
		nested(`{"properties":{"a":%[1]s,"b":%[1]s}}`),
		nested(`{"additionalProperties":%s}`),
		nested(`{"properties":{"a":{"prefixItems":[%[1]s,%[1]s]}}}`),
		nested(`{"properties":{"a":%s},"anyOf":[{"required":["a"]},{"required":["b"]}],"type":["object","array"]}`),
		strings.Repeat(`{"properties":{"a":`, 300) + "true" + strings.Repeat("}}", 300),
	} {
		if p, _ := rewrite(t, schema); !p.IsPartial || len(p.Schema) > 1<<20 {
			t.Errorf("%.200s became %d bytes, partial: %v", schema, len(p.Schema), p.IsPartial)
		}
	}
}

func FuzzRewrite(f *testing.F) {
	for _, c := range argumentCases {
		f.Add(withArgument(c[0]))
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, schema string) { rewrite(t, schema) })
}
