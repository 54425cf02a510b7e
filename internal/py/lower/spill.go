package lower

// This file rewrites statements so that a yield is only ever the whole right
// side of one. What Python evaluates before it is kept in temporaries.

import (
	"slices"

	"github.com/aclsh/aclsh/internal/py/parse"
)

type spiller struct {
	*lowerer
	before, after []parse.Stmt
}

// spillStmt returns statements that do what s does. The tree itself is not changed.
func (l *lowerer) spillStmt(s parse.Stmt) []parse.Stmt {
	if !l.yields(s) {
		return []parse.Stmt{s}
	}
	p := &spiller{lowerer: l}
	s = p.stmt(s)
	return append(append(p.before, s), p.after...)
}

func clone[T any](node *T) *T {
	copied := *node
	return &copied
}

func (p *spiller) stmt(s parse.Stmt) parse.Stmt {
	switch s := s.(type) {
	case *parse.ExprStmt:
		return &parse.ExprStmt{Span: s.Span, Value: p.top(s.Value)}
	case *parse.Assign:
		return &parse.Assign{Span: s.Span, Targets: s.Targets, Value: p.top(s.Value)}
	case *parse.AnnAssign:
		if s.Value == nil {
			return new(parse.Pass) // a function does not evaluate its variables' annotations
		}
		return &parse.Assign{Span: s.Span, Targets: []parse.Expr{s.Target}, Value: p.top(s.Value)}
	case *parse.AugAssign:
		target := pinTarget(s.Target, func(e parse.Expr) parse.Expr { return p.keep(p.expr(e)) })
		old := p.keep(target)
		p.add(&parse.AugAssign{Span: s.Span, Target: old, Op: s.Op, Value: p.expr(s.Value)})
		return &parse.Assign{Span: s.Span, Targets: []parse.Expr{target}, Value: old}
	case *parse.Return:
		return &parse.Return{Span: s.Span, Value: p.expr(s.Value)}
	case *parse.Raise:
		s = clone(s)
		p.operands(&s.Exc, &s.Cause)
		return s
	case *parse.Assert:
		s = clone(s)
		s.Test = p.expr(s.Test)
		return s
	case *parse.If:
		s = clone(s)
		s.Test = p.expr(s.Test)
		return s
	case *parse.For:
		s = clone(s)
		s.Iter = p.expr(s.Iter)
		return s
	case *parse.With:
		s = clone(s)
		s.Items = slices.Clone(s.Items)
		s.Items[0] = &parse.WithItem{Context: p.expr(s.Items[0].Context), Target: s.Items[0].Target}
		return s
	}
	return s
}

func (p *spiller) add(s parse.Stmt) { p.before = append(p.before, s) }

// temp returns a variable that lasts until the statement ends.
func (p *spiller) temp() *parse.Name {
	t := p.lowerer.temp(true)
	if p.Counted {
		p.after = append(p.after, forget(t))
	}
	return t
}

// keep evaluates e now.
func (p *spiller) keep(e parse.Expr) parse.Expr {
	if star, ok := e.(*parse.Starred); ok {
		return &parse.Starred{Value: p.keep(&parse.Tuple{Elts: []parse.Expr{star}})}
	}
	t := p.temp()
	p.add(&parse.Assign{Span: e.Range(), Targets: []parse.Expr{t}, Value: e})
	return t
}

// top is like expr, and leaves a yield that is the whole of e in place.
func (p *spiller) top(e parse.Expr) parse.Expr {
	switch e := e.(type) {
	case *parse.Yield:
		return &parse.Yield{Span: e.Span, Value: p.expr(e.Value)}
	case *parse.YieldFrom:
		return &parse.YieldFrom{Span: e.Span, Value: p.expr(e.Value)}
	}
	return p.expr(e)
}

// expr returns e without its yields, which it adds as statements.
func (p *spiller) expr(e parse.Expr) parse.Expr {
	if e == nil || !p.yields(e) {
		return e
	}
	switch e := e.(type) {
	case *parse.Yield, *parse.YieldFrom:
		return p.keep(p.top(e))
	case *parse.IfExp:
		t := p.temp()
		p.add(&parse.If{Test: p.expr(e.Test), Body: []parse.Stmt{assignTo(t, e.Body)}, Else: []parse.Stmt{assignTo(t, e.Else)}})
		return t
	case *parse.BoolOp:
		t := p.keep(p.expr(e.Values[0]))
		rest, test := e.Values[1], t
		if len(e.Values) > 2 {
			rest = &parse.BoolOp{Op: e.Op, Values: e.Values[1:]}
		}
		if e.Op == parse.Or {
			test = &parse.UnaryOp{Op: parse.Not, Operand: t}
		}
		p.add(&parse.If{Test: test, Body: []parse.Stmt{assignTo(t, rest)}})
		return t
	}
	copied, operands := withOperands(e)
	p.operands(operands...)
	return copied
}

// operands frees expressions of yields, keeping their order of evaluation.
func (p *spiller) operands(list ...*parse.Expr) {
	last := -1
	for i, e := range list {
		if *e != nil && p.yields(*e) {
			last = i
		}
	}
	for i, e := range list[:last+1] {
		if *e = p.expr(*e); i < last && !isConstant(*e) {
			*e = p.keep(*e)
		}
	}
}

// withOperands returns a copy of e and the operands that it always evaluates,
// in order. A yield anywhere else in e is reported when e is lowered.
func withOperands(e parse.Expr) (parse.Expr, []*parse.Expr) {
	switch e := e.(type) {
	case *parse.BinOp:
		e = clone(e)
		return e, []*parse.Expr{&e.Left, &e.Right}
	case *parse.UnaryOp:
		e = clone(e)
		return e, []*parse.Expr{&e.Operand}
	case *parse.Compare:
		e = clone(e)
		return e, []*parse.Expr{&e.Left, each(&e.Comparators)[0]}
	case *parse.NamedExpr:
		e = clone(e)
		return e, []*parse.Expr{&e.Value}
	case *parse.Attribute:
		e = clone(e)
		return e, []*parse.Expr{&e.Value}
	case *parse.Starred:
		e = clone(e)
		return e, []*parse.Expr{&e.Value}
	case *parse.FormattedValue:
		e = clone(e)
		return e, []*parse.Expr{&e.Value}
	case *parse.Subscript:
		e = clone(e)
		return e, []*parse.Expr{&e.Value, &e.Index}
	case *parse.Slice:
		e = clone(e)
		return e, []*parse.Expr{&e.Lower, &e.Upper, &e.Step}
	}
	return withOperandList(e)
}

func withOperandList(e parse.Expr) (parse.Expr, []*parse.Expr) {
	switch e := e.(type) {
	case *parse.Tuple:
		e = clone(e)
		return e, each(&e.Elts)
	case *parse.List:
		e = clone(e)
		return e, each(&e.Elts)
	case *parse.Set:
		e = clone(e)
		return e, each(&e.Elts)
	case *parse.JoinedStr:
		e = clone(e)
		return e, each(&e.Values)
	case *parse.Dict:
		e = clone(e)
		var operands []*parse.Expr
		values := each(&e.Values)
		for i, key := range each(&e.Keys) {
			operands = append(operands, key, values[i])
		}
		return e, operands
	case *parse.Call:
		e = clone(e)
		operands := append([]*parse.Expr{&e.Func}, each(&e.Args)...)
		e.Keywords = slices.Clone(e.Keywords)
		for i, kw := range e.Keywords {
			e.Keywords[i] = clone(kw)
			operands = append(operands, &e.Keywords[i].Value)
		}
		return e, operands
	}
	return e, nil
}

// each replaces a list with a copy, and points at its elements.
func each(list *[]parse.Expr) []*parse.Expr {
	*list = slices.Clone(*list)
	pointers := make([]*parse.Expr, len(*list))
	for i := range pointers {
		pointers[i] = &(*list)[i]
	}
	return pointers
}
