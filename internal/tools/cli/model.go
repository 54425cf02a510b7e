package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/atc"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/report"
)

// asATC returns the arguments of a command that was started through a link named atc.
func asATC(program string, args []string) []string {
	if strings.TrimSuffix(filepath.Base(program), ".exe") == "atc" {
		return append([]string{"atc"}, args...)
	}
	return args
}

// atc reads its own flags, which are the vendor's.
func (a *app) atc(args []string) (int, error) {
	switch err := atc.Run(args, a.converterEnv()); {
	case errors.Is(err, atc.ErrHelp):
		fmt.Fprint(a.stdout, atc.Usage)
	case a.signals.ctx.Err() != nil:
		return a.signals.status(), nil
	case errors.Is(err, atc.ErrFramework):
		fmt.Fprintln(a.stderr, "aclsh:", report.Plain(strings.TrimPrefix(err.Error(), "aclsh ")))
		return statusUnsupported, nil
	case err != nil:
		return statusUsage, fmt.Errorf("atc: %w", err)
	}
	return statusOK, nil
}

func (a *app) converterEnv() atc.Env {
	return atc.Env{
		Create: func(path string, content func(io.Writer) error) error {
			// The vendor's atc makes the folder too.
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return fmt.Errorf("cannot write %s: %w", path, err)
			}
			file, err := a.newOutFile(path)
			if err != nil {
				return err
			}
			return file.Write(content)
		},
		Note: func(format string, args ...any) {
			fmt.Fprintln(a.stdout, "aclsh atc:", report.Plain(fmt.Sprintf(format, args...)))
		},
		Poll: func() error { return context.Cause(a.signals.ctx) },
	}
}

const modelUsage = `aclsh model show [--json] [--model A.om=B.onnx] FILE.om
  prints a model's inputs, outputs, gears, AIPP, chip and source.

aclsh model declare FILE.om --input NAME:TYPE:DIMS --output NAME:TYPE:DIMS[=FILE] [--time 4ms]
  writes a model that has only an interface, as in --input data:fp16:1,3,224,224.
  Both flags repeat. =FILE gives an output's content, raw or as .npy.
  --time is how long one execution takes in the timeline.
`

// model reads its own flags, since each of its two verbs has others.
func (a *app) model(args []string) (int, error) {
	var asJSON bool
	var d atc.Declaration
	flags := flag.NewFlagSet("aclsh model", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	verb := strings.Join(args[:min(1, len(args))], "")
	switch verb {
	case "show":
		source, _ := a.lookup("--model")
		flags.Func("model", "", source.set)
		flags.BoolVar(&asJSON, "json", false, "")
	case "declare":
		flags.Func("input", "", func(s string) error { d.Inputs = append(d.Inputs, s); return nil })
		flags.Func("output", "", func(s string) error { d.Outputs = append(d.Outputs, s); return nil })
		flags.Func("time", "", func(s string) (err error) {
			if d.Time, err = time.ParseDuration(s); err != nil || d.Time <= 0 {
				return errors.New("it is not a length of time, such as 4ms")
			}
			return nil
		})
	}
	var operands []string
	err := flags.Parse(args)
	for ; err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		operands = append(operands, flags.Arg(0))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(a.stdout, modelUsage)
		return statusOK, nil
	case err != nil:
		return statusUsage, fmt.Errorf("%w (see aclsh model --help)", err)
	case len(operands) != 2 || verb != "show" && verb != "declare":
		return statusUsage, errors.New("model takes show or declare, and one .om file (see aclsh model --help)")
	case verb == "show":
		return statusOK, a.showModel(operands[1], asJSON)
	}
	if d.Path = operands[1]; filepath.Ext(d.Path) != ".om" {
		return statusUsage, fmt.Errorf("%s does not end in .om, so it will not be written", d.Path)
	}
	a.inputs.forget(d.Path)
	return statusOK, atc.Declare(d, a.converterEnv())
}

func (a *app) showModel(path string, asJSON bool) error {
	file, err := model.Files{Open: os.Open, Sources: a.config.Runtime.Models}.Read(path)
	if e, ok := errors.AsType[*om.Error](err); ok {
		return errors.New(strings.TrimSuffix(fmt.Sprintf("%s (%d); %s", e.Cause, e.Code, e.Hint), "; "))
	}
	defer file.Close()
	if asJSON {
		return file.WriteJSON(a.stdout)
	}
	return file.WriteText(a.stdout)
}
