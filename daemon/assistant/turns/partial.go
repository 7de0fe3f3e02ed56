package turns

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"assent/daemon/assistant/agent"
	"assent/daemon/llm"
	"assent/gitops/private"
	"assent/texts"
)

// saveDelay is how long a reply's newest words wait to be saved, so that a fast model does not cost a write per word.
const saveDelay = 250 * time.Millisecond

// A partialReply keeps the reply that is being written in a file, in case the process is killed before it ends.
type partialReply struct {
	file string
	mask func(string) string

	mu    sync.Mutex
	reply storedReply
	timer *time.Timer // set while some text is not saved
}

type storedReply struct {
	Format int       `json:"format"`
	After  int       `json:"after"` // how many messages came before it
	Text   string    `json:"text"`
	Time   time.Time `json:"time"`
}

func (s *Store) partialFile(id string) string { return filepath.Join(s.locks, id+".reply") }

// add appends text to the reply that follows this many messages.
func (p *partialReply) add(after int, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reply = storedReply{format, after, p.reply.Text + text, time.Now().UTC().Truncate(time.Second)}
	if p.timer == nil {
		p.timer = time.AfterFunc(saveDelay, p.save)
	}
}

func (p *partialReply) save() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = nil
	reply := p.reply
	if reply.Text == "" {
		return
	}
	reply.Text = p.mask(reply.Text)
	_ = os.WriteFile(p.file, []byte(texts.JSON(reply)), 0o600) // saving the whole reply will report the error
}

// discard forgets the reply, once it is stored or retracted.
func (p *partialReply) discard() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reply = storedReply{}
	_ = os.Remove(p.file) // usually there is none
}

// left returns the reply that a killed process was writing after this many messages, if there is one.
func (p *partialReply) left(after int) (agent.Entry, bool) {
	var reply storedReply
	data, err := os.ReadFile(p.file)
	if err == nil {
		err = private.Decode(data, format, &reply)
	}
	entry := agent.Entry{Message: llm.Message{Role: llm.Assistant, Content: reply.Text}, Time: reply.Time}
	return entry, err == nil && reply.After == after
}
