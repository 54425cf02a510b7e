package parse

// This file turns a file's bytes into text.

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const utf8BOM = "\xef\xbb\xbf"

// Decode returns a file's text as UTF-8, with "\n" for every line break and no
// byte-order mark. Positions refer to this text.
//
// A byte-order mark decides the encoding, then a coding line. Without either,
// or when the line no longer fits the bytes, UTF-8 is tried and then GBK.
func Decode(name string, src []byte) (string, error) {
	if len(src) > MaxSource {
		return "", tooLarge().in(name, "")
	}
	text, err := decode(src)
	if err != nil {
		return "", err.in(name, "")
	}
	return unifyLineBreaks(text), nil
}

func decode(src []byte) (string, *Error) {
	if rest, ok := bytes.CutPrefix(src, []byte(utf8BOM)); ok {
		return decodeUTF8(rest)
	}
	if wide := wideEncoding(src); wide != nil {
		if text, ok := decodeAs(wide, src); ok {
			return text, nil
		}
		return "", errorAfter("", "the file starts as UTF-16 or UTF-32 but is damaged or binary")
	}
	if looksBinary(src) {
		return "", errorAfter("", "this is a binary file, not source text")
	}
	name, before := codingLine(src)
	declared, known := encodingNamed(name)
	if declared != nil {
		if text, ok := decodeAs(declared, src); ok {
			return text, nil
		}
	}
	if !known && bytes.ContainsFunc(src, func(r rune) bool { return r >= utf8.RuneSelf }) {
		err := errorAfter(before, fmt.Sprintf("aclsh cannot read the encoding %q; save the file as UTF-8", name))
		err.Unsupported = true
		return "", err
	}
	if !utf8.Valid(src) && looksChinese(src) {
		if text, ok := decodeAs(simplifiedchinese.GB18030, src); ok {
			return text, nil
		}
	}
	return decodeUTF8(src)
}

func decodeUTF8(src []byte) (string, *Error) {
	text := string(src)
	if i := invalidUTF8(text); i >= 0 {
		return "", errorAfter(text[:i], fmt.Sprintf(
			"byte 0x%02x is neither UTF-8 nor GBK; save the file as UTF-8 or add a coding line", text[i]))
	}
	return text, nil
}

// invalidUTF8 returns the offset of the first byte that is not UTF-8, or -1.
func invalidUTF8(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}

// decodeAs reports failure where the decoder put in a replacement character.
func decodeAs(enc encoding.Encoding, src []byte) (string, bool) {
	text, err := enc.NewDecoder().Bytes(src)
	return string(text), err == nil && !bytes.Contains(text, []byte("\uFFFD"))
}

// wideEncoding recognises UTF-16 and UTF-32 by their byte-order marks, and
// unmarked UTF-16 by the zero halves of its first two characters.
func wideEncoding(src []byte) encoding.Encoding {
	head := string(src[:min(len(src), 4)])
	zeroesAt := func(i int) bool {
		return len(head) == 4 && head[i] == 0 && head[i+2] == 0 && head[1-i] != 0 && head[3-i] != 0
	}
	switch {
	case head == "\xff\xfe\x00\x00", head == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "\xfe\xff"), zeroesAt(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeroesAt(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// looksBinary tells a program or image from text with a stray control character.
func looksBinary(src []byte) bool {
	head := src[:min(len(src), 1024)]
	controls := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < ' ' && b != '\x1b' {
			controls++
		}
	}
	return controls >= 4 && controls*20 > len(head)
}

// looksChinese keeps Latin-1 text and damaged UTF-8 from passing for GBK, which
// takes almost any two bytes. Most of a real text is in GBK's older core, where
// both bytes are high, and little of it happens to be UTF-8.
func looksChinese(src []byte) bool {
	pairs, core, wide := 0, 0, 0
	for i := 0; i+1 < len(src); i++ {
		if src[i] >= utf8.RuneSelf {
			pairs++
			if src[i] > 0xa0 && src[i+1] > 0xa0 {
				core++
			}
			i++
		}
	}
	for _, r := range string(src) {
		if r != utf8.RuneError && utf8.RuneLen(r) >= 3 {
			wide++
		}
	}
	return core*3 >= pairs*2 && wide*2 < pairs
}

// codingLine returns the encoding that a comment in the first two lines names,
// and the text before that line.
func codingLine(src []byte) (name, before string) {
	lines := strings.SplitN(unifyLineBreaks(string(src[:min(len(src), 1024)])), "\n", 3)
	for _, line := range lines[:min(len(lines), 2)] {
		line = strings.TrimLeft(line, " \t\f")
		if line != "" && line[0] != '#' {
			break
		}
		for _, mark := range []string{"coding:", "coding="} {
			if _, rest, ok := strings.Cut(line, mark); ok {
				rest = strings.TrimLeft(rest, " \t")
				after := strings.TrimLeftFunc(rest, func(r rune) bool {
					return r == '-' || r == '.' || r < utf8.RuneSelf && isWordByte(byte(r))
				})
				return rest[:len(rest)-len(after)], before
			}
		}
		before += "\n"
	}
	return "", ""
}

// encodingNamed returns nil for UTF-8, its subset ASCII, and no name at all.
func encodingNamed(name string) (enc encoding.Encoding, known bool) {
	name = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	switch name {
	case "", "ascii", "usascii", "u8", "utf", "cp65001", "utf16":
		return nil, true
	case "gbk", "gb2312", "gb18030", "cp936", "ms936", "936", "euccn", "chinese":
		return simplifiedchinese.GB18030, true
	case "latin1", "latin", "l1", "iso88591", "isolatin1":
		return charmap.ISO8859_1, true
	case "latin9", "iso885915":
		return charmap.ISO8859_15, true
	case "cp1252", "windows1252":
		return charmap.Windows1252, true
	case "cp1251", "windows1251":
		return charmap.Windows1251, true
	}
	return nil, strings.HasPrefix(name, "utf8")
}

func unifyLineBreaks(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// checkCharacters rejects what may not stand even in a string or comment.
func checkCharacters(text string) *Error {
	if i := strings.IndexByte(text, 0); i >= 0 {
		return errorAfter(text[:i], "source code cannot contain null bytes")
	}
	if !utf8.ValidString(text) {
		return errorAfter(text[:invalidUTF8(text)], "source code is not valid UTF-8")
	}
	return nil
}

// errorAfter returns an error at the character that follows the text before.
func errorAfter(before, msg string) *Error {
	at := Pos{1, 1}.after(unifyLineBreaks(before))
	return errorAt(Span{at, Pos{at.Line, at.Col + 1}}, msg)
}
