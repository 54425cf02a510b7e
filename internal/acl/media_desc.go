package acl

import (
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/picture"
	"github.com/aclsh/aclsh/internal/picture/dvpp"
	"github.com/aclsh/aclsh/runtime"
)

// This file holds picture descriptors, alone and in batches.

// A picDesc says where a picture lies and how. A stream copies it in for each
// task, and copies an output's back, so the checker follows it like memory.
type picDesc struct {
	tracked
	picFields
	// stated is what the program set. A decoder overwrites the fields, and must
	// not take what it wrote for one picture as the program's wish for the next.
	stated picFields
	// decoding is the last decoder's task that will fill in the fields, until it has.
	decoding *bridge.Work
	inBatch  bool
}

type picFields struct {
	dvpp.Desc
	data, retCode int
}

type picBatch struct {
	tracked
	members []uint64
}

const maxPicBatch = 256

var (
	picDescType     = &Type{Kind: Handle, C: "acldvppPicDesc *", Noun: "picture descriptor"}
	picBatchType    = &Type{Kind: Handle, C: "acldvppBatchPicDesc *", Noun: "batch of picture descriptors"}
	pixelFormatType = enum("acldvppPixelFormat")

	picDescParam  = Param{"pic_desc", picDescType, "a handle from dvpp_create_pic_desc or dvpp_get_pic_desc"}
	picBatchParam = Param{"batch_desc", picBatchType, "a handle from dvpp_create_batch_pic_desc"}
)

func picField(value Param, field func(*picFields) *int) []Func {
	return mediaField("pic_desc", picDescParam, value, func(c *Call, d *picDesc) error {
		c.worker.TouchObject(d.object, true)
		*field(&d.picFields), *field(&d.stated) = c.int(1), c.int(1)
		return nil
	}, func(c *Call, d *picDesc) int {
		if value.Type.Kind != Address { // no task changes that, so it can be read at any time
			c.worker.TouchObject(d.object, false)
		}
		return *field(&d.picFields)
	})
}

func picDescFunctions() []Func {
	return slices.Concat(
		mediaLife[picDesc]("pic_desc", picDescParam, "Returns a picture descriptor whose fields are all 0. They are checked when a task uses it."),
		picField(Param{"data", addressType, "the picture's address, from dvpp_malloc"}, func(f *picFields) *int { return &f.data }),
		picField(Param{"size", uint32Type, "the bytes at that address"}, func(f *picFields) *int { return &f.Room }),
		picField(Param{"format", pixelFormatType, "the acldvppPixelFormat, such as PIXEL_FORMAT_YUV_SEMIPLANAR_420 (1)"}, func(f *picFields) *int { return (*int)(&f.Format) }),
		picField(Param{"width", uint32Type, "the width in pixels"}, func(f *picFields) *int { return &f.Width }),
		picField(Param{"height", uint32Type, "the height in pixels"}, func(f *picFields) *int { return &f.Height }),
		picField(Param{"width_stride", uint32Type, "the bytes, not pixels, from one row to the next"}, func(f *picFields) *int { return &f.WidthStride }),
		picField(Param{"height_stride", uint32Type, "the rows of the first plane, padding included"}, func(f *picFields) *int { return &f.HeightStride }),
		picField(Param{"ret_code", uint32Type, "the code of the task that made the picture, which is 0 for success"}, func(f *picFields) *int { return &f.retCode }),
		[]Func{
			media("create_batch_pic_desc", Func{
				Params:  []Param{{"batch_size", uint32Type, "how many, from 1 to 256"}},
				Results: []Result{{"batch_desc", picBatchType}}, NoCode: true,
				Doc: "Returns a batch of picture descriptors, or 0 for a bad size.",
				run: createPicBatch,
			}),
			mediaDestroy[*picBatch]("batch_pic_desc", picBatchParam),
			media("get_pic_desc", Func{
				Params:  []Param{picBatchParam, {"index", uint32Type, "a descriptor, counted from 0"}},
				Results: []Result{{"pic_desc", picDescType}}, NoCode: true,
				Doc: "Returns one descriptor, which the batch owns, or 0 for a bad index.",
				run: getter(Value{}, func(c *Call, b *picBatch) Value {
					i, err := c.index(1, len(b.members), "the batch", "descriptor")
					if err != nil {
						return c.nullHandle(err)
					}
					return integer(b.members[i])
				}),
			}),
		},
	)
}

func createPicBatch(c *Call) (Value, error) {
	if err := c.within(0, 1, maxPicBatch, runtime.ErrInvalidParam); err != nil {
		return c.nullHandle(err), nil
	}
	batch := &picBatch{members: make([]uint64, c.int(0))}
	for i := range batch.members {
		batch.members[i] = c.track(&picDesc{inBatch: true}, picDescType, "")
	}
	return number(c.track(batch, picBatchType, "dvpp_destroy_batch_pic_desc"), nil)
}

func (b *picBatch) end(c *Call) error {
	for _, member := range b.members {
		c.untrack(member)
	}
	return nil
}

func (d *picDesc) end(c *Call) error {
	if d.inBatch {
		return advise(failure(runtime.ErrInvalidParam, "this picture descriptor belongs to a batch"),
			"destroy only the batch, with "+c.mediaName("destroy_batch_pic_desc"))
	}
	return nil
}

// Picture returns a copy of the picture that a descriptor describes, as memory
// holds it now, and its address. It runs no task and raises no finding.
func (l *Library) Picture(handle uint64) (p picture.Picture, address uint64, err error) {
	d, ok := l.handles.live[handle].(*picDesc)
	if !ok {
		return p, 0, fmt.Errorf("%#x is not a live %s", handle, picDescType.Noun)
	}
	check := dvpp.Check{Rules: &l.profile.Media}
	if check.Readable(d.Layout); check.Fault != nil {
		return p, 0, check.Fault
	}
	// The last byte is tried first, so that wild strides allocate nothing.
	inspector, size := bridge.Of(l.sys).Inspector, d.Size()
	if err := inspector.Peek(make([]byte, 1), uint64(d.data+size-1)); err != nil {
		return p, 0, fmt.Errorf("the picture needs %d bytes at %#x, but %w", size, d.data, err)
	}
	p = picture.Picture{Layout: d.Layout, Data: make([]byte, size)}
	return p, uint64(d.data), inspector.Peek(p.Data, uint64(d.data))
}
