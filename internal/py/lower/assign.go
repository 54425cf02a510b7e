package lower

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

func (l *lowerer) assignStmt(s *parse.Assign) {
	if len(s.Targets) > 1 {
		value := l.keep(l.value(s.Value))
		if l.Counted {
			l.assignEach(s.Targets, l.tuple(l.exprs(slices.Repeat([]parse.Expr{value}, len(s.Targets)))...))
			return
		}
		for _, target := range s.Targets {
			l.assign(target, l.expr(value))
		}
		return
	}
	targets, isSequence := sequence(s.Targets[0])
	values, ok := s.Value.(*parse.Tuple)
	if !isSequence || !ok || len(targets) != len(values.Elts) || slices.ContainsFunc(slices.Concat(targets, values.Elts), isStarred) {
		l.assign(s.Targets[0], l.value(s.Value))
		return
	}
	if l.Counted {
		l.assignPairs(targets, values)
		return
	}
	// a, b = b, a needs no tuple.
	kept := make([]parse.Expr, len(targets))
	for i, value := range values.Elts {
		kept[i] = l.keep(l.expr(value))
	}
	for i, target := range targets {
		l.assign(target, l.expr(kept[i]))
	}
}

func sequence(e parse.Expr) ([]parse.Expr, bool) {
	switch e := e.(type) {
	case *parse.Tuple:
		return e.Elts, true
	case *parse.List:
		return e.Elts, true
	}
	return nil, false
}

// assign emits target = value. As in Python, the VM evaluates value first.
func (l *lowerer) assign(target parse.Expr, value syntax.Expr) {
	defer l.at(target)()
	elts, isSequence := sequence(target)
	if !isSequence {
		l.emit(l.assignment(l.target(target), value))
		return
	}
	unpack := Helper{Kind: Unpack, N: len(elts), Data: slices.IndexFunc(elts, isStarred)}
	if l.Counted {
		l.assignEach(elts, l.use1(unpack, value))
		return
	}
	parts := make([]syntax.Expr, len(elts))
	var later []func() // from the first nested target on, to keep the order
	for i, elt := range elts {
		if star, ok := elt.(*parse.Starred); ok {
			elt = star.Value
		}
		if _, nested := sequence(elt); !nested && later == nil {
			parts[i] = l.target(elt)
			continue
		}
		t := l.temp(false)
		parts[i] = l.target(t)
		later = append(later, func() { l.assign(elt, l.expr(t)) })
	}
	l.emit(l.assignment(l.tuple(parts...), l.use1(unpack, value)))
	for _, assign := range later {
		assign()
	}
}

// target returns the left side of an assignment to a name, attribute or item.
func (l *lowerer) target(e parse.Expr) syntax.Expr {
	defer l.at(e)()
	switch e := e.(type) {
	case *parse.Attribute:
		return l.attribute(Attr, e)
	case *parse.Subscript:
		return l.itemTarget(l.expr(e.Value), l.expr(e.Index))
	}
	return l.nameTarget(e.(*parse.Name).ID)
}

func (l *lowerer) itemTarget(x, key syntax.Expr) syntax.Expr {
	return l.dot(l.use2(Helper{Kind: ItemRef}, x, key), "v")
}

func (l *lowerer) augAssign(s *parse.AugAssign) {
	target := pinTarget(s.Target, func(e parse.Expr) parse.Expr { return l.keep(l.expr(e)) })
	l.assign(target, l.settled(s.Value, l.operate(Helper{Kind: InPlace, Op: s.Op}, l.expr(target), s.Value)))
}

// pinTarget returns a target that can be both read and assigned, with its
// operands evaluated once by keep.
func pinTarget(target parse.Expr, keep func(parse.Expr) parse.Expr) parse.Expr {
	switch e := target.(type) {
	case *parse.Attribute:
		return &parse.Attribute{Span: e.Span, Value: keep(e.Value), Attr: e.Attr}
	case *parse.Subscript:
		return &parse.Subscript{Span: e.Span, Value: keep(e.Value), Index: keep(e.Index)}
	}
	return target
}

func (l *lowerer) annAssign(s *parse.AnnAssign) {
	if s.Value != nil {
		l.assign(s.Target, l.expr(s.Value))
	}
	if s.Simple && l.scope.kind < functionScope {
		name := l.mangle(s.Target.(*parse.Name).ID)
		l.emit(l.assignment(l.itemTarget(l.expr(&parse.Name{ID: annotations}), l.str(name)), l.annotation(s.Annotation)))
	}
}

const annotations = "__annotations__"

func (l *lowerer) annotation(e parse.Expr) syntax.Expr {
	if l.textAnnotations {
		return l.str(l.text(e))
	}
	if star, ok := e.(*parse.Starred); ok {
		e = star.Value
	}
	return l.expr(e)
}

// declareAnnotations emits the start of a module or class that has annotations.
func (l *lowerer) declareAnnotations() {
	if l.scope.annotated {
		l.emitExpr(l.use1(Helper{Kind: Annotations}, l.ref(annotations)))
	}
}

func (l *lowerer) delete(targets []parse.Expr) {
	for _, target := range targets {
		switch e := target.(type) {
		case *parse.Name:
			l.emitExpr(l.use1(Helper{Kind: Unbind, Name: l.mangle(e.ID)}, l.ref(e.ID)))
		case *parse.Attribute:
			l.emitExpr(l.attribute(DelAttr, e))
		case *parse.Subscript:
			l.emitExpr(l.use2(Helper{Kind: DelItem}, l.expr(e.Value), l.expr(e.Index)))
		default:
			elts, _ := sequence(e)
			l.delete(elts)
		}
		l.endStatement()
	}
}
