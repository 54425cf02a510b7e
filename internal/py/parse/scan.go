package parse

// This file cuts text into tokens.

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type tokenKind uint8

const (
	tokEOF    tokenKind = iota
	tokError            // the scanner's err says why
	tokSymbol           // a keyword, operator or delimiter
	tokName
	tokNumber
	tokString // with its prefix and quotes
	tokNewline
	tokIndent
	tokDedent
)

type token struct {
	Span
	kind tokenKind
	text string
}

// An indentation is measured twice. Where the two measures order lines
// differently, the meaning would depend on the width of a tab.
type indentation struct{ wideTabs, narrowTabs int }

type scanner struct {
	rest     string // the text not yet scanned
	pos      Pos    // of rest
	inLine   bool   // the indentation of this logical line has been read
	lineFrom int32  // where it began
	indents  []indentation
	dedents  int // owed to the parser
	brackets []token
	comments []Comment
	count    int // of tokens so far
	err      *Error
	unclosed bool // err is about a bracket left open at the end
}

// after returns the position that follows text, which starts at p.
func (p Pos) after(text string) Pos {
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		p, text = Pos{p.Line + int32(strings.Count(text, "\n")), 1}, text[i+1:]
	}
	p.Col += int32(utf8.RuneCountInString(text))
	return p
}

// take makes a token of the next n bytes.
func (s *scanner) take(kind tokenKind, n int) token {
	start, text := s.pos, s.rest[:n]
	s.rest, s.pos = s.rest[n:], start.after(text)
	return token{Span{start, s.pos}, kind, text}
}

// fail ends the scan. The parser reports the error if it gets this far.
func (s *scanner) fail(at Span, format string, args ...any) token {
	s.err = errorAt(at, fmt.Sprintf(format, args...))
	return token{Span: at, kind: tokError}
}

func (s *scanner) failHere(n int, format string, args ...any) token {
	return s.fail(s.take(tokError, n).Span, format, args...)
}

func (s *scanner) next() token {
	if s.err != nil {
		return token{Span: s.err.Span, kind: tokError}
	}
	if s.count++; s.count > MaxTokens {
		return s.fail(Span{s.pos, s.pos}, "source text is too complex: it has more than %d tokens", MaxTokens)
	}
	if !s.inLine {
		if t, ok := s.startLine(); ok {
			return t
		}
	}
	if s.dedents > 0 {
		s.dedents--
		return s.take(tokDedent, 0)
	}
	for {
		s.skipSpace()
		switch {
		case s.rest == "" && len(s.brackets) > 0:
			open := s.brackets[len(s.brackets)-1]
			t := s.fail(open.Span, "'%s' was never closed", open.text)
			s.err.Incomplete, s.unclosed = true, true
			return t
		case s.rest == "":
			s.inLine = false
			return s.take(tokNewline, 0)
		case s.rest[0] == '\n' && len(s.brackets) > 0:
			s.take(tokNewline, 1)
		case s.rest[0] == '\n':
			s.inLine = false
			t := s.take(tokNewline, 1)
			t.End = Pos{t.Start.Line, t.Start.Col + 1}
			return t
		case s.rest == "\\" || s.rest == "\\\n":
			t := s.failHere(1, "unexpected EOF while parsing")
			s.err.Incomplete = true
			return t
		case strings.HasPrefix(s.rest, "\\\n"):
			s.take(tokNewline, 2)
		default:
			return s.word()
		}
	}
}

// skipSpace passes blanks and a comment, and returns the blanks.
func (s *scanner) skipSpace() string {
	n := 0
	for n < len(s.rest) && (s.rest[n] == ' ' || s.rest[n] == '\t' || s.rest[n] == '\f') {
		n++
	}
	blanks := s.take(tokSymbol, n).text
	if strings.HasPrefix(s.rest, "#") {
		line, _, _ := strings.Cut(s.rest, "\n")
		c := Comment{Pos: s.pos, Text: line, From: s.pos.Line}
		if s.inLine && len(s.brackets) == 0 {
			c.From = s.lineFrom
		}
		s.take(tokSymbol, len(line))
		s.comments = append(s.comments, c)
	}
	return blanks
}

// startLine reads up to the first token of a logical line, and returns the
// token, if any, that its indentation stands for.
func (s *scanner) startLine() (token, bool) {
	blanks := s.skipSpace()
	for strings.HasPrefix(s.rest, "\n") {
		s.take(tokNewline, 1)
		blanks = s.skipSpace()
	}
	if s.rest == "" {
		if len(s.indents) == 0 {
			return s.take(tokEOF, 0), true
		}
		s.indents = s.indents[:len(s.indents)-1]
		return s.take(tokDedent, 0), true
	}
	s.inLine, s.lineFrom = true, s.pos.Line
	if r, _ := utf8.DecodeRuneInString(s.rest); r > unicode.MaxASCII && !startsName(r) {
		return s.word(), true // a no-break space is the fault, not the indentation
	}
	return s.indent(measure(blanks), Span{Pos{s.pos.Line, 1}, s.pos})
}

func measure(blanks string) (in indentation) {
	for _, c := range blanks {
		switch c {
		case ' ':
			in = indentation{in.wideTabs + 1, in.narrowTabs + 1}
		case '\t':
			in = indentation{(in.wideTabs/8 + 1) * 8, in.narrowTabs + 1}
		case '\f':
			in = indentation{}
		}
	}
	return in
}

func (s *scanner) current() indentation {
	if len(s.indents) == 0 {
		return indentation{}
	}
	return s.indents[len(s.indents)-1]
}

func (s *scanner) indent(in indentation, at Span) (token, bool) {
	fail := func(kind ErrorKind, msg string) (token, bool) {
		t := s.fail(at, "%s", msg)
		s.err.Kind = kind
		return t, true
	}
	const ambiguous = "inconsistent use of tabs and spaces in indentation"
	if outer := s.current(); in.wideTabs > outer.wideTabs {
		if in.narrowTabs <= outer.narrowTabs {
			return fail(TabError, ambiguous)
		}
		if s.indents = append(s.indents, in); len(s.indents) >= MaxIndent {
			return fail(IndentationError, "too many levels of indentation")
		}
		return token{Span: at, kind: tokIndent}, true
	}
	for in.wideTabs < s.current().wideTabs {
		s.indents = s.indents[:len(s.indents)-1]
		s.dedents++
	}
	switch outer := s.current(); {
	case in.wideTabs != outer.wideTabs:
		return fail(IndentationError, "unindent does not match any outer indentation level")
	case in != outer:
		return fail(TabError, ambiguous)
	}
	return token{}, false
}

// word scans a token that has text.
func (s *scanner) word() token {
	r, size := utf8.DecodeRuneInString(s.rest)
	switch {
	case startsName(r):
		return s.name()
	case isDigit(s.rest[0]), r == '.' && len(s.rest) > 1 && isDigit(s.rest[1]):
		return s.number()
	case r == '"', r == '\'':
		return s.quoted(0)
	case r == '\\':
		return s.failHere(1, "unexpected character after line continuation character")
	case r < ' ', r >= unicode.MaxASCII:
		return s.failHere(size, "%s", invalidCharacter(r))
	}
	t := s.take(tokSymbol, operatorLength(s.rest))
	switch r {
	case '(', '[', '{':
		if s.brackets = append(s.brackets, t); len(s.brackets) > MaxBrackets {
			return s.fail(t.Span, "too many nested parentheses")
		}
	case ')', ']', '}':
		return s.closeBracket(t)
	}
	return t
}

func (s *scanner) closeBracket(t token) token {
	if len(s.brackets) == 0 {
		return s.fail(t.Span, "unmatched '%s'", t.text)
	}
	open := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	if strings.Index("([{", open.text) == strings.Index(")]}", t.text) {
		return t
	}
	where := ""
	if open.Start.Line != t.Start.Line {
		where = fmt.Sprintf(" on line %d", open.Start.Line)
	}
	return s.fail(t.Span, "closing parenthesis '%s' does not match opening parenthesis '%s'%s", t.text, open.text, where)
}

func operatorLength(text string) int {
	switch text[:min(len(text), 3)] {
	case "**=", "//=", ">>=", "<<=", "...":
		return 3
	}
	switch text[:min(len(text), 2)] {
	case "**", "//", ">>", "<<", "<=", ">=", "==", "!=", "->", ":=",
		"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "@=":
		return 2
	}
	return 1
}

func (s *scanner) name() token {
	n, ascii := len(s.rest), true
	for i, r := range s.rest {
		if !continuesName(r) {
			n = i
			break
		}
		ascii = ascii && r < utf8.RuneSelf
	}
	if n <= 2 && n < len(s.rest) && (s.rest[n] == '"' || s.rest[n] == '\'') {
		switch strings.ToLower(s.rest[:n]) {
		case "r", "u", "b", "f", "br", "rb", "fr", "rf":
			return s.quoted(n)
		}
	}
	t := s.take(tokName, n)
	if !ascii {
		t.text = norm.NFKC.String(t.text)
	} else if IsKeyword(t.text) {
		t.kind = tokSymbol
	}
	return t
}

// quoted scans a string literal whose opening quote is at the given offset.
func (s *scanner) quoted(prefix int) token {
	quote := openingQuote(s.rest[prefix:])
	i := prefix + len(quote)
	for ; i < len(s.rest) && (len(quote) == 3 || s.rest[i] != '\n'); i++ {
		if s.rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(s.rest[i:], quote) {
			return s.take(tokString, i+len(quote))
		}
	}
	text := s.rest[:min(i, len(s.rest))]
	line := s.pos.after(strings.TrimSuffix(text, "\n")).Line
	continued := len(quote) == 3 || i >= len(s.rest) && strings.HasSuffix(text, "\\\n")
	what, hint := "string", ""
	if len(quote) == 3 {
		what = "triple-quoted string"
	} else if j := strings.IndexAny(text, "”“’‘＂＇"); j >= 0 {
		r, _ := utf8.DecodeRuneInString(text[j:])
		hint = fmt.Sprintf("; '%c' (U+%04X) does not close it, use the ASCII %s", r, r, quote)
	}
	t := s.failHere(prefix+1, "unterminated %s literal (detected at line %d)%s", what, line, hint)
	s.err.Incomplete = continued
	return t
}

func openingQuote(text string) string {
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''") {
		return text[:3]
	}
	return text[:1]
}

// IsKeyword reports whether word is reserved. The words match, case and load
// are not.
func IsKeyword(word string) bool {
	switch word {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break",
		"class", "continue", "def", "del", "elif", "else", "except", "finally", "for",
		"from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or",
		"pass", "raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

func startsName(r rune) bool {
	if r < utf8.RuneSelf {
		return isWordByte(byte(r)) && !isDigit(byte(r))
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
}

func continuesName(r rune) bool {
	if r < utf8.RuneSelf {
		return isWordByte(byte(r))
	}
	return startsName(r) || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}
