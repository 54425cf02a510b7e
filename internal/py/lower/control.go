package lower

import (
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A frame is a VM function being written: a Python scope's own, or a block.
type frame struct {
	loop        *loop          // the innermost loop inside this function, or nil
	beforeLoops *[]syntax.Stmt // where the outermost such loop will go
	exits
}

// exits are the ways that control leaves a block, besides its end.
type exits struct{ returns, breaks, continues bool }

type loop struct {
	finished *parse.Name // the flag that break clears, if there is an else
}

func (l *lowerer) control(s parse.Stmt) {
	switch s := s.(type) {
	case *parse.If:
		l.ifStmt(s)
	case *parse.While:
		l.whileStmt(s, nil)
	case *parse.For:
		l.forStmt(s, nil)
	case *flaggedLoop:
		l.flaggedLoop(s)
	case *parse.Break:
		l.jump(Break)
	case *parse.Continue:
		l.jump(Continue)
	case *parse.Try:
		l.try(s)
	case *parse.With:
		l.with(s)
	case *parse.Match:
		l.stmts(l.rewriteMatch(s))
	}
}

func (l *lowerer) ifStmt(s *parse.If) {
	cond := l.cond(s.Test)
	body := l.body(s.Body)
	if l.yieldsIn(s.Body) || l.yieldsIn(s.Else) {
		cond = l.choose(l.running(), cond, l.resumesBy(l.scope.labels))
	}
	var orelse []syntax.Stmt
	if len(s.Else) > 0 {
		orelse = l.body(s.Else)
	}
	l.emitIf(cond, body, orelse)
}

// A flaggedLoop is a loop whose else clause has been moved after it.
type flaggedLoop struct {
	parse.If // only Body is used, and holds the loop
	finished *parse.Name
}

// splitElse rewrites a loop that has an else clause as one that has none.
func (l *lowerer) splitElse(bare parse.Stmt, orelse []parse.Stmt) []parse.Stmt {
	finished := l.temp(l.scope.generator)
	return []parse.Stmt{
		assignTo(finished, &parse.Constant{Value: true}),
		&flaggedLoop{parse.If{Body: []parse.Stmt{bare}}, finished},
		&parse.If{Test: finished, Body: orelse},
	}
}

func (l *lowerer) flaggedLoop(s *flaggedLoop) {
	defer l.at(s.Body[0])()
	switch bare := s.Body[0].(type) {
	case *parse.While:
		l.whileStmt(bare, s.finished)
	case *parse.For:
		l.forStmt(bare, s.finished)
	}
}

func (l *lowerer) loopBody(finished *parse.Name, write func()) []syntax.Stmt {
	outer := l.frame.loop
	if outer == nil {
		l.frame.beforeLoops = l.out
	}
	l.frame.loop = &loop{finished}
	defer func() { l.frame.loop = outer }()
	return l.capture(write)
}

func (l *lowerer) whileStmt(s *parse.While, finished *parse.Name) {
	if len(s.Else) > 0 {
		l.stmts(l.splitElse(&parse.While{Span: s.Span, Test: s.Test, Body: s.Body}, s.Else))
		return
	}
	if l.yields(s.Test) {
		l.testInBody(s, finished)
		return
	}
	cond := l.cond(s.Test)
	if l.yieldsIn(s.Body) {
		cond = l.choose(l.running(), cond, l.constant(true))
	}
	l.emit(&syntax.WhileStmt{While: l.pos, Cond: cond, Body: l.loopBody(finished, func() { l.stmts(s.Body) })})
}

func (l *lowerer) forStmt(s *parse.For, finished *parse.Name) {
	if len(s.Else) > 0 {
		l.stmts(l.splitElse(&parse.For{Span: s.Span, Target: s.Target, Iter: s.Iter, Body: s.Body, Async: s.Async}, s.Else))
		return
	}
	if s.Async {
		l.unsupported(s, "async for")
	}
	iterator := l.use1(Helper{Kind: Iterate}, l.expr(s.Iter))
	if l.yieldsIn(s.Body) {
		l.resumableFor(s, iterator, finished)
		return
	}
	element := s.Target
	if _, isName := element.(*parse.Name); !isName {
		element = l.temp(false)
	}
	l.emit(&syntax.ForStmt{For: l.pos, Vars: l.target(element), X: iterator, Body: l.loopBody(finished, func() {
		if element != s.Target {
			l.assign(s.Target, l.expr(element))
		}
		l.stmts(s.Body)
	})})
}

// jump emits break or continue. From a block, that is a signal to its parent.
func (l *lowerer) jump(jump Jump) {
	f := l.frame
	switch {
	case f.loop == nil:
		f.breaks = f.breaks || jump == Break
		f.continues = f.continues || jump == Continue
		l.emitSignal(jump)
	case jump == Continue:
		l.emit(&syntax.BranchStmt{Token: syntax.CONTINUE, TokenPos: l.pos})
	default:
		if f.loop.finished != nil {
			l.bindName(f.loop.finished.ID, l.constant(false))
		}
		l.emit(&syntax.BranchStmt{Token: syntax.BREAK, TokenPos: l.pos})
	}
}

func (l *lowerer) emitSignal(jump Jump) {
	l.emit(&syntax.ReturnStmt{Return: l.pos, Result: l.signal(jump)})
}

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
		l.emitIf(ended(Break), l.capture(func() { l.jump(Break) }), nil)
	}
	if e.continues {
		l.emitIf(ended(Continue), l.capture(func() { l.jump(Continue) }), nil)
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
	if s.Star {
		l.unsupported(s.Handlers[0], "except*")
	}
	body := plain(s.Body)
	handlers := l.block(&e, []string{catchVar}, func() { l.stmts(l.handlers(s.Handlers)) })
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
	body := h.Body
	if h.Type == nil {
		return body
	}
	if h.Name != "" {
		bind := &customStmt{lower: func() { l.emitExpr(l.index(l.ident(catchVar), l.ref(h.Name))) }}
		body = append([]parse.Stmt{bind}, body...)
	}
	catches := &customExpr{lower: func() syntax.Expr { return l.use1(Helper{Kind: Catches}, l.expr(h.Type)) }}
	return []parse.Stmt{&parse.If{Span: h.Span, Test: catches, Body: body, Else: l.handlers(clauses[1:])}}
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
	manager := l.expr(item.Context)
	if l.yields(s) {
		manager = l.choose(l.running(), manager, l.constant(nil))
	}
	var e exits
	block := l.block(&e, []string{enteredVar}, func() { l.stmts(body) })
	l.runBlocks(With, s, e, manager, block)
}
