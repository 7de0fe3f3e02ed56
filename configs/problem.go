package configs

import (
	"errors"
	"fmt"
	"io/fs"
)

// A Problem is one reason why a file does not load.
type Problem struct {
	Path    string // a file, or the environment variable at fault
	Line    int    // 0 if no single line is to blame
	Message string // the fault and the likely fix
}

// problemAt returns a Problem on a line, for a caller that will add the path with [AsProblem].
func problemAt(line int, format string, args ...any) Problem {
	return Problem{Line: line, Message: fmt.Sprintf(format, args...)}
}

func (p Problem) Error() string {
	switch {
	case p.Path == "":
		return fmt.Sprintf("line %d: %s", p.Line, p.Message)
	case p.Line == 0:
		return fmt.Sprintf("%s: %s", p.Path, p.Message)
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message)
}

// Problems is every reason why a home does not load.
type Problems []Problem

// Err returns the problems as one error, or nil if there are none.
func (ps Problems) Err() error {
	var all []error
	for _, p := range ps {
		all = append(all, errors.New(p.Error())) // as text, so that no one Problem is taken for the whole
	}
	return errors.Join(all...)
}

func (ps *Problems) add(path string, err error) { *ps = append(*ps, AsProblem(path, err)) }

// AsProblem turns err into a Problem in the file at path. If err is a Problem already, its line is kept.
func AsProblem(path string, err error) Problem {
	p, ok := errors.AsType[Problem](err)
	if !ok {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		p.Message = err.Error()
	}
	p.Path = path
	return p
}
