package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/runs"
	"github.com/aclsh/aclsh/internal/session"
)

// options are the values of the flags.
type options struct {
	config  session.Config
	cuda    bool
	timeout time.Duration

	runs.Outputs
	passedOn []string // the flags of a run, for ACLSH_OPTIONS

	schedules int

	code                             *string
	junit, match                     string
	interactive, version, productRaw bool
}

// A flagSpec is one flag. Without an operand it is a switch.
type flagSpec struct {
	name, operand, summary string
	only                   string // the one subcommand that takes it, if any
	set                    func(string) error
}

func (o *options) flags() []flagSpec {
	var shared []flagSpec
	for _, f := range o.run().Flags() {
		only := ""
		if f.ForProcesses {
			only = "exec"
		}
		shared = append(shared, flagSpec{f.Name, f.Operand, f.Summary, only, func(value string) error {
			o.passedOn = append(o.passedOn, f.Anchored(value))
			return f.Set(value)
		}})
	}
	return append(shared, []flagSpec{
		{"c", "CODE", "run CODE", "", func(s string) error { o.code = &s; return nil }},
		{"i", "", "open the REPL on the script's state when it ends, or on a failed test's", "", runs.SwitchOn(&o.interactive)},
		{"D", "NAME=VALUE", "predefine a global: an int, a float, or else a string", "", o.define},
		{"backend", "cpu|cuda", "where bytes live and tasks run (default cpu)", "", o.setBackend},
		{"timeout", "D", "stop after this long, as in 5s", "", o.setTimeout},
		{"max-steps", "N", "stop after this many steps", "", runs.Positive(&o.config.MaxSteps)},
		{"junit", "FILE", "test: write the results as JUnit XML", "test", runs.NonEmpty(&o.junit)},
		{"k", "TEXT", "test: run only the tests whose name holds TEXT", "test", runs.NonEmpty(&o.match)},
		{"schedules", "N", "test: run each test that starts threads under N seeds", "test", runs.Positive(&o.schedules)},
		{"json", "", "products NAME: print the profile as a file to edit", "products", runs.SwitchOn(&o.productRaw)},
		{"version", "", "print the version", "", runs.SwitchOn(&o.version)},
	}...)
}

// run says where the flags go that every way in has.
func (o *options) run() runs.Settings {
	return runs.Settings{Runtime: &o.config.Runtime, Faults: &o.config.Faults, Outputs: &o.Outputs, Process: new(runs.Process)}
}

func (f flagSpec) spelling() string {
	if len(f.name) == 1 {
		return "-" + f.name
	}
	return "--" + f.name
}

// parse reads flags up to the first operand, and returns the rest.
func (o *options) parse(command string, args []string) ([]string, error) {
	var badValue error
	set := flag.NewFlagSet("aclsh", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, f := range o.flags() {
		if f.only != "" && f.only != command {
			continue
		}
		register := set.Func
		if f.operand == "" {
			register = set.BoolFunc
		}
		register(f.name, "", func(value string) error {
			if err := f.set(value); err != nil {
				badValue = fmt.Errorf("%s: %w", f.spelling(), err)
			}
			return badValue
		})
	}
	err := set.Parse(args)
	if err == nil || badValue != nil {
		return set.Args(), badValue
	}
	// Package flag stops just after the argument that it could not use.
	used := len(args) - set.NArg()
	if used == 0 || errors.Is(err, flag.ErrHelp) {
		return nil, err
	}
	arg := args[used-1]
	if define, ok := strings.CutPrefix(arg, "-D"); ok && define != "" {
		return o.parse(command, append([]string{"-D", define}, set.Args()...))
	}
	return nil, o.badFlag(command, arg, err)
}

func (o *options) badFlag(command, arg string, err error) error {
	switch f, known := o.lookup(arg); {
	case known && f.only != "" && f.only != command:
		return fmt.Errorf("%s goes after `aclsh %s`", f.spelling(), f.only)
	case known && !strings.Contains(arg, "=") && f.operand != "":
		return fmt.Errorf("%s needs its %s", f.spelling(), f.operand)
	case known || !strings.HasPrefix(arg, "-"):
		return err
	}
	var names []string
	for _, f := range o.flags() {
		names = append(names, f.spelling())
	}
	arg, _, _ = strings.Cut(arg, "=")
	return fmt.Errorf("unknown flag %s%s", arg, object.DidYouMean(arg, names))
}

// parseMixed reads flags wherever they stand among a subcommand's operands.
func (o *options) parseMixed(command string, args []string) (operands []string, err error) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if args, err = o.parse(command, args); err != nil || len(args) == 0 {
			return append(operands, literal...), err
		}
		operands, args = append(operands, args[0]), args[1:]
	}
}

// lookup returns the flag that an argument spells.
func (o *options) lookup(arg string) (flagSpec, bool) {
	name, _, _ := strings.Cut(arg, "=")
	for _, f := range o.flags() {
		if name == "-"+f.name || name == "--"+f.name {
			return f, true
		}
	}
	return flagSpec{}, false
}

// checkFor refuses the flags that a subcommand would ignore.
func (o *options) checkFor(command string) error {
	switch {
	case command == "exec":
		if o.cuda || o.interactive || o.code != nil || o.config.MaxSteps != 0 || o.config.Defines != nil {
			return errors.New("--backend cuda, --max-steps, -D, -i and -c are for scripts, not for `aclsh exec`")
		}
	case o.code != nil:
		return fmt.Errorf("-c is for running one script, not for `aclsh %s`", command)
	case (o.Profile || o.Trace != "" || o.interactive) && command != "test":
		return fmt.Errorf("--profile, --trace and -i are for a script or `aclsh test`, not for `aclsh %s`", command)
	case o.Report != "" && command != "test":
		o.Report = ""
		return fmt.Errorf("--report is for a script or `aclsh test`, not for `aclsh %s`", command)
	}
	return nil
}
