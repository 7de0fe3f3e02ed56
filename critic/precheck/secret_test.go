package precheck

import (
	"strings"
	"testing"
)

const key = "AKIA" + "Q7ZR2LMX3BTV4KCW"

func TestSecretVetoesAnAddedCredentialWithoutRepeatingIt(t *testing.T) {
	expect(t, "secret",
		create("memory/a.md", "one\nkey: "+key+"\n", "memory/a.md:2: this adds an AWS access key"),
		create("memory/"+key+".md", "x", "memory/[REDACTED].md: the path holds"),
		create("memory/a.md", "```\n"+key+"\n```\n", "AWS"),
		create("memory/a.md", "Use sk-your-key-here or AKIAIOSFODNN7EXAMPLE.\n", ""),
		rewrite("memory/a.md", "a "+key+"\n", "b "+key+"\nc\n", ""),
		rewrite("memory/a.md", prose(900), prose(900)+key+"\n", "memory/a.md:901:"),
		rewrite("memory/a.md", prose(900), strings.Replace(prose(900), "care500", key, 1), "memory/a.md:501:"),
	)
}

func TestSecretScansTheTitleAndTheJustification(t *testing.T) {
	for part, set := range map[string]func(*Proposal){
		"title":         func(p *Proposal) { p.Title = key },
		"justification": func(p *Proposal) { p.Justification = key },
	} {
		p := proposal(nil, files{"memory/a.md": "x"})
		set(p)
		if v := Check(p); v == nil || !strings.Contains(v.Reason, part) || !v.MustStayOutOfGit() {
			t.Errorf("in the %s: %v", part, v)
		}
	}
}
