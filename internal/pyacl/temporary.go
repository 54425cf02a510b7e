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
		c.warn(runtime.KindDanglingHostPointer,
			"the address of a temporary is taken, and CPython frees that object at once",
			fmt.Sprintf("write `kept = %s` first, take the address of `kept`, and keep it while the address is in use", source))
	}
}

// computedArgument returns the source of this call's argument if it may compute
// a new object, and otherwise "". A literal, for one, lives as long as its code.
func (c *call) computedArgument(at object.Frame) string {
	file, err := parse.Text(at.File, c.m.Source(at.File))
	if err != nil {
		return ""
	}
	var operand parse.Expr
	line, col := int32(at.Line), int32(at.Col)
	parse.WalkAll(file.Body, func(n parse.Node) bool {
		if e, span := c.operandOf(n), n.Range(); e != nil && span.Start.Line <= line && line <= span.End.Line {
			if operand == nil || span.Start.Line < line || span.Start.Col <= col { // the last to start, of several on a line
				operand = e
			}
		}
		return true
	})
	if operand == nil || !computes(operand) {
		return ""
	}
	span := operand.Range()
	text := []rune(c.m.SourceLine(at.File, int(span.Start.Line)))
	if span.End.Line != span.Start.Line || int(span.End.Col)-1 > len(text) {
		return "..."
	}
	return string(text[span.Start.Col-1 : span.End.Col-1])
}

// operandOf returns x if n takes its address, as a call of this function or as x.ctypes.data.
func (c *call) operandOf(n parse.Node) parse.Expr {
	_, base := split(c.f.name)
	switch n := n.(type) {
	case *parse.Call:
		if lastName(n.Func) == base && len(n.Args) == 1 {
			return n.Args[0]
		}
	case *parse.Attribute:
		if inner, ok := n.Value.(*parse.Attribute); ok && base == "numpy_to_ptr" && inner.Attr == "ctypes" && n.Attr == "data" {
			return inner.Value
		}
	}
	return nil
}

func lastName(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Attribute:
		return e.Attr
	case *parse.Name:
		return e.ID
	}
	return ""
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
