package mcpclient

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"

	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The SDK rejects a whole answer if one part of it is out of spec, and rounds big numbers in a schema. So each result
// is packed into a string before the SDK sees it, and this package reads it part by part.

// packedKey is the key in a result's _meta that holds the whole result, as the server sent it.
const packedKey = "assent/result"

// An object is a JSON object.
type object = map[string]any

// pack returns a server's message in a form that the SDK accepts. It reports false if data is no JSON-RPC message.
func pack(data []byte) (packed []byte, isMessage bool) {
	var m struct {
		JSONRPC, Method string
		ID              json.RawMessage
		Result, Error   json.RawMessage
	}
	readLeniently(data, &m)
	answer := object{"jsonrpc": "2.0", "id": m.ID}
	switch {
	case m.Method != "":
		return data, m.JSONRPC != ""
	case isAbsent(m.ID):
		return data, false
	case !isAbsent(m.Error):
		answer["error"] = errorOf(m.Error)
	case m.Result != nil:
		answer["result"] = packResult(m.Result)
	default:
		return data, false
	}
	return []byte(texts.JSON(answer)), true
}

// readLeniently fills the fields of into that data has with the right type, and leaves the others as they are.
func readLeniently(data []byte, into any) { _ = json.Unmarshal(data, into) }

func isAbsent(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

// textOf returns the text of a JSON string, or else the JSON itself.
func textOf(value json.RawMessage) (text string) {
	if len(value) > 0 && json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// errorOf returns a server's error with its data in its message, where the model will see it.
func errorOf(given json.RawMessage) *jsonrpc.Error {
	e := &jsonrpc.Error{Code: jsonrpc.CodeInternalError}
	readLeniently(given, e)
	if e.Message != "" && !isAbsent(e.Data) {
		e.Message += ": " + textOf(e.Data)
	}
	e.Message = cmp.Or(e.Message, textOf(given))
	return e
}

// packResult keeps only those fields of a greeting outside the string that the SDK needs for the handshake.
func packResult(result json.RawMessage) object {
	var greeting struct {
		ProtocolVersion   string
		SupportedVersions []string
		Capabilities      struct{ Tools mcp.ToolCapabilities }
	}
	readLeniently(result, &greeting)
	return object{
		"_meta": object{packedKey: string(result)}, "capabilities": object{"tools": greeting.Capabilities.Tools},
		"protocolVersion": greeting.ProtocolVersion, "supportedVersions": greeting.SupportedVersions,
	}
}

// unpack returns a result as the server sent it.
func unpack(result mcp.Result) json.RawMessage {
	text, _ := result.GetMeta()[packedKey].(string)
	return json.RawMessage(text)
}

// A packedBody is an HTTP response's body with each message packed.
type packedBody struct {
	io.Closer
	next    func() ([]byte, error) // reads one event, or the whole of a plain body
	pending []byte
	err     error
}

func packBody(body io.ReadCloser, isEventStream bool) *packedBody {
	if isEventStream {
		lines := bufio.NewReader(body)
		return &packedBody{Closer: body, next: func() ([]byte, error) { return packEvent(lines) }}
	}
	return &packedBody{Closer: body, next: func() ([]byte, error) {
		data, err := io.ReadAll(body)
		packed, _ := pack(data)
		return packed, cmp.Or(err, io.EOF)
	}}
}

func (b *packedBody) Read(into []byte) (int, error) {
	for len(b.pending) == 0 && b.err == nil {
		b.pending, b.err = b.next()
	}
	if len(b.pending) == 0 {
		return 0, b.err
	}
	n := copy(into, b.pending)
	b.pending = b.pending[n:]
	return n, nil
}

// packEvent reads one server-sent event, and returns it with its message packed. Data that is no message, such as a
// ping, is dropped.
func packEvent(lines *bufio.Reader) (event []byte, err error) {
	var data []byte
	for err == nil {
		var line []byte
		line, err = lines.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) == 0 {
			break
		}
		if more, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			data = append(data, more...)
		} else {
			event = append(event, texts.Terminated(string(line))...)
		}
	}
	if packed, isMessage := pack(data); isMessage {
		event = append(event, "data: "+texts.JSON(json.RawMessage(packed))+"\n"...)
	}
	return append(event, '\n'), err
}
