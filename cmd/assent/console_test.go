package main

import "testing"

func TestNoTextCanSteerTheTerminal(t *testing.T) {
	if got, want := printable("a\x1b[2J\rb\u202e\u009b\té\r\n"), "a<U+001B>[2J<U+000D>b<U+202E><U+009B>\té\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
