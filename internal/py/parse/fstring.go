package parse

// This file parses the inside of an f-string. As in Python 3.11, the string is
// one token first, and each field's expression goes to a parser of its own.

import "strings"

// A joiner collects the parts of adjacent literals, merging runs of text.
type joiner struct {
	values []Expr
	text   []byte
}

func (j *joiner) flush(at Span) {
	if len(j.text) > 0 {
		j.values, j.text = append(j.values, &Constant{at, string(j.text)}), nil
	}
}

func (j *joiner) joined(at Span) *JoinedStr {
	j.flush(at)
	return &JoinedStr{at, j.values}
}

type fstring struct {
	literal
	rest  string
	pos   Pos // of rest
	depth int // of the enclosing parser
}

func (f *fstring) take(n int) string {
	text := f.rest[:n]
	f.rest, f.pos = f.rest[n:], f.pos.after(text)
	return text
}

func (f *fstring) accept(prefix string) bool {
	found := strings.HasPrefix(f.rest, prefix)
	if found {
		f.take(len(prefix))
	}
	return found
}

func (f *fstring) fail(msg string) { failAt(Span{f.pos, f.pos}, "%s", msg) }

// parts reads text and fields. Above level 0, inside a format spec, it stops
// at the closing brace.
func (f *fstring) parts(out *joiner, level int) {
	for {
		out.text = f.unescape(out.text, f.take(f.textLength()))
		switch {
		case f.rest == "", level > 0 && f.rest[0] == '}':
			return
		case level == 0 && f.accept("{{"):
			out.text = append(out.text, '{')
		case level == 0 && f.accept("}}"):
			out.text = append(out.text, '}')
		case f.rest[0] == '}':
			f.fail("f-string: single '}' is not allowed")
		case level >= 2:
			f.fail("f-string: expressions nested too deeply")
		default:
			f.field(out, level)
		}
	}
}

// textLength finds the next brace that is not part of a \N{name} escape.
func (f *fstring) textLength() int {
	for i := 0; i < len(f.rest); i++ {
		switch rest := f.rest[i:]; {
		case rest[0] == '{', rest[0] == '}':
			return i
		case f.raw:
		case strings.HasPrefix(rest, `\\`):
			i++
		case strings.HasPrefix(rest, `\N{`):
			i += max(strings.IndexByte(rest, '}'), 0)
		}
	}
	return len(f.rest)
}

func (f *fstring) field(out *joiner, level int) {
	start := f.pos
	f.take(1)
	source := f.rest[:f.expressionLength()]
	v := &FormattedValue{Value: f.expression(source)}
	f.take(len(source))
	echo := f.accept("=")
	if echo {
		blanks := f.take(len(f.rest) - len(strings.TrimLeft(f.rest, " \t\n\f")))
		out.text = append(out.text, source+"="+blanks...)
	}
	if f.accept("!") {
		if f.rest == "" || strings.IndexByte("sra", f.rest[0]) < 0 {
			f.fail("f-string: invalid conversion character: expected 's', 'r', or 'a'")
		}
		v.Conversion = f.take(1)[0]
	}
	if specStart := f.pos; f.accept(":") {
		var spec joiner
		f.parts(&spec, level+1)
		v.Spec = spec.joined(Span{specStart, f.pos})
	}
	if !f.accept("}") {
		f.fail("f-string: expecting '}'")
	}
	if echo && v.Conversion == 0 && v.Spec == nil {
		v.Conversion = 'r'
	}
	v.Span = Span{start, f.pos}
	out.flush(f.Span)
	out.values = append(out.values, v)
}

// expressionLength finds the first of ! : = } outside brackets and strings.
func (f *fstring) expressionLength() int {
	depth, quote := 0, ""
	for i := 0; i < len(f.rest); i++ {
		switch rest, c := f.rest[i:], f.rest[i]; {
		case c == '\\':
			f.fail("f-string expression part cannot include a backslash")
		case quote != "":
			if strings.HasPrefix(rest, quote) {
				i, quote = i+len(quote)-1, ""
			}
		case c == '"', c == '\'':
			quote = openingQuote(rest)
			i += len(quote) - 1
		case c == '#':
			f.fail("f-string expression part cannot include '#'")
		case c == '(', c == '[', c == '{':
			depth++
		case depth > 0 && (c == ')' || c == ']' || c == '}'):
			depth--
		case c == ')', c == ']':
			f.fail("f-string: unmatched '" + rest[:1] + "'")
		case strings.IndexByte("!=<>", c) >= 0 && strings.HasPrefix(rest[1:], "="):
			i++
		case depth == 0 && strings.IndexByte("!:=}", c) >= 0:
			return i
		}
	}
	msg := "f-string: expecting '}'"
	if depth > 0 {
		msg += "; inside its braces, use the other kind of quotes"
	}
	failAt(f.literal, "%s", msg)
	return 0
}

// expression parses source in brackets, the first of which stands on the "{".
func (f *fstring) expression(source string) (value Expr) {
	if strings.TrimSpace(source) == "" {
		f.fail("f-string: empty expression not allowed")
	}
	p := newParser("("+source+")", Pos{f.pos.Line, f.pos.Col - 1})
	p.depth = f.depth
	if err := catch(func() { value = p.atom() }); err != nil {
		err.Msg, err.Incomplete = "f-string: "+strings.TrimPrefix(err.Msg, "f-string: "), false
		panic(err)
	}
	return value
}
