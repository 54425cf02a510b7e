// Package charset reads a text file that does not name its encoding, as editors
// and shells save one: UTF-8, UTF-16, UTF-32 or GBK. It refuses a doubtful guess.
package charset

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const utf8BOM = "\xef\xbb\xbf"

// An Error says why a file is not text in an encoding that can be told.
type Error struct {
	Before   string // the text up to the byte at fault
	Unmarked bool   // the file may be sound, in an encoding that it does not show
	message  string
}

func (e *Error) Error() string { return e.message }

// Marked reports whether the first bytes of data settle how it is read.
func Marked(data []byte) bool {
	return bytes.HasPrefix(data, []byte(utf8BOM)) || wideEncoding(data) != nil || looksBinary(data)
}

// Decode returns data as UTF-8 without a byte-order mark.
func Decode(data []byte) (string, *Error) {
	if wide := wideEncoding(data); wide != nil {
		if text, ok := DecodeAs(wide, data); ok {
			return text, nil
		}
		return "", &Error{message: "the file starts as UTF-16 or UTF-32 but is damaged or binary"}
	}
	text, marked := strings.CutPrefix(string(data), utf8BOM)
	if !marked && looksBinary(data) {
		return "", &Error{message: "this is a binary file, not text"}
	}
	at := InvalidUTF8(text)
	if at < 0 {
		return text, nil
	}
	problem := "is neither UTF-8 nor GBK"
	if chinese, ok := DecodeAs(simplifiedchinese.GB18030, data); ok && !marked {
		if looksChinese(data) {
			return chinese, nil
		}
		problem = "is not UTF-8, and could be GBK or another encoding"
	}
	return "", &Error{text[:at], !marked, fmt.Sprintf("byte 0x%02x %s; save the file as UTF-8", text[at], problem)}
}

// InvalidUTF8 returns the offset of the first byte that is not UTF-8, or -1.
func InvalidUTF8(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}

// DecodeAs reports failure where the decoder put in a replacement character.
func DecodeAs(enc encoding.Encoding, src []byte) (string, bool) {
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

// looksChinese keeps European text and damaged UTF-8 from passing for GBK, which
// takes almost any two bytes. Real Chinese is mostly common characters, and little
// of it happens to be UTF-8. One pair beside an ASCII letter says nothing either
// way, since it may be two accented letters of a word, as in "GRÖßE".
func looksChinese(src []byte) bool {
	high := func(i int) bool { return 0 <= i && i < len(src) && src[i] >= utf8.RuneSelf }
	letter := func(i int) bool { return 0 <= i && i < len(src) && 'a' <= src[i]|0x20 && src[i]|0x20 <= 'z' }
	pairs, common, wide := 0, 0, 0
	for i := 0; i+1 < len(src); i++ {
		if !high(i) {
			continue
		}
		if alone := !high(i-1) && !high(i+2); !alone || !high(i+1) || !letter(i-1) && !letter(i+2) {
			pairs++
			if isCommon(src[i], src[i+1]) {
				common++
			}
		}
		i++
	}
	for _, r := range string(src) {
		if r != utf8.RuneError && utf8.RuneLen(r) >= 3 {
			wide++
		}
	}
	return common >= 2 && common*3 >= pairs*2 && wide*2 < pairs
}

// isCommon reports whether two bytes are GBK's punctuation, or one of its 3,755 most used characters.
func isCommon(lead, trail byte) bool {
	return trail > 0xa0 && (0xa1 <= lead && lead <= 0xa3 || 0xb0 <= lead && lead <= 0xd7)
}
