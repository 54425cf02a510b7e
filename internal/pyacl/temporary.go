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
	source, known := a.temporaries[caller.Frame]
	if !known {
		if !c.m.ReachesStorage(storage) {
			source = c.computedArgument(caller.Frame)
		}
		if a.temporaries == nil {
			a.temporaries = map[object.Frame]string{}
		}
		a.temporaries[caller.Frame] = source
	}
	if source != "" {
		_, base := split(c.f.name)
		c.warn(runtime.KindDanglingHostPointer,
			fmt.Sprintf("%s takes the address of a temporary, which CPython frees as soon as the call returns", base),
			fmt.Sprintf("write `kept = %s` first, pass `kept`, and keep it until the last use of the address", source))
	}
}

// computedArgument returns the source of this call's argument if it may compute
// a new object, and otherwise "". A literal, for one, lives as long as its code.
func (c *call) computedArgument(at object.Frame) string {
	file, err := parse.Text(at.File, c.m.Source(at.File))
	if err != nil {
		return ""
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
	if innermost == nil || !computes(innermost.Args[0]) {
		return ""
	}
	span := innermost.Args[0].Range()
	text := []rune(c.m.SourceLine(at.File, int(span.Start.Line)))
	if span.End.Line != span.Start.Line || int(span.End.Col)-1 > len(text) {
		return "..."
	}
	return string(text[span.Start.Col-1 : span.End.Col-1])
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
