package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

// maxDepth bounds the nesting of a value that crosses, which catches cycles too.
const maxDepth = 1000

var errTooDeep = errors.New("the value contains itself, or is nested too deeply")

// toScript converts a Go value. A function in it is called name.
func (in *Interpreter) toScript(name string, v any) (object.Value, error) {
	return in.importValue(name, reflect.ValueOf(v), 0)
}

func (in *Interpreter) importValue(name string, v reflect.Value, depth int) (object.Value, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	if kind := v.Kind(); !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Func) && v.IsNil() {
		return object.None, nil
	}
	switch v := v.Interface().(type) {
	case *Object:
		if v.owner != in {
			return nil, errors.New("the Object belongs to another Interpreter")
		}
		return v.value, nil
	case *big.Int:
		return starlark.MakeBigInt(v), nil
	}
	switch v.Kind() {
	case reflect.Bool:
		return object.Bool(v.Bool()), nil
	case reflect.String:
		return object.Str(v.String()), nil
	case reflect.Pointer, reflect.Interface:
		return in.importValue(name, v.Elem(), depth+1)
	case reflect.Slice, reflect.Array:
		return in.importSequence(name, v, depth)
	case reflect.Map:
		return in.importMap(v, depth)
	case reflect.Struct:
		return in.importStruct(v, depth)
	case reflect.Func:
		return in.importFunc(name, v), nil
	}
	switch {
	case v.CanInt():
		return starlark.MakeInt64(v.Int()), nil
	case v.CanUint():
		return starlark.MakeUint64(v.Uint()), nil
	case v.CanFloat():
		return object.Float(v.Float()), nil
	}
	return nil, fmt.Errorf("a Go %s cannot be given to a script", v.Type())
}

func (in *Interpreter) importSequence(name string, v reflect.Value, depth int) (_ object.Value, err error) {
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		return object.NewBytes(slices.Clone(v.Bytes())), nil
	}
	elems := make([]object.Value, v.Len())
	for i := range elems {
		if elems[i], err = in.importValue(name, v.Index(i), depth+1); err != nil {
			return nil, err
		}
	}
	return object.NewList(elems), nil
}

// importMap sorts the keys, so that a script sees one order on every run.
func (in *Interpreter) importMap(v reflect.Value, depth int) (object.Value, error) {
	var entries [][2]reflect.Value
	for key, value := range v.Seq2() {
		entries = append(entries, [2]reflect.Value{key, value})
	}
	slices.SortFunc(entries, func(a, b [2]reflect.Value) int {
		if a[0].CanInt() {
			return cmp.Compare(a[0].Int(), b[0].Int())
		}
		return cmp.Compare(fmt.Sprint(a[0]), fmt.Sprint(b[0]))
	})
	dict := object.NewDict()
	for _, entry := range entries {
		if err := in.importEntry(dict, entry[0], entry[1], depth); err != nil {
			return nil, err
		}
	}
	return dict, nil
}

func (in *Interpreter) importStruct(v reflect.Value, depth int) (object.Value, error) {
	dict := object.NewDict()
	for field, value := range v.Fields() {
		if !field.IsExported() {
			continue
		}
		if err := in.importEntry(dict, reflect.ValueOf(field.Name), value, depth); err != nil {
			return nil, err
		}
	}
	if dict.Len() == 0 && v.NumField() > 0 {
		return nil, fmt.Errorf("a Go %s has no exported field to give to a script", v.Type())
	}
	return dict, nil
}

func (in *Interpreter) importEntry(dict *object.Dict, key, value reflect.Value, depth int) error {
	k, keyErr := in.importValue("function", key, depth+1)
	x, valueErr := in.importValue(fmt.Sprint(key), value, depth+1)
	if err := cmp.Or(keyErr, valueErr); err != nil {
		return err
	}
	return dict.Set(in.machine(), k, x)
}

// importFunc makes a Go function callable by scripts.
func (in *Interpreter) importFunc(name string, fn reflect.Value) object.Value {
	if !text.IsIdentifier(name) {
		name = "function"
	}
	return object.NewBuiltin(name, func(_ *object.Machine, args object.Tuple, kwargs object.Kwargs) (object.Value, error) {
		if len(kwargs) > 0 {
			return nil, object.TypeError.Errorf("%s() takes no keyword arguments", name)
		}
		params, err := in.goArguments(name, fn.Type(), args)
		if err != nil {
			return nil, err
		}
		results, err := in.callGo(name, fn, params)
		if err != nil {
			return nil, err
		}
		return in.importResults(name, fn.Type(), results)
	})
}

func (in *Interpreter) goArguments(name string, t reflect.Type, args object.Tuple) (params []reflect.Value, _ error) {
	if t.NumIn() > 0 && t.In(0) == reflect.TypeFor[context.Context]() {
		params = append(params, reflect.ValueOf(in.ctx))
	}
	fixed, atLeast := t.NumIn(), ""
	if t.IsVariadic() {
		fixed, atLeast = fixed-1, "at least "
	}
	if want := fixed - len(params); len(args) < want || len(args) > want && !t.IsVariadic() {
		return nil, object.TypeError.Errorf("%s() takes %s%d argument(s), but %d were given", name, atLeast, want, len(args))
	}
	for i, arg := range args {
		want := t.In(min(len(params), t.NumIn()-1))
		if len(params) >= fixed {
			want = want.Elem()
		}
		plain, err := in.toGo(arg)
		if err != nil {
			return nil, err
		}
		param, err := assign(plain, want)
		if err != nil {
			return nil, object.TypeError.Errorf("%s() argument %d: %v", name, i+1, err)
		}
		params = append(params, param)
	}
	return params, nil
}

func (in *Interpreter) callGo(name string, fn reflect.Value, params []reflect.Value) (_ []reflect.Value, err error) {
	defer in.turns.open()()
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the Go function %s panicked: %v", name, r)
		}
	}()
	return fn.Call(params), nil
}

func (in *Interpreter) importResults(name string, t reflect.Type, results []reflect.Value) (_ object.Value, err error) {
	if last := len(results) - 1; last >= 0 && t.Out(last) == reflect.TypeFor[error]() {
		if failure, failed := results[last].Interface().(error); failed {
			return nil, in.raise(failure)
		}
		results = results[:last]
	}
	values := make(object.Tuple, len(results))
	for i, result := range results {
		if values[i], err = in.importValue(name, result, 0); err != nil {
			return nil, object.TypeError.Errorf("the result of %s(): %v", name, err)
		}
	}
	switch len(values) {
	case 0:
		return object.None, nil
	case 1:
		return values[0], nil
	}
	return values, nil
}

// raise returns what a script sees of a Go function's error. A script's own
// failure that passes through Go stays what it was, and so does a cancellation.
func (in *Interpreter) raise(err error) error {
	if in.ctx.Err() != nil {
		return context.Cause(in.ctx)
	}
	if e, ok := err.(*Error); ok && e.owner == in && e.cause.Err != nil { //nolint:errorlint // a wrapped one has new text to show
		return e.cause.Err
	}
	raised := object.RuntimeError.With(object.Str(err.Error()))
	raised.Err = err
	return raised
}
