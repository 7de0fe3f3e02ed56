package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"assent/chatapi"
	"assent/daemon"
	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/tools"
	"assent/daemon/assistant/turns"

	"github.com/spf13/cobra"
)

func (c *console) chatCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "chat [MESSAGE]",
		Short: "Chat in the terminal",
		Long: `Chat in the terminal, through the running daemon or else one of its own. With a
message it answers that and ends. In a pipe, standard input is added to the message,
only the reply goes to standard output, and proposals wait for "assent approve".`,
		Example: "  assent chat\n  git diff | assent chat \"Write a commit message for this\"",
	}
	latest := cmd.Flags().BoolP("continue", "c", false, "go on with the latest conversation")
	id := cmd.Flags().String("conversation", "", "go on with the conversation that has this `ID`")
	cmd.MarkFlagsMutuallyExclusive("continue", "conversation")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, attended := cmd.Context(), isTerminal(c.in) && isTerminal(c.out) && os.Getenv("TERM") != "dumb"
		m := chatapi.Message{Message: strings.Join(args, " "), ConversationID: *id, Unattended: !attended}
		piped, err := c.piped(len(args) == 0)
		if err != nil {
			return err
		}
		m.Message = strings.TrimSpace(m.Message + "\n\n" + strings.ToValidUTF8(string(piped), "\ufffd"))
		m.Piped = len(piped) > 0
		if !attended && m.Message == "" {
			return usagef("there is no terminal to chat on; give a message, as an argument or on standard input")
		}
		return withAssistant(ctx, c.openOrCreate, func(d *daemon.Assistant) error {
			if *latest {
				list, err := d.Turns.List(turns.Query{Limit: 1})
				if err != nil || len(list) == 0 {
					return errors.Join(errors.New("there is no conversation to go on with"), err)
				}
				m.ConversationID = list[0].ID
			}
			if m.ConversationID != "" {
				if _, err := d.Turns.Get(m.ConversationID); err != nil {
					return err
				}
			}
			before := d.Gate.Fingerprint()
			defer func() {
				if d.Gate.Fingerprint() != before {
					c.syncUnlessServed(ctx, d.Daemon)
				}
			}()
			if !attended {
				return c.answerInPipe(ctx, d, m)
			}
			var services []daemon.Service
			if m.Message == "" { // the model can read its prompts while the owner types
				services = append(services, d.Agent.KeepWarm)
			}
			converse := func(client chatapi.Remote) error { return c.converse(ctx, d, client, m) }
			return withClient(ctx, d, converse, services...)
		})
	}
	return cmd
}

// piped returns what standard input holds. A parent may leave an unused socket
// there, so a socket gets only a second to start, unless its input is needed.
func (c *console) piped(needed bool) ([]byte, error) {
	var mode fs.FileMode
	if f, ok := c.in.(*os.File); ok {
		if info, err := f.Stat(); err == nil {
			mode = info.Mode()
		}
	}
	in := bufio.NewReader(c.in)
	if mode&fs.ModeCharDevice != 0 {
		return nil, nil
	} else if mode&fs.ModeSocket != 0 && !needed {
		begun := make(chan struct{})
		go func() { _, _ = in.Peek(1); close(begun) }()
		select {
		case <-begun:
		case <-time.After(time.Second):
			return nil, nil
		}
	}
	return io.ReadAll(in)
}

// answerInPipe prints the model's text, or the result of a slash call. Except on a
// terminal, text is buffered in case it is retracted as reasoning.
func (c *console) answerInPipe(ctx context.Context, a *daemon.Assistant, m chatapi.Message) error {
	var failure error
	isWatched, isCommand := isTerminal(c.out), agent.IsCommand(m.Message)
	var held strings.Builder
	midLine := false
	flush := func() {
		if c.printf("%s", held.String()); midLine {
			c.printf("\n")
		}
		held.Reset()
		midLine = false
	}
	defer flush()
	err := chatOnce(ctx, a, m, func(event agent.Event) {
		if text, ok := event.(agent.TextEvent); ok {
			if midLine = !strings.HasSuffix(text.Delta, "\n"); isWatched {
				c.printf("%s", text.Delta)
			} else {
				held.WriteString(text.Delta)
			}
			return
		}
		if _, ok := event.(agent.RetractEvent); ok && !isWatched {
			held.Reset()
			midLine = false
		}
		flush()
		switch e := event.(type) {
		case agent.NoticeEvent:
			c.notef("warning: %s", e.Detail)
		case agent.ErrorEvent:
			failure = errors.New(e.Detail)
		case agent.ResultEvent:
			switch worked := e.Status == tools.OK || e.Status == tools.Pending; {
			case isCommand && worked:
				c.printf("%s\n", strings.TrimSuffix(e.Content, "\n"))
			case isCommand:
				failure = errors.New(e.Content)
			case e.Status != tools.OK:
				c.notef("%s: %s", e.Tool, e.Content)
			case e.Proposal != nil:
				c.notef("%s was applied: %s", e.Proposal.Name(), e.Proposal.Title)
			}
			if e.Status == tools.Pending && e.Proposal != nil {
				c.notef("%s", e.Proposal.Card.AdviceWithoutDigest())
			}
		}
	})
	return errors.Join(err, failure)
}
