package acl

import (
	"cmp"
	"errors"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

var (
	modelIDType = &Type{Kind: Uint32, C: "uint32_t"}

	modelIDParam   = Param{"model_id", modelIDType, "the id that a load returned"}
	modelPathParam = Param{"path", textType, "an .om file"}
	modelPtrParam  = Param{"model_ptr", sourceType, "host memory that holds an .om file"}
	modelSizeParam = Param{"size", sizeType, "the file's length in bytes"}
	blockParams    = []Param{
		{"work_ptr", addressType, "device memory for the model to work in, or 0"}, {"work_size", sizeType, "its size, from query_size"},
		{"weight_ptr", addressType, "device memory for the weights, or 0"}, {"weight_size", sizeType, "its size, from query_size"},
	}
	executeParams = []Param{
		modelIDParam,
		{"input_dataset", readDatasetType, "a dataset with one buffer for each input"},
		{"output_dataset", datasetType, "a dataset with one buffer for each output"},
	}

	modelIDResult = []Result{{"model_id", modelIDType}}
	sizeResults   = []Result{{"work_size", sizeType}, {"weight_size", sizeType}}
)

func modelFunctions() []Func {
	return append([]Func{{
		Name: "acl.mdl.load_from_file", CName: "aclmdlLoadFromFile",
		Results: modelIDResult,
		Params:  []Param{modelPathParam},
		Doc:     "Loads a model in the current context. A missing file gives 145002, and one that is no model 145006.",
		run:     func(c *Call) (Value, error) { return c.load(c.modelFile, device.Blocks{}) },
	}, {
		Name: "acl.mdl.load_from_mem", CName: "aclmdlLoadFromMem",
		Results: modelIDResult,
		Params:  []Param{modelPtrParam, modelSizeParam},
		Doc:     "Loads a model from memory, which may be freed afterwards.",
		run:     func(c *Call) (Value, error) { return c.load(c.modelInMemory, device.Blocks{}) },
	}, {
		Name: "acl.mdl.load_from_file_with_mem", CName: "aclmdlLoadFromFileWithMem",
		COrder:  []string{"path", "model_id", "work_ptr", "work_size", "weight_ptr", "weight_size"},
		Results: modelIDResult,
		Params:  slices.Concat([]Param{modelPathParam}, blockParams),
		Doc:     "Loads a model into the program's own blocks, which every execution then uses. One that is too small gives 145000.",
		run:     func(c *Call) (Value, error) { return c.load(c.modelFile, c.blocks(1)) },
	}, {
		Name: "acl.mdl.load_from_mem_with_mem", CName: "aclmdlLoadFromMemWithMem",
		COrder:  []string{"model_ptr", "size", "model_id", "work_ptr", "work_size", "weight_ptr", "weight_size"},
		Results: modelIDResult,
		Params:  slices.Concat([]Param{modelPtrParam, modelSizeParam}, blockParams),
		Doc:     "Loads a model from memory into the program's own blocks.",
		run:     func(c *Call) (Value, error) { return c.load(c.modelInMemory, c.blocks(2)) },
	}, {
		Name: "acl.mdl.query_size", CName: "aclmdlQuerySize",
		Results: sizeResults,
		Params:  []Param{modelPathParam},
		Doc:     "Returns the sizes of the two blocks that a model needs.",
		run:     func(c *Call) (Value, error) { return querySize(c.modelFile(0)) },
	}, {
		Name: "acl.mdl.query_size_from_mem", CName: "aclmdlQuerySizeFromMem",
		Results: sizeResults,
		Params:  []Param{modelPtrParam, modelSizeParam},
		Doc:     "Is query_size for a model in memory.",
		run:     func(c *Call) (Value, error) { return querySize(c.modelInMemory(0)) },
	}, {
		Name: "acl.mdl.unload", CName: "aclmdlUnload",
		Params: []Param{modelIDParam},
		Doc:    "Releases a model at once, and waits for no execution.",
		run: onModel(func(_ *Call, m *device.Model) (Value, error) {
			m.Unload()
			return done(nil)
		}),
	}, {
		Name: "acl.mdl.execute", CName: "aclmdlExecute",
		Params: executeParams,
		Doc:    "Runs a model and waits for it, but for no stream. An output whose buffer is (0, 0) gets device memory, which the program must free.",
		run:    func(c *Call) (Value, error) { return done(c.execute(device.Request{})) },
	}, {
		Name: "acl.mdl.execute_async", CName: "aclmdlExecuteAsync",
		Params: slices.Concat(executeParams, []Param{streamParam}),
		Doc:    "Queues a run of a model. The datasets are read at the call, and the memory that they point to when it runs.",
		run: func(c *Call) (Value, error) {
			return done(c.execute(device.Request{Queued: true, Stream: c.stream(3)}))
		},
	}}, modelConfigFunctions()...)
}

// loadedModel returns the model whose id is argument i.
func (c *Call) loadedModel(i int) (*device.Model, error) {
	return device.TableOf(c.sys).Find(uint32(c.word(i)))
}

// onModel returns the code of a row whose first argument is a model's id.
func onModel(run func(*Call, *device.Model) (Value, error)) func(*Call) (Value, error) {
	return func(c *Call) (Value, error) {
		m, err := c.loadedModel(0)
		if err != nil {
			return done(err)
		}
		return run(c, m)
	}
}

func (c *Call) modelFiles() model.Files {
	return model.Files{Open: c.Caller.Open, Sources: c.wiring.ModelSources()}
}

// modelFile reads the model whose path is argument i. The caller closes it.
func (c *Call) modelFile(i int) (*model.File, error) { return c.modelNamed(c.text(i)) }

func (c *Call) modelNamed(path string) (*model.File, error) {
	file, err := c.modelFiles().Read(path)
	return file, device.Coded(err)
}

// modelInMemory reads the model whose address and size are arguments i and i+1.
func (c *Call) modelInMemory(i int) (*model.File, error) { return c.modelAt(c.word(i), c.int(i+1)) }

func (c *Call) modelAt(ptr uint64, size int) (*model.File, error) {
	if ptr == 0 || size <= 0 {
		return nil, failure(runtime.ErrInvalidParam, "the model in memory has no address or no size")
	}
	block, base, err := c.memory.Expose(ptr, size)
	if err != nil {
		return nil, err
	}
	c.memory.Touch(ptr, size, false)
	file, err := c.modelFiles().InMemory(block[ptr-base:][:size])
	return file, device.Coded(err)
}

// blocks returns the four arguments from i on.
func (c *Call) blocks(i int) device.Blocks {
	return device.Blocks{
		Work:    device.Buffer{Ptr: c.word(i), Size: c.word(i + 1)},
		Weights: device.Buffer{Ptr: c.word(i + 2), Size: c.word(i + 3)},
	}
}

func (c *Call) load(read func(int) (*model.File, error), blocks device.Blocks) (Value, error) {
	file, err := read(0)
	if err != nil {
		return done(err)
	}
	defer file.Close()
	m, err := device.TableOf(c.sys).Load(file, blocks)
	if err != nil {
		return done(err)
	}
	if m.Pairing != "" {
		c.Caller.Log("aclsh: " + m.Pairing)
	}
	return integer(m.ID), nil
}

func querySize(file *model.File, err error) (Value, error) {
	if err != nil {
		return done(err)
	}
	defer file.Close()
	return list(integer(file.WorkSize), integer(file.WeightSize)), nil
}

// execute completes a request from the first three arguments, and carries it out.
func (c *Call) execute(r device.Request) error {
	inputs, inputsErr := object[*dataset](c, 1)
	outputs, outputsErr := object[*dataset](c, 2)
	m, err := c.loadedModel(0)
	if err := cmp.Or(inputsErr, outputsErr, err); err != nil {
		return err
	}
	r.Gear = inputs.gear
	r.Inputs, inputsErr = c.buffers(inputs, "input")
	r.Outputs, outputsErr = c.buffers(outputs, "output")
	if err := cmp.Or(inputsErr, outputsErr); err != nil {
		return err
	}
	// The program's threads may destroy a buffer while the call waits.
	targets := make([]*dataBuffer, len(r.Outputs))
	for i := range targets {
		targets[i], _ = lookup[*dataBuffer](c, dataBufferType, outputs.items[i].buffer)
	}
	if slices.ContainsFunc(m.Inputs, func(t om.Tensor) bool { return t.AIPP != nil }) {
		layouts := &c.writtenLayouts
		r.Doubt = func(inputs [][]byte) *bridge.Fault { return layouts.misreadByAIPP(m, r.Inputs, inputs) }
	}
	before := slices.Clone(r.Outputs)
	err = m.Execute(r)
	for i, b := range r.Outputs {
		if b.Ptr != before[i].Ptr {
			*targets[i] = dataBuffer{b.Ptr, b.Size}
		}
		if err == nil && m.Dynamic {
			t := &m.Outputs[i]
			c.describeItem(&outputs.items[i], &tensorDesc{dataType: int(t.Type), format: int(t.Format), dims: b.Dims})
		}
	}
	if none, ok := errors.AsType[*device.NoStandIn](err); ok {
		return &Unsupported{none.What}
	}
	return err
}

var modelExtensions = []Func{{
	Name: "aclx.model_outputs", NoCode: true,
	Params: []Param{modelIDParam, {"outputs", &Type{Kind: List, Elem: &Type{Kind: Text, Buffer: true}, Nullable: true, Parsed: true},
		"a list of bytes or arrays, one for each output, or None to undo it"}},
	Doc: "Makes a model's later executions write these outputs, whatever their inputs. It is for tests.",
	run: onModel(func(c *Call, m *device.Model) (Value, error) {
		if c.In[1].Null {
			return done(m.ChooseOutputs(nil))
		}
		outputs := [][]byte{}
		for _, item := range c.In[1].Items {
			outputs = append(outputs, []byte(item.Text))
		}
		return done(m.ChooseOutputs(outputs))
	}),
}}
