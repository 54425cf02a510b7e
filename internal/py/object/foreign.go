package object

// This file lets scripts use a value that was written for stock Starlark, such
// as a host's own module.

import "go.starlark.net/starlark"

var foreignType = NewType("host_value")

func isForeignCallable(v Value) bool {
	_, ok := v.(starlark.Callable)
	return ok
}

// foreignError makes a catchable exception of a stock value's error.
func foreignError(err error) error {
	if err == nil {
		return nil
	}
	if e := AsException(err); e != nil {
		return e
	}
	e := RuntimeError.With(Str(err.Error()))
	e.Err = err
	return e
}

func init() {
	Define(foreignType, func() Spec[Value] {
		return Spec[Value]{
			Repr: func(v Value, _ *Machine) (string, error) { return v.String(), nil },
			Call: callForeign,
			GetAttr: func(v Value, _ *Machine, name string) (Value, error) {
				holder, ok := v.(starlark.HasAttrs)
				if !ok {
					return nil, nil
				}
				x, err := holder.Attr(name)
				if _, missing := err.(starlark.NoSuchAttrError); missing { //nolint:errorlint // as starlark-go tests it
					return nil, nil
				}
				return x, foreignError(err)
			},
		}
	})
}

func callForeign(fn Value, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	if !isForeignCallable(fn) {
		return nil, notCallable(fn)
	}
	pairs := make([]Tuple, len(kwargs))
	for i, kw := range kwargs {
		pairs[i] = Tuple{Str(kw.Name), kw.Value}
	}
	result, err := starlark.Call(m.Thread().vm, fn, args, pairs)
	return result, foreignError(err)
}
