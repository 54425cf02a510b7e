package acl

import (
	"cmp"
	"slices"

	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/runtime"
)

var (
	batchGearsType = &Type{Kind: Record, C: "aclmdlBatch", Fields: []Field{
		{"batchCount", "batchCount", sizeType}, {"batch", "batch", array(uint64Type, om.MaxGears)},
	}}
	sizeGearsType = &Type{Kind: Record, C: "aclmdlHW", Fields: []Field{
		{"hwCount", "hwCount", sizeType}, {"hw", "hw", array(array(uint64Type, 2), om.MaxGears)},
	}}

	allInputsParam = Param{"index", sizeType, "-1"}
	gearParams     = []Param{modelIDParam, datasetParam, {"index", sizeType, "that of the input ascend_mbatch_shape_data"}}
)

func gearFunctions() []Func {
	return []Func{{
		Name: "acl.mdl.get_dynamic_batch", CName: "aclmdlGetDynamicBatch",
		Results: []Result{{"batch_dict", batchGearsType}},
		Params:  []Param{readModelDescParam},
		Doc:     "Returns batchCount and batch, the batch sizes that a model was converted for. Other models have none.",
		failed:  emptyRecord(batchGearsType),
		run: method(func(_ *Call, d *modelDesc) (Value, error) {
			gears := d.gears(om.BatchGears, func(i int) Value { return integer(d.Gears.List[i].Values[0]) })
			return list(integer(len(gears)), list(gears...)), nil
		}),
	}, {
		Name: "acl.mdl.get_dynamic_hw", CName: "aclmdlGetDynamicHW",
		Results: []Result{{"hw_dict", sizeGearsType}},
		Params:  []Param{readModelDescParam, allInputsParam},
		Doc:     "Returns hwCount and hw, the [height, width] pairs that a model was converted for.",
		failed:  emptyRecord(sizeGearsType),
		run: method(func(_ *Call, d *modelDesc) (Value, error) {
			gears := d.gears(om.SizeGears, func(i int) Value { return integerList(d.Gears.List[i].Values) })
			return list(integer(len(gears)), list(gears...)), nil
		}),
	}, {
		Name: "acl.mdl.get_input_dynamic_gear_count", CName: "aclmdlGetInputDynamicGearCount",
		Results: []Result{{"count", sizeType}},
		Params:  []Param{readModelDescParam, allInputsParam},
		Doc:     "Returns the number of gears that --dynamic_dims gave a model.",
		run: method(func(c *Call, d *modelDesc) (Value, error) {
			return integer(len(d.dimsGears())), c.within(1, -1, -1, runtime.ErrInvalidParam)
		}),
	}, {
		Name: "acl.mdl.get_input_dynamic_dims", CName: "aclmdlGetInputDynamicDims", COrder: []string{"desc", "index", "dims_list", "gear_count"},
		Results: []Result{{"dims_list", &Type{Kind: List, C: "aclmdlIODims *", Elem: ioDimsType}}},
		Params:  []Param{readModelDescParam, allInputsParam, {"gear_count", sizeType, "from get_input_dynamic_gear_count"}},
		Doc:     "Returns a dims dict for each of those gears, which holds the dims of all inputs joined.",
		failed:  Null,
		run: method(func(c *Call, d *modelDesc) (Value, error) {
			const mostAsked = 4096
			gears := d.dimsGears()
			return list(gears...), cmp.Or(c.within(1, -1, -1, runtime.ErrInvalidParam), c.within(2, len(gears), mostAsked, runtime.ErrInvalidParam))
		}),
	}, {
		Name: "acl.mdl.set_dynamic_batch_size", CName: "aclmdlSetDynamicBatchSize",
		Params: slices.Concat(gearParams, []Param{{"batch_size", uint64Type, "one of the model's gears"}}),
		Doc:    "Writes a gear into its input's device memory at once, waiting for no stream. A value that is no gear gives 145013.",
		run:    func(c *Call) (Value, error) { return c.setGear(om.BatchGears, int64s(list(c.In[3]))) },
	}, {
		Name: "acl.mdl.set_dynamic_hw_size", CName: "aclmdlSetDynamicHWSize",
		Params: slices.Concat(gearParams, []Param{{"height", uint64Type, "of one of the model's gears"}, {"width", uint64Type, "of the same gear"}}),
		Doc:    "Is set_dynamic_batch_size for an image size.",
		run:    func(c *Call) (Value, error) { return c.setGear(om.SizeGears, int64s(list(c.In[3], c.In[4]))) },
	}, {
		Name: "acl.mdl.set_input_dynamic_dims", CName: "aclmdlSetInputDynamicDims",
		Params: slices.Concat(gearParams, []Param{readOnly(Param{"dims_dict", ioDimsType, "dimCount, and as dims those of all inputs joined"})}),
		Doc:    "Is set_dynamic_batch_size for the gears of --dynamic_dims.",
		run: func(c *Call) (Value, error) {
			count, dims := c.In[3].Items[1], c.In[3].Items[2]
			if count.Null || dims.Null {
				return done(c.ParseError(`dims_dict needs the keys "dimCount" and "dims"`))
			}
			if count.Word > uint64(len(dims.Items)) {
				return done(failure(runtime.ErrInvalidParam, "dimCount is %d, but there are %d dims", count.Word, len(dims.Items)))
			}
			return c.setGear(om.DimsGears, int64s(dims)[:count.Word])
		},
	}}
}

// gears returns a value for each gear, if the model's are of this kind.
func (d *modelDesc) gears(kind om.GearKind, value func(gear int) Value) (values []Value) {
	for i := 0; i < len(d.Gears.List) && d.Gears.Kind == kind; i++ {
		values = append(values, value(i))
	}
	return values
}

func (d *modelDesc) dimsGears() []Value {
	return d.gears(om.DimsGears, func(i int) Value {
		joined := d.JoinedDims(i)
		return dimsRecord("", joined[:min(len(joined), om.MaxDims)])
	})
}

func (c *Call) setGear(kind om.GearKind, name []int64) (Value, error) {
	d, buffer, err := c.addedInput()
	if err != nil {
		return done(err)
	}
	if len(name) == 0 || slices.Contains(name, 0) {
		return done(failure(runtime.ErrInvalidParam, "%s is no gear: it is empty or holds 0", om.FormatDims(name)))
	}
	m, err := c.loadedModel(0)
	if err != nil {
		return done(err)
	}
	values, err := m.SetGear(kind, name, buffer)
	if err == nil {
		d.gear = values
	}
	return done(err)
}

// addedInput returns the dataset in argument 1, and the buffer that argument 2 picks from it.
func (c *Call) addedInput() (*dataset, device.Buffer, error) {
	d, err := object[*dataset](c, 1)
	if err != nil {
		return nil, device.Buffer{}, err
	}
	i, err := c.index(2, len(d.items), "the dataset", "buffer")
	if err != nil {
		return nil, device.Buffer{}, err
	}
	buffer, err := c.buffer(d, "input", i)
	return d, buffer, err
}
