package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Repr returns Python's repr of the str s.
func Repr(s string) string { return string(Str.appendQuoted(make([]byte, 0, len(s)+2), s, false)) }

// ReprBytes returns Python's repr of the bytes s.
func ReprBytes(s string) string { return string(Bytes.appendQuoted([]byte("b"), s, false)) }

// ReprByteArray returns Python's repr of a bytearray that holds s.
func ReprByteArray(s string) string {
	return string(Bytes.appendQuoted([]byte("bytearray(b"), s, true)) + ")"
}

func (a Alphabet) appendQuoted(out []byte, s string, escapeApostrophe bool) []byte {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	out = append(out, byte(quote))
	for _, r := range a.Chars(s) {
		if r == quote || r == '\'' && escapeApostrophe {
			out = append(out, '\\')
		}
		out = appendShown(out, r, a.IsPrintable(r))
	}
	return append(out, byte(quote))
}

// appendShown appends r as it stands between quotes.
func appendShown(out []byte, r rune, printable bool) []byte {
	if i := strings.IndexRune("\\\n\r\t", r); i >= 0 {
		return append(out, '\\', `\nrt`[i])
	}
	if printable {
		return utf8.AppendRune(out, r)
	}
	return appendEscape(out, r)
}

func appendEscape(out []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	switch {
	case r <= 0xFF:
		return append(out, '\\', 'x', hex[r>>4], hex[r&15])
	case r <= 0xFFFF:
		return fmt.Appendf(out, `\u%04x`, r)
	}
	return fmt.Appendf(out, `\U%08x`, r)
}

// EscapeNonASCII turns the result of repr into the result of ascii.
func EscapeNonASCII(s string) string {
	out := make([]byte, 0, len(s))
	for _, r := range Str.Chars(s) {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		} else {
			out = appendEscape(out, r)
		}
	}
	return string(out)
}
