package text

import (
	"fmt"
	"math"
	"strings"
)

// A Spec is a parsed format specification:
//
//	[[fill]align][sign][z][#][0][width][grouping][.precision][type]
//
// A zero field was not given, except that a missing Precision is -1.
type Spec struct {
	Fill      string
	Align     byte // one of < > = ^
	Sign      byte // one of + - and space
	NoNegZero bool
	Alternate bool
	ZeroPad   bool
	Width     int
	Grouping  byte // , or _
	Precision int
	Type      rune

	// TypeName is the name of the value's class, for error messages.
	TypeName string
}

// ParseSpec parses a format specification for a value of the named class.
func ParseSpec(spec, typeName string) (Spec, error) {
	sp := Spec{Precision: -1, TypeName: typeName}
	rest := specScanner(spec)
	if n := Str.Offset(spec, 1); n < len(spec) && strings.IndexByte("<>=^", spec[n]) >= 0 {
		sp.Fill, rest = spec[:n], rest[n:]
	}
	sp.Align = rest.take("<>=^")
	sp.Sign = rest.take("+- ")
	sp.NoNegZero = rest.take("z") != 0
	sp.Alternate = rest.take("#") != 0
	sp.ZeroPad = sp.Fill == "" && rest.take("0") != 0
	width, err := rest.number()
	if err != nil {
		return sp, err
	}
	sp.Width = max(width, 0)
	if sp.Grouping = rest.take(",_"); sp.Grouping != 0 && rest.take(strings.Trim(",_", string(sp.Grouping))) != 0 {
		return sp, errorf(ValueError, "Cannot specify both ',' and '_'.")
	}
	if rest.take(".") != 0 {
		if sp.Precision, err = rest.number(); err != nil {
			return sp, err
		} else if sp.Precision < 0 {
			return sp, errorf(ValueError, "Format specifier missing precision")
		}
	}
	if Len(string(rest)) > 1 {
		return sp, errorf(ValueError, "Invalid format specifier '%s' for object of type '%s'", spec, typeName)
	}
	if rest != "" {
		sp.Type, _ = DecodeRune(string(rest))
	}
	return sp, sp.checkGrouping()
}

func (sp Spec) checkGrouping() error {
	if sp.Grouping == 0 || sp.Type == 0 || sp.isOneOf("deEfFgG%") || sp.Grouping == '_' && sp.isOneOf("boxX") {
		return nil
	}
	return errorf(ValueError, "Cannot specify '%c' with '%s'.", sp.Grouping, showCode(sp.Type))
}

func (sp Spec) isOneOf(types string) bool { return strings.ContainsRune(types, sp.Type) }

func (sp Spec) unknownCode() error {
	return errorf(ValueError, "Unknown format code '%s' for object of type '%s'", showCode(sp.Type), sp.TypeName)
}

func showCode(r rune) string {
	if ' ' < r && r < 128 {
		return string(r)
	}
	return fmt.Sprintf(`\x%x`, r)
}

// A specScanner is the unread part of a format specification.
type specScanner string

// take consumes and returns the next byte if it is in set; otherwise it returns 0.
func (s *specScanner) take(set string) byte {
	if *s == "" || strings.IndexByte(set, (*s)[0]) < 0 {
		return 0
	}
	c := (*s)[0]
	*s = (*s)[1:]
	return c
}

// number consumes a decimal number, or returns -1 if there is none.
func (s *specScanner) number() (int, error) {
	n := -1
	for c := s.take("0123456789"); c != 0; c = s.take("0123456789") {
		digit := int(c - '0')
		if n > (math.MaxInt-digit)/10 {
			return 0, errorf(ValueError, "Too many decimal digits in format string")
		}
		n = max(n, 0)*10 + digit
	}
	return n, nil
}
