package guard

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/critic/secret"
	"assent/daemon/guard/hooks"
	"assent/gitops"
)

// FolderAt says which agent's own folder dir is, or "" if it is none.
func FolderAt(dir string) configs.Guards {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	abs, _ := filepath.Abs(dir)
	for _, a := range hooks.All {
		if has(".") && realPath(abs) == realPath(a.Dir()) {
			return configs.Guards(a.Folder)
		}
	}
	if has("SOUL.md") && has("AGENTS.md") && !has(configs.CharterPath) {
		return ".openclaw/workspace"
	}
	return ""
}

// gatherFolder returns the files of an agent's own folder to commit: those that steer it, that
// git lacks, and that hold no secret. In a new repository it has git ignore all the rest.
func (in *installer) gatherFolder(ctx context.Context, toCommit []string, isNew bool) ([]string, error) {
	rules := in.state.Guards.Load(os.DirFS(in.Dir))
	head, err := in.repo.Snapshot(in.place.Resolve(ctx, "HEAD"))
	if err != nil {
		return nil, err
	}
	var fresh, private []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(rules.SteeringFrom(".")))) {
		f, err := in.place.Read(path)
		if stored, _ := head.File(path); err != nil || stored.Exists() {
			continue
		}
		isIt := func(other string) bool { return other == path }
		toCommit, in.Uncommitted = slices.DeleteFunc(toCommit, isIt), slices.DeleteFunc(in.Uncommitted, isIt)
		if place, _ := gitops.Locate(filepath.Join(in.Dir, path)); place != in.place {
			continue // it is in a repository of its own
		} else if holdsSecret(path, f) {
			in.LeftOut, private = append(in.LeftOut, path), append(private, "/"+configs.EscapeGlob(path))
		} else {
			fresh = append(fresh, path)
		}
	}
	if isNew {
		private = append(ignoreAllBut(string(in.state.Guards), fresh), private...)
	}
	old, _ := os.ReadFile(in.place.Excludes())
	if len(private) > 0 && !strings.Contains(string(old), strings.Join(private, "\n")) {
		if err := in.exclude(private...); err != nil {
			return nil, err
		}
	}
	ignored, err := in.repo.Ignored(ctx, fresh)
	isIgnored := func(path string) bool { return slices.Contains(ignored, path) }
	return append(toCommit, slices.DeleteFunc(fresh, isIgnored)...), err
}

func holdsSecret(path string, f gitops.File) bool {
	text, _ := configs.DecodeText(path, f.Data) // a picture holds none
	return strings.HasPrefix(filepath.Base(path), ".env") || len(secret.NewScanner().Find(text)) > 0 ||
		gainsCredential(gitops.Change{Path: path, New: f})
}

// ignoreAllBut returns the patterns by which git sees only what steers an agent, now or later.
func ignoreAllBut(folder string, files []string) []string {
	patterns := []string{"*", "!*/", "!/*.md", "!/" + configs.SettingsPath}
	globs := agents.GlobsIn(folder)
	for _, glob := range globs {
		patterns = append(patterns, "!/"+glob, "!/"+glob+"/**")
	}
	for _, path := range files {
		if !configs.Match(append(globs, "*.md"), path) {
			patterns = append(patterns, "!/"+configs.EscapeGlob(path))
		}
	}
	return append(patterns, "node_modules/", "__pycache__/", ".venv/", ".env*", "/skills/.*")
}
