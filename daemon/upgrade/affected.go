package upgrade

import (
	"context"
	"path"
	"slices"
	"strings"

	"assent/gitops"
)

// affected returns the packages whose tests the change can affect.
func (v *verification) affected(ctx context.Context) ([]string, error) {
	job := v.job
	job.Args = []string{v.goTool, "list", "-test", "-f", `{{.ImportPath}}|{{join .Deps "|"}}`, "./..."}
	job.Output = 8 << 20
	r, err := v.containment.Run(ctx, job)
	if err == nil && r.ExitCode != 0 {
		err = sourceError("go list failed:\n" + excerpt(r.Stderr))
	}
	return testsFor(r.Stdout, gitops.Paths(v.Changes)), err
}

// testsFor returns the packages whose tests depend on a changed file. Each line of the listing has a package or a
// test binary and then all its dependencies, separated by "|".
func testsFor(listing string, changed []string) (tested []string) {
	imports := map[string][]string{}
	for line := range strings.Lines(listing) {
		names := strings.Split(strings.TrimSpace(line), "|")
		for i, name := range names[1:] {
			names[i+1], _, _ = strings.Cut(name, " ") // as in "a/b [a/c.test]"
		}
		imports[names[0]] = names[1:]
	}
	for name, deps := range imports {
		pkg, isTest := strings.CutSuffix(name, ".test")
		if isTest && slices.ContainsFunc(changed, func(file string) bool {
			owner := path.Join("assent", path.Dir(file))
			for imports[owner] == nil && owner != "assent" { // for an embedded file, or testdata
				owner = path.Dir(owner)
			}
			isForTests := strings.HasSuffix(file, "_test.go") || strings.Contains(file, "/testdata/")
			return file == "go.mod" || file == "go.sum" || owner == pkg || !isForTests && slices.Contains(deps, owner)
		}) {
			tested = append(tested, pkg)
		}
	}
	slices.Sort(tested)
	return tested
}
