package lower

import (
	"go.starlark.net/syntax"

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
	iterator := l.settled(s.Iter, l.use1(Helper{Kind: Iterate}, l.expr(s.Iter)))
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
		l.endStatement()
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
