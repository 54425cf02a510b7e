package object

// This file defines exception groups.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
)

// NewGroup returns BaseExceptionGroup(message, members).
func NewGroup(message Value, members []Value) *Exception {
	t := ExceptionGroup
	if slices.ContainsFunc(members, func(v Value) bool { return !IsInstance(v, ExceptionType) }) {
		t = BaseExceptionGroup
	}
	return t.With(message, NewList(members)).setMembers(message, members)
}

func (e *Exception) setMembers(message Value, members []Value) *Exception {
	e.SetDetail("message", message)
	e.SetDetail("exceptions", slices.Clone(Tuple(members)))
	return e
}

// Members returns the exceptions in a group, or nil if e is not one.
func (e *Exception) Members() Tuple {
	members, _ := e.Detail("exceptions").(Tuple)
	return members
}

func newGroup(m *Machine, t *Type, args Tuple, _ Kwargs) (Value, error) {
	if len(args) != 2 {
		return nil, TypeError.Errorf("BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", len(args))
	}
	if _, err := AsString(args[0], "BaseExceptionGroup.__new__() argument 1"); err != nil {
		return nil, err
	}
	if slotsOf(args[1]).getItem == nil {
		return nil, TypeError.Errorf("second argument (exceptions) must be a sequence")
	}
	members, err := m.Elements(args[1])
	if err != nil {
		return nil, err
	}
	if len(members) == 0 {
		return nil, ValueError.Errorf("second argument (exceptions) must be a non-empty sequence")
	}
	if i := slices.IndexFunc(members, func(v Value) bool { return !IsInstance(v, BaseException) }); i >= 0 {
		return nil, ValueError.Errorf("Item %d of second argument (exceptions) is not an exception", i)
	}
	switch natural := NewGroup(args[0], members).typ; {
	case t == BaseExceptionGroup:
		t = natural
	case natural == BaseExceptionGroup && t.IsSubtype(ExceptionType):
		return nil, TypeError.Errorf("Cannot nest BaseExceptions in an ExceptionGroup")
	}
	return t.With(args...).setMembers(args[0], members), nil
}

// Split divides e into the part that matches and the rest, keeping the shape of
// its groups. Either may be nil.
func (m *Machine) Split(e *Exception, matches func(*Exception) (bool, error)) (match, rest *Exception, err error) {
	if whole, err := matches(e); whole || err != nil {
		return e, nil, err
	}
	if e.Members() == nil {
		return nil, e, nil
	}
	if err := m.Enter(" in an exception group"); err != nil {
		return nil, nil, err
	}
	defer m.Leave()
	var matched, left []Value
	for _, member := range e.Members() {
		if match, rest, err = m.Split(member.(*Exception), matches); err != nil {
			return nil, nil, err
		}
		if match != nil {
			matched = append(matched, match)
		}
		if rest != nil {
			left = append(left, rest)
		}
	}
	if match, err = m.derive(e, matched); err == nil {
		rest, err = m.derive(e, left)
	}
	return match, rest, err
}

// derive returns a group like e that holds members, or nil if there are none.
func (m *Machine) derive(e *Exception, members []Value) (*Exception, error) {
	if members == nil {
		return nil, nil
	}
	v, err := m.CallMethod(e, "derive", NewList(members))
	if err != nil {
		return nil, err
	}
	part, ok := v.(*Exception)
	if !ok || part.Members() == nil {
		return nil, TypeError.Errorf("derive must return an instance of BaseExceptionGroup")
	}
	part.frames, part.inBlock = slices.Clone(e.frames), e.inBlock
	part.Cause, part.Context = e.Cause, e.Context
	if notes, ok := e.Attrs.Get("__notes__").(*List); ok {
		part.Attrs.Set("__notes__", NewList(slices.Clone(notes.Elems)))
	}
	return part, nil
}

// split is the method split, whose condition is classes or a function.
func (e *Exception) split(m *Machine, condition Value) (Tuple, error) {
	match, rest, err := m.Split(e, func(e *Exception) (bool, error) {
		if _, isFunction := condition.(*Function); !isFunction {
			return m.IsInstanceOf(e, condition)
		}
		answer, err := m.Call(condition, e)
		if err != nil {
			return false, err
		}
		return m.Truth(answer)
	})
	return Tuple{exceptionOrNone(match), exceptionOrNone(rest)}, err
}

func exceptionOrNone(e *Exception) Value {
	if e == nil {
		return None
	}
	return e
}

func groupSpec() Spec[*Exception] {
	return Spec[*Exception]{
		New: newGroup,
		Str: func(e *Exception, m *Machine) (string, error) {
			message, err := m.Str(e.Detail("message"))
			return message + " (" + english.Count(len(e.Members()), "sub-exception") + ")", err
		},
		Methods: []Method[*Exception]{
			{"derive(excs, /)", func(e *Exception, m *Machine, args Tuple, _ Kwargs) (Value, error) {
				return newGroup(m, BaseExceptionGroup, Tuple{e.Detail("message"), args[0]}, nil)
			}},
			{"split(condition, /)", func(e *Exception, m *Machine, args Tuple, _ Kwargs) (Value, error) { return e.split(m, args[0]) }},
			{"subgroup(condition, /)", func(e *Exception, m *Machine, args Tuple, _ Kwargs) (Value, error) {
				parts, err := e.split(m, args[0])
				return parts[0], err
			}},
		},
		Fields: []Field[*Exception]{
			constantField("message", func(e *Exception) Value { return e.Detail("message") }),
			constantField("exceptions", func(e *Exception) Value { return e.Members() }),
		},
	}
}

const shownMembers = 15

// formatMembers returns the part of a traceback that lists a group's members.
func (m *Machine) formatMembers(e *Exception, seen map[*Exception]bool) string {
	var text strings.Builder
	for i, v := range e.Members() {
		member := v.(*Exception)
		if i == shownMembers || len(seen) > shownFrames {
			fmt.Fprintf(&text, "  +-- and %d more\n", len(e.Members())-i)
			break
		}
		fmt.Fprintf(&text, "  +-- %d\n", i+1)
		for line := range strings.Lines(m.formatChain(member, seen)) {
			text.WriteString("  | " + line)
		}
	}
	return text.String()
}
