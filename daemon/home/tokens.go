package home

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"assent/gitops"
)

// Tokens are the bearer tokens of the HTTP API.
type Tokens struct {
	Owner string // may do anything
	Agent string // may propose and read, and never approve
}

// Tokens reads the tokens from disk, so that a replaced token stops working at once.
// A token that cannot be read is replaced by a random one, which admits nobody.
func (h *Home) Tokens() Tokens {
	tokens, _ := loadTokens(h.Repo)
	return Tokens{cmp.Or(tokens.Owner, rand.Text()), cmp.Or(tokens.Agent, rand.Text())}
}

// Rotate replaces the owner's token, or the agent's.
func (h *Home) Rotate(agent bool) error {
	err := os.Remove(h.Repo.Private(map[bool]string{true: "agent", false: "owner"}[agent] + ".token"))
	if err == nil {
		_, err = loadTokens(h.Repo)
	}
	gitops.SyncDir(h.Repo.Private())
	return err
}

func loadTokens(repo *gitops.Repo) (Tokens, error) {
	owner, ownerErr := loadToken(repo, "owner")
	agent, agentErr := loadToken(repo, "agent")
	return Tokens{owner, agent}, cmp.Or(ownerErr, agentErr)
}

// loadToken reads a token, and makes it first if its file is missing.
func loadToken(repo *gitops.Repo, role string) (string, error) {
	file := repo.Private(role + ".token")
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		if err := createOnce(file, "assent_"+role+"_"+rand.Text()+"\n"); err != nil {
			return "", fmt.Errorf("creating the %s token: %w", role, err)
		}
		data, err = os.ReadFile(file)
	}
	if err != nil {
		return "", fmt.Errorf("reading the %s token: %w", role, err)
	}
	token := strings.TrimSpace(string(data))
	if len(token) < 16 {
		return "", fmt.Errorf("%s is too short to be a token; delete it, and a new one is made", file)
	}
	return token, nil
}

// createOnce creates a file atomically. If another process creates it first, that one's content stays.
func createOnce(file, content string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(file), "draft-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), file); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft.Name(), file) // a file system with no hard links
}
