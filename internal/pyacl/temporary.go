package pyacl

// Without reference counts, a temporary is recognised by looking for another
// way to reach its bytes. That search is slow, but its answer belongs to the
// expression and its callers, so it is made once for each.

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/runtime"
)

// A taking is a call in the source that takes an address.
type taking struct {
	temporary map[site.ID]bool // by call stack: a helper may copy for one caller alone
	source    string           // of its argument, if that may compute a new object
	parsed    bool
	local     string // the variable, if the call returns its address
}

// mostStacks bounds the searches for one taking.
const mostStacks = 32

// checkTemporary warns if nothing but the running call holds storage.
func (c *call) checkTemporary(storage *object.Storage) {
	caller := c.m.Caller()
	if caller == nil {
		return
	}
	a := &c.addresses
	t := a.takings[caller.Frame]
	if t == nil {
		if a.takings == nil {
			a.takings = map[object.Frame]*taking{}
		}
		t = &taking{temporary: map[site.ID]bool{}, local: c.returnedLocal(caller.Frame)}
		a.takings[caller.Frame] = t
	}
	stack := c.m.Site()
	temporary, known := t.temporary[stack]
	if !known && len(t.temporary) < mostStacks {
		if t.local != "" {
			temporary = !c.m.StorageOutlivesCall(storage)
		} else {
			temporary = !c.m.ReachesStorage(storage)
		}
		if t.temporary[stack] = temporary; temporary && !t.parsed {
			t.source, t.parsed = c.computedArgument(caller.Frame), true
		}
	}
	switch {
	case !temporary:
	case t.local != "":
		c.Report(runtime.KindDanglingHostPointer,
			fmt.Sprintf("the address of `%s` is returned, and CPython frees that object as the function returns", t.local),
			fmt.Sprintf("return `%s` too, and keep it while the address is in use", t.local))
	case t.source != "":
		c.Report(runtime.KindDanglingHostPointer,
			"the address of a temporary is taken, and CPython frees that object at once",
			fmt.Sprintf("write `kept = %s` first, take the address of `kept`, and keep it while the address is in use", t.source))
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
		if span := n.Range(); span.Start.Line <= line && line <= span.End.Line {
			if e := c.operandOf(n); e != nil && (operand == nil || span.Start.Line < line || span.Start.Col <= col) { // the last to start, of several on a line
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
	_, base := acl.Split(c.f.Name)
	switch n := n.(type) {
	case *parse.Call:
		if len(n.Args) == 1 && c.calleeName(n.Func) == base {
			return n.Args[0]
		}
	case *parse.Attribute:
		if inner, ok := n.Value.(*parse.Attribute); ok && base == "numpy_to_ptr" && inner.Attr == "ctypes" && n.Attr == "data" {
			return inner.Value
		}
	}
	return nil
}

// calleeName returns the last name in e, or that of the built-in for which it is an alias.
func (c *call) calleeName(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Attribute:
		return e.Attr
	case *parse.Name:
		for name, v := range c.m.Variables {
			if builtin, ok := v.(*object.Builtin); ok && name == e.ID {
				return builtin.Name()
			}
		}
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
