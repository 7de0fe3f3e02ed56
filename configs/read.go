package configs

import (
	"bytes"
	"errors"
	"io/fs"

	"assent/texts"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrUTF16 is the error for an edit to a UTF-16 file. Such a file loads, but git treats it as binary.
var ErrUTF16 = errors.New("the file is saved as UTF-16, which git cannot diff; " +
	"the owner has to save it as UTF-8 and commit that first")

// ReadText reads a file as [texts.Plain] text, from UTF-8 or UTF-16.
func ReadText(fsys fs.FS, path string) (string, error) {
	data, err := fs.ReadFile(fsys, path)
	if err != nil {
		return "", err
	}
	return DecodeText(path, data)
}

// DecodeText turns a file's bytes into text, as [ReadText] does. The path is only for the error.
func DecodeText(path string, data []byte) (_ string, err error) {
	if texts.IsUTF16(data) {
		if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return "", err
		}
	}
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !texts.IsText(line) {
			return "", Problem{Path: path, Line: i + 1, Message: "this is not UTF-8 text; save the file as UTF-8"}
		}
	}
	if bytes.Count(data, []byte("\r")) > 1 && !bytes.Contains(data, []byte("\n")) {
		const fault = "the lines end in CR alone, which git takes for one line; save the file with LF or CRLF"
		return "", Problem{Path: path, Line: 1, Message: fault}
	}
	return texts.Plain(data), nil
}

// TextOf decodes data as [DecodeText] does, and returns "" if it is not text.
func TextOf(data []byte) string {
	text, _ := DecodeText("", data)
	return text
}
