package lower

import (
	"math/big"
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

func (l *lowerer) operation(e parse.Expr) syntax.Expr {
	switch e := e.(type) {
	case *customExpr:
		return e.lower()
	case *parse.Name:
		return l.readName(e)
	case *parse.Constant:
		return l.literalOrConstant(e.Value)
	case *parse.Attribute:
		return l.attribute(Attr, e)
	case *parse.Subscript:
		return l.operate(Helper{Kind: Item}, l.expr(e.Value), e.Index)
	case *parse.Call:
		return l.callExpr(e)
	case *parse.BinOp:
		return l.operate(Helper{Kind: Binary, Op: e.Op}, l.expr(e.Left), e.Right)
	case *parse.UnaryOp:
		return l.unaryOp(e)
	case *parse.BoolOp:
		return l.boolOp(e)
	case *parse.Compare:
		return l.compare(Compare, e, l.expr)
	case *parse.IfExp:
		return l.choose(l.cond(e.Test), l.expr(e.Body), l.expr(e.Else))
	case *parse.NamedExpr:
		return l.use2(Helper{Kind: Store}, l.expr(e.Value), l.ref(e.Target.ID))
	case *parse.JoinedStr:
		return l.joinedStr(e)
	case *parse.FormattedValue:
		return l.formattedValue(e)
	case *parse.Lambda:
		return l.function(e, e.Args, []parse.Stmt{&parse.Return{Span: e.Body.Range(), Value: e.Body}}, nil)
	case *parse.Await:
		l.unsupported(e, "await")
		return l.expr(e.Value)
	case *parse.Yield, *parse.YieldFrom:
		l.unsupported(e, "yield in this position; assign its result to a variable first")
		return l.constant(nil)
	}
	return l.container(e)
}

func (l *lowerer) exprs(list []parse.Expr) []syntax.Expr {
	lowered := make([]syntax.Expr, len(list))
	for i, e := range list {
		lowered[i] = l.expr(e)
	}
	return lowered
}

func (l *lowerer) exprOrNone(e parse.Expr) syntax.Expr {
	if e == nil {
		return l.constant(nil)
	}
	return l.expr(e)
}

// cond lowers an expression whose truth alone matters, to a bool.
func (l *lowerer) cond(e parse.Expr) syntax.Expr {
	defer l.at(e)()
	switch e := e.(type) {
	case *parse.Compare:
		return l.settled(e, l.compare(Test, e, l.cond))
	case *parse.BoolOp:
		x := l.cond(e.Values[0])
		for _, next := range e.Values[1:] {
			x = l.binary(x, boolToken(e.Op), l.cond(next))
		}
		return x
	case *parse.UnaryOp:
		if e.Op == parse.Not {
			return l.expr(e)
		}
	case *parse.Constant:
		if _, ok := e.Value.(bool); ok {
			return l.expr(e)
		}
	}
	return l.settled(e, l.use1(Helper{Kind: Truth}, l.expr(e)))
}

func boolToken(op parse.Op) syntax.Token {
	if op == parse.And {
		return syntax.AND
	}
	return syntax.OR
}

func (l *lowerer) literalOrConstant(value any) syntax.Expr {
	switch value.(type) {
	case int64, *big.Int:
		return l.literal(syntax.INT, value)
	case float64:
		return l.literal(syntax.FLOAT, value)
	case string:
		return l.literal(syntax.STRING, value)
	}
	return l.constant(value)
}

// attribute is at the line of the name, which in a chain of calls is not the first.
func (l *lowerer) attribute(kind Kind, e *parse.Attribute) syntax.Expr {
	x := l.expr(e.Value)
	l.moveToName(e)
	return l.use1(Helper{Kind: kind, Name: l.mangle(e.Attr)}, x)
}

func (l *lowerer) moveToName(e *parse.Attribute) {
	if e.End.Line != e.Start.Line {
		l.moveTo(parse.Pos{Line: e.End.Line, Col: e.End.Col - int32(len(e.Attr))})
	}
}

func (l *lowerer) unaryOp(e *parse.UnaryOp) syntax.Expr {
	if e.Op == parse.Not {
		return l.unary(syntax.NOT, l.cond(e.Operand))
	}
	if c, ok := e.Operand.(*parse.Constant); ok && e.Op == parse.USub {
		if n, ok := c.Value.(int64); ok {
			return l.literal(syntax.INT, -n)
		}
	}
	return l.use1(Helper{Kind: Unary, Op: e.Op}, l.expr(e.Operand))
}

func (l *lowerer) boolOp(e *parse.BoolOp) syntax.Expr {
	var x syntax.Expr
	for i, value := range e.Values {
		next := l.expr(value)
		if i < len(e.Values)-1 && l.Counted && e.Start.Line > 0 {
			next = l.use2(Helper{Kind: Decide, Op: e.Op}, l.use0(Helper{Kind: Height}), next)
		} else if i < len(e.Values)-1 {
			next = l.use1(Helper{Kind: Hold, Op: e.Op}, next)
		}
		if x == nil {
			x = next
		} else {
			x = l.binary(x, boolToken(e.Op), next)
		}
	}
	return l.use1(Helper{Kind: Release}, x)
}

// compare lowers a comparison. A chain becomes an "and" for lowerChain.
func (l *lowerer) compare(kind Kind, e *parse.Compare, lowerChain func(parse.Expr) syntax.Expr) syntax.Expr {
	if len(e.Ops) == 1 {
		return l.operate(Helper{Kind: kind, Op: e.Ops[0]}, l.expr(e.Left), e.Comparators[0])
	}
	chain, left := &parse.BoolOp{Op: parse.And}, e.Left
	for i, right := range e.Comparators {
		again := right
		if _, isName := right.(*parse.Name); !isName && i < len(e.Ops)-1 {
			t := l.borrower()
			right, again = &parse.NamedExpr{Target: t, Value: right}, t
		}
		chain.Values = append(chain.Values, &parse.Compare{Left: left, Ops: e.Ops[i : i+1], Comparators: []parse.Expr{right}})
		left = again
	}
	return lowerChain(chain)
}

func (l *lowerer) joinedStr(e *parse.JoinedStr) syntax.Expr {
	if len(e.Values) == 1 {
		return l.expr(e.Values[0])
	}
	return l.use1(Helper{Kind: Join}, l.tuple(l.exprs(e.Values)...))
}

func (l *lowerer) formattedValue(e *parse.FormattedValue) syntax.Expr {
	x := l.expr(e.Value)
	if e.Conversion != 0 || e.Spec == nil {
		x = l.use1(Helper{Kind: Convert, N: int(e.Conversion)}, x)
	}
	if e.Spec != nil {
		x = l.use2(Helper{Kind: Format}, x, l.expr(e.Spec))
	}
	return x
}

// container lowers displays and comprehensions.
func (l *lowerer) container(e parse.Expr) syntax.Expr {
	if isConstant(e) {
		return l.helper(Helper{Kind: Constant, Data: e})
	}
	switch e := e.(type) {
	case *parse.Tuple:
		return l.elements(e.Elts)
	case *parse.List:
		return l.list(e.Elts)
	case *parse.Set:
		if elts := (&parse.Tuple{Elts: e.Elts}); len(e.Elts) > 2 && isFolded(elts) {
			return l.use1(Helper{Kind: ConstantSet}, l.expr(elts))
		}
		return l.use1(Helper{Kind: Set}, l.elements(e.Elts))
	case *parse.Dict:
		return l.dict(e)
	case *parse.Slice:
		return l.use1(Helper{Kind: Slice}, l.tuple(l.exprOrNone(e.Lower), l.exprOrNone(e.Upper), l.exprOrNone(e.Step)))
	case *parse.ListComp:
		return l.comprehension(e, e.Generators, List, func(list syntax.Expr) {
			l.emitExpr(l.use2(Helper{Kind: Append}, list, l.expr(e.Elt)))
		})
	case *parse.SetComp:
		return l.comprehension(e, e.Generators, Set, func(set syntax.Expr) {
			l.emitExpr(l.use2(Helper{Kind: Add}, set, l.expr(e.Elt)))
		})
	case *parse.DictComp:
		return l.comprehension(e, e.Generators, Dict, func(dict syntax.Expr) {
			key := l.keep(l.expr(e.Key))
			l.emit(l.assignment(l.itemTarget(dict, l.expr(key)), l.expr(e.Value)))
		})
	case *parse.GeneratorExp:
		return l.generatorExp(e)
	}
	l.errorf(e, "can't use starred expression here")
	return l.constant(nil)
}

// isConstant reports whether e is a literal, or a tuple or slice of them.
func isConstant(e parse.Expr) bool {
	switch e := e.(type) {
	case nil, *parse.Constant:
		return true
	case *parse.Tuple:
		return !slices.ContainsFunc(e.Elts, func(e parse.Expr) bool { return !isConstant(e) })
	case *parse.Slice:
		return isConstant(e.Lower) && isConstant(e.Upper) && isConstant(e.Step)
	}
	return false
}

// isFolded reports whether CPython's compiler would compute e.
func isFolded(e parse.Expr) bool {
	switch e := e.(type) {
	case *parse.UnaryOp:
		return isFolded(e.Operand)
	case *parse.BinOp:
		return isFolded(e.Left) && isFolded(e.Right)
	case *parse.Tuple:
		return !slices.ContainsFunc(e.Elts, func(e parse.Expr) bool { return !isFolded(e) })
	}
	return isConstant(e)
}

func isStarred(e parse.Expr) bool {
	_, ok := e.(*parse.Starred)
	return ok
}

// elements returns a new tuple of a display's elements.
func (l *lowerer) elements(elts []parse.Expr) syntax.Expr {
	if slices.ContainsFunc(elts, isStarred) {
		return l.use1(Helper{Kind: Spread}, l.list(elts))
	}
	return l.tuple(l.exprs(elts)...)
}

func (l *lowerer) list(elts []parse.Expr) syntax.Expr {
	plain := func() syntax.Expr {
		n := slices.IndexFunc(elts, isStarred)
		if n < 0 {
			n = len(elts)
		}
		run := elts[:n]
		elts = elts[n:]
		return l.tuple(l.exprs(run)...)
	}
	x := l.use1(Helper{Kind: List}, plain())
	if len(elts) > 0 {
		x = l.settled(nil, x)
	}
	for len(elts) > 0 {
		if star, ok := elts[0].(*parse.Starred); ok {
			x, elts = l.settled(star, l.use2(Helper{Kind: Extend}, x, l.expr(star.Value))), elts[1:]
		} else {
			x = l.settled(nil, l.use2(Helper{Kind: Extend}, x, plain()))
		}
	}
	return x
}

func (l *lowerer) dict(e *parse.Dict) syntax.Expr {
	i := 0
	plain := func() syntax.Expr {
		var pairs []syntax.Expr
		for ; i < len(e.Keys) && e.Keys[i] != nil; i++ {
			pairs = append(pairs, l.expr(e.Keys[i]), l.expr(e.Values[i]))
		}
		return l.use1(Helper{Kind: Dict}, l.tuple(pairs...))
	}
	x := plain()
	for i < len(e.Keys) {
		if e.Keys[i] == nil {
			x = l.settled(e, l.use2(Helper{Kind: Update}, l.settled(e, x), l.expr(e.Values[i])))
			i++
		} else {
			x = l.settled(e, l.use2(Helper{Kind: Update}, x, plain()))
		}
	}
	return x
}
