package interp

import (
	"context"
	"fmt"
	"reflect"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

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
		params = append(params, reflect.ValueOf(in.turns.mark(in.ctx)))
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

// maxGoCalls bounds the Go functions that are under way at once. One that calls
// back in may have no script call between, which the recursion limit would count.
const maxGoCalls = 1000

func (in *Interpreter) callGo(name string, fn reflect.Value, params []reflect.Value) (results []reflect.Value, err error) {
	if in.turns.depth() > maxGoCalls {
		return nil, object.RecursionError.Errorf("maximum recursion depth exceeded while calling the Go function %s", name)
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the Go function %s panicked: %v", name, r)
		}
	}()
	in.turns.lend(func() { results = fn.Call(params) })
	return results, nil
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
