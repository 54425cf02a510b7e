package vm

// This file is an optimisation, and a thread means the same without it.
//
// A lowered expression is a tree of helpers, and the VM spends longer getting
// from one helper to the next than the helpers spend working. So in code that
// may repeat, each expression becomes a single helper, a formula, that calls the
// others directly. Only an expression on one line is fused, to keep tracebacks exact.

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

type fuser struct {
	m       *object.Machine
	helpers tuple // the unit's, then the formulas
	slots   []*slot
	read    []syntax.Expr // the variables that formulas in the current def read
}

// A formula is a helper, used as +H, that evaluates a whole expression.
type formula struct {
	object.Base
	m    *object.Machine
	eval eval
}

func (f *formula) Unary(syntax.Token) (value, error) {
	result, err := f.eval(f.m.Thread().VM().DebugFrame(0))
	if err != nil {
		return nil, f.m.ToVM(err)
	}
	return result, nil
}

// def fuses the body of a function, which is hot if it may run many times.
func (f *fuser) def(def *syntax.DefStmt, hot bool) {
	outer := f.read
	f.read = nil
	f.stmts(def.Body, hot)
	if f.read != nil {
		// Naming the variables in dead code has Starlark give them their slots.
		mention := &syntax.TupleExpr{Lparen: def.Def, List: f.read, Rparen: def.Def}
		def.Body = append(def.Body, &syntax.ReturnStmt{Return: def.Def}, &syntax.ExprStmt{X: mention})
	}
	f.read = outer
}

func (f *fuser) stmts(list []syntax.Stmt, hot bool) {
	for i, s := range list {
		switch s := s.(type) {
		case *syntax.DefStmt:
			f.def(s, true)
		case *syntax.ForStmt:
			f.expr(&s.X, hot)
			f.stmts(s.Body, true)
		case *syntax.WhileStmt:
			f.expr(&s.Cond, true)
			f.stmts(s.Body, true)
		case *syntax.IfStmt:
			f.expr(&s.Cond, hot)
			f.stmts(s.True, hot)
			f.stmts(s.False, hot)
		case *syntax.ReturnStmt:
			f.expr(&s.Result, hot)
		case *syntax.ExprStmt:
			f.expr(&s.X, hot)
		case *syntax.AssignStmt:
			if hot && isStore(s.LHS) && f.fusable(s.LHS, s.OpPos.Line) && f.fusable(s.RHS, s.OpPos.Line) {
				list[i] = &syntax.ExprStmt{X: f.formula(f.store(s.LHS, f.compile(s.RHS)), s.OpPos)}
			} else {
				f.expr(&s.RHS, hot)
			}
		}
	}
}

// isStore reports whether a helper carries out the assignment to target.
func isStore(target syntax.Expr) bool {
	switch target.(type) {
	case *syntax.DotExpr, *syntax.IndexExpr:
		return true
	}
	return false
}

// expr fuses *e, or failing that its operands.
func (f *fuser) expr(e *syntax.Expr, hot bool) {
	if !hot || f.isLeaf(*e) {
		return
	}
	pos, operands := parts(*e)
	if f.fusable(*e, pos.Line) {
		*e = f.formula(f.compile(*e), pos)
		return
	}
	for _, operand := range operands {
		f.expr(operand, hot)
	}
}

func (f *fuser) formula(e eval, pos syntax.Position) syntax.Expr {
	f.helpers = append(f.helpers, &formula{m: f.m, eval: e})
	name := &syntax.Ident{NamePos: pos, Name: lower.HelperName(len(f.helpers) - 1)}
	return &syntax.UnaryExpr{OpPos: pos, Op: syntax.PLUS, X: name}
}

// helper returns the helper that e names, or nil.
func (f *fuser) helper(e syntax.Expr) value {
	if name, ok := e.(*syntax.Ident); ok {
		if i, ok := lower.HelperIndex(name.Name); ok {
			return f.helpers[i]
		}
	}
	return nil
}

// isLeaf reports whether e is a constant or a variable.
func (f *fuser) isLeaf(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Ident, *syntax.Literal:
		return true
	case *syntax.DotExpr:
		return f.isLeaf(e.X)
	case *syntax.UnaryExpr:
		switch f.helper(e.X).(type) {
		case *global, *nullary:
			return true
		}
	}
	return false
}

// fusable reports whether all that can fail in e is on a line, and runs no blocks.
func (f *fuser) fusable(e syntax.Expr, line int32) bool {
	switch e := e.(type) {
	case *syntax.Literal:
		return true
	case *syntax.Ident:
		h := f.helper(e)
		_, runsBlocks := h.(*statement)
		return !runsBlocks && (h != nil || e.NamePos.Line == line)
	}
	pos, operands := parts(e)
	for _, operand := range operands {
		if !f.fusable(*operand, line) {
			return false
		}
	}
	return pos.Line == line
}

// parts returns the position and the operands of an operation that lowering makes.
func parts(e syntax.Expr) (pos syntax.Position, operands []*syntax.Expr) {
	var list []syntax.Expr
	switch e := e.(type) {
	case *syntax.UnaryExpr:
		return e.OpPos, []*syntax.Expr{&e.X}
	case *syntax.DotExpr:
		return e.Dot, []*syntax.Expr{&e.X}
	case *syntax.BinaryExpr:
		return e.OpPos, []*syntax.Expr{&e.X, &e.Y}
	case *syntax.IndexExpr:
		return e.Lbrack, []*syntax.Expr{&e.X, &e.Y}
	case *syntax.CondExpr:
		return e.If, []*syntax.Expr{&e.Cond, &e.True, &e.False}
	case *syntax.CallExpr:
		pos, operands, list = e.Lparen, []*syntax.Expr{&e.Fn}, e.Args
	case *syntax.TupleExpr:
		pos, list = e.Lparen, e.List
	}
	for i := range list {
		operands = append(operands, &list[i])
	}
	return pos, operands
}

// A slot is a VM variable that a formula reads, through the debugger interface.
type slot struct {
	name  *syntax.Ident
	scope resolve.Scope
	index int
}

func (f *fuser) slot(name *syntax.Ident) *slot {
	s := &slot{name: name}
	f.slots, f.read = append(f.slots, s), append(f.read, name)
	return s
}

// locateSlots is called once Starlark has resolved the program.
func (f *fuser) locateSlots() {
	for _, s := range f.slots {
		binding := s.name.Binding.(*resolve.Binding)
		s.scope, s.index = binding.Scope, binding.Index
	}
}

func (s *slot) get(frame starlark.DebugFrame) (v value, _ error) {
	if s.scope == resolve.Free {
		_, v = frame.Callable().(*starlark.Function).FreeVar(s.index)
	} else if _, v = frame.Local(s.index); s.scope == resolve.Cell {
		v = object.OpenVMCell(v)
	}
	if v == nil {
		return nil, object.Unbound(s.name.Name)
	}
	return v, nil
}
