// Package parse turns source text into a syntax tree.
package parse

import "errors"

var errPending = errors.New("the parser is not written yet")

// Module decodes and parses a file. Any error is an [*Error].
func Module(name string, src []byte) (*File, error) { return nil, errPending }

// Text parses statements that are already decoded, such as the argument of
// exec; a coding line in them means nothing.
func Text(name, src string) (*File, error) { return nil, errPending }

// Interactive parses what has been typed at a prompt so far. It is like [Text],
// but a final compound statement is Incomplete until a blank line ends it.
func Interactive(name, src string) (*File, error) { return nil, errPending }

// Expression parses the argument of eval. The file holds one [ExprStmt].
func Expression(name, src string) (*File, error) { return nil, errPending }

// Decode returns a file's text as UTF-8, with "\n" for every line break and no
// byte-order mark. Positions refer to this text.
func Decode(name string, src []byte) (string, error) { return string(src), nil }
