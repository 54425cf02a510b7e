package pyacl

import (
	"unsafe"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/numpy"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

var addressFunctions = []function{{
	name: "acl.util.bytes_to_ptr", returns: "ptr",
	params: []param{{"data", anything, "a bytes object, which the script must keep alive"}},
	doc:    "Returns the address of the object's own bytes, as pageable memory. A copy to that address changes the object.",
	run:    bytesToPtr,
}, {
	name: "acl.util.ptr_to_bytes", returns: "data",
	params: []param{{"ptr", pointer, "host memory"}, {"size", word, "bytes to read"}},
	doc:    "Returns a copy of host memory.",
	run:    ptrToBytes,
}, {
	name: "acl.util.numpy_to_ptr", returns: "ptr",
	params: []param{{"array", anything, "a contiguous numpy array, which the script must keep alive"}},
	doc:    "Returns the address of the array's first element, as pageable memory. The vendor has deprecated it.",
	run:    numpyToPtr,
}, {
	name: "acl.util.numpy_contiguous_to_ptr", returns: "ptr, contiguous_array",
	params: []param{{"array", anything, "any numpy array"}},
	doc:    "Like numpy_to_ptr, but first copies an array that is not contiguous. Keep the array that it returns alive.",
	run:    numpyContiguousToPtr,
}, {
	name: "acl.util.ptr_to_numpy", returns: "array",
	params: []param{
		{"ptr", pointer, "host memory"}, {"shape", anything, "a tuple of ints"},
		{"npy_type", enum, "a numpy type number such as NPY_FLOAT32 (11), not an aclDataType"},
	},
	doc: "Returns a writable array over host memory, with no copy. The checker sees each use of it. The vendor has deprecated it.",
	run: ptrToNumpy,
}}

func bytesToPtr(c call) (Value, error) {
	if data, ok := c.args[0].(starlark.Bytes); ok {
		return number(c.addressOfCopy(data), nil)
	}
	if !object.IsInstance(c.args[0], object.BytesType) {
		return nil, c.wrongValue(0, "bytes")
	}
	return c.takeAddress(object.Unwrap(c.args[0]).(object.Buffer).Buffer()), nil
}

func (c *call) takeAddress(view object.View) Value {
	w := c.addressOf(view.Storage)
	if !w.borrowed {
		c.checkTemporary(view.Storage)
	}
	return integer(w.ptr + uint64(view.Offset))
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

func ptrToBytes(c call) (Value, error) {
	size := c.int(1)
	ok, err := c.reachable(c.words[0], size)
	if err == nil {
		err = c.m.Reserve(size)
	}
	if err != nil {
		return nil, err
	}
	if ok && size > 0 {
		data, err := c.rt.ReadHost(c.words[0], size)
		if err == nil || tolerate(err, size) != nil {
			return c.bytes(data), err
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

func numpyToPtr(c call) (Value, error) {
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
	c.warn(runtime.KindNonContiguous,
		subject+" is not contiguous, so the bytes at its address are not its elements in order",
		"write `packed = np.ascontiguousarray("+operand+")` first, and pass `packed`")
}

func numpyContiguousToPtr(c call) (Value, error) {
	array, err := c.array(0)
	if err == nil {
		array, err = array.Contiguous()
	}
	if err != nil {
		return nil, err
	}
	view := array.Buffer()
	return Tuple{integer(c.addressOf(view.Storage).ptr + uint64(view.Offset)), array}, nil
}

func ptrToNumpy(c call) (Value, error) {
	if c.m == nil {
		return nil, object.Unsupported("%s in a stock Starlark interpreter, which has no numpy", c.f.name)
	}
	shape, err := c.shape(1)
	if err != nil {
		return nil, err
	}
	size, err := numpy.ByteCount(shape, c.int(2))
	if err == nil {
		err = c.checkArguments(c.words[0], size)
	}
	if err != nil {
		return nil, err
	}
	var storage *object.Storage
	if size > 0 {
		if storage, err = c.borrow(c.words[0], size); tolerate(err, size) != nil {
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
