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

func (g git) hashes(ctx context.Context, args ...string) ([]Hash, error) {
	out, err := g.text(ctx, args...)
	var hashes []Hash
	for h := range strings.FieldsSeq(out) {
		hashes = append(hashes, Hash(h))
	}
	return hashes, err
}

func (r *Repo) commits(ctx context.Context, args ...string) ([]Commit, error) {
	hashes, err := r.git().hashes(ctx, args...)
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

// Since lists the commits in base..tip, parents first. If base is empty or missing from the repository, it lists
// all of tip's history.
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

// CommitsChanging lists the commits in base..tip that change a path for which isWanted is true, newest first. It
// looks only at the latest 1000. A merge changes a path if it differs there from all its parents.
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

// PathsSince returns the changed paths of each commit that is in tip's history and not in that of the others. A
// merge changes a path if it differs there from any parent.
func (r *Repo) PathsSince(ctx context.Context, tip Hash, others ...Hash) (map[Hash][]string, error) {
	_, paths, err := r.logPaths(ctx, []string{"--diff-merges=separate"}, tip, others...)
	return paths, err
}

// logPaths lists the commits that are in tip's history and not in that of the others, and the paths that each
// changes. It ignores any of the others that is not a commit in this repository.
func (r *Repo) logPaths(
	ctx context.Context, options []string, tip Hash, others ...Hash,
) (order []Hash, paths map[Hash][]string, err error) {
	args := slices.Concat([]string{
		"log", "--root", "--no-renames", "--no-show-signature", "--no-notes", "--no-relative",
		"--ignore-submodules=none", "--ignore-missing", "--name-only", "-z", "--format=/%H",
	}, options, []string{string(tip)})
	for _, other := range others {
		if other.isFull() {
			args = append(args, "^"+string(other))
		}
	}
	out, err := r.git().run(ctx, append(args, "--")...)
	paths = map[Hash][]string{}
	afterHash := false // git prints a newline between a commit's hash and its first path
	for _, field := range splitNull(out) {
		if afterHash {
			field = strings.TrimPrefix(field, "\n")
		}
		afterHash = strings.HasPrefix(field, "/") // the format marks a hash so, and no path starts with a slash
		if afterHash {
			order = append(order, Hash(field[1:]))
		} else {
			at := order[len(order)-1]
			paths[at] = append(paths[at], field)
		}
	}
	return order, paths, err
}

// SearchMessages lists the commits in tip's history whose message contains text.
func (r *Repo) SearchMessages(ctx context.Context, tip Hash, text string) ([]Commit, error) {
	return r.commits(ctx, "rev-list", "--fixed-strings", "--grep="+text, string(tip), "--")
}

// ErrShallow reports a shallow clone, in which the root commit cannot be known.
var ErrShallow = errors.New("this clone is shallow, and a signature names the first commit of its repository; " +
	"run git fetch --unshallow")

// Roots lists the commits in tip's history that have no parent, oldest last. It returns [ErrShallow] if the
// history is cut short.
func (r *Repo) Roots(ctx context.Context, tip Hash) ([]Hash, error) {
	roots, err := r.git().hashes(ctx, "rev-list", "--max-parents=0", string(tip), "--")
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

// FormerTips lists the commits that a branch has pointed to, latest first. The reflog comes first, and then the
// first-parent history, because a fresh clone has no useful reflog.
func (r *Repo) FormerTips(ctx context.Context, branch string) ([]Hash, error) {
	logged, err := r.git().hashes(ctx, "rev-list", "--walk-reflogs", Ref(branch), "--")
	if err != nil {
		return nil, err
	}
	ancestors, err := r.git().hashes(ctx, "rev-list", "--first-parent", Ref(branch), "--")
	return append(logged, ancestors...), err
}

// MergeBase returns the best common ancestor of a and b, or "" if they have none.
func (r *Repo) MergeBase(ctx context.Context, a, b Hash) (Hash, error) {
	bases, err := r.MergeBases(ctx, a, b)
	return cmp.Or(bases...), err
}

// MergeBases returns every best common ancestor of a and b; criss-cross merges have several. If there is none, it
// returns one empty hash.
func (r *Repo) MergeBases(ctx context.Context, a, b Hash) ([]Hash, error) {
	bases, err := r.git().hashes(ctx, "merge-base", "--all", string(a), string(b))
	if exitCode(err) == 1 {
		return []Hash{""}, nil
	}
	return bases, err
}

// Renames maps the old path to the new path of each file that git detects as renamed between two commits.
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

// Blame returns the commit that last changed one line of a file. Lines count from 1.
func (r *Repo) Blame(ctx context.Context, tip Hash, path string, line int) (Hash, error) {
	commits, err := r.BlameAll(ctx, tip, path, fmt.Sprintf("-L%d,%[1]d", line))
	return cmp.Or(commits...), err
}

// BlameAll returns the commit that last changed each line of a file. The options go to git blame.
func (r *Repo) BlameAll(ctx context.Context, tip Hash, path string, options ...string) (commits []Hash, err error) {
	args := append([]string{"blame", "--porcelain", "--ignore-revs-file="}, options...)
	out, err := r.git().text(ctx, append(args, string(tip), "--", path)...)
	isHeader := true // for each line git prints a header, perhaps details of the commit, and then a tab and the text
	for line := range strings.Lines(out) {
		if isHeader {
			hash, _, _ := strings.Cut(line, " ")
			commits = append(commits, Hash(hash))
		}
		isHeader = strings.HasPrefix(line, "\t")
	}
	return commits, err
}

// A Match is a line that [Repo.Grep] found.
type Match struct {
	Path string
	Line int
	Text string
}

// Grep returns the lines of a commit's text files that contain text, ignoring case.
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

// LastChangeOfText returns the latest commit in tip's history that added or removed text, ignoring case. It
// returns "" if there is none.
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

// LastChanges returns, for each file in a folder, the latest commit in tip's history that changed it.
func (r *Repo) LastChanges(ctx context.Context, tip Hash, folder string) (map[string]Hash, error) {
	out, err := r.git().text(ctx, append([]string{
		"log", "-z", "--root", "--format=/%H", "--name-only", "--no-renames", "--no-show-signature", "--no-follow",
		string(tip),
	}, literal(folder)...)...)
	latest := map[string]Hash{}
	var commit Hash
	for field := range strings.SplitSeq(out, "\x00") {
		field = strings.TrimPrefix(field, "\n")
		if hash, isCommit := strings.CutPrefix(field, "/"); isCommit { // no path starts with a slash
			commit = Hash(hash)
		} else if latest[field] == "" && field != "" {
			latest[field] = commit
		}
	}
	return latest, err
}

// FirstChangeOfText returns the earliest commit in tip's first-parent history that added text to a file, ignoring
// case. It returns "" if there is none.
func (r *Repo) FirstChangeOfText(ctx context.Context, tip Hash, path, text string) (Hash, error) {
	commits, err := r.git().hashes(ctx, append([]string{
		"log", "--first-parent", "--root", "--format=%H", "--no-show-signature", "--no-patch", "--no-follow",
		"--text", "--regexp-ignore-case", "-S" + text, string(tip),
	}, literal(path)...)...)
	if len(commits) == 0 {
		return "", err
	}
	return commits[len(commits)-1], err
}

const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

// ChangedPaths lists the paths that differ between two commits, without reading any file. If from is "", it lists
// every path.
func (r *Repo) ChangedPaths(ctx context.Context, from, to Hash) ([]string, error) {
	out, err := r.git().run(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames",
		string(cmp.Or(from, emptyTree)), string(to), "--")
	return splitNull(out), err
}

// Staged returns the changes that are staged on top of head. Inside a git hook, pass the value of GIT_INDEX_FILE
// as index; otherwise pass "".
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
