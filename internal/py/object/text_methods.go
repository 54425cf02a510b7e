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
		if !Given(args[0]) {
			return k.make(k.Strip(k.read(self), side, k.IsSpace)), nil
		}
		chars, err := k.arg(args[0], "")
		if err != nil && k.Alphabet == text.Str {
			err = TypeError.Errorf("%s arg must be None or str", name)
		}
		return result(k.make(k.Strip(k.read(self), side, k.OneOf(chars))), err)
	}}
}

func (k textKind) removeAffix(name string, trim func(s, affix string) string) Method[Value] {
	what := name + "() argument"
	return Method[Value]{name + "(affix, /)", func(self Value, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
		affix, err := k.arg(args[0], what)
		return result(k.make(trim(k.read(self), affix)), err)
	}}
}

func (k textKind) pad(name string, side text.Side) Method[Value] {
	return Method[Value]{name + "(width, fillchar=' ', /)", func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		width, err := m.Index(args[0])
		fill, fillErr := k.fillChar(name, args[1])
		if err := cmp.Or(err, fillErr); err != nil {
			return nil, err
		}
		return k.build(m, width, 2*len(fill), func() string { return k.Pad(k.read(self), side, width, fill) })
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
	if err != nil {
		return nil, err
	}
	return k.build(m, width, 2, func() string { return k.ZeroFill(k.read(self), width) })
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
		near, far, found := text.Cut(k.read(self), sep, from)
		if !found {
			sep = ""
		}
		if from == text.Right {
			near, far = far, near
		}
		return Tuple{k.make(near), k.make(sep), k.make(far)}, nil
	}
}

func (k textKind) split(from text.Side) textFunc {
	return func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		limit, err := m.indexOr(args[1], -1)
		if err != nil {
			return nil, err
		}
		if !Given(args[0]) {
			return k.list(m, k.Fields(k.read(self), from, limit), from)
		}
		if k.Alphabet == text.Str && !IsInstance(args[0], StrType) {
			return nil, TypeError.Errorf("must be str or None, not %s", TypeName(args[0]))
		}
		sep, err := k.separator(args[0])
		if err != nil {
			return nil, err
		}
		return k.list(m, text.Split(k.read(self), sep, from, limit), from)
	}
}

func (k textKind) splitLines(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	keepEnds, err := m.indexOr(args[0], 0)
	if err != nil {
		return nil, err
	}
	return k.list(m, k.Lines(k.read(self), keepEnds != 0), text.Left)
}

// list collects pieces that were cut starting from one side.
func (k textKind) list(m *Machine, pieces iter.Seq[string], from text.Side) (Value, error) {
	list := new(List)
	for piece := range pieces {
		if err := cmp.Or(list.Append(m, k.make(piece)), m.Tick()); err != nil {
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
	sep, pieces, size := k.read(self), make([]string, len(items)), 0
	for i, item := range items {
		if b, ok := item.(*Bytes); ok && k.Alphabet == text.Bytes {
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
	return k.build(m, n, len(with), func() string { return k.Replace(s, old, with, n) })
}
