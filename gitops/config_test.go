package gitops

import (
	"maps"
	"testing"

	"assent/gitops/gittest"
)

func TestASectionIsReadAsGitReadsItHoweverItWasTyped(t *testing.T) {
	t.Parallel()
	g := gittest.New(t, "a", "A\n")
	r, start := open(t, g), g.Read(".git/config")
	for _, text := range []string{
		start,
		start + "[assent]\n\tbranch = main\n",
		start + "[Assent]\r\nBranch=main ; a comment\r\n",
		start + "[assent] branch = main",
		start + "[assent]\nbranch = old\n[user]\nbranch = other\n[assent]\nbranch = \"a#b\" # quoted\n",
		start + "[assent]\nbranch = ma\\\nin\nguards\n",
		start + "[assent]\nbranch = caf\u00e9/\\\"x\n[alias]\nx = \"!f() { echo \\\\n; }; f\"\n",
		start + "[assent]\nbranch = main\n[user]\nname = Ren\xe9\n",
		start + "[assent]\nbranch = main\n[branch.main]\nremote = origin\n",
		"\ufeff" + start + "[assent]\nbranch = main\n",
	} {
		g.Write(".git/config", text)
		out, _ := r.git().run(t.Context(), "config", "--local", "--null", "--get-regexp", `^assent\.`)
		if got, want := must(r.LocalSection(t.Context(), "assent")), configValues(out); !maps.Equal(got, want) {
			t.Errorf("%q gives %q, and git says %q", text, got, want)
		}
	}
}
