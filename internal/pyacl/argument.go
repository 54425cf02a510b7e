package pyacl

// This file holds what a function's run uses to read its arguments and make its results.

import (
	"fmt"
	"time"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// parseError starts with pyACL's whole message, and adds what that leaves out.
func (c *call) parseError(format string, args ...any) error {
	return object.TypeError.Errorf("%s args parse failed: %s", c.f.name, fmt.Sprintf(format, args...))
}

func (c *call) wrongType(i int, want string) error {
	return c.parseError("%s must be %s, not %s", c.f.params[i].name, want, object.TypeName(c.args[i]))
}

// wrongValue is wrongType for the places where pyACL raises ValueError.
func (c *call) wrongValue(i int, want string) error {
	return object.ValueError.Errorf("%s: %s must be %s, not %s", c.f.name, c.f.params[i].name, want, object.TypeName(c.args[i]))
}

// within returns code unless argument i is between least and most.
func (c *call) within(i, least, most int, code runtime.Code) error {
	switch v, name := c.int(i), c.f.params[i].name; {
	case least <= v && v <= most:
		return nil
	case least == most:
		return failure(code, "%s is %d, but must be %d", name, v, least)
	default:
		return failure(code, "%s is %d, but must be from %d to %d", name, v, least, most)
	}
}

func (c *call) int(i int) int               { return int(c.words[i]) }
func (c *call) ptr(i int) runtime.Ptr       { return runtime.Ptr(c.words[i]) }
func (c *call) stream(i int) runtime.Stream { return runtime.Stream(c.words[i]) }
func (c *call) event(i int) runtime.Event   { return runtime.Event(c.words[i]) }
func (c *call) notify(i int) runtime.Notify { return runtime.Notify(c.words[i]) }
func (c *call) millis(i int) time.Duration  { return time.Duration(c.words[i]) * time.Millisecond }
func (c *call) seconds(i int) time.Duration { return time.Duration(c.words[i]) * time.Second }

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

func (c *call) checkCallable(i int) error {
	if !object.Callable(c.args[i]) {
		return c.wrongType(i, "callable")
	}
	return nil
}

func (c *call) checkDict(i int) error {
	switch object.Unwrap(c.args[i]).(type) {
	case *object.Dict, *starlark.Dict:
		return nil
	}
	return c.wrongType(i, "a dict")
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

// flag adapts one that returns a bool, which pyACL gives as 1 or 0.
func flag(set bool, err error) (Value, error) {
	if set {
		return integer(1), err
	}
	return integer(0), err
}
