package regex

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/py/text"
)

// classes returns the alphabet whose letters, digits and spaces count here.
func (p *parser) classes() text.Alphabet {
	if p.flags&ASCII != 0 {
		return text.Bytes
	}
	return p.alphabet
}

// folder returns a function that tries a test on each case of r that counts here.
func (p *parser) folder() func(r rune, test func(rune) bool) bool {
	ignoreCase, classes := p.flags&IgnoreCase != 0, p.classes()
	return func(r rune, test func(rune) bool) bool {
		if !ignoreCase || !classes.IsAlpha(r) {
			return test(r)
		}
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if classes.IsAlpha(other) && test(other) {
				return true
			}
		}
		return test(r)
	}
}

func (p *parser) folded(test func(rune) bool) func(rune) bool {
	if p.flags&IgnoreCase == 0 {
		return test
	}
	fold := p.folder()
	return func(r rune) bool { return fold(r, test) }
}

func (p *parser) literal(c rune) piece { return char(p.folded(func(r rune) bool { return r == c })) }

// class returns the test of \d, \s, \w or one of their opposites.
func (p *parser) class(letter rune) func(rune) bool {
	a := p.classes()
	test := func(r rune) bool { return r == '_' || a.IsAlnum(r) }
	switch unicode.ToLower(letter) {
	case 'd':
		test = a.IsDecimal
	case 's':
		test = a.IsSpace
	}
	if unicode.IsUpper(letter) {
		return func(r rune) bool { return !test(r) }
	}
	return test
}

func (p *parser) boundary(wanted bool) piece {
	inWord, alphabet := p.class('w'), p.alphabet
	return assertion(func(s string, pos int) bool {
		var before, after rune
		if pos > 0 {
			before, _ = alphabet.Last(s[:pos])
		}
		if pos < len(s) {
			after, _ = alphabet.First(s[pos:])
		}
		return s != "" && (inWord(before) != inWord(after)) == wanted
	})
}

const octal = "01234567"

// escape reads what follows the backslash at start, outside a set.
func (p *parser) escape(start int) piece {
	switch {
	case p.take("A"):
		return assertion(func(_ string, pos int) bool { return pos == 0 })
	case p.take("Z"):
		return assertion(func(s string, pos int) bool { return pos == len(s) })
	case p.sees("bB"):
		return p.boundary(p.next() == 'b')
	case p.sees("dDsSwW"):
		return char(p.class(p.next()))
	case p.sees(digits[1:]):
		isOctal := len(p.takeRun(octal, 3)) == 3
		if p.pos = start + 1; isOctal {
			break
		}
		n, _ := strconv.Atoi(p.takeRun(digits, 2))
		if n >= len(p.Groups) {
			return p.fail(start+1, "invalid group reference %d", n)
		}
		return p.backref(n, start)
	}
	return p.literal(p.escapedChar(start))
}

func (p *parser) escapedChar(start int) rune {
	if !p.more() {
		p.fail(start, "bad escape (end of pattern)")
	}
	if p.sees(octal) {
		code, _ := strconv.ParseInt(p.takeRun(octal, 3), 8, 32)
		if code > 0o377 {
			p.fail(start, "octal escape value %s outside of range 0-0o377", p.since(start))
		}
		return rune(code)
	}
	c := p.next()
	if i := strings.IndexRune("abfnrtv", c); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i])
	}
	if i := strings.IndexRune("xuU", c); i == 0 || i > 0 && p.alphabet == text.Str {
		hex := p.takeRun(digits+"abcdefABCDEF", 2<<i)
		if len(hex) < 2<<i {
			p.fail(start, "incomplete escape %s", p.since(start))
		}
		if code, _ := strconv.ParseInt(hex, 16, 64); code <= unicode.MaxRune {
			return rune(code)
		}
	}
	if text.Bytes.IsAlnum(c) {
		p.fail(start, "bad escape %s", p.since(start))
	}
	return c
}

// set reads the rest of the set that began at start.
func (p *parser) set(start int) func(rune) bool {
	var ranges [][2]rune
	var classes []func(rune) bool
	negated := p.take("^")
	for first := true; p.err == nil && (first || !p.take("]")); first = false {
		at := p.pos
		low, class := p.member(start)
		high := low
		if p.sees("-") && p.pos+1 < len(p.pattern) && p.pattern[p.pos+1] != ']' {
			p.pos++
			var other func(rune) bool
			if high, other = p.member(start); class != nil || other != nil || high < low {
				p.fail(at, "bad character range %s", p.since(at))
			}
		}
		if class != nil {
			classes = append(classes, class)
		} else {
			ranges = append(ranges, [2]rune{low, high})
		}
	}
	inRanges := p.folded(func(r rune) bool {
		return slices.ContainsFunc(ranges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
	})
	return func(r rune) bool {
		return negated != (inRanges(r) || slices.ContainsFunc(classes, func(class func(rune) bool) bool { return class(r) }))
	}
}

// member reads one character or one class of the set that began at start.
func (p *parser) member(start int) (rune, func(rune) bool) {
	switch {
	case !p.more():
		p.fail(start, "unterminated character set")
		return 0, nil
	case !p.take(`\`):
		return p.next(), nil
	case p.sees("dDsSwW"):
		return 0, p.class(p.next())
	}
	return p.escapedChar(p.pos - 1), nil
}
