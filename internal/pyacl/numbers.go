package pyacl

// This file moves numbers and bytes between the script and memory. These calls
// have no return code. When the checker refuses their range, its finding says
// why, and the script goes on with zeros so that the rest of it is checked too.

import (
	"errors"
	"math"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// maxStandIn is the most zeros that stand in for a refused range. A larger size
// is probably wild, and raises an exception.
const maxStandIn = 16 << 20

// checkArguments refuses what is no range at all, which earns no finding.
func (c *call) checkArguments(ptr uint64, size int) error {
	switch {
	case size < 0:
		return invalid("the size is negative or too large")
	case ptr == 0 && size > 0:
		return invalid("the pointer is null; did its allocation fail?")
	}
	return nil
}

// reachable reports whether a range lies in a live block. If not, either there
// is an error or the checker has raised a finding.
func (c *call) reachable(ptr uint64, size int) (bool, error) {
	if err := c.checkArguments(ptr, size); err != nil || size == 0 {
		return err == nil, err
	}
	err := c.rt.HostMemory.Check(ptr, size)
	return err == nil, tolerate(err, size)
}

// tolerate drops a refusal that the checker has reported.
func tolerate(err error, size int) error {
	if _, refused := errors.AsType[*runtime.Error](err); refused && size <= maxStandIn {
		return nil
	}
	return err
}

// buffer allocates size bytes, within the script's memory limit.
func (c *call) buffer(size int) ([]byte, error) {
	if err := c.m.Reserve(size); err != nil {
		return nil, err
	}
	return make([]byte, size), nil
}

func (c *call) dtype(i int) (dtype.Type, error) {
	t, ok := dtype.FromACL(int64(c.int(i)))
	if !ok {
		return 0, object.ValueError.Errorf("%s: dtype %d is not an aclDataType that holds one number, such as ACL_FLOAT (0) or ACL_INT32 (3)", c.f.Name, c.int(i))
	}
	return t, nil
}

// typedRange returns the element type and the size in bytes for the arguments (ptr, dtype, n).
func (c *call) typedRange() (dtype.Type, int, error) {
	t, err := c.dtype(1)
	if err != nil {
		return 0, 0, err
	}
	if n, _ := asInt(c.args[2]); c.word(2) > uint64(math.MaxInt/t.Size()) || n.Sign() != 0 && c.word(2) == 0 {
		return 0, 0, object.ValueError.Errorf("%s: n is negative or too large", c.f.Name)
	}
	return t, c.int(2) * t.Size(), nil
}

func readNumbers(c *call) (Value, error) {
	t, size, err := c.typedRange()
	if err != nil {
		return nil, err
	}
	ok, err := c.reachable(c.word(0), size)
	if err != nil {
		return nil, err
	}
	const bytesPerValue = 32 // an element, a list slot and a boxed number
	if err := c.m.ReserveItems(c.int(2), bytesPerValue); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if ok && size > 0 {
		done := c.ReadFor(bridge.ToUnpack)
		err := tolerate(c.sys.Read(data, c.ptr(0)), size)
		if done(); err != nil {
			return nil, err
		}
	}
	values := make([]Value, c.int(2))
	for i := range values {
		if err := c.m.Tick(); err != nil {
			return nil, err
		}
		values[i] = decode(t, data[i*t.Size():])
	}
	return c.list(values), nil
}

func decode(t dtype.Type, data []byte) Value {
	switch {
	case t.IsFloat():
		return Float(t.Float(data))
	case t == dtype.Bool:
		return starlark.Bool(t.Int(data) != 0)
	case t == dtype.Uint64:
		return starlark.MakeUint64(uint64(t.Int(data)))
	}
	return starlark.MakeInt64(t.Int(data))
}

func writeNumbers(c *call) (Value, error) {
	t, err := c.dtype(1)
	if err != nil {
		return nil, err
	}
	values, err := c.elements(c.args[2])
	if err != nil {
		return nil, err
	}
	data := make([]byte, len(values)*t.Size())
	for i, v := range values {
		if err := c.m.Tick(); err != nil {
			return nil, err
		}
		if err := c.encode(t, data[i*t.Size():], i, v); err != nil {
			return nil, err
		}
	}
	if err := c.checkArguments(c.word(0), len(data)); err != nil || len(data) == 0 {
		return object.None, err
	}
	return object.None, tolerate(c.sys.Write(c.ptr(0), data), len(data))
}

// encode stores values[i], which is v, at the start of data.
func (c *call) encode(t dtype.Type, data []byte, i int, v Value) error {
	if t.IsFloat() {
		f, ok := c.real(v)
		if !ok {
			return object.TypeError.Errorf("%s: values[%d] must be a number that fits a float, not %s", c.f.Name, i, object.TypeName(v))
		}
		t.PutFloat(data, f)
		return nil
	}
	n, ok := c.index(v)
	if !ok {
		return object.TypeError.Errorf("%s: values[%d] must be an int for %s, not %s", c.f.Name, i, t, object.TypeName(v))
	}
	least, most := t.Range()
	signed, isSigned := n.Int64()
	unsigned, isUnsigned := n.Uint64()
	if isUnsigned && unsigned > most || !isUnsigned && (!isSigned || signed < least) {
		return object.OverflowError.Errorf("%s: values[%d] is %s, and %s holds %d to %d", c.f.Name, i, abbreviate(n), t, least, most)
	}
	t.PutInt(data, int64(low64(n)))
	return nil
}

// index returns the value of any integer, numpy's included.
func (c *call) index(v Value) (starlark.Int, bool) {
	if n, ok := asInt(v); ok || c.m == nil || !object.IsIndex(v) {
		return n, ok
	}
	n, err := c.m.AsInt(v)
	return n, err == nil
}
