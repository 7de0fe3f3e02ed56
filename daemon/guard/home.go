package guard

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
)

// HomeDir returns where a user's guard has its home. No setting or variable moves it, since a project can set those.
func HomeDir(user string) string { return filepath.Join(user, ".assent-guard") }

// Home returns the folder of the guard's home.
func (g *Guard) Home() string { return g.dir }

// HasHome reports whether the guard's home exists.
func (g *Guard) HasHome() bool {
	_, err := os.Stat(g.private())
	return err == nil
}

const starterSettings = `# The guard's settings, for every place where your agents work. Commit a change in this folder.
#
# instructions: ["docs/rules/**"]         # more files that steer agents
# not_instructions: ["~/shop/test/**"]    # files that do not. A glob that starts with a folder counts only there
# locked: ["~/shop/.mcp.json"]            # files for which no agent may propose a change
# guard: {queue: memory}                  # what waits though the agent could ask you: nothing, memory or all
# critic: {base_url: "http://127.0.0.1:11434", name: qwen3} # a model that reads each proposal first

listen: 127.0.0.1:7434
`

// settings returns the settings that are in force in the guard's home. Reading them from main would start git, so there
// is a plain copy, whose first line names the commit that it is good for.
func (g *Guard) settings() *configs.Config {
	ctx, dir := context.Background(), g.private("guard", "settings")
	heading := fmt.Sprintf("# %s\n", g.tips(ctx)[0])
	text, _ := configs.ReadText(os.DirFS(dir), configs.SettingsPath)
	if g.HasHome() && !strings.HasPrefix(text, heading) {
		if version, err := g.version(ctx); err == nil { // otherwise the old copy is the best there is
			text, _ = configs.ReadText(version.Config.FS, configs.SettingsPath)
			_ = private.Replace(filepath.Join(dir, configs.SettingsPath), []byte(heading+text), false) // it is a hint
			return version.Config
		}
	}
	return configs.Machine.Load(os.DirFS(dir))
}

func (g *Guard) version(ctx context.Context) (*home.Version, error) {
	gate, err := g.gate(ctx)
	if err != nil {
		return nil, err
	}
	return gate.Home().Current(ctx)
}

// createHome makes the guard's home, unless it exists. The home appears whole or not at all, and only its user can
// enter it.
func (g *Guard) createHome(ctx context.Context) error {
	if g.HasHome() {
		return nil
	}
	draft, err := os.MkdirTemp(filepath.Dir(g.dir), filepath.Base(g.dir)+"-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := setUpHome(ctx, draft); err != nil {
		return err
	}
	_ = os.Remove(g.dir) // an empty folder is not in the way
	if err := os.Rename(draft, g.dir); err != nil && !g.HasHome() {
		return fmt.Errorf("%s is not the guard's home, and is in its way; move it: %w", g.dir, err)
	}
	return nil
}

func setUpHome(ctx context.Context, dir string) error {
	repo, err := home.OpenOrCreate(ctx, dir, "")
	if err != nil {
		return err
	}
	defer repo.Close()
	// Checked out, the copies would steer any agent that the owner starts in this folder.
	if err := repo.LeaveOutOfWorkTree(ctx, proposals.PlacesFolder); err != nil {
		return err
	}
	if err := gitops.WriteSynced(filepath.Join(dir, configs.SettingsPath), []byte(starterSettings)); err != nil {
		return err
	}
	if err := repo.CommitFiles(ctx, "Set up the guard's home", []string{configs.SettingsPath}); err != nil {
		return err
	}
	_, err = home.SetUp(ctx, repo, configs.Machine)
	return err
}

// AssistantDir returns where a user's assistant has its home by default.
func AssistantDir(user string) string { return filepath.Join(user, ".assent") }

// Prefix returns [home.GuardPrefix] if the user also has an assistant, and otherwise "".
func Prefix(user string) string {
	for _, dir := range []string{AssistantDir(user), os.Getenv("ASSENT_HOME")} {
		if tree, ok := gitops.WorkTreeAt(dir); ok && dir != "" {
			if guards, isHome := home.KindOf(context.Background(), tree); isHome && guards == "" {
				return home.GuardPrefix
			}
		}
	}
	return ""
}
