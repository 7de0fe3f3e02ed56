package tools_test

import (
	"testing"

	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
)

func TestAPlaybookThatIsWrittenOnOneLineIsReadAsMeant(t *testing.T) {
	r := New(t)
	for given, want := range map[string]string{
		`---\ndescription: Trips.\n---\n# Trips\n\n- Say \"hi\".\n- Pack.`: "+---\n+description: Trips.\n" +
			"+---\n+# Trips\n+\n+- Say \"hi\".\n+- Pack.\n",
		`Pack light.\nTake the train.`:                 "+Pack light.\n+Take the train.\n",
		`End lines with \n, and save to C:\new\notes.`: `+End lines with \n, and save to C:\new\notes.` + "\n",
		"Print `a\\n- b` as it is.":                    "+Print `a\\n- b` as it is.\n",
		"Print a\\n- b.\nThen stop.":                   "+Print a\\n- b.\n+Then stop.\n",
	} {
		arguments := JSON(map[string]string{"name": "trips", "instructions": given, "justification": "Asked for"})
		Mentions(t, call(r, "edit_playbook", arguments, tools.Pending).Proposal.Diff, "@@\n"+want)
	}
}
