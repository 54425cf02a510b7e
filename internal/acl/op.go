package acl

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/operator"
)

// This file holds the rows of single operators, and finds the compiled operator that serves a call.

// operators is what the library knows of single operators.
type operators struct {
	compiled []*operator.Signature
	folder   string   // from set_model_dir
	standIns []string // the types that have had their finding
}

// An opHandle is a signature that has been matched once.
type opHandle struct {
	tracked
	*operator.Signature
}

var (
	opHandleType = &Type{Kind: Handle, C: "aclopHandle *", Noun: "operator handle"}

	opTypeParam    = Param{"op_type", textType, "the operator's name, such as Add"}
	opHandleParam  = Param{"handle", opHandleType, "a handle from create_handle"}
	attrsParam     = Param{"attr", opAttrType, "a handle from create_attr, or 0"}
	truncateParam  = Param{"truncate", uint8Type, "0; the vendor reserves it"}
	opHandleResult = []Result{{"handle", opHandleType}}
	compileParams  = []Param{
		{"engine", enum("aclopEngineType"), "ignored"}, {"flag", enum("aclopCompileType"), "ignored"},
		{"path", &Type{Kind: Address, C: "const char *"}, "ignored"},
	}

	executeOrder  = []string{"op_type", "#input_descs", "input_descs", "inputs", "#output_descs", "output_descs", "outputs", "attr"}
	describeOrder = []string{"op_type", "#input_descs", "input_descs", "#output_descs", "output_descs", "attr"}
)

// opList returns a list of handles, which C declares as pointers to constants or not.
func opList(name string, elem *Type, constant bool, lengthOf string) Param {
	t := counted(elem.C+"*", elem)
	if t.LengthOf = lengthOf; constant {
		t.C = "const " + elem.C + "const *"
	}
	return Param{name, t, "a list with a " + elem.Noun + " for each " + strings.TrimSuffix(strings.TrimSuffix(name, "_descs"), "s")}
}

// writtenList is opList for output buffers, of which only the list is constant.
func writtenList(lengthOf string) Param {
	p := opList("outputs", dataBufferType, false, lengthOf)
	p.Type.C = "aclDataBuffer *const *"
	return p
}

func opExecuteParams(constant bool, more ...Param) []Param {
	outputs, attr := opList("outputs", dataBufferType, false, "output_descs"), attrsParam
	if constant {
		outputs, attr = writtenList("output_descs"), readOnly(attr)
	}
	return slices.Concat([]Param{
		opTypeParam, opList("input_descs", tensorDescType, constant, ""), opList("inputs", dataBufferType, constant, "input_descs"),
		opList("output_descs", tensorDescType, constant, ""), outputs, attr,
	}, more, []Param{streamParam})
}

var describeParams = []Param{
	opTypeParam, opList("input_descs", tensorDescType, true, ""), opList("output_descs", tensorDescType, true, ""), readOnly(attrsParam),
}

func opFunctions() []Func {
	return []Func{{
		Name: "acl.op.set_model_dir", CName: "aclopSetModelDir",
		Params: []Param{{"path", textType, "the folder that atc --singleop wrote to"}},
		Doc:    "Loads the operators in a folder and in those below it. A second call gives 100002.",
		run: func(c *Call) (Value, error) {
			if c.operators.folder != "" {
				return done(failure(errRepeatInit, "the folder of operators is already %s", c.operators.folder))
			}
			const depth = 3
			found, err := c.readOperators(c.text(0), depth)
			if err == nil {
				c.operators.compiled, c.operators.folder = append(c.operators.compiled, found...), c.text(0)
			}
			return done(err)
		},
	}, {
		Name: "acl.op.load", CName: "aclopLoad",
		Params: []Param{modelPtrParam, modelSizeParam},
		Doc:    "Loads one operator from memory.",
		run: func(c *Call) (Value, error) {
			file, err := c.modelInMemory(0)
			if err != nil {
				return done(err)
			}
			s := operatorIn(file, file.Name)
			if s == nil {
				return done(failure(errReadModel, "the model in memory is no single operator"))
			}
			c.operators.compiled = append(c.operators.compiled, s)
			return done(nil)
		},
	}, {
		Name: "acl.op.execute_v2", CName: "aclopExecuteV2",
		Params: opExecuteParams(false), COrder: slices.Concat(executeOrder, []string{"stream"}),
		Doc: "Queues an operator. One that was loaded must have the same type, tensors and attributes, or the call gives 100024.",
		run: func(c *Call) (Value, error) { return done(c.executeOperator(c.match)) },
	}, {
		Name: "acl.op.execute", CName: "aclopExecute",
		Params: opExecuteParams(true), COrder: slices.Concat(executeOrder, []string{"stream"}),
		Doc: "Is the older name of execute_v2.",
		run: func(c *Call) (Value, error) { return done(c.executeOperator(c.match)) },
	}, {
		CName:  "aclopCompileAndExecute",
		Params: opExecuteParams(true, compileParams...), COrder: slices.Concat(executeOrder, []string{"engine", "flag", "path", "stream"}),
		Doc: "Queues an operator that need not have been loaded.",
		run: func(c *Call) (Value, error) {
			return done(c.executeOperator(func(*operator.Signature) error { return nil }))
		},
	}, {
		CName:  "aclopCompile",
		Params: slices.Concat(describeParams, compileParams), COrder: slices.Concat(describeOrder, []string{"engine", "flag", "path"}),
		Doc: "Makes an operator as if it had been loaded.",
		run: func(c *Call) (Value, error) {
			s, err := c.signature(1, 2, 3)
			if err == nil {
				c.operators.compiled = append(c.operators.compiled, s)
			}
			return done(err)
		},
	}, {
		Name: "acl.op.create_handle", CName: "aclopCreateHandle",
		Params: describeParams, Results: opHandleResult, COrder: slices.Concat(describeOrder, []string{"handle"}),
		Doc: "Finds the loaded operator once, for execute_with_handle.",
		run: func(c *Call) (Value, error) { return c.newOpHandle(c.signature(1, 2, 3)) },
	}, {
		Name: "acl.op.execute_with_handle", CName: "aclopExecWithHandle",
		Params: []Param{opHandleParam, opList("inputs", dataBufferType, true, ""), writtenList(""), streamParam},
		COrder: []string{"handle", "#inputs", "inputs", "#outputs", "outputs", "stream"},
		Doc:    "Queues that operator.",
		run: method(func(c *Call, h *opHandle) (Value, error) {
			_, err := c.queueOperatorOn(h.Signature, c.In[1].Items, c.In[2].Items)
			return done(err)
		}),
	}, {
		Name: "acl.op.destroy_handle", CName: "aclopDestroyHandle", NoCode: true,
		Params: []Param{opHandleParam},
		Doc:    "Releases the handle.",
		run:    getter(Value{}, func(c *Call, _ *opHandle) Value { c.untrack(c.word(0)); return Value{} }),
	}, {
		Name: "acl.op.cast", CName: "aclopCast",
		Params: []Param{
			{"src_desc", readTensorDescType, "the input's descriptor"}, readOnly(Param{"src_buffer", dataBufferType, "its data buffer"}),
			{"dst_desc", readTensorDescType, "the output's descriptor"}, {"dst_buffer", dataBufferType, "its data buffer"}, truncateParam, streamParam,
		},
		Doc: "Queues the operator Cast, which must have been loaded.",
		run: func(c *Call) (Value, error) {
			s, err := c.castSignature(0, 2, 4)
			if err == nil {
				err = c.match(s)
			}
			if err == nil {
				_, err = c.queueOperatorOn(s, c.In[1:2], c.In[3:4])
			}
			return done(err)
		},
	}, {
		Name: "acl.op.create_handle_for_cast", CName: "aclopCreateHandleForCast",
		Params:  []Param{{"src_desc", tensorDescType, "the input's descriptor"}, {"dst_desc", tensorDescType, "the output's descriptor"}, truncateParam},
		Results: opHandleResult,
		Doc:     "Is create_handle for Cast.",
		run:     func(c *Call) (Value, error) { return c.newOpHandle(c.castSignature(0, 1, 2)) },
	}}
}

// operatorIn returns the operator that a model file holds, or nil.
func operatorIn(file *model.File, name string) *operator.Signature {
	if file.Version > 0 {
		return operator.InModel(file.Model)
	}
	return operator.Named(name)
}

// readOperators passes over files that hold no operator, since programs keep their models in the same folder.
func (c *Call) readOperators(folder string, depth int) (found []*operator.Signature, err error) {
	dir, err := c.Caller.Open(folder)
	if err != nil {
		return nil, advise(failure(errReadModel, "the folder of operators cannot be opened: %v", err), singleOpHint)
	}
	defer dir.Close() //nolint:errcheck // only read
	entries, err := dir.ReadDir(-1)
	if err != nil {
		return nil, failure(errReadModel, "the folder of operators cannot be read: %v", err)
	}
	var paths []string
	for _, entry := range entries {
		if entry.IsDir() && depth > 1 || filepath.Ext(entry.Name()) == ".om" {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if filepath.Ext(path) != ".om" {
			below, _ := c.readOperators(path, depth-1) // one that is closed to the program holds nothing of its own
			found = append(found, below...)
			continue
		}
		s := operator.Named(path)
		if file, err := c.modelFiles().Read(path); err == nil {
			s = operatorIn(file, path)
			file.Close()
		} else if s != nil && !vendorsOperator(err) {
			return nil, failure(errReadModel, "%v", err)
		}
		if s != nil {
			found = append(found, s)
		}
	}
	return found, nil
}

// vendorsOperator reports whether a file is whole, and only lacks what a network has.
// The vendor's operators need have no outputs to read, so their names are taken on trust.
func vendorsOperator(err error) bool {
	e, ok := errors.AsType[*om.Error](err)
	return ok && e.Code == om.CodePartition
}

const singleOpHint = "make the operators with aclsh atc --singleop=LIST.json --output=FOLDER --soc_version=CHIP, and pass that folder to set_model_dir"

// match fails unless a loaded operator serves s. It gives s that operator's constants.
func (c *Call) match(s *operator.Signature) error {
	var types []string
	cause := ""
	for _, compiled := range c.operators.compiled {
		if types = append(types, compiled.Type); compiled.Type != s.Type {
			continue
		}
		mismatch := compiled.Mismatch(s)
		if mismatch == "" {
			for i := range compiled.Inputs {
				if s.Inputs[i].Const == nil {
					s.Inputs[i].Const = compiled.Inputs[i].Const
				}
			}
			return nil
		}
		cause = cmp.Or(cause, fmt.Sprintf("no loaded %s serves this call: the first %s", s.Type, mismatch))
	}
	if slices.Sort(types); cause == "" {
		cause = fmt.Sprintf("no operator %s is loaded", s.Type)
		if types != nil {
			cause += ", only " + strings.Join(slices.Compact(types), ", ")
		}
	}
	return advise(failure(errNoOperator, "%s", cause), singleOpHint)
}

func (c *Call) newOpHandle(s *operator.Signature, err error) (Value, error) {
	if err == nil {
		err = c.match(s)
	}
	if err != nil {
		return done(err)
	}
	return number(c.track(&opHandle{Signature: s}, opHandleType, "op.destroy_handle"), nil)
}

// opDescs returns copies of the tensor descriptors behind some handles.
func (c *Call) opDescs(handles []Value) ([]operator.Desc, error) {
	descs := make([]operator.Desc, len(handles))
	for i, handle := range handles {
		d, err := lookup[*tensorDesc](c, tensorDescType, handle.Word)
		if err != nil {
			return nil, err
		}
		descs[i] = operator.Desc{Type: d.dataType, Format: om.Format(d.format), Dims: slices.Clone(d.dims), Const: d.constant, OnHost: d.onHost}
	}
	return descs, nil
}

// signature reads an operator's type from the first argument, and the rest from those at these places.
func (c *Call) signature(inputs, outputs, attrs int) (*operator.Signature, error) {
	in, inErr := c.opDescs(c.In[inputs].Items)
	out, outErr := c.opDescs(c.In[outputs].Items)
	values, err := c.attrsOf(attrs)
	return &operator.Signature{Type: c.text(0), Inputs: in, Outputs: out, Attrs: values}, cmp.Or(inErr, outErr, err)
}

func (c *Call) castSignature(src, dst, truncate int) (*operator.Signature, error) {
	descs, err := c.opDescs([]Value{c.In[src], c.In[dst]})
	if err != nil {
		return nil, err
	}
	return &operator.Signature{Type: "Cast", Inputs: descs[:1], Outputs: descs[1:], Attrs: om.Attrs{"truncate": om.Ints(int64(min(c.word(truncate), 1)))}}, nil
}

// executeOperator serves the rows with opExecuteParams. An output whose dims were open gets them.
func (c *Call) executeOperator(match func(*operator.Signature) error) error {
	s, err := c.signature(1, 3, 5)
	if err == nil {
		err = match(s)
	}
	if err != nil {
		return err
	}
	outputs, err := c.queueOperatorOn(s, c.In[2].Items, c.In[4].Items)
	for i, out := range outputs {
		if d, ok := c.handles.live[c.In[3].Items[i].Word].(*tensorDesc); ok {
			d.dims = out.Dims
		}
	}
	return err
}
