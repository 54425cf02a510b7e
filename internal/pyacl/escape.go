package pyacl

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// returnedLocal returns x if the call at a place is all of a `return` of x's
// address, perhaps with its size, and x is a variable that the function computed.
func (c *call) returnedLocal(at object.Frame) string {
	if !strings.Contains(c.m.SourceLine(at.File, at.Line), "return") {
		return ""
	}
	file, err := parse.Text(at.File, c.m.Source(at.File))
	if err != nil {
		return ""
	}
	local, computed := "", map[string]bool{}
	parse.WalkAll(file.Body, func(n parse.Node) bool {
		span := n.Range()
		switch n := n.(type) {
		case *parse.FunctionDef:
			if int(span.Start.Line) > at.Line || int(span.End.Line) < at.Line {
				return false
			}
			clear(computed)
		case *parse.Assign:
			if name, ok := n.Targets[0].(*parse.Name); ok {
				computed[name.ID] = computes(n.Value)
			}
		case *parse.Return:
			if name := c.soleAddress(n.Value); int(span.Start.Line) == at.Line && computed[name] {
				local = name
			}
		}
		return true
	})
	return local
}

// soleAddress returns x if e is the address of the variable x, alone or in a tuple with sizes.
func (c *call) soleAddress(e parse.Expr) string {
	if tuple, ok := e.(*parse.Tuple); ok {
		others := slices.DeleteFunc(slices.Clone(tuple.Elts), c.isSize)
		if len(others) != 1 {
			return ""
		}
		e = others[0]
	}
	if name, ok := c.operandOf(e).(*parse.Name); ok {
		return name.ID
	}
	return ""
}

func (c *call) isSize(e parse.Expr) bool {
	switch e := e.(type) {
	case *parse.Call:
		return c.calleeName(e.Func) == "len"
	case *parse.Attribute:
		return e.Attr == "size" || e.Attr == "nbytes" || e.Attr == "shape"
	}
	return false
}
