package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A stored home is its branches, as git fast-export writes them, and the files that are in no
// commit. In those, the player's folder is $WORK. A name's first dot is written "dot-", so that git
// tracks the file and no agent takes it for its own settings.
const (
	storedFolder   = "stored"
	storedBranches = "branches.fast-export"
	listBranches   = "git -C home for-each-ref refs/heads"
)

// unstoredFile matches the tokens in .git/assent, which are secrets, and the files that only say who runs now.
var unstoredFile = regexp.MustCompile(`\.token$|\block$|^(address|sync)$|^(turns|reviews)/`)

func (p *player) saveHome(folder string) {
	files := map[string]string{storedBranches: p.output("git -C home fast-export --branches --show-original-ids")}
	names := []string{
		pullsFile, phoneFile, "user/.gemini/settings.json",
		"home/.git/config", "home/.git/index.lock", "home/.git/info/exclude",
	}
	for name := range strings.FieldsSeq(p.output("git -C home ls-files --modified --others")) {
		names = append(names, "home/"+name)
	}
	for name := range p.readFiles(filepath.Join(p.work, "home/.git/assent")) {
		if !unstoredFile.MatchString(name) {
			names = append(names, "home/.git/assent/"+name)
		}
	}
	for _, name := range names {
		if data, err := os.ReadFile(filepath.Join(p.work, name)); err == nil {
			files[strings.ReplaceAll(name, "/.", "/dot-")] = strings.ReplaceAll(string(data), p.work, "$WORK")
		}
	}
	p.must(os.RemoveAll(filepath.Join(folder, storedFolder)))
	for name, content := range files {
		file := filepath.Join(folder, storedFolder, name)
		p.must(os.MkdirAll(filepath.Dir(file), 0o755))
		p.must(os.WriteFile(file, []byte(content), 0o644))
	}
}

func (p *player) restoreHome(folder string) {
	files := p.readFiles(filepath.Join(folder, storedFolder))
	p.write(storedBranches, files[storedBranches])
	p.output("git init -q --template= -b main home && cd home && " +
		"git fast-import --quiet <../" + storedBranches + " && git reset -q --hard")
	for name, content := range files {
		p.write(strings.ReplaceAll(name, "/dot-", "/."), strings.ReplaceAll(content, "$WORK", p.work))
	}
	// git keeps no times of files. A conversation's name starts with when it was made, and none was
	// used again after a later one was made.
	conversations, _ := filepath.Glob(filepath.Join(p.work, "home/.git/assent/conversations/*"))
	for i, file := range conversations {
		used := time.Now().Add(time.Duration(i-len(conversations)) * time.Minute)
		p.must(os.Chtimes(file, used, used))
	}
}

func (p *player) redate(glob, when string) {
	files, _ := filepath.Glob(filepath.Join(p.work, glob))
	p.require(len(files) > 0, "no file matches")
	for _, file := range files {
		data, err := os.ReadFile(file)
		p.must(err)
		p.must(os.WriteFile(file, regexp.MustCompile(volatileMarks["<time>"]).ReplaceAll(data, []byte(when)), 0o644))
	}
}

// readFiles returns the content of every file under a folder, by its path there.
func (p *player) readFiles(folder string) map[string]string {
	files := map[string]string{}
	p.must(fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(folder, name))
		files[name] = string(data)
		return err
	}))
	return files
}
