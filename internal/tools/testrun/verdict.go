package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/pyacl"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/runtime"
)

// finish tears down a test that ended with err, closes its session and judges it.
func (r *Result) finish(ctx context.Context, s *session.Session, ready *fixtures, err error, expected []string) {
	if session.CanGoOn(err) {
		failure := s.Engine.Do(ctx, func() error { return ready.tearDown(s.Engine.Machine()) })
		if err == nil || isSkip(err) && failure != nil {
			err = failure
		}
	}
	err = cmp.Or(s.Ended(err), s.Close(ctx))
	if !r.settled {
		r.judge(s, err, expected)
	}
}

func isSkip(err error) bool { return err != nil && object.Raised(errors.Unwrap(err), pyacl.Skipped) }

// judge fills in the outcome of a test that ended with err.
func (r *Result) judge(s *session.Session, err error, expected []string) {
	if errors.Is(err, runtime.ErrDeadlock) && slices.Contains(expected, string(runtime.KindDeadlock)) {
		err = nil
	}
	stop, _ := errors.AsType[*py.Error](err)
	var skipped string
	if isSkip(err) {
		skipped, err, expected = cmp.Or(stop.Message, "no reason given"), nil, nil
	}
	r.Found, r.timeline = s.Report(), s.Trace()
	r.timeline.Title = r.ID()
	if r.Name == "" && stop != nil {
		r.Line = stop.Where().Line
	}
	// An exception is how a test fails. Only one that could not be tried leaves a gap.
	if err == nil || r.Name != "" && stop != nil && stop.Kind == py.Raised {
		r.Found.Incomplete, r.Found.Stops = false, nil
	}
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
	if r.Details += details.String(); r.Failure == "" {
		r.Skipped = skipped
	}
}
