package object

// This file holds the operations that every value may support, apart from
// operators, iteration, attributes and calls.

import (
	"math"
	"math/big"
)

func slotsOf(v Value) *slots { return &TypeOf(v).ready().slots }

// Repr returns repr(v).
func (m *Machine) Repr(v Value) (string, error) {
	if err := m.Enter(" while getting the repr of an object"); err != nil {
		return "", err
	}
	defer m.Leave()
	return slotsOf(v).repr(v, m)
}

// Str returns str(v).
func (m *Machine) Str(v Value) (string, error) {
	if s, ok := v.(Str); ok {
		return string(s), nil
	}
	if err := m.Enter(" while getting the str of an object"); err != nil {
		return "", err
	}
	defer m.Leave()
	return slotsOf(v).str(v, m)
}

// ReprOnce returns what repr returns, unless the repr of v is already under
// way; then it returns placeholder. Containers use it to survive cycles.
func (m *Machine) ReprOnce(v Value, placeholder string, repr func() (string, error)) (string, error) {
	t, key := m.Thread(), identityOf(v)
	if t.showing[key] {
		return placeholder, nil
	}
	if t.showing == nil {
		t.showing = make(map[any]bool)
	}
	t.showing[key] = true
	defer delete(t.showing, key)
	return repr()
}

// Format returns format(v, spec), by v's __format__.
func (m *Machine) Format(v Value, spec string) (string, error) {
	switch v.(type) {
	case Str, Int, Float:
		if spec == "" {
			return m.Str(v)
		}
	case *Instance:
		if _, inherited := TypeOf(v).Lookup("__format__").(*goMethod); inherited && spec == "" {
			return m.Str(v)
		}
	}
	result, _, err := m.CallSpecial(v, "__format__", Str(spec))
	if err != nil {
		return "", err
	}
	s, ok := Unwrap(result).(Str)
	if !ok {
		return "", TypeError.Errorf("__format__ must return a str, not %s", TypeName(result))
	}
	return string(s), nil
}

// Truth returns bool(v).
func (m *Machine) Truth(v Value) (bool, error) {
	switch v := v.(type) {
	case Bool:
		return bool(v), nil
	case Object:
		s := &v.Class().ready().slots
		if s.truth != nil {
			return s.truth(v, m)
		}
		if s.length != nil {
			n, err := s.length(v, m)
			return n > 0, err
		}
		return true, nil
	}
	return bool(v.Truth()), nil
}

// Hash returns hash(v).
func (m *Machine) Hash(v Value) (int64, error) {
	hash := slotsOf(v).hash
	if hash == nil {
		return 0, TypeError.Errorf("unhashable type: '%s'", TypeName(v))
	}
	if _, nests := v.(Tuple); nests {
		if err := m.Enter(" while hashing an object"); err != nil {
			return 0, err
		}
		defer m.Leave()
	}
	return hash(v, m)
}

// Len returns len(v).
func (m *Machine) Len(v Value) (int, error) {
	if length := slotsOf(v).length; length != nil {
		return length(v, m)
	}
	return 0, TypeError.Errorf("object of type '%s' has no len()", TypeName(v))
}

// GetItem returns v[key].
func (m *Machine) GetItem(v, key Value) (Value, error) {
	if getItem := slotsOf(v).getItem; getItem != nil {
		return getItem(v, m, key)
	}
	if t, ok := v.(*Type); ok {
		return m.subscriptClass(t, key)
	}
	return nil, TypeError.Errorf("'%s' object is not subscriptable", TypeName(v))
}

// SetItem does v[key] = value.
func (m *Machine) SetItem(v, key, value Value) error {
	if setItem := slotsOf(v).setItem; setItem != nil {
		return setItem(v, m, key, value)
	}
	return TypeError.Errorf("'%s' object does not support item assignment", TypeName(v))
}

// DelItem does del v[key].
func (m *Machine) DelItem(v, key Value) error {
	s := slotsOf(v)
	if s.delItem != nil {
		return s.delItem(v, m, key)
	}
	if _, isInt := key.(Int); isInt && s.length != nil {
		return TypeError.Errorf("'%s' object doesn't support item deletion", TypeName(v))
	}
	return TypeError.Errorf("'%s' object does not support item deletion", TypeName(v))
}

// Contains returns item in v.
func (m *Machine) Contains(v, item Value) (bool, error) {
	if contains := slotsOf(v).contains; contains != nil {
		return contains(v, m, item)
	}
	if !Iterable(v) {
		return false, TypeError.Errorf("argument of type '%s' is not iterable", TypeName(v))
	}
	for x, err := range m.All(v) {
		if err != nil {
			return false, err
		}
		if same, err := m.Equal(x, item); same || err != nil {
			return same, err
		}
	}
	return false, nil
}

// AsInt returns v as an integer, by __index__ if need be.
func (m *Machine) AsInt(v Value) (Int, error) {
	switch v := Unwrap(v).(type) {
	case Int:
		return v, nil
	case Bool:
		if v {
			return MakeInt(1), nil
		}
		return MakeInt(0), nil
	}
	result, found, err := m.CallSpecial(v, "__index__")
	switch {
	case err != nil:
		return Int{}, err
	case !found:
		return Int{}, TypeError.Errorf("'%s' object cannot be interpreted as an integer", TypeName(v))
	case !IsInstance(result, IntType):
		return Int{}, TypeError.Errorf("__index__ returned non-int (type %s)", TypeName(result))
	}
	return m.AsInt(result)
}

// IsIndex reports whether [Machine.AsInt] applies to v.
func IsIndex(v Value) bool {
	switch Unwrap(v).(type) {
	case Int, Bool:
		return true
	}
	return TypeOf(v).Lookup("__index__") != nil
}

// Index is like [Machine.AsInt], and raises OverflowError beyond a Go int.
func (m *Machine) Index(v Value) (int, error) {
	i, err := m.AsInt(v)
	if err != nil {
		return 0, err
	}
	n, ok := i.Int64()
	if !ok || int64(int(n)) != n {
		return 0, OverflowError.Errorf("Python int too large to convert to C ssize_t")
	}
	return int(n), nil
}

// AsFloat returns a real number as a float64, by __float__ or __index__ if need be.
func (m *Machine) AsFloat(v Value) (float64, error) {
	switch v := Unwrap(v).(type) {
	case Float:
		return float64(v), nil
	case Int:
		if n, ok := v.Int64(); ok {
			return float64(n), nil
		}
		if f, _ := new(big.Float).SetInt(v.BigInt()).Float64(); !math.IsInf(f, 0) {
			return f, nil
		}
		return 0, OverflowError.Errorf("int too large to convert to float")
	}
	if result, found, err := m.CallSpecial(v, "__float__"); err != nil {
		return 0, err
	} else if f, ok := Unwrap(result).(Float); ok {
		return float64(f), nil
	} else if found {
		return 0, TypeError.Errorf("%s.__float__ returned non-float (type %s)", TypeName(v), TypeName(result))
	}
	if !IsIndex(v) {
		return 0, TypeError.Errorf("must be real number, not %s", TypeName(v))
	}
	i, err := m.AsInt(v)
	if err != nil {
		return 0, err
	}
	return m.AsFloat(i)
}

// AsString returns the text of a str. The error starts with what, as in
// "replace() argument 1".
func AsString(v Value, what string) (string, error) {
	if s, ok := Unwrap(v).(Str); ok {
		return string(s), nil
	}
	if v == None {
		return "", TypeError.Errorf("%s must be str, not None", what)
	}
	return "", TypeError.Errorf("%s must be str, not %s", what, TypeName(v))
}

// ID returns id(v): an invented address, the same on every run.
func (m *Machine) ID(v Value) int64 {
	if holder, ok := v.(attrHolder); ok {
		attrs := holder.attributes()
		if attrs.id == 0 {
			attrs.id = m.newID()
		}
		return attrs.id
	}
	key := identityOf(v)
	id, ok := m.ids[key]
	if !ok {
		id = m.newID()
		m.ids[key] = id
	}
	return id
}

func (m *Machine) newID() int64 {
	m.lastID++
	return 0x7f00_0000_0000 + 16*m.lastID
}

// identityOf returns a map key that is equal for x and y exactly when x is y.
func identityOf(v Value) any {
	type tuple struct {
		first *Value
		n     int
	}
	switch v := v.(type) {
	case Tuple:
		if len(v) == 0 {
			return tuple{}
		}
		return tuple{&v[0], len(v)}
	case Int:
		return v.String()
	case Float:
		return floatIdentity(v)
	}
	return v
}

func floatIdentity(f Float) uint64 { return math.Float64bits(float64(f)) }
