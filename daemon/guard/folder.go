package guard

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/critic/secret"
	"assent/daemon/guard/hooks"
	"assent/gitops"
)

// FolderAt returns which agent's own folder dir is, such as ".claude", or "" if it is not such a folder.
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

// chooseFolderFiles adds to toCommit the steering files of an agent's own folder that are not yet committed and
// hold no secret. If the repository is new, it also makes git ignore every other file.
func (in *installer) chooseFolderFiles(ctx context.Context, toCommit []string, isNew bool) ([]string, error) {
	rules := in.state.Guards.Load(os.DirFS(in.Dir))
	head, err := in.repo.Snapshot(in.place.Resolve(ctx, "HEAD"))
	if err != nil {
		return nil, err
	}
	var fresh, excludes []string
	for _, path := range sortedSet(rules.SteeringFrom(".")) {
		f, err := in.place.Read(path)
		if stored, _ := head.File(path); err != nil || stored.Exists() {
			continue
		}
		toCommit, in.Uncommitted = without(toCommit, []string{path}), without(in.Uncommitted, []string{path})
		if place, _ := gitops.Locate(filepath.Join(in.Dir, path)); place != in.place {
			continue // the file is in a nested repository
		} else if holdsSecret(path, f) {
			in.LeftOut, excludes = append(in.LeftOut, path), append(excludes, "/"+configs.EscapeGlob(path))
		} else {
			fresh = append(fresh, path)
		}
	}
	if isNew {
		excludes = append(ignoreAllBut(string(in.state.Guards), fresh), excludes...)
	}
	old, _ := os.ReadFile(in.place.Excludes())
	if len(excludes) > 0 && !strings.Contains(string(old), strings.Join(excludes, "\n")) {
		if err := in.exclude(excludes...); err != nil {
			return nil, err
		}
	}
	ignored, err := in.repo.Ignored(ctx, fresh)
	return append(toCommit, without(fresh, ignored)...), err
}

func holdsSecret(path string, f gitops.File) bool {
	text, _ := configs.DecodeText(path, f.Data) // a binary file is not searched
	return strings.HasPrefix(filepath.Base(path), ".env") || len(secret.NewScanner().Find(text)) > 0 ||
		gainsCredential(gitops.Change{Path: path, New: f})
}

// ignoreAllBut returns gitignore patterns that hide everything in an agent's folder, except the given files
// and any steering file that is added later.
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
