package pyacl

// Without reference counts, a temporary is recognised by looking for another
// way to reach its bytes. That search is slow, but its answer belongs to the
// expression, so it is made once for each call in the source.

import (
	"fmt"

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
		temporary = !c.m.ReachesStorage(storage) && c.makesItsArgument(caller.Frame)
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
