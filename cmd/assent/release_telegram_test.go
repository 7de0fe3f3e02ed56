package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// phoneFile holds the Telegram chat, so that it is stored with the home.
const phoneFile = "phone.json"

// A releasePhone is as much of Telegram's Bot API as one private chat needs.
type releasePhone struct {
	t         *testing.T
	url, file string
	mu        sync.Mutex
}

// The ID of an update or a message is its place in the list, from 1.
type storedChat struct {
	Updates  []any        `json:"updates"`  // never dropped, so a bot that loses its offset gets them again
	Messages []botMessage `json:"messages"` // as they are after the bot's edits
}

type botMessage struct {
	Text   string `json:"text"`
	Markup struct {
		Rows [][]map[string]string `json:"inline_keyboard"`
	} `json:"reply_markup,omitzero"`
}

func newReleasePhone(t *testing.T, work string) *releasePhone {
	phone := &releasePhone{t: t, file: filepath.Join(work, phoneFile)}
	server := httptest.NewServer(phone)
	t.Cleanup(server.Close)
	phone.url = server.URL
	return phone
}

func (phone *releasePhone) withChat(use func(*storedChat)) {
	phone.mu.Lock()
	defer phone.mu.Unlock()
	var chat storedChat
	if data, err := os.ReadFile(phone.file); err == nil {
		_ = json.Unmarshal(data, &chat)
	}
	use(&chat)
	if err := os.WriteFile(phone.file, []byte(layOutJSON(jsonOrText(compactJSON(chat)))), 0o644); err != nil {
		phone.t.Error(err)
	}
}

func (phone *releasePhone) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var call struct {
		botMessage
		ID     int `json:"message_id"`
		Offset int `json:"offset"`
	}
	_ = json.NewDecoder(r.Body).Decode(&call)
	method := path.Base(r.URL.Path)
	if method == "getUpdates" {
		time.Sleep(100 * time.Millisecond) // in place of a long poll
	}
	var result any = true
	phone.withChat(func(chat *storedChat) {
		switch method {
		case "getMe":
			result = map[string]any{"id": 1, "is_bot": true, "username": "release_bot"}
		case "getUpdates":
			result = chat.Updates[max(call.Offset-1, 0):]
		case "sendMessage":
			chat.Messages = append(chat.Messages, call.botMessage)
			result = map[string]int{"message_id": len(chat.Messages)}
		case "editMessageText":
			chat.Messages[call.ID-1] = call.botMessage
			result = map[string]int{"message_id": call.ID}
		}
	})
	fmt.Fprint(w, compactJSON(map[string]any{"ok": true, "result": result}))
}

func (p *player) number(variable string) int {
	n, err := strconv.Atoi(p.env[variable])
	p.must(err)
	return n
}

// telegramMessage is dated 1970, so a stored pairing code has never expired when it is sent.
func (p *player) telegramMessage(id int) map[string]any {
	sender := map[string]any{"id": p.number("SENDER"), "type": "private"}
	return map[string]any{"message_id": id, "date": 1, "from": sender, "chat": sender}
}

func (chat *storedChat) addUpdate(kind string, content any) {
	chat.Updates = append(chat.Updates, map[string]any{"update_id": len(chat.Updates) + 1, kind: content})
}

func (p *player) sendText(text string, replyTo int) {
	message := p.telegramMessage(0)
	message["text"] = text
	if replyTo != 0 {
		message["reply_to_message"] = p.telegramMessage(replyTo)
	}
	p.phone.withChat(func(chat *storedChat) { chat.addUpdate("message", message) })
}

func (p *player) press(label string) {
	id := p.number("MESSAGE")
	message := p.telegramMessage(id)
	p.phone.withChat(func(chat *storedChat) {
		buttons := slices.Concat(chat.Messages[id-1].Markup.Rows...)
		i := slices.IndexFunc(buttons, func(button map[string]string) bool { return button["text"] == label })
		p.require(i >= 0, "its buttons are %v", buttons)
		chat.addUpdate("callback_query",
			map[string]any{"id": "1", "from": message["from"], "message": message, "data": buttons[i]["callback_data"]})
	})
}

func (p *player) awaitMessage(text string) {
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		var messages []botMessage
		p.phone.withChat(func(chat *storedChat) { messages = chat.Messages })
		if i := slices.IndexFunc(messages, func(m botMessage) bool { return strings.Contains(m.Text, text) }); i >= 0 {
			p.env["MESSAGE"] = strconv.Itoa(i + 1)
			return
		}
		p.require(time.Since(start) < time.Minute, "the chat has %s\n%s", compactJSON(messages), p.daemonLog())
	}
}
