package cli

import (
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
)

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
	verb := ""
	if len(args) > 0 {
		verb = args[0]
	}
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
