package parse

// This file parses modules and simple statements.

import "strings"

func (p *parser) module() []Stmt {
	var body []Stmt
	for p.tok.kind != tokEOF {
		body = p.statement(body)
	}
	return body
}

func (p *parser) evalInput() []Stmt {
	value := p.tupleOf(p.expression)
	if p.tok.kind == tokNewline {
		p.advance()
	}
	if p.tok.kind != tokEOF {
		p.fail(invalidSyntax)
	}
	return []Stmt{&ExprStmt{value.Range(), value}}
}

// statement appends a compound statement, or a line of simple ones, to body.
func (p *parser) statement(body []Stmt) []Stmt {
	p.forget()
	if s := p.compound(); s != nil {
		return append(body, s)
	}
	return p.simpleLine(body)
}

func (p *parser) simpleLine(body []Stmt) []Stmt {
	for {
		body = append(body, p.simple())
		if !p.accept(";") || p.tok.kind == tokNewline {
			break
		}
	}
	if p.tok.kind != tokNewline {
		p.fail(invalidSyntax)
	}
	p.advance()
	return body
}

func (p *parser) atStatementEnd() bool { return p.tok.kind == tokNewline || p.at(";") }

func (p *parser) simple() Stmt {
	start := p.tok.Start
	switch {
	case p.tok.kind == tokName:
		if s := p.load(); s != nil {
			return s
		}
	case p.accept("pass"):
		return &Pass{p.from(start)}
	case p.accept("break"):
		return &Break{p.from(start)}
	case p.accept("continue"):
		return &Continue{p.from(start)}
	case p.accept("return"):
		var value Expr
		if !p.atStatementEnd() {
			value = p.expressions()
		}
		return &Return{p.from(start), value}
	case p.accept("raise"):
		var exc, cause Expr
		if !p.atStatementEnd() {
			exc, cause = p.expression(), p.expressionAfter("from")
		}
		return &Raise{p.from(start), exc, cause}
	case p.accept("assert"):
		test, msg := p.expression(), p.expressionAfter(",")
		return &Assert{p.from(start), test, msg}
	case p.accept("global"):
		names := separated(p, ",", p.name)
		return &Global{p.from(start), names}
	case p.accept("nonlocal"):
		names := separated(p, ",", p.name)
		return &Nonlocal{p.from(start), names}
	case p.accept("del"):
		targets, _ := p.sequence(p.starExpression)
		for _, target := range targets {
			setContext(target, Del)
		}
		return &Delete{p.from(start), targets}
	case p.accept("import"):
		names := separated(p, ",", func() *Alias { return p.alias(p.dottedName) })
		return &Import{p.from(start), names}
	case p.accept("from"):
		return p.importFrom(start)
	}
	return p.assignment()
}

// assignment parses a statement that starts with an expression.
func (p *parser) assignment() Stmt {
	start := p.tok.Start
	first := p.yieldOrExpressions()
	switch op := augmentedOp(p.tok); {
	case p.at("="):
		return p.assignChain(start, first)
	case p.at(":"):
		return p.annotated(start, first)
	case op != 0:
		if !isSingleTarget(first) {
			failAt(first, "'%s' is an illegal expression for augmented assignment", describe(first))
		}
		p.advance()
		value := p.yieldOrExpressions()
		return &AugAssign{p.from(start), setContext(first, Store), op, value}
	}
	if name, ok := first.(*Name); ok && p.startsExpression() && (name.ID == "print" || name.ID == "exec") {
		failAt(name, "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", name.ID)
	}
	return &ExprStmt{p.from(start), first}
}

func augmentedOp(t token) Op {
	var found bool
	if t.text, found = strings.CutSuffix(t.text, "="); !found {
		return 0
	}
	if t.is("**") {
		return Pow
	}
	op, _ := binaryOp(t)
	return op
}

func (p *parser) assignChain(start Pos, value Expr) Stmt {
	var targets []Expr
	for p.accept("=") {
		targets = append(targets, value)
		value = p.yieldOrExpressions()
	}
	for _, target := range targets {
		if len(targets) == 1 && couldBeCompared(target) {
			failAt(target, "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(target))
		}
		setContext(target, Store)
	}
	return &Assign{p.from(start), targets, value}
}

func (p *parser) annotated(start Pos, target Expr) Stmt {
	if !p.peek(1).startsExpression() {
		p.fail(invalidSyntax)
	}
	p.advance()
	s := &AnnAssign{Target: target, Annotation: p.expression()}
	switch target := target.(type) {
	case *Name:
		s.Simple = target.Start == start
	case *Attribute, *Subscript:
	case *Tuple, *List:
		failAt(target, "only single target (not %s) can be annotated", describe(target))
	default:
		failAt(target, "illegal target for annotation")
	}
	setContext(target, Store)
	if p.accept("=") {
		s.Value = p.yieldOrExpressions()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) dottedName() string { return strings.Join(separated(p, ".", p.name), ".") }

func (p *parser) alias(name func() string) *Alias {
	start := p.tok.Start
	a := &Alias{Name: name()}
	if p.accept("as") {
		a.AsName = p.name()
	}
	a.Span = p.from(start)
	return a
}

func (p *parser) importFrom(start Pos) Stmt {
	s := &ImportFrom{}
	for p.at(".") || p.at("...") {
		s.Level += len(p.advance().text)
	}
	if s.Level == 0 || !p.at("import") {
		s.Module = p.dottedName()
	}
	p.expect("import")
	switch {
	case p.at("*"):
		s.Names = []*Alias{{Span: p.advance().Span, Name: "*"}}
	case p.at("(") && !p.peek(1).is(")"):
		p.advance()
		p.commaList(")", func() { s.Names = append(s.Names, p.alias(p.name)) })
	default:
		s.Names = separated(p, ",", func() *Alias {
			if p.tok.kind == tokNewline && p.tokens[p.index-1].is(",") {
				p.fail("trailing comma not allowed without surrounding parentheses")
			}
			return p.alias(p.name)
		})
	}
	s.Span = p.from(start)
	return s
}

// load parses Starlark's load statement, or returns nil if the text does not
// have exactly its form.
func (p *parser) load() Stmt {
	if !p.allowLoad || !p.atWord("load") || !p.peek(1).is("(") {
		return nil
	}
	s := &Load{}
	if p.attempt(func() {
		start := p.advance().Start
		p.expect("(")
		s.Module = p.plainString()
		p.expect(",")
		p.commaList(")", func() { s.Names = append(s.Names, p.loadAlias()) })
		if s.Span = p.from(start); len(s.Names) == 0 || !p.atStatementEnd() {
			p.fail(invalidSyntax)
		}
	}) != nil {
		return nil
	}
	return s
}

func (p *parser) loadAlias() *Alias {
	start, a := p.tok.Start, &Alias{}
	if p.tok.kind == tokName {
		a.AsName = p.name()
		p.expect("=")
	}
	a.Name = p.plainString()
	a.Span = p.from(start)
	return a
}

func (p *parser) plainString() string {
	if p.tok.kind == tokString {
		if c, ok := p.strings().(*Constant); ok {
			if text, ok := c.Value.(string); ok {
				return text
			}
		}
	}
	panic(p.errorHere(invalidSyntax))
}

// redefinesLoad reports whether f has a load statement but also binds that
// name, or may do so, in which case the statement is an ordinary call.
func redefinesLoad(f *File) bool {
	loads, binds := false, false
	Walk(f, func(n Node) bool {
		var name string
		switch n := n.(type) {
		case *Load:
			loads = true
			return false
		case *Name:
			if n.Ctx == Store {
				name = n.ID
			}
		case *FunctionDef:
			name = n.Name
		case *ClassDef:
			name = n.Name
		case *Arg:
			name = n.Name
		case *Alias:
			if name = n.AsName; name == "" {
				name, _, _ = strings.Cut(n.Name, ".")
			}
		}
		binds = binds || name == "load" || name == "*"
		return true
	})
	return loads && binds
}
