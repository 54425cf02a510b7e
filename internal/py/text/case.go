package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

type letterCase uint8

const (
	uncased letterCase = iota
	lower
	upper
	title
	folded
)

func (a Alphabet) caseOf(r rune) letterCase {
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case 'A' <= r && r <= 'Z':
		return upper
	case r < utf8.RuneSelf || a == Bytes:
		return uncased
	case unicode.In(r, unicode.Ll, unicode.Other_Lowercase):
		return lower
	case unicode.In(r, unicode.Lu, unicode.Other_Uppercase):
		return upper
	case unicode.IsTitle(r):
		return title
	}
	return uncased
}

// Lower is Python's lower method.
func (a Alphabet) Lower(s string) string { return a.recaseAll(s, lower) }

// Upper is Python's upper method.
func (a Alphabet) Upper(s string) string { return a.recaseAll(s, upper) }

// CaseFold is Python's casefold method.
func (a Alphabet) CaseFold(s string) string { return a.recaseAll(s, folded) }

// SwapCase is Python's swapcase method.
func (a Alphabet) SwapCase(s string) string {
	return a.recase(s, func(_ int, own letterCase) letterCase {
		switch own {
		case lower:
			return upper
		case upper:
			return lower
		}
		return uncased
	})
}

// Capitalize is Python's capitalize method.
func (a Alphabet) Capitalize(s string) string {
	return a.recase(s, func(off int, _ letterCase) letterCase {
		if off == 0 {
			return title
		}
		return lower
	})
}

// Title is Python's title method.
func (a Alphabet) Title(s string) string {
	inWord := false
	return a.recase(s, func(_ int, own letterCase) letterCase {
		to := title
		if inWord {
			to = lower
		}
		inWord = own != uncased
		return to
	})
}

func (a Alphabet) recaseAll(s string, to letterCase) string {
	return a.recase(s, func(int, letterCase) letterCase { return to })
}

// recase gives each character the case that pick chooses; uncased leaves it alone.
func (a Alphabet) recase(s string, pick func(off int, own letterCase) letterCase) string {
	out := make([]byte, 0, len(s))
	for off := 0; off < len(s); {
		r, size := a.First(s[off:])
		own := a.caseOf(r)
		switch to := pick(off, own); {
		case own == uncased || to == uncased:
			out = append(out, s[off:off+size]...)
		case r == 'Σ' && to == lower && endsWord(s[:off], s[off+size:]):
			out = append(out, "ς"...)
		default:
			out = appendInCase(out, r, to)
		}
		off += size
	}
	return string(out)
}

// appendInCase appends the full mapping of r, which may be several letters (ß to SS).
func appendInCase(out []byte, r rune, to letterCase) []byte {
	if r < utf8.RuneSelf {
		if to == upper || to == title {
			return append(out, byte(r)&^0x20)
		}
		return append(out, byte(r)|0x20)
	}
	if to != folded && !mayExpand(r) {
		return utf8.AppendRune(out, unicode.To([...]int{lower: unicode.LowerCase, upper: unicode.UpperCase, title: unicode.TitleCase}[to], r))
	}
	var caser cases.Caser
	switch to {
	case lower:
		caser = cases.Lower(language.Und)
	case upper:
		caser = cases.Upper(language.Und)
	case title:
		caser = cases.Title(language.Und)
	default:
		caser = cases.Fold()
	}
	return append(out, caser.String(string(r))...)
}

// mayExpand accepts at least the letters that become several in another case.
func mayExpand(r rune) bool {
	return strings.ContainsRune("ßİŉǰΐΰև", r) || 0x1E96 <= r && r <= 0x1FFF || 0xFB00 <= r && r <= 0xFB17
}

// endsWord is Unicode's condition for a final sigma between two texts.
func endsWord(before, after string) bool {
	before, after = Str.trimRight(before, caseIgnorable), Str.trimLeft(after, caseIgnorable)
	if before == "" {
		return false
	}
	if r, _ := DecodeLastRune(before); Str.caseOf(r) == uncased {
		return false
	}
	if after == "" {
		return true
	}
	r, _ := DecodeRune(after)
	return Str.caseOf(r) == uncased
}

func caseIgnorable(r rune) bool {
	return strings.ContainsRune("'.:·‘’", r) ||
		unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk)
}

// IsLower is Python's islower method.
func (a Alphabet) IsLower(s string) bool { return a.allInCase(s, lower) }

// IsUpper is Python's isupper method.
func (a Alphabet) IsUpper(s string) bool { return a.allInCase(s, upper) }

func (a Alphabet) allInCase(s string, want letterCase) bool {
	found := false
	for _, r := range a.Chars(s) {
		if own := a.caseOf(r); own == want {
			found = true
		} else if own != uncased {
			return false
		}
	}
	return found
}

// IsTitle is Python's istitle method.
func (a Alphabet) IsTitle(s string) bool {
	found, inWord := false, false
	for _, r := range a.Chars(s) {
		own := a.caseOf(r)
		if own != uncased && (own == lower) != inWord {
			return false
		}
		inWord = own != uncased
		found = found || inWord
	}
	return found
}
