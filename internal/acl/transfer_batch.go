package acl

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/aclsh/aclsh/runtime"
)

var (
	batchAttributeType = &Type{Kind: Record, C: "aclrtMemcpyBatchAttr", Fields: []Field{
		{"", "dstLoc", locationType}, {"", "srcLoc", locationType}, {"", "rsv", array(uint8Type, 16)},
	}}
	copyBatchParams = []Param{
		{"dsts", &Type{Kind: List, C: "void **", Elem: addressType, LengthOf: "sizes"}, "where each copy's bytes go"},
		{"dest_maxs", &Type{Kind: List, C: "size_t *", Elem: sizeType, LengthOf: "sizes"}, "bytes of room at each"},
		{"srcs", &Type{Kind: List, C: "void **", Elem: addressType, LengthOf: "sizes"}, "where they come from"},
		{"sizes", &Type{Kind: List, C: "size_t *", Elem: sizeType}, "bytes to copy"},
		{"attrs", &Type{Kind: List, C: "aclrtMemcpyBatchAttr *", Elem: batchAttributeType, LengthOf: "attr_starts"}, "where the two ends live"},
		{"attr_starts", &Type{Kind: List, C: "size_t *", Elem: sizeType}, "the first copy that each of attrs is for, rising from 0"},
	}
	failIndexParam = Param{"fail_index", &Type{Kind: Address, C: "size_t *"}, "receives the number of the copy that failed, or SIZE_MAX"}
)

func copyBatchFunctions() []Func {
	return []Func{
		copyBatchFunction("aclrtMemcpyBatch", "Does several copies, each as aclrtMemcpy would, and stops at the first that fails.", failIndexParam),
		copyBatchFunction("aclrtMemcpyBatchV2", "Like aclrtMemcpyBatch, but does not say which copy failed."),
		copyBatchFunction("aclrtMemcpyBatchAsync", "Queues several copies, each as aclrtMemcpyAsync would. A card promises no order among them; here they run in order.",
			failIndexParam, streamParam),
		copyBatchFunction("aclrtMemcpyBatchAsyncV2", "Like aclrtMemcpyBatchAsync, but does not say which copy failed.", streamParam),
	}
}

func copyBatchFunction(name, doc string, more ...Param) Func {
	f := Func{CName: name, Doc: doc, Params: slices.Concat(copyBatchParams, more)}
	f.COrder = []string{"dsts", "dest_maxs", "srcs", "sizes", "#sizes", "attrs", "attr_starts", "#attr_starts"}
	for _, p := range more {
		f.COrder = append(f.COrder, p.Name)
	}
	failIndex, stream := slices.Index(f.Params, failIndexParam), slices.Index(f.Params, streamParam)
	f.run = func(c *Call) (Value, error) {
		failed, err := c.copyBatch(stream)
		if failIndex >= 0 {
			err = cmp.Or(err, c.sys.Write(c.ptr(failIndex), binary.LittleEndian.AppendUint64(nil, failed)))
		}
		return done(err)
	}
	return f
}

// copyBatch queues the copies on the stream in that argument, or if that is -1, does them.
func (c *Call) copyBatch(stream int) (failed uint64, err error) {
	const none = math.MaxUint64
	dsts, rooms, srcs, sizes, attrs, starts := c.In[0].Items, c.In[1].Items, c.In[2].Items, c.In[3].Items, c.In[4].Items, c.In[5].Items
	if len(sizes) > 0 && !slices.ContainsFunc(sizes, isNonZero) {
		return none, nil
	}
	if err := checkBatch(rooms, sizes, attrs, starts); err != nil {
		return none, err
	}
	for i, size := range sizes {
		if len(starts) > 1 && starts[1].Word == uint64(i) {
			attrs, starts = attrs[1:], starts[1:]
		}
		dst, room, src, kind := runtime.Ptr(dsts[i].Word), int(rooms[i].Word), runtime.Ptr(srcs[i].Word), batchKind(attrs[0])
		if stream < 0 {
			err = c.sys.Memcpy(dst, room, src, int(size.Word), kind)
		} else {
			err = c.sys.MemcpyAsync(dst, room, src, int(size.Word), kind, c.stream(stream))
		}
		if err != nil {
			return uint64(i), err
		}
	}
	return none, nil
}

func isNonZero(v Value) bool { return v.Word != 0 }

func checkBatch(rooms, sizes, attrs, starts []Value) error {
	if len(sizes) == 0 || len(starts) == 0 {
		return failure(runtime.ErrInvalidParam, "a batch needs at least one copy and one attribute")
	}
	for i, size := range sizes {
		if size.Word > rooms[i].Word {
			return failure(runtime.ErrInvalidParam, "the size of copy %d, %d, is above its destination's stated size, %d", i, size.Word, rooms[i].Word)
		}
	}
	for i, start := range starts {
		if slices.ContainsFunc(attrs[i].Items[2].Items, isNonZero) {
			return failure(runtime.ErrInvalidParam, "the reserved bytes of attribute %d are not 0", i)
		}
		if i == 0 && start.Word != 0 || i > 0 && start.Word <= starts[i-1].Word || start.Word >= uint64(len(sizes)) {
			return failure(runtime.ErrInvalidValue, "the attributes' indexes must rise from 0, and stay below the number of copies")
		}
	}
	return nil
}

func batchKind(attr Value) runtime.CopyKind {
	const onHost, onDevice = 0, 1
	switch dst, src := attr.Items[0].Items[1].Word, attr.Items[1].Items[1].Word; {
	case dst == onDevice && src == onHost:
		return runtime.HostToDevice
	case dst == onHost && src == onDevice:
		return runtime.DeviceToHost
	}
	return runtime.AnyDirection
}
