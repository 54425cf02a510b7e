package object

import (
	"time"

	"github.com/aclsh/aclsh/internal/py/text"
)

// The sizes from which one step on a text or an int can outlast a user's patience.
const (
	longText    = 1 << 20
	LongIntBits = 1 << 16
)

// Aside returns f(), which knows nothing of interrupts. If it may take long it
// runs on a goroutine of its own, and is left to finish unseen if the run must
// stop. f must not use m, and nothing that it reads may change, even then.
func Aside[R any](m *Machine, long bool, f func() (R, error)) (result R, _ error) {
	if !long {
		return f()
	}
	type outcome struct {
		result R
		err    error
		crash  any
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() { o.crash = recover(); done <- o }()
		o.result, o.err = f()
	}()
	for {
		select {
		case o := <-done:
			if o.crash != nil {
				panic(o.crash) // on the thread whose caller recovers
			}
			return o.result, o.err
		case <-time.After(20 * time.Millisecond):
			if err := m.Poll(); err != nil {
				return result, err
			}
		}
	}
}

func overText[R any](m *Machine, s string, f func(string) (R, error)) (R, error) {
	return Aside(m, len(s) >= longText, func() (R, error) { return f(s) })
}

// pass is overText for a pass that cannot fail, over the receiver of a method.
func pass[R any](m *Machine, self Value, f func(string) R) (R, error) {
	s, ok := self.(Str)
	if !ok {
		return f(self.(*Bytes).read()), nil // bytes can change, and need no slow look-ups
	}
	return overText(m, string(s), func(s string) (R, error) { return f(s), nil })
}

func hashText(m *Machine, alphabet text.Alphabet, s string) (int64, error) {
	if len(s) < longText {
		return alphabet.Hash(s), nil
	}
	return overText(m, s, func(s string) (int64, error) { return alphabet.Hash(s), nil })
}
