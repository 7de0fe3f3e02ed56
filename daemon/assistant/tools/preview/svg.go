package preview

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

func checkSVG(markup string) error {
	decoder := xml.NewDecoder(strings.NewReader(markup))
	decoder.Entity = xml.HTMLEntity // the SVG is shown inside an HTML page
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for depth, hasRoot := 0, false; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		e, malformed := errors.AsType[*xml.SyntaxError](err)
		switch {
		case malformed:
			return fmt.Errorf("line %d: %s", e.Line, e.Msg)
		case errors.Is(err, io.EOF) && !hasRoot:
			return errors.New("there is no <svg> element")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		switch token := token.(type) {
		case xml.EndElement:
			depth--
		case xml.StartElement:
			name := token.Name.Local
			if depth == 0 && (name != "svg" || hasRoot) {
				return fmt.Errorf("line %d: <%s> stands at the top; "+
					"put everything in one <svg>, or use the lang html", line, name)
			}
			depth++
			hasRoot = true
			for _, a := range token.Attr {
				isLoaded := a.Name.Local == "href" && name != "a"
				if err := checkResource(line, name, a.Value); err != nil && isLoaded {
					return err
				}
			}
		}
	}
}
