package chatapi

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	. "assent/daemon/daemontest"
)

var shots = flag.String("shots", "", "save pictures of the page's views in this `folder`")

// The tests share one browser, which TestMain closes. It is found before the
// tests are cut off from the machine's programs.
var (
	program, found = launcher.LookPath()
	programs       = os.Getenv("PATH")
	closeBrowser   = func() {}
	browser        = sync.OnceValues(launch)
)

// plainHost is a name for loopback at which the page has no secure context, as on a home network.
const plainHost = "assent.test"

func launch() (*rod.Browser, error) {
	if !found {
		return nil, errors.New("there is no Chromium or Chrome")
	}
	l := launcher.New().Bin(program).Env(append(os.Environ(), "PATH="+programs)...).
		Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-quic").Set("disable-component-update").Set("no-proxy-server").
		Set("host-resolver-rules", "MAP "+plainHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1").
		Set("blink-settings", "primaryPointerType=4,primaryHoverType=2"). // a mouse
		// These save time. Each window would draw its own toolbar as web pages, and every animation in software.
		Set("disable-gpu").Set("force-prefers-reduced-motion").
		Append("disable-features", "InitialWebUI", "WebUIReloadButton", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
			"PreloadTopChromeWebUI", "SpareRendererForSitePerProcess")
	url, err := l.Launch()
	if err != nil {
		return nil, err
	}
	b := rod.New().ControlURL(url).NoDefaultDevice()
	closeBrowser = func() { _ = b.Close(); l.Cleanup() }
	return b, b.Connect()
}

// A tab is the page of a home, in a browser profile of its own.
type tab struct {
	Client
	page *rod.Page
}

func (p tab) must(err error) {
	if p.T.Helper(); err != nil {
		p.T.Fatal(err)
	}
}

// recordFaults keeps the page's last uncaught error in window.fault.
const recordFaults = `for (const name of top === self ? ["error", "unhandledrejection", "securitypolicyviolation"] : [])
	addEventListener(name, (e) => {
		if (e.effectiveDirective !== "frame-src") window.fault = name + ": " + (e.message ?? e.reason ?? e.blockedURI)
	})`

// blankTab opens a tab that is not signed in. An uncaught error in it fails the test.
func blankTab(c Client) tab {
	b, err := browser()
	if err != nil {
		Skip(c.T, err)
	}
	b, err = b.Incognito()
	if err != nil {
		c.T.Fatal(err)
	}
	c.T.Cleanup(func() { _ = b.Close() })
	return newWindow(c, b)
}

func newWindow(c Client, profile *rod.Browser) tab {
	page, err := profile.Page(proto.TargetCreateTarget{NewWindow: true})
	p := tab{c, page}
	p.must(err)
	_, err = p.page.EvalOnNewDocument(recordFaults)
	p.must(err)
	p.resize(1280, 860)
	c.T.Cleanup(p.checkFaults)
	return p
}

// inAnotherWindow opens a view in another window of the same browser profile.
func (p tab) inAnotherWindow(view string) tab {
	other := newWindow(p.Client, p.page.Browser())
	p.must(other.page.Navigate(p.URL + "/#/" + view))
	other.see("main > *")
	return other
}

// open shows a view in a new tab that is signed in, as on another device.
func open(c Client, view string) tab {
	p := blankTab(c)
	_, err := p.page.EvalOnNewDocument(`if (origin === ` + JSON(c.URL) + `) localStorage["assent token for /"] = ` +
		JSON(c.Token))
	p.must(err)
	p.must(p.page.Navigate(c.URL + "/#/" + view))
	p.see("main > *")
	return p
}

// browse serves a home, and opens a view of it.
func browse(r *Rig, view string) tab { return open(serve(r), view) }

func (p tab) reload() {
	p.T.Helper()
	p.checkFaults()
	p.must(p.page.Reload())
}

func (p tab) checkFaults() {
	if fault := p.eval(`window.fault ? "§" + window.fault : ""`); strings.HasPrefix(fault, "§") {
		p.T.Error(fault)
	}
}

// until waits for an expression to have a value.
func (p tab) until(expression, want string) {
	p.T.Helper()
	var got string
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(pollEvery) {
		if got = p.eval(expression); got == want {
			return
		}
	}
	p.T.Fatalf("%s is %q, want %q", expression, got, want)
}

const pollEvery = 40 * time.Millisecond

func (p tab) goTo(view string) { p.eval(`location.hash = "#/" + args[0]`, view) }

func (p tab) eval(expression string, args ...any) string {
	result, err := p.page.Timeout(time.Minute).Eval(`async (...args) => String(await (`+expression+`))`, args...)
	if err != nil {
		return err.Error() // as in the middle of a reload
	}
	return result.Value.Str()
}

// see waits until what a selector finds shows all of these passages.
func (p tab) see(selector string, passages ...string) {
	p.T.Helper()
	var text string
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(pollEvery) {
		text = p.eval(`[...document.querySelectorAll(args[0])].filter((e) => e.checkVisibility())
			.map((e) => "§" + e.innerText).join("")`, selector)
		missing := !strings.HasPrefix(text, "§")
		for _, passage := range passages {
			missing = missing || !strings.Contains(text, passage)
		}
		if !missing {
			return
		}
	}
	p.T.Fatalf("%s shows %q, want %q; the page is:\n%s", selector, text, passages, p.eval("document.body.innerText"))
}

func (p tab) lacks(selector string) {
	if p.T.Helper(); p.eval(`document.querySelector(args[0])`, selector) != "null" {
		p.T.Errorf("the page has %s", selector)
	}
}

// press works a control as the keyboard does.
func (p tab) press(selector string) {
	p.T.Helper()
	selector += ":not([hidden], [hidden] *, [aria-disabled], [aria-disabled] *)"
	p.see(selector)
	p.count(".diff[aria-busy]", 0) // a yes is refused until its diff has loaded
	p.eval(`document.querySelector(args[0]).focus()`, selector)
	p.keys(input.Enter)
}

func (p tab) keys(keys ...input.Key) { p.must(p.page.Keyboard.Type(keys...)) }

// approveByKey presses Ctrl and Enter.
func (p tab) approveByKey() {
	p.must(p.page.KeyActions().Press(input.ControlLeft).Type(input.Enter).Do())
}

// enter types into a field, and presses Enter.
func (p tab) enter(selector, text string) {
	p.T.Helper()
	p.see(selector)
	p.eval(`document.querySelector(args[0]).focus()`, selector)
	p.must(p.page.InsertText(text))
	p.keys(input.Enter)
}

func (p tab) say(message string) {
	p.T.Helper()
	p.see("[data-action=send]")
	p.enter("textarea", message)
}

func (p tab) resize(width, height int) {
	screen := proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}
	p.must(p.page.SetViewport(&screen))
}

// look checks that a view fits a phone and a desktop, and with -shots saves both, light and dark.
func (p tab) look(name string) {
	p.T.Helper()
	for _, width := range []int{375, 1280} {
		p.resize(width, 860)
		over := p.eval(`[...document.querySelectorAll("html, main, aside, nav, .scroller, .detail, .card, dialog")]
			.find((e) => e.scrollWidth > e.clientWidth + 1)?.outerHTML.slice(0, 80) ?? ""`)
		if over != "" {
			p.T.Errorf("%s scrolls sideways at %d: %s", name, width, over)
		}
		if *shots != "" {
			time.Sleep(600 * time.Millisecond)
			p.shoot(fmt.Sprint(name, "-", width))
		}
	}
}

func (p tab) shoot(name string) {
	for _, scheme := range []string{"dark", "light"} {
		features := []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		p.must(proto.EmulationSetEmulatedMedia{Features: features}.Call(p.page))
		picture, err := p.page.Screenshot(false, nil)
		p.must(err)
		p.must(os.WriteFile(filepath.Join(*shots, name+"-"+scheme+".png"), picture, 0o644))
	}
}

func TestOnlyTheOwnerSignsInAndThenForGood(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := blankTab(serve(r))
	p.must(p.page.Navigate(p.URL))
	p.see("h1", "Sign in")
	p.must(p.page.Navigate(r.Home.Tokens().SignInLink(p.URL, time.Now().Add(-2*time.Hour))))
	p.press("[data-action=signin]:focus")
	p.see("[role=alert]", "expired")
	p.look("signin")
	p.enter("input", r.Home.Tokens().Agent)
	p.see("[role=alert]", "needs the owner's")

	link, preview := r.Home.Tokens().SignInLink(p.URL, time.Now()), blankTab(p.Client)
	preview.must(preview.page.Navigate(link))
	preview.see(".signin", "works once")
	preview.look("signin-link")
	p.must(p.page.Navigate(link))
	p.see(".signin:not(:has([role=alert]))", "works once")
	p.press("[data-action=signin]")
	p.see("main", "What can I do")
	p.reload()
	p.see("main", "What can I do")
	p.look("welcome")
	if strings.Contains(p.eval("location.href + document.cookie"), "signin") {
		t.Error("the code is left in the address")
	}
	preview.press("[data-action=signin]")
	preview.see("[role=alert]", "used")
}
