package text

import (
	"iter"
	"strings"
)

func (a Alphabet) trimLeft(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := a.First(s)
		if !drop(r) {
			break
		}
		s = s[size:]
	}
	return s
}

func (a Alphabet) trimRight(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := a.Last(s)
		if !drop(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

// A Side is one end of a text, or both.
type Side uint8

// The sides of a text.
const (
	Left Side = 1 << iota
	Right
	Both = Left | Right
)

// Strip removes the characters that drop accepts from the given sides of s.
func (a Alphabet) Strip(s string, side Side, drop func(rune) bool) string {
	if side&Left != 0 {
		s = a.trimLeft(s, drop)
	}
	if side&Right != 0 {
		s = a.trimRight(s, drop)
	}
	return s
}

// OneOf returns a test for the characters of chars.
func (a Alphabet) OneOf(chars string) func(rune) bool {
	if len(chars) < 256 && IsASCII(chars) {
		return func(r rune) bool { return strings.ContainsRune(chars, r) }
	}
	set := make(map[rune]bool)
	for _, r := range a.Chars(chars) {
		set[r] = true
	}
	return func(r rune) bool { return set[r] }
}

// Fields yields the words of s, starting from one side. After limit words, if
// limit is not negative, it yields the rest in one piece.
func (a Alphabet) Fields(s string, from Side, limit int) iter.Seq[string] {
	inWord := func(r rune) bool { return !a.IsSpace(r) }
	return func(yield func(string) bool) {
		for s, n := a.Strip(s, from, a.IsSpace), 0; s != ""; n++ {
			rest := ""
			if n != limit {
				rest = a.Strip(s, from, inWord)
			}
			word := s[len(rest):]
			if from == Left {
				word = s[:len(s)-len(rest)]
			}
			if !yield(word) {
				return
			}
			s = a.Strip(rest, from, a.IsSpace)
		}
	}
}

// Cut parts s at the sep nearest to one side: near is the piece on that side.
// Without a sep, near is all of s.
func Cut(s, sep string, from Side) (near, far string, found bool) {
	if from == Left {
		return strings.Cut(s, sep)
	}
	if i := strings.LastIndex(s, sep); i >= 0 {
		return s[i+len(sep):], s[:i], true
	}
	return s, "", false
}

// Split is like [Alphabet.Fields] for the pieces between the non-empty sep.
func Split(s, sep string, from Side, limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		rest := s
		for n := 0; n != limit; n++ {
			near, far, found := Cut(rest, sep, from)
			if !found {
				break
			}
			if !yield(near) {
				return
			}
			rest = far
		}
		yield(rest)
	}
}

func (a Alphabet) inLine(r rune) bool {
	switch r {
	case '\n', '\r':
		return false
	case '\v', '\f', 0x1C, 0x1D, 0x1E, 0x85, 0x2028, 0x2029:
		return a == Bytes
	}
	return true
}

// Lines is Python's splitlines method.
func (a Alphabet) Lines(s string, keepEnds bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s := s; s != ""; {
			rest := a.trimLeft(s, a.inLine)
			end := len(s) - len(rest)
			next := end + a.Offset(rest, 1)
			if strings.HasPrefix(rest, "\r\n") {
				next++
			}
			if keepEnds {
				end = next
			}
			if !yield(s[:end]) {
				return
			}
			s = s[next:]
		}
	}
}

// Count returns the number of times sub occurs in s without overlapping.
func (a Alphabet) Count(s, sub string) int {
	if sub == "" {
		return a.Len(s) + 1
	}
	return strings.Count(s, sub)
}

// Replace replaces the first n occurrences of old, where 0 <= n <= Count.
func (a Alphabet) Replace(s, old, with string, n int) string {
	if old != "" {
		return strings.Replace(s, old, with, n)
	}
	var b strings.Builder
	for range n {
		size := a.Offset(s, 1)
		b.WriteString(with)
		b.WriteString(s[:size])
		s = s[size:]
	}
	return b.String() + s
}

// Pad widens s to width characters by putting fill on the given sides.
func (a Alphabet) Pad(s string, side Side, width int, fill string) string {
	n := a.Len(s)
	if width <= n {
		return s
	}
	left := LeftPadding(n, side, width)
	return strings.Repeat(fill, left) + s + strings.Repeat(fill, width-n-left)
}

// LeftPadding returns how many characters Pad puts before a text of n.
func LeftPadding(n int, side Side, width int) int {
	gap := max(width, n) - n
	switch side {
	case Left:
		return gap
	case Both:
		return gap/2 + gap&width&1 // center's own rule for the odd character
	}
	return 0
}

// ZeroFill is Python's zfill method.
func (a Alphabet) ZeroFill(s string, width int) string {
	if s != "" && width > 0 && (s[0] == '+' || s[0] == '-') {
		return s[:1] + a.Pad(s[1:], Left, width-1, "0")
	}
	return a.Pad(s, Left, width, "0")
}

// ExpandTabs is Python's expandtabs method.
func (a Alphabet) ExpandTabs(s string, tabSize int) string {
	var b strings.Builder
	for column := 0; s != ""; {
		r, size := a.First(s)
		switch {
		case r == '\n' || r == '\r':
			b.WriteString(s[:size])
			column = 0
		case r != '\t':
			b.WriteString(s[:size])
			column++
		case tabSize > 0:
			b.WriteString(strings.Repeat(" ", tabSize-column%tabSize))
			column = 0
		}
		s = s[size:]
	}
	return b.String()
}
