// Package text holds Python's rules for text, over plain Go values. It knows
// nothing of the interpreter.
//
// A str is a Go string of UTF-8 in which lone surrogates are encoded like any
// other code point, so byte order is code point order and searching by bytes
// is searching by code points. A bytes object is a Go string too, and an
// [Alphabet] says which of the two an algorithm works on.
//
//	runes.go     code points, and constant-time indexing
//	class.go     character classes (isdigit, isspace, ...)
//	case.go      case mappings
//	split.go     split, strip, pad and their kin
//	repr.go      repr of str and bytes
//	hash.go      hash of str and bytes
//	codec.go     encode and decode; codec_table.go names the encodings
//	number.go    int(), float() and complex() of text
//	float.go     repr, hex and decimal rounding of floats
//	spec.go      the format-spec mini-language; format.go applies it
package text

import "fmt"

// An Error is a Python exception that needs only its class and message.
type Error struct {
	Class ErrorClass
	Msg   string
}

// An ErrorClass says which Python exception an [Error] stands for.
type ErrorClass uint8

// The classes of [Error].
const (
	ValueError ErrorClass = iota
	OverflowError
	LookupError
	TypeError
	Unsupported // valid Python that this package lacks; Msg names the construct
)

func (e *Error) Error() string { return e.Msg }

func errorf(class ErrorClass, format string, args ...any) error {
	return &Error{class, fmt.Sprintf(format, args...)}
}

// An Alphabet says what the characters of a Go string are.
type Alphabet uint8

const (
	// Str is the alphabet of str: code points, with Unicode's classes.
	Str Alphabet = iota
	// Bytes is the alphabet of bytes: single bytes, with ASCII's classes.
	Bytes
)
