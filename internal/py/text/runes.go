package text

import (
	"iter"
	"slices"
	"unicode/utf8"
)

// IsSurrogate reports whether r is half of a UTF-16 pair.
func IsSurrogate(r rune) bool { return 0xD800 <= r && r <= 0xDFFF }

// DecodeRune returns the first code point of the non-empty str s and its size.
// A stray byte, which only a Go host can supply, reads as Python's
// surrogateescape handler would decode it.
func DecodeRune(s string) (rune, int) {
	if s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	if r, size := utf8.DecodeRuneInString(s); size > 1 {
		return r, size
	}
	if startsWithSurrogate(s) {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return 0xDC00 | rune(s[0]), 1
}

func startsWithSurrogate(s string) bool {
	return len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80
}

// DecodeLastRune is like [DecodeRune] for the last code point of s.
func DecodeLastRune(s string) (rune, int) {
	if r, size := utf8.DecodeLastRuneInString(s); size > 1 || r < utf8.RuneSelf {
		return r, size
	}
	if n := len(s); n >= 3 && startsWithSurrogate(s[n-3:]) {
		return DecodeRune(s[n-3:])
	}
	return DecodeRune(s[len(s)-1:])
}

// AppendRune appends the code point r, which may be a surrogate, to a str.
func AppendRune(b []byte, r rune) []byte {
	if IsSurrogate(r) {
		return append(b, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(b, r)
}

// Chr returns the str of the one code point r.
func Chr(r rune) string { return string(AppendRune(make([]byte, 0, utf8.UTFMax), r)) }

// IsASCII reports whether every byte of s is below 128.
func IsASCII(s string) bool {
	for ; len(s) >= 8; s = s[8:] {
		if (s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7])&utf8.RuneSelf != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Len returns the number of code points in the str s.
func Len(s string) int { return Str.Len(s) }

// Len returns the number of characters in s.
func (a Alphabet) Len(s string) int {
	if a == Bytes || IsASCII(s) {
		return len(s)
	}
	n := 0
	for ; s != ""; n++ {
		_, size := DecodeRune(s)
		s = s[size:]
	}
	return n
}

// Offset returns the byte offset of character i of s, or len(s) if s is shorter.
func (a Alphabet) Offset(s string, i int) int {
	if a == Bytes {
		return min(i, len(s))
	}
	off := 0
	for ; i > 0 && off < len(s); i-- {
		_, size := DecodeRune(s[off:])
		off += size
	}
	return off
}

// First returns the first character of the non-empty s and its size.
func (a Alphabet) First(s string) (rune, int) {
	if a == Bytes {
		return rune(s[0]), 1
	}
	return DecodeRune(s)
}

// Last returns the last character of the non-empty s and its size.
func (a Alphabet) Last(s string) (rune, int) {
	if a == Bytes {
		return rune(s[len(s)-1]), 1
	}
	return DecodeLastRune(s)
}

// Chars yields each character of s with its byte offset.
func (a Alphabet) Chars(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for off := 0; off < len(s); {
			r, size := a.First(s[off:])
			if !yield(off, r) {
				return
			}
			off += size
		}
	}
}

// markStride is the number of code points between two marks of an Index.
const markStride = 32

// An Index finds the code points of one str in constant time.
type Index struct {
	s     string
	n     int
	marks []int // the offset of every markStride-th code point; nil if s is short or ASCII
}

// FlatIndex returns the Index of a string whose characters are single bytes.
func FlatIndex(s string) Index { return Index{s: s, n: len(s)} }

// extend returns the Index of s, which begins with the string of x.
func (x Index) extend(s string) Index {
	known := len(x.s)
	if x.n == known {
		if IsASCII(s[known:]) {
			return FlatIndex(s)
		}
		x, known = Index{}, 0 // a flat Index has no marks to go on from
	}
	x.s = s
	for off := range Str.Chars(s[known:]) {
		if x.n%markStride == 0 {
			x.marks = append(x.marks, known+off)
		}
		x.n++
	}
	return x
}

// Len returns the number of code points.
func (x Index) Len() int { return x.n }

// Offset returns the byte offset of code point i, for 0 <= i <= Len.
func (x Index) Offset(i int) int {
	switch {
	case x.n == len(x.s):
		return i
	case i == x.n:
		return len(x.s)
	case x.marks == nil:
		return Str.Offset(x.s, i)
	}
	mark := x.marks[i/markStride]
	return mark + Str.Offset(x.s[mark:], i%markStride)
}

// Position is the inverse of Offset.
func (x Index) Position(offset int) int {
	switch {
	case x.n == len(x.s):
		return offset
	case x.marks == nil:
		return Len(x.s[:offset])
	}
	after, _ := slices.BinarySearch(x.marks, offset+1)
	return (after-1)*markStride + Len(x.s[x.marks[after-1]:offset])
}

// Slice returns code points i up to j, for 0 <= i <= j <= Len.
func (x Index) Slice(i, j int) string { return x.s[x.Offset(i):x.Offset(j)] }

// An IndexCache remembers the Index of the long strings used most recently, so
// that a loop over s[i] or len(s) takes linear time although a Go string has
// nowhere to keep one. The zero value is ready to use.
type IndexCache struct {
	recent [8]Index // most recent first
}

// Of returns the Index of s.
func (c *IndexCache) Of(s string) Index {
	if len(s) <= 4*markStride {
		return Index{s: s, n: Len(s)}
	}
	at := slices.IndexFunc(c.recent[:], func(x Index) bool { return extends(s, x.s) })
	var x Index
	if at >= 0 {
		x = c.recent[at]
	} else {
		at = len(c.recent) - 1
	}
	if len(x.s) != len(s) {
		x = x.extend(s)
	}
	copy(c.recent[1:at+1], c.recent[:at])
	c.recent[0] = x
	return x
}

// extends reports whether s begins with the very same bytes in memory as the
// non-empty prefix, and a whole character follows them if anything does.
func extends(s, prefix string) bool {
	return prefix != "" && SameStart(s, prefix) &&
		(len(s) == len(prefix) || len(s) > len(prefix) && utf8.RuneStart(s[len(prefix)]))
}
