package chatapi

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	. "assent/daemon/daemontest"
)

func showPreview(lang, markup string) string {
	return "/render_preview " + JSON(map[string]string{"lang": lang, "markup": markup})
}

func site(t *testing.T, handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// inFrame waits until an expression has a value in the page's last frame.
func (p tab) inFrame(expression, want string) {
	p.T.Helper()
	var got string
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		frames, _ := p.page.Elements("iframe")
		if frames.Empty() {
			continue
		}
		node, err := frames.Last().Describe(0, false)
		p.must(err)
		inner, err := p.page.Browser().PageFromTarget(proto.TargetTargetID(node.FrameID)) // it has a process of its own
		if err != nil {
			inner, err = frames.Last().Frame()
		}
		p.must(err)
		if got = (tab{p.Client, inner}).eval(expression); got == want {
			return
		}
	}
	p.T.Fatalf("in the frame, %s is %q, want %q", expression, got, want)
}

const shoppingList = `import React, { useState, useEffect, useRef, useReducer, useContext, createContext } from "react";
const Unit = createContext("none");
function Item({ name, gone }) {
  const [n, add] = useReducer((n) => n + 1, 0);
  useEffect(() => () => gone(name), []);
  return <li><button id={name} style={{ margin: 4, opacity: 1 }} onClick={add}>
    {name} {n} {useContext(Unit)}
  </button></li>;
}
export default function App() {
  const [names, setNames] = useState(() => ["a", "b", "c"]), [text, setText] = useState("");
  const [last, setLast] = useState(null), field = useRef();
  useEffect(() => { field.current.title = "seen " + text }, [text]);
  return <Unit.Provider value="kg">
    <form onSubmit={(e) => { e.preventDefault(); setNames((all) => [...all].reverse().slice(1)) }}>
      <input ref={field} value={text} onChange={(e) => setText(e.target.value.toUpperCase())} />
      <button id="go">go</button>
    </form>
    {last && <p>lost {last}</p>}
    <ul>{names.map((name) => <Item key={name} name={name} gone={setLast} />)}</ul>
    <svg viewBox="0 0 9 9" width={40}><circle cx={4} cy={4} r={3} strokeWidth={2} stroke="teal" /></svg>
  </Unit.Provider>;
}`

func TestHTMLSVGAndJSXAreShownAndWork(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "")
	p.say(showPreview("html", `<h1>Hi</h1><script>document.querySelector("h1").append("!")</script>`))
	p.inFrame(`document.querySelector("h1")?.innerText`, "Hi!")
	p.say(showPreview("svg", `<svg viewBox="0 0 100 20"><rect width="60" height="20" fill="teal"/></svg>`))
	p.inFrame(`document.querySelector("rect")?.getBBox().width`, "60")
	for _, size := range []string{`width="3000" height="1500"`, ""} { // with no viewBox, and larger than the frame
		p.say(showPreview("svg", `<svg `+size+`><rect x="2900" y="1400" width="100" height="100"/></svg>`))
		p.inFrame(`corner = document.querySelector("rect").getBoundingClientRect(),
			whole = document.querySelector("svg").getBoundingClientRect(),
			[whole.width > 0, corner.right - whole.right < 1, corner.bottom - whole.bottom < 1,
				whole.right < innerWidth, document.querySelector("svg").hasAttribute("width")]`,
			"true,true,true,true,"+fmt.Sprint(size != ""))
	}
	p.say(showPreview("jsx", `export default () => missing`))
	p.inFrame(`document.body.innerText.includes("missing is not defined")`, "true")

	p.say(showPreview("jsx", shoppingList))
	const text = `document.body.innerText.replace(/\s+/g, " ").trim()`
	p.inFrame(text, "go a 0 kg b 0 kg c 0 kg")
	p.inFrame(`(a.click(), await 0, go.click(), true)`, "true")
	p.inFrame(text, "go lost c b 0 kg a 1 kg")
	p.inFrame(`(f = document.querySelector("input"), f.focus(), document.execCommand("insertText", false, "x"),
		await 0, [f.value, f.title, f === document.activeElement])`, "X,seen X,true")
	p.inFrame(`[a.style.margin, a.style.opacity, getComputedStyle(document.querySelector("circle")).strokeWidth]`,
		"4px,1,2px")
	p.look("preview")
}

func TestAPreviewIsAsTallAsItsContentUnlessItFillsItsWindow(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "")
	for _, tt := range []struct{ markup, height string }{
		{`<body style="margin: 0"><div style="height: 300px">Fixed</div>`, "301"},
		{`<body style="margin: 0"><div style="height: 100vh; background: teal">A window</div>`, "640"},
		{`<body style="margin: 0"><div style="height: 90px">Short</div>`, "91"},
		{`<body style="margin: 0"><div style="height: 50vh">Half of one</div>`, "640"},
		{`<body style="margin: 0"><div style="height: 400px">Tall</div>`, "401"},
		{`<div style="position: fixed; inset: 0; background: teal">All of one</div>`, "640"},
	} {
		p.say(showPreview("html", tt.markup))
		p.until(`[...document.querySelectorAll("iframe")].at(-1)?.offsetHeight`, tt.height)
	}
	p.look("tall-preview")
}

func TestTheStandInForReactBehavesAsReactDoes(t *testing.T) {
	t.Parallel()
	p := browse(New(t), "")
	p.say(showPreview("jsx", `const Theme = createContext();
	function Sorted({ items }) {
		const [sorted, set] = useState([]);
		useEffect(() => set([...items].sort()), [items]);
		return sorted.join("");
	}
	const Deep = () => useContext(Theme), still = <Deep />;
	const Row = ({ children }) => React.Children.map(children, (child) => React.cloneElement(child, { title: "t" }));
	export default function App() {
		const [on, setOn] = useState(false), [clicks, setClicks] = useState(0);
		const [n, setN] = useState(1), [width, setWidth] = useState(0);
		function Inner() {
			const [count, set] = useState(0);
			return <button id="inner" disabled={""} onClick={() => set(count + 1)}>{count}</button>;
		}
		return <Theme.Provider value={on ? "on" : "off"}><Sorted items={[3, 1, 2]} /> {still} <Inner />
			<div ref={(e) => e && setWidth(e.offsetWidth)}
				onClick={(e) => setClicks(clicks + e.nativeEvent.detail + 1)}>
				{width > 0 && "wide"}
				<input id="tick" type="checkbox" checked={on} onChange={(e) => setOn(e.target.checked)} /></div>
			<Row><input id="amount" type="number" value={n} onChange={(e) => setN(Number(e.target.value))} /></Row>
			<select id="pick" hidden defaultValue="b"><option>a</option><option>b</option></select></Theme.Provider>
	}`))
	const text = `document.body.innerText.replace(/\s+/g, " ").trim()`
	p.inFrame(text, "123 off 0 wide")
	p.inFrame(`(inner.click(), await 0, inner.innerText + pick.value + amount.title)`, "1bt")
	p.inFrame(`(tick.click(), await 0, tick.checked)`, "true")
	p.inFrame(text, "123 on 0 wide")
	p.inFrame(`(async () => {
		amount.select();
		for (const key of "1.05") { document.execCommand("insertText", false, key); await 0 }
		return amount.value;
	})()`, "1.05")
}

func TestAPreviewReachesNeitherThePageNorTheNetwork(t *testing.T) {
	t.Parallel()
	var reached atomic.Int32
	url := site(t, func(http.ResponseWriter, *http.Request) { reached.Add(1) })
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer udp.Close()
	p := browse(New(t), "")
	p.say(showPreview("html", strings.ReplaceAll(fmt.Sprintf(`<p></p><script>
		const fails = async (attempt) => { try { await attempt() } catch { return "refused" } return "allowed" };
		new Image().src = SITE; navigator.sendBeacon(SITE); open(SITE);
		fails(async () => {
			const c = new RTCPeerConnection({iceServers: [{urls: "stun:%s"}]});
			c.createDataChannel("");
			await c.setLocalDescription();
		});
		Promise.all([() => parent.document.title, () => parent.localStorage.length, () => document.cookie,
			() => top.location = SITE, () => fetch(SITE), () => fetch("/healthz"), () => import(SITE)].map(fails))
			.then((all) => window.outcome = origin + " " + [...new Set(all)]);
	</script>`, udp.LocalAddr()), "SITE", JSON(url))))
	p.inFrame(`window.outcome`, "null refused")
	_ = udp.SetReadDeadline(time.Now().Add(time.Second))
	if _, _, err := udp.ReadFrom(make([]byte, 100)); err == nil {
		t.Error("WebRTC got out")
	}
	p.say(showPreview("html", `<p></p><script>location = `+JSON(url)+`</script>`))
	p.see(".call + .owner + .call iframe")
	if time.Sleep(time.Second); reached.Load() != 0 {
		t.Errorf("%d requests got out", reached.Load())
	}
}
