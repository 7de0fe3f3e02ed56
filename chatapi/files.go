package chatapi

import (
	"fmt"
	"net/http"

	"assent/daemon/gate/audit"
)

// errNoFiles keeps the guard's copies of its places' files from passing for the owner's instructions.
var errNoFiles = problemf(http.StatusConflict, "this is the guard's home, so read the files in their own places")

func (s *server) listFiles(r *http.Request) (any, error) {
	if s.IsGuards() {
		return nil, errNoFiles
	}
	commit, err := s.resolveCommit("commit", r.URL.Query().Get("commit"))
	if err != nil {
		return nil, err
	}
	files, err := s.Audit.Files(r.Context(), commit)
	if err != nil {
		return nil, err
	}
	s.maskFor(r, &files.Problem)
	return files, nil
}

func (s *server) getFile(r *http.Request) (any, error) {
	if s.IsGuards() {
		return nil, errNoFiles
	}
	commit, err := s.resolveCommit("commit", r.URL.Query().Get("commit"))
	if err != nil {
		return nil, err
	}
	blame := r.URL.Query().Get("blame")
	if blame != "" && blame != "true" && blame != "false" {
		return nil, badRequestf("blame is %.40q; it must be true or false", blame)
	}
	file, err := s.Audit.File(r.Context(), commit, r.PathValue("path"), blame == "true")
	if err != nil {
		return nil, err
	}
	s.maskFor(r, &file.Content)
	for commit, origin := range file.Origins {
		s.maskFor(r, &origin.Subject)
		file.Origins[commit] = origin
	}
	return file, nil
}

func (s *server) why(r *http.Request) (any, error) {
	text, path := r.URL.Query().Get("text"), r.URL.Query().Get("path")
	var origins []audit.Origin
	line, err := queryInt(r, "line")
	switch {
	case err != nil:
		return nil, err
	case (text == "") == (path == "") || (path == "") != (line == 0):
		return nil, badRequestf("give path and line, or else text")
	case path != "" && s.IsGuards():
		origins, err = s.Why(r.Context(), s.Home.Repo.Dir(), fmt.Sprint(path, ":", line), nil)
	case path != "":
		origins, err = s.Audit.WhyLine(r.Context(), path, line)
	default:
		origins, err = s.Why(r.Context(), s.Home.Repo.Dir(), text, func(found string) string {
			s.maskFor(r, &found)
			return found
		})
	}
	for i := range origins {
		s.maskFor(r, &origins[i].Text, &origins[i].Subject)
	}
	return map[string]any{"origins": origins}, err
}
