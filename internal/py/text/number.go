package text

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// asciiNumber trims white space and writes the digits of every script in ASCII.
func (a Alphabet) asciiNumber(s string) string {
	if a == Str && !IsASCII(s) {
		s = strings.Map(func(r rune) rune {
			switch {
			case r < utf8.RuneSelf:
			case unicode.IsDigit(r):
				return '0' + rune(decimalValue(r))
			case unicode.IsSpace(r):
				return ' '
			}
			return r
		}, s)
	}
	return Bytes.Strip(s, Both, Bytes.IsSpace)
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// dropUnderscores removes the underscores of s, which must each stand between
// two digits of the base.
func dropUnderscores(s string, base int) (string, bool) {
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || DigitValue(s[i-1]) >= base || DigitValue(s[i+1]) >= base) {
			return "", false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// DigitValue returns the value of c as a digit, or 36 if it is one in no base.
func DigitValue(c byte) int {
	switch {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'z':
		return int(c|0x20-'a') + 10
	}
	return 36
}

// ParseInt is int(s, base) for a base of 0 or 2 to 36. Unless the base is a
// power of two, more than maxDigits digits are refused; 0 means no limit.
func (a Alphabet) ParseInt(s string, base, maxDigits int) (*big.Int, error) {
	digits, negative := cutSign(a.asciiNumber(s))
	digits, radix := cutBasePrefix(digits, base)
	digits, ok := dropUnderscores(digits, radix)
	ok = ok && digits != "" && Bytes.All(digits, func(_ Alphabet, r rune) bool { return DigitValue(byte(r)) < radix })
	if ok && base == 0 && radix == 10 && digits[0] == '0' {
		ok = strings.Trim(digits, "0") == "" // 010 would be octal in C
	}
	if !ok {
		shown := a.repr(s[:a.Offset(s, 200)])
		return nil, errorf(ValueError, "invalid literal for int() with base %d: %s", base, shown[:Str.Offset(shown, 200)])
	}
	if radix&(radix-1) != 0 && maxDigits > 0 && len(digits) > maxDigits {
		return nil, errorf(ValueError, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit", maxDigits, len(digits))
	}
	n, _ := new(big.Int).SetString(digits, radix)
	if negative {
		n.Neg(n)
	}
	return n, nil
}

// cutBasePrefix removes 0x, 0o or 0b where it agrees with base, and resolves base 0.
func cutBasePrefix(s string, base int) (string, int) {
	if len(s) >= 2 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			if radix := [...]int{2, 8, 16}[i]; base == 0 || base == radix {
				return strings.TrimPrefix(s[2:], "_"), radix
			}
		}
	}
	if base == 0 {
		return s, 10
	}
	return s, base
}

func (a Alphabet) repr(s string) string {
	if a == Bytes {
		return ReprBytes(s)
	}
	return Repr(s)
}

// ParseFloat is float(s).
func (a Alphabet) ParseFloat(s string) (float64, error) {
	if plain, ok := dropUnderscores(a.asciiNumber(s), 10); ok {
		if f, ok := parsePlainFloat(plain); ok {
			return f, nil
		}
	}
	return 0, errorf(ValueError, "could not convert string to float: %s", a.repr(s))
}

func parsePlainFloat(s string) (float64, bool) {
	if f, ok := parseSpecialFloat(s); ok {
		return f, true
	}
	if strings.Trim(s, "0123456789+-.eE") != "" {
		return 0, false // Go would read hexadecimal too
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

func parseSpecialFloat(s string) (float64, bool) {
	word, negative := cutSign(s)
	var f float64
	switch Bytes.Lower(word) {
	case "inf", "infinity":
		f = math.Inf(1)
	case "nan":
		f = math.Float64frombits(0x7FF8 << 48) // C's NaN; Go's has a payload
	default:
		return 0, false
	}
	if negative {
		f = math.Copysign(f, -1)
	}
	return f, true
}

// ParseComplex is complex(s).
func ParseComplex(s string) (complex128, error) {
	plain, ok := dropUnderscores(Str.asciiNumber(s), 10)
	if !ok {
		return 0, errorf(ValueError, "could not convert string to complex: %s", Repr(s))
	}
	if strings.HasPrefix(plain, "(") && strings.HasSuffix(plain, ")") {
		plain = Bytes.Strip(plain[1:len(plain)-1], Both, Bytes.IsSpace)
	}
	realText, imagText := splitComplex(Bytes.Lower(plain))
	re, realOK := parsePlainFloat(realText)
	im, imagOK := parsePlainFloat(imagText)
	if !realOK || !imagOK {
		return 0, errorf(ValueError, "complex() arg is a malformed string")
	}
	return complex(re, im), nil
}

func splitComplex(s string) (re, im string) {
	s, imaginary := strings.CutSuffix(s, "j")
	if !imaginary {
		return s, "0"
	}
	re, im = "0", s
	for i := len(s) - 1; i > 0; i-- {
		if (s[i] == '+' || s[i] == '-') && s[i-1] != 'e' {
			re, im = s[:i], s[i:]
			break
		}
	}
	if digits, _ := cutSign(im); digits == "" {
		im += "1"
	}
	return re, im
}
