package object

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// An Exception is a Python exception, and the Go error that raises it.
type Exception struct {
	Base
	WithAttrs
	trace
	Args            Tuple
	Cause, Context  *Exception // or nil
	SuppressContext bool

	// Unsupported means that CPython would not have raised it: scripts may
	// catch it, and if none does the run counts as unsupported.
	Unsupported bool
	// Hint, if set, returns advice to follow the message in a traceback.
	Hint func() string
	// Err, if set, is the Go error that the exception stands for.
	Err error

	typ *Type
}

// With returns the exception t(args...), without running any constructor.
func (t *Type) With(args ...Value) *Exception { return &Exception{typ: t, Args: args} }

// Errorf returns an exception of type t with a message.
func (t *Type) Errorf(format string, args ...any) error {
	return t.With(Str(fmt.Sprintf(format, args...)))
}

func (e *Exception) Class() *Type { return e.typ }

// Error returns the type and any plain message. [Machine.Str] gives the script's own text.
func (e *Exception) Error() string {
	if text, ok := e.soleArg().(Str); ok {
		return e.typ.Name + ": " + string(text)
	}
	return e.typ.Name
}

func (e *Exception) Unwrap() error { return e.Err }

// SetDetail sets an attribute that e's built-in type defines, such as an ImportError's name.
func (e *Exception) SetDetail(name string, v Value) { e.Attrs.Set(hidden+name, v) }

// Detail returns what SetDetail set, or None.
func (e *Exception) Detail(name string) Value { return orNone(e.Attrs.Get(hidden + name)) }

// AsException returns the exception that err raises, or nil if scripts cannot catch err.
func AsException(err error) *Exception {
	for ; err != nil; err = errors.Unwrap(err) {
		switch err := err.(type) { //nolint:errorlint // an Abort hides what it wraps
		case *Exception:
			return err
		case *Abort:
			return nil
		}
	}
	return nil
}

// Raised reports whether err is an exception of type t.
func Raised(err error, t *Type) bool {
	e := AsException(err)
	return e != nil && e.typ.IsSubtype(t)
}

// Replace returns an exception of type t that err caused, unless scripts cannot catch err.
func Replace(err error, t *Type, message string) error {
	cause := AsException(err)
	if cause == nil {
		return err
	}
	e := t.With(Str(message))
	e.Cause, e.Context, e.SuppressContext = cause, cause, true
	return e
}

// ToException returns the exception that "raise v" raises. what names v in the
// error, as in "exceptions".
func (m *Machine) ToException(v Value, what string) (*Exception, error) {
	if t, ok := v.(*Type); ok && t.IsSubtype(BaseException) {
		var err error
		if v, err = m.Call(t); err != nil {
			return nil, err
		}
	}
	e, ok := v.(*Exception)
	if !ok {
		return nil, TypeError.Errorf("%s must derive from BaseException", what)
	}
	return e, nil
}

// soleArg returns None, the one argument, or all of them.
func (e *Exception) soleArg() Value {
	switch len(e.Args) {
	case 0:
		return None
	case 1:
		return e.Args[0]
	}
	return e.Args
}

func (e *Exception) str(m *Machine) (string, error) {
	if len(e.Args) == 0 {
		return "", nil
	}
	return m.Str(e.soleArg())
}

func (e *Exception) repr(m *Machine) (string, error) {
	if len(e.Args) == 1 {
		text, err := m.Repr(e.Args[0])
		return e.typ.Name + "(" + text + ")", err
	}
	text, err := m.Repr(e.Args)
	return e.typ.Name + text, err
}

func newException(m *Machine, t *Type, args Tuple, _ Kwargs) (Value, error) {
	e := t.With(args...)
	if t.class != nil && t.class.finalizes {
		m.Track(e)
	}
	return e, nil
}

func baseExceptionSpec() Spec[*Exception] {
	return Spec[*Exception]{
		New:  newException,
		Repr: (*Exception).repr,
		Str:  (*Exception).str,
		Methods: []Method[*Exception]{
			{"__init__", (*Exception).init},
			{"add_note(note, /)", (*Exception).addNote},
			{"with_traceback(tb, /)", func(e *Exception, m *Machine, args Tuple, _ Kwargs) (Value, error) {
				return e, e.setTraceback(m, args[0])
			}},
		},
		Fields: []Field[*Exception]{
			{
				Name: "args",
				Get:  func(e *Exception, _ *Machine) (Value, error) { return e.Args, nil },
				Set: func(e *Exception, m *Machine, v Value) (err error) {
					e.Args, err = m.Elements(v)
					e.changed()
					return err
				},
			},
			{
				Name: "__suppress_context__",
				Get:  func(e *Exception, _ *Machine) (Value, error) { return Bool(e.SuppressContext), nil },
				Set: func(e *Exception, m *Machine, v Value) (err error) {
					e.SuppressContext, err = m.Truth(v)
					return err
				},
			},
			{Name: "__traceback__", Get: func(e *Exception, _ *Machine) (Value, error) { return e.Traceback(), nil }, Set: (*Exception).setTraceback},
			linkField("cause", func(e *Exception) **Exception { return &e.Cause }),
			linkField("context", func(e *Exception) **Exception { return &e.Context }),
		},
	}
}

func linkField(name string, link func(*Exception) **Exception) Field[*Exception] {
	return Field[*Exception]{
		Name: "__" + name + "__",
		Get:  func(e *Exception, _ *Machine) (Value, error) { return exceptionOrNone(*link(e)), nil },
		Set: func(e *Exception, _ *Machine, v Value) error {
			linked, ok := v.(*Exception)
			if !ok && v != None {
				return TypeError.Errorf("exception %s must be None or derive from BaseException", name)
			}
			*link(e) = linked
			e.changed()
			e.SuppressContext = e.SuppressContext || name == "cause"
			return nil
		},
	}
}

func (e *Exception) init(_ *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	for _, kw := range kwargs {
		_, isDetail := e.typ.Lookup(kw.Name).(*goField)
		if !isDetail || !slices.Contains([]string{"name", "path", "obj"}, kw.Name) {
			return nil, TypeError.Errorf("%s() takes no keyword arguments", e.typ.Name)
		}
		e.SetDetail(kw.Name, kw.Value)
	}
	e.Args = args
	e.changed()
	if len(args) == 2 && e.typ.IsSubtype(SyntaxError) {
		place, _ := args[1].(Tuple)
		for i, name := range []string{"filename", "lineno", "offset", "text"}[:min(len(place), 4)] {
			e.SetDetail(name, place[i])
		}
	}
	return None, nil
}

func (e *Exception) addNote(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if !IsInstance(args[0], StrType) {
		return nil, TypeError.Errorf("note must be a str, not '%s'", TypeName(args[0]))
	}
	if e.Attrs.Get("__notes__") == nil {
		e.Attrs.Set("__notes__", NewList(nil))
	}
	return m.CallMethod(e.Attrs.Get("__notes__"), "append", args[0])
}

// Chain makes context, unless it is nil, the context of e.
func (e *Exception) Chain(context *Exception) {
	if context == nil || context == e {
		return
	}
	// Raising e again must not make a loop. Scripts can tie their own, so bound the search.
	for link, n := context, 0; len(e.frames) > 0 && link != nil && n < maxNesting; link, n = link.Context, n+1 {
		if link.Context == e {
			link.Context = nil
			link.changed()
		}
	}
	e.Context = context
	e.changed()
}

func (e *Exception) syntaxText(m *Machine) (string, error) {
	if len(e.Args) == 0 {
		return "None", nil
	}
	text, err := m.Str(e.Args[0])
	file, hasFile := e.Detail("filename").(Str)
	if line, ok := e.Detail("lineno").(Int); ok && hasFile {
		text += fmt.Sprintf(" (%s, line %s)", path.Base(string(file)), line)
	}
	return text, err
}

// codecText words a Unicode error that has its five standard arguments.
func (e *Exception) codecText(m *Machine) (string, error) {
	if len(e.Args) != 5 {
		return e.str(m)
	}
	encoding, _ := e.Args[0].(Str)
	reason, _ := e.Args[4].(Str)
	start, _ := m.Index(e.Args[2])
	end, _ := m.Index(e.Args[3])
	verb, what := "encode", "characters"
	if e.typ.IsSubtype(UnicodeDecodeError) {
		verb, what = "decode", "bytes"
	}
	where := fmt.Sprintf("%d-%d", start, end-1)
	if item, err := m.GetItem(e.Args[1], MakeInt(start)); err == nil && end == start+1 {
		what, where = describeUnit(item), fmt.Sprint(start)
	}
	return fmt.Sprintf("'%s' codec can't %s %s in position %s: %s", string(encoding), verb, what, where, string(reason)), nil
}

func describeUnit(item Value) string {
	char, ok := item.(Str)
	if !ok {
		return fmt.Sprintf("byte 0x%02x", item)
	}
	r := []rune(char)[0]
	if len(char) == 3 && strings.HasPrefix(string(char), "\xed") { // may be a surrogate, which Go does not decode
		r = 0xd000 | rune(char[1]&0x3f)<<6 | rune(char[2]&0x3f)
	}
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`character '\x%02x'`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`character '\u%04x'`, r)
	}
	return fmt.Sprintf(`character '\U%08x'`, r)
}
