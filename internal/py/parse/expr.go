package parse

// This file parses operators, from the loosest to the tightest.

func (t token) startsExpression() bool {
	switch t.kind {
	case tokName, tokNumber, tokString:
		return true
	case tokSymbol:
		switch t.text {
		case "(", "[", "{", "-", "+", "~", "*", "...", "None", "True", "False", "not", "lambda", "await":
			return true
		}
	}
	return false
}

func (p *parser) startsExpression() bool { return p.tok.startsExpression() }

// sequence parses items with commas between them, and perhaps one after.
func (p *parser) sequence(item func() Expr) (items []Expr, comma bool) {
	items = []Expr{item()}
	for p.accept(",") {
		if comma = true; !p.startsExpression() {
			break
		}
		items = append(items, item())
	}
	return items, comma
}

// tupleOf parses one item, or a tuple of them without brackets.
func (p *parser) tupleOf(item func() Expr) Expr {
	start := p.tok.Start
	items, comma := p.sequence(item)
	if !comma {
		return items[0]
	}
	return &Tuple{Span: p.from(start), Elts: items}
}

func (p *parser) expressions() Expr { return p.tupleOf(p.starExpression) }

func (p *parser) yieldOrExpressions() Expr {
	start := p.tok.Start
	if !p.accept("yield") {
		return p.expressions()
	}
	if value := p.expressionAfter("from"); value != nil {
		return &YieldFrom{p.from(start), value}
	}
	var value Expr
	if p.startsExpression() {
		value = p.expressions()
	}
	return &Yield{p.from(start), value}
}

// expressionAfter returns nil unless the symbol is next.
func (p *parser) expressionAfter(symbol string) Expr {
	if !p.accept(symbol) {
		return nil
	}
	return p.expression()
}

func (p *parser) starred(operand func() Expr) Expr {
	start, value := p.advance().Start, operand()
	return &Starred{Span: p.from(start), Value: value}
}

func (p *parser) starExpression() Expr {
	if p.at("*") {
		return p.starred(p.bitwiseOr)
	}
	return p.expression()
}

func (p *parser) starNamedExpression() Expr {
	if p.at("*") {
		return p.starred(p.bitwiseOr)
	}
	return p.namedExpression()
}

// namedExpression is a walrus in a place where = can only be a slip.
func (p *parser) namedExpression() Expr {
	e := p.walrus()
	if p.at("=") && p.peek(1).startsExpression() {
		if _, ok := e.(*Name); ok {
			failAt(e, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?")
		}
		if isSingleTarget(e) || couldBeCompared(e) {
			failAt(e, "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(e))
		}
	}
	return e
}

// walrus parses an expression that may be "name := value".
func (p *parser) walrus() Expr {
	start := p.tok.Start
	e := p.expression()
	if !p.at(":=") {
		return e
	}
	name, ok := e.(*Name)
	if !ok || name.Start != start {
		failAt(e, "cannot use assignment expressions with %s", describe(e))
	}
	setContext(name, Store)
	value := p.expressionAfter(":=")
	return &NamedExpr{p.from(start), name, value}
}

func (p *parser) expression() Expr {
	p.descend()
	defer p.ascend()
	start := p.tok.Start
	if p.accept("lambda") {
		args, body := p.parameters(":"), p.expression()
		return &Lambda{p.from(start), args, body}
	}
	body := p.disjunction()
	if !p.accept("if") {
		return body
	}
	test := p.disjunction()
	if !p.accept("else") {
		if p.tok.kind == tokError || p.at(":") {
			p.fail(invalidSyntax)
		}
		failAt(p.from(start), "expected 'else' after 'if' expression")
	}
	orElse := p.expression()
	return &IfExp{p.from(start), test, body, orElse}
}

func (p *parser) disjunction() Expr { return p.boolean(Or, p.conjunction) }

func (p *parser) conjunction() Expr { return p.boolean(And, p.inversion) }

func (p *parser) boolean(op Op, operand func() Expr) Expr {
	start := p.tok.Start
	first := operand()
	if !p.accept(op.String()) {
		return first
	}
	values := append([]Expr{first}, separated(p, op.String(), operand)...)
	return &BoolOp{p.from(start), op, values}
}

func (p *parser) inversion() Expr {
	if p.at("not") {
		return p.unary(Not, p.inversion)
	}
	return p.comparison()
}

func (p *parser) unary(op Op, operand func() Expr) Expr {
	p.descend()
	defer p.ascend()
	start, value := p.advance().Start, operand()
	return &UnaryOp{p.from(start), op, value}
}

func (p *parser) comparison() Expr {
	start := p.tok.Start
	left := p.bitwiseOr()
	var ops []Op
	var operands []Expr
	for op := p.comparisonOp(); op != 0; op = p.comparisonOp() {
		ops, operands = append(ops, op), append(operands, p.bitwiseOr())
	}
	if ops == nil {
		return left
	}
	return &Compare{p.from(start), left, ops, operands}
}

// comparisonOp consumes a comparison operator, or returns 0.
func (p *parser) comparisonOp() Op {
	switch {
	case p.tok.kind != tokSymbol:
		return 0
	case p.accept("is"):
		if p.accept("not") {
			return IsNot
		}
		return Is
	case p.accept("not"):
		p.expect("in")
		return NotIn
	}
	for op := Eq; op <= In; op++ {
		if p.accept(op.String()) {
			return op
		}
	}
	return 0
}

// binaryOp returns the left-associative operator that t is and how tightly it
// binds, or zeros.
func binaryOp(t token) (op Op, precedence int) {
	if t.kind != tokSymbol {
		return 0, 0
	}
	switch t.text {
	case "|":
		return BitOr, 1
	case "^":
		return BitXor, 2
	case "&":
		return BitAnd, 3
	case "<<":
		return LShift, 4
	case ">>":
		return RShift, 4
	case "+":
		return Add, 5
	case "-":
		return Sub, 5
	case "*":
		return Mult, 6
	case "/":
		return Div, 6
	case "//":
		return FloorDiv, 6
	case "%":
		return Mod, 6
	case "@":
		return MatMult, 6
	}
	return 0, 0
}

func (p *parser) bitwiseOr() Expr { return p.binary(0) }

// binary parses operators that bind tighter than the given precedence.
func (p *parser) binary(above int) Expr {
	start := p.tok.Start
	left := p.factor()
	for links := 1; ; links++ {
		op, precedence := binaryOp(p.tok)
		if precedence <= above {
			return left
		}
		p.link(links)
		at, right := p.advance().Start, p.binary(precedence)
		left = &BinOp{p.from(start), left, op, at, right}
	}
}

func (p *parser) factor() Expr {
	switch {
	case p.at("-"):
		return p.unary(USub, p.factor)
	case p.at("+"):
		return p.unary(UAdd, p.factor)
	case p.at("~"):
		return p.unary(Invert, p.factor)
	}
	start := p.tok.Start
	await, base := p.accept("await"), p.primary()
	if await {
		base = &Await{p.from(start), base}
	}
	if !p.at("**") {
		return base
	}
	p.descend()
	defer p.ascend()
	at, exponent := p.advance().Start, p.factor()
	return &BinOp{p.from(start), base, Pow, at, exponent}
}

func (p *parser) primary() Expr {
	start := p.tok.Start
	e := p.atom()
	for links := 0; ; links++ {
		p.link(links)
		switch {
		case p.accept("."):
			attr := p.name()
			e = &Attribute{Span: p.from(start), Value: e, Attr: attr}
		case p.at("("):
			args, keywords := p.arguments()
			e = &Call{p.from(start), e, args, keywords}
		case p.accept("["):
			index := p.subscript()
			e = &Subscript{Span: p.from(start), Value: e, Index: index}
		default:
			return e
		}
	}
}

// subscript parses an index and its closing bracket.
func (p *parser) subscript() Expr {
	start := p.tok.Start
	items := []Expr{p.slice()}
	_, tuple := items[0].(*Starred)
	for p.accept(",") {
		if tuple = true; p.at("]") {
			break
		}
		items = append(items, p.slice())
	}
	span := p.from(start)
	p.closeAfter(items[len(items)-1], "]")
	if tuple {
		return &Tuple{Span: span, Elts: items}
	}
	return items[0]
}

func (p *parser) slice() Expr {
	if p.at("*") {
		return p.starred(p.expression)
	}
	start, s := p.tok.Start, &Slice{}
	if !p.at(":") {
		if s.Lower = p.namedExpression(); !p.at(":") {
			return s.Lower
		}
	}
	if p.advance(); p.startsExpression() {
		s.Upper = p.expression()
	}
	if p.accept(":") && p.startsExpression() {
		s.Step = p.expression()
	}
	s.Span = p.from(start)
	return s
}
