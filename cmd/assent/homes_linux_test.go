package main

import (
	"testing"
)

func TestATerminalChatWorksOrRefusesInPlainWordsInEveryKindOfHome(t *testing.T) {
	t.Parallel()
	for name, home := range kindsOfHome {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// A small model's turn reads more of the home than a large one's.
			userHome := t.TempDir()
			cmd := withEnv(commandIn(t, home.make(t, userHome), userHome, "chat"), "ASSENT_MODEL_NAME=scripted",
				"ASSENT_MODEL_BASE_URL="+newReleaseModel(t).URL, "ASSENT_MODEL_TOOL_CALLS=constrained")
			k, refusal := onTerminal(t, cmd), home.refusal("chat")
			if refusal == "" {
				k.after("> ", "Hello\r")
				k.after(releaseModelReply, "")
				k.after("> ", "\x04")
			} else {
				k.after(refusal, "")
			}
			_ = k.wait()
			code := cmd.ProcessState.ExitCode()
			if notPlain.MatchString(k.screen.String()) || (code == 0) != (refusal == "") {
				t.Errorf("it exits %d:\n%s", code, k.screen)
			}
		})
	}
}
