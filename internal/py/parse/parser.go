package parse

// This file holds the parser's state and its view of the tokens.

const invalidSyntax = "invalid syntax"

type parser struct {
	scanner scanner
	cursor
	// tokens holds those of the current statement, so that attempt can go back.
	tokens    []token
	depth     int // of recursion
	allowLoad bool
}

// A cursor is a place in the token stream.
type cursor struct {
	tok     token // the next to be consumed
	index   int   // of tok in tokens
	prevEnd Pos   // of the last token with text
}

func newParser(src string, start Pos) *parser {
	p := &parser{scanner: scanner{rest: src, pos: start}}
	p.tok = p.peek(0)
	return p
}

// peek returns the token n places after the current one.
func (p *parser) peek(n int) token {
	for p.index+n >= len(p.tokens) {
		p.tokens = append(p.tokens, p.scanner.next())
	}
	return p.tokens[p.index+n]
}

func (p *parser) advance() token {
	t := p.tok
	if t.kind < tokNewline {
		p.prevEnd = t.End
	}
	p.index++
	p.tok = p.peek(0)
	return t
}

// forget drops the tokens that have been consumed.
func (p *parser) forget() {
	p.tokens, p.index = append(p.tokens[:0], p.tokens[p.index:]...), 0
}

// attempt runs a rule that may not apply. If it fails, nothing is consumed.
func (p *parser) attempt(rule func()) *Error {
	saved, depth := p.cursor, p.depth
	err := catch(rule)
	if err != nil {
		p.cursor, p.depth = saved, depth
	}
	return err
}

func (t token) is(symbol string) bool { return t.kind == tokSymbol && t.text == symbol }

func (p *parser) at(symbol string) bool { return p.tok.is(symbol) }

// atWord tests for a soft keyword.
func (p *parser) atWord(word string) bool { return p.tok.kind == tokName && p.tok.text == word }

func (p *parser) accept(symbol string) bool {
	found := p.at(symbol)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.fail(invalidSyntax)
	}
}

func (p *parser) name() string {
	if p.tok.kind != tokName {
		p.fail(invalidSyntax)
	}
	return p.advance().text
}

// from returns the span from start to the last token consumed.
func (p *parser) from(start Pos) Span { return Span{start, p.prevEnd} }

// fail reports that the current token does not fit.
func (p *parser) fail(msg string) { panic(p.errorHere(msg)) }

func (p *parser) errorHere(msg string) *Error {
	if p.tok.kind == tokError {
		return p.scanner.err
	}
	err := errorAt(p.tok.Span, msg)
	switch {
	case p.tok.kind == tokEOF, p.tok.kind == tokDedent && p.scanner.rest == "" && !p.scanner.inLine:
		err.Span = Span{p.prevEnd, p.prevEnd}
		err.Incomplete, err.wantsBlock = true, true
	case p.tok.kind == tokIndent:
		err.Kind, err.Msg = IndentationError, "unexpected indent"
	}
	return err
}

// likelierCause blames a bracket on an earlier line that is never closed, since
// the error is then most likely in a statement that it swallowed.
func (p *parser) likelierCause(err *Error) *Error {
	s := &p.scanner
	if err == s.err {
		return err
	}
	for len(s.brackets) > 0 && s.err == nil {
		s.next()
	}
	if s.unclosed && s.err.Start.Line < p.tok.Start.Line {
		s.err.Incomplete = false
		return s.err
	}
	return err
}

// descend counts a level of recursion, which the caller ends with ascend.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		failTooComplex(p.tok)
	}
}

func (p *parser) ascend() { p.depth-- }

// link stops a chain early that check would reject, before it fills memory.
func (p *parser) link(count int) {
	if count > MaxDepth {
		failTooComplex(p.tok)
	}
}

// commaList parses items up to and including the closing symbol. A comma may
// follow the last.
func (p *parser) commaList(closing string, item func()) {
	for !p.at(closing) {
		if item(); !p.accept(",") {
			break
		}
	}
	p.expect(closing)
}

// separated parses one or more items with a symbol between them.
func separated[T any](p *parser, symbol string, item func() T) []T {
	items := []T{item()}
	for p.accept(symbol) {
		items = append(items, item())
	}
	return items
}
