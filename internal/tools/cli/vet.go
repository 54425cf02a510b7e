package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/internal/tools/vet"
)

// vet ends with the status that a run would: 4 if anything is unsupported, else 1.
func (a *app) vet(files []string) (int, error) {
	if len(files) == 0 {
		return statusUsage, errors.New("vet needs the files or folders to check")
	}
	problems, err := vet.Check(a.signals.ctx, files, a.sessionConfig())
	if a.signals.ctx.Err() != nil {
		return a.signals.status(), nil
	}
	status, program := statusOK, ""
	for _, p := range problems {
		fmt.Fprintln(a.stdout, report.Plain(p.String()))
		if status = max(status, statusFailed); p.Unsupported {
			status = statusUnsupported
		}
		program = cmp.Or(program, p.Program)
	}
	if program != "" {
		fmt.Fprintln(a.stderr, "aclsh:", report.Plain(session.CPythonAdvice(program)))
	}
	return status, err
}
