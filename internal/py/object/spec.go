package object

// This file is how Go code defines a type.

// A Spec says what the values of a Go-defined type can do. T is their Go type.
// Every field is optional, and one left out is inherited from the base. The
// receiver comes first so that method expressions such as (*List).length fit.
// Each slot also shows in scripts under its special name, such as __len__.
type Spec[T Value] struct {
	Doc string
	// New is the call t(args...). Without it, scripts cannot make the type.
	New func(m *Machine, t *Type, args Tuple, kwargs Kwargs) (Value, error)

	Repr func(self T, m *Machine) (string, error)
	Str  func(self T, m *Machine) (string, error)
	Bool func(self T, m *Machine) (bool, error)
	// Hash defaults to identity, unless Compare is set: then the type is unhashable.
	Hash func(self T, m *Machine) (int64, error)

	// Compare handles Eq to GtE. Like Binary and InPlace, it returns
	// NotImplemented for operands that it does not know.
	Compare func(self T, m *Machine, op Op, other Value) (Value, error)
	// Binary is self op other, or other op self if reflected.
	Binary  func(self T, m *Machine, op Op, other Value, reflected bool) (Value, error)
	InPlace func(self T, m *Machine, op Op, other Value) (Value, error)
	// Unary handles USub, UAdd and Invert, and may return NotImplemented.
	Unary func(self T, m *Machine, op Op) (Value, error)
	// Ops lists the operators that show as special methods; nil means all but @.
	Ops []Op

	Len      func(self T, m *Machine) (int, error)
	Contains func(self T, m *Machine, item Value) (bool, error)
	GetItem  func(self T, m *Machine, key Value) (Value, error)
	SetItem  func(self T, m *Machine, key, value Value) error
	DelItem  func(self T, m *Machine, key Value) error
	// Iter is not needed if T is itself an [Iterator].
	Iter func(self T, m *Machine) (Iterator, error)
	Call func(self T, m *Machine, args Tuple, kwargs Kwargs) (Value, error)

	// GetAttr is asked for attributes found nowhere else; nil, nil means none.
	GetAttr func(self T, m *Machine, name string) (Value, error)
	// Methods also holds the special methods that have no slot, such as
	// __format__, __abs__, __index__, __float__, __reversed__ and __enter__.
	Methods []Method[T]
	// ClassMethods receive the type as self. They serve as static methods too.
	ClassMethods []Method[*Type]
	Fields       []Field[T]
	// Constants are plain class attributes.
	Constants map[string]Value
}

// A Method is a function of a Go-defined type. See [NewBuiltin] for Signature,
// which leaves out self.
type Method[T Value] struct {
	Signature string
	Func      func(self T, m *Machine, args Tuple, kwargs Kwargs) (Value, error)
}

// A Field is a computed attribute. It is read-only unless Set is given.
type Field[T Value] struct {
	Name string
	Get  func(self T, m *Machine) (Value, error)
	Set  func(self T, m *Machine, value Value) error
}

// Define gives t its behaviour. Call it from an init function, which avoids
// initialisation cycles and costs nothing: spec runs when t is first used.
//
//	var LockType = object.NewType("_thread.lock")
//
//	func init() {
//		object.Define(LockType, func() object.Spec[*Lock] {
//			return object.Spec[*Lock]{Methods: []object.Method[*Lock]{
//				{Signature: "acquire(blocking=True, timeout=-1)", Func: (*Lock).acquire},
//			}}
//		})
//	}
func Define[T Value](t *Type, spec func() Spec[T]) {
	t.define = func() {
		s := spec()
		t.slots = s.slots()
		t.members = s.members(t)
		t.exposeSlots(s.Ops)
	}
}

// slots is a Spec with the receiver's Go type erased.
type slots struct {
	new      func(*Machine, *Type, Tuple, Kwargs) (Value, error)
	repr     func(Value, *Machine) (string, error)
	str      func(Value, *Machine) (string, error)
	truth    func(Value, *Machine) (bool, error)
	hash     func(Value, *Machine) (int64, error)
	compare  func(Value, *Machine, Op, Value) (Value, error)
	binary   func(Value, *Machine, Op, Value, bool) (Value, error)
	inPlace  func(Value, *Machine, Op, Value) (Value, error)
	unary    func(Value, *Machine, Op) (Value, error)
	length   func(Value, *Machine) (int, error)
	contains func(Value, *Machine, Value) (bool, error)
	getItem  func(Value, *Machine, Value) (Value, error)
	setItem  func(Value, *Machine, Value, Value) error
	delItem  func(Value, *Machine, Value) error
	iter     func(Value, *Machine) (Iterator, error)
	next     func(Value, *Machine) (Value, error)
	call     func(Value, *Machine, Tuple, Kwargs) (Value, error)
	getAttr  func(Value, *Machine, string) (Value, error)
}

func (s *Spec[T]) slots() slots {
	e := slots{
		new: s.New, repr: erase0(s.Repr), str: erase0(s.Str), truth: erase0(s.Bool), hash: erase0(s.Hash),
		compare: erase2(s.Compare), inPlace: erase2(s.InPlace), unary: erase1(s.Unary),
		length: erase0(s.Len), contains: erase1(s.Contains), getItem: erase1(s.GetItem),
		iter: erase0(s.Iter), call: erase2(s.Call), getAttr: erase1(s.GetAttr),
	}
	if f := s.Binary; f != nil {
		e.binary = func(v Value, m *Machine, op Op, y Value, reflected bool) (Value, error) {
			return f(v.(T), m, op, y, reflected)
		}
	}
	if f := s.SetItem; f != nil {
		e.setItem = func(v Value, m *Machine, key, x Value) error { return f(v.(T), m, key, x) }
	}
	if f := s.DelItem; f != nil {
		e.delItem = func(v Value, m *Machine, key Value) error { return f(v.(T), m, key) }
	}
	if _, ok := any(*new(T)).(Iterator); ok {
		e.iter = func(v Value, _ *Machine) (Iterator, error) { return v.(Iterator), nil }
		e.next = func(v Value, m *Machine) (Value, error) { return v.(Iterator).Next(m) }
	}
	return e
}

func (s *Spec[T]) members(t *Type) map[string]Value {
	members := map[string]Value{"__doc__": None}
	if s.Doc != "" {
		members["__doc__"] = Str(s.Doc)
	}
	for name, v := range s.Constants {
		members[name] = v
	}
	for _, method := range s.Methods {
		d := newGoMethod(t, method.Signature, erase2(method.Func))
		members[d.sig.name] = d
	}
	for _, method := range s.ClassMethods {
		d := newGoMethod(t, method.Signature, erase2(method.Func))
		d.onClass = true
		members[d.sig.name] = d
	}
	for _, f := range s.Fields {
		d := &goField{owner: t, name: f.Name, get: erase0(f.Get)}
		if f.Set != nil {
			d.set = func(v Value, m *Machine, x Value) error { return f.Set(v.(T), m, x) }
		}
		members[f.Name] = d
	}
	return members
}

func erase0[T Value, R any](f func(T, *Machine) (R, error)) func(Value, *Machine) (R, error) {
	if f == nil {
		return nil
	}
	return func(v Value, m *Machine) (R, error) { return f(v.(T), m) }
}

func erase1[T Value, A, R any](f func(T, *Machine, A) (R, error)) func(Value, *Machine, A) (R, error) {
	if f == nil {
		return nil
	}
	return func(v Value, m *Machine, a A) (R, error) { return f(v.(T), m, a) }
}

func erase2[T Value, A, B, R any](f func(T, *Machine, A, B) (R, error)) func(Value, *Machine, A, B) (R, error) {
	if f == nil {
		return nil
	}
	return func(v Value, m *Machine, a A, b B) (R, error) { return f(v.(T), m, a, b) }
}
