package skills

import (
	"context"
	"path/filepath"
	"slices"

	"assent/configs"
	"assent/gitops"
)

// credentialFiles are where common programs keep a login. The secret rule cannot tell a password by its shape.
var credentialFiles = []string{
	"**/{.netrc,_netrc,.git-credentials,.npmrc,.pypirc,.pgpass,.htpasswd,.envrc}",
	"**/{.ssh,.aws,.gnupg,.kube,.docker}",
	"**/{credentials,.credentials,secrets,token,cookies}.{json,yaml,yml,toml,txt}",
	"**/client_secret*.json", "**/id_{rsa,dsa,ecdsa,ed25519}", "**/*.{pem,key}",
}

// privateFiles returns, each with the reason, the files in a skill's folder that belong to whoever
// uses it there and not to the skill. What the source's commit holds is published, so it is never private.
func (s *Source) privateFiles(ctx context.Context, home *gitops.Repo, o *Offer) (map[string]string, error) {
	if !s.isFolder {
		return nil, nil
	}
	private := map[string]string{}
	for _, name := range o.names {
		isTracked := s.committed[o.from(name)] != ""
		if !isTracked && configs.Match(credentialFiles, name) {
			private[name] = "it is named like a file of credentials, and is in no commit of the source"
		}
	}
	ignored, err := s.ignored(ctx, home, o)
	for _, name := range ignored {
		private[name] = "git ignores it there, so it may be private"
	}
	return private, err
}

// ignored returns the files of a skill that git ignores. The rules are those of its repository or, with none, of the
// source's .gitignore files. Rules that ignore the whole skill say nothing of its files, so nearer ones are used then.
func (s *Source) ignored(ctx context.Context, home *gitops.Repo, o *Offer) ([]string, error) {
	dir := filepath.Join(s.place, o.Path)
	names, err := gitops.IgnoredIn(ctx, dir, o.names)
	for _, top := range []string{s.place, dir} {
		if err != nil || slices.Contains(names, configs.SkillFile) {
			names, err = home.IgnoredUnder(ctx, top, dir, o.names)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == configs.SkillFile }), err
}
