package proof

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"assent/gitops"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
)

// A Signer signs at a terminal, where the key can ask for a passphrase or a touch. The daemon has no Signer.
type Signer struct {
	In  io.Reader
	Err io.Writer
}

// A Request asks for a signature of each of its statements.
type Request struct {
	Repo       *gitops.Repo
	Approvers  Approvers
	Base       gitops.Hash   // the tip of the branch that will get the change; its root commit names the repository
	After      []gitops.Hash // the branch tips that the signer has; empty ones are ignored
	Statements []Statement
}

// A Signature is a signed statement.
type Signature struct {
	Trailers string // the approval, to be added at the end of a commit message
	By       string
}

// ErrNotApprover reports a signing key that is not among the approvers on main.
var ErrNotApprover = errors.New("not among the approvers in assent.yaml")

// Sign signs each statement with the key that git is set up to use, which must be an approver's.
func (s Signer) Sign(ctx context.Context, r Request) ([]Signature, error) {
	roots, err := r.Repo.Roots(ctx, r.Base)
	if err != nil {
		return nil, err
	}
	after := slices.Compact(slices.Sorted(slices.Values(r.After)))
	after = slices.DeleteFunc(after, func(h gitops.Hash) bool { return h == "" })
	var texts []string
	for _, statement := range r.Statements {
		texts = append(texts, header(roots[len(roots)-1], after)+statement.String())
	}
	armored, err := s.runProgram(ctx, r.Repo, texts)
	if err != nil {
		return nil, err
	}
	signatures := make([]Signature, len(texts))
	for i, text := range texts {
		signature, err := sshsig.Unarmor(armored[i])
		if err != nil {
			return nil, fmt.Errorf("git's signing program gave no SSH signature: %w", err)
		}
		a := &approval{format: format, text: text, signature: base64.StdEncoding.EncodeToString(signature.Marshal())}
		key, err := a.signer()
		if err != nil {
			return nil, errors.New("git's signing program gave a signature that does not verify")
		}
		signatures[i] = Signature{text + signatureKey + a.signature + "\n", r.Approvers.nameOf(key)}
		if signatures[i].By == "" {
			return nil, fmt.Errorf("your key, %s, is %w", ssh.FingerprintSHA256(key), ErrNotApprover)
		}
	}
	return signatures, nil
}

// runProgram signs texts with the program and the key that git signs commits with. It returns armored signatures.
func (s Signer) runProgram(ctx context.Context, repo *gitops.Repo, texts []string) ([][]byte, error) {
	dir, err := os.MkdirTemp("", "assent-sign-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	keyArgs, err := keyArguments(ctx, repo, dir)
	if err != nil {
		return nil, err
	}
	files := make([]string, len(texts))
	for i, text := range texts {
		files[i] = filepath.Join(dir, strconv.Itoa(i))
		if err := os.WriteFile(files[i], []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	program, args, filesPerRun := repo.ConfigPath(ctx, "gpg.ssh.program"), []string{"-Y", "sign", "-n", namespace}, 1
	if program == "" { // ssh-keygen signs many files with one passphrase; another program may take only one
		program, args, filesPerRun = "ssh-keygen", append(args, "-q"), len(files)
	}
	for some := range slices.Chunk(files, filesPerRun) {
		cmd := exec.CommandContext(ctx, program, slices.Concat(args, keyArgs, some)...)
		cmd.Dir, cmd.Stdin, cmd.Stderr = repo.Dir(), s.In, s.Err
		if err := cmd.Run(); err != nil {
			err = fmt.Errorf("%s did not sign with the key in git's user.signingkey: %w", program, err)
			return nil, cmp.Or(ctx.Err(), err)
		}
	}
	signatures := make([][]byte, len(files))
	for i := 0; i < len(files) && err == nil; i++ {
		signatures[i], err = os.ReadFile(files[i] + ".sig")
	}
	return signatures, err
}

const setKeyAdvice = "set one with `git config user.signingkey ~/.ssh/id_ed25519.pub`"

// CheckKey returns an error if git is set up with no key to sign with. It does not use the key.
func CheckKey(ctx context.Context, repo *gitops.Repo) error {
	dir, err := os.MkdirTemp("", "assent-sign-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	_, err = keyArguments(ctx, repo, dir)
	return err
}

// keyArguments returns the ssh-keygen arguments that select git's signing key: a file, or a key in ssh-agent.
func keyArguments(ctx context.Context, repo *gitops.Repo, scratch string) ([]string, error) {
	key := repo.ConfigPath(ctx, "user.signingkey")
	if key == "" {
		command := strings.Fields(repo.ConfigPath(ctx, "gpg.ssh.defaultKeyCommand"))
		if len(command) == 0 {
			return nil, errors.New("approvals here are signed, and git has no key for you; " + setKeyAdvice)
		}
		out, err := exec.CommandContext(ctx, command[0], command[1:]...).Output()
		if err != nil {
			return nil, fmt.Errorf("git's gpg.ssh.defaultKeyCommand gave no key: %w", err)
		}
		key, _, _ = strings.Cut(string(out), "\n")
	}
	if public, isMarked := strings.CutPrefix(key, "key::"); isMarked || strings.HasPrefix(key, "ssh-") {
		file := filepath.Join(scratch, "key.pub")
		return []string{"-U", "-f", file}, os.WriteFile(file, []byte(public+"\n"), 0o600)
	}
	if !filepath.IsAbs(key) {
		key = filepath.Join(repo.Dir(), key)
	}
	if _, err := os.Stat(key); err != nil {
		return nil, fmt.Errorf("approvals here are signed with an SSH key, "+
			"and git's user.signingkey names none (%w); %s", err, setKeyAdvice)
	}
	return []string{"-f", key}, nil
}
