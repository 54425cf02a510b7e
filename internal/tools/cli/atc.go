package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/report"
)

// asATC returns the arguments of a command that was started through a link named atc.
func asATC(program string, args []string) []string {
	if strings.TrimSuffix(filepath.Base(program), ".exe") == "atc" {
		return append([]string{"atc"}, args...)
	}
	return args
}

// atc reads its own flags, which are the vendor's.
func (a *app) atc(args []string) (int, error) {
	switch err := atc.Run(args, a.converterEnv()); {
	case errors.Is(err, atc.ErrHelp):
		fmt.Fprint(a.stdout, atc.Usage)
	case a.signals.ctx.Err() != nil:
		return a.signals.status(), nil
	case errors.Is(err, atc.ErrFramework):
		fmt.Fprintln(a.stderr, "aclsh:", report.Plain(err.Error()))
		return statusUnsupported, nil
	case err != nil:
		return statusUsage, fmt.Errorf("atc: %w", err)
	}
	return statusOK, nil
}

func (a *app) converterEnv() atc.Env {
	return atc.Env{
		Create: func(path string, content func(io.Writer) error) error {
			// The vendor's atc makes the folder too.
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return fmt.Errorf("cannot write %s: %w", path, err)
			}
			file, err := a.newOutFile(path)
			if err != nil {
				return err
			}
			return file.Write(content)
		},
		Note: func(format string, args ...any) {
			fmt.Fprintln(a.stdout, "aclsh atc:", report.Plain(fmt.Sprintf(format, args...)))
		},
		Poll: func() error { return context.Cause(a.signals.ctx) },
	}
}
