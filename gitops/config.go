package gitops

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"assent/texts"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// readConfigFile parses the repository's own config without starting git. It fails on the few forms that git
// reads and go-git does not, and the caller then asks git.
func (r *Repo) readConfigFile() (*config.Config, error) {
	data, err := os.ReadFile(filepath.Join(r.common, "config"))
	if err != nil {
		return nil, err
	}
	if bytes.Contains(data, []byte(`\`)) { // go-git joins continued lines wrongly
		return nil, errUnusual
	}
	parsed := config.New()
	return parsed, config.NewDecoder(bytes.NewReader(data)).Decode(parsed)
}

// LocalConfig returns the values of a key in this repository's own config,
// which a clone never inherits.
func (r *Repo) LocalConfig(ctx context.Context, key string) ([]string, error) {
	out, err := r.git().run(ctx, "config", "--local", "--null", "--get-all", key)
	if exitCode(err) == 1 {
		return nil, nil
	}
	return splitNull(out), err
}

// LocalSection returns the last value of each key in a section of the repository's own config.
func (r *Repo) LocalSection(ctx context.Context, section string) (map[string]string, error) {
	if parsed, err := r.readConfigFile(); err == nil {
		values := map[string]string{}
		for _, option := range parsed.Section(section).Options {
			values[section+"."+strings.ToLower(option.Key)] = texts.Collapse(option.Value)
		}
		return values, nil
	}
	out, err := r.git().run(ctx, "config", "--local", "--null", "--get-regexp", "^"+section+`\.`)
	if exitCode(err) == 1 { // no key matches
		return nil, nil
	}
	return configValues(out), err
}

func configValues(out []byte) map[string]string {
	values := map[string]string{}
	for _, pair := range splitNull(out) {
		key, value, _ := strings.Cut(pair, "\n")
		values[key] = texts.Collapse(value)
	}
	return values
}

// ConfigPath returns the path that a key holds in any of git's config files, with a leading ~ expanded, or "".
func (r *Repo) ConfigPath(ctx context.Context, key string) string {
	value, _ := r.git().text(ctx, "config", "--type=path", "--get", key) // it fails if there is none
	return value
}

// AddConfig adds a value to a key in this repository's own config.
func (r *Repo) AddConfig(ctx context.Context, key, value string) error {
	_, err := r.git().run(ctx, "config", "--local", "--add", key, value)
	return err
}

// RemoveConfig removes from this repository's own config each value of a key that is the given one.
func (r *Repo) RemoveConfig(ctx context.Context, key, value string) error {
	_, err := r.git().run(ctx, "config", "--local", "--fixed-value", "--unset-all", key, value)
	if exitCode(err) == 5 { // it has no such value
		return nil
	}
	return err
}

// Owner returns git's user.name and user.email. Where one is not set, it uses the login name.
func (r *Repo) Owner(ctx context.Context) Person {
	out, _ := r.git().run(ctx, "config", "--null", "--get-regexp", `^user\.(name|email)$`)
	values, account := configValues(out), "owner"
	if u, err := user.Current(); err == nil {
		account = u.Username
	}
	return Person{Name: cmp.Or(values["user.name"], account), Email: cmp.Or(values["user.email"], account+"@localhost")}
}

// Editor returns the shell command that git would open a file with.
func (r *Repo) Editor(ctx context.Context) (string, error) {
	out, err := r.git().run(ctx, "var", "GIT_EDITOR")
	if err != nil {
		return "", errors.New("git knows of no editor; set EDITOR, or git's core.editor")
	}
	return strings.TrimSpace(string(out)), nil
}
