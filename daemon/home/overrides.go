package home

import (
	"os"
	"slices"
	"strings"

	"assent/configs"
)

func (h *Home) overridesFile() string { return h.Repo.Private("overrides") }

// saveOverrides stores which settings the daemon's environment overrides, since a command may have another environment.
func (h *Home) saveOverrides() error {
	isFromFile := func(key string) bool { return os.Getenv(configs.EnvName(key)) == "" }
	keys := slices.DeleteFunc(configs.Allowlist(), isFromFile)
	if slices.Equal(keys, h.daemonsOverrides()) {
		return nil
	}
	return os.WriteFile(h.overridesFile(), []byte(strings.Join(keys, "\n")), 0o600)
}

func (h *Home) daemonsOverrides() []string {
	keys, _ := os.ReadFile(h.overridesFile()) // it is missing if no daemon has had any
	return strings.Fields(string(keys))
}

// IsOverridden reports whether an environment variable overrides a setting, in this process or in the latest daemon.
func (h *Home) IsOverridden(v *Version, key string) bool {
	return v.Config.Settings.Overridden(key) || slices.Contains(h.daemonsOverrides(), key)
}
