package interp

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
)

// assign makes a value of type t from a result of toGo, if nothing is lost.
func assign(plain any, t reflect.Type) (reflect.Value, error) {
	to, from := reflect.New(t).Elem(), reflect.ValueOf(plain)
	switch kind := t.Kind(); {
	case plain == nil:
		if slices.Contains([]reflect.Kind{reflect.Interface, reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func}, kind) {
			return to, nil
		}
	case from.Type().AssignableTo(t):
		to.Set(from)
		return to, nil
	case from.Kind() == kind && from.CanConvert(t):
		to.Set(from.Convert(t))
		return to, nil
	case to.CanInt() || to.CanUint() || to.CanFloat() || t == reflect.TypeFor[*big.Int]():
		return to, assignNumber(to, plain)
	case kind == reflect.Pointer:
		elem, err := assign(plain, t.Elem())
		if err != nil {
			return to, err
		}
		to.Set(elem.Addr())
		return to, nil
	case (kind == reflect.Slice || kind == reflect.Array) && from.Kind() == reflect.Slice:
		return to, assignSlice(to, from)
	case (kind == reflect.Map || kind == reflect.Struct) && from.Kind() == reflect.Map:
		return to, assignEntries(to, from)
	case kind == reflect.Func && from.Kind() == reflect.Func:
		return to, errors.New("the Go parameter must be an interp.Func to take a function")
	}
	return to, mismatch(plain, t)
}

func assignNumber(to reflect.Value, plain any) error {
	n, whole := plain.(*big.Int)
	if small, ok := plain.(int64); ok {
		n, whole = big.NewInt(small), true
	}
	f, fractional := plain.(float64)
	switch {
	case fractional && to.CanFloat():
		to.SetFloat(f)
	case !whole:
		return mismatch(plain, to.Type())
	case to.CanFloat():
		f, _ = n.Float64()
		to.SetFloat(f)
	case to.CanInt() && n.IsInt64() && !to.OverflowInt(n.Int64()):
		to.SetInt(n.Int64())
	case to.CanUint() && n.IsUint64() && !to.OverflowUint(n.Uint64()):
		to.SetUint(n.Uint64())
	case to.Kind() == reflect.Pointer:
		to.Set(reflect.ValueOf(n))
	default:
		return fmt.Errorf("%v is out of the range of %s", n, to.Kind())
	}
	return nil
}

func assignSlice(to, from reflect.Value) error {
	if to.Kind() == reflect.Slice {
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
	} else if to.Len() != from.Len() {
		return fmt.Errorf("expected %d elements, not %d", to.Len(), from.Len())
	}
	for i := range from.Len() {
		elem, err := assign(from.Index(i).Interface(), to.Type().Elem())
		if err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
		to.Index(i).Set(elem)
	}
	return nil
}

// assignEntries fills a map, or the fields of a struct.
func assignEntries(to, from reflect.Value) error {
	t := to.Type()
	if t.Kind() == reflect.Map {
		to.Set(reflect.MakeMap(t))
	}
	for k, v := range from.Seq2() {
		var key, value reflect.Value
		var err error
		if t.Kind() == reflect.Map {
			if key, err = assign(k.Interface(), t.Key()); err == nil {
				value, err = assign(v.Interface(), t.Elem())
			}
			if err == nil {
				to.SetMapIndex(key, value)
			}
		} else if field, ok := t.FieldByName(fmt.Sprint(k)); !ok || !field.IsExported() || len(field.Index) > 1 {
			err = errors.New("there is no such field")
		} else if value, err = assign(v.Interface(), field.Type); err == nil {
			to.Field(field.Index[0]).Set(value)
		}
		if err != nil {
			return fmt.Errorf("key %v: %w", k, err)
		}
	}
	return nil
}

func mismatch(plain any, t reflect.Type) error {
	got := "None"
	if plain != nil {
		got = scriptType(reflect.TypeOf(plain))
	}
	return fmt.Errorf("expected %s, not %s", scriptType(t), got)
}

// scriptType names a Go type as a script's author knows it.
func scriptType(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case zero.CanInt() || zero.CanUint() || t == reflect.TypeFor[*big.Int]():
		return "int"
	case zero.CanFloat():
		return "float"
	case t == reflect.TypeFor[[]byte]():
		return "bytes"
	}
	name, ok := map[reflect.Kind]string{
		reflect.Bool: "bool", reflect.String: "str", reflect.Slice: "list", reflect.Array: "list",
		reflect.Map: "dict", reflect.Struct: "dict", reflect.Func: "function",
	}[t.Kind()]
	if !ok {
		return "object"
	}
	return name
}
