package skills

import (
	"context"
	"path/filepath"
	"slices"

	"assent/configs"
	"assent/critic/secret"
	"assent/gitops"
)

// privateFiles returns the files in a skill's folder that may be its user's own, such as a login, each with
// the reason. A committed file has been published, so it is never private.
func (s *Source) privateFiles(ctx context.Context, home *gitops.Repo, skill *SourceSkill) (map[string]string, error) {
	if s.cloneDir != "" {
		return nil, nil
	}
	private := map[string]string{}
	for _, name := range skill.names {
		isTracked := s.committed[skill.file(name)] != ""
		if !isTracked && secret.IsCredentialFile(name) {
			private[name] = "it is named like a file of credentials, and is in no commit of the source"
		}
	}
	ignored, err := s.ignored(ctx, home, skill)
	for _, name := range ignored {
		private[name] = "git ignores it there, so it may be private"
	}
	return private, err
}

// ignored returns the files of a skill that git ignores. It tries the rules of the enclosing repository, then the
// .gitignore files from the source's top, then those in the skill, until it finds rules that do not ignore SKILL.md.
func (s *Source) ignored(ctx context.Context, home *gitops.Repo, skill *SourceSkill) ([]string, error) {
	dir := filepath.Join(s.address, skill.Path)
	names, err := gitops.IgnoredIn(ctx, dir, skill.names)
	for _, top := range []string{s.address, dir} {
		if err != nil || slices.Contains(names, configs.SkillFile) {
			names, err = home.IgnoredUnder(ctx, top, dir, skill.names)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == configs.SkillFile }), err
}
