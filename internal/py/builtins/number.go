package builtins

import (
	"math"
	"unicode"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/py/text"
)

func abs(m *machine, args tuple, _ kwargs) (value, error) {
	v, found, err := m.CallSpecial(args[0], "__abs__")
	if !found {
		return nil, object.TypeError.Errorf("bad operand type for abs(): '%s'", object.TypeName(args[0]))
	}
	return v, err
}

func divmod(m *machine, args tuple, _ kwargs) (value, error) {
	x, y := args[0], args[1]
	if _, derived := y.(*object.DerivedFloat); !derived || object.TypeOf(x) != object.FloatType { // a subtype goes first
		if v, found, err := m.CallSpecial(x, "__divmod__", y); found && v != object.NotImplemented {
			return v, err
		}
	}
	if v, found, err := m.CallSpecial(y, "__rdivmod__", x); found && v != object.NotImplemented {
		return v, err
	}
	return nil, object.TypeError.Errorf("unsupported operand type(s) for divmod(): '%s' and '%s'", object.TypeName(x), object.TypeName(y))
}

func pow(m *machine, args tuple, _ kwargs) (value, error) {
	if object.Given(args[2]) {
		return m.PowMod(args[0], args[1], args[2])
	}
	return m.Binary(parse.Pow, args[0], args[1])
}

func round(m *machine, args tuple, _ kwargs) (value, error) {
	if !object.Given(args[1]) {
		args = args[:1]
	}
	v, found, err := m.CallSpecial(args[0], "__round__", args[1:]...)
	if !found {
		return nil, object.TypeError.Errorf("type %s doesn't define __round__ method", object.TypeName(args[0]))
	}
	return v, err
}

// inBase returns bin, oct or hex, given its format code.
func inBase(code rune) object.Func {
	return func(m *machine, args tuple, _ kwargs) (value, error) {
		n, err := m.AsInt(args[0])
		if err != nil {
			return nil, err
		}
		return object.Str(text.Spec{Type: code, Alternate: true}.FormatDigits(n.BigInt())), nil
	}
}

func chr(m *machine, args tuple, _ kwargs) (value, error) {
	switch code, err := m.Index(args[0]); {
	case err != nil:
		return nil, err
	case code > math.MaxInt32 || code < math.MinInt32:
		return nil, object.OverflowError.Errorf("Python int too large to convert to C int")
	case code < 0 || code > unicode.MaxRune:
		return nil, object.ValueError.Errorf("chr() arg not in range(0x110000)")
	default:
		return object.Str(text.Chr(rune(code))), nil
	}
}

func ord(m *machine, args tuple, _ kwargs) (value, error) {
	var n int
	switch c := object.Unwrap(args[0]).(type) {
	case object.Str:
		if n = text.Len(string(c)); n == 1 {
			r, _ := text.DecodeRune(string(c))
			return object.MakeInt(r), nil
		}
	case *object.Bytes:
		if n = c.Storage.Len(); n == 1 {
			return m.GetItem(c, object.MakeInt(0))
		}
	default:
		return nil, object.TypeError.Errorf("ord() expected string of length 1, but %s found", object.TypeName(c))
	}
	return nil, object.TypeError.Errorf("ord() expected a character, but string of length %d found", n)
}
