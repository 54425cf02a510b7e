package parse

import (
	"fmt"
	"strings"
)

// An ErrorKind names the Python exception that an [Error] stands for.
type ErrorKind string

// The kinds of error.
const (
	SyntaxError      ErrorKind = "SyntaxError"
	IndentationError ErrorKind = "IndentationError"
	TabError         ErrorKind = "TabError"
)

// An Error describes source text that cannot be parsed.
type Error struct {
	Span
	Kind ErrorKind
	File string
	Msg  string
	Text string // the offending line without its line break, or empty

	// Incomplete means that the text ended too soon: more lines could mend it.
	Incomplete bool
	// Unsupported means that CPython would accept the text.
	Unsupported bool

	wantsBlock bool // Incomplete for lack of a block, not of a closing mark
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.File, e.Start.Line, e.Start.Col, e.Kind, e.Msg)
}

func errorAt(at Span, msg string) *Error {
	return &Error{Span: at, Kind: SyntaxError, Msg: msg}
}

// in completes e with its file's name and the offending line.
func (e *Error) in(name, src string) *Error {
	e.File = name
	n := int32(0)
	for line := range strings.SplitSeq(src, "\n") {
		if n++; n == e.Start.Line {
			e.Text = line
			break
		}
	}
	return e
}

// failAt abandons the parse; [catch] receives the error.
func failAt(n Node, format string, args ...any) {
	panic(errorAt(n.Range(), fmt.Sprintf(format, args...)))
}

func catch(f func()) (err *Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

func failTooComplex(n Node) {
	failAt(n, "too complex: code is nested or chained more than %d deep", MaxDepth)
}
