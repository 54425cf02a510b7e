package parse

// This file parses the statements that hold blocks.

import "fmt"

// compound returns nil if the next statement is a simple one.
func (p *parser) compound() Stmt {
	start := p.tok.Start
	if p.atWord("match") {
		return p.matchStatement()
	}
	if p.tok.kind != tokSymbol {
		return nil
	}
	async := p.accept("async")
	switch {
	case p.at("def"):
		return p.function(start, async, nil)
	case p.at("for"):
		return p.forLoop(start, async)
	case p.at("with"):
		return p.with(start, async)
	case async:
		p.fail(invalidSyntax)
	case p.at("if"):
		return p.ifChain()
	case p.accept("while"):
		test, body, orElse := p.namedExpression(), p.block("'while' statement", start), p.clause("else")
		return &While{p.from(start), test, body, orElse}
	case p.at("try"):
		return p.try()
	case p.at("class"):
		return p.class(nil)
	case p.at("@"):
		return p.decorated()
	}
	return nil
}

// block parses a colon and the statements after it. The owner is named in errors.
func (p *parser) block(owner string, start Pos) []Stmt {
	if p.colon(); p.tok.kind != tokNewline {
		return p.simpleLine(nil)
	}
	var body []Stmt
	p.indented(owner, start, func() { body = p.statement(body) })
	return body
}

func (p *parser) colon() {
	if p.tok.kind == tokNewline {
		p.fail("expected ':'")
	}
	p.expect(":")
}

// indented passes a line break and parses the items of the block that follows.
func (p *parser) indented(owner string, start Pos, item func()) {
	if p.advance(); p.tok.kind != tokIndent {
		err := p.errorHere(fmt.Sprintf("expected an indented block after %s on line %d", owner, start.Line))
		if p.tok.kind != tokError {
			err.Kind = IndentationError
		}
		panic(err)
	}
	for p.advance(); p.tok.kind != tokDedent; {
		item()
	}
	p.advance()
}

// clause parses the block of a keyword that takes no expression, if it is next.
func (p *parser) clause(keyword string) []Stmt {
	start := p.tok.Start
	if !p.accept(keyword) {
		return nil
	}
	if !p.at(":") {
		p.fail("expected ':'")
	}
	return p.block("'"+keyword+"' statement", start)
}

func (p *parser) ifChain() Stmt {
	var chain []*If
	for len(chain) == 0 || p.at("elif") {
		keyword := p.advance()
		test, body := p.namedExpression(), p.block("'"+keyword.text+"' statement", keyword.Start)
		chain = append(chain, &If{Span: keyword.Span, Test: test, Body: body})
	}
	orElse := p.clause("else")
	for i := len(chain) - 1; i >= 0; i-- {
		chain[i].Else, chain[i].End = orElse, p.prevEnd
		orElse = []Stmt{chain[i]}
	}
	return chain[0]
}

func (p *parser) forLoop(start Pos, async bool) Stmt {
	p.advance()
	target := p.loopTarget()
	iter, body, orElse := p.expressions(), p.block("'for' statement", start), p.clause("else")
	return &For{p.from(start), target, iter, body, orElse, async}
}

// loopTarget parses what stands between "for" and "in", and the latter.
func (p *parser) loopTarget() Expr {
	target := setContext(p.tupleOf(p.target), Store)
	p.expect("in")
	return target
}

// target parses an operand tighter than a comparison, so that "in" ends it.
func (p *parser) target() Expr {
	if p.at("*") {
		return p.starred(p.bitwiseOr)
	}
	return p.bitwiseOr()
}

func (p *parser) with(start Pos, async bool) Stmt {
	p.advance()
	var items []*WithItem
	// A bracket may enclose all the items, or just begin the first.
	bracketed := func() {
		p.expect("(")
		p.commaList(")", func() { items = append(items, p.withItem()) })
		if len(items) == 0 || !p.at(":") && p.tok.kind != tokNewline {
			p.fail(invalidSyntax)
		}
	}
	if !p.at("(") {
		items = separated(p, ",", p.withItem)
	} else if first := p.attempt(bracketed); first != nil {
		if second := p.attempt(func() { items = separated(p, ",", p.withItem) }); second != nil {
			panic(furthest(second, first))
		}
	}
	body := p.block("'with' statement", start)
	return &With{p.from(start), items, body, async}
}

// furthest picks the error of the reading that made sense of more of the text.
func furthest(a, b *Error) *Error {
	if !a.Incomplete && (b.Incomplete || b.Start.Line > a.Start.Line || b.Start.Line == a.Start.Line && b.Start.Col > a.Start.Col) {
		return b
	}
	return a
}

func (p *parser) withItem() *WithItem {
	start := p.tok.Start
	item := &WithItem{Context: p.expression()}
	if p.accept("as") {
		item.Target = setContext(p.target(), Store)
	}
	item.Span = p.from(start)
	return item
}

func (p *parser) try() Stmt {
	start := p.tok.Start
	s := &Try{Body: p.clause("try")}
	for p.at("except") {
		star := p.peek(1).is("*")
		if n := len(s.Handlers); n > 0 && star != s.Star {
			p.fail("cannot have both 'except' and 'except*' on the same 'try'")
		} else if n > 0 && s.Handlers[n-1].Type == nil {
			failAt(s.Handlers[n-1], "default 'except:' must be last")
		}
		s.Star, s.Handlers = star, append(s.Handlers, p.handler())
	}
	if s.Handlers != nil {
		s.Else = p.clause("else")
	}
	if s.Finally = p.clause("finally"); s.Handlers == nil && s.Finally == nil {
		p.fail("expected 'except' or 'finally' block")
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) handler() *ExceptHandler {
	start, h := p.advance().Start, &ExceptHandler{}
	if p.accept("*") || !p.at(":") && p.tok.kind != tokNewline {
		if h.Type = p.expression(); p.at(",") {
			failAt(h.Type, "multiple exception types must be parenthesized")
		}
		if p.accept("as") {
			h.Name = p.name()
		}
	}
	h.Body = p.block("'except' statement", start)
	h.Span = p.from(start)
	return h
}

func (p *parser) decorated() Stmt {
	var decorators []Expr
	for p.accept("@") {
		decorators = append(decorators, p.namedExpression())
		if p.tok.kind != tokNewline {
			p.fail(invalidSyntax)
		}
		p.advance()
	}
	if p.at("class") {
		return p.class(decorators)
	}
	start := p.tok.Start
	return p.function(start, p.accept("async"), decorators)
}

func (p *parser) function(start Pos, async bool, decorators []Expr) Stmt {
	p.expect("def")
	s := &FunctionDef{Name: p.name(), Decorators: decorators, Async: async}
	if !p.accept("(") {
		p.fail("expected '('")
	}
	s.Args = p.parameters(")")
	if s.Returns = p.expressionAfter("->"); !p.at(":") {
		p.fail("expected ':'")
	}
	s.Body = p.block("function definition", start)
	s.Span = p.from(start)
	return s
}

func (p *parser) class(decorators []Expr) Stmt {
	start := p.advance().Start
	s := &ClassDef{Name: p.name(), Decorators: decorators}
	if p.at("(") {
		s.Bases, s.Keywords = p.arguments()
	}
	s.Body = p.block("class definition", start)
	s.Span = p.from(start)
	return s
}
