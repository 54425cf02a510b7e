package text

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// lackingCodecs begin the names of encodings that CPython has and we do not.
const lackingCodecs = "big5 cp euc gb2312 hz idna iso johab koi8 kz latin mac ms punycode rawunicode shiftjis sjis tis utf7 windows"

// lookUpCodec finds an encoding by any usual spelling. When decoding, the
// start of the data may choose the byte order.
func lookUpCodec(name, data string) (codec, error) {
	key := strings.Map(func(r rune) rune {
		if !Bytes.IsAlnum(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	switch key {
	case "utf8", "u8", "utf", "cp65001":
		return utf8Codec(""), nil
	case "utf8sig":
		return utf8Codec("\uFEFF"), nil
	case "ascii", "usascii", "us", "646":
		return prefixCodec("ascii", 128), nil
	case "latin1", "latin", "l1", "iso88591", "8859", "cp819":
		return prefixCodec("latin-1", 256), nil
	case "utf16", "utf32", "utf16le", "utf16be", "utf32le", "utf32be":
		return wideCodec(key[3:5], key[5:], data), nil
	case "gbk", "cp936", "ms936", "936":
		return chineseCodec("gbk", simplifiedchinese.GBK), nil
	case "gb18030":
		return chineseCodec("gb18030", simplifiedchinese.GB18030), nil
	case "cp1252", "windows1252":
		return charmapCodec(charmap.Windows1252), nil
	case "cp437", "ibm437":
		return charmapCodec(charmap.CodePage437), nil
	case "unicodeescape":
		return codec{name: "unicodeescape", encode: encodeEscaped, decode: decodeEscaped}, nil
	}
	for prefix := range strings.FieldsSeq(lackingCodecs) {
		if strings.HasPrefix(key, prefix) {
			return codec{}, errorf(Unsupported, "the '%s' encoding", name)
		}
	}
	return codec{}, errorf(LookupError, "unknown encoding: %s", name)
}

func utf8Codec(bom string) codec {
	return codec{
		name: "utf-8", bom: bom, cannotEncode: "surrogates not allowed", reportsRuns: true,
		encode: func(out []byte, r rune) ([]byte, bool) {
			if IsSurrogate(r) {
				return out, false
			}
			return utf8.AppendRune(out, r), true
		},
		decode: decodeUTF8,
	}
}

func decodeUTF8(s string) (rune, int, string) {
	if r, size := utf8.DecodeRuneInString(s); r != utf8.RuneError || size > 1 {
		return r, size, ""
	}
	// The error covers the longest start that could still have become valid.
	size := 0
	for size < len(s) && !utf8.FullRuneInString(s[:size+1]) {
		size++
	}
	switch size {
	case 0:
		return 0, 1, "invalid start byte"
	case len(s):
		return 0, size, "unexpected end of data"
	}
	return 0, size, "invalid continuation byte"
}

// prefixCodec stores the first limit code points as themselves.
func prefixCodec(name string, limit rune) codec {
	reason := fmt.Sprintf("ordinal not in range(%d)", limit)
	return singleByteCodec(name, reason,
		func(r rune) (byte, bool) { return byte(r), r < limit },
		func(b byte) (rune, bool) { return rune(b), rune(b) < limit })
}

func charmapCodec(table *charmap.Charmap) codec {
	return singleByteCodec("charmap", "character maps to <undefined>", table.EncodeRune,
		func(b byte) (rune, bool) { return table.DecodeByte(b), table.DecodeByte(b) != utf8.RuneError })
}

func singleByteCodec(name, reason string, encode func(rune) (byte, bool), decode func(byte) (rune, bool)) codec {
	return codec{
		name: name, cannotEncode: reason, reportsRuns: true,
		encode: func(out []byte, r rune) ([]byte, bool) {
			if b, ok := encode(r); ok {
				return append(out, b), true
			}
			return out, false
		},
		decode: func(s string) (rune, int, string) {
			if r, ok := decode(s[0]); ok {
				return r, 1, ""
			}
			return 0, 1, reason
		},
	}
}

// wideUnits is UTF-16 or UTF-32 in one byte order.
type wideUnits struct {
	size  int
	order interface {
		binary.ByteOrder
		binary.AppendByteOrder
	}
}

func wideCodec(bits, endian, data string) codec {
	little, big := wideUnits{2, binary.LittleEndian}, wideUnits{2, binary.BigEndian}
	if bits == "32" {
		little.size, big.size = 4, 4
	}
	marked := endian == ""
	if marked && data != "" {
		if endian = "le"; strings.HasPrefix(data, big.bom()) {
			endian = "be"
		}
	}
	units := little
	if endian == "be" {
		units = big
	}
	c := codec{
		name:   strings.TrimSuffix("utf-"+bits+"-"+endian, "-"),
		encode: units.encode, decode: units.decode, cannotEncode: "surrogates not allowed",
	}
	if marked {
		c.bom = units.bom()
	}
	return c
}

func (u wideUnits) bom() string {
	mark, _ := u.encode(nil, 0xFEFF)
	return string(mark)
}

func (u wideUnits) encode(out []byte, r rune) ([]byte, bool) {
	switch {
	case IsSurrogate(r):
		return out, false
	case u.size == 4:
		return u.order.AppendUint32(out, uint32(r)), true
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		out = u.order.AppendUint16(out, unit)
	}
	return out, true
}

func (u wideUnits) decode(s string) (rune, int, string) {
	if len(s) < u.size {
		return 0, len(s), "truncated data"
	}
	if u.size == 4 {
		code := u.order.Uint32([]byte(s[:4]))
		switch {
		case code > unicode.MaxRune:
			return 0, 4, "code point not in range(0x110000)"
		case IsSurrogate(rune(code)):
			return 0, 4, "code point in surrogate code point range(0xd800, 0xe000)"
		}
		return rune(code), 4, ""
	}
	high := rune(u.order.Uint16([]byte(s[:2])))
	switch {
	case !IsSurrogate(high):
		return high, 2, ""
	case high >= 0xDC00:
		return 0, 2, "illegal encoding"
	case len(s) < 4:
		return 0, len(s), "unexpected end of data"
	}
	if r := utf16.DecodeRune(high, rune(u.order.Uint16([]byte(s[2:4])))); r != utf8.RuneError {
		return r, 4, ""
	}
	return 0, 2, "illegal UTF-16 surrogate"
}

func chineseCodec(name string, enc encoding.Encoding) codec {
	const illegal = "illegal multibyte sequence"
	encoder, decoder := enc.NewEncoder(), enc.NewDecoder()
	return codec{
		name: name, cannotEncode: illegal,
		encode: func(out []byte, r rune) ([]byte, bool) {
			b, err := encoder.String(string(r))
			if err != nil || IsSurrogate(r) || b == "\x80" {
				return out, false
			}
			return append(out, b...), true
		},
		decode: func(s string) (rune, int, string) {
			if s[0] < utf8.RuneSelf {
				return rune(s[0]), 1, ""
			}
			size := 2
			if name == "gb18030" && len(s) > 1 && DigitValue(s[1]) < 10 {
				size = 4
			}
			if len(s) < size {
				return 0, len(s), "incomplete multibyte sequence"
			}
			char, err := decoder.String(s[:size])
			r, n := utf8.DecodeRuneInString(char)
			if err != nil || r == utf8.RuneError || n != len(char) {
				return 0, 1, illegal
			}
			return r, size, ""
		},
	}
}

func encodeEscaped(out []byte, r rune) ([]byte, bool) {
	return appendShown(out, r, Bytes.IsPrintable(r)), true
}

func decodeEscaped(s string) (rune, int, string) {
	if s[0] != '\\' {
		return rune(s[0]), 1, ""
	}
	if len(s) == 1 {
		return 0, 1, `\ at end of string`
	}
	if i := strings.IndexByte(`\'"abfnrtv`, s[1]); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 2, ""
	}
	if code, n := leadingDigits(s[1:], 8, 3); n > 0 {
		return rune(code), 1 + n, ""
	}
	i := strings.IndexByte("xuU", s[1])
	if i < 0 {
		return '\\', 1, ""
	}
	code, n := leadingDigits(s[2:], 16, 2<<i)
	switch {
	case n < 2<<i:
		return 0, 2 + n, "truncated " + s[:2] + strings.Repeat("X", 2<<i) + " escape"
	case code > unicode.MaxRune:
		return 0, 2 + n, "illegal Unicode character"
	}
	return rune(code), 2 + n, ""
}

func leadingDigits(s string, base, limit int) (value uint64, n int) {
	for n < min(limit, len(s)) && DigitValue(s[n]) < base {
		n++
	}
	value, _ = strconv.ParseUint(s[:n], base, 64)
	return value, n
}
