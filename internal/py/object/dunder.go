package object

// This file maps slots to special methods and back: a Go type shows its slots
// as methods, and a script's class gets slots that call its methods.

import (
	"cmp"
	"slices"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// opMethods gives each operator's special method: plain, reflected and in-place.
var opMethods = [...][3]string{
	parse.Add:      {"__add__", "__radd__", "__iadd__"},
	parse.Sub:      {"__sub__", "__rsub__", "__isub__"},
	parse.Mult:     {"__mul__", "__rmul__", "__imul__"},
	parse.MatMult:  {"__matmul__", "__rmatmul__", "__imatmul__"},
	parse.Div:      {"__truediv__", "__rtruediv__", "__itruediv__"},
	parse.Mod:      {"__mod__", "__rmod__", "__imod__"},
	parse.Pow:      {"__pow__", "__rpow__", "__ipow__"},
	parse.LShift:   {"__lshift__", "__rlshift__", "__ilshift__"},
	parse.RShift:   {"__rshift__", "__rrshift__", "__irshift__"},
	parse.BitOr:    {"__or__", "__ror__", "__ior__"},
	parse.BitXor:   {"__xor__", "__rxor__", "__ixor__"},
	parse.BitAnd:   {"__and__", "__rand__", "__iand__"},
	parse.FloorDiv: {"__floordiv__", "__rfloordiv__", "__ifloordiv__"},
	parse.Invert:   {"__invert__"},
	parse.UAdd:     {"__pos__"},
	parse.USub:     {"__neg__"},
	parse.Eq:       {"__eq__"},
	parse.NotEq:    {"__ne__"},
	parse.Lt:       {"__lt__"},
	parse.LtE:      {"__le__"},
	parse.Gt:       {"__gt__"},
	parse.GtE:      {"__ge__"},
}

const (
	plainForm = iota
	reflectedForm
	inPlaceForm
)

// An exposer adds special methods to a Go type.
type exposer struct{ t *Type }

func (e exposer) add(when bool, name, params string, fn func(Value, *Machine, Tuple) (Value, error)) {
	if when && e.t.members[name] == nil {
		e.t.members[name] = newGoMethod(e.t, name+params, func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
			return fn(self, m, args)
		})
	}
}

func (t *Type) exposeSlots(ops []Op) {
	s, e := t.slots, exposer{t}
	e.add(s.repr != nil, "__repr__", "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
		text, err := s.repr(v, m)
		return Str(text), err
	})
	e.add(s.str != nil, "__str__", "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
		text, err := s.str(v, m)
		return Str(text), err
	})
	e.add(s.truth != nil, "__bool__", "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
		b, err := s.truth(v, m)
		return Bool(b), err
	})
	e.add(s.hash != nil, "__hash__", "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
		h, err := s.hash(v, m)
		return MakeInt(h), err
	})
	if s.hash == nil && s.compare != nil {
		t.members["__hash__"] = None
	}
	if s.call != nil {
		t.members["__call__"] = newGoMethod(t, "__call__", s.call)
	}
	if s.new != nil && t.members["__new__"] == nil {
		t.members["__new__"] = NewBuiltin("__new__", t.newSubtype)
	}
	e.containerSlots(&s)
	e.operatorSlots(&s, ops)
}

func (e exposer) containerSlots(s *slots) {
	e.add(s.length != nil, "__len__", "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
		n, err := s.length(v, m)
		return MakeInt(n), err
	})
	e.add(s.contains != nil, "__contains__", "(key, /)", func(v Value, m *Machine, args Tuple) (Value, error) {
		b, err := s.contains(v, m, args[0])
		return Bool(b), err
	})
	e.add(s.getItem != nil, "__getitem__", "(key, /)", func(v Value, m *Machine, args Tuple) (Value, error) {
		return s.getItem(v, m, args[0])
	})
	e.add(s.setItem != nil, "__setitem__", "(key, value, /)", func(v Value, m *Machine, args Tuple) (Value, error) {
		return None, s.setItem(v, m, args[0], args[1])
	})
	e.add(s.delItem != nil, "__delitem__", "(key, /)", func(v Value, m *Machine, args Tuple) (Value, error) {
		return None, s.delItem(v, m, args[0])
	})
	e.add(s.iter != nil, "__iter__", "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
		it, err := s.iter(v, m)
		return IteratorValue(it), err
	})
	e.add(s.next != nil, "__next__", "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
		x, err := s.next(v, m)
		if x == nil && err == nil {
			return nil, cmp.Or(TakeStop(v), error(StopIteration.With()))
		}
		return x, err
	})
}

func (e exposer) operatorSlots(s *slots, ops []Op) {
	for i, names := range opMethods {
		op := Op(i)
		listed := slices.Contains(ops, op) || ops == nil && op != parse.MatMult
		switch {
		case names[plainForm] == "":
		case op >= parse.Eq:
			e.add(s.compare != nil, names[plainForm], "(value, /)", func(v Value, m *Machine, args Tuple) (Value, error) {
				return s.compare(v, m, op, e.operand(args[0]))
			})
		case op >= parse.Invert:
			e.add(s.unary != nil && listed, names[plainForm], "()", func(v Value, m *Machine, _ Tuple) (Value, error) {
				return s.unary(v, m, op)
			})
		case listed:
			for form, name := range names[:inPlaceForm] {
				e.add(s.binary != nil, name, "(value, /)", func(v Value, m *Machine, args Tuple) (Value, error) {
					return s.binary(v, m, op, e.operand(args[0]), form == reflectedForm)
				})
			}
			e.add(s.inPlace != nil, names[inPlaceForm], "(value, /)", func(v Value, m *Machine, args Tuple) (Value, error) {
				return s.inPlace(v, m, op, args[0])
			})
		}
	}
}

// operand returns the other operand as the type's slots expect it.
func (e exposer) operand(v Value) Value {
	if e.t == ObjectType {
		return v
	}
	return Unwrap(v)
}

// scriptSlots returns the slots of a class that a script defined.
func scriptSlots(t *Type) slots {
	s := slots{
		repr:    func(v Value, m *Machine) (string, error) { return m.textOf(v, "__repr__") },
		str:     func(v Value, m *Machine) (string, error) { return m.textOf(v, "__str__") },
		compare: func(v Value, m *Machine, op Op, y Value) (Value, error) { return m.operate(v, op, plainForm, y) },
		unary:   func(v Value, m *Machine, op Op) (Value, error) { return m.operate(v, op, plainForm) },
		binary:  scriptBinary,
		inPlace: scriptInPlace,
	}
	fillSlot(t, "__bool__", &s.truth, scriptBool)
	fillSlot(t, "__len__", &s.length, scriptLen)
	fillSlot(t, "__hash__", &s.hash, scriptHash)
	fillSlot(t, "__iter__", &s.iter, scriptIter)
	fillSlot(t, "__next__", &s.next, scriptNext)
	fillSlot(t, "__contains__", &s.contains, scriptContains)
	fillSlot(t, "__getitem__", &s.getItem, scriptGetItem)
	fillSlot(t, "__setitem__", &s.setItem, func(v Value, m *Machine, key, x Value) error {
		_, err := m.special(v, "__setitem__", key, x)
		return err
	})
	fillSlot(t, "__delitem__", &s.delItem, func(v Value, m *Machine, key Value) error {
		_, err := m.special(v, "__delitem__", key)
		return err
	})
	fillSlot(t, "__getattr__", &s.getAttr, func(v Value, m *Machine, name string) (Value, error) {
		return m.special(v, "__getattr__", Str(name))
	})
	fillSlot(t, "__call__", &s.call, func(v Value, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
		return m.callBound(TypeOf(v).Lookup("__call__"), v, args, kwargs)
	})
	return s
}

func fillSlot[F any](t *Type, name string, slot *F, fn F) {
	if Given(t.Lookup(name)) {
		*slot = fn
	}
}

// special calls a special method that v's type is known to have.
func (m *Machine) special(v Value, name string, args ...Value) (Value, error) {
	result, found, err := m.CallSpecial(v, name, args...)
	if !found {
		return nil, noAttribute(v, name)
	}
	return result, err
}

func (m *Machine) textOf(v Value, method string) (string, error) {
	result, err := m.special(v, method)
	if err != nil {
		return "", err
	}
	text, ok := Unwrap(result).(Str)
	if !ok {
		return "", TypeError.Errorf("%s returned non-string (type %s)", method, TypeName(result))
	}
	return string(text), nil
}

func (m *Machine) operate(v Value, op Op, form int, args ...Value) (Value, error) {
	result, found, err := m.CallSpecial(v, opMethods[op][form], args...)
	if !found {
		return NotImplemented, nil
	}
	return result, err
}

func scriptBinary(v Value, m *Machine, op Op, y Value, reflected bool) (Value, error) {
	if reflected {
		return m.operate(v, op, reflectedForm, y)
	}
	return m.operate(v, op, plainForm, y)
}

func scriptInPlace(v Value, m *Machine, op Op, y Value) (Value, error) {
	result, err := m.operate(v, op, inPlaceForm, y)
	if err == nil && isWrapped(v) && Is(result, Unwrap(v)) {
		return v, nil
	}
	return result, err
}

func scriptBool(v Value, m *Machine) (bool, error) {
	result, err := m.special(v, "__bool__")
	b, ok := result.(Bool)
	if err == nil && !ok {
		err = TypeError.Errorf("__bool__ should return bool, returned %s", TypeName(result))
	}
	return bool(b), err
}

func scriptLen(v Value, m *Machine) (int, error) {
	result, err := m.special(v, "__len__")
	if err != nil {
		return 0, err
	}
	n, err := m.Index(result)
	if n < 0 {
		return 0, ValueError.Errorf("__len__() should return >= 0")
	}
	return n, err
}

func scriptHash(v Value, m *Machine) (int64, error) {
	result, err := m.special(v, "__hash__")
	if err != nil {
		return 0, err
	}
	if !IsInstance(result, IntType) {
		return 0, TypeError.Errorf("__hash__ method should return an integer")
	}
	if i, ok := result.(Int); ok {
		if h, fits := i.Int64(); fits && h != -1 {
			return h, nil
		}
	}
	return m.Hash(result)
}

func scriptIter(v Value, m *Machine) (Iterator, error) {
	result, err := m.special(v, "__iter__")
	if err != nil {
		return nil, err
	}
	if it, ok := result.(Iterator); ok {
		return it, nil
	}
	if slotsOf(result).next == nil {
		return nil, TypeError.Errorf("iter() returned non-iterator of type '%s'", TypeName(result))
	}
	return &scriptIterator{self: result}, nil
}

func scriptNext(v Value, m *Machine) (Value, error) {
	result, err := m.special(v, "__next__")
	if Raised(err, StopIteration) {
		return nil, nil
	}
	return result, err
}

func scriptContains(v Value, m *Machine, item Value) (bool, error) {
	result, err := m.special(v, "__contains__", item)
	if err != nil {
		return false, err
	}
	return m.Truth(result)
}

func scriptGetItem(v Value, m *Machine, key Value) (Value, error) {
	result, err := m.special(v, "__getitem__", key)
	if _, isDict := Unwrap(v).(*Dict); isDict && Raised(err, KeyError) {
		if _, inherited := TypeOf(v).Lookup("__getitem__").(*goMethod); inherited {
			if result, found, err := m.CallSpecial(v, "__missing__", key); found {
				return result, err
			}
		}
	}
	return result, err
}
