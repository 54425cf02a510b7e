package interp

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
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
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if kind := v.Kind(); !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Func) && v.IsNil() {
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
	case reflect.Pointer:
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
