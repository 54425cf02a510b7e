package parse

import "fmt"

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
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.File, e.Start.Line, e.Start.Col, e.Kind, e.Msg)
}
