package acl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

// A modelDesc is a model's interface. It outlives the model, and starts empty.
type modelDesc struct {
	tracked
	om.Model
	id uint32 // of the loaded model that it came from, or 0
}

const longestName = 127 // that fits a dims record

var (
	modelDescType     = &Type{Kind: Handle, C: "aclmdlDesc *", Noun: "model descriptor"}
	readModelDescType = &Type{Kind: Handle, C: "const aclmdlDesc *", Noun: "model descriptor"}

	ioDimsType = &Type{Kind: Record, C: "aclmdlIODims", Fields: []Field{
		{"name", "name", chars(longestName + 1)}, {"dimCount", "dimCount", sizeType}, {"dims", "dims", array(int64Type, om.MaxDims)},
	}}
	ioRangeType = &Type{Kind: Record, C: "aclmdlIODimsRange", Fields: []Field{
		{"rangeCount", "rangeCount", sizeType}, {"range", "range", array(endpointsType, om.MaxDims)},
	}}

	modelDescParam     = Param{"desc", modelDescType, "a handle from create_desc"}
	readModelDescParam = Param{"desc", readModelDescType, "a descriptor that get_desc has filled"}
	dimsResult         = []Result{{"dims_dict", ioDimsType}}
)

func modelDescFunctions() []Func {
	return slices.Concat([]Func{{
		Name: "acl.mdl.create_desc", CName: "aclmdlCreateDesc",
		Results: []Result{{"desc", modelDescType}}, NoCode: true,
		Doc: "Returns an empty model descriptor, for get_desc to fill.",
		run: func(c *Call) (Value, error) {
			return integer(c.track(&modelDesc{}, modelDescType, "mdl.destroy_desc")), nil
		},
	}, {
		Name: "acl.mdl.destroy_desc", CName: "aclmdlDestroyDesc",
		Params: []Param{modelDescParam},
		Doc:    "Releases a model descriptor. No execution needs it.",
		run:    setter(func(c *Call, _ *modelDesc) { c.untrack(c.word(0)) }),
	}, {
		Name: "acl.mdl.get_desc", CName: "aclmdlGetDesc",
		Params: []Param{modelDescParam, modelIDParam},
		Doc:    "Fills a descriptor from a loaded model.",
		run: method(func(c *Call, d *modelDesc) (Value, error) {
			m, err := c.loadedModel(1)
			if err == nil {
				d.Model, d.id = *m.Model.Model, m.ID
			}
			return done(err)
		}),
	}, {
		Name: "acl.mdl.get_desc_from_file", CName: "aclmdlGetDescFromFile",
		Params: []Param{modelDescParam, modelPathParam},
		Doc:    "Fills a descriptor from a file, without loading it.",
		run:    method(func(c *Call, d *modelDesc) (Value, error) { return d.fill(c.modelFile(1)) }),
	}, {
		Name: "acl.mdl.get_desc_from_mem", CName: "aclmdlGetDescFromMem",
		Params: []Param{modelDescParam, modelPtrParam, modelSizeParam},
		Doc:    "Fills a descriptor from a model in memory, without loading it.",
		run:    method(func(c *Call, d *modelDesc) (Value, error) { return d.fill(c.modelInMemory(1)) }),
	}}, inputSide.functions(), outputSide.functions(), []Func{{
		Name: "acl.mdl.get_input_dims_v2", CName: "aclmdlGetInputDimsV2",
		Results: dimsResult,
		Params:  []Param{readModelDescParam, inputSide.param()},
		Doc:     "Is get_input_dims, except that under static AIPP the product of the dims is the input's size.",
		failed:  emptyRecord(ioDimsType),
		run: inputSide.method(func(c *Call, _ *modelDesc, t *om.Tensor) (Value, error) {
			if t.V2Dims != nil {
				return inputSide.dims(c, t, t.V2Dims), nil
			}
			return inputSide.dims(c, t, t.Dims), nil
		}),
	}, {
		Name: "acl.mdl.get_input_dims_range", CName: "aclmdlGetInputDimsRange",
		Results: []Result{{"range_dict", ioRangeType}},
		Params:  []Param{readModelDescParam, inputSide.param()},
		Doc:     "Returns the least and greatest size of each dimension of an input, where -1 is no bound. A model with gears has no ranges.",
		run:     inputSide.method(inputRanges),
	}, {
		Name: "acl.mdl.get_cur_output_dims", CName: "aclmdlGetCurOutputDims",
		Results: dimsResult,
		Params:  []Param{readModelDescParam, outputSide.param()},
		Doc:     "Returns an output's dims under the gear that was last set, or else the largest. A dynamic-shape model gives 200001.",
		failed:  emptyRecord(ioDimsType),
		run:     outputSide.method(currentOutputDims),
	}, {
		Name: "acl.mdl.get_tensor_real_name", CName: "aclmdlGetTensorRealName",
		Results: []Result{{"name", textType}}, NoCode: true,
		Params: []Param{readModelDescParam, {"name", textType, "the name in a dims dict"}},
		Doc:    "Returns a tensor's full name, which a dims dict replaces if it is over 127 bytes, or None.",
		run: getter(Null, func(c *Call, d *modelDesc) Value {
			for _, s := range []side{inputSide, outputSide} {
				for i, t := range s.of(d) {
					if t.Name == c.text(1) || s.shortName(d.id, i, t.Name) == c.text(1) {
						return text(t.Name)
					}
				}
			}
			return Null
		}),
	}})
}

func (d *modelDesc) fill(file *model.File, err error) (Value, error) {
	if err == nil {
		d.Model, d.id = *file.Model, 0
		file.Close()
	}
	return done(err)
}

// A side is a model's inputs or its outputs, which have the same calls.
type side struct{ word, cWord string }

var inputSide, outputSide = side{"input", "Input"}, side{"output", "Output"}

func (s side) of(d *modelDesc) []om.Tensor {
	if s == inputSide {
		return d.Inputs
	}
	return d.Outputs
}

func (s side) param() Param { return Param{"index", sizeType, "an " + s.word + ", counted from 0"} }

// method returns the code of a row whose arguments are a descriptor and an index.
func (s side) method(run func(*Call, *modelDesc, *om.Tensor) (Value, error)) func(*Call) (Value, error) {
	return method(func(c *Call, d *modelDesc) (Value, error) {
		i, err := c.index(1, len(s.of(d)), "the model", s.word)
		if err != nil {
			return done(err)
		}
		return run(c, d, &s.of(d)[i])
	})
}

// getter is method for a row that has no return code, and gives ifBad for a bad index.
func (s side) getter(ifBad Value, get func(*om.Tensor) Value) func(*Call) (Value, error) {
	return getter(ifBad, func(c *Call, d *modelDesc) Value {
		if c.word(1) >= uint64(len(s.of(d))) {
			return ifBad
		}
		return get(&s.of(d)[c.word(1)])
	})
}

func (s side) shortName(id uint32, index int, name string) string {
	if len(name) <= longestName {
		return name
	}
	return fmt.Sprintf("acl_modelId_%d_%s_%d", id, s.word, index)
}

// dims returns the dims record of the tensor that a call's descriptor and index pick.
func (s side) dims(c *Call, t *om.Tensor, dims []int64) Value {
	d, _ := object[*modelDesc](c, 0) // the row has looked it up
	return dimsRecord(s.shortName(d.id, c.int(1), t.Name), dims)
}

func dimsRecord(name string, dims []int64) Value {
	return list(text(name), integer(len(dims)), integerList(dims))
}

func (s side) functions() []Func {
	byIndex := []Param{readModelDescParam, s.param()}
	funcs := []Func{{
		Name: "acl.mdl.get_num_*s", CName: "aclmdlGetNum*s",
		Results: []Result{{"count", sizeType}}, NoCode: true,
		Params: []Param{modelDescParam},
		Doc:    "Returns the number of *s.",
		run:    getter(Value{}, func(_ *Call, d *modelDesc) Value { return integer(len(s.of(d))) }),
	}, {
		Name: "acl.mdl.get_*_size_by_index", CName: "aclmdlGet*SizeByIndex",
		Results: []Result{{"size", sizeType}}, NoCode: true,
		Params: []Param{modelDescParam, s.param()},
		Doc:    "Returns an *'s bytes, at the largest gear or the top of its range. A bad index or an open range gives 0.",
		run:    s.getter(Value{}, func(t *om.Tensor) Value { return integer(t.Size) }),
	}, {
		Name: "acl.mdl.get_*_dims", CName: "aclmdlGet*Dims",
		Results: dimsResult,
		Params:  byIndex,
		Doc:     "Returns an *'s name, dimCount and dims, in which -1 is dynamic. Under gears, inputs have -1s and outputs have the largest gear's dims.",
		failed:  emptyRecord(ioDimsType),
		run: s.method(func(c *Call, d *modelDesc, t *om.Tensor) (Value, error) {
			if s == outputSide && d.Gears.Kind != om.NoGears {
				return s.dims(c, t, d.largestOutput(c.int(1))), nil
			}
			return s.dims(c, t, t.Dims), nil
		}),
	}, {
		Name: "acl.mdl.get_*_name_by_index", CName: "aclmdlGet*NameByIndex",
		Results: []Result{{"name", textType}}, NoCode: true,
		Params: byIndex,
		Doc:    "Returns an *'s name, or an empty one for a bad index.",
		run:    s.getter(Value{}, func(t *om.Tensor) Value { return text(t.Name) }),
	}, {
		Name: "acl.mdl.get_*_index_by_name", CName: "aclmdlGet*IndexByName",
		Results: []Result{{"index", sizeType}},
		Params:  []Param{readModelDescParam, {"name", textType, "the whole name"}},
		Doc:     "Finds an * by its name.",
		run:     method(s.indexByName),
	}, {
		Name: "acl.mdl.get_*_format", CName: "aclmdlGet*Format",
		Results: []Result{{"format", formatType}}, NoCode: true,
		Params: byIndex,
		Doc:    "Returns an *'s aclFormat, or -1 for a bad index.",
		run:    s.getter(integer(-1), func(t *om.Tensor) Value { return integer(t.Format) }),
	}, {
		Name: "acl.mdl.get_*_data_type", CName: "aclmdlGet*DataType",
		Results: []Result{{"data_type", dataTypeType}}, NoCode: true,
		Params: byIndex,
		Doc:    "Returns an *'s aclDataType, or -1 for a bad index.",
		run:    s.getter(integer(-1), func(t *om.Tensor) Value { return integer(int(t.Type)) }),
	}}
	for i := range funcs {
		f := &funcs[i]
		f.Name, f.CName, f.Doc = strings.Replace(f.Name, "*", s.word, 1), strings.Replace(f.CName, "*", s.cWord, 1), strings.Replace(f.Doc, "*", s.word, 1)
	}
	return funcs
}

func (s side) indexByName(c *Call, d *modelDesc) (Value, error) {
	var names []string
	for i, t := range s.of(d) {
		if names = append(names, t.Name); t.Name == c.text(1) {
			return integer(i), nil
		}
	}
	missing := failure(runtime.ErrInvalidParam, "the model has no %s %q, only %q", s.word, c.text(1), names)
	// Programs ask for these two to learn what kind of model they have.
	if s == inputSide && (c.text(1) == om.GearInput || c.text(1) == om.AIPPInput) {
		return done(answer{missing})
	}
	return done(missing)
}

func inputRanges(_ *Call, d *modelDesc, t *om.Tensor) (Value, error) {
	var ranges []Value
	for axis := 0; axis < len(t.Dims) && d.Gears.Kind == om.NoGears; axis++ {
		r := om.Range{Min: max(t.Dims[axis], 0), Max: t.Dims[axis]}
		if t.Ranges != nil {
			r = t.Ranges[axis]
		}
		ranges = append(ranges, integerList([]int64{r.Min, r.Max}))
	}
	return list(integer(len(ranges)), list(ranges...)), nil
}

func currentOutputDims(c *Call, d *modelDesc, t *om.Tensor) (Value, error) {
	if d.Dynamic {
		return done(advise(failure(errNotSupported, "the model has dynamic shapes, not gears"), "call get_dataset_tensor_desc after the execution"))
	}
	if d.Gears.Kind == om.NoGears {
		return outputSide.dims(c, t, t.Dims), nil
	}
	m, err := device.TableOf(c.sys).Find(d.id)
	if err != nil {
		return done(err)
	}
	if current := m.CurrentGear(); current >= 0 {
		return outputSide.dims(c, t, d.Gears.List[current].Outputs[c.int(1)]), nil
	}
	return outputSide.dims(c, t, d.largestOutput(c.int(1))), nil
}

// largestOutput returns an output's dims under the gear that makes it largest.
func (d *modelDesc) largestOutput(index int) []int64 {
	size := func(gear om.Gear) int64 { n, _ := om.Bytes(d.Outputs[index].Type, gear.Outputs[index]); return n }
	return slices.MaxFunc(d.Gears.List, func(a, b om.Gear) int { return cmp.Compare(size(a), size(b)) }).Outputs[index]
}
