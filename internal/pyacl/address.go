package pyacl

import (
	"unsafe"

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

// stockBytes is the identity of a starlark.Bytes.
type stockBytes struct {
	first *byte
	size  int
}

// addressOfCopy serves stock bytes, which are Go strings and must never change.
func (b *Bindings) addressOfCopy(data starlark.Bytes) runtime.Ptr {
	a, key := &b.addresses, stockBytes{unsafe.StringData(string(data)), len(data)}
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
	if view.Strided {
		c.warnStrided(c.args[0])
	}
	return c.takeAddress(view), nil
}

func (c *call) warnStrided(array Value) {
	subject, operand := "the array", "..."
	for name, v := range c.m.Variables {
		if object.Is(v, array) {
			subject, operand = "`"+name+"`", name
			break
		}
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
