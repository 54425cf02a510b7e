package interp

import (
	"context"
	"reflect"

	"github.com/aclsh/aclsh/internal/py/object"
)

// A Func is a script's function, as Go sees it. It is called like [Interpreter.Call].
type Func func(ctx context.Context, args ...any) (any, error)

// An Object is a script value that Go has no form for, such as an instance of a
// class. It can be handed back to the Interpreter that it came from.
type Object struct {
	owner *Interpreter
	value object.Value
}

// String returns the name of the value's type, as in "<Model object>".
func (o *Object) String() string {
	if o == nil || o.value == nil {
		return "<nil>"
	}
	return "<" + object.TypeName(o.value) + " object>"
}

// toGo converts a script value. It may run script code, so it belongs inside a run.
func (in *Interpreter) toGo(v object.Value) (any, error) {
	m := in.machine()
	// The recursion limit catches a cycle, and the memory limit a value that shares its parts many times over.
	if err := m.Enter(" while converting a value for Go"); err != nil {
		return nil, err
	}
	defer m.Leave()
	switch x := object.Unwrap(v).(type) {
	case object.Bool:
		return bool(x), nil
	case object.Int:
		if n, ok := x.Int64(); ok {
			return n, nil
		}
		return x.BigInt(), nil
	case object.Float:
		return float64(x), nil
	case object.Str:
		return string(x), nil
	case *object.Bytes:
		return append([]byte{}, x.Buffer().Read()...), nil
	case object.Tuple, *object.List, *object.Set, *object.Range:
		return in.exportSequence(x)
	case *object.Dict:
		return in.exportDict(x)
	}
	switch class := object.TypeOf(v); {
	case v == object.None:
		return nil, nil
	case class.IsBuiltin() && class.Lookup("tolist") != nil: // numpy's arrays and scalars
		plain, err := m.CallMethod(v, "tolist")
		if err != nil {
			return nil, err
		}
		return in.toGo(plain)
	case object.Callable(v) && class.IsBuiltin():
		return Func(func(ctx context.Context, args ...any) (any, error) {
			return in.compute(ctx, func(context.Context) (object.Value, error) { return in.call(v, args) })
		}), nil
	}
	return &Object{in, v}, nil
}

func (in *Interpreter) exportSequence(v object.Value) (any, error) {
	elems, err := in.machine().Elements(v)
	if err != nil {
		return nil, err
	}
	list := make([]any, len(elems))
	for i, elem := range elems {
		if list[i], err = in.toGo(elem); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (in *Interpreter) exportDict(d *object.Dict) (any, error) {
	named, all := map[string]any{}, map[any]any{}
	for k, v := range d.All() {
		key, err := in.toGo(k)
		if err != nil {
			return nil, err
		}
		if key != nil && !reflect.TypeOf(key).Comparable() {
			return nil, object.TypeError.Errorf("a dict with a key of type '%s' cannot be given to Go", object.TypeName(k))
		}
		if all[key], err = in.toGo(v); err != nil {
			return nil, err
		}
		if name, ok := key.(string); ok {
			named[name] = all[key]
		}
	}
	if len(named) == len(all) {
		return named, nil
	}
	return all, nil
}
