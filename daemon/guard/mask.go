package guard

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/secret"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
)

// A steering file may hold a secret, such as an MCP server's token. Git, the cards and the critic get the file with a
// marker in its place. The secret stays in a private file, and takes the marker's place again when the file is written.

type maskedSecrets struct {
	Markers map[string]string `json:"markers"` // by the secret
}

func (g *Guard) maskedFile() private.File[maskedSecrets] {
	return private.In[maskedSecrets](g.private(), private.GuardMasked)
}

// secretsIn returns the keys and passwords in a file.
func secretsIn(path string, f gitops.File) []string {
	text := string(f.Data)
	values := secret.PasswordsIn(path, text)
	for _, found := range secret.NewScanner().Find(text) {
		values = append(values, text[found.Start:found.End])
	}
	return values
}

// mask returns f with a marker in place of each of the secrets.
func (g *Guard) mask(ctx context.Context, f gitops.File, secrets []string) (gitops.File, error) {
	if len(secrets) == 0 || !f.Exists() {
		return f, nil
	}
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	err := g.maskedFile().Update(ctx, func(all *maskedSecrets) {
		if all.Markers == nil {
			all.Markers = map[string]string{}
		}
		for _, value := range slices.SortedFunc(slices.Values(secrets), longestFirst) {
			if all.Markers[value] == "" {
				all.Markers[value] = "<secret-" + strings.ToLower(rand.Text()[:8]) + ">"
			}
			pairs = append(pairs, value, all.Markers[value])
		}
	})
	return gitops.NewFile([]byte(strings.NewReplacer(pairs...).Replace(string(f.Data))), f.Mode), err
}

// masked returns an attempt in a place with the secrets of its files masked. A key that an agent adds is left for the
// pre-check to veto, since the owner would commit it with their project.
func (g *Guard) masked(ctx context.Context, a proposals.Attempt) (_ proposals.Attempt, err error) {
	if a.Place == "" {
		return a, nil
	}
	a.Changes, a.Base = slices.Clone(a.Changes), maps.Clone(a.Base)
	for i, c := range a.Changes {
		base := a.Base[c.Path]
		secrets := slices.Concat(secretsIn(c.Path, base), secretsIn(c.Path, c.Old))
		if a.Tool != ledger.GuardTool && a.Tool != ledger.CaptureTool {
			secrets = append(secrets, secretsIn(c.Path, c.New)...)
		} else if configs.IsProse(c.Path) {
			isKey := func(value string) bool { return secret.NewScanner().Mask(value) != value }
			secrets = append(secrets, slices.DeleteFunc(secret.Passwords(string(c.New.Data)), isKey)...)
		}
		for _, f := range []*gitops.File{&base, &a.Changes[i].Old, &a.Changes[i].New} {
			if *f, err = g.mask(ctx, *f, secrets); err != nil {
				return a, err
			}
		}
		a.Base[c.Path] = base
	}
	return a, nil
}

// unmask returns f with its secrets in place of the markers.
func (g *Guard) unmask(f gitops.File) (gitops.File, error) {
	if !secret.Marks().Match(f.Data) {
		return f, nil
	}
	all, err := g.maskedFile().Read()
	var pairs []string
	for value, marker := range all.Markers {
		pairs = append(pairs, marker, value)
	}
	return gitops.NewFile([]byte(strings.NewReplacer(pairs...).Replace(string(f.Data))), f.Mode), err
}
