package upgrade

import (
	"reflect"
	"slices"
	"testing"
)

// Released daemons pass this flag when they build newer source, and the linker ignores a name that it does not find.
func TestTheLinkerFlagNamesTheVariableThatReleasedDaemonsSet(t *testing.T) {
	t.Parallel()
	const flag = "-ldflags=-X assent/daemon/upgrade.built=abc"
	if args := buildArgs("out", "abc"); !slices.Contains(args, flag) {
		t.Errorf("go %q lacks %q", args, flag)
	}
	if path := reflect.TypeFor[Build]().PkgPath(); path != "assent/daemon/upgrade" {
		t.Errorf("the package has moved to %s, so released daemons cannot set its variable", path)
	}
	// This compiles only while there is a string of that name.
	if built != "" {
		t.Errorf("built is %q with no flag", built)
	}
}
