package precheck

import "testing"

func TestConflictVetoesMarkersOutsideAnExample(t *testing.T) {
	const markers = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs\n"
	expect(t, "conflict",
		create("playbooks/a.md", "Text.\n"+markers, "playbooks/a.md:2: this adds a merge-conflict marker"),
		create("playbooks/a.md", "```\nclosed\n```\n"+markers, "playbooks/a.md:4"),
		create("playbooks/a.md", "```\nnever closed\n"+markers, "playbooks/a.md:3"),
		create("a.go", "package a\n"+markers, "a.go:2"),
		create("playbooks/a.md", "```\n"+markers+"```\n", ""),
		create("playbooks/a.md", "````md\n```\n"+markers+"```\n````\n", ""),
		create("playbooks/a.md", "Heading\n=======\nLook for `<<<<<<< HEAD`.\n", ""),
		create("playbooks/a.md", "<<<<<<< SEARCH\n=======\n>>>>>>> REPLACE\n", ""),
		create("a.go", "package a\nconst s = `\n"+markers+"`\n", ""),
		create("a/testdata/b.txt", markers, ""),
	)
}
