package acl

import (
	"slices"

	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/runtime"
)

// A dataset lists the inputs or the outputs of an execution.
type dataset struct {
	tracked
	items []datasetItem
	gear  []int64 // as last set through this dataset
}

// A datasetItem holds two handles. The dataset owns the descriptor, which may be 0, and not the buffer.
type datasetItem struct{ buffer, desc uint64 }

var (
	datasetType     = &Type{Kind: Handle, C: "aclmdlDataset *", Noun: "dataset"}
	readDatasetType = &Type{Kind: Handle, C: "const aclmdlDataset *", Noun: "dataset"}

	datasetParam     = Param{"dataset", datasetType, "a handle from create_dataset"}
	readDatasetParam = Param{"dataset", readDatasetType, datasetParam.Doc}
	itemParam        = Param{"index", sizeType, "a buffer of the dataset, counted from 0"}
)

func datasetFunctions() []Func {
	return []Func{{
		Name: "acl.mdl.create_dataset", CName: "aclmdlCreateDataset",
		Results: []Result{{"dataset", datasetType}}, NoCode: true,
		Doc: "Returns an empty list of data buffers.",
		run: func(c *Call) (Value, error) {
			return integer(c.track(&dataset{}, datasetType, "mdl.destroy_dataset")), nil
		},
	}, {
		Name: "acl.mdl.destroy_dataset", CName: "aclmdlDestroyDataset",
		Params: []Param{readDatasetParam},
		Doc:    "Releases a dataset and its tensor descriptors, but neither its data buffers nor their memory. Queued work does not need it.",
		run: setter(func(c *Call, d *dataset) {
			for i := range d.items {
				c.describeItem(&d.items[i], nil)
			}
			c.untrack(c.word(0))
		}),
	}, {
		Name: "acl.mdl.add_dataset_buffer", CName: "aclmdlAddDatasetBuffer", COrder: []string{"dataset", "data_buffer"},
		Results: []Result{{"dataset", datasetType}},
		Params:  []Param{datasetParam, bufferParam},
		Doc:     "Appends a data buffer. The dataset keeps the handle, not a copy.",
		run: method(func(c *Call, d *dataset) (Value, error) {
			if _, err := object[*dataBuffer](c, 1); err != nil {
				return done(err)
			}
			d.items = append(d.items, datasetItem{buffer: c.word(1)})
			return integer(c.word(0)), nil
		}),
	}, {
		Name: "acl.mdl.get_dataset_num_buffers", CName: "aclmdlGetDatasetNumBuffers",
		Results: []Result{{"count", sizeType}}, NoCode: true,
		Params: []Param{readDatasetParam},
		Doc:    "Returns the number of buffers, or 0 for a null dataset.",
		run:    getter(Value{}, func(_ *Call, d *dataset) Value { return integer(len(d.items)) }),
	}, {
		Name: "acl.mdl.get_dataset_buffer", CName: "aclmdlGetDatasetBuffer",
		Results: []Result{{"data_buffer", dataBufferType}}, NoCode: true,
		Params: []Param{readDatasetParam, itemParam},
		Doc:    "Returns the handle that was added, or 0 for a bad index.",
		run:    getter(Value{}, func(c *Call, d *dataset) Value { return integer(d.item(c.word(1)).buffer) }),
	}, {
		Name: "acl.mdl.set_dataset_tensor_desc", CName: "aclmdlSetDatasetTensorDesc", COrder: []string{"dataset", "tensor_desc", "index"},
		Results: []Result{{"dataset", datasetType}},
		Params:  []Param{datasetParam, {"tensor_desc", tensorDescType, "a tensor descriptor, which is copied, or 0 to remove one"}, itemParam},
		Doc:     "Gives the dims of an input of a dynamic-shape model.",
		run: method(func(c *Call, d *dataset) (Value, error) {
			i, err := c.index(2, len(d.items), "the dataset", "buffer")
			var desc *tensorDesc
			if err == nil && c.word(1) != 0 {
				desc, err = object[*tensorDesc](c, 1)
			}
			if err == nil {
				c.describeItem(&d.items[i], desc)
			}
			return integer(c.word(0)), err
		}),
	}, {
		Name: "acl.mdl.get_dataset_tensor_desc", CName: "aclmdlGetDatasetTensorDesc",
		Results: []Result{{"tensor_desc", tensorDescType}}, NoCode: true,
		Params: []Param{readDatasetParam, itemParam},
		Doc:    "Returns a descriptor that the dataset owns, or 0. Each execution of a dynamic-shape model replaces those of its outputs.",
		run:    getter(Value{}, func(c *Call, d *dataset) Value { return integer(d.item(c.word(1)).desc) }),
	}}
}

func (d *dataset) item(i uint64) datasetItem {
	if i >= uint64(len(d.items)) {
		return datasetItem{}
	}
	return d.items[i]
}

// describeItem replaces an item's descriptor by a copy of desc, which may be nil.
func (c *Call) describeItem(item *datasetItem, desc *tensorDesc) {
	c.handles.remove(item.desc)
	if item.desc = 0; desc != nil {
		own := *desc
		own.tracked, own.inDataset, own.dims = tracked{}, true, append([]int64{}, desc.dims...)
		item.desc = c.handles.add(&own)
	}
}

// buffer returns one item of a dataset as it is now.
func (c *Call) buffer(d *dataset, side string, i int) (device.Buffer, error) {
	data, err := lookup[*dataBuffer](c, dataBufferType, d.items[i].buffer)
	if err != nil {
		return device.Buffer{}, advise(failure(runtime.ErrInvalidParam, "buffer %d of the %s dataset has been destroyed", i, side),
			"a dataset keeps its buffers' handles, so destroy them after its last use")
	}
	b := device.Buffer{Ptr: data.ptr, Size: data.size}
	if desc, ok := c.handles.live[d.items[i].desc].(*tensorDesc); ok {
		b.Dims = slices.Clone(desc.dims)
	}
	return b, nil
}

func (c *Call) buffers(d *dataset, side string) (all []device.Buffer, err error) {
	all = make([]device.Buffer, len(d.items))
	for i := 0; i < len(all) && err == nil; i++ {
		all[i], err = c.buffer(d, side, i)
	}
	return all, err
}
