package cli

import (
	"errors"
	"fmt"

	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/tools/toolkit"
)

func (a *app) toolkit(operands []string) (int, error) {
	if len(operands) != 1 {
		return statusUsage, errors.New("`aclsh toolkit` takes one folder")
	}
	script, err := toolkit.LayOut(a.signals.ctx, operands[0], a.stderr)
	if err == nil {
		fmt.Fprintf(a.stdout, "The toolkit is ready. To use it: . %s\n", report.Plain(script))
	}
	return statusOK, err
}
