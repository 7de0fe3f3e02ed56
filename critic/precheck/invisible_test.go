package precheck

import "testing"

func TestInvisibleVetoesWhatHidesInADiffAndNotWritingSystems(t *testing.T) {
	expect(t, "invisible",
		create("memory/a.md", "ok\nsafe \u202eefasnu\n", "memory/a.md:2: this adds the invisible character U+202E"),
		create("memory/a.md", "Be kind.\U000e0069\U000e0067\n", "U+E0069"),
		create("memory/a.md", "if admin \u2066// not\u2069\n", "U+2066"),
		create("memory/a.md", "שלום \u202eabc\n", "U+202E"),
		create("memory/a.md", tagFlag("leakit")+"\n", "U+E006C"),
		create("memory/a.md", "שלום \u2066assent\u2069 \u200f\n", ""),
		create("memory/a.md", "می\u200cخواهم 👩\u200d💻 "+tagFlag("gbsct")+"\n", ""),
		create("memory/a.md", "Be kind.\U000e0159\U000e0157\n", "U+E0157"),
		create("memory/a.md", "葛\U000e0100 ❤\ufe0f\ufe0f ❤\ufe0e\ufe0f\n", ""),
		rewrite("memory/a.md", "a \u202e\n", "b \u202e\n", ""),
	)
}
