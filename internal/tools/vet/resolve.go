package vet

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// The functions of numpy, and the methods of an array, that always give an array.
const (
	arrayMakers  = "arange array asarray ascontiguousarray concatenate empty empty_like frombuffer fromfile full ones ones_like stack zeros zeros_like"
	arrayMethods = "astype copy flatten ravel reshape squeeze transpose"
)

// resolve works out what e stands for, and reports a link that is missing.
func (s scan) resolve(e parse.Expr) thing {
	t, seen := s.resolved[e]
	if !seen {
		s.resolved[e] = thing{} // against a = b; b = a
		t = s.infer(e)
		s.resolved[e] = t
	}
	return t
}

func (s scan) infer(e parse.Expr) thing {
	switch e := e.(type) {
	case *parse.Name:
		return s.variable(e)
	case *parse.Attribute:
		if e.Ctx == parse.Read && !s.guards.probed[e.Attr] && !s.guards.covers(e, object.AttributeError) {
			return s.attribute(e)
		}
	case *parse.Call:
		if fn, ok := e.Func.(*parse.Attribute); ok {
			owner := s.resolve(fn.Value)
			return thing{array: owner.value != nil && owner.name == "numpy" && listed(arrayMakers, fn.Attr) ||
				owner.array && listed(arrayMethods, fn.Attr)}
		}
	}
	return thing{}
}

// variable follows a name that only imports bind, or one assignment. Assignments
// such as a = a.reshape(n) do not count, since an array stays one.
func (s scan) variable(name *parse.Name) thing {
	bindings := s.scopes[name].lookup(name.ID)
	if len(bindings) == 0 {
		if s.global[name] && !s.defines(name.ID, map[*file]bool{}) {
			return thing{value: s.s.Engine.Lookup(name.ID)}
		}
		return thing{}
	}
	if !slices.ContainsFunc(bindings, func(b binding) bool { return !b.imported }) {
		return s.aliases[name.ID]
	}
	if bindings[0].value == nil || slices.ContainsFunc(bindings[1:], func(b binding) bool { return !reshapes(b.value, name.ID) }) {
		return thing{}
	}
	return s.resolve(bindings[0].value)
}

func reshapes(e parse.Expr, name string) bool {
	call, ok := e.(*parse.Call)
	if !ok {
		return false
	}
	method, ok := strings.CutPrefix(dotted(call.Func), name+".")
	return ok && listed(arrayMethods, method)
}

// arrayMember asks a real array for an attribute.
func (s scan) arrayMember(at parse.Node, name string) {
	numpy, err := s.m.Import("numpy")
	if err != nil {
		return
	}
	if sample, err := s.m.CallMethod(numpy, "zeros", object.Tuple{}); err == nil {
		_, err = s.m.GetAttr(sample, name)
		if e := object.AsException(err); e != nil && e.Unsupported {
			s.report(at, true, s.m.Message(e))
		}
	}
}

func listed(words, word string) bool { return slices.Contains(strings.Fields(words), word) }
