package parse

// This file parses the match statement.

// matchStatement returns nil where "match" is only a name.
func (p *parser) matchStatement() Stmt {
	start, s := p.tok.Start, &Match{}
	if !p.peek(1).startsExpression() {
		return nil
	}
	// Two operands in a row cannot be an expression, so errors there are ours.
	certain := p.peek(1).kind != tokSymbol
	if err := p.attempt(func() {
		p.advance()
		s.Subject = p.tupleOf(p.starNamedExpression)
		if p.colon(); p.tok.kind != tokNewline {
			p.fail(invalidSyntax)
		}
	}); err != nil {
		if certain {
			panic(err)
		}
		return nil
	}
	p.indented("'match' statement", start, func() { s.Cases = append(s.Cases, p.matchCase()) })
	s.Span = p.from(start)
	return s
}

func (p *parser) matchCase() *MatchCase {
	if !p.atWord("case") {
		p.fail(invalidSyntax)
	}
	start := p.advance().Start
	first := p.tok.Start
	c := &MatchCase{Pattern: p.starPattern()}
	if p.at(",") {
		patterns := []Pattern{c.Pattern}
		for p.accept(",") && !p.at(":") && !p.at("if") {
			patterns = append(patterns, p.starPattern())
		}
		c.Pattern = &MatchSequence{p.from(first), patterns}
	} else if _, star := c.Pattern.(*MatchStar); star {
		p.fail(invalidSyntax)
	}
	if p.accept("if") {
		c.Guard = p.namedExpression()
	}
	c.Body = p.block("'case' statement", start)
	c.Span = p.from(start)
	return c
}

func (p *parser) starPattern() Pattern {
	start := p.tok.Start
	if !p.accept("*") {
		return p.pattern()
	}
	name := p.captureName()
	return &MatchStar{p.from(start), name}
}

// captureName returns "" for the wildcard.
func (p *parser) captureName() string {
	if name := p.name(); name != "_" {
		return name
	}
	return ""
}

func (p *parser) pattern() Pattern {
	start := p.tok.Start
	choices := separated(p, "|", p.closedPattern)
	pattern := choices[0]
	if len(choices) > 1 {
		pattern = &MatchOr{p.from(start), choices}
	}
	if !p.accept("as") {
		return pattern
	}
	if p.atWord("_") {
		p.fail("cannot use '_' as a target")
	} else if p.tok.kind != tokName {
		p.fail("invalid pattern target")
	}
	name := p.name()
	return &MatchAs{p.from(start), pattern, name}
}

func (p *parser) closedPattern() Pattern {
	start := p.tok.Start
	switch {
	case p.tok.kind == tokName && !p.peek(1).is(".") && !p.peek(1).is("("):
		name := p.captureName()
		return &MatchAs{Span: p.from(start), Name: name}
	case p.at("("), p.at("["):
		return p.sequencePattern()
	case p.at("{"):
		return p.mappingPattern()
	case p.at("None"), p.at("True"), p.at("False"):
		value := p.atom().(*Constant)
		return &MatchSingleton{value.Span, value}
	case p.tok.kind == tokName:
		value := p.patternValue()
		if p.at("(") {
			return p.classPattern(value)
		}
		return &MatchValue{value.Range(), value}
	}
	value := p.patternValue()
	return &MatchValue{value.Range(), value}
}

// patternValue parses a literal or a dotted name.
func (p *parser) patternValue() Expr {
	start := p.tok.Start
	switch {
	case p.tok.kind == tokName:
		value := p.atom()
		for p.accept(".") {
			attr := p.name()
			value = &Attribute{Span: p.from(start), Value: value, Attr: attr}
		}
		return value
	case p.tok.kind == tokString, p.at("None"), p.at("True"), p.at("False"):
		value := p.atom()
		if _, formatted := value.(*JoinedStr); formatted {
			failAt(value, "patterns may only match literals and attribute lookups")
		}
		return value
	}
	negative := p.accept("-")
	number, imaginary := p.patternNumber()
	value := number
	if negative {
		value = &UnaryOp{p.from(start), USub, number}
	}
	if op, _ := binaryOp(p.tok); op == Add || op == Sub {
		if imaginary {
			failAt(number, "real number required in complex literal")
		}
		at := p.advance().Start
		if number, imaginary = p.patternNumber(); !imaginary {
			failAt(number, "imaginary number required in complex literal")
		}
		value = &BinOp{p.from(start), value, op, at, number}
	}
	return value
}

func (p *parser) patternNumber() (number Expr, imaginary bool) {
	if p.tok.kind != tokNumber {
		p.fail(invalidSyntax)
	}
	number = p.atom()
	_, imaginary = number.(*Constant).Value.(Imaginary)
	return number, imaginary
}

func (p *parser) sequencePattern() Pattern {
	open, closing := p.advance(), "]"
	if open.text == "(" {
		closing = ")"
	}
	var patterns []Pattern
	group := false
	p.commaList(closing, func() {
		patterns = append(patterns, p.starPattern())
		group = len(patterns) == 1 && p.at(")")
	})
	if !group {
		return &MatchSequence{p.from(open.Start), patterns}
	}
	if _, star := patterns[0].(*MatchStar); star {
		failAt(patterns[0], invalidSyntax)
	}
	return patterns[0]
}

func (p *parser) mappingPattern() Pattern {
	start, m := p.advance().Start, &MatchMapping{}
	p.commaList("}", func() {
		if m.Rest != "" || p.at("**") && p.peek(1).text == "_" || p.tok.kind == tokName && !p.peek(1).is(".") {
			p.fail(invalidSyntax)
		}
		if p.accept("**") {
			m.Rest = p.name()
			return
		}
		m.Keys = append(m.Keys, p.patternValue())
		p.expect(":")
		m.Patterns = append(m.Patterns, p.pattern())
	})
	m.Span = p.from(start)
	return m
}

func (p *parser) classPattern(class Expr) Pattern {
	m, seen := &MatchClass{Class: class}, map[string]bool{}
	p.advance()
	p.commaList(")", func() {
		if p.tok.kind == tokName && p.peek(1).is("=") {
			if seen[p.tok.text] {
				p.fail("attribute name repeated in class pattern: " + p.tok.text)
			}
			seen[p.tok.text] = true
			m.KwdAttrs = append(m.KwdAttrs, p.name())
			p.advance()
			m.KwdPatterns = append(m.KwdPatterns, p.pattern())
			return
		}
		pattern := p.pattern()
		if m.KwdAttrs != nil {
			failAt(pattern, "positional patterns follow keyword patterns")
		}
		m.Patterns = append(m.Patterns, pattern)
	})
	m.Span = p.from(class.Range().Start)
	return m
}
