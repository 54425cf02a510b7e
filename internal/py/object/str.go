package object

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

// StrType is the type of [Str].
var StrType = NewType("str")

var (
	strIteratorType      = NewIteratorType("str_iterator")
	strASCIIIteratorType = NewIteratorType("str_ascii_iterator")
)

func init() { Define(StrType, strSpec) }

func strSpec() Spec[Value] {
	return Spec[Value]{
		New: Constructor("str(object='', encoding='utf-8', errors='strict')", newStr),
		Repr: func(v Value, m *Machine) (string, error) {
			if err := m.Reserve(len(strOf(v))); err != nil {
				return "", err
			}
			return pass(m, v, text.Repr)
		},
		Str:  func(v Value, _ *Machine) (string, error) { return strOf(v), nil },
		Hash: func(v Value, m *Machine) (int64, error) { return hashText(m, text.Str, strOf(v)) },
		Compare: func(v Value, _ *Machine, op Op, other Value) (Value, error) {
			if t, ok := Unwrap(other).(Str); ok {
				return Ordered(op, strings.Compare(strOf(v), string(t))), nil
			}
			return NotImplemented, nil
		},
		Binary: strBinary,
		Ops:    []Op{parse.Add, parse.Mult, parse.Mod},
		Len:    func(v Value, m *Machine) (int, error) { return m.TextIndex(strOf(v)).Len(), nil },
		Contains: func(v Value, _ *Machine, x Value) (bool, error) {
			sub, ok := Unwrap(x).(Str)
			if !ok {
				return false, TypeError.Errorf("'in <string>' requires string as left operand, not %s", TypeName(x))
			}
			return strings.Contains(strOf(v), string(sub)), nil
		},
		GetItem:      strItem,
		Iter:         iterateStr,
		Methods:      append(textMethods(StrType), strMethods()...),
		ClassMethods: []Method[*Type]{{"maketrans(x, y=, z=, /)", makeStrTable}},
	}
}

// strMethods are those that bytes lacks.
func strMethods() []Method[Value] {
	k := textKind{StrType, text.Str}
	return []Method[Value]{
		{"__format__(spec, /)", formatMethod},
		k.mapping("casefold", text.Alphabet.CaseFold),
		{"encode(encoding='utf-8', errors='strict')", func(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
			data, err := m.encode("encode", strOf(v), args[0], args[1])
			return result(NewBytes(data), err)
		}},
		{"format", strFormat},
		{"format_map(mapping, /)", strFormatMap},
		k.test("isdecimal", consistsOf(text.Alphabet.IsDecimal)),
		k.test("isidentifier", func(_ text.Alphabet, s string) bool { return text.IsIdentifier(s) }),
		k.test("isnumeric", consistsOf(text.Alphabet.IsNumeric)),
		k.test("isprintable", func(a text.Alphabet, s string) bool { return a.All(s, text.Alphabet.IsPrintable) }),
		{"translate(table, /)", translateStr},

		// Starlark's ways to iterate over a string.
		{"codepoints()", func(v Value, m *Machine, _ Tuple, _ Kwargs) (Value, error) { return listResult(m.Elements(v)) }},
		{"codepoint_ords()", ordinals(text.Str)},
		{"elem_ords()", ordinals(text.Bytes)},
	}
}

func strOf(v Value) string { return string(v.(Str)) }

func strResult(s string, err error) (Value, error) { return result(Str(s), err) }

// TextIndex returns the means to find the code points of s. m may be nil.
func (m *Machine) TextIndex(s string) text.Index {
	if m == nil {
		return new(text.IndexCache).Of(s)
	}
	return m.indexes.Of(s)
}

// TextError turns an error from package text into the exception it stands for.
func (m *Machine) TextError(err error) error {
	if e, ok := errors.AsType[*text.UnicodeError](err); ok {
		class, object := UnicodeEncodeError, Value(Str(e.Object))
		if e.Decoding {
			class, object = UnicodeDecodeError, NewBytes([]byte(e.Object))
		}
		exception, err := m.Call(class, Str(e.Encoding), object, MakeInt(e.Start), MakeInt(e.End), Str(e.Reason))
		if err != nil {
			return err
		}
		return exception.(*Exception)
	}
	e, ok := errors.AsType[*text.Error](err)
	switch {
	case !ok:
		return err
	case e.Class == text.Unsupported:
		return Unsupported("%s", e.Msg)
	}
	classes := [...]*Type{text.ValueError: ValueError, text.OverflowError: OverflowError, text.LookupError: LookupError, text.TypeError: TypeError}
	return classes[e.Class].With(Str(e.Msg))
}

// codecArgs reads the encoding and errors arguments of the named function.
func codecArgs(function string, encodingArg, errorsArg Value) (encoding, handler string, err error) {
	if encoding, err = AsString(cmp.Or(encodingArg, Value(Str("utf-8"))), function+"() argument 'encoding'"); err == nil {
		handler, err = AsString(cmp.Or(errorsArg, Value(Str("strict"))), function+"() argument 'errors'")
	}
	return encoding, handler, err
}

func (m *Machine) encode(function, s string, encodingArg, errorsArg Value) ([]byte, error) {
	encoding, handler, err := codecArgs(function, encodingArg, errorsArg)
	if err := cmp.Or(err, m.Reserve(len(s))); err != nil {
		return nil, err
	}
	data, err := overText(m, s, func(s string) ([]byte, error) { return text.Encode(s, encoding, handler) })
	return data, m.TextError(err)
}

func (m *Machine) decode(function string, data []byte, encodingArg, errorsArg Value) (Value, error) {
	encoding, handler, err := codecArgs(function, encodingArg, errorsArg)
	if err := cmp.Or(err, m.Reserve(len(data))); err != nil {
		return nil, err
	}
	s, err := overText(m, string(data), func(s string) (string, error) { return text.Decode(s, encoding, handler) })
	return strResult(s, m.TextError(err))
}

func newStr(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	switch x := args[0]; {
	case x == nil:
		return Str(""), nil
	case args[1] == nil && args[2] == nil:
		return strResult(m.Str(x))
	case IsInstance(x, StrType):
		return nil, TypeError.Errorf("decoding str is not supported")
	}
	view, err := AsView(args[0])
	if err != nil {
		return nil, TypeError.Errorf("decoding to str: need a bytes-like object, %s found", TypeName(args[0]))
	}
	return m.decode("str", view.Read(), args[1], args[2])
}

func strBinary(v Value, m *Machine, op Op, other Value, reflected bool) (Value, error) {
	s := strOf(v)
	switch t, isStr := other.(Str); {
	case op == parse.Add && isStr && !reflected:
		return m.Concat(Str(s), t)
	case op == parse.Mult && isCount(other):
		data, err := repeat(m, borrowBytes(s), other)
		return strResult(borrowString(data), err)
	case op == parse.Mod && !reflected:
		return strResult(m.percentFormat(text.Str, s, other))
	}
	return NotImplemented, nil
}

// Concat returns s + t. The bytes after a recent result belong to no str yet,
// so adding to one again can use them, and s += t in a loop takes linear time.
func (m *Machine) Concat(s, t Str) (Value, error) {
	const short = 256
	if len(s) < short || m == nil {
		if err := m.Reserve(len(s) + len(t)); err != nil {
			return nil, err
		}
		return s + t, nil
	}
	recent := m.concatenations[:]
	at := slices.IndexFunc(recent, func(b []byte) bool { return len(b) == len(s) && text.SameStart(borrowString(b), string(s)) })
	buffer := borrowBytes(string(s)) // without spare capacity
	if at >= 0 {
		buffer = recent[at]
	} else {
		at = len(recent) - 1
	}
	if err := reserveGrowth(m, buffer, len(t)); err != nil {
		return nil, err
	}
	copy(recent[1:at+1], recent[:at])
	recent[0] = append(buffer, t...)
	return Str(borrowString(recent[0])), nil
}

func strItem(v Value, m *Machine, key Value) (Value, error) {
	index := m.TextIndex(strOf(v))
	if s, ok := key.(*Slice); ok {
		span, err := s.Span(m, index.Len())
		if err != nil || span.Step == 1 {
			return strResult(index.Slice(span.Start, span.Start+span.Len), err)
		}
		w := textBuilder{m: m}
		for i := 0; i < span.Len && w.write(index.Slice(span.At(i), span.At(i)+1)); i++ {
		}
		return strResult(w.finish())
	}
	i, err := m.subscript(key, "string indices must be integers, not '%s'")
	if err != nil {
		return nil, err
	}
	if i, ok := position(i, index.Len()); ok {
		return Str(index.Slice(i, i+1)), nil
	}
	return nil, IndexError.Errorf("string index out of range")
}

func iterateStr(v Value, m *Machine) (Iterator, error) {
	rest, t := strOf(v), strIteratorType
	if m.TextIndex(rest).Len() == len(rest) {
		t = strASCIIIteratorType
	}
	return NewIterator(t, func(*Machine) (Value, error) {
		if rest == "" {
			return nil, nil
		}
		_, size := text.DecodeRune(rest)
		char := rest[:size]
		rest = rest[size:]
		return Str(char), nil
	}), nil
}

func ordinals(alphabet text.Alphabet) textFunc {
	return func(v Value, m *Machine, _ Tuple, _ Kwargs) (Value, error) {
		list := new(List)
		for _, r := range alphabet.Chars(strOf(v)) {
			if err := list.Append(m, MakeInt(r)); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
}

func translateStr(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	w := textBuilder{m: m}
	for _, r := range text.Str.Chars(strOf(v)) {
		if !w.add(m.translateChar(args[0], r)) {
			break
		}
	}
	return strResult(w.finish())
}

func (m *Machine) translateChar(table Value, r rune) (string, error) {
	to, err := m.GetItem(table, MakeInt(r))
	switch {
	case Raised(err, LookupError):
		return text.Chr(r), nil
	case err != nil || to == None:
		return "", err
	case IsInstance(to, StrType):
		return strOf(Unwrap(to)), nil
	case !IsInstance(to, IntType):
		return "", TypeError.Errorf("character mapping must return integer, None or str")
	}
	code, _ := m.clampedIndex(to)
	if code < 0 || code > unicode.MaxRune {
		return "", ValueError.Errorf("character mapping must be in range(0x110000)")
	}
	return text.Chr(rune(code)), nil
}

func makeStrTable(_ *Type, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if args[1] == nil {
		return m.tableFromDict(args[0])
	}
	to, toErr := AsString(args[1], "maketrans() argument 2")
	deleted, deletedErr := AsString(cmp.Or(args[2], Value(Str(""))), "maketrans() argument 3")
	from, ok := Unwrap(args[0]).(Str)
	switch err := cmp.Or(toErr, deletedErr); {
	case err != nil:
		return nil, err
	case !ok:
		return nil, TypeError.Errorf("first maketrans argument must be a string if there is a second argument")
	case text.Len(string(from)) != text.Len(to):
		return nil, ValueError.Errorf("the first two maketrans arguments must have equal length")
	}
	table := NewDict()
	for _, r := range text.Str.Chars(string(from) + deleted) {
		image := Value(None)
		if to != "" {
			code, size := text.DecodeRune(to)
			image, to = MakeInt(code), to[size:]
		}
		if err := table.Set(m, MakeInt(r), image); err != nil {
			return nil, err
		}
	}
	return table, nil
}

func (m *Machine) tableFromDict(v Value) (Value, error) {
	d, ok := v.(*Dict)
	if !ok {
		return nil, TypeError.Errorf("if you give only one argument to maketrans it must be a dict")
	}
	table := NewDict()
	for key, image := range d.All() {
		if s, ok := Unwrap(key).(Str); ok {
			if text.Len(string(s)) != 1 {
				return nil, ValueError.Errorf("string keys in translate table must be of length 1")
			}
			r, _ := text.DecodeRune(string(s))
			key = MakeInt(r)
		} else if !IsInstance(key, IntType) {
			return nil, TypeError.Errorf("keys in translate table must be strings or integers")
		}
		if err := table.Set(m, key, image); err != nil {
			return nil, err
		}
	}
	return table, nil
}
