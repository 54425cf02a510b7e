package object

// This file shows tracebacks, as text and as script values.

import (
	"fmt"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// FormatException returns what CPython prints for an uncaught exception, with
// the exceptions that led to it.
func (m *Machine) FormatException(e *Exception) string {
	return m.formatChain(e, make(map[*Exception]bool))
}

func (m *Machine) formatChain(e *Exception, seen map[*Exception]bool) string {
	var parts []string // last first
	for e != nil {
		part := m.FormatFrames(e.Frames()) + m.FormatMessage(e)
		if !seen[e] {
			seen[e] = true
			part += m.formatMembers(e, seen)
		}
		parts = append(parts, part)
		switch {
		case e.Cause != nil && !seen[e.Cause]:
			e = e.Cause
			parts = append(parts, "\nThe above exception was the direct cause of the following exception:\n\n")
		case e.Context != nil && !seen[e.Context] && !e.SuppressContext:
			e = e.Context
			parts = append(parts, "\nDuring handling of the above exception, another exception occurred:\n\n")
		default:
			e = nil
		}
	}
	var text strings.Builder
	for i := len(parts) - 1; i >= 0; i-- {
		text.WriteString(parts[i])
	}
	return text.String()
}

const (
	shownRepeats = 3   // of one line, as in CPython
	shownFrames  = 100 // of a long traceback, half from each end
)

// FormatFrames returns a traceback up to its message, or "" if there are no frames.
func (m *Machine) FormatFrames(frames []Frame) string {
	if len(frames) == 0 {
		return ""
	}
	var entries []string
	for len(frames) > 0 {
		f, n := frames[0], 1
		for n < len(frames) && frames[n].File == f.File && frames[n].Line == f.Line && frames[n].Func == f.Func {
			n++
		}
		entry := fmt.Sprintf("  File \"%s\", line %d, in %s\n", f.File, f.Line, f.Func)
		if line := strings.TrimSpace(m.SourceLine(f.File, f.Line)); line != "" {
			entry += "    " + Clip(line) + "\n"
		}
		entry = strings.Repeat(entry, min(n, shownRepeats))
		if n > shownRepeats {
			entry += fmt.Sprintf("  [Previous line repeated %s]\n", english.Count(n-shownRepeats, "more time"))
		}
		entries, frames = append(entries, entry), frames[n:]
	}
	if extra := len(entries) - shownFrames; extra > 0 {
		gap := fmt.Sprintf("  [%s left out]\n", english.Count(extra, "frame"))
		entries = append(append(entries[:shownFrames/2:shownFrames/2], gap), entries[len(entries)-shownFrames/2:]...)
	}
	return "Traceback (most recent call last):\n" + strings.Join(entries, "")
}

const shownColumns = 300

// Clip shortens a line that is too long to be of help.
func Clip(line string) string {
	if len(line) <= shownColumns {
		return line
	}
	return strings.ToValidUTF8(line[:shownColumns], "") + " ..."
}

// FormatMessage returns the lines that end a traceback: type, message and notes.
func (m *Machine) FormatMessage(e *Exception) string {
	text := strings.TrimPrefix(e.typ.FullName(), "__main__.")
	if message := m.Message(e); message != "" {
		text += ": " + message
	}
	text = syntaxPlace(e) + text + "\n"
	if notes, ok := e.Attrs.Get("__notes__").(*List); ok {
		for _, note := range notes.Elems {
			line, _ := m.Str(note)
			text += line + "\n"
		}
	}
	return text
}

// Message returns what follows the type's name in a traceback: str(e), and any advice.
func (m *Machine) Message(e *Exception) string {
	var subject Value = e
	if e.typ.IsSubtype(SyntaxError) && len(e.Args) > 0 {
		subject = e.Args[0]
	}
	message, err := m.Str(subject)
	if err != nil {
		return "<exception str() failed>"
	}
	if e.Hint != nil {
		return message + e.Hint()
	}
	if name, ok := e.Detail("name").(Str); ok && e.typ == AttributeError {
		return message + DidYouMean(string(name), AttrNames(e.Detail("obj")))
	}
	return message
}

// SourceError returns a SyntaxError, or an [*Abort] if the text is valid Python.
func SourceError(err *parse.Error) error {
	if err.Unsupported {
		at := Frame{err.File, int(err.Start.Line), int(err.Start.Col), "<module>"}
		return &Abort{trace{frames: []Frame{at}}, &UnsupportedError{err.Msg}}
	}
	t := SyntaxError
	switch err.Kind {
	case parse.IndentationError:
		t = IndentationError
	case parse.TabError:
		t = TabError
	}
	e := t.With()
	place := Tuple{Str(err.File), MakeInt(err.Start.Line), MakeInt(err.Start.Col), Str(err.Text + "\n")}
	_, _ = e.init(nil, Tuple{Str(err.Msg), place}, nil) // fails only on keywords
	e.SetDetail("end_lineno", MakeInt(err.End.Line))
	e.SetDetail("end_offset", MakeInt(err.End.Col))
	return e
}

// syntaxPlace returns the lines that point at a syntax error, or "".
func syntaxPlace(e *Exception) string {
	number := func(name string) int {
		i, ok := e.Detail(name).(Int)
		if !ok {
			return 0
		}
		n, _ := i.Int64()
		return int(n)
	}
	file, ok := e.Detail("filename").(Str)
	if !ok || !e.typ.IsSubtype(SyntaxError) {
		return ""
	}
	place := fmt.Sprintf("  File \"%s\", line %d\n", string(file), number("lineno"))
	source, _ := e.Detail("text").(Str)
	line := strings.TrimRight(string(source), "\n")
	shown := strings.TrimLeft(line, " \t\f")
	if shown == "" {
		return place
	}
	place += "    " + Clip(shown) + "\n"
	column, width := number("offset")-1-(len(line)-len(shown)), 1
	if number("end_lineno") == number("lineno") {
		width = min(max(number("end_offset")-number("offset"), 1), shownColumns)
	}
	if column < 0 || column > shownColumns {
		return place
	}
	return place + "    " + strings.Repeat(" ", column) + strings.Repeat("^", width) + "\n"
}

// A Traceback is the value of an exception's __traceback__.
type Traceback struct {
	Base
	Frames []Frame // outermost first, and at least one

	inBlock bool // the trace's, so that putting a traceback back adds no entry
	locals  *tracedLocals
}

// A FrameValue is a frame as scripts see it. It is its own code object.
type FrameValue struct {
	Base
	Frame
	Back    *FrameValue // or nil
	Globals *Namespace  // nil in a traceback
}

// The types of tracebacks and frames.
var (
	TracebackType = NewType("traceback")
	FrameType     = NewType("frame")
)

func (*Traceback) Class() *Type  { return TracebackType }
func (*FrameValue) Class() *Type { return FrameType }

// Traceback returns e.__traceback__.
func (e *Exception) Traceback() Value { return newTraceback(e.Frames(), e.inBlock, e.locals) }

func newTraceback(frames []Frame, inBlock bool, locals *tracedLocals) Value {
	if len(frames) == 0 {
		return None
	}
	return &Traceback{Frames: frames, inBlock: inBlock, locals: locals}
}

func (e *Exception) setTraceback(_ *Machine, v Value) error {
	defer e.changed()
	e.trace = trace{}
	if tb, ok := v.(*Traceback); ok {
		e.frames, e.inBlock, e.locals = (&trace{frames: tb.Frames}).Frames(), tb.inBlock, tb.locals
	} else if v != None {
		return TypeError.Errorf("__traceback__ must be a traceback or None")
	}
	return nil
}

// CurrentFrame returns sys._getframe(), or nil if no script is running.
func (m *Machine) CurrentFrame() *FrameValue {
	var first *FrameValue
	link := &first
	for call := range m.Calls() {
		*link = &FrameValue{Frame: call.Frame, Globals: call.Globals}
		link = &(*link).Back
	}
	return first
}

func init() {
	Define(TracebackType, func() Spec[*Traceback] {
		return Spec[*Traceback]{Fields: []Field[*Traceback]{
			constantField("tb_lineno", func(tb *Traceback) Value { return MakeInt(tb.Frames[0].Line) }),
			constantField("tb_next", func(tb *Traceback) Value { return newTraceback(tb.Frames[1:], false, tb.locals) }),
			constantField("tb_frame", func(tb *Traceback) Value { return &FrameValue{Frame: tb.Frames[0]} }),
		}}
	})
	Define(FrameType, func() Spec[*FrameValue] {
		return Spec[*FrameValue]{Fields: []Field[*FrameValue]{
			constantField("f_lineno", func(f *FrameValue) Value { return MakeInt(f.Line) }),
			constantField("f_code", func(f *FrameValue) Value { return f }),
			constantField("co_name", func(f *FrameValue) Value { return Str(f.Func) }),
			constantField("co_filename", func(f *FrameValue) Value { return Str(f.File) }),
			constantField("f_back", func(f *FrameValue) Value {
				if f.Back == nil {
					return None
				}
				return f.Back
			}),
			{Name: "f_globals", Get: func(f *FrameValue, _ *Machine) (Value, error) {
				if f.Globals == nil {
					return nil, Unsupported("the variables of a frame in a traceback")
				}
				return f.Globals.Dict(), nil
			}},
		}}
	})
}
