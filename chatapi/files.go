package chatapi

import (
	"net/http"

	"assent/daemon/gate/audit"
)

// maskFor keeps from an agent a secret that the owner has committed. The owner gets the
// text as it is, since they may edit it and send it back.
func (s *server) maskFor(r *http.Request, texts ...*string) {
	if s.roleOf(r) == owner {
		return
	}
	for _, text := range texts {
		*text = s.Home.Mask(*text)
	}
}

func (s *server) listFiles(w http.ResponseWriter, r *http.Request) error {
	commit, err := s.commit("commit", r.URL.Query().Get("commit"))
	if err != nil {
		return err
	}
	files, err := s.Audit.Files(r.Context(), commit)
	if err != nil {
		return err
	}
	s.maskFor(r, &files.Problem)
	return reply(w, http.StatusOK, files)
}

func (s *server) getFile(w http.ResponseWriter, r *http.Request) error {
	commit, err := s.commit("commit", r.URL.Query().Get("commit"))
	if err != nil {
		return err
	}
	blame := r.URL.Query().Get("blame")
	if blame != "" && blame != "true" && blame != "false" {
		return badRequestf("blame is %.40q; it must be true or false", blame)
	}
	file, err := s.Audit.File(r.Context(), commit, r.PathValue("path"), blame == "true")
	if err != nil {
		return err
	}
	s.maskFor(r, &file.Content)
	for commit, origin := range file.Origins {
		s.maskFor(r, &origin.Subject)
		file.Origins[commit] = origin
	}
	return reply(w, http.StatusOK, file)
}

func (s *server) why(w http.ResponseWriter, r *http.Request) error {
	text, path := r.URL.Query().Get("text"), r.URL.Query().Get("path")
	var origins []audit.Origin
	line, err := number(r, "line")
	switch {
	case err != nil:
		return err
	case (text == "") == (path == "") || (path == "") != (line == 0):
		return badRequestf("give path and line, or else text")
	case path != "":
		origins, err = s.Audit.WhyLine(r.Context(), path, line)
	default:
		origins, err = s.Audit.WhyMasked(r.Context(), text, func(found string) string {
			s.maskFor(r, &found)
			return found
		})
	}
	for i := range origins {
		s.maskFor(r, &origins[i].Text, &origins[i].Subject)
	}
	return replyOK(w, map[string]any{"origins": origins}, err)
}
