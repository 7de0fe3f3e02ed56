package skills_test

import (
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"assent/daemon/assistant/skills"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

func TestNothingThatARepositorysOwnSettingsNameIsRun(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, ".gitattributes", "* filter=mark\n", "trip/SKILL.md", skill)
	for _, key := range []string{"filter.mark.clean", "filter.mark.smudge", "core.fsmonitor"} {
		from.Git("config", key, "echo >"+from.Dir+"/ran")
	}
	bring(r, from.Dir, 1)
	from.Write("trip/SKILL.md", strings.ToUpper(skill))
	update(r, "", 1)
	if from.Read("ran") != gittest.Missing {
		t.Error("its command was run")
	}
}

func TestACommitWithAFolderThatLeadsOutIsRefused(t *testing.T) {
	t.Parallel()
	from := gittest.New(t, "SKILL.md", skill)
	mktree := exec.Command("git", "-C", from.Dir, "mktree")
	mktree.Stdin = strings.NewReader("040000 tree " + from.Git("rev-parse", "HEAD^{tree}") + "\t..\n")
	tree, err := mktree.Output()
	if err != nil {
		t.Fatal(err)
	}
	from.Git("update-ref", "HEAD", from.Git("commit-tree", "-m", "Odd", strings.TrimSpace(string(tree))))
	_, err = skills.Open(t.Context(), "file://"+from.Dir)
	Mentions(t, err, `a file called ".."`)
}

func TestCredentialsInAURLAreUsedAndNeverKept(t *testing.T) {
	t.Parallel()
	const password = "open-sesame"
	from := gittest.New(t, "trip/SKILL.md", skill)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if _, given, _ := req.BasicAuth(); given != password {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		git, _ := exec.LookPath("git")
		env := []string{"GIT_PROJECT_ROOT=" + from.Dir, "GIT_HTTP_EXPORT_ALL=1"}
		(&cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: env, Stderr: io.Discard}).ServeHTTP(w, req)
	}))
	defer server.Close()
	private := strings.Replace(server.URL, "//", "//me:"+password+"@", 1)
	r := New(t)
	bring(r, private+"/.git", 1)
	Mentions(t, r.Read("skills/trip/"+record), `"`+server.URL+`/.git"`)
	if r.Contains(password) || strings.Contains(r.Read(".git/assent/skills/sources.json"), password) {
		t.Error("the password is kept")
	}
	Mentions(t, update(r, "", 0), "cloning "+server.URL, "credential helper")
	for _, place := range []string{private + "/missing", private + "/a?key=" + password, private + "%zz/"} {
		if _, err := skills.Open(t.Context(), place); err == nil || strings.Contains(err.Error(), password) {
			t.Errorf("%s: %v", place, err)
		}
	}
}

func TestAWorkTreeThatDiffersFromItsCommitIsNotRecordedAsThat(t *testing.T) {
	t.Parallel()
	r, from := New(t), gittest.New(t, "a/SKILL.md", skill, "b/SKILL.md", skill)
	from.Write("b/SKILL.md", skill+"Not committed.\n")
	bring(r, from.Dir, 2)
	if list := newImporter(r).List(); string(list[0].Commit) != from.Tip("HEAD") || list[1].Commit != "" ||
		list[1].Source != from.Dir || list[1].Edited {
		t.Errorf("the list is %+v", list)
	}
}
