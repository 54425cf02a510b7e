package pyacl

import (
	"unsafe"

	"go.starlark.net/starlark"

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
