package gitops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

func (r *Repo) hashes(ctx context.Context, args ...string) ([]Hash, error) {
	out, err := r.git().text(ctx, args...)
	var hashes []Hash
	for h := range strings.FieldsSeq(out) {
		hashes = append(hashes, Hash(h))
	}
	return hashes, err
}

func (r *Repo) commits(ctx context.Context, args ...string) ([]Commit, error) {
	hashes, err := r.hashes(ctx, args...)
	commits := make([]Commit, len(hashes))
	for i := 0; i < len(hashes) && err == nil; i++ {
		if r.cache.get(hashes[i]) == nil {
			for _, o := range r.cat.readAhead(hashes[i:min(i+maxAhead, len(hashes))]) {
				r.cache.put(o)
			}
		}
		commits[i], err = r.Commit(hashes[i])
	}
	return commits, err
}

// Since lists the commits that tip has and base lacks, parents first. A base
// that is empty, or gone from the repository, excludes nothing.
func (r *Repo) Since(ctx context.Context, base, tip Hash) ([]Commit, error) {
	args := []string{"rev-list", "--ignore-missing", "--topo-order", "--reverse", string(tip)}
	if base != "" {
		args = append(args, "^"+string(base))
	}
	return r.commits(ctx, append(args, "--")...)
}

// Recent lists up to n commits of tip's history that are not merges, newest first.
func (r *Repo) Recent(ctx context.Context, tip Hash, n int) ([]Commit, error) {
	return r.commits(ctx, "rev-list", "--no-merges", "--max-count="+strconv.Itoa(n), string(tip), "--")
}

// Touching lists those of the latest thousand commits since base that change a wanted path, newest
// first. A merge counts where it differs from all its parents.
func (r *Repo) CommitsChanging(ctx context.Context, base, tip Hash, isWanted func(path string) bool) ([]Commit, error) {
	order, paths, err := r.logPaths(ctx, []string{"--max-count=1000", "--diff-merges=combined"}, tip, base)
	var commits []Commit
	for _, hash := range order {
		if err == nil && slices.ContainsFunc(paths[hash], isWanted) {
			var c Commit
			c, err = r.Commit(hash)
			commits = append(commits, c)
		}
	}
	return commits, err
}

// PathsSince returns, for each commit that tip has and the others lack, the paths in which it differs from any parent.
func (r *Repo) PathsSince(ctx context.Context, tip Hash, others ...Hash) (map[Hash][]string, error) {
	_, paths, err := r.logPaths(ctx, []string{"--diff-merges=separate"}, tip, others...)
	return paths, err
}

// logPaths lists commits and the paths that they change. One of the others that is no commit here excludes nothing.
func (r *Repo) logPaths(
	ctx context.Context, options []string, tip Hash, others ...Hash,
) (order []Hash, paths map[Hash][]string, err error) {
	args := slices.Concat([]string{
		"log", "--root", "--no-renames", "--no-show-signature", "--no-notes", "--no-relative",
		"--ignore-submodules=none", "--ignore-missing", "--name-only", "-z", "--format=/%H",
	}, options, []string{string(tip)})
	for _, other := range others {
		if other.isWhole() {
			args = append(args, "^"+string(other))
		}
	}
	out, err := r.git().run(ctx, append(args, "--")...)
	paths = map[Hash][]string{}
	isFirst := false // git ends the line of the format before the first path
	for _, field := range splitNull(out) {
		if isFirst {
			field = strings.TrimPrefix(field, "\n")
		}
		var hash string
		if hash, isFirst = strings.CutPrefix(field, "/"); isFirst { // no path starts with a slash
			order = append(order, Hash(hash))
		} else {
			at := order[len(order)-1]
			paths[at] = append(paths[at], field)
		}
	}
	return order, paths, err
}

// SearchMessages lists the commits in tip's history whose message has a text.
func (r *Repo) SearchMessages(ctx context.Context, tip Hash, text string) ([]Commit, error) {
	return r.commits(ctx, "rev-list", "--fixed-strings", "--grep="+text, string(tip), "--")
}

// ErrShallow reports a clone that lacks the start of its history.
var ErrShallow = errors.New("this clone is shallow, and a signature names the first commit of its repository; " +
	"run git fetch --unshallow")

// Roots lists the commits in tip's history that have no parent, the oldest last.
func (r *Repo) Roots(ctx context.Context, tip Hash) ([]Hash, error) {
	roots, err := r.hashes(ctx, "rev-list", "--max-parents=0", string(tip), "--")
	for _, root := range roots {
		if c, _ := r.Commit(root); len(c.Parents) > 0 {
			return nil, ErrShallow
		}
	}
	return roots, err
}

// AuthoredBy lists one author's commits in the history of the tips.
func (r *Repo) AuthoredBy(ctx context.Context, author Person, tips ...Hash) ([]Commit, error) {
	args := []string{"rev-list", "--fixed-strings", "--author=" + author.String()}
	for _, tip := range tips {
		args = append(args, string(tip))
	}
	return r.commits(ctx, append(args, "--")...)
}

// FormerTips lists the places where a branch has been, latest first: from its
// reflog, and then from its history, which is all that a clone has.
func (r *Repo) FormerTips(ctx context.Context, branch string) ([]Hash, error) {
	logged, err := r.hashes(ctx, "rev-list", "--walk-reflogs", Ref(branch), "--")
	if err != nil {
		return nil, err
	}
	ancestors, err := r.hashes(ctx, "rev-list", "--first-parent", Ref(branch), "--")
	return append(logged, ancestors...), err
}

// MergeBase returns the commit at which a and b part, or "" if they share none.
func (r *Repo) MergeBase(ctx context.Context, a, b Hash) (Hash, error) {
	out, err := r.git().text(ctx, "merge-base", string(a), string(b))
	if exitCode(err) == 1 {
		return "", nil
	}
	return Hash(out), err
}

// MergeBases is [Repo.MergeBase] for histories that may have crossed, and so part at several commits.
func (r *Repo) MergeBases(ctx context.Context, a, b Hash) ([]Hash, error) {
	bases, err := r.hashes(ctx, "merge-base", "--all", string(a), string(b))
	if exitCode(err) == 1 {
		return []Hash{""}, nil
	}
	return bases, err
}

// Renames returns the new name of each file that git takes to have moved between two commits.
func (r *Repo) Renames(ctx context.Context, from, to Hash) (map[string]string, error) {
	out, err := r.git().run(ctx,
		"diff-tree", "-r", "-z", "--name-status", "--find-renames", "-l0", "--diff-filter=R",
		string(from), string(to), "--")
	renames := map[string]string{}
	for fields := splitNull(out); len(fields) >= 3; fields = fields[3:] {
		renames[fields[1]] = fields[2]
	}
	return renames, err
}

// Blame returns the commit that brought a line of a file, counted from 1.
func (r *Repo) Blame(ctx context.Context, tip Hash, path string, line int) (Hash, error) {
	out, err := r.git().text(ctx, "blame", "--porcelain", "--ignore-revs-file=",
		fmt.Sprintf("-L%d,%d", line, line), string(tip), "--", path)
	hash, _, _ := strings.Cut(out, " ")
	return Hash(hash), err
}

// BlameAll returns the commit that brought each line of a file.
func (r *Repo) BlameAll(ctx context.Context, tip Hash, path string) (commits []Hash, err error) {
	out, err := r.git().text(ctx, "blame", "--porcelain", "--ignore-revs-file=", string(tip), "--", path)
	isHeader := true // each line of the file has a header, then perhaps facts, and last its text after a tab
	for line := range strings.Lines(out) {
		if isHeader {
			hash, _, _ := strings.Cut(line, " ")
			commits = append(commits, Hash(hash))
		}
		isHeader = strings.HasPrefix(line, "\t")
	}
	return commits, err
}

// A Match is a line that a search found.
type Match struct {
	Path string
	Line int
	Text string
}

// Grep returns the lines of a commit's text files that contain text, in any
// letter case.
func (r *Repo) Grep(ctx context.Context, tip Hash, text string) ([]Match, error) {
	out, err := r.git().text(ctx, "grep", "--null", "-I", "--line-number", "--no-column", "--no-color",
		"--no-recurse-submodules", "--ignore-case", "--fixed-strings", "-e", text, string(tip), "--")
	if exitCode(err) == 1 {
		return nil, nil
	}
	var matches []Match
	for line := range strings.Lines(out) {
		if f := strings.SplitN(line, "\x00", 3); len(f) == 3 {
			n, _ := strconv.Atoi(f[1])
			path := strings.TrimPrefix(f[0], string(tip)+":")
			matches = append(matches, Match{path, n, strings.TrimRight(f[2], "\r\n")})
		}
	}
	return matches, err
}

// LastChangeOfText returns the latest commit that added or removed text, or "".
func (r *Repo) LastChangeOfText(ctx context.Context, tip Hash, text string) (Hash, error) {
	out, err := r.git().text(ctx, "log", "--max-count=1", "--format=%H", "--no-show-signature", "--no-patch",
		"--regexp-ignore-case", "-S"+text, string(tip), "--")
	return Hash(out), err
}

// LastChange returns the latest commit in tip's history that changed a file.
func (r *Repo) LastChange(ctx context.Context, tip Hash, path string) (Commit, error) {
	hash, err := r.git().text(ctx, append([]string{"rev-list", "--max-count=1", string(tip)}, literal(path)...)...)
	if err != nil {
		return Commit{}, err
	}
	return r.Commit(Hash(hash))
}

// FirstChangeOfText returns the earliest commit of tip's own line that put a text in a file, or "".
func (r *Repo) FirstChangeOfText(ctx context.Context, tip Hash, path, text string) (Hash, error) {
	commits, err := r.hashes(ctx, append([]string{
		"log", "--first-parent", "--root", "--format=%H", "--no-show-signature", "--no-patch", "--no-follow",
		"--text", "--regexp-ignore-case", "-S" + text, string(tip),
	}, literal(path)...)...)
	if len(commits) == 0 {
		return "", err
	}
	return commits[len(commits)-1], err
}

const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

// ChangedPaths lists the paths that differ between two commits, and reads no file. From "" it lists them all.
func (r *Repo) ChangedPaths(ctx context.Context, from, to Hash) ([]string, error) {
	out, err := r.git().run(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames",
		string(cmp.Or(from, emptyTree)), string(to), "--")
	return splitNull(out), err
}

// Staged returns what a commit would change if it were made now, on top of
// head. Inside a hook, index is the file that git named in GIT_INDEX_FILE.
func (r *Repo) Staged(ctx context.Context, head Hash, index string) ([]Change, error) {
	g := r.git()
	if index != "" {
		g.env = []string{"GIT_INDEX_FILE=" + index}
	}
	out, err := g.run(ctx, "diff-index", "--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index",
		string(cmp.Or(head, emptyTree)), "--")
	if err != nil {
		return nil, err
	}
	var changes []Change
	for fields := splitNull(out); len(fields) >= 2; fields = fields[2:] {
		var oldMode, newMode filemode.FileMode
		var oldHash, newHash Hash
		if _, err := fmt.Sscanf(fields[0], ":%o %o %s %s", &oldMode, &newMode, &oldHash, &newHash); err != nil {
			return nil, fmt.Errorf("git diff-index printed %q: %w", fields[0], err)
		}
		c := Change{Path: fields[1]}
		if c.Old, err = r.file(oldHash, oldMode); err != nil {
			return nil, err
		}
		if c.New, err = r.file(newHash, newMode); err != nil {
			return nil, err
		}
		changes = append(changes, c)
	}
	return changes, nil
}
