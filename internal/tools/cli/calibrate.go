package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/aclsh/aclsh/internal/tools/calibrate"
)

func (a *app) calibrate(files []string) (int, error) {
	if len(files) > 1 {
		return statusUsage, errors.New("calibrate writes one file")
	}
	name := strings.Join(files, "")
	a.inputs.forget(name)
	file, err := a.newOutFile(name)
	if err != nil {
		return statusUsage, err
	}
	gpu, err := a.openCUDA()
	if err != nil {
		return statusUsage, err
	}
	profile, err := calibrate.Run(gpu, a.stderr)
	switch err = cmp.Or(err, gpu.Close()); {
	case err != nil:
		return statusUsage, err
	case a.signals.ctx.Err() != nil:
		return a.signals.status(), nil
	case file == nil:
		return statusOK, profile.Write(a.stdout)
	}
	return statusOK, file.Write(profile.Write)
}
