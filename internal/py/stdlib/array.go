package stdlib

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

const arrayCodes = "bBuhHiIlLqQfd"

var arrayType = object.NewType("array.array")

// An array is an array.array. What it has in common with a list is done by a list of its items.
type array struct {
	object.Base
	item    *layout // of one item
	storage *object.Storage
}

func (*array) Class() *object.Type   { return arrayType }
func (a *array) Buffer() object.View { return object.View{Storage: a.storage, Len: a.storage.Len()} }

func newArrayModule(*machine) *object.Module {
	module := newModule("array")
	module.Set("array", arrayType)
	module.Set("typecodes", str(arrayCodes))
	return module
}

func init() { object.Define(arrayType, arraySpec) }

func arraySpec() object.Spec[*array] {
	spec := object.Spec[*array]{
		New:     object.Constructor("array(typecode, initializer=(), /)", newArray),
		Repr:    (*array).repr,
		Len:     func(a *array, _ *machine) (int, error) { return a.len(), nil },
		GetItem: (*array).getItem,
		SetItem: (*array).setItem,
		DelItem: func(a *array, m *machine, key value) error {
			_, err := a.edit(m, "__delitem__", key)
			return err
		},
		Iter:    (*array).iterate,
		Compare: (*array).compare,
		Binary:  (*array).binary,
		InPlace: func(a *array, m *machine, op object.Op, other value) (value, error) {
			made, err := a.binary(m, op, other, false)
			if b, ok := made.(*array); ok {
				a.storage.Replace(b.storage.Data)
				return a, nil
			}
			return made, err
		},
		Ops: []object.Op{parse.Add, parse.Mult},
		GetAttr: func(_ *array, _ *machine, name string) (value, error) {
			if slices.Contains([]string{"buffer_info", "byteswap", "fromfile"}, name) {
				return nil, object.MissingAttr("aclsh's array.array has no attribute '%s'", name)
			}
			return nil, nil
		},
		Methods: arrayMethods(),
		Fields: []object.Field[*array]{
			field("typecode", func(a *array) value { return str(a.item.format) }),
			field("itemsize", func(a *array) value { return object.MakeInt(a.item.size) }),
		},
	}
	for _, name := range []string{"count", "index", "insert", "pop", "remove", "reverse"} {
		spec.Methods = append(spec.Methods, method(name+"(*args)", func(a *array, m *machine, args tuple) (value, error) {
			return a.edit(m, name, args[0].(tuple)...)
		}))
	}
	return spec
}

func arrayMethods() []object.Method[*array] {
	extend := func(a *array, m *machine, args tuple) (value, error) { return noResult(a.extend(m, args[0])) }
	clone := func(a *array, _ *machine, _ tuple) (value, error) {
		return a.like(a.copyBytes()), nil
	}
	return []object.Method[*array]{
		method("append(v, /)", func(a *array, m *machine, args tuple) (value, error) { return noResult(a.extend(m, args)) }),
		method("extend(bb, /)", extend),
		method("fromlist(list, /)", extend),
		method("frombytes(buffer, /)", func(a *array, m *machine, args tuple) (value, error) {
			return noResult(a.addBytes(m, args[0]))
		}),
		getter("tobytes", func(a *array) value { return object.NewBytes(a.copyBytes()) }),
		method("tofile(f, /)", func(a *array, m *machine, args tuple) (value, error) {
			_, err := m.CallMethod(args[0], "write", a)
			return noResult(err)
		}),
		method("tolist()", func(a *array, m *machine, _ tuple) (value, error) { return result(a.list(m)) }),
		method("__copy__()", clone),
		method("__deepcopy__(memo, /)", clone),
	}
}

func newArray(m *machine, args tuple, _ kwargs) (value, error) {
	code, _ := args[0].(str)
	if code == "u" {
		return nil, object.Unsupported("arrays of characters")
	} else if len(code) != 1 || !strings.Contains(arrayCodes, string(code)) {
		return nil, object.ValueError.Errorf("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")
	}
	item, err := parseLayout(code)
	a := &array{item: item, storage: object.NewStorage(nil)}
	if err != nil || args[1] == nil {
		return result(a, err)
	}
	if _, isBytes := args[1].(*object.Bytes); isBytes {
		return result(a, a.addBytes(m, args[1]))
	}
	a.storage.Data, err = a.pack(m, args[1])
	return result(a, err)
}

func (a *array) len() int {
	a.storage.Observe()
	return a.storage.Len() / a.item.size
}

func (a *array) copyBytes() []byte {
	defer a.storage.ReadFor(bridge.ToCopy)()
	return slices.Clone(a.storage.ReadAll())
}

func (a *array) like(data []byte) *array {
	return &array{item: a.item, storage: object.NewStorage(data)}
}

func (a *array) at(i int) value {
	return a.item.unpackItem(a.item.format[0], a.storage.Read(i*a.item.size, a.item.size))
}

func (a *array) iterate(*machine) (object.Iterator, error) {
	next := 0
	return object.NewIterator(arrayIteratorType, func(*machine) (value, error) {
		if next++; next > a.len() {
			return nil, nil
		}
		return a.at(next - 1), nil
	}), nil
}

var arrayIteratorType = object.NewIteratorType("array.arrayiterator")

func (a *array) list(m *machine) (*object.List, error) {
	elems, err := m.Elements(a)
	return object.NewList(elems), err
}

// pack returns the bytes that items would take in a.
func (a *array) pack(m *machine, items value) ([]byte, error) {
	elems, err := m.Elements(items)
	data, code := make([]byte, len(elems)*a.item.size), a.item.format[0]
	for i := 0; i < len(elems) && err == nil; i++ {
		if code == 'f' || code == 'd' {
			_, err = m.AsFloat(elems[i])
		} else {
			_, err = m.AsInt(elems[i])
		}
		if err == nil && a.item.packItem(m, code, data[i*a.item.size:][:a.item.size], elems[i]) != nil {
			err = object.OverflowError.Errorf("value out of range for an array of type '%c'", code)
		}
	}
	return data, err
}

func (a *array) grow(m *machine, data []byte) error {
	if len(data) > cap(a.storage.Data)-a.storage.Len() {
		if err := m.Reserve(a.storage.Len() + len(data)); err != nil {
			return err
		}
	}
	a.storage.Replace(append(a.storage.Data, data...))
	return nil
}

func (a *array) extend(m *machine, items value) error {
	if b, ok := items.(*array); ok && b.item.format != a.item.format {
		return object.TypeError.Errorf("can only extend with array of same kind")
	}
	data, err := a.pack(m, items)
	if err != nil {
		return err
	}
	return a.grow(m, data)
}

func (a *array) addBytes(m *machine, buffer value) error {
	view, err := object.AsView(buffer)
	if err != nil {
		return err
	} else if view.Len%a.item.size != 0 {
		return object.ValueError.Errorf("bytes length not a multiple of item size")
	}
	return a.grow(m, view.ReadFor(bridge.ToCopy))
}

// edit calls a method of a list of the items, and keeps what it leaves there.
func (a *array) edit(m *machine, name string, args ...value) (value, error) {
	list, err := a.list(m)
	if err != nil {
		return nil, err
	}
	answer, err := m.CallMethod(list, name, args...)
	if err != nil || name == "count" || name == "index" {
		return answer, err
	}
	data, err := a.pack(m, list)
	if err == nil && len(data) == a.storage.Len() {
		copy(a.storage.Write(0, len(data)), data)
	} else if err == nil {
		a.storage.Replace(data)
	}
	return answer, err
}

func (a *array) position(m *machine, key value, verb string) (int, error) {
	i, err := m.Index(key)
	if i < 0 {
		i += a.len()
	}
	if err == nil && (i < 0 || i >= a.len()) {
		err = object.IndexError.Errorf("array %sindex out of range", verb)
	}
	return i, err
}

func (a *array) getItem(m *machine, key value) (value, error) {
	if slice, ok := key.(*object.Slice); ok {
		span, err := slice.Span(m, a.len())
		defer a.storage.ReadFor(bridge.ToCopy)()
		var data []byte
		for i := range span.Len {
			data = append(data, a.storage.Read((span.Start+i*span.Step)*a.item.size, a.item.size)...)
		}
		return result(a.like(data), err)
	}
	i, err := a.position(m, key, "")
	if err != nil {
		return nil, err
	}
	return a.at(i), nil
}

func (a *array) setItem(m *machine, key, v value) error {
	if _, ok := key.(*object.Slice); ok {
		if _, ok := v.(*array); !ok {
			return object.TypeError.Errorf(`can only assign array (not "%s") to array slice`, object.TypeName(v))
		}
		_, err := a.edit(m, "__setitem__", key, v)
		return err
	}
	data, err := a.pack(m, tuple{v})
	if err != nil {
		return err
	}
	i, err := a.position(m, key, "assignment ")
	if err == nil {
		copy(a.storage.Write(i*len(data), len(data)), data)
	}
	return err
}

func (a *array) repr(m *machine) (string, error) {
	list, err := a.list(m)
	if err != nil || a.len() == 0 {
		return "array('" + a.item.format + "')", err
	}
	items, err := m.Repr(list)
	return "array('" + a.item.format + "', " + items + ")", err
}

func (a *array) compare(m *machine, op object.Op, other value) (value, error) {
	b, ok := other.(*array)
	if !ok {
		return object.NotImplemented, nil
	}
	x, err := a.list(m)
	if err != nil {
		return nil, err
	}
	y, err := b.list(m)
	if err != nil {
		return nil, err
	}
	return m.Compare(op, x, y)
}

// binary joins or repeats the items' bytes.
func (a *array) binary(m *machine, op object.Op, other value, reflected bool) (value, error) {
	if b, ok := other.(*array); ok && op == parse.Add && !reflected && b.item.format == a.item.format {
		other = object.NewBytes(b.copyBytes())
	} else if op != parse.Mult {
		return object.NotImplemented, nil
	}
	made, err := m.Binary(op, object.NewBytes(a.copyBytes()), other)
	if err != nil {
		return nil, err
	}
	data, err := readBuffer(made)
	return result(a.like(data), err)
}
