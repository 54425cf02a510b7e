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
	"github.com/aclsh/aclsh/internal/session"
)

// options are the values of the flags.
type options struct {
	config  session.Config
	cuda    bool
	timeout time.Duration

	schedules int

	code                                      *string
	report, trace, junit, match               string
	interactive, profile, version, productRaw bool
}

// A flagSpec is one flag. Without an operand it is a switch.
type flagSpec struct {
	name, operand, summary string
	only                   string // the one subcommand that takes it, if any
	set                    func(string) error
}

func (o *options) flags() []flagSpec {
	rt := &o.config.Runtime
	return []flagSpec{
		{"c", "CODE", "run CODE", "", func(s string) error { o.code = &s; return nil }},
		{"i", "", "open the REPL on the script's state when it ends", "", switchOn(&o.interactive)},
		{"D", "NAME=VALUE", "predefine a global: an int, a float, or else a string", "", o.define},
		{"product", "NAME", "device profile, by name or JSON file (default a2); test takes all", "", nonEmpty(&rt.Product)},
		{"devices", "N", "number of devices", "", positive(&rt.Devices)},
		{"backend", "cpu|cuda", "where bytes live and tasks run (default cpu)", "", o.setBackend},
		{"strict", "", "no conveniences, and portability warnings are errors", "", switchOn(&rt.Strict)},
		{"no-check", "", "do not track ordering and initialisation", "", switchOn(&rt.NoCheck)},
		{"werror", "", "count warnings as errors", "", switchOn(&rt.WarningsAsErrors)},
		{"seed", "N", "pick another interleaving of threads (default 0)", "", o.setSeed},
		{"fail", "FUNC:N=CODE", "make the Nth call of FUNC return CODE; repeatable", "", o.addFault},
		{"report", "FILE", "write findings as JSON, or as SARIF if FILE ends in .sarif", "", nonEmpty(&o.report)},
		{"trace", "FILE", "write the timeline for Perfetto, or as a page if FILE ends in .html", "", nonEmpty(&o.trace)},
		{"profile", "", "print where the time went, with advice", "", switchOn(&o.profile)},
		{"timeout", "D", "stop after this long, as in 5s", "", o.setTimeout},
		{"max-steps", "N", "stop after this many steps", "", positive(&o.config.MaxSteps)},
		{"max-memory", "SIZE", "stop at this much memory, as in 512MiB", "", o.setMaxMemory},
		{"max-findings", "N", "keep this many distinct errors, and as many warnings", "", positive(&rt.MaxFindings)},
		{"junit", "FILE", "test: write the results as JUnit XML", "test", nonEmpty(&o.junit)},
		{"k", "TEXT", "test: run only the tests whose name holds TEXT", "test", nonEmpty(&o.match)},
		{"schedules", "N", "test: run each test that starts threads under N seeds", "test", positive(&o.schedules)},
		{"json", "", "products NAME: print the profile as a file to edit", "products", switchOn(&o.productRaw)},
		{"version", "", "print the version", "", switchOn(&o.version)},
	}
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
	case o.profile || o.trace != "" || o.interactive || o.code != nil:
		return fmt.Errorf("--profile, --trace, -i and -c are for running one script, not for `aclsh %s`", command)
	case o.report != "" && command != "test":
		o.report = ""
		return fmt.Errorf("--report is for a script or `aclsh test`, not for `aclsh %s`", command)
	}
	return nil
}
