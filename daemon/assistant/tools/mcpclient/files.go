package mcpclient

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"

	"assent/texts"
)

// leaveOut notes a file that the model will not get, and returns the placeholder for it. Name and mediaType may be "".
func (r *Result) leaveOut(name, mediaType string, data []byte) string {
	mediaType = cmp.Or(mediaType, http.DetectContentType(data))
	family, _, _ := strings.Cut(mediaType, "/")
	kind := map[string]string{"image": "an image", "audio": "audio", "video": "a video"}[family]
	what := texts.Cut(texts.OneLine(listed(cmp.Or(kind, "a file"), name, mediaType)), 200)
	what += fmt.Sprintf(", %d bytes", len(data))
	r.LeftOut = append(r.LeftOut, what)
	return "[left out: " + what + "]"
}

var placeholder = texts.Pattern(`\[left out: (an image|audio|a video|a file), [^\n]*?, \d+ bytes\]`)

// FindPlaceholder returns the first passage in text that stands for a file which was left out of a result, or "".
func FindPlaceholder(text string) string { return placeholder().FindString(text) }

// These are lengths in characters of base64.
const (
	minEncodedLine = 60   // anything shorter is a word or an ID, or ends a file that is wrapped into lines
	minUnknownFile = 8192 // anything shorter of unknown type may be a token that the model has to send back
)

var dataURLStart = texts.Pattern(`data:([\w.+-]+/[\w.+-]+)?(;[\w-]+=[\w.-]+)*;base64,$`)

// withoutBase64 leaves out each file that text holds as base64, by itself or in a data: URL.
func (r *Result) withoutBase64(text string) string {
	var out strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		length := encodedLength(text[at:])
		if length == 0 && text[at] == '\\' {
			at++ // the n of \n starts nothing
		}
		start, end := at, at+length
		at += max(length, 1)
		if length < minEncodedLine {
			continue
		}
		data, mediaType := decodeBase64(text[start:end]), ""
		url := dataURLStart().FindStringSubmatch(text[max(start-200, copied):start])
		if url != nil {
			start, mediaType = start-len(url[0]), url[1]
		}
		if url != nil && !strings.HasPrefix(mediaType, "text/") || isFile(text[start:end], data) {
			out.WriteString(text[copied:start] + r.leaveOut("", mediaType, data))
			copied = end
		}
	}
	return out.String() + text[copied:]
}

// isFile reports whether a run of base64's characters is a file, rather than a token, a hash or a gene sequence.
func isFile(encoded string, data []byte) bool {
	mediaType := http.DetectContentType(data)
	family, _, _ := strings.Cut(mediaType, "/")
	switch {
	case mediaType == "image/bmp": // its signature is so short that tokens have it by chance
	case family == "image", family == "audio", family == "video", mediaType == "application/pdf":
		return true
	}
	isMixed := strings.ContainsAny(encoded, "0123456789") && strings.ContainsAny(encoded, "+/")
	return len(encoded) >= minUnknownFile && isMixed && !texts.IsText(data)
}

// encodedLength returns the length of the base64 at the start of text. That may be wrapped into lines, and may be
// escaped as in a JSON string.
func encodedLength(text string) int {
	end := encodedLineLength(text)
	for last := end; last >= minEncodedLine && text[end-1] != '='; {
		next := end + lineBreakLength(text[end:])
		last = encodedLineLength(text[next:])
		endsFile := last > 0 && text[next+last-1] == '=' && encodedLineLength(text[next+last:]) == 0
		if last < minEncodedLine && !endsFile {
			break
		}
		end = next + last
	}
	return end
}

func encodedLineLength(text string) (n int) {
	for ; n < len(text); n++ {
		c := text[n]
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !isLetter && (c < '0' || c > '9') && c != '+' && c != '/' && !strings.HasPrefix(text[n:], `\/`) {
			break
		}
	}
	for n > 0 && n < len(text) && text[n] == '=' {
		n++
	}
	return n
}

func lineBreakLength(text string) int {
	for _, lineBreak := range []string{"\r\n", "\n", `\r\n`, `\n`} {
		if strings.HasPrefix(text, lineBreak) {
			return len(lineBreak)
		}
	}
	return 0
}

var toPlainBase64 = strings.NewReplacer(`\/`, "/", `\r`, "", `\n`, "", "=", "", " ", "", "-", "+", "_", "/")

// decodeBase64 decodes as much as it can of any kind of base64, or of a data: URL.
func decodeBase64(encoded string) []byte {
	if _, rest, isURL := strings.Cut(encoded, ";base64,"); isURL {
		encoded = rest
	}
	data, _ := base64.RawStdEncoding.DecodeString(toPlainBase64.Replace(encoded))
	return data
}
