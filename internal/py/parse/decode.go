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

	"github.com/aclsh/aclsh/internal/charset"
)

// Decode returns a file's text as UTF-8, with "\n" for every line break and no
// byte-order mark. Positions refer to this text.
//
// A byte-order mark decides the encoding, then a coding line. Without either,
// or when the line no longer fits the bytes, package charset guesses.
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
	if name, before := codingLine(src); !charset.Marked(src) {
		declared, known := encodingNamed(name)
		if declared != nil {
			if text, ok := charset.DecodeAs(declared, src); ok {
				return text, nil
			}
		}
		if !known && bytes.ContainsFunc(src, func(r rune) bool { return r >= utf8.RuneSelf }) {
			err := errorAfter(before, fmt.Sprintf("aclsh cannot read the encoding %q; save the file as UTF-8", name))
			err.Unsupported = true
			return "", err
		}
	}
	text, err := charset.Decode(src)
	switch {
	case err == nil:
		return text, nil
	case err.Unmarked:
		return "", errorAfter(err.Before, err.Error()+`, or add a coding line such as "# coding: cp1252" or "# coding: gbk"`)
	}
	return "", errorAfter(err.Before, err.Error())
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
		return errorAfter(text[:charset.InvalidUTF8(text)], "source code is not valid UTF-8")
	}
	return nil
}

// errorAfter returns an error at the character that follows the text before.
func errorAfter(before, msg string) *Error {
	at := Pos{1, 1}.after(unifyLineBreaks(before))
	return errorAt(Span{at, Pos{at.Line, at.Col + 1}}, msg)
}
