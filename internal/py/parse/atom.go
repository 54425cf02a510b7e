package parse

// This file parses names, constants and what stands in brackets.

func (p *parser) atom() Expr {
	t := p.tok
	switch {
	case t.kind == tokName:
		return &Name{Span: t.Span, ID: p.name()}
	case t.kind == tokNumber:
		return &Constant{p.advance().Span, numberValue(t.text)}
	case t.kind == tokString:
		return p.strings()
	case p.accept("None"):
		return &Constant{t.Span, nil}
	case p.accept("True"), p.accept("False"):
		return &Constant{t.Span, t.text == "True"}
	case p.accept("..."):
		return &Constant{t.Span, Ellipsis{}}
	case p.accept("("):
		return p.parenthesized(t.Start)
	case p.accept("["):
		return p.list(t.Start)
	case p.accept("{"):
		return p.braces(t.Start)
	}
	panic(p.errorHere(invalidSyntax))
}

// closeAfter consumes the bracket that should follow the last item of a list.
func (p *parser) closeAfter(last Node, closing string) {
	if p.startsExpression() {
		failAt(Span{last.Range().Start, p.tok.End}, "invalid syntax. Perhaps you forgot a comma?")
	}
	p.expect(closing)
}

// display parses the rest of a bracket whose first item has been read: either
// more items or the clauses of a comprehension.
func (p *parser) display(first Expr, closing string) (items []Expr, clauses []*Comprehension) {
	if p.atComprehension() {
		clauses = p.comprehension(first)
		p.closeAfter(clauses[len(clauses)-1], closing)
		return nil, clauses
	}
	items = []Expr{first}
	for p.accept(",") && !p.at(closing) {
		items = append(items, p.starNamedExpression())
	}
	if p.atComprehension() && closing != ")" {
		failAt(p.from(first.Range().Start), "did you forget parentheses around the comprehension target?")
	}
	p.closeAfter(items[len(items)-1], closing)
	return items, nil
}

func (p *parser) parenthesized(start Pos) Expr {
	if p.accept(")") {
		return &Tuple{Span: p.from(start)}
	}
	if p.at("yield") {
		e := p.yieldOrExpressions()
		p.expect(")")
		return e
	}
	first := p.starNamedExpression()
	if p.accept(")") {
		if _, starred := first.(*Starred); starred {
			failAt(first, "cannot use starred expression here")
		}
		return first
	}
	items, clauses := p.display(first, ")")
	if clauses != nil {
		return &GeneratorExp{p.from(start), first, clauses}
	}
	return &Tuple{Span: p.from(start), Elts: items}
}

func (p *parser) list(start Pos) Expr {
	if p.accept("]") {
		return &List{Span: p.from(start)}
	}
	first := p.starNamedExpression()
	items, clauses := p.display(first, "]")
	if clauses != nil {
		return &ListComp{p.from(start), first, clauses}
	}
	return &List{Span: p.from(start), Elts: items}
}

func (p *parser) braces(start Pos) Expr {
	if p.accept("}") {
		return &Dict{Span: p.from(start)}
	}
	if p.at("**") {
		return p.dict(start, nil)
	}
	firstStart := p.tok.Start
	first := p.starNamedExpression()
	if p.at(":") {
		switch first.(type) {
		case *Starred, *NamedExpr:
			if first.Range().Start == firstStart {
				p.fail(invalidSyntax)
			}
		}
		return p.dict(start, first)
	}
	items, clauses := p.display(first, "}")
	if clauses != nil {
		return &SetComp{p.from(start), first, clauses}
	}
	return &Set{p.from(start), items}
}

// dict parses the rest of a dictionary after its first key, which is nil before **.
func (p *parser) dict(start Pos, key Expr) Expr {
	value := p.dictValue(key)
	if p.atComprehension() {
		if key == nil {
			failAt(value, "dict unpacking cannot be used in dict comprehension")
		}
		_, clauses := p.display(value, "}")
		return &DictComp{p.from(start), key, value, clauses}
	}
	d := &Dict{Keys: []Expr{key}, Values: []Expr{value}}
	for p.accept(",") && !p.at("}") {
		if key = nil; !p.at("**") {
			key = p.expression()
		}
		value = p.dictValue(key)
		d.Keys, d.Values = append(d.Keys, key), append(d.Values, value)
	}
	p.closeAfter(value, "}")
	d.Span = p.from(start)
	return d
}

func (p *parser) dictValue(key Expr) Expr {
	switch {
	case key == nil:
		p.advance()
		return p.bitwiseOr()
	case p.tok.kind == tokError:
		p.fail(invalidSyntax)
	case !p.at(":"):
		failAt(key, "':' expected after dictionary key")
	case p.peek(1).is("}"), p.peek(1).is(","):
		p.fail("expression expected after dictionary key and ':'")
	case p.peek(1).is("*"):
		failAt(p.peek(1), "cannot use a starred expression in a dictionary value")
	}
	return p.expressionAfter(":")
}

func (p *parser) atComprehension() bool { return p.at("for") || p.at("async") }

// comprehension parses the clauses that follow element.
func (p *parser) comprehension(element Expr) []*Comprehension {
	if _, starred := element.(*Starred); starred {
		failAt(element, "iterable unpacking cannot be used in comprehension")
	}
	var clauses []*Comprehension
	for p.atComprehension() {
		start := p.tok.Start
		c := &Comprehension{Async: p.accept("async")}
		p.expect("for")
		c.Target, c.Iter = p.loopTarget(), p.disjunction()
		for p.accept("if") {
			c.Ifs = append(c.Ifs, p.disjunction())
		}
		c.Span = p.from(start)
		clauses = append(clauses, c)
	}
	return clauses
}
