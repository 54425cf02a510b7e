package regex

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/py/text"
)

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
