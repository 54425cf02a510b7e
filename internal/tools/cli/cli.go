// Package cli is the aclsh command: its flags, subcommands and exit statuses.
// It is apart from package main so that tests can run it without a build, and
// it leaves the choice of back ends to main.
//
//	cli.go        Main and the table of subcommands
//	flags.go      the table of flags, and values.go how their values are read
//	run.go        scripts and the REPL, with source.go; the subcommands have a file each, or share reference.go
//	status.go     exit statuses, and signals.go the ways to stop a run from outside
//	stdout.go     the script's output, and pipe.go what happens when nobody reads it
//	inputs.go     the files that no output may replace
package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"text/tabwriter"

	"golang.org/x/term"

	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/runtime"
)

// An app is one invocation of the command.
type app struct {
	options
	openCUDA func() (runtime.Backend, error)
	stdout   *stdout
	stderr   io.Writer
	signals  *signals
	inputs   *inputs
	reported bool // the file of --report has been written, or tried
}

type subcommand struct {
	name, operands, summary string
	run                     func(a *app, operands []string) (status int, err error)
}

func subcommands() []subcommand {
	return []subcommand{
		{"atc", "FLAGS", "make an .om file from ONNX, with the vendor's flags", (*app).atc},
		{"calibrate", "[FILE]", "measure the GPU and write a product profile", (*app).calibrate},
		{"exec", "COMMAND [ARG...]", "run a program that uses the C library or the Python package", (*app).exec},
		{"explain", "WORD", "explain a return code, a finding kind or a function", (*app).explain},
		{"help", "", "print this text", (*app).help},
		{"model", "show|declare FILE.om", "print a model's interface, or write a model that has only one", (*app).model},
		{"products", "[NAME]", "list the device profiles, or the figures of one", (*app).products},
		{"test", "[PATH...]", "run each test_* function on a fresh runtime", (*app).test},
		{"toolkit", "DIR", "lay out the headers and libraries for C and C++ programs", (*app).toolkit},
		{"vet", "PATH...", "list all that would stop these files or folders, without running them", (*app).vet},
	}
}

// Main runs the command on the process's own streams and returns its exit status.
// openCUDA opens the CUDA back end, which only package main may import.
func Main(args []string, openCUDA func() (runtime.Backend, error)) int {
	args = asATC(os.Args[0], args)
	a := &app{openCUDA: openCUDA, signals: watchSignals(), inputs: newInputs(args)}
	a.stdout = newStdout(a.signals.guard(os.Stdout), func(err error) { a.signals.stop(outputError{err}) })
	a.stderr = a.stdout.after(a.signals.guard(os.Stderr))

	status, err := a.dispatch(args)
	a.stdout.flush()
	if err != nil && !a.reported {
		// A report left by an earlier run must not pass for this one's. err is the failure to tell of.
		if file, err := a.newOutFile(a.Report); err == nil {
			_ = a.writeReport(file, report.Report{Incomplete: true})
		}
	}
	if output, ok := errors.AsType[outputError](context.Cause(a.signals.ctx)); ok && err == nil {
		if output.readerLeft() {
			return statusBrokenPipe
		}
		err = output
	}
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has been worded already
		err = fmt.Errorf("cannot read %s: %w", pathErr.Path, pathErr.Err)
	}
	if err != nil {
		fmt.Fprintf(a.stderr, "aclsh: %s\n", report.Plain(err.Error()))
		return statusUsage
	}
	return status
}

func (a *app) dispatch(args []string) (int, error) {
	run := (*app).runScript
	operands, err := a.parse("", args)
	if err == nil && a.code == nil && len(operands) > 0 {
		all := subcommands()
		if i := slices.IndexFunc(all, func(c subcommand) bool { return c.name == operands[0] }); i >= 0 {
			run = all[i].run
			parse := a.parseMixed
			switch all[i].name {
			case "exec": // what follows the command is the command's
				parse = a.parse
			case "atc", "model": // they have flags of their own
				parse = func(_ string, args []string) ([]string, error) { return args, nil }
			}
			operands, err = parse(all[i].name, operands[1:])
			err = cmp.Or(err, a.checkFor(all[i].name))
		}
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		return a.help(nil)
	case err != nil:
		return statusUsage, fmt.Errorf("%w (see aclsh --help)", err)
	case a.version:
		fmt.Fprintln(a.stdout, "aclsh", runs.Version())
		return statusOK, nil
	}
	return run(a, operands)
}

func (a *app) help([]string) (int, error) {
	w := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "aclsh runs pyACL host code with no Ascend card, and reports its mistakes.\n\nUsage:\n",
		"  aclsh [flags]\tstart the REPL, or run standard input\n",
		"  aclsh [flags] FILE [ARG...]\trun a .py or .star file\n")
	for _, c := range subcommands() {
		fmt.Fprintf(w, "  aclsh %s %s\t%s\n", c.name, c.operands, c.summary)
	}
	fmt.Fprint(w, "\nFlags:\n")
	for _, f := range new(options).flags() {
		fmt.Fprintf(w, "  %s %s\t%s\n", f.spelling(), f.operand, f.summary)
	}
	fmt.Fprint(w, "\nExit status: 0 clean, 1 exception or failed test, 2 wrong usage, 3 error finding,\n",
		"4 not supported, 5 limit reached, 130 interrupted.\n")
	return statusOK, w.Flush()
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
