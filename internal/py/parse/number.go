package parse

// This file scans and evaluates numeric literals.

import (
	"math/big"
	"strconv"
	"strings"
)

// maxDigits is CPython's limit on a decimal integer, whose conversion takes
// quadratic time.
const maxDigits = 4300

const decimalDigits = "0123456789"

// radix describes the base that text's prefix selects.
func radix(text string) (name, digits string) {
	switch strings.ToLower(text[:min(len(text), 2)]) {
	case "0x":
		return "hexadecimal", "0123456789abcdefABCDEF"
	case "0o":
		return "octal", "01234567"
	case "0b":
		return "binary", "01"
	}
	return "decimal", decimalDigits
}

// skipDigits returns the end of the digits at text[i:], each of which may
// follow one underscore.
func skipDigits(text string, i int, digits string) int {
	for {
		next := i
		if strings.HasPrefix(text[i:], "_") {
			next++
		}
		if next == len(text) || strings.IndexByte(digits, text[next]) < 0 {
			return i
		}
		i = next + 1
	}
}

func decimalLength(text string) int {
	at := func(i int, set string) bool { return i < len(text) && strings.IndexByte(set, text[i]) >= 0 }
	n := skipDigits(text, 0, decimalDigits)
	if at(n, ".") {
		if n++; at(n, decimalDigits) {
			n = skipDigits(text, n, decimalDigits)
		}
	}
	if at(n, "eE") {
		exponent := n + 1
		if at(exponent, "+-") {
			exponent++
		}
		if at(exponent, decimalDigits) {
			n = skipDigits(text, exponent, decimalDigits)
		}
	}
	if at(n, "jJ") {
		n++
	}
	return n
}

func (s *scanner) number() token {
	base, digits := radix(s.rest)
	n := decimalLength(s.rest)
	if base != "decimal" {
		n = skipDigits(s.rest, 2, digits)
	}
	text, after := s.rest[:n], s.rest[n:]
	switch {
	case after != "" && isDigit(after[0]):
		if base == "decimal" {
			return s.failHere(n, "invalid imaginary literal")
		}
		return s.failHere(n+1, "invalid digit '%c' in %s literal", after[0], base)
	case base != "decimal" && n == 2, after != "" && isWordByte(after[0]) && !startsOperatorWord(after):
		return s.failHere(n, "invalid %s literal", base)
	case base != "decimal" || strings.ContainsAny(text, ".eEjJ"):
	case text[0] == '0' && strings.Trim(text, "0_") != "":
		return s.failHere(n, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
	case n-strings.Count(text, "_") > maxDigits:
		return s.failHere(n, "Exceeds the limit (%d digits) for integer string conversion; use hexadecimal for huge integer literals", maxDigits)
	}
	return s.take(tokNumber, n)
}

// startsOperatorWord allows the likes of "1if x else 2", as CPython does.
func startsOperatorWord(text string) bool {
	for _, word := range [...]string{"and", "else", "for", "if", "in", "is", "not", "or"} {
		if rest, ok := strings.CutPrefix(text, word); ok && (rest == "" || !isWordByte(rest[0]) || isDigit(rest[0])) {
			return true
		}
	}
	return false
}

// numberValue evaluates a literal that the scanner has accepted.
func numberValue(text string) any {
	text = strings.ReplaceAll(text, "_", "")
	if base, _ := radix(text); base == "decimal" && strings.ContainsAny(text, ".eEjJ") {
		digits := strings.TrimRight(text, "jJ")
		f, _ := strconv.ParseFloat(digits, 64) // out of range gives infinity, as in Python
		if digits != text {
			return Imaginary(f)
		}
		return f
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return n
	}
	n, _ := new(big.Int).SetString(text, 0)
	return n
}
