// Package site interns call stacks, so that every call, task and block can
// remember where it came from in four bytes.
package site

import "slices"

// An ID names one frame together with all its callers. The zero ID is "unknown".
type ID uint32

// A Frame is a position in a script or a Go program.
type Frame struct {
	File string
	Line int
	Func string // empty at the top level of a script
}

// A Language is what a frame is written in. It decides how messages spell calls.
type Language uint8

// The languages.
const (
	Python Language = iota // or Starlark
	Go
	C // or C++
)

type node struct {
	caller   ID
	frame    Frame
	language Language
}

// A Table holds the stacks seen so far. The zero value is ready to use.
type Table struct {
	nodes    []node
	ids      map[node]ID
	deferred map[ID]func() []Frame
}

// Intern returns the ID of frame when called from caller, which is 0 for the
// outermost frame. It hashes two strings, so hot paths cache the result.
func (t *Table) Intern(caller ID, frame Frame) ID { return t.InternIn(Python, caller, frame) }

// InternIn is Intern for a frame in any language.
func (t *Table) InternIn(language Language, caller ID, frame Frame) ID {
	n := node{caller, frame, language}
	if id, ok := t.ids[n]; ok {
		return id
	}
	if t.ids == nil {
		t.ids = make(map[node]ID)
	}
	t.nodes = append(t.nodes, n)
	id := ID(len(t.nodes))
	t.ids[n] = id
	return id
}

// Defer returns the ID of a stack whose frames, innermost first, are slow to find.
// They are asked for only if someone looks at them.
func (t *Table) Defer(language Language, frames func() []Frame) ID {
	if t.deferred == nil {
		t.deferred = make(map[ID]func() []Frame)
	}
	t.nodes = append(t.nodes, node{language: language})
	id := ID(len(t.nodes))
	t.deferred[id] = frames
	return id
}

func (t *Table) node(id ID) node {
	if find := t.deferred[id]; find != nil {
		delete(t.deferred, id)
		n := t.nodes[id-1]
		for i, frame := range slices.Backward(find()) {
			if n.frame = frame; i > 0 {
				n.caller = t.InternIn(n.language, n.caller, frame)
			}
		}
		t.nodes[id-1] = n
	}
	return t.nodes[id-1]
}

// Frame returns the innermost frame of id, or the zero Frame if id is unknown.
func (t *Table) Frame(id ID) Frame {
	if id == 0 {
		return Frame{}
	}
	return t.node(id).frame
}

// Language returns the language of id's innermost frame.
func (t *Table) Language(id ID) Language {
	if id == 0 {
		return Python
	}
	return t.nodes[id-1].language
}

// Caller returns the stack that called id's innermost frame, or 0.
func (t *Table) Caller(id ID) ID {
	if id == 0 {
		return 0
	}
	return t.node(id).caller
}

// Stack returns the frames of id, innermost first.
func (t *Table) Stack(id ID) []Frame {
	var frames []Frame
	for ; id != 0; id = t.Caller(id) {
		frames = append(frames, t.Frame(id))
	}
	return frames
}
