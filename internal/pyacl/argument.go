package pyacl

// This file holds what the functions of this package use to read their arguments.

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

func (c *call) wrongType(i int, want string) error {
	return c.ParseError("%s must be %s, not %s", c.f.Params[i].Name, want, object.TypeName(c.args[i]))
}

// wrongValue is wrongType for the places where pyACL raises ValueError.
func (c *call) wrongValue(i int, want string) error {
	return object.ValueError.Errorf("%s: %s must be %s, not %s", c.f.Name, c.f.Params[i].Name, want, object.TypeName(c.args[i]))
}

func (c *call) word(i int) uint64     { return c.In[i].Word }
func (c *call) int(i int) int         { return int(c.word(i)) }
func (c *call) ptr(i int) runtime.Ptr { return runtime.Ptr(c.word(i)) }

func invalid(format string, args ...any) error {
	return &runtime.Error{Code: runtime.ErrInvalidParam, Cause: fmt.Sprintf(format, args...)}
}

func (c *call) text(i int) (string, error) {
	if s, ok := object.Unwrap(c.args[i]).(Str); ok {
		return string(s), nil
	}
	return "", c.wrongType(i, "a str")
}

// real returns the value of any real number.
func (c *call) real(v Value) (float64, bool) {
	if c.m == nil {
		return starlark.AsFloat(v)
	}
	f, err := c.m.AsFloat(v)
	return f, err == nil
}

// dictItem returns dict[key], or None.
func dictItem(dict Value, key string) (item Value) {
	switch dict := object.Unwrap(dict).(type) {
	case *object.Dict:
		item = dict.GetStr(key)
	case *starlark.Dict:
		item, _, _ = dict.Get(Str(key))
	}
	if item == nil {
		return object.None
	}
	return item
}

// listItems returns the elements of a list, but not of a tuple.
func listItems(v Value) ([]Value, bool) {
	switch v := object.Unwrap(v).(type) {
	case *object.List:
		return v.Elems, true
	case *starlark.List:
		items, err := stockElements(v)
		return items, err == nil
	}
	return nil, false
}

func integer[N ~int | ~uint64](n N) Value {
	if n < 0 {
		return starlark.MakeInt64(int64(n))
	}
	return starlark.MakeUint64(uint64(n))
}

// number adapts a runtime call that returns a count, an address or a handle.
func number[N ~int | ~uint64](n N, err error) (Value, error) { return integer(n), err }
