package testrun

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/runtime"
)

// judge fills in the outcome of a test that ended with err.
func (r *Result) judge(s *session.Session, err error, expected []string) {
	if errors.Is(err, runtime.ErrDeadlock) && slices.Contains(expected, string(runtime.KindDeadlock)) {
		err = nil
	}
	r.Found = s.Report()
	missing := slices.Clone(expected)
	r.Found.Findings = slices.DeleteFunc(r.Found.Findings, func(f runtime.Finding) bool {
		missing = slices.DeleteFunc(missing, func(kind string) bool { return kind == string(f.Kind) })
		return slices.Contains(expected, string(f.Kind))
	})

	var details strings.Builder
	for _, f := range r.Found.Findings {
		s.Printer(false).Print(&details, f)
		if f.Severity == runtime.SeverityError {
			r.Failure = cmp.Or(r.Failure, fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.Kind, f.Message))
		}
	}
	if err != nil {
		r.Failure, _, _ = strings.Cut(err.Error(), "\n")
		if !errors.Is(err, runtime.ErrDeadlock) {
			details.WriteString(cmp.Or(s.Traceback(err), r.Failure+"\n"))
		}
	} else {
		for _, kind := range missing {
			message := fmt.Sprintf("expected a finding of kind %q, and there was none", kind)
			r.Failure = cmp.Or(r.Failure, message)
			fmt.Fprintln(&details, message)
		}
	}
	r.Details += details.String()
}
