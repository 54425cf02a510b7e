package text

import (
	"cmp"
	"math"
	"math/big"
	"strings"
	"unicode"
)

// FormatStr formats a str.
func (sp Spec) FormatStr(s string) (string, error) {
	sp.Type = cmp.Or(sp.Type, 's')
	if err := sp.checkGrouping(); err != nil {
		return "", err
	}
	refused := ""
	switch {
	case sp.Type != 's':
		return "", sp.unknownCode()
	case sp.Sign == ' ':
		refused = "Space"
	case sp.Sign != 0:
		refused = "Sign"
	case sp.NoNegZero:
		refused = "Negative zero coercion (z)"
	case sp.Alternate:
		refused = "Alternate form (#)"
	case sp.Align == '=':
		refused = "'=' alignment"
	}
	if refused != "" {
		return "", errorf(ValueError, "%s not allowed in string format specifier", refused)
	}
	if sp.Precision >= 0 {
		s = s[:Str.Offset(s, sp.Precision)]
	}
	sp.Align = cmp.Or(sp.Align, '<')
	return sp.pad("", s), nil
}

// WantsFloat reports whether an int must become a float to be formatted.
func (sp Spec) WantsFloat() bool { return sp.isOneOf("eEfFgG%") }

// FormatInt formats an int, for a Spec that does not want a float.
func (sp Spec) FormatInt(n *big.Int) (string, error) {
	switch {
	case sp.Type != 0 && !sp.isOneOf("bcdnoxX"):
		return "", sp.unknownCode()
	case sp.Precision >= 0:
		return "", errorf(ValueError, "Precision not allowed in integer format specifier")
	case sp.NoNegZero:
		return "", errorf(ValueError, "Negative zero coercion (z) not allowed in integer format specifier")
	case sp.Type == 'c':
		return sp.formatChar(n)
	}
	return sp.FormatDigits(n), nil
}

// FormatDigits formats an int as the % operator does: the precision is the
// least number of digits.
func (sp Spec) FormatDigits(n *big.Int) string {
	digits, negative := strings.CutPrefix(n.Text(sp.Base()), "-")
	if sp.Type == 'X' {
		digits = strings.ToUpper(digits)
	}
	head := sp.sign(negative)
	if sp.Alternate && sp.Base() != 10 {
		head += "0" + string(sp.Type)
	}
	return sp.layOutNumber(head, Bytes.Pad(digits, Left, sp.Precision, "0"), "")
}

// Base returns the base in which the Spec writes an int.
func (sp Spec) Base() int {
	switch sp.Type {
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x', 'X':
		return 16
	}
	return 10
}

func (sp Spec) formatChar(n *big.Int) (string, error) {
	switch {
	case sp.Sign != 0:
		return "", errorf(ValueError, "Sign not allowed with integer format specifier 'c'")
	case sp.Alternate:
		return "", errorf(ValueError, "Alternate form (#) not allowed with integer format specifier 'c'")
	case !n.IsInt64():
		return "", errorf(OverflowError, "Python int too large to convert to C long")
	case n.Sign() < 0 || n.Int64() > unicode.MaxRune:
		return "", errorf(OverflowError, "%%c arg not in range(0x110000)")
	}
	return sp.pad("", Chr(rune(n.Int64()))), nil
}

// FormatFloat formats a float.
func (sp Spec) FormatFloat(f float64) (string, error) {
	if sp.Type != 0 && !sp.isOneOf("eEfFgGn%") {
		return "", sp.unknownCode()
	}
	if sp.Precision > math.MaxInt32 {
		return "", errorf(ValueError, "precision too big")
	}
	style := sp.floatStyle()
	style.pointZero = sp.Type == 0
	if sp.Type == '%' {
		return sp.layOutFloat(style, f*100, "%"), nil
	}
	return sp.layOutFloat(style, f, ""), nil
}

func (sp Spec) floatStyle() floatStyle {
	style := floatStyle{verb: byte(sp.Type) | 0x20, precision: sp.Precision, alternate: sp.Alternate}
	switch {
	case sp.Type == 0 && sp.Precision < 0:
		style.verb = 'r'
	case sp.Type == 0 || sp.Type == 'n':
		style.verb = 'g'
	case sp.Type == '%':
		style.verb = 'f'
	}
	if sp.Precision < 0 {
		style.precision = 6
	}
	return style
}

func (sp Spec) layOutFloat(style floatStyle, f float64, suffix string) string {
	s := style.format(math.Abs(f))
	if sp.isOneOf("EFG") {
		s = strings.ToUpper(s)
	}
	negative := isNegative(f) && !(sp.NoNegZero && strings.Trim(s, "0.eE+") == "")
	tail := strings.TrimLeft(s, "0123456789")
	return sp.layOutNumber(sp.sign(negative), s[:len(s)-len(tail)], tail+suffix)
}

// FormatComplex formats a complex.
func (sp Spec) FormatComplex(c complex128) (string, error) {
	switch {
	case sp.Type != 0 && !sp.isOneOf("eEfFgGn"):
		return "", sp.unknownCode()
	case sp.ZeroPad || sp.Fill == "0":
		return "", errorf(ValueError, "Zero padding is not allowed in complex format specifier")
	case sp.Align == '=':
		return "", errorf(ValueError, "'=' alignment flag is not allowed in complex format specifier")
	}
	part, style := sp, sp.floatStyle()
	part.Width = 0
	if sp.Type == 0 && real(c) == 0 && !math.Signbit(real(c)) {
		return sp.pad("", part.layOutFloat(style, imag(c), "j")), nil
	}
	s := part.layOutFloat(style, real(c), "")
	part.Sign = '+'
	s += part.layOutFloat(style, imag(c), "j")
	if sp.Type == 0 {
		s = "(" + s + ")"
	}
	return sp.pad("", s), nil
}

func (sp Spec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case sp.Sign == '+' || sp.Sign == ' ':
		return string(sp.Sign)
	}
	return ""
}

// layOutNumber joins a sign and prefix, the digits to group, and what follows them.
func (sp Spec) layOutNumber(head, digits, tail string) string {
	if sp.Grouping != 0 && digits != "" {
		width := 0
		if sp.fill() == "0" && sp.align() == '=' {
			width = sp.Width - len(head) - len(tail) // the padding is grouped too
		}
		digits = sp.group(digits, width)
	}
	return sp.pad(head, digits+tail)
}

// group separates digits, after adding zeros to make the result width long.
func (sp Spec) group(digits string, width int) string {
	size := 3
	if sp.Base() != 10 {
		size = 4
	}
	digits = Bytes.Pad(digits, Left, width-(width-1)/(size+1), "0")
	var b strings.Builder
	for i := range len(digits) {
		if i > 0 && (len(digits)-i)%size == 0 {
			b.WriteByte(sp.Grouping)
		}
		b.WriteByte(digits[i])
	}
	return b.String()
}

func (sp Spec) fill() string {
	if sp.ZeroPad {
		return "0"
	}
	return cmp.Or(sp.Fill, " ")
}

func (sp Spec) align() byte {
	if sp.ZeroPad {
		return cmp.Or(sp.Align, '=')
	}
	return cmp.Or(sp.Align, '>')
}

func (sp Spec) pad(head, body string) string {
	gap := sp.Width - len(head) - Len(body)
	if gap <= 0 {
		return head + body
	}
	fill := func(n int) string { return strings.Repeat(sp.fill(), n) }
	switch sp.align() {
	case '<':
		return head + body + fill(gap)
	case '^':
		return fill(gap/2) + head + body + fill(gap-gap/2)
	case '=':
		return head + fill(gap) + body
	}
	return fill(gap) + head + body
}
