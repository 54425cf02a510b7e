// Package regex matches Python's regular expressions.
//
// Go's regexp cannot stand in: it has no look-around or back-references, and it
// differs on $, on Unicode classes and on empty matches. This engine backtracks
// as CPython's does, on a stack of its own, and can be interrupted.
//
//	regex.go  the API, and the instructions of a program
//	parse.go  pattern to instructions; group.go reads groups, escape.go escapes and sets
//	match.go  the backtracking machine
package regex

import "github.com/aclsh/aclsh/internal/py/text"

// Flags are those of the re module, with its values.
type Flags int

// The flags.
const (
	IgnoreCase Flags = 2
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256
)

// A Program is a compiled pattern.
type Program struct {
	Flags  Flags    // those given, and those set by the pattern
	Groups []string // the name, or "", of each group; group 0 is the whole match

	alphabet text.Alphabet
	code     []instr
	loops    int
}

// A SyntaxError is a fault in a pattern.
type SyntaxError struct {
	Msg string
	Pos int // in characters; -1 if the fault has no one place
}

func (e *SyntaxError) Error() string { return e.Msg }

// A Mode says where a match may start and end.
type Mode int

// The modes.
const (
	Search   Mode = iota
	SearchOn      // like Search after an empty match: that one may not be found again
	Match
	FullMatch
)

// A Result is a match.
type Result struct {
	Offsets   []int // the start and end of each group in bytes, or -1
	LastGroup int   // the group that closed last, or -1
}

type opcode uint8

const (
	opChar      opcode = iota // one character that test accepts
	opRun                     // min to max such characters, as many as will do
	opAssert                  // at accepts the position
	opSplit                   // go on, or failing that jump
	opJump                    // always jump
	opSave                    // offset n is the position
	opBackref                 // the text of group n, compared by same
	opIfGroup                 // jump unless group n has matched
	opLook                    // what follows, to its opSucceed, matches min characters back; then jump
	opAtomic                  // the same, but its match is consumed and never retried
	opLoopStart               // loop n has made no turns
	opLoop                    // go on for another turn of loop n, or jump
	opTurn                    // loop n begins a turn
	opSucceed
)

// An instr is one step of a program. Jumps are relative, so that pieces of
// code can be joined as they are.
type instr struct {
	op       opcode
	invert   bool // a lazy loop, or a negative look-around
	n, jump  int
	min, max int
	test     func(rune) bool
	at       func(s string, pos int) bool
	same     func(a, b rune) bool
}
