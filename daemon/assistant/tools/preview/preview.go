// Package preview checks markup that is meant for the owner's browser, and says
// what is wrong with it in words that a model can act on.
//
// It is not a security boundary, and only parses. The browser's sandboxed frame keeps a preview harmless.
package preview

import (
	"errors"
	"fmt"
	"strings"
)

// maxBytes limits the markup's size, to keep the parsers' recursion shallow. No model writes more in one call.
const maxBytes = 64 << 10

// Check returns the first error that would keep markup from displaying properly. lang is html, svg or jsx.
func Check(lang, markup string) error {
	switch {
	case strings.TrimSpace(markup) == "":
		return errors.New("markup is empty")
	case len(markup) > maxBytes:
		return fmt.Errorf("markup is over %d KiB", maxBytes>>10)
	case strings.HasPrefix(strings.TrimSpace(markup), "```"):
		return errors.New("markup starts with a code fence; send what is inside it")
	}
	switch lang {
	case "html":
		return checkHTML(markup)
	case "svg":
		return checkSVG(markup)
	case "jsx":
		_, err := Compile(markup)
		return err
	}
	return fmt.Errorf("lang is %.40q; it must be html, svg or jsx", lang)
}

// checkResource returns an error if an element loads an address from the network, which a preview cannot reach.
func checkResource(line int, element, address string) error {
	address = strings.TrimSpace(address)
	if address == "" || strings.HasPrefix(address, "#") || strings.HasPrefix(strings.ToLower(address), "data:") {
		return nil
	}
	return fmt.Errorf("line %d: <%s> loads %.80q, and a preview has no network; put it inline, or use a data: URL",
		line, element, address)
}
