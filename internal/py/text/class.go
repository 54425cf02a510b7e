package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// otherDigits are the ranges that are digits without being decimal, such as ².
var otherDigits = [][2]rune{
	{0xB2, 0xB3}, {0xB9, 0xB9}, {0x1369, 0x1371}, {0x19DA, 0x19DA}, {0x2070, 0x2070},
	{0x2074, 0x2079}, {0x2080, 0x2089}, {0x2460, 0x2468}, {0x2474, 0x247C}, {0x2488, 0x2490},
	{0x24EA, 0x24EA}, {0x24F5, 0x24FD}, {0x24FF, 0x24FF}, {0x2776, 0x277E}, {0x2780, 0x2788},
	{0x278A, 0x2792}, {0x10A40, 0x10A43}, {0x10E60, 0x10E68}, {0x11052, 0x1105A}, {0x1F100, 0x1F10A},
}

// numericLetters are the ideographs that have a numeric value.
const numericLetters = "\u3405\u3483\u382a\u3b4d\u4e00\u4e03\u4e07\u4e09\u4e5d\u4e8c\u4e94\u4e96\u4ebf\u4ec0\u4edf\u4ee8" +
	"\u4f0d\u4f70\u5104\u5146\u5169\u516b\u516d\u5341\u5343\u5344\u5345\u534c\u53c1\u53c2\u53c3\u53c4" +
	"\u56db\u58f1\u58f9\u5e7a\u5efe\u5eff\u5f0c\u5f0d\u5f0e\u5f10\u62fe\u634c\u67d2\u6f06\u7396\u767e" +
	"\u8086\u842c\u8cae\u8cb3\u8d30\u9621\u9646\u964c\u9678\u96f6\uf96b\uf973\uf978\uf9b2\uf9d1\uf9d3" +
	"\uf9fd\U00020001\U00020064\U000200e2\U00020121\U0002092a\U00020983\U0002098c\U0002099c\U00020aea\U00020afd\U00020b19\U00022390\U00022998\U00023b1b\U0002626d" +
	"\U0002f890"

// has reports whether the alphabet gives r any class at all.
func (a Alphabet) has(r rune) bool { return a == Str || r < utf8.RuneSelf }

// IsSpace reports whether r is white space.
func (a Alphabet) IsSpace(r rune) bool {
	if 0x1C <= r && r <= 0x1F {
		return a == Str
	}
	return a.has(r) && unicode.IsSpace(r)
}

// IsAlpha reports whether r is a letter.
func (a Alphabet) IsAlpha(r rune) bool { return a.has(r) && unicode.IsLetter(r) }

// IsAlnum reports whether r is a letter or a number.
func (a Alphabet) IsAlnum(r rune) bool {
	return a.has(r) && (unicode.IsLetter(r) || unicode.IsNumber(r))
}

// IsDecimal reports whether r is a digit that int() accepts.
func (a Alphabet) IsDecimal(r rune) bool { return a.has(r) && unicode.IsDigit(r) }

// IsDigit reports whether r is a digit of any kind.
func (a Alphabet) IsDigit(r rune) bool {
	return a.has(r) && (unicode.IsDigit(r) ||
		slices.ContainsFunc(otherDigits, func(span [2]rune) bool { return span[0] <= r && r <= span[1] }))
}

// IsNumeric reports whether r has a numeric value.
func (a Alphabet) IsNumeric(r rune) bool {
	return a.has(r) && (unicode.IsNumber(r) || strings.ContainsRune(numericLetters, r))
}

// IsPrintable reports whether repr shows r as itself.
func (a Alphabet) IsPrintable(r rune) bool { return a.has(r) && unicode.IsPrint(r) }

// All reports whether every character of s is in the class.
func (a Alphabet) All(s string, class func(Alphabet, rune) bool) bool {
	for _, r := range a.Chars(s) {
		if !class(a, r) {
			return false
		}
	}
	return true
}

// IsIdentifier reports whether s is spelt like a Python name.
func IsIdentifier(s string) bool {
	for off, r := range Str.Chars(s) {
		ok := r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) ||
			off > 0 && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
		if !ok || unicode.Is(unicode.Pattern_Syntax, r) {
			return false
		}
	}
	return s != ""
}

// decimalValue returns the value of a decimal digit of any script. Unicode
// keeps each script's digits together, from zero to nine.
func decimalValue(r rune) byte {
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return byte(r-first) % 10
}
