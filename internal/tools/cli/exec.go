package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/internal/session"
	"github.com/aclsh/aclsh/internal/tools/toolkit"
	"github.com/aclsh/aclsh/runtime"
)

// exec runs a command whose processes print their own findings, and gathers those into one report.
func (a *app) exec(operands []string) (int, error) {
	if len(operands) == 0 {
		return statusUsage, errors.New("`aclsh exec` needs a command to run")
	}
	options := strings.TrimSpace(os.Getenv(runs.OptionsVariable) + " " + runs.JoinWords(a.passedOn))
	if err := a.checkOptions(options); err != nil {
		return statusUsage, err
	}
	reportFile, reportErr := a.newOutFile(a.Report)
	traceFile, traceErr := a.newOutFile(a.Trace)
	if err := cmp.Or(reportErr, traceErr, reportFile.ApartFrom(traceFile)); err != nil {
		return statusUsage, err
	}
	dir, err := os.MkdirTemp("", "aclsh-exec-")
	if err != nil {
		return statusUsage, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a process that is still running may be writing there

	status, stop, err := a.runCommand(operands, runs.OptionsVariable+"="+options, runs.GatherVariable+"="+dir)
	if err != nil {
		return statusUsage, err
	}
	all, err := runs.Gather(dir)
	if stop != "" {
		fmt.Fprintln(a.stderr, "aclsh:", stop)
		all.Report.Incomplete, all.Report.Stops = true, append(all.Report.Stops, report.Stop{Message: stop})
	}
	if summary := all.Report.Summary(); summary != "" {
		fmt.Fprintln(a.stderr, "aclsh:", summary)
	}
	if all.Processes == 0 && status == statusOK && err == nil {
		fmt.Fprintln(a.stderr, "aclsh: warning: the command made no call of aclsh's library, so nothing was checked")
	}
	if status == statusOK && all.Failed {
		status = statusFindings
	}
	return status, cmp.Or(err, a.writeReport(reportFile, all.Report), a.keepTraces(all))
}

// checkOptions refuses what every process would, and takes the outputs that the environment asks for.
func (a *app) checkOptions(options string) error {
	var config runtime.Config
	settings := runs.Settings{Runtime: &config, Faults: new([]acl.Fault), Outputs: &a.Outputs, Process: new(runs.Process)}
	if err := settings.Parse(options); err != nil {
		return err
	}
	system, err := runtime.New(config)
	if err != nil {
		return err
	}
	return system.Close()
}

// runCommand returns the command's status as a shell would, and what stopped it, if anything did.
func (a *app) runCommand(argv []string, environment ...string) (status int, stop string, err error) {
	const grace = 2 * time.Second
	ctx, cancel := session.WithTimeout(a.signals.ctx, a.timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), environment...), os.Stdin, os.Stdout, os.Stderr
	cmd.WaitDelay, cmd.Cancel = grace, func() error {
		if cause, ok := errors.AsType[stopped](context.Cause(ctx)); ok {
			return cmd.Process.Signal(syscall.Signal(cause))
		}
		return cmd.Process.Signal(syscall.SIGTERM)
	}
	// A terminal sends Ctrl-C to the command too, which may catch it and go on.
	a.signals.handleInterrupts(func() bool { return isTerminal(os.Stdin) || isTerminal(os.Stderr) })
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a signal that is ignored would stay so in the command

	if err := cmd.Run(); cmd.ProcessState == nil {
		if lookup, ok := errors.AsType[*exec.Error](err); ok {
			err = lookup.Err
		}
		return 0, "", fmt.Errorf("cannot run %s: %w", argv[0], runs.WithoutPath(err))
	}
	if cause := context.Cause(ctx); errors.Is(cause, context.DeadlineExceeded) {
		return statusLimit, cause.Error(), nil
	}
	if how, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && how.Signaled() {
		return stopped(how.Signal()).status(), "the command was ended by a signal: " + how.Signal().String(), nil
	}
	return cmd.ProcessState.ExitCode(), "", nil
}

// keepTraces gives the first process's timeline the name that was asked for, and numbers the others.
func (a *app) keepTraces(all runs.Gathered) error {
	if a.Trace != "" && len(all.Traces) < all.Processes {
		fmt.Fprintln(a.stderr, "aclsh: warning: a process that did not reach its exit has left no timeline")
	}
	for i, path := range all.Traces {
		name := a.Trace
		if ext := filepath.Ext(name); i > 0 {
			name = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(name, ext), i+1, ext)
			fmt.Fprintf(a.stderr, "aclsh: the timeline of process %d is in %s\n", i+1, report.Plain(name))
		}
		file, err := a.newOutFile(name)
		if err != nil {
			return err
		}
		if err := file.Write(func(w io.Writer) error { return toolkit.CopyTo(w, path) }); err != nil {
			return err
		}
	}
	return nil
}
