package parse

// This file recognises the damage that code suffers on its way from a web page
// or a word processor: look-alike characters and lost line breaks.

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
)

// invalidCharacter describes a character that can start no token.
func invalidCharacter(r rune) string {
	name := strings.ToLower(runenames.Name(r))
	if r == '\uFEFF' {
		name = "byte-order mark"
	}
	msg := fmt.Sprintf("invalid non-printable character U+%04X", r)
	if unicode.IsPrint(r) {
		msg = fmt.Sprintf("invalid character '%c' (U+%04X)", r, r)
	}
	if name != "" && name[0] != '<' {
		msg += ": " + name
	}
	switch ascii := asciiForm(r); {
	case unicode.IsSpace(r) && r > unicode.MaxASCII:
		return msg + "; use an ordinary space"
	case unicode.In(r, unicode.Cf, unicode.Cc):
		return msg + "; delete it"
	case ascii == "'":
		return msg + `; use the ASCII "'"`
	case ascii != "":
		return msg + "; use the ASCII '" + ascii + "'"
	}
	return msg
}

// asciiForm returns what r was probably typed for, or "".
func asciiForm(r rune) string {
	for _, like := range [...]struct{ runes, ascii string }{
		{"“”„‟«»「」『』″", `"`}, {"‘’‚‛′´", "'"}, {"‐‑‒–—―−", "-"},
		{"【〔", "["}, {"】〕", "]"}, {"《〈", "<"}, {"》〉", ">"},
		{"。", "."}, {"、", ","}, {"×∗", "*"}, {"÷", "/"},
		{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"→", "->"},
	} {
		if strings.ContainsRune(like.runes, r) {
			return like.ascii
		}
	}
	plain := norm.NFKC.String(string(r))
	if unicode.Is(unicode.No, r) || strings.ContainsFunc(plain, func(r rune) bool { return r > unicode.MaxASCII }) {
		return ""
	}
	return plain
}

// lostBreakWarnings finds comments that have swallowed a program: once its
// lines are joined, everything after the first # is one comment.
func lostBreakWarnings(f *File) []Warning {
	onlyImports := true
	for _, s := range f.Body {
		switch s.(type) {
		case *Import, *ImportFrom:
		default:
			onlyImports = false
		}
	}
	var warnings []Warning
	for _, c := range f.Comments {
		alone := onlyImports && len(f.Comments) == 1
		if holdsProgram(c.Text) || alone && strings.Contains(c.Text, " = ") && countCalls(c.Text) > 0 && len(f.Body) > 0 {
			warnings = append(warnings, Warning{c.Pos,
				"this comment seems to hold code, which will not run: its line breaks were probably lost when it was copied"})
		}
	}
	return warnings
}

func holdsProgram(comment string) bool {
	return len(comment) > 120 && strings.Contains(comment, " # ") && strings.Contains(comment, " = ") && countCalls(comment) >= 2
}

func countCalls(text string) int {
	calls := 0
	for i := 1; i < len(text); i++ {
		if text[i] == '(' && isWordByte(text[i-1]) {
			calls++
		}
	}
	return calls
}

// hintAtLostBreaks extends a bare error in a long line of several statements.
func hintAtLostBreaks(e *Error) {
	if e.Msg == invalidSyntax && len(e.Text) > 120 && strings.Count(e.Text, " = ") >= 2 && countCalls(e.Text) >= 2 {
		e.Msg += "; this line's breaks were probably lost when it was copied"
	}
}
