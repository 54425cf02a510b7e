package text

import (
	"fmt"
	"unicode/utf8"
)

// A UnicodeError is a UnicodeEncodeError or a UnicodeDecodeError.
type UnicodeError struct {
	Decoding   bool
	Encoding   string
	Object     string // the whole input: bytes when decoding, otherwise a str
	Start, End int    // the characters of Object at fault
	Reason     string
}

func (e *UnicodeError) Error() string {
	single := e.End == e.Start+1 && e.Start >= 0
	var what string
	switch {
	case e.Decoding && single && e.Start < len(e.Object):
		what = fmt.Sprintf("decode byte 0x%02x in position %d", e.Object[e.Start], e.Start)
	case e.Decoding:
		what = fmt.Sprintf("decode bytes in position %d-%d", e.Start, e.End-1)
	case single && e.Start < Len(e.Object):
		r, _ := DecodeRune(e.Object[Str.Offset(e.Object, e.Start):])
		what = fmt.Sprintf("encode character '%s' in position %d", appendEscape(nil, r), e.Start)
	default:
		what = fmt.Sprintf("encode characters in position %d-%d", e.Start, e.End-1)
	}
	return fmt.Sprintf("'%s' codec can't %s: %s", e.Encoding, what, e.Reason)
}

// A codec converts one character at a time.
type codec struct {
	name string // as errors show it
	bom  string // written before the text, and skipped when reading

	// encode appends r, or returns false and leaves out alone.
	encode func(out []byte, r rune) ([]byte, bool)
	// cannotEncode is the reason that a failure of encode gives.
	cannotEncode string
	// reportsRuns is set if one error covers a run of characters that fail.
	reportsRuns bool

	// decode reads the first character of s. If it gives a reason, the first
	// size bytes are invalid.
	decode func(s string) (r rune, size int, reason string)
}

// Encode is Python's str.encode.
func Encode(s, encoding, errors string) ([]byte, error) {
	c, err := lookUpCodec(encoding, "")
	if err != nil {
		return nil, err
	}
	out := append(make([]byte, 0, len(c.bom)+len(s)), c.bom...)
	if c.name == "utf-8" && utf8.ValidString(s) {
		return append(out, s...), nil
	}
	for off, r := range Str.Chars(s) {
		var ok bool
		if out, ok = c.encode(out, r); ok {
			continue
		}
		if out, ok, err = c.encodeInstead(out, r, errors); err != nil {
			return nil, err
		} else if !ok {
			return nil, c.encodeError(s, off)
		}
	}
	return out, nil
}

// encodeInstead applies an error handler to a character that has no encoding.
func (c codec) encodeInstead(out []byte, r rune, handler string) (_ []byte, ok bool, _ error) {
	var instead []byte
	switch handler {
	case "strict":
		return out, false, nil
	case "ignore":
	case "replace":
		instead = []byte("?")
	case "backslashreplace":
		instead = appendEscape(nil, r)
	case "xmlcharrefreplace":
		instead = fmt.Appendf(nil, "&#%d;", r)
	case "surrogateescape":
		return append(out, byte(r)), 0xDC80 <= r && r <= 0xDCFF && !c.isWide(), nil
	case "surrogatepass":
		if !c.isWide() {
			return AppendRune(out, r), c.name == "utf-8", nil
		}
		fallthrough
	default:
		return nil, false, c.badHandler(handler)
	}
	for _, b := range instead {
		out, _ = c.encode(out, rune(b))
	}
	return out, true, nil
}

func (c codec) isWide() bool {
	letter, _ := c.encode(nil, 'a')
	return len(letter) > 1
}

func (c codec) badHandler(name string) error {
	if name == "namereplace" || name == "surrogatepass" {
		return errorf(Unsupported, "the '%s' error handler with the '%s' codec", name, c.name)
	}
	return errorf(LookupError, "unknown error handler name '%s'", name)
}

func (c codec) encodeError(s string, off int) error {
	start := Len(s[:off])
	end := start
	for _, r := range Str.Chars(s[off:]) {
		if _, ok := c.encode(nil, r); ok || end > start && !c.reportsRuns {
			break
		}
		end++
	}
	return &UnicodeError{Encoding: c.name, Object: s, Start: start, End: end, Reason: c.cannotEncode}
}

// Decode is Python's bytes.decode.
func Decode(data, encoding, errors string) (string, error) {
	c, err := lookUpCodec(encoding, data)
	if err != nil {
		return "", err
	}
	off := 0
	if len(data) >= len(c.bom) && data[:len(c.bom)] == c.bom {
		off = len(c.bom)
	}
	if c.name == "utf-8" {
		if data, off = data[off:], 0; utf8.ValidString(data) {
			return data, nil
		}
	}
	out := make([]byte, 0, len(data))
	for off < len(data) {
		r, size, reason := c.decode(data[off:])
		if reason != "" && errors == "surrogatepass" && c.name == "utf-8" && startsWithSurrogate(data[off:]) {
			r, size = DecodeRune(data[off:])
			reason = ""
		}
		var ok bool
		if reason == "" {
			out = AppendRune(out, r)
		} else if out, ok, err = c.decodeInstead(out, data[off:off+size], errors); err != nil {
			return "", err
		} else if !ok {
			return "", &UnicodeError{true, c.name, data, off, off + size, reason}
		}
		off += size
	}
	return string(out), nil
}

// decodeInstead applies an error handler to invalid bytes.
func (c codec) decodeInstead(out []byte, bad, handler string) (_ []byte, ok bool, _ error) {
	switch handler {
	case "strict":
		return out, false, nil
	case "ignore":
	case "replace":
		out = utf8.AppendRune(out, utf8.RuneError)
	case "backslashreplace":
		for _, r := range Bytes.Chars(bad) {
			out = appendEscape(out, r)
		}
	case "surrogateescape":
		for _, r := range Bytes.Chars(bad) {
			if r < utf8.RuneSelf {
				return out, false, nil
			}
			out = AppendRune(out, 0xDC00|r)
		}
	case "xmlcharrefreplace", "namereplace":
		return nil, false, errorf(TypeError, "don't know how to handle UnicodeDecodeError in error callback")
	case "surrogatepass":
		if !c.isWide() {
			return out, false, nil
		}
		fallthrough
	default:
		return nil, false, c.badHandler(handler)
	}
	return out, true, nil
}
