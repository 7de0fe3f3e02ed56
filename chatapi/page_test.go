package chatapi

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assent/daemon/assistant/tools"
	"assent/daemon/assistant/tools/preview"
	. "assent/daemon/daemontest"
	"assent/runner/snippet"
)

func TestThePageKnowsTheServersLanguagesFencesBannersAndHooks(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "")
	fences := []string{tools.EditFence, tools.PreviewFence, tools.RunFence}
	if got := p.eval(`Object.keys((await import("/web/fence.js")).fences).sort()`); got != strings.Join(fences, ",") {
		t.Errorf("the page's fences are %s, want %s", got, fences)
	}
	for _, l := range snippet.Languages {
		if p.eval(`(await import("/web/render.js")).languageName(args[0])`, l.Name) == l.Name {
			t.Errorf("the page has no name for %s", l.Name)
		}
	}
	p.say(showPreview("jsx",
		`export default () => `+JSON(preview.Hooks)+`.filter((name) => !React[name]).join() || "all there"`))
	p.inFrame(`document.body.innerText`, "all there")
}

func TestNoOtherSiteCanFrameThePageOrDriveTheAPI(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := browse(r, "")
	r.Propose("pending", Write("playbooks/a.md", "A.\n"))
	p.must(p.page.Navigate(site(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<h1>Other</h1><iframe src=%q></iframe>", p.URL)
	})))
	p.see("h1", "Other")
	p.eval(`fetch(args[0] + "/proposals/1/deny", {method: "POST", mode: "no-cors", credentials: "include"})`, p.URL)
	const withToken = `fetch(args[0] + "/proposals", {headers: {Authorization: args[1]}}).catch((e) => e)`
	Mentions(t, p.eval(withToken, p.URL, "Bearer "+p.Token), "Failed to fetch")
	r.Expect(1, "pending")
	p.inFrame(`location.protocol`, "chrome-error:")
}

func TestMarkupInEveryFieldStaysText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=alert(1)><b id=x>`
	r := New(t)
	r.Model.Critic(Verdict(true, markup))
	r.Model.Chat(
		Chunks(Text(markup+"\n\n[a](javascript:alert(1)) ![b](https://a.example/b.png) \u202e a\u2028\u200c ❤️"),
			CallChunk(markup, JSON(map[string]string{"path": markup}))),
		Call("edit_settings", JSON(map[string]any{
			"changes": map[string]string{"system_prompt": markup}, "justification": markup,
		})),
		Call("edit_playbook", JSON(map[string]any{
			"path": "skills/a/" + markup + ".md", "instructions": markup, "justification": markup,
		})),
		Fail(400, markup))
	p := browse(r, "")
	check := func(places ...string) {
		t.Helper()
		for _, place := range places {
			p.see(place, markup)
		}
		p.lacks(`main img, #x, [href^=javascript]`)
	}
	p.say(markup)
	check(".said", ".markdown", ".call summary", ".claim", "[data-kind=effect]", ".facts",
		".diff .added", ".conversations")
	p.see(".markdown", "<U+202E> a<U+2028><U+200C> ❤️")
	p.press("[data-action=deny]")
	p.enter(".controls input", markup)
	check(".card .note")
	p.see(".call:last-child summary", "edit_playbook")
	if strings.Contains(p.Expect(200, "GET /proposals/2", ""), `"state":"pending"`) {
		p.Expect(200, "POST /proposals/2/deny", "")
	}
	check("[role=alert]", ".card h2")
	p.goTo("history")
	check(".event a", ".reason")
}
