package regex

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/py/text"
)

const (
	unbounded  = math.MaxInt32
	maxNesting = 400
)

// A piece is the code of part of a pattern, with the lengths it can match.
type piece struct {
	code     []instr
	min, max int
}

func (a piece) then(b piece) piece {
	return piece{append(a.code, b.code...), min(a.min+b.min, unbounded), min(a.max+b.max, unbounded)}
}

// within returns a between two instructions, of which the first jumps past the last.
func (a piece) within(first, last instr) piece {
	first.jump = len(a.code) + 2
	return piece{slices.Concat([]instr{first}, a.code, []instr{last}), a.min, a.max}
}

// or returns code that branches to a or to b.
func (a piece) or(branch instr, b piece) piece {
	first := a.within(branch, instr{op: opJump, jump: len(b.code) + 1})
	return piece{append(first.code, b.code...), min(a.min, b.min), max(a.max, b.max)}
}

// A parser compiles as it reads. After a fault it sees only the end of the pattern.
type parser struct {
	*Program
	pattern []rune
	pos     int
	flags   Flags         // those in force here
	closed  map[int]piece // the groups that have ended
	depth   int
	err     error
}

// Compile compiles a pattern for text of the same alphabet.
func Compile(alphabet text.Alphabet, pattern string, flags Flags) (*Program, error) {
	p := parser{Program: &Program{Flags: flags, Groups: []string{""}, alphabet: alphabet}, flags: flags, closed: map[int]piece{}}
	for _, r := range alphabet.Chars(pattern) {
		p.pattern = append(p.pattern, r)
	}
	p.code = append(p.alternatives().code, instr{op: opSucceed})
	if p.more() {
		p.fail(p.pos, "unbalanced parenthesis")
	}
	for _, in := range p.code {
		if in.op == opIfGroup && in.n >= len(p.Groups) {
			p.fail(in.min, "invalid group reference %d", in.n)
		}
	}
	if alphabet == text.Str && p.Flags&ASCII == 0 {
		p.Flags |= Unicode
	}
	return p.Program, p.err
}

func (p *parser) fail(pos int, format string, args ...any) piece {
	if p.err == nil {
		p.err = &SyntaxError{fmt.Sprintf(format, args...), pos}
	}
	return piece{}
}

func (p *parser) more() bool { return p.err == nil && p.pos < len(p.pattern) }

func (p *parser) next() rune {
	if !p.more() {
		p.fail(p.pos, "unexpected end of pattern")
		return 0
	}
	p.pos++
	return p.pattern[p.pos-1]
}

func (p *parser) sees(set string) bool {
	return p.more() && strings.ContainsRune(set, p.pattern[p.pos])
}

func (p *parser) take(set string) bool {
	found := p.sees(set)
	if found {
		p.pos++
	}
	return found
}

// takeRun consumes up to limit characters of set.
func (p *parser) takeRun(set string, limit int) string {
	start := p.pos
	for p.pos-start < limit && p.take(set) {
	}
	return p.since(start)
}

func (p *parser) since(start int) string { return string(p.pattern[start:p.pos]) }

func (p *parser) alternatives() piece {
	if p.depth++; p.depth > maxNesting {
		return p.fail(p.pos, "too many nested groups")
	}
	branches := []piece{p.sequence()}
	for p.take("|") {
		branches = append(branches, p.sequence())
	}
	p.depth--
	return oneOf(branches)
}

// oneOf halves the branches, which keeps the copying of a long list near linear.
func oneOf(branches []piece) piece {
	if half := len(branches) / 2; half > 0 {
		return oneOf(branches[:half]).or(instr{op: opSplit}, oneOf(branches[half:]))
	}
	return branches[0]
}

func (p *parser) skipBlanks() {
	for p.flags&Verbose != 0 && p.sees(" \t\n\r\f\v#") {
		if p.next() == '#' {
			for p.more() && p.next() != '\n' {
			}
		}
	}
}

func (p *parser) sequence() (all piece) {
	for p.skipBlanks(); p.more() && !p.sees("|)"); p.skipBlanks() {
		start := p.pos
		if _, _, ok := p.quantifier(); ok {
			return p.fail(start, "nothing to repeat")
		}
		isGroup := p.sees("(")
		item := p.atom(len(all.code) == 0)
		if isGroup || len(item.code) == 0 || item.code[0].op != opAssert {
			item = p.repeated(item)
		}
		all = all.then(item)
	}
	return all
}

const digits = "0123456789"

func (p *parser) quantifier() (least, most int, ok bool) {
	start := p.pos
	switch {
	case p.take("*"):
		return 0, unbounded, true
	case p.take("+"):
		return 1, unbounded, true
	case p.take("?"):
		return 0, 1, true
	case !p.take("{"):
		return 0, 0, false
	}
	number := func(otherwise int) int {
		if n, err := strconv.ParseInt(p.takeRun(digits, unbounded), 10, 32); !errors.Is(err, strconv.ErrSyntax) {
			return int(n)
		}
		return otherwise
	}
	least = number(0)
	if most = least; p.take(",") {
		most = number(unbounded)
	}
	if p.pos == start+1 || !p.take("}") {
		p.pos = start // the brace is an ordinary character
		return 0, 0, false
	}
	if least > most {
		p.fail(start+1, "min repeat greater than max repeat")
	}
	return least, most, true
}

func (p *parser) repeated(item piece) piece {
	p.skipBlanks()
	least, most, ok := p.quantifier()
	if !ok {
		return item
	}
	lazy := p.take("?")
	loop := piece{min: min(item.min*least, unbounded), max: min(item.max*most, unbounded)}
	if len(item.code) == 1 && item.code[0].op == opChar && !lazy {
		loop.code = []instr{{op: opRun, test: item.code[0].test, min: least, max: most}}
	} else {
		n := len(item.code)
		loop.code = slices.Concat([]instr{
			{op: opLoopStart, n: p.loops},
			{op: opLoop, n: p.loops, min: least, max: most, invert: lazy, jump: n + 3},
			{op: opTurn, n: p.loops, min: least},
		}, item.code, []instr{{op: opJump, jump: -n - 2}})
		p.loops++
	}
	if !lazy && p.take("+") {
		loop = loop.within(instr{op: opAtomic}, instr{op: opSucceed})
	}
	p.skipBlanks()
	start := p.pos
	if _, _, again := p.quantifier(); again {
		return p.fail(start, "multiple repeat")
	}
	return loop
}

func char(test func(rune) bool) piece { return piece{[]instr{{op: opChar, test: test}}, 1, 1} }

func assertion(at func(s string, pos int) bool) piece {
	return piece{code: []instr{{op: opAssert, at: at}}}
}

func (p *parser) atom(first bool) piece {
	multiline, dotAll := p.flags&Multiline != 0, p.flags&DotAll != 0
	switch c := p.next(); c {
	case '(':
		return p.group(p.pos-1, first)
	case '[':
		return char(p.set(p.pos - 1))
	case '\\':
		return p.escape(p.pos - 1)
	case '.':
		return char(func(r rune) bool { return dotAll || r != '\n' })
	case '^':
		return assertion(func(s string, pos int) bool { return pos == 0 || multiline && s[pos-1] == '\n' })
	case '$':
		return assertion(func(s string, pos int) bool { return pos == len(s) || s[pos] == '\n' && (multiline || pos == len(s)-1) })
	default:
		return p.literal(c)
	}
}
