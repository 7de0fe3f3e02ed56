package mcpclient

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"assent/configs"
	"assent/texts"
)

func textBlock(text string) string { return texts.JSON(object{"type": "text", "text": text}) }

func read(t *testing.T, tool Tool, answer string) Result {
	t.Helper()
	s := &session{settings: configs.MCPServer{TokenEnv: "FAKE_TOKEN"}}
	result, err := s.resultOf(tool, json.RawMessage(answer))
	if err != nil || len(result.LeftOut) != strings.Count(result.Text, "[left out: ") {
		t.Errorf("for %.200s: got %.200q, %q, %v", answer, result.Text, result.LeftOut, err)
	}
	return result
}

func TestEveryKindOfResultBecomesText(t *testing.T) {
	t.Parallel()
	const image = `{"type":"image","mimeType":"image/png","data":"AAAA"}`
	const imageText = "[left out: an image, image/png, 3 bytes]"
	for _, c := range []struct{ content, structured, want string }{
		{"", "null", ""},
		{textBlock("a") + "," + textBlock("b"), "null", "a\nb"},
		{textBlock("2 found"), `{"ids": [9007199254740993, "<1"]}`, "2 found\n" + `{"ids":[9007199254740993,"<1"]}`},
		{textBlock(`{"b": 2, "a": 1}`), `{"a":1,"b":2}`, `{"b": 2, "a": 1}`},
		{textBlock("Oats"), `{"content":"Oats"}`, "Oats"},
		{textBlock("1") + "," + textBlock("2"), `{"result":[1,2]}`, "1\n2"},
		{textBlock("Oats"), `{"result":["Oats","Rye"]}`, "Oats\n" + `{"result":["Oats","Rye"]}`},
		{image, `{"content":[` + image + `]}`, imageText},
		{`{"type":"image","mimeType":"image/png","data":"data:image/png;base64,AAAA"}`, "null", imageText},
		{`{"type":"audio","mimeType":"audio/wav","data":"AAAA"}`, "null", "[left out: audio, audio/wav, 3 bytes]"},
		{`{"type":"video","mimeType":"video/mp4","data":"AAAA"}`, "null", "[left out: a video, video/mp4, 3 bytes]"},
		{`{"type":"resource_link","name":"a","title":"A","uri":"file:///a","mimeType":"text/csv","size":9,
			"description":"Sales"}`, "null", "[link: a, A, file:///a, text/csv, 9 bytes] Sales"},
		{`{"type":"resource","resource":{"uri":"file:///a","text":"hi","annotations":{"lastModified":"2025"}}}`,
			"null", "[last modified 2025] [file:///a]\nhi"},
		{`{"type":"resource","resource":{"uri":"file:///a","blob":"aGk="}}`, "null", "[file:///a]\nhi"},
		{`{"type":"resource","resource":{"uri":"file:///a","blob":"AAAA"}}`, "null",
			"[left out: a file, file:///a, application/octet-stream, 3 bytes]"},
		{`{"type":"text","text":"Hi","annotations":{"audience":["user"]}}`, "null", "[meant for the owner to read] Hi"},
		{`{"type":"text","text":{"n":1}},"plain",{"type":"resource"}`, "null",
			`{"n":1}` + "\nplain\n" + `{"type":"resource"}`},
	} {
		answer := `{"content":[` + c.content + `],"structuredContent":` + c.structured + `}`
		if got := read(t, Tool{}, answer); got.Text != c.want || got.IsError {
			t.Errorf("for %s: got %+v, want %q", answer, got, c.want)
		}
	}
}

func TestAResultThatIsOutOfSpecStillArrives(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{
		`null`: "", `{"content":null}`: "", `"Hi"`: "Hi", `{"content":"Hi"}`: "Hi", `[` + textBlock("Hi") + `]`: "Hi",
		`{"content":` + textBlock("Hi") + `}`: "Hi", `{"toolResult":[1],"_meta":{"a":1}}`: `{"toolResult":[1]}`,
	} {
		if got := read(t, Tool{}, answer); got.Text != want {
			t.Errorf("for %s: got %q", answer, got.Text)
		}
	}
}

func TestAFailureSaysSoWithoutTheToken(t *testing.T) {
	t.Parallel()
	got := read(t, Tool{}, `{"isError":true,"content":[`+textBlock("not "+testToken)+`]}`)
	if !got.IsError || got.Text != "not $FAKE_TOKEN" {
		t.Errorf("got %+v", got)
	}
}

func TestAResultComesWithWhatItsFieldsMean(t *testing.T) {
	t.Parallel()
	const schema = `{"properties":{"t":{"description":"In kelvin"}}}`
	got := read(t, Tool{ResultSchema: json.RawMessage(schema)}, `{"structuredContent":{"t":280}}`)
	if got.Text != `{"t":280}`+"\n[the schema of this result] "+schema {
		t.Errorf("got %q", got.Text)
	}
}

func TestAFileInBase64IsNamedWhereverItIs(t *testing.T) {
	t.Parallel()
	encode := func(data string) string { return base64.StdEncoding.EncodeToString([]byte(data)) }
	noise := func(n int) string { return strings.Repeat("\x00\xff\xfe\xd7\x6d", n/5) }
	png := encode("\x89PNG\r\n\x1a\n" + noise(300))
	const named = "[left out: an image, image/png, 308 bytes]"
	svg := "data:image/svg+xml;base64," + encode(strings.Repeat("<g/>", 20))
	wrapped := regexp.MustCompile(`.{76}`).ReplaceAllString(png, "$0\n")
	for given, want := range map[string]string{
		png: named,
		"![a](data:image/png;base64," + png + ")": "![a](" + named + ")",
		"Shot:\n" + wrapped + "\nDone":            "Shot:\n" + named + "\nDone",
		texts.JSON("a\n" + wrapped):               `"a\n` + named + `"`,
		strings.ReplaceAll(png, "/", `\/`):        named,
		svg:                                       "[left out: an image, image/svg+xml, 80 bytes]",
		encode("PK\x03\x04" + noise(9000)):        "[left out: a file, application/zip, 9004 bytes]",
	} {
		got := read(t, Tool{}, `{"content":[`+textBlock(given)+`]}`)
		if got.Text != want || FindPlaceholder(got.Text) == "" {
			t.Errorf("for %.80q: got %.200q", given, got.Text)
		}
	}
	if got := read(t, Tool{}, `{"structuredContent":{"shot":"`+png+`"}}`); got.Text != `{"shot":"`+named+`"}` {
		t.Errorf("got %.200q", got.Text)
	}
	for _, kept := range []string{
		"cursor=" + encode("BM"+noise(500)), strings.Repeat("ACGT", 5000), strings.Repeat("0f9e", 5000),
		`"data:image/png;base64," + x`, `ends with \`,
	} {
		if got := read(t, Tool{}, `{"content":[`+textBlock(kept)+`]}`); got.Text != kept {
			t.Errorf("%.80q became %.80q", kept, got.Text)
		}
	}
}
