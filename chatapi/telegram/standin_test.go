package telegram

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	. "assent/daemon/daemontest"
)

const token = "4242:" + "stand-in_secret"

// A standIn is a Bot API server, written from Telegram's documentation. It shares no type with
// the bot, and fails the test for a call that breaks a documented limit.
type standIn struct {
	t     *testing.T
	URL   string
	clock *Clock

	mu       sync.Mutex
	updates  []object // those that are not confirmed
	arrived  chan struct{}
	lastID   int64 // of updates and of messages
	messages []shown
	toasts   []string
	calls    map[string]int
	refusals map[string][]object // the next answers to a method
	notUntil time.Time           // before which the chat must not be written to
}

type object = map[string]any

// shown is a message of the bot's, as the chat has it now.
type shown struct {
	ID       int64 `json:"message_id"`
	Chat     int64 `json:"chat_id"`
	Topic    int64 `json:"message_thread_id"`
	Text     string
	Entities []struct {
		Type           string
		Offset, Length int
	}
	Markup struct {
		Rows [][]struct {
			Text string
			Data string `json:"callback_data"`
		} `json:"inline_keyboard"`
	} `json:"reply_markup"`
}

type request struct {
	shown
	Offset    int64
	Timeout   int
	ParseMode string `json:"parse_mode"`
	Preview   struct {
		IsDisabled bool `json:"is_disabled"`
	} `json:"link_preview_options"`
}

func newStandIn(t *testing.T, clock *Clock) *standIn {
	s := &standIn{
		t: t, clock: clock, arrived: make(chan struct{}), calls: map[string]int{}, refusals: map[string][]object{},
	}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func refusal(code int, description string) object {
	return object{"ok": false, "error_code": code, "description": description}
}

func success(result any) object { return object{"ok": true, "result": result} }

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	if json.NewDecoder(r.Body).Decode(&req) != nil {
		return // the bot has stopped
	}
	answer := refusal(http.StatusUnauthorized, "Unauthorized")
	if method, ok := strings.CutPrefix(r.URL.Path, "/bot"+token+"/"); ok {
		answer = s.answer(r, method, req)
	}
	if code, failed := answer["error_code"].(int); failed {
		w.WriteHeader(code)
	}
	_ = json.NewEncoder(w).Encode(answer)
}

func (s *standIn) answer(r *http.Request, method string, req request) object {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls[method]++
	if strings.Contains(method, "Message") {
		if s.clock.Now().Before(s.notUntil) {
			s.t.Errorf("%s came sooner than the rate or retry_after allows", method)
		}
		s.notUntil = s.clock.Now().Add(time.Second)
	}
	if next := s.refusals[method]; len(next) > 0 {
		s.refusals[method] = next[1:]
		if more, ok := next[0]["parameters"].(object); ok {
			s.notUntil = s.clock.Now().Add(time.Duration(more["retry_after"].(int)) * time.Second)
		}
		return next[0]
	}
	at := slices.IndexFunc(s.messages, func(m shown) bool { return m.ID == req.ID && m.Chat == req.Chat })
	switch method {
	case "getMe":
		return success(object{"id": 4242, "is_bot": true, "first_name": "Assent", "username": "assent_bot"})
	case "getWebhookInfo":
		return success(object{"url": ""})
	case "getUpdates":
		return s.poll(r, req)
	case "sendMessage":
		s.checkMessage(req)
		s.lastID++
		req.ID = s.lastID
		s.messages = append(s.messages, req.shown)
		return success(object{"message_id": req.ID, "date": time.Now().Unix(), "chat": privateChat(req.Chat)})
	case "editMessageText":
		if s.checkMessage(req); at < 0 {
			return refusal(http.StatusBadRequest, "Bad Request: message to edit not found")
		} else if fmt.Sprint(s.messages[at]) == fmt.Sprint(req.shown) {
			return refusal(http.StatusBadRequest, "Bad Request: message is not modified")
		}
		req.Topic = s.messages[at].Topic
		s.messages[at] = req.shown
		return success(object{"message_id": req.ID, "date": time.Now().Unix(), "chat": privateChat(req.Chat)})
	case "deleteMessage":
		if at < 0 {
			return refusal(http.StatusBadRequest, "Bad Request: message to delete not found")
		}
		s.messages = slices.Delete(s.messages, at, at+1)
	case "answerCallbackQuery":
		s.toasts = append(s.toasts, req.Text)
	case "sendChatAction", "setMyCommands":
	default:
		return refusal(http.StatusNotFound, "Not Found")
	}
	return success(true)
}

// poll confirms the updates before the offset, and waits until there are others.
func (s *standIn) poll(r *http.Request, req request) object {
	if req.Timeout <= 0 {
		s.t.Error("getUpdates polls with no timeout")
	}
	for r.Context().Err() == nil {
		s.updates = slices.DeleteFunc(s.updates, func(u object) bool { return u["update_id"].(int64) < req.Offset })
		if len(s.updates) > 0 {
			break
		}
		arrived := s.arrived
		s.mu.Unlock()
		select {
		case <-arrived:
		case <-r.Context().Done():
		}
		s.mu.Lock()
	}
	return success(slices.Clone(s.updates))
}

func (s *standIn) checkMessage(req request) {
	n := len(utf16.Encode([]rune(req.Text)))
	if strings.TrimSpace(req.Text) == "" || n > 4096 || len(req.Entities) > 100 {
		s.t.Errorf("a message has %d characters and %d entities", n, len(req.Entities))
	}
	if req.ParseMode != "" || !req.Preview.IsDisabled {
		s.t.Errorf("this is parsed as markup, or may get a preview: %s", req.Text)
	}
	for _, e := range req.Entities {
		if e.Length < 1 || e.Offset+e.Length > n {
			s.t.Errorf("the entity %v is outside %q", e, req.Text)
		}
	}
	for label, data := range req.buttons() {
		if len(data) < 1 || len(data) > 64 {
			s.t.Errorf("the button %s has %d bytes of data", label, len(data))
		}
	}
}

// buttons returns the data of each, by its label.
func (m shown) buttons() map[string]string {
	all := map[string]string{}
	for _, b := range slices.Concat(m.Markup.Rows...) {
		all[b.Text] = b.Data
	}
	return all
}

func (m shown) labels() string { return strings.Join(slices.Sorted(maps.Keys(m.buttons())), ", ") }

// tappable returns the commands, mentions and addresses that are not within code.
func (m shown) tappable() []string {
	units := utf16.Encode([]rune(m.Text))
	for _, e := range m.Entities {
		for i := range e.Length {
			if e.Type == "code" || e.Type == "pre" {
				units[e.Offset+i] = ' '
			}
		}
	}
	live := regexp.MustCompile(`\B[/@#]\w+|\w+://\S+|\w+\.[a-z]{2,}`)
	return live.FindAllString(string(utf16.Decode(units)), -1)
}

// styled returns the parts of the text that have a style, each as STYLE:TEXT.
func (m shown) styled() (parts []string) {
	units := utf16.Encode([]rune(m.Text))
	for _, e := range m.Entities {
		parts = append(parts, e.Type+":"+string(utf16.Decode(units[e.Offset:e.Offset+e.Length])))
	}
	return parts
}

func privateChat(id int64) object { return object{"id": id, "type": "private"} }

func person(id int64) object { return object{"id": id, "is_bot": false, "first_name": "Someone"} }

// deliver queues an update of some kind for the bot, and returns it.
func (s *standIn) deliver(kind string, content object) object {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastID++
	s.updates = append(s.updates, object{"update_id": s.lastID, kind: content})
	close(s.arrived)
	s.arrived = make(chan struct{})
	return s.updates[len(s.updates)-1]
}

// write has a user write in their private chat. More fields replace the message's own.
func (s *standIn) write(from int64, text string, more ...object) object {
	var id int64
	s.locked(func() { s.lastID++; id = s.lastID })
	m := object{
		"message_id": id, "date": time.Now().Unix(), "from": person(from), "chat": privateChat(from), "text": text,
	}
	for _, fields := range more {
		maps.Copy(m, fields)
	}
	return s.deliver("message", m)
}

// press has a user press a button of a message, as that was when they saw it.
func (s *standIn) press(from int64, m shown, label string) {
	s.t.Helper()
	if m.buttons()[label] == "" {
		s.t.Fatalf("there is no button %s under:\n%s", label, m.Text)
	}
	s.deliver("callback_query", object{
		"id": "1", "from": person(from), "chat_instance": "1", "data": m.buttons()[label],
		"message": object{"message_id": m.ID, "date": 1, "chat": privateChat(m.Chat)},
	})
}

// locked reads or changes the stand-in while it serves.
func (s *standIn) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

func (s *standIn) refuse(method string, answers ...object) {
	s.locked(func() { s.refusals[method] = answers })
}

func (s *standIn) count(method string) (n int) {
	s.locked(func() { n = s.calls[method] })
	return n
}

// having returns the messages that have a passage, oldest first.
func (s *standIn) having(passage string) (found []shown) {
	s.locked(func() { found = slices.Clone(s.messages) })
	return slices.DeleteFunc(found, func(m shown) bool { return !strings.Contains(m.Text, passage) })
}
