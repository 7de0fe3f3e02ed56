package chatapi

import (
	"errors"
	"flag"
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
	browser        = sync.OnceValues(func() (*rod.Browser, error) {
		if !found {
			return nil, errors.New("there is no Chromium or Chrome")
		}
		l := launcher.New().Bin(program).Env(append(os.Environ(), "PATH="+programs)...).Leakless(false).NoSandbox(os.Geteuid() == 0).
			Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("no-proxy-server").
			Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1").Set("blink-settings", "primaryPointerType=4,primaryHoverType=2")
		url, err := l.Launch()
		if err != nil {
			return nil, err
		}
		b := rod.New().ControlURL(url).NoDefaultDevice()
		closeBrowser = func() { _ = b.Close(); l.Cleanup() }
		return b, b.Connect()
	})
)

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

// stranger opens the page without signing in. An uncaught error fails the test.
func stranger(r *Rig) tab {
	b, err := browser()
	if err != nil {
		Skip(r.T, err)
	}
	p := tab{Client: serve(r)}
	b, err = b.Incognito()
	p.must(err)
	p.page, err = b.Page(proto.TargetCreateTarget{})
	p.must(err)
	_, err = p.page.EvalOnNewDocument(`if (top === self) for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
		addEventListener(name, (e) => { if (e.effectiveDirective !== "frame-src") window.fault = name + ": " + (e.message ?? e.reason ?? e.blockedURI) })`)
	p.must(err)
	p.resize(1280, 860)
	p.must(p.page.Navigate(p.URL))
	r.T.Cleanup(func() {
		if fault := p.eval(`window.fault ?? ""`); fault != "" {
			r.T.Error(fault)
		}
		_ = b.Close()
	})
	return p
}

// browse follows the sign-in link, and goes on to a view.
func browse(r *Rig, view string) tab {
	p := stranger(r)
	p.see("h1", "Sign in")
	p.must(p.page.Navigate(r.Home.Tokens().SignInLink(p.URL, time.Now())))
	p.see("main", "What can I do")
	p.goTo(view)
	return p
}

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
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		text = p.eval(`[...document.querySelectorAll(args[0])].filter((e) => e.checkVisibility()).map((e) => "§" + e.innerText).join("")`, selector)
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
	p.must(p.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}))
}

// look checks that a view fits a phone, and with -shots saves it narrow and dark, and wide.
func (p tab) look(name string) {
	p.T.Helper()
	for _, screen := range []struct {
		scheme string
		width  int
	}{{"dark", 375}, {"light", 1280}} {
		p.resize(screen.width, 860)
		if over := p.eval(`[...document.querySelectorAll("html, main, aside, .scroller, .detail, .card, dialog")].find((e) => e.scrollWidth > e.clientWidth + 1)?.outerHTML.slice(0, 80) ?? ""`); over != "" {
			p.T.Errorf("%s scrolls sideways at %d: %s", name, screen.width, over)
		}
		if *shots != "" {
			p.must(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}}}.Call(p.page))
			time.Sleep(600 * time.Millisecond)
			picture, err := p.page.Screenshot(false, nil)
			p.must(err)
			p.must(os.WriteFile(filepath.Join(*shots, name+"-"+screen.scheme+".png"), picture, 0o644))
		}
	}
}

func TestOnlyTheOwnerSignsInAndThenForGood(t *testing.T) {
	r := New(t)
	p := stranger(r)
	p.see("h1", "Sign in")
	p.must(p.page.Navigate(r.Home.Tokens().SignInLink(p.URL, time.Now().Add(-2*time.Hour))))
	p.see("[role=alert]", "expired")
	p.look("signin")
	p.enter("input", r.Home.Tokens().Agent)
	p.see("[role=alert]", "needs the owner's")
	p.must(p.page.Navigate(r.Home.Tokens().SignInLink(p.URL, time.Now())))
	p.see("main", "What can I do")
	p.must(p.page.Reload())
	p.see("main", "What can I do")
	p.look("welcome")
	if strings.Contains(p.eval("location.href + document.cookie"), "signin") {
		t.Error("the code is left in the address")
	}
}
