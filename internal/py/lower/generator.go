package lower

// This file lowers the bodies of generators.
//
// A generator's variables are all cells, and its body is a closure, the step,
// that is called afresh for each element. Each yield has a label, in source
// order. The step's parameter g knows the label to resume at: g[n] is whether that
// is at most n, and g itself is true when the code is running normally. Guards made
// of those tests skip to the yield, where +g resumes and gives what was sent.

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

const generatorVar = object.Generated + "generator"

func (l *lowerer) functionBody(code *object.Code, body []parse.Stmt) {
	if !code.Generator {
		l.stmts(body)
		return
	}
	step := l.fresh(code.Name)
	l.emit(l.def(step, []string{generatorVar}, l.capture(func() { l.stmts(body) })))
	l.emitReturn(l.use1(Helper{Kind: Generator, Data: code}, l.ident(step)))
}

func (l *lowerer) resumesBy(label int) syntax.Expr {
	return l.index(l.ident(generatorVar), l.literal(syntax.INT, int64(label)))
}

func (l *lowerer) running() syntax.Expr { return l.ident(generatorVar) }

// yields reports whether n holds a yield of the current scope.
func (l *lowerer) yields(n parse.Node) (found bool) {
	if !l.scope.generator {
		return false
	}
	parse.Walk(n, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Yield, *parse.YieldFrom:
			found = true
		case *flaggedLoop:
			found = found || l.yieldsIn(n.Body)
		case *parse.FunctionDef, *parse.Lambda:
			return false
		}
		return !found
	})
	return found
}

func (l *lowerer) yieldsIn(list []parse.Stmt) bool {
	return l.scope.generator && slices.ContainsFunc(list, func(s parse.Stmt) bool { return l.yields(s) })
}

// resumable lowers statements that hold a yield.
func (l *lowerer) resumable(list []parse.Stmt) {
	var simple []parse.Stmt
	for _, s := range list {
		simple = append(simple, l.spillStmt(s)...)
	}
	for {
		at := slices.IndexFunc(simple, func(s parse.Stmt) bool { return l.yields(s) })
		if at < 0 {
			l.stmts(simple)
			return
		}
		if at > 0 {
			l.emitIf(l.running(), l.body(simple[:at]), nil)
		}
		lowered := l.capture(func() { l.stmt(simple[at]) })
		if simple = simple[at+1:]; l.yieldsIn(simple) {
			l.emitIf(l.resumesBy(l.scope.labels), lowered, nil)
		} else {
			l.emit(lowered...)
		}
	}
}

// value is like expr, for the whole right side of a statement, where e may be a yield.
func (l *lowerer) value(e parse.Expr) syntax.Expr {
	var kind Kind
	var operand parse.Expr
	switch e := e.(type) {
	case *parse.Yield:
		kind, operand = Yield, e.Value
	case *parse.YieldFrom:
		kind, operand = YieldFrom, e.Value
	default:
		return l.expr(e)
	}
	defer l.at(e)()
	l.scope.labels++
	l.emitIf(l.running(), l.capture(func() {
		l.emitReturn(l.use2(Helper{Kind: kind, N: l.scope.labels}, l.ident(generatorVar), l.exprOrNone(operand)))
	}), nil)
	return l.unary(syntax.PLUS, l.ident(generatorVar))
}

// resumableFor keeps its iterator in a cell, since the VM's would not survive a yield.
func (l *lowerer) resumableFor(s *parse.For, iterator syntax.Expr, finished *parse.Name) {
	kept := l.borrower()
	l.emitIf(l.running(), l.capture(func() { l.bindName(kept.ID, iterator) }), nil)
	if l.Counted {
		base := l.keep(l.use1(Helper{Kind: Anchor}, l.expr(kept)))
		defer func() { l.emitExpr(l.use1(Helper{Kind: Weigh}, l.expr(base))) }()
	}
	element := &customExpr{lower: func() syntax.Expr { return l.unary(syntax.PLUS, l.expr(kept)) }}
	l.emit(&syntax.WhileStmt{
		While: l.pos,
		Cond:  l.choose(l.running(), l.use1(Helper{Kind: Advance}, l.expr(kept)), l.constant(true)),
		Body:  l.loopBody(finished, func() { l.stmts(append([]parse.Stmt{assignTo(s.Target, element)}, s.Body...)) }),
	})
}

// testInBody lowers a while loop whose test yields.
func (l *lowerer) testInBody(s *parse.While, finished *parse.Name) {
	leave := &customStmt{lower: func() { l.emit(&syntax.BranchStmt{Token: syntax.BREAK, TokenPos: l.pos}) }}
	test := &parse.If{Test: &parse.UnaryOp{Op: parse.Not, Operand: s.Test}, Body: []parse.Stmt{leave}}
	l.whileStmt(&parse.While{Test: &parse.Constant{Value: true}, Body: append([]parse.Stmt{test}, s.Body...)}, finished)
}
