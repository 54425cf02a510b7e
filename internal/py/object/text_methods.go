package object

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/text"
)

// This file defines, once, the methods that str, bytes and bytearray share.

// A textKind is one of the three types, seen as Go strings.
type textKind struct {
	typ *Type
	text.Alphabet
}

type textFunc = func(self Value, m *Machine, args Tuple, kwargs Kwargs) (Value, error)

func textMethods(t *Type) []Method[Value] {
	k := textKind{t, text.Bytes}
	if t == StrType {
		k.Alphabet = text.Str
	}
	return []Method[Value]{
		k.mapping("capitalize", text.Alphabet.Capitalize),
		k.mapping("lower", text.Alphabet.Lower),
		k.mapping("swapcase", text.Alphabet.SwapCase),
		k.mapping("title", text.Alphabet.Title),
		k.mapping("upper", text.Alphabet.Upper),

		k.test("isalnum", consistsOf(text.Alphabet.IsAlnum)),
		k.test("isalpha", consistsOf(text.Alphabet.IsAlpha)),
		k.test("isascii", func(_ text.Alphabet, s string) bool { return text.IsASCII(s) }),
		k.test("isdigit", consistsOf(text.Alphabet.IsDigit)),
		k.test("islower", text.Alphabet.IsLower),
		k.test("isspace", consistsOf(text.Alphabet.IsSpace)),
		k.test("istitle", text.Alphabet.IsTitle),
		k.test("isupper", text.Alphabet.IsUpper),

		{"count(sub, start=None, end=None, /)", k.count},
		{"find(sub, start=None, end=None, /)", k.find(text.Left, false)},
		{"rfind(sub, start=None, end=None, /)", k.find(text.Right, false)},
		{"index(sub, start=None, end=None, /)", k.find(text.Left, true)},
		{"rindex(sub, start=None, end=None, /)", k.find(text.Right, true)},
		k.affixTest("startswith", text.Left),
		k.affixTest("endswith", text.Right),

		k.strip("lstrip", text.Left),
		k.strip("rstrip", text.Right),
		k.strip("strip", text.Both),
		k.removeAffix("removeprefix", strings.TrimPrefix),
		k.removeAffix("removesuffix", strings.TrimSuffix),
		k.pad("center", text.Both),
		k.pad("ljust", text.Right),
		k.pad("rjust", text.Left),
		{"zfill(width, /)", k.zeroFill},
		{"expandtabs(tabsize=8)", k.expandTabs},

		{"partition(sep, /)", k.partition(text.Left)},
		{"rpartition(sep, /)", k.partition(text.Right)},
		{"split(sep=None, maxsplit=-1)", k.split(text.Left)},
		{"rsplit(sep=None, maxsplit=-1)", k.split(text.Right)},
		{"splitlines(keepends=False)", k.splitLines},
		{"join(iterable, /)", k.join},
		{"replace(old, new, count=-1, /)", k.replace},

		// Starlark's way to iterate.
		{"elems()", func(v Value, m *Machine, _ Tuple, _ Kwargs) (Value, error) { return listResult(m.Elements(v)) }},
	}
}

// TextOf reads a str or a bytes-like value. The string is good only until a script runs.
func TextOf(v Value) (string, text.Alphabet, bool) {
	if s, ok := Unwrap(v).(Str); ok {
		return string(s), text.Str, true
	}
	view, err := AsView(v)
	if err != nil {
		return "", 0, false
	}
	return borrowString(view.Read()), text.Bytes, true
}

// read is TextOf for the receiver.
func (textKind) read(self Value) string {
	s, _, _ := TextOf(self)
	return s
}

// arg is TextOf for an argument. If that should be a str, the error starts with what.
func (k textKind) arg(v Value, what string) (string, error) {
	if k.Alphabet == text.Str {
		if s, ok := Unwrap(v).(Str); ok {
			return string(s), nil
		} else if what == "" {
			return "", TypeError.Errorf("must be str, not %s", TypeName(v))
		}
		return AsString(v, what)
	}
	view, err := AsView(v)
	if err != nil {
		return "", err
	}
	return borrowString(view.Read()), nil
}

func (k textKind) make(s string) Value {
	if k.Alphabet == text.Str {
		return Str(s)
	}
	return bytesOfType(k.typ, []byte(s))
}

// build returns what compute does, if about count items of size bytes will fit.
func (k textKind) build(m *Machine, count, size int, compute func() string) (Value, error) {
	if err := m.ReserveItems(max(count, 0), max(size, 0)); err != nil {
		return nil, err
	}
	return k.make(compute()), nil
}

func (k textKind) mapping(name string, f func(text.Alphabet, string) string) Method[Value] {
	return Method[Value]{name + "()", func(self Value, m *Machine, _ Tuple, _ Kwargs) (Value, error) {
		if err := m.ReserveItems(len(k.read(self)), 2); err != nil {
			return nil, err
		}
		s, err := pass(m, self, func(s string) string { return f(k.Alphabet, s) })
		return result(k.make(s), err)
	}}
}

func (k textKind) test(name string, f func(text.Alphabet, string) bool) Method[Value] {
	return Method[Value]{name + "()", func(self Value, m *Machine, _ Tuple, _ Kwargs) (Value, error) {
		return boolResult(pass(m, self, func(s string) bool { return f(k.Alphabet, s) }))
	}}
}

func consistsOf(class func(text.Alphabet, rune) bool) func(text.Alphabet, string) bool {
	return func(a text.Alphabet, s string) bool { return s != "" && a.All(s, class) }
}

func (k textKind) strip(name string, side text.Side) Method[Value] {
	return Method[Value]{name + "(chars=None, /)", func(self Value, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
		s, left, right := k.source(self, bridge.ToCopy), side != text.Right, side != text.Left
		if !Given(args[0]) {
			return s.stripped(k.Strip(s.text, side, k.IsSpace), left, right), nil
		}
		chars, err := k.arg(args[0], "")
		if err != nil && k.Alphabet == text.Str {
			err = TypeError.Errorf("%s arg must be None or str", name)
		}
		return result(s.stripped(k.Strip(s.text, side, k.OneOf(chars)), left, right), err)
	}}
}

func (k textKind) removeAffix(name string, trim func(s, affix string) string) Method[Value] {
	what := name + "() argument"
	return Method[Value]{name + "(affix, /)", func(self Value, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
		affix, err := k.arg(args[0], what)
		s := k.source(self, bridge.ToCopy)
		return result(s.piece(trim(s.text, affix)), err)
	}}
}

func (k textKind) pad(name string, side text.Side) Method[Value] {
	return Method[Value]{name + "(width, fillchar=' ', /)", func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		width, err := m.Index(args[0])
		fill, fillErr := k.fillChar(name, args[1])
		if err := cmp.Or(err, fillErr, m.ReserveItems(max(width, 0), 2*len(fill))); err != nil {
			return nil, err
		}
		s := k.source(self, bridge.ToCopy)
		return s.padded(k.Pad(s.text, side, width, fill), text.LeftPadding(len(s.text), side, width)), nil
	}}
}

func (k textKind) fillChar(method string, arg Value) (string, error) {
	if arg == nil {
		return " ", nil
	}
	switch fill, err := k.arg(arg, ""); {
	case err == nil && k.Len(fill) == 1:
		return fill, nil
	case k.Alphabet == text.Bytes:
		return "", TypeError.Errorf("%s() argument 2 must be a byte string of length 1, not %s", method, TypeName(arg))
	case err != nil:
		return "", TypeError.Errorf("The fill character must be a unicode character, not %s", TypeName(arg))
	}
	return "", TypeError.Errorf("The fill character must be exactly one character long")
}

func (k textKind) zeroFill(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	width, err := m.Index(args[0])
	if err := cmp.Or(err, m.ReserveItems(max(width, 0), 2)); err != nil {
		return nil, err
	}
	s := k.source(self, bridge.ToCopy)
	return s.padded(k.ZeroFill(s.text, width), text.LeftPadding(len(s.text), text.Left, width)), nil
}

func (k textKind) expandTabs(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	size, err := m.indexOr(args[0], 8)
	if err != nil {
		return nil, err
	}
	s := k.read(self)
	return k.build(m, strings.Count(s, "\t"), size, func() string { return k.ExpandTabs(s, size) })
}

func (k textKind) separator(arg Value) (string, error) {
	sep, err := k.arg(arg, "")
	if err == nil && sep == "" {
		err = ValueError.Errorf("empty separator")
	}
	return sep, err
}

func (k textKind) partition(from text.Side) textFunc {
	return func(self Value, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
		sep, err := k.separator(args[0])
		if err != nil {
			return nil, err
		}
		s := k.source(self, bridge.ToCopy)
		near, far, found := text.Cut(s.text, sep, from)
		middle := k.make("")
		if found && k.typ == BytesType && TypeOf(args[0]) == BytesType {
			middle = args[0]
		} else if found {
			middle = k.make(sep)
		}
		if from == text.Right {
			near, far = far, near
		}
		return Tuple{s.piece(near), middle, s.piece(far)}, nil
	}
}

func (k textKind) split(from text.Side) textFunc {
	return func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		limit, err := m.indexOr(args[1], -1)
		if err != nil {
			return nil, err
		}
		purpose := bridge.ToUse
		if limit >= 0 { // the last piece is not searched
			purpose = bridge.ToCopy
		}
		s := k.source(self, purpose)
		if !Given(args[0]) {
			return s.list(m, k.Fields(s.text, from, limit), from)
		}
		if k.Alphabet == text.Str && !IsInstance(args[0], StrType) {
			return nil, TypeError.Errorf("must be str or None, not %s", TypeName(args[0]))
		}
		sep, err := k.separator(args[0])
		if err != nil {
			return nil, err
		}
		return s.list(m, text.Split(s.text, sep, from, limit), from)
	}
}

func (k textKind) splitLines(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	keepEnds, err := m.indexOr(args[0], 0)
	if err != nil {
		return nil, err
	}
	s := k.source(self, bridge.ToUse)
	return s.list(m, k.Lines(s.text, keepEnds != 0), text.Left)
}

// list collects pieces that were cut starting from one side.
func (s textSource) list(m *Machine, pieces iter.Seq[string], from text.Side) (Value, error) {
	list := new(List)
	for piece := range pieces {
		if err := cmp.Or(list.Append(m, s.piece(piece)), m.Tick()); err != nil {
			return nil, err
		}
	}
	if from == text.Right {
		slices.Reverse(list.Elems)
	}
	return list, nil
}

func (k textKind) join(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if !Iterable(args[0]) {
		return nil, TypeError.Errorf("can only join an iterable")
	}
	items, err := m.Elements(args[0])
	if err != nil {
		return nil, err
	}
	if len(items) == 1 && k.typ == BytesType && TypeOf(items[0]) == BytesType {
		return items[0], nil
	}
	sep, pieces, size := k.source(self, bridge.ToCopy).text, make([]string, len(items)), 0
	for i, item := range items {
		if b, ok := item.(Buffer); ok && k.Alphabet == text.Bytes && !b.Buffer().Strided {
			pieces[i] = borrowString(b.Buffer().ReadFor(bridge.ToCopy))
		} else if pieces[i], err = k.arg(item, ""); err != nil {
			expected := "a bytes-like object"
			if k.Alphabet == text.Str {
				expected = "str instance"
			}
			return nil, TypeError.Errorf("sequence item %d: expected %s, %s found", i, expected, TypeName(item))
		}
		size += len(pieces[i]) + len(sep)
	}
	return k.build(m, size, 1, func() string { return strings.Join(pieces, sep) })
}

func (k textKind) replace(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	limit, limitErr := m.indexOr(args[2], -1)
	old, oldErr := k.arg(args[0], "replace() argument 1")
	with, withErr := k.arg(args[1], "replace() argument 2")
	s := k.read(self)
	if err := cmp.Or(oldErr, withErr, limitErr, m.Reserve(len(s))); err != nil {
		return nil, err
	}
	n := k.Count(s, old)
	if limit >= 0 {
		n = min(n, limit)
	}
	if n == 0 && k.typ == BytesType {
		return self, nil
	}
	return k.build(m, n, len(with), func() string { return k.Replace(s, old, with, n) })
}
