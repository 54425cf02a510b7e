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

// body reads the rest of the group that began at start.
func (p *parser) body(start int) piece {
	inner := p.alternatives()
	p.closeGroup(start)
	return inner
}

func (p *parser) closeGroup(start int) {
	if !p.take(")") {
		p.fail(start, "missing ), unterminated subpattern")
	}
}

func (p *parser) group(start int, first bool) piece {
	if !p.take("?") {
		return p.capture(start, "")
	}
	if p.sees("aimsux-") {
		return p.withFlags(start, first)
	}
	kind := string(p.next())
	if kind == "P" || kind == "<" {
		kind += string(p.next())
	}
	switch kind {
	case ":":
		return p.body(start)
	case ">":
		return p.body(start).within(instr{op: opAtomic}, instr{op: opSucceed})
	case "=", "!", "<=", "<!":
		return p.lookAround(start, kind)
	case "P<":
		return p.capture(start, p.groupName('>'))
	case "P=":
		return p.backref(p.groupNumber(p.groupName(')'), start+4), start+4)
	case "(":
		return p.conditional(start)
	case "#":
		if _, closed := p.until(')'); !closed {
			p.fail(start, "missing ), unterminated comment")
		}
		return piece{}
	}
	return p.fail(start+1, "unknown extension ?%s", kind)
}

func (p *parser) until(end rune) (_ string, found bool) {
	for start := p.pos; p.more(); {
		if s := p.pattern[start:p.pos]; p.next() == end {
			return string(s), true
		}
	}
	return "", false
}

func (p *parser) groupName(end rune) string {
	start := p.pos
	switch name, closed := p.until(end); {
	case !closed && p.pos > start:
		p.fail(start, "missing %c, unterminated name", end)
	case name == "":
		p.fail(start, "missing group name")
	case text.IsIdentifier(name) || p.pattern[start-1] == '(' && strings.Trim(name, digits) == "":
		return name
	default:
		p.fail(start, "bad character in group name %s", text.Repr(name))
	}
	return ""
}

func (p *parser) groupNumber(name string, at int) int {
	n, err := strconv.Atoi(name)
	if err != nil {
		if n = slices.Index(p.Groups, name); n < 0 {
			p.fail(at, "unknown group name %s", text.Repr(name))
		}
	}
	return n
}

func (p *parser) capture(start int, name string) piece {
	n := len(p.Groups)
	if earlier := slices.Index(p.Groups, name); earlier > 0 {
		p.fail(start+4, "redefinition of group name %s as group %d; was group %d", text.Repr(name), n, earlier)
	}
	p.Groups = append(p.Groups, name)
	inner := p.body(start)
	p.closed[n] = piece{min: inner.min, max: inner.max}
	return inner.within(instr{op: opSave, n: 2 * n}, instr{op: opSave, n: 2*n + 1})
}

func (p *parser) backref(n, at int) piece {
	group, closed := p.closed[n]
	if !closed {
		return p.fail(at, "cannot refer to an open group")
	}
	fold := p.folder()
	group.code = []instr{{op: opBackref, n: n, same: func(a, b rune) bool { return fold(a, func(r rune) bool { return r == b }) }}}
	return group
}

func (p *parser) lookAround(start int, kind string) piece {
	inner, look := p.body(start), instr{op: opLook, invert: strings.HasSuffix(kind, "!")}
	if kind[0] == '<' {
		if look.min = inner.min; inner.min != inner.max {
			return p.fail(-1, "look-behind requires fixed-width pattern")
		}
	}
	return piece{code: inner.within(look, instr{op: opSucceed}).code}
}

func (p *parser) conditional(start int) piece {
	at := p.pos
	branch := instr{op: opIfGroup, n: p.groupNumber(p.groupName(')'), at), min: at}
	if p.depth++; p.depth > maxNesting {
		return p.fail(p.pos, "too many nested groups")
	}
	yes, no := p.sequence(), piece{}
	if p.take("|") {
		if no = p.sequence(); p.sees("|") {
			p.fail(p.pos, "conditional backref with more than two branches")
		}
	}
	p.depth--
	p.closeGroup(start)
	return yes.or(branch, no)
}

func (p *parser) flagLetters() (flags Flags) {
	for _, letter := range p.takeRun("aimsux", unbounded) {
		flags |= [...]Flags{ASCII, IgnoreCase, Multiline, DotAll, Unicode, Verbose}[strings.IndexRune("aimsux", letter)]
	}
	return flags
}

func (p *parser) withFlags(start int, first bool) piece {
	outer := p.flags
	p.flags |= p.flagLetters()
	if p.take(")") {
		if !first || p.depth > 1 {
			return p.fail(start, "global flags not at the start of the expression")
		}
		p.Flags = p.flags
		return piece{}
	}
	if p.take("-") {
		p.flags &^= p.flagLetters()
	}
	if !p.take(":") {
		return p.fail(p.pos, "missing -, : or )")
	}
	defer func() { p.flags = outer }()
	return p.body(start)
}
