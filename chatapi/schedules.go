package chatapi

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"

	"assent/gitops/private"
)

func (s *chatServer) listSchedules(r *http.Request) (any, error) {
	list, err := s.assistant.Schedules.List(r.Context())
	return map[string]any{"schedules": list}, err
}

// schedulesVersion returns a text that is different once a run has been recorded, or the delivery of its reply.
// Each of those replaces a file, which changes the time of its folder.
func (s *server) schedulesVersion() (version string) {
	folder := os.DirFS(s.Home.Repo.Private())
	queues, _ := fs.Glob(folder, path.Dir(private.OutboxWaiting.Name)+"/*") // a folder for each service
	for _, name := range append(queues, path.Dir(private.ScheduleRun.Name), path.Dir(private.OutboxStatus.Name)) {
		if info, err := fs.Stat(folder, name); err == nil {
			version += fmt.Sprintln(info.ModTime(), info.Size())
		}
	}
	return version
}
