package preview

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// Hooks lists the React hooks that a preview may use. The web page's small replacement for React has only these.
var Hooks = []string{
	"useState", "useReducer", "useEffect", "useLayoutEffect", "useMemo",
	"useCallback", "useRef", "useContext", "useId",
}

// Compile turns JSX into a CommonJS module. Its default export is the component to show, unless it calls render.
func Compile(jsx string) (string, error) {
	has := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(jsx) }
	components := regexp.MustCompile(`(?m)^\s*(?:export\s+)?(?:function|const|let)\s+([A-Z][a-z]\w*)`).
		FindAllStringSubmatch(jsx, -1)
	hasComponent := true
	switch {
	case strings.HasPrefix(strings.TrimSpace(jsx), "<"):
		jsx = "export default <>" + strings.TrimRight(jsx, "; \t\r\n") + "</>"
	case has(`\bexport\s+default\b|\bas default\b|\brender\(\s*<`):
	case has(`\b(function|const|let)\s+App\b`):
		jsx += "\nexport default App"
	case len(components) > 0:
		jsx += "\nexport default " + components[len(components)-1][1]
	default:
		hasComponent = false
	}
	result := api.Transform(jsx, api.TransformOptions{
		Loader: api.LoaderJSX, Format: api.FormatCommonJS, Charset: api.CharsetUTF8,
	})
	if err := firstError(result.Errors, 1); err != nil {
		return "", err
	}
	code := string(result.Code)
	for _, m := range regexp.MustCompile(`\brequire\("([^"]*)"\)`).FindAllStringSubmatch(code, -1) {
		if !slices.Contains([]string{"react", "react-dom", "react-dom/client"}, m[1]) {
			return "", fmt.Errorf("it imports %.80q, and only react can be imported; "+
				"use inline styles and your own components", m[1])
		}
	}
	for _, m := range regexp.MustCompile(`\b(?:React|import_react\d*)\.(use[A-Z]\w*)`).FindAllStringSubmatch(code, -1) {
		if !slices.Contains(Hooks, m[1]) {
			return "", fmt.Errorf("it uses %s; the hooks are %s", m[1], strings.Join(Hooks, ", "))
		}
	}
	switch {
	case has(`\bextends\s+(React\.)?(Pure)?Component\b`):
		return "", errors.New("class components cannot be shown; write a function component")
	case !hasComponent:
		return "", errors.New("there is nothing to show; add `export default function App() { ... }`")
	}
	return code, nil
}

// firstError returns the first of esbuild's errors, for a script that starts on firstLine of the markup.
func firstError(messages []api.Message, firstLine int) error {
	switch {
	case len(messages) == 0:
		return nil
	case messages[0].Location == nil:
		return errors.New(messages[0].Text)
	}
	at := messages[0].Location
	return fmt.Errorf("line %d: %s, in %.80q", firstLine+at.Line-1, messages[0].Text, strings.TrimSpace(at.LineText))
}
