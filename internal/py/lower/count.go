package lower

// This file adds what counting references needs; see operands.go in package object.
// In counted code every variable is a cell, so that each store is seen.

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// expr lowers an expression. It may emit the definitions of closures first.
func (l *lowerer) expr(e parse.Expr) syntax.Expr {
	defer l.at(e)()
	x := l.operation(e)
	if !l.Counted || isConstant(e) {
		return x
	}
	switch e := e.(type) {
	case *customExpr, *parse.Call, *parse.IfExp:
		return x
	case *parse.Name:
		if l.isSteady(l.mangle(e.ID)) {
			return x
		}
		return l.use1(Helper{Kind: Keep}, x)
	case *parse.BinOp:
		if isFolded(e) {
			return l.use1(Helper{Kind: Folded}, x)
		}
	}
	return l.settled(e, x)
}

// isSteady reports whether a variable keeps its value to the end of any expression that reads it.
func (l *lowerer) isSteady(name string) bool {
	sym := l.scope.symbol(name)
	return l.scope.owns(sym) && !sym.captured && !sym.inline
}

// settled returns x, made to release its operands. The links of a chain of
// comparisons share operands, and leave them to the chain.
func (l *lowerer) settled(e parse.Expr, x syntax.Expr) syntax.Expr {
	if _, isLink := e.(*parse.Compare); !l.Counted || isLink && e.Range().Start.Line == 0 {
		return x
	}
	return l.use2(Helper{Kind: Settle}, l.use0(Helper{Kind: Height}), x)
}

// endStatement emits the release of what a statement has left.
func (l *lowerer) endStatement() {
	if l.Counted {
		l.emitExpr(l.use0(Helper{Kind: End}))
	}
}

// leavesOperands reports whether s needs an endStatement. Other compound
// statements see to their own.
func leavesOperands(s parse.Stmt) bool {
	switch s.(type) {
	case *parse.If, *parse.While, *parse.Return, *parse.Raise, *parse.Break, *parse.Continue, *parse.Pass, *parse.Global, *parse.Nonlocal:
		return false
	}
	return true
}

// beginCall emits the start of a scope's function, once its cells are made. The
// variables die in CPython's order: parameters, plain variables as they first
// appear, then those that inner functions use, by name.
func (l *lowerer) beginCall(params []string) {
	var plain, shared []*symbol
	for _, sym := range l.scope.order {
		switch {
		case !sym.cell || !l.scope.owns(sym) || sym.param || sym.borrows:
		case sym.captured:
			shared = append(shared, sym)
		default:
			plain = append(plain, sym)
		}
	}
	slices.SortFunc(shared, func(a, b *symbol) int { return cmp.Compare(a.name, b.name) })
	var variables []syntax.Expr
	layout := &Layout{Module: l.scope.kind == moduleScope}
	add := func(name string) {
		sym := l.scope.symbols[name]
		variables, layout.Plain = append(variables, l.ident(name)), append(layout.Plain, sym != nil && sym.cell && !sym.captured)
	}
	for _, name := range params {
		add(name)
	}
	for _, sym := range append(plain, shared...) {
		add(sym.name)
	}
	l.emitExpr(l.use1(Helper{Kind: Begin, Data: layout}, l.tuple(variables...)))
}

// borrower returns a new cell for a value that the stack of operands holds.
func (l *lowerer) borrower() *parse.Name {
	t := l.temp(true)
	l.scope.symbols[t.ID].borrows = true
	return t
}

// forget returns a statement that lets go of what a temporary holds.
func forget(t parse.Expr) parse.Stmt { return assignTo(t, new(parse.Constant)) }

// taken returns an expression that reads a temporary and lets go of it.
func (l *lowerer) taken(t *parse.Name) parse.Expr {
	l.scope.symbol(t.ID).inline = true
	pair := &parse.Tuple{Elts: []parse.Expr{t, &parse.NamedExpr{Target: t, Value: new(parse.Constant)}}}
	return &parse.Subscript{Value: pair, Index: &parse.Constant{Value: int64(0)}}
}

// countedCall returns a call that can hand its operands to the function.
func (l *lowerer) countedCall(e *parse.Call, args []parse.Expr) syntax.Expr {
	shape, operands := l.arguments(l.expr(e.Func), args, e.Keywords)
	return l.use2(Helper{Kind: Invoke, Data: shape}, l.use0(Helper{Kind: Height}), operands)
}

// assignEach emits the assignment of a tuple's elements, one statement for each.
func (l *lowerer) assignEach(targets []parse.Expr, values syntax.Expr) {
	l.emitExpr(l.use1(Helper{Kind: Lay}, values))
	for _, target := range targets {
		if star, ok := target.(*parse.Starred); ok {
			target = star.Value
		}
		l.assign(target, l.use0(Helper{Kind: Take}))
		l.endStatement()
	}
}

// assignPairs emits a, b = x, y. CPython 3.11 stores two or three plain local
// variables from the right.
func (l *lowerer) assignPairs(targets []parse.Expr, values *parse.Tuple) {
	names := make(map[string]bool)
	for _, target := range targets {
		if name, ok := target.(*parse.Name); ok {
			if sym := l.scope.symbol(l.mangle(name.ID)); l.scope.owns(sym) && !sym.captured && name.Start.Line == values.Start.Line {
				names[name.ID] = true
			}
		}
	}
	lowered := make([]syntax.Expr, len(targets))
	for i, value := range values.Elts {
		lowered[i] = l.expr(value)
	}
	if len(names) != len(targets) || len(targets) > 3 || isFolded(values) {
		l.assignEach(targets, l.tuple(lowered...))
		return
	}
	for i, x := range lowered {
		lowered[i] = l.expr(l.keep(x))
	}
	targets = slices.Clone(targets)
	slices.Reverse(targets)
	slices.Reverse(lowered)
	l.assignEach(targets, l.tuple(lowered...))
}
