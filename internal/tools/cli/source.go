package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/internal/tools/repl"
)

// readScript returns the script to run, if there is one, and sys.argv.
func (a *app) readScript(ctx context.Context, operands []string, prompt bool) (script *repl.Script, argv []string, err error) {
	switch {
	case a.code != nil:
		return &repl.Script{Name: "<string>", Source: []byte(*a.code)}, append([]string{"-c"}, operands...), nil
	case len(operands) == 0 && prompt:
		return nil, []string{""}, nil
	case len(operands) == 0:
		operands = []string{""}
		fallthrough
	case operands[0] == "-":
		script = &repl.Script{Name: "<stdin>"}
		script.Source, err = readUntil(ctx, func() ([]byte, error) { return session.ReadSource(os.Stdin) })
	default:
		script = &repl.Script{Name: operands[0]}
		script.Source, err = readUntil(ctx, func() ([]byte, error) { return session.ReadScript(script.Name) })
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %w", script.Name, runs.WithoutPath(err))
	}
	return script, operands, nil
}

// readUntil gives up, when ctx ends, on a pipe that never does. The run then stops
// before its first line.
func readUntil(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var source []byte
	done := make(chan error, 1)
	go func() {
		var err error
		source, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return source, err
	case <-ctx.Done():
		return nil, nil
	}
}
