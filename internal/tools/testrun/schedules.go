package testrun

import (
	"context"
	"fmt"

	"github.com/aclsh/aclsh/internal/session"
)

// trySchedules runs a test that started threads in first again, under further
// seeds. The first run that fails becomes its result, and names its seed.
func (r *runner) trySchedules(ctx context.Context, first *session.Session, config session.Config, source []byte, index int, result *Result) error {
	if r.Schedules == 0 || !first.Inside.Wiring.Scheduler().Spawned() {
		return nil
	}
	config.Stdout, config.Stderr = nil, nil // what the test prints has been shown once
	for tried := 1; tried < r.Schedules && result.Failure == "" && ctx.Err() == nil; tried++ {
		config.Runtime.Seed++
		s, err := session.New(config)
		if err != nil {
			return err
		}
		again := Result{File: result.File, Product: result.Product}
		r.runTest(ctx, s, source, index, &again)
		if result.Time += again.Time; again.Failure != "" {
			again.Name, again.Time = result.Name, result.Time
			*result = again
		}
	}
	if result.Failure != "" && ctx.Err() == nil {
		result.Failure += fmt.Sprintf(" (with --seed %d)", config.Runtime.Seed)
		note := fmt.Sprintf("This interleaving of threads is repeated by --seed %d.\n", config.Runtime.Seed)
		if result.Details += note; result.settled {
			fmt.Fprint(r.Out, note)
		}
	}
	return nil
}
