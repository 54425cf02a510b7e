package object

// This file decides when __del__ and atexit functions run.

import (
	"fmt"
	"slices"
)

type finalizers struct {
	pending []Value // values whose __del__ has not run, oldest first
	atExit  []func() error
}

func (f *finalizers) track(v Value) { f.pending = append(f.pending, v) }

// AtExit registers fn to run when the program ends, before those registered earlier.
func (m *Machine) AtExit(fn func() error) { m.exit.atExit = append(m.exit.atExit, fn) }

// Finalize runs the AtExit functions and then every __del__ still due, newest first.
// Exceptions are printed and ignored; any other error stops it.
func (m *Machine) Finalize() error {
	f := &m.exit
	for len(f.atExit)+len(f.pending) > 0 {
		var err error
		if last := len(f.atExit) - 1; last >= 0 {
			fn := f.atExit[last]
			f.atExit = f.atExit[:last]
			err = m.Ignore(fn(), "atexit callback")
		} else {
			v := f.pending[len(f.pending)-1]
			f.pending = slices.Delete(f.pending, len(f.pending)-1, len(f.pending))
			err = m.finalize(v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Machine) finalize(v Value) error {
	_, _, err := m.CallSpecial(v, "__del__")
	return m.Ignore(err, TypeOf(v).QualName()+".__del__")
}

// Ignore prints an exception that has nowhere to go, and returns any other error.
func (m *Machine) Ignore(err error, where string) error {
	e := AsException(err)
	if e == nil || e.Unsupported {
		return err
	}
	fmt.Fprintf(m.Stderr, "Exception ignored in %s:\n%s", where, m.FormatException(e))
	return nil
}
