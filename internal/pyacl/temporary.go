package pyacl

// Without reference counts, a temporary is recognised by looking for another
// way to reach its bytes. That search is slow, but its answer belongs to the
// expression, so it is made once for each call in the source.

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/runtime"
)

// checkTemporary warns if nothing but the running call holds storage.
func (c *call) checkTemporary(storage *object.Storage) {
	caller := c.m.Caller()
	if caller == nil {
		return
	}
	a := &c.addresses
	temporary, known := a.temporaries[caller.Frame]
	if !known {
		temporary = !held(c.m, storage) && c.makesItsArgument(caller.Frame)
		if a.temporaries == nil {
			a.temporaries = map[object.Frame]bool{}
		}
		a.temporaries[caller.Frame] = temporary
	}
	if temporary {
		_, base := split(c.f.name)
		name := c.f.params[0].name
		c.warn(runtime.KindDanglingHostPointer,
			fmt.Sprintf("%s is given a temporary, which CPython frees as soon as the call returns", base),
			fmt.Sprintf("keep the object in a variable until the copy is done: %s = ...; ptr = %s(%s)", name, c.f.name, name))
	}
}

// held reports whether the script can reach storage from its variables or modules.
func held(m *object.Machine, storage *object.Storage) bool {
	s := search{target: unsafe.Pointer(storage), seen: map[visit]bool{}}
	for _, v := range m.Variables {
		if buffer, ok := v.(object.Buffer); ok && buffer.Buffer().Storage == storage {
			return true
		}
		s.queue = append(s.queue, reflect.ValueOf(v))
	}
	s.queue = append(s.queue, reflect.ValueOf(m.Modules))
	return s.run()
}

// A search follows Go pointers, so that it needs no help from each type of value.
type search struct {
	target unsafe.Pointer
	queue  []reflect.Value
	seen   map[visit]bool
}

type visit struct {
	at  unsafe.Pointer
	len int
	typ reflect.Type
}

// run reports whether the target was found. In a heap too large to search, it
// assumes so: no warning is better than a false one.
func (s *search) run() bool {
	const budget = 1 << 20
	for next := 0; next < len(s.queue); next++ {
		if len(s.queue) > budget || s.expand(s.queue[next]) {
			return true
		}
	}
	return false
}

func (s *search) expand(v reflect.Value) (found bool) {
	switch v.Kind() {
	case reflect.Interface:
		s.push(v.Elem())
	case reflect.Pointer:
		if v.UnsafePointer() == s.target {
			return true
		}
		if !v.IsNil() && holdsValues(v.Type().Elem()) && s.first(v, 0) {
			s.push(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			// Types written in Go are shared between interpreters. What a class holds is behind a pointer.
			if field := v.Field(i); v.Type() != reflect.TypeFor[object.Type]() || field.Kind() == reflect.Pointer {
				s.push(field)
			}
		}
	case reflect.Slice, reflect.Array:
		if mayPoint(v.Type().Elem().Kind()) && (v.Kind() == reflect.Array || s.first(v, v.Len())) {
			for i := range v.Len() {
				s.push(v.Index(i))
			}
		}
	case reflect.Map:
		if s.first(v, 0) {
			for key, value := range v.Seq2() {
				s.push(key)
				s.push(value)
			}
		}
	}
	return false
}

func (s *search) push(v reflect.Value) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if mayPoint(v.Kind()) && v.Type() != reflect.TypeFor[object.Int]() {
		s.queue = append(s.queue, v)
	}
}

func (s *search) first(v reflect.Value, n int) bool {
	key := visit{v.UnsafePointer(), n, v.Type()}
	was := s.seen[key]
	s.seen[key] = true
	return !was
}

func mayPoint(k reflect.Kind) bool {
	switch k {
	case reflect.Interface, reflect.Pointer, reflect.Struct, reflect.Slice, reflect.Array, reflect.Map:
		return true
	}
	return false
}

// holdsValues keeps the search among script values: away from the interpreter's
// own state, and from anything that other goroutines may be changing.
func holdsValues(t reflect.Type) bool {
	switch pkg := t.PkgPath(); {
	case t == reflect.TypeFor[object.Machine](), t == reflect.TypeFor[object.Thread]():
		return false
	default:
		return pkg == "" || strings.Contains(pkg, "/internal/py/") && !strings.HasSuffix(pkg, "/parse") ||
			strings.HasSuffix(pkg, "/internal/numpy") || strings.HasSuffix(pkg, "/internal/ndarray")
	}
}

// makesItsArgument reports whether the source at a place computes a new object
// for this function. A literal, for one, lives as long as its code.
func (c *call) makesItsArgument(at object.Frame) bool {
	file, err := parse.Text(at.File, c.m.Source(at.File))
	if err != nil {
		return false
	}
	var innermost *parse.Call
	line, col := int32(at.Line), int32(at.Col)
	parse.WalkAll(file.Body, func(n parse.Node) bool {
		if call, ok := n.(*parse.Call); ok && c.isCalledBy(call) && call.Start.Line <= line && line <= call.End.Line {
			if innermost == nil || call.Start.Line < line || call.Start.Col <= col {
				innermost = call
			}
		}
		return true
	})
	return innermost != nil && computes(innermost.Args[0])
}

func (c *call) isCalledBy(call *parse.Call) bool {
	var name string
	switch callee := call.Func.(type) {
	case *parse.Attribute:
		name = callee.Attr
	case *parse.Name:
		name = callee.ID
	}
	_, base := split(c.f.name)
	return name == base && len(call.Args) == 1
}

// computes reports whether an expression does more than name a value or fold constants.
func computes(e parse.Expr) bool {
	switch e := e.(type) {
	case *parse.Name, *parse.Starred:
		return false
	case *parse.IfExp:
		return computes(e.Body) && computes(e.Else)
	}
	variable := false
	parse.Walk(e, func(n parse.Node) bool {
		_, isName := n.(*parse.Name)
		_, isCall := n.(*parse.Call)
		variable = variable || isName || isCall
		return true
	})
	return variable
}
