package object

// This file searches the values that a script can still reach.

import (
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// TempStem starts the names of the temporaries that lowering makes.
const TempStem = "t"

// Captures is embedded in a Go type that keeps script values in a closure, where
// no search can see them. Such a value counts as holding all that it was made from.
type Captures struct {
	receiver Value
	args     Tuple
}

func (c *Captures) captures() *Captures { return c }

// noteCaptures is given the result of Go code, and that code's operands.
func noteCaptures(result, receiver Value, args Tuple) {
	if holder, ok := result.(interface{ captures() *Captures }); ok {
		if c := holder.captures(); c.receiver == nil {
			c.receiver, c.args = receiver, args
		}
	}
}

// Reachable reports whether the script's variables lead to v, which must not be
// a number, a string or a tuple. m may be nil.
func (m *Machine) Reachable(v Value) bool { return m == nil || len(m.unreachable([]Value{v})) == 0 }

// ReachesStorage reports whether they lead to a [Buffer] whose bytes are in storage.
func (m *Machine) ReachesStorage(storage *Storage) bool {
	s := m.newSearch()
	s.wanted = map[any]bool{storage: true}
	s.fromVariables()
	return len(s.wanted) == 0
}

// StorageOutlivesCall is ReachesStorage without the variables of the running call.
func (m *Machine) StorageOutlivesCall(storage *Storage) bool {
	s := m.newSearch()
	s.wanted, s.returning = map[any]bool{storage: true}, true
	s.fromVariables()
	return len(s.wanted) == 0
}

// unreachable returns those of values that the script cannot reach.
func (m *Machine) unreachable(values []Value) []Value {
	s := m.newSearch()
	s.wanted = make(map[any]bool, len(values))
	for _, v := range values {
		s.wanted[v] = true
	}
	s.fromVariables()
	return slices.DeleteFunc(values, func(v Value) bool { return s.seen[v] })
}

// fromVariables searches all that the script holds.
func (s *search) fromVariables() {
	m := s.m
	for _, t := range m.threads {
		s.addThread(t, t == m.Thread())
	}
	if main := m.Loaded("__main__"); main != nil {
		s.add(main.Vars)
	}
	if s.run(); len(s.wanted) > 0 {
		s.add(m.Modules)
		for pinned := range m.exit.pins {
			s.add(*pinned)
		}
		for _, batch := range m.exit.batches {
			s.add(batch)
		}
		s.run()
	}
}

// A search visits values breadth first, so that it finds a variable's own value soon.
type search struct {
	m      *Machine
	seen   map[any]bool
	queue  []Value
	wanted map[any]bool // if not nil, the search ends once it is empty
	// ownership leaves out classes and modules, through which all leads to all.
	ownership bool
	returning bool // leaves out the variables of the running call
}

func (m *Machine) newSearch() *search { return &search{m: m, seen: make(map[any]bool)} }

func (s *search) add(v Value) {
	s.m.exit.work++
	switch v := v.(type) {
	case nil, Int, Float, Str, Bool, starlark.NoneType, *Builtin, *Code:
		return
	case *Type:
		if v == nil || v.class == nil || s.ownership {
			return
		}
	case *Namespace:
		if s.ownership {
			return
		}
	}
	if _, isTuple := v.(Tuple); !isTuple && reflect.TypeOf(v).Kind() != reflect.Pointer {
		return
	}
	if key := identityOf(v); !s.seen[key] {
		s.seen[key] = true
		delete(s.wanted, key)
		if buffer, ok := v.(Buffer); ok {
			delete(s.wanted, buffer.Buffer().Storage)
		}
		s.queue = append(s.queue, v)
	}
}

func (s *search) run() {
	for len(s.queue) > 0 && (s.wanted == nil || len(s.wanted) > 0) {
		v := s.queue[0]
		s.queue = s.queue[1:]
		s.addParts(v)
	}
}

// addThread adds what t's calls hold. Between its statements, the innermost call
// of the running thread has no more use for its temporaries, unless it is a
// comprehension, which builds its result in one.
func (s *search) addThread(t *Thread, running bool) {
	s.addAll(t.held)
	for call := range t.calls {
		running = running && !strings.HasSuffix(call.Func, "comp>")
		for _, frame := range call.parts {
			s.add(frame.Callable())
			if running && s.returning {
				continue
			}
			for i := range frame.NumLocals() {
				if binding, v := frame.Local(i); !running || !strings.HasPrefix(binding.Name, TempStem+Generated) {
					s.add(v)
				}
			}
		}
		running = false
	}
}

func (s *search) addAll(values []Value) {
	for _, v := range values {
		s.add(v)
	}
}

func (s *search) addParts(v Value) {
	switch v := v.(type) {
	case Tuple:
		s.addAll(v)
	case *List:
		s.addAll(v.Elems)
	case *Type:
		s.addAll(typeTuple(v.bases))
		s.addFields(reflect.ValueOf(&v.class.attrs).Elem())
	case *Namespace:
		for _, name := range v.Names() {
			s.add(v.Get(name))
		}
	case *starlark.Function:
		for i := range v.NumFreeVars() {
			_, free := v.FreeVar(i)
			s.add(free)
		}
	default:
		s.addFields(reflect.ValueOf(v).Elem())
	}
}

// addFields adds the values stored in r, which is addressable. Reflection spares
// each Go type from listing its parts.
func (s *search) addFields(r reflect.Value) {
	switch r.Kind() {
	case reflect.Interface, reflect.Pointer:
		if !r.IsNil() {
			if v, ok := readField(r).(Value); ok {
				s.add(v)
			}
		}
	case reflect.Struct:
		for i := range r.NumField() {
			s.addFields(r.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if elem := r.Type().Elem().Kind(); elem == reflect.Interface || elem == reflect.Pointer || elem == reflect.Struct {
			for i := range r.Len() {
				s.addFields(r.Index(i))
			}
		}
	}
}
