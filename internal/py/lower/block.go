package lower

// This file lowers try and with, whose parts run as closures.

import (
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// block emits a closure whose body write emits, adds its exits to e, and returns it.
func (l *lowerer) block(e *exits, params []string, write func()) syntax.Expr {
	outer := l.frame
	l.frame = new(frame)
	body := l.capture(func() {
		write()
		l.emitSignal(Next)
	})
	*e = exits{e.returns || l.frame.returns, e.breaks || l.frame.breaks, e.continues || l.frame.continues}
	l.frame = outer
	name := l.fresh(object.Generated + l.scope.name)
	l.emitClosure(l.def(name, params, body))
	return l.ident(name)
}

// emitClosure emits a def ahead of any loops, so that it is made once. Being early
// is safe, because closures share variables and not values.
func (l *lowerer) emitClosure(def syntax.Stmt) {
	out := l.out
	if l.frame.loop != nil {
		out = l.frame.beforeLoops
	}
	*out = append(*out, def)
}

// runBlocks emits the call of a helper that runs blocks, and follows their exits.
func (l *lowerer) runBlocks(kind Kind, s parse.Stmt, e exits, operands ...syntax.Expr) {
	gen := l.constant(nil)
	if l.yields(s) {
		gen = l.ident(generatorVar)
	}
	call := l.call(l.helper(Helper{Kind: kind}), append([]syntax.Expr{gen}, operands...)...)
	if e == (exits{}) {
		l.emitExpr(call)
		return
	}
	result := l.keep(call)
	ended := func(jump Jump) syntax.Expr { return l.index(l.signal(jump), l.expr(result)) }
	if e.breaks {
		l.emitIf(ended(Break), l.capture(func() { l.endStatement(); l.jump(Break) }), nil)
	}
	if e.continues {
		l.emitIf(ended(Continue), l.capture(func() { l.endStatement(); l.jump(Continue) }), nil)
	}
	if e.returns {
		l.emitIf(l.unary(syntax.NOT, ended(Next)), l.capture(func() { l.emitReturn(l.expr(result)) }), nil)
	}
}

func (l *lowerer) try(s *parse.Try) {
	var e exits
	plain := func(list []parse.Stmt) syntax.Expr { return l.block(&e, nil, func() { l.stmts(list) }) }
	if len(s.Finally) > 0 {
		guarded := s.Body
		if len(s.Handlers) > 0 {
			inner := *s
			inner.Finally = nil
			guarded = []parse.Stmt{&inner}
		}
		body, final := plain(guarded), plain(s.Finally)
		l.runBlocks(Finally, s, e, body, final)
		return
	}
	body := plain(s.Body)
	handlers := l.block(&e, []string{catchVar}, func() {
		if s.Star {
			l.starHandlers(s.Handlers)
		} else {
			l.stmts(l.handlers(s.Handlers))
		}
	})
	orelse := l.constant(nil)
	if len(s.Else) > 0 {
		orelse = plain(s.Else)
	}
	l.runBlocks(Try, s, e, body, handlers, orelse)
}

// The parameters of the blocks that take one.
const (
	catchVar   = object.Generated + "catch"
	enteredVar = object.Generated + "entered"
)

// handlers rewrites except clauses as a chain of if statements.
func (l *lowerer) handlers(clauses []*parse.ExceptHandler) []parse.Stmt {
	if len(clauses) == 0 {
		return []parse.Stmt{&customStmt{lower: func() { l.emitSignal(Unhandled) }}}
	}
	h := clauses[0]
	if h.Type == nil {
		return h.Body
	}
	catches := &customExpr{lower: func() syntax.Expr { return l.use1(Helper{Kind: Catches}, l.expr(h.Type)) }}
	return []parse.Stmt{&parse.If{Span: h.Span, Test: catches, Body: l.handlerBody(h), Else: l.handlers(clauses[1:])}}
}

func (l *lowerer) handlerBody(h *parse.ExceptHandler) []parse.Stmt {
	if h.Name == "" {
		return h.Body
	}
	bind := &customStmt{lower: func() { l.emitExpr(l.index(l.ident(catchVar), l.ref(h.Name))) }}
	return append([]parse.Stmt{bind}, h.Body...)
}

func (l *lowerer) starHandlers(clauses []*parse.ExceptHandler) {
	operands := []syntax.Expr{l.constant(nil)}
	for _, h := range clauses {
		var e exits
		classes := l.block(new(exits), nil, func() { l.emitReturn(l.expr(h.Type)) })
		operands = append(operands, classes, l.block(&e, []string{catchVar}, func() { l.stmts(l.handlerBody(h)) }))
		if l.yields(h) {
			l.unsupported(h, "yield in an except* clause")
		} else if e != (exits{}) {
			l.errorf(h, "'break', 'continue' and 'return' cannot appear in an except* block")
		}
	}
	if len(operands) > maxDirectArgs {
		l.unsupported(clauses[0], "so many except* clauses")
	}
	l.emitExpr(l.call(l.helper(Helper{Kind: ExceptStar}), operands...))
}

func (l *lowerer) with(s *parse.With) {
	if s.Async {
		l.unsupported(s, "async with")
	}
	item, body := s.Items[0], s.Body
	if len(s.Items) > 1 {
		body = []parse.Stmt{&parse.With{Span: s.Span, Items: s.Items[1:], Body: body}}
	}
	if item.Target != nil {
		entered := &customExpr{lower: func() syntax.Expr { return l.ident(enteredVar) }}
		body = append([]parse.Stmt{assignTo(item.Target, entered)}, body...)
	}
	if item.Target == nil && l.Counted {
		body = append([]parse.Stmt{&customStmt{lower: func() {}}}, body...) // its end releases what __enter__ returned
	}
	manager := l.expr(item.Context)
	if l.yields(s) {
		manager = l.choose(l.running(), manager, l.constant(nil))
	}
	var e exits
	block := l.block(&e, []string{enteredVar}, func() { l.stmts(body) })
	l.runBlocks(With, s, e, manager, block)
}
