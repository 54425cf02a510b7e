package pyacl

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/numpy"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

func bytesToPtr(c *call) (Value, error) {
	if data, ok := c.args[0].(starlark.Bytes); ok {
		return number(c.addressOfCopy(data), nil)
	}
	if !object.IsInstance(c.args[0], object.BytesType) {
		return nil, c.wrongValue(0, "bytes")
	}
	return c.takeAddress(object.Unwrap(c.args[0]).(object.Buffer).Buffer()), nil
}

func (c *call) takeAddress(view object.View) Value {
	return integer(c.addressOf(view.Storage).ptr + uint64(view.Offset))
}

// addressOfCopy serves stock bytes, which are Go strings and must never change.
func (b *Bindings) addressOfCopy(data starlark.Bytes) runtime.Ptr {
	a, key := &b.addresses, identityOf(data)
	if a.copies == nil {
		a.copies = map[stockBytes]runtime.Ptr{}
	}
	if a.copies[key] == 0 {
		a.copies[key] = b.sys.Wrap([]byte(data))
	}
	return a.copies[key]
}

func ptrToBytes(c *call) (Value, error) {
	size := c.int(1)
	ok, err := c.reachable(c.word(0), size)
	if err == nil {
		err = c.m.Reserve(size)
	}
	if err != nil {
		return nil, err
	}
	if ok && size > 0 {
		copied, err := c.copyOut(c.word(0), size)
		if err == nil || tolerate(err, size) != nil {
			return copied, err
		}
	}
	return c.bytes(make([]byte, size)), nil
}

func (c *call) array(i int) (*numpy.Array, error) {
	if array, ok := object.Unwrap(c.args[i]).(*numpy.Array); ok {
		return array, nil
	}
	return nil, c.wrongValue(i, "a numpy array")
}

func numpyToPtr(c *call) (Value, error) {
	array, err := c.array(0)
	if err != nil {
		return nil, err
	}
	view := array.Buffer()
	ptr := c.addressOf(view.Storage).ptr + uint64(view.Offset)
	a := &c.addresses
	a.crops = slices.DeleteFunc(a.crops, func(k crop) bool { return k.ptr == ptr })
	switch {
	case view.Strided && array.HasWholeRows():
		const remembered = 64
		a.crops = append(a.crops[max(len(a.crops)-remembered, 0):], crop{ptr, uint64(view.Len), c.variableOf(c.args[0])})
	case view.Strided:
		c.warnStrided(c.variableOf(c.args[0]))
	}
	return integer(ptr), nil
}

// A crop is an array whose address was taken though there are gaps between
// its rows. That suits a 2D copy, or a copy of each row, but not a copy of its whole size.
type crop struct {
	ptr, size uint64
	name      string
}

// checkCrops warns if a plain copy takes a crop for contiguous.
func (c *call) checkCrops() {
	if name := c.f.Name; name != "acl.rt.memcpy" && name != "acl.rt.memcpy_async" {
		return
	}
	const dst, src, count = 0, 2, 3
	for _, k := range c.addresses.crops {
		if (c.word(dst) == k.ptr || c.word(src) == k.ptr) && c.word(count) == k.size {
			c.warnStrided(k.name)
		}
	}
}

// variableOf returns the name of a variable that holds v, or "".
func (c *call) variableOf(v Value) string {
	for name, held := range c.m.Variables {
		if object.Is(held, v) {
			return name
		}
	}
	return ""
}

func (c *call) warnStrided(name string) {
	subject, operand := "the array", "..."
	if name != "" {
		subject, operand = "`"+name+"`", name
	}
	c.Report(runtime.KindNonContiguous,
		subject+" is not contiguous, so the bytes at its address are not its elements in order",
		"write `packed = np.ascontiguousarray("+operand+")` first, and pass `packed`")
}

func numpyContiguousToPtr(c *call) (Value, error) {
	array, err := c.array(0)
	if err == nil {
		array, err = array.Contiguous()
	}
	if err != nil {
		return nil, err
	}
	return Tuple{c.takeAddress(array.Buffer()), array}, nil
}

func ptrToNumpy(c *call) (Value, error) {
	if c.m == nil {
		return nil, object.Unsupported("%s in a stock Starlark interpreter, which has no numpy", c.f.Name)
	}
	shape, err := c.shape(1)
	if err != nil {
		return nil, err
	}
	size, err := numpy.ByteCount(shape, c.int(2))
	if err == nil {
		err = c.checkArguments(c.word(0), size)
	}
	if err != nil {
		return nil, err
	}
	var storage *object.Storage
	if size > 0 {
		if storage, err = c.borrow(c.word(0), size); tolerate(err, size) != nil {
			return nil, err
		}
	}
	if storage == nil {
		storage = object.NewStorage(make([]byte, size))
	}
	return numpy.View(c.m, storage, shape, c.int(2))
}

func (c *call) shape(i int) ([]int, error) {
	dims, ok := object.Unwrap(c.args[i]).(Tuple)
	if !ok {
		return nil, c.wrongType(i, "a tuple")
	}
	shape := make([]int, len(dims))
	for axis, dim := range dims {
		var err error
		if shape[axis], err = c.m.Index(dim); err != nil {
			return nil, err
		}
	}
	return shape, nil
}
