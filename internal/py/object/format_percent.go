package object

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/py/text"
)

// A percentFormatter is one use of % on a str or on bytes.
type percentFormatter struct {
	m        *Machine
	alphabet text.Alphabet
	template string
	rest     string // of the template
	args     Tuple  // not yet used
	mapping  Value  // the right operand, if keys can be looked up in it
}

func (m *Machine) percentFormat(alphabet text.Alphabet, template string, operand Value) (string, error) {
	f := percentFormatter{m: m, alphabet: alphabet, template: template, rest: template}
	var isTuple bool
	if f.args, isTuple = Unwrap(operand).(Tuple); !isTuple {
		f.args = Tuple{operand}
		_, isBytes := operand.(*Bytes)
		if slotsOf(operand).getItem != nil && !IsInstance(operand, StrType) && !(isBytes && alphabet == text.Bytes) {
			f.mapping = operand
		}
	}
	w := textBuilder{m: m}
	for more := true; more; {
		var literal string
		literal, f.rest, more = strings.Cut(f.rest, "%")
		more = w.write(literal) && more && w.add(f.directive())
	}
	if w.err == nil && len(f.args) > 0 && f.mapping == nil {
		return "", TypeError.Errorf("not all arguments converted during %s formatting", [...]string{text.Str: "string", text.Bytes: "bytes"}[alphabet])
	}
	return w.finish()
}

// take consumes and returns the template's next byte if it is in set, or returns 0.
func (f *percentFormatter) take(set string) byte {
	if f.rest == "" || strings.IndexByte(set, f.rest[0]) < 0 {
		return 0
	}
	c := f.rest[0]
	f.rest = f.rest[1:]
	return c
}

func (f *percentFormatter) nextArg() (Value, error) {
	if len(f.args) == 0 {
		return nil, TypeError.Errorf("not enough arguments for format string")
	}
	v := f.args[0]
	f.args = f.args[1:]
	return v, nil
}

// directive formats what follows a percent sign.
func (f *percentFormatter) directive() (string, error) {
	if f.take("%") != 0 {
		return "%", nil
	}
	if f.take("(") != 0 {
		if err := f.lookUpKey(); err != nil {
			return "", err
		}
	}
	spec, err := f.parseSpec()
	if err != nil {
		return "", err
	}
	v, err := f.nextArg()
	if err := cmp.Or(err, f.m.reserveField(spec)); err != nil {
		return "", err
	}
	switch {
	case strings.ContainsRune("diuoxX", spec.Type):
		return f.formatInt(spec, v)
	case strings.ContainsRune("eEfFgG", spec.Type):
		x, err := f.m.AsFloat(v)
		if f.alphabet == text.Bytes && Raised(err, TypeError) {
			err = TypeError.Errorf("float argument required, not %s", TypeName(v))
		}
		s, formatErr := spec.FormatFloat(x)
		return s, cmp.Or(err, f.m.TextError(formatErr))
	}
	s, err := f.textFor(spec.Type, v)
	if spec.Precision >= 0 && spec.Type != 'c' {
		s = s[:f.alphabet.Offset(s, spec.Precision)]
	}
	if spec.Align == '<' {
		return f.alphabet.Pad(s, text.Right, spec.Width, " "), err
	}
	return f.alphabet.Pad(s, text.Left, spec.Width, " "), err
}

func (f *percentFormatter) lookUpKey() error {
	if f.mapping == nil {
		return TypeError.Errorf("format requires a mapping")
	}
	i := closingBracket(f.rest, '(', ')')
	if i < 0 {
		return ValueError.Errorf("incomplete format key")
	}
	v, err := f.m.GetItem(f.mapping, textKind{BytesType, f.alphabet}.make(f.rest[:i]))
	f.args, f.rest = Tuple{v}, f.rest[i+1:]
	return err
}

func (f *percentFormatter) parseSpec() (spec text.Spec, err error) {
	flags := f.rest
	f.rest = strings.TrimLeft(f.rest, "-+ #0")
	has := func(flag string) bool { return strings.Contains(flags[:len(flags)-len(f.rest)], flag) }
	left := has("-")
	spec = text.Spec{Alternate: has("#"), ZeroPad: has("0"), Precision: -1}
	if has("+") {
		spec.Sign = '+'
	} else if has(" ") {
		spec.Sign = ' '
	}
	if spec.Width, err = f.number("width"); err == nil && f.take(".") != 0 {
		spec.Precision, err = f.number("precision")
		spec.Precision = max(spec.Precision, 0)
	}
	if left || spec.Width < 0 {
		spec.Align, spec.ZeroPad, spec.Width = '<', false, max(spec.Width, -spec.Width)
	}
	if f.take("hlL"); f.rest == "" {
		return spec, cmp.Or(err, ValueError.Errorf("incomplete format"))
	}
	code, size := f.alphabet.First(f.rest)
	spec.Type, f.rest = code, f.rest[size:]
	return spec, err
}

// number reads a width or a precision, which is 0 if left out.
func (f *percentFormatter) number(what string) (int, error) {
	if f.take("*") != 0 {
		v, err := f.nextArg()
		if err != nil {
			return 0, err
		}
		if !IsInstance(v, IntType) {
			return 0, TypeError.Errorf("* wants int")
		}
		return f.m.Index(v)
	}
	digits := f.rest
	f.rest = strings.TrimLeft(f.rest, "0123456789")
	n, err := strconv.Atoi(cmp.Or(digits[:len(digits)-len(f.rest)], "0"))
	if err != nil {
		return 0, ValueError.Errorf("%s too big", what)
	}
	return n, nil
}

func (f *percentFormatter) formatInt(spec text.Spec, v Value) (string, error) {
	var err error
	if spec.Type == 'i' && f.alphabet == text.Bytes {
		spec.Type = 'd' // as the error names it
	}
	switch decimal := spec.Base() == 10; {
	case decimal && !IsInstance(v, IntType) && (isReal(v) || TypeOf(v).Lookup("__int__") != nil):
		v, err = f.m.ToInt(v)
	case IsIndex(v):
		v, err = result(f.m.AsInt(v))
	case decimal:
		err = TypeError.Errorf("%%%c format: a real number is required, not %s", spec.Type, TypeName(v))
	default:
		err = TypeError.Errorf("%%%c format: an integer is required, not %s", spec.Type, TypeName(v))
	}
	if err == nil {
		err = f.m.checkDigits(spec, mustInt(v))
	}
	if err != nil {
		return "", err
	}
	return spec.FormatDigits(mustInt(v).BigInt()), nil
}

// textFor converts v for a directive that is not numeric.
func (f *percentFormatter) textFor(code rune, v Value) (string, error) {
	inBytes := f.alphabet == text.Bytes
	switch {
	case code == 'c':
		return f.char(v)
	case inBytes && (code == 's' || code == 'b'):
		if _, ok := v.(Buffer); !ok && TypeOf(v).Lookup("__bytes__") == nil {
			return "", TypeError.Errorf("%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", TypeName(v))
		}
		data, err := f.m.copyBytes(v, BytesType)
		return borrowString(data), err
	case inBytes && code == 'r':
		return f.m.Convert(v, 'a')
	case code == 's' || code == 'r' || code == 'a':
		return f.m.Convert(v, code)
	}
	shown := code
	if code < ' ' || code > '~' {
		shown = '?'
	}
	at := f.alphabet.Len(f.template[:len(f.template)-len(f.rest)]) - 1
	return "", ValueError.Errorf("unsupported format character '%c' (%#x) at index %d", shown, code, at)
}

func (f *percentFormatter) char(v Value) (string, error) {
	if s, alphabet, ok := TextOf(v); ok && alphabet == f.alphabet && alphabet.Len(s) == 1 && !IsIndex(v) {
		return s, nil
	}
	inBytes := f.alphabet == text.Bytes
	switch code, err := f.m.clampedIndex(v); {
	case !IsIndex(v) && inBytes:
		return "", TypeError.Errorf("%%c requires an integer in range(256) or a single byte")
	case !IsIndex(v):
		return "", TypeError.Errorf("%%c requires int or char")
	case inBytes && (code < 0 || code > math.MaxUint8):
		return "", OverflowError.Errorf("%%c arg not in range(256)")
	case inBytes:
		return string([]byte{byte(code)}), err
	case code < 0 || code > unicode.MaxRune:
		return "", OverflowError.Errorf("%%c arg not in range(0x110000)")
	default:
		return text.Chr(rune(code)), err
	}
}
