package object

import "time"

// longText is the size from which one pass over a text can outlast a user's patience.
const longText = 1 << 20

// overText returns f(s). Package text knows nothing of interrupts, so for a
// long s it runs f aside, and leaves it to finish unseen if the run must stop.
// Neither s nor anything else that f reads may change, even then.
func overText[R any](m *Machine, s string, f func(string) (R, error)) (result R, _ error) {
	if len(s) < longText {
		return f(s)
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
		o.result, o.err = f(s)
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

// pass is overText for a pass that cannot fail, over the receiver of a method.
func pass[R any](m *Machine, self Value, f func(string) R) (R, error) {
	s, ok := self.(Str)
	if !ok {
		return f(self.(*Bytes).read()), nil // bytes can change, and need no slow look-ups
	}
	return overText(m, string(s), func(s string) (R, error) { return f(s), nil })
}
