package parse

// This file evaluates string and bytes literals.

import (
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"
)

// A literal is a string token taken apart.
type literal struct {
	token
	body                  string
	bodyStart             Pos
	raw, bytes, formatted bool
}

func openLiteral(t token) literal {
	n := strings.IndexAny(t.text, `"'`)
	prefix, quote := strings.ToLower(t.text[:n]), openingQuote(t.text[n:])
	n += len(quote)
	return literal{
		token: t, body: t.text[n : len(t.text)-len(quote)], bodyStart: t.Start.after(t.text[:n]),
		raw: strings.Contains(prefix, "r"), bytes: strings.Contains(prefix, "b"), formatted: strings.Contains(prefix, "f"),
	}
}

// strings parses adjacent literals as one.
func (p *parser) strings() Expr {
	first := openLiteral(p.tok)
	var parts joiner
	formatted := false
	for p.tok.kind == tokString {
		lit := openLiteral(p.advance())
		switch {
		case lit.bytes != first.bytes:
			failAt(p.from(first.Start), "cannot mix bytes and nonbytes literals")
		case lit.bytes && utf8.RuneCountInString(lit.body) != len(lit.body):
			failAt(lit, "bytes can only contain ASCII literal characters")
		case lit.formatted:
			formatted = true
			f := fstring{literal: lit, rest: lit.body, pos: lit.bodyStart, depth: p.depth}
			f.parts(&parts, 0)
		default:
			parts.text = lit.unescape(parts.text, lit.body)
		}
	}
	span := p.from(first.Start)
	switch {
	case formatted:
		return parts.joined(span)
	case first.bytes:
		return &Constant{span, Bytes(parts.text)}
	}
	return &Constant{span, string(parts.text)}
}

// unescape appends the value of text, a part of the literal's body, to out.
func (lit literal) unescape(out []byte, text string) []byte {
	for !lit.raw {
		plain, rest, _ := strings.Cut(text, `\`)
		if rest == "" {
			break
		}
		out, text = lit.escape(append(out, plain...), rest)
	}
	return append(out, text...)
}

// escape appends the value of the escape whose backslash precedes text.
func (lit literal) escape(out []byte, text string) (_ []byte, rest string) {
	c := text[0]
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		return append(out, "\\'\"\a\b\f\n\r\t\v"[i]), text[1:]
	}
	var r rune
	switch {
	case c == '\n':
		return out, text[1:]
	case '0' <= c && c <= '7':
		for n := 0; n < 3 && text != "" && '0' <= text[0] && text[0] <= '7'; n++ {
			r, text = r*8+rune(text[0]-'0'), text[1:]
		}
	case c == 'x':
		r, text = lit.hexEscape(text, 2)
	case c == 'u' && !lit.bytes:
		r, text = lit.hexEscape(text, 4)
	case c == 'U' && !lit.bytes:
		r, text = lit.hexEscape(text, 8)
	case c == 'N' && !lit.bytes:
		r, text = lit.namedEscape(text)
	default:
		return append(out, '\\'), text
	}
	switch {
	case lit.bytes:
		return append(out, byte(r)), text
	case !utf8.ValidRune(r): // a surrogate, which AppendRune would replace
		return append(out, 0xe0|byte(r>>12), 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f), text
	}
	return utf8.AppendRune(out, r), text
}

func (lit literal) hexEscape(text string, digits int) (rune, string) {
	n, err := strconv.ParseUint(text[1:min(len(text), 1+digits)], 16, 32)
	if err != nil || len(text) <= digits {
		lit.failEscape(`truncated \` + text[:1] + strings.Repeat("X", digits) + ` escape; write \\ for a backslash`)
	}
	if n > unicode.MaxRune {
		lit.failEscape("illegal Unicode character")
	}
	return rune(n), text[1+digits:]
}

func (lit literal) namedEscape(text string) (rune, string) {
	name, rest, closed := strings.Cut(text, "}")
	name, opened := strings.CutPrefix(name, "N{")
	if !opened || !closed {
		lit.failEscape(`malformed \N character escape`)
	}
	if hex, ok := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); ok {
		if n, err := strconv.ParseUint(hex, 16, 21); err == nil && unicode.Is(unicode.Unified_Ideograph, rune(n)) {
			return rune(n), rest
		}
	}
	r, ok := runesByName()[strings.ToUpper(name)]
	if !ok {
		lit.failEscape("unknown Unicode character name")
	}
	return r, rest
}

func (lit literal) failEscape(msg string) {
	if lit.bytes {
		failAt(lit, "(value error) %s", msg)
	}
	failAt(lit, "(unicode error) %s", msg)
}

var runesByName = sync.OnceValue(func() map[string]rune {
	runes := map[string]rune{
		"NULL": 0, "CHARACTER TABULATION": '\t', "LINE FEED": '\n', "CARRIAGE RETURN": '\r', "ESCAPE": 0x1b,
		"NBSP": 0xa0, "BYTE ORDER MARK": 0xfeff,
	}
	for r := range rune(0x20000) {
		if name := runenames.Name(r); name != "" && name[0] != '<' {
			runes[name] = r
		}
	}
	return runes
})
