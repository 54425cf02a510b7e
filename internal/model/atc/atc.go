// Package atc makes .om files for aclsh: from ONNX, with the flags of the vendor's
// converter, or from a declared interface alone. Nothing is compiled, and the
// files do not run on a card.
//
//	atc.go       a conversion, step by step
//	flags.go     the vendor's flags
//	inputs.go    the inputs' shapes, and gears
//	outputs.go   which tensors are outputs, and shapes.go their shapes
//	aipp.go      --insert_op_conf
//	singleop.go  --singleop
//	declare.go   aclsh model declare, and npy.go the content of its outputs
package atc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
)

// An Env is what a conversion needs of the command.
type Env struct {
	// Create writes a file whole or not at all.
	Create func(path string, content func(io.Writer) error) error
	// Note tells the user something, in one line.
	Note func(format string, args ...any)
	// Poll is called now and then, and its error ends the conversion.
	Poll func() error
}

// A conversion is the state of one run.
type conversion struct {
	Env
	flags  flags
	source *model.Source
	model  *om.Model
	// reshaped says that a flag changed a dimension that the source had fixed.
	reshaped bool
}

// Run does what the vendor's atc would with these arguments. It returns ErrHelp if they ask for Usage.
func Run(args []string, env Env) error {
	f, err := parseFlags(args, env.Note)
	if err != nil {
		return err
	}
	c := &conversion{Env: env, flags: f}
	if err := f.require("output", "soc_version"); err != nil {
		return err
	}
	if !strings.HasPrefix(f["soc_version"], "Ascend") || f["soc_version"] == "Ascend" {
		return fmt.Errorf("--soc_version=%s names no Ascend chip; write it as in Ascend310P3", f["soc_version"])
	}
	if f["singleop"] != "" {
		return c.singleOperators()
	}
	if err := cmp.Or(f.require("model", "framework"), checkFramework(f)); err != nil {
		return err
	}
	if c.source, err = model.OpenSource(os.Open, f["model"]); err != nil {
		return err
	}
	defer c.source.Close()
	c.model = &om.Model{
		Name: filepath.Base(f["output"]), Chip: f["soc_version"], Tool: "aclsh",
		Command: "atc " + strings.Join(args, " "), Source: filepath.Base(f["model"]),
	}
	// AIPP comes after the shapes, which are found on the source's own inputs.
	for _, step := range []func() error{c.inputs, c.gears, c.outputs, c.sizeInputs, c.insertAIPP, c.addGearInput, c.write} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func checkFramework(f flags) error {
	name := map[string]string{"0": "Caffe", "1": "MindSpore", "3": "TensorFlow"}[f["framework"]]
	switch {
	case f["framework"] == "5":
		return nil
	case name == "":
		return fmt.Errorf("--framework=%s is none of 0 (Caffe), 1 (MindSpore), 3 (TensorFlow) and 5 (ONNX)", f["framework"])
	}
	return fmt.Errorf("%w a %s model. Convert it to ONNX and pass --framework=5, or declare its inputs and outputs: "+
		"aclsh model declare %s.om --input NAME:TYPE:DIMS --output NAME:TYPE:DIMS", ErrFramework, name, f["output"])
}

// ErrFramework is the start of the error for a model that is not ONNX.
var ErrFramework = errors.New("cannot read")

func (c *conversion) write() error {
	split, err := c.source.Split()
	if err != nil {
		return fmt.Errorf("%s: %w", c.flags["model"], err)
	}
	path := c.flags["output"] + ".om"
	err = c.Create(path, func(w io.Writer) error {
		return om.Write(w, c.model, om.Payload{Graph: split.Graph, Weights: polled{split.Weights, c.Poll}, WeightsSize: split.WeightsSize})
	})
	if err == nil {
		c.Note("wrote %s, which runs in aclsh and not on a card", path)
	}
	return err
}

// polled lets a long copy be interrupted.
type polled struct {
	r    io.Reader
	poll func() error
}

func (p polled) Read(b []byte) (int, error) {
	if err := p.poll(); err != nil {
		return 0, err
	}
	return p.r.Read(b)
}
