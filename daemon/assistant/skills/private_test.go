package skills_test

import (
	"os"
	"strings"
	"testing"

	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

func TestWhatIsPrivateToASkillsFolderIsLeftOutAndNamed(t *testing.T) {
	t.Parallel()
	const password = "hunter2"
	for name, arrange := range map[string]func(from gittest.Repo) (place string){
		"a clone":             func(from gittest.Repo) string { return from.Dir },
		"a folder of a clone": func(from gittest.Repo) string { return from.Dir + "/mail" },
		"a copy with no repository": func(from gittest.Repo) string {
			if err := os.RemoveAll(from.Dir + "/.git"); err != nil {
				from.T.Fatal(err)
			}
			return from.Dir
		},
		"a repository that ignores the whole skill": func(from gittest.Repo) string {
			from.Git("rm", "-r", "--cached", "mail")
			from.Commit(".gitignore", "mail/\n")
			from.Write("mail/.gitignore", "/login.txt\n*.local\n")
			return from.Dir
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := New(t)
			from := gittest.New(t, ".gitignore", "*.local\n", "mail/.gitignore", "/login.txt\n",
				"mail/SKILL.md", skill, "mail/guide.md", "Send it.\n")
			place := arrange(from)
			for _, file := range []string{".netrc", "credentials.json", "login.txt", "conf/smtp.local"} {
				from.Write("mail/"+file, `"`+password+`"`)
			}
			Mentions(t, bring(r, place, 1), ".netrc it is named like", "credentials.json it is named like",
				"login.txt git ignores it", "conf/smtp.local git ignores it")
			expect(r, "skills/mail/guide.md", "Send it.\n")
			if sent := r.Model.CriticRequests(); r.Contains(password) || strings.Contains(sent[0].Body, password) {
				t.Error("the password is in git, or was sent to the critic")
			}
		})
	}
}

func TestAFileThatTheSourceHasCommittedIsPartOfTheSkill(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "mail/SKILL.md", skill, "mail/token.json", "{}\n", "mail/a.local", "A.\n")
	from.Commit(".gitignore", "*.local\n")
	bring(r, from.Dir, 1)
	expect(r, "skills/mail/token.json", "{}\n", "skills/mail/a.local", "A.\n")
}
