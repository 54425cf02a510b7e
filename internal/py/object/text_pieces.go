package object

import "github.com/aclsh/aclsh/internal/machine/bridge"

// This file makes the results of the text methods that only cut or pad. With bytes
// two things show: CPython gives the object itself, and so its address, when nothing
// has changed; and bytes that nothing has written are moved, not used.

// A textSource is the receiver of such a method.
type textSource struct {
	kind  textKind
	text  string
	bytes *Bytes // nil for a str
}

// source reads self, for a purpose that matters only if it is not a str.
func (k textKind) source(self Value, purpose bridge.Purpose) textSource {
	if b, ok := self.(*Bytes); ok {
		return textSource{k, borrowString(b.Buffer().ReadFor(purpose)), b}
	}
	return textSource{kind: k, text: k.read(self)}
}

// isWhole reports whether a result of n bytes, cut or padded from s, is s itself.
func (s textSource) isWhole(n int) bool {
	return s.bytes != nil && s.bytes.shareable() && n == len(s.text)
}

// piece returns the value of part, which was sliced from s.text.
func (s textSource) piece(part string) Value {
	if s.isWhole(len(part)) {
		return s.bytes
	}
	made := s.kind.make(part)
	if s.bytes != nil && part != "" {
		View{Storage: &s.bytes.Storage, Offset: offsetIn(s.text, part), Len: len(part)}.PassOn(made.(*Bytes).Buffer())
	}
	return made
}

// stripped is piece, when the bytes that were cut off and their neighbours in part were used.
func (s textSource) stripped(part string, left, right bool) Value {
	switch {
	case s.bytes == nil:
	case part == "":
		s.bytes.Storage.ReadAll()
	default:
		start := offsetIn(s.text, part)
		if left {
			s.bytes.Storage.Read(0, start+1)
		}
		if last := start + len(part) - 1; right {
			s.bytes.Storage.Read(last, len(s.text)-last)
		}
	}
	return s.piece(part)
}

// padded returns the value of whole, which for bytes has s.text at an offset.
func (s textSource) padded(whole string, offset int) Value {
	if s.isWhole(len(whole)) {
		return s.bytes
	}
	made := s.kind.make(whole)
	if s.bytes != nil {
		made.(*Bytes).inherit(offset, s.bytes)
	}
	return made
}
