package shell

import (
	"slices"
	"strings"
	"testing"
)

func TestTheFilesThatPowerShellPlainlyWritesAreFound(t *testing.T) {
	for line, want := range map[string]string{
		`Set-Content -Encoding utf8 -Value x -Path A.md`:                "A.md",
		`add-content .claude\rules\a.md 'Be brief.'`:                    ".claude/rules/a.md",
		`'x' | Out-File -Append -FilePath ".\A.md"`:                     "A.md",
		`(Get-Content A.md) -replace 'a', 'b' | Set-Content A.md`:       "A.md",
		"@'\nrm (b)\n'@ | Set-Content A.md":                             "A.md",
		`if ($?) { 'x' >> .claude\a.md }`:                               ".claude/a.md",
		`New-Item -ItemType File -Force A.md`:                           "A.md",
		`Remove-Item -Recurse B.md, A.md`:                               "B.md",
		`Copy-Item -Destination A.md -Path b`:                           "A.md",
		`Move-Item b A.md`:                                              "A.md",
		`Rename-Item lib\b -NewName A.md`:                               "lib/A.md",
		`Set-Location lib; del A.md`:                                    "lib/A.md",
		`powershell.exe -NoProfile -Command "Set-Content A.md 'x (y)'"`: "A.md",
		`cmd /c del A.md`:                                               "A.md",
		`Git.exe rm A.md`:                                               "A.md",
	} {
		c := parse(line)
		if !slices.Contains(c.Targets, "/p/"+want) || slices.Contains(c.Targets, "/p/x") || c.OnlyReads() {
			t.Errorf("%s writes %q, want %s", line, c.Targets, want)
		}
	}
	if c := parse(`[IO.File]::WriteAllText('A.md', $text)`); !slices.Contains(c.Paths, "/p/A.md") {
		t.Errorf("a method's argument is not among %q", c.Paths)
	}
	if c := parse(`Get-Content .claude\a.md 2>$null | Select-String Set-Content`); !c.OnlyReads() {
		t.Errorf("reading writes %q", c.Targets)
	}
}

func TestEveryCmdletShowsItsPath(t *testing.T) {
	for _, c := range cmdlets {
		for name := range strings.FieldsSeq(c.names) {
			if got := parse(strings.ToUpper(name) + " a b"); len(got.Targets)+len(got.Dirs) == 0 {
				t.Errorf("%s shows nothing", name)
			}
			if parse("ls | " + name).OnlyReads() {
				t.Errorf("%s only reads at the end of a pipe", name)
			}
		}
	}
}

func TestAssentAndGitAreKnownByTheirNamesOnWindows(t *testing.T) {
	for _, line := range []string{
		`assent.exe approve 1`, `.\bin\Assent.EXE approve 1`, `& "C:\Program Files\assent.exe" approve 1`,
		`if ($true) { assent approve 1 }`, `pwsh -Command "assent approve 1"`, `iex 'assent approve 1'`,
		`ass\ent approve 1`,
	} {
		if got := parse(line).OwnersCommand; got != "approve" {
			t.Errorf("%s runs %q", line, got)
		}
	}
	if c := parse(`if ($?) { git commit -m 'assent approve (1)' }`); c.OwnersCommand != "" || !c.RunsGit("commit") {
		t.Errorf("a commit is read as %+v", c)
	}
	if !parse(`C:\Git\cmd\git.exe branch -D proposal/1-a`).MovesProposals {
		t.Error("git.exe moves no proposal")
	}
	for _, line := range []string{`del .git\assent\a`, `gc ~\.Assent-Guard\a`, `if ($a) { 1 > .git\assent\a }`} {
		if !parse(line).NamesPrivate {
			t.Errorf("%s names nothing private", line)
		}
	}
}
