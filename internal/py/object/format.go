package object

import (
	"math"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/py/text"
)

// This file applies format specs, and implements str.format.

// formatMethod is __format__ for str and the numbers.
func formatMethod(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	written, err := AsString(args[0], "__format__() argument")
	if err != nil {
		return nil, err
	}
	if written == "" {
		return strResult(m.Str(v))
	}
	spec, err := text.ParseSpec(written, TypeName(v))
	if err != nil {
		return nil, m.TextError(err)
	}
	s, err := m.applySpec(spec, v)
	return strResult(s, m.TextError(err))
}

// reserveField is the size check for a width and a precision.
func (m *Machine) reserveField(spec text.Spec) error {
	return m.ReserveItems(max(spec.Width, min(spec.Precision, math.MaxInt32)), 2*max(len(spec.Fill), 1))
}

func (m *Machine) applySpec(spec text.Spec, v Value) (string, error) {
	if s, ok := v.(Str); ok && spec.Precision > len(s) {
		spec.Precision = -1
	}
	if err := m.reserveField(spec); err != nil {
		return "", err
	}
	switch v := v.(type) {
	case Str:
		return spec.FormatStr(string(v))
	case Complex:
		return spec.FormatComplex(v.Value)
	}
	if i, ok := intOf(v); ok && !spec.WantsFloat() {
		if err := m.checkDigits(spec, i); err != nil {
			return "", err
		}
		return spec.FormatInt(i.BigInt())
	}
	f, err := m.AsFloat(v)
	if err != nil {
		return "", err
	}
	return spec.FormatFloat(f)
}

func (m *Machine) checkDigits(spec text.Spec, i Int) error {
	if _, small := i.Int64(); small || spec.Base() != 10 {
		return nil
	}
	_, err := m.decimal(i)
	return err
}

// Convert applies the conversion of a replacement field: 'r', 's' or 'a'.
func (m *Machine) Convert(v Value, conversion rune) (string, error) {
	switch conversion {
	case 's':
		return m.Str(v)
	case 'r':
		return m.Repr(v)
	case 'a':
		s, err := m.Repr(v)
		return text.EscapeNonASCII(s), err
	}
	if conversion <= ' ' || conversion > '~' {
		return "", ValueError.Errorf(`Unknown conversion specifier \x%x`, conversion)
	}
	return "", ValueError.Errorf("Unknown conversion specifier %c", conversion)
}

func strFormat(v Value, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	f := formatter{m: m, args: args, kwargs: kwargs}
	return strResult(f.expand(strOf(v), maxFieldNesting))
}

func strFormatMap(v Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	f := formatter{m: m, mapping: args[0]}
	return strResult(f.expand(strOf(v), maxFieldNesting))
}

// maxFieldNesting allows fields in a spec, but none in the specs of those.
const maxFieldNesting = 2

// A formatter is one call of format or format_map.
type formatter struct {
	m       *Machine
	args    Tuple
	kwargs  Kwargs
	mapping Value // nil for format

	next     int  // the argument that {} stands for
	numbered bool // a field has given its own number
}

func (f *formatter) expand(template string, depth int) (string, error) {
	if depth == 0 {
		return "", ValueError.Errorf("Max string recursion exceeded")
	}
	w := textBuilder{m: f.m}
	for w.err == nil {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			w.write(template)
			break
		}
		brace, rest := template[i:i+1], template[i+1:]
		w.write(template[:i])
		if strings.HasPrefix(rest, brace) {
			w.write(brace)
			template = rest[1:]
			continue
		}
		if brace == "}" || rest == "" {
			return "", ValueError.Errorf("Single '%s' encountered in format string", brace)
		}
		var field replacementField
		if field, template, w.err = parseField(rest); w.err == nil {
			w.add(f.render(field, depth))
		}
	}
	return w.finish()
}

// A replacementField is {name!conversion:spec}.
type replacementField struct {
	name, spec string
	conversion rune // or 0
}

// parseField reads a field from just after its opening brace.
func parseField(s string) (field replacementField, rest string, err error) {
	end := fieldNameEnd(s)
	if end == len(s) {
		return field, "", ValueError.Errorf("expected '}' before end of string")
	}
	field.name, rest = s[:end], s[end:]
	switch {
	case rest[0] == '{':
		return field, "", ValueError.Errorf("unexpected '{' in field name")
	case rest == "!":
		return field, "", ValueError.Errorf("end of string while looking for conversion specifier")
	case rest[0] == '!':
		conversion, size := text.DecodeRune(rest[1:])
		if field.conversion, rest = conversion, rest[1+size:]; rest != "" && rest[0] != ':' && rest[0] != '}' {
			return field, "", ValueError.Errorf("expected ':' after conversion specifier")
		}
	}
	rest = strings.TrimPrefix(rest, ":")
	if i := closingBracket(rest, '{', '}'); i >= 0 {
		field.spec = rest[:i]
		return field, rest[i+1:], nil
	}
	return field, "", ValueError.Errorf("unmatched '{' in format spec")
}

// closingBracket returns the index of the bracket that matches one just before s, or -1.
func closingBracket(s string, opening, closing byte) int {
	for i, open := 0, 1; i < len(s); i++ {
		switch s[i] {
		case opening:
			open++
		case closing:
			if open--; open == 0 {
				return i
			}
		}
	}
	return -1
}

func fieldNameEnd(s string) int {
	inBrackets := false
	for i := range len(s) {
		if !inBrackets && strings.IndexByte("{}:!", s[i]) >= 0 {
			return i
		}
		inBrackets = s[i] == '[' || inBrackets && s[i] != ']'
	}
	return len(s)
}

func (f *formatter) render(field replacementField, depth int) (string, error) {
	first, path := cutAtAccessor(field.name)
	v, err := f.argument(first)
	for err == nil && path != "" {
		v, path, err = f.access(v, path)
	}
	if err == nil && field.conversion != 0 {
		v, err = strResult(f.m.Convert(v, field.conversion))
	}
	if err == nil && strings.Contains(field.spec, "{") {
		field.spec, err = f.expand(field.spec, depth-1)
	}
	if err != nil {
		return "", err
	}
	return f.m.Format(v, field.spec)
}

func cutAtAccessor(s string) (name, rest string) {
	if i := strings.IndexAny(s, ".["); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func fieldNumber(s string) (int, bool) {
	n, err := strconv.ParseUint(s, 10, strconv.IntSize-1)
	return int(n), err == nil
}

func (f *formatter) argument(name string) (Value, error) {
	n, isNumber := fieldNumber(name)
	switch {
	case name == "" && f.numbered:
		return nil, ValueError.Errorf("cannot switch from manual field specification to automatic field numbering")
	case name == "":
		n = f.next
		f.next++
	case isNumber && f.next > 0:
		return nil, ValueError.Errorf("cannot switch from automatic field numbering to manual field specification")
	case isNumber:
		f.numbered = true
	case f.mapping != nil:
		return f.m.GetItem(f.mapping, Str(name))
	default:
		return orKeyError(Str(name), f.kwargs.Get(name), nil)
	}
	if f.mapping != nil {
		return nil, ValueError.Errorf("Format string contains positional fields")
	}
	if n >= len(f.args) {
		return nil, IndexError.Errorf("Replacement index %d out of range for positional args tuple", n)
	}
	return f.args[n], nil
}

// access applies the first .name or [key] of path to v.
func (f *formatter) access(v Value, path string) (_ Value, rest string, err error) {
	var name string
	switch path[0] {
	case '.':
		name, rest = cutAtAccessor(path[1:])
	case '[':
		name, rest, _ = strings.Cut(path[1:], "]")
	default:
		return nil, "", ValueError.Errorf("Only '.' or '[' may follow ']' in format field specifier")
	}
	switch n, isNumber := fieldNumber(name); {
	case name == "":
		err = ValueError.Errorf("Empty attribute in format string")
	case path[0] == '.':
		v, err = f.m.GetAttr(v, name)
	case isNumber:
		v, err = f.m.GetItem(v, MakeInt(n))
	default:
		v, err = f.m.GetItem(v, Str(name))
	}
	return v, rest, err
}
