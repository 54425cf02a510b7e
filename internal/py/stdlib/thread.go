package stdlib

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/py/object"
)

// maxThreads bounds live threads: each is a goroutine with an interpreter's stack.
const maxThreads = 10_000

var lockType = object.NewType("_thread.lock")

func newThreadModule(*machine) *object.Module {
	module := newModule("_thread",
		query("allocate_lock", func(*machine) value { return &lock{what: "a lock"} }),
		query("get_ident", func(m *machine) value { return object.MakeInt(m.Sched.Current().ID) }),
		def("start_new_thread(function, args, kwargs=, /, *, name=, aborted=)", startThread),
		query("_publish", publish),
		def("_observe(stamp, /)", observe),
		// A gate is a lock that starts out held, and that a deadlock report can name.
		def("_gate(what, /)", func(m *machine, args tuple) (value, error) {
			what, err := m.Str(args[0])
			gate := &lock{what: what, gate: true}
			gate.take(m)
			return result(gate, err)
		}),
	)
	module.Set("_deaf", deafness{})
	module.Set("error", object.RuntimeError)
	module.Set("LockType", lockType)
	module.Set("TIMEOUT_MAX", object.Float(math.MaxInt64/time.Second))
	return module
}

func startThread(m *machine, args tuple) (value, error) {
	positional, ok := args[1].(tuple)
	switch {
	case !object.Callable(args[0]):
		return nil, object.TypeError.Errorf("first arg must be callable")
	case !ok:
		return nil, object.TypeError.Errorf("2nd arg must be a tuple")
	case m.Sched.Live() > maxThreads:
		return nil, object.RuntimeError.Errorf("can't start new thread")
	}
	var named kwargs
	if d, ok := args[2].(*object.Dict); ok {
		for key, v := range d.All() {
			name, _ := key.(str)
			named = append(named, object.Kwarg{Name: string(name), Value: v})
		}
	}
	name, _ := cmp.Or(args[3], value(str("Thread"))).(str)
	unpin := m.Pin(tuple{args[0], positional})
	thread := m.Spawn(string(name), func() error {
		defer unpin()
		unwound := false
		defer func() {
			// What a script cannot catch skips its finally blocks, and a later run would wait for a dead thread.
			if !unwound && args[4] != nil {
				_, _ = m.Call(args[4]) // the first failure is the one to tell of
			}
		}()
		_, err := m.CallKw(args[0], positional, named)
		unwound = err == nil || object.AsException(err) != nil || errors.Is(err, sched.ErrClosed)
		return err
	})
	return object.MakeInt(thread.ID), nil
}

// A lock passes straight to the thread that has waited longest. Threads switch
// at fixed step counts, so a free-for-all could starve one for ever.
type lock struct {
	object.Base
	what    string // completes "waits for ..."
	held    bool
	gate    bool
	owner   *object.Thread // that acquired it; nil while it is being passed on
	waiters []*bool        // each is set when its thread is given the lock
	stamp   object.Stamp
}

func (*lock) Class() *object.Type { return lockType }

func init() {
	object.Define(lockType, func() object.Spec[*lock] {
		return object.Spec[*lock]{
			Repr: func(l *lock, m *machine) (string, error) {
				state := "unlocked"
				if l.held {
					state = "locked"
				}
				return fmt.Sprintf("<%s _thread.lock object at %#x>", state, m.ID(l)), nil
			},
			Methods: []object.Method[*lock]{
				method("__enter__(blocking=True, timeout=-1)", (*lock).acquire),
				method("__exit__", (*lock).release),
				method("_is_owned()", func(l *lock, m *machine, _ tuple) (value, error) { return object.Bool(l.owner == m.Thread()), nil }),
				method("acquire(blocking=True, timeout=-1)", (*lock).acquire),
				method("locked()", func(l *lock, m *machine, _ tuple) (value, error) {
					m.Observe(l.stamp)
					return object.Bool(l.held), nil
				}),
				method("release()", (*lock).release),
			},
		}
	})
}

func (l *lock) acquire(m *machine, args tuple) (value, error) {
	blocking, err := m.Truth(cmp.Or(args[0], value(object.True)))
	timeout := -time.Second
	if err == nil && args[1] != nil {
		timeout, err = duration(m, args[1])
	}
	switch timed := timeout != -time.Second; {
	case err != nil:
		return nil, err
	case timed && !blocking:
		return nil, object.ValueError.Errorf("can't specify a timeout for a non-blocking call")
	case timed && timeout < 0:
		return nil, object.ValueError.Errorf("timeout value must be positive")
	case !l.held:
		m.Observe(l.stamp)
		l.take(m)
		if l.gate {
			l.disown()
		}
		return object.True, nil
	case !blocking:
		m.Observe(l.stamp)
		return object.False, nil
	default:
		return l.await(m, sched.Wait{What: l.what, Site: m.Site(), Timed: timed, Timeout: timeout})
	}
}

func (l *lock) await(m *machine, wait sched.Wait) (value, error) {
	granted := false
	l.waiters = append(l.waiters, &granted)
	wait.Ready = func() bool { return granted }
	err := m.Sched.Wait(wait)
	m.Observe(l.stamp)
	if errors.Is(err, sched.ErrTimeout) {
		err = nil
	}
	if !granted {
		l.waiters = slices.DeleteFunc(l.waiters, func(w *bool) bool { return w == &granted })
	} else if err != nil {
		l.pass()
	} else if !l.gate {
		l.take(m)
	}
	if l.gate && err == nil {
		l.disown() // it has served
	}
	return result(object.Bool(granted), err)
}

func (l *lock) release(m *machine, _ tuple) (value, error) {
	if !l.held && !l.gate {
		return nil, object.RuntimeError.Errorf("release unlocked lock")
	}
	m.Publish(&l.stamp)
	if l.pass(); l.held {
		m.Sched.Progress()
	}
	return object.None, nil
}

func (l *lock) take(m *machine) {
	m.Publish(&l.stamp) // another may see that it is held
	l.held, l.owner = true, m.Thread()
	l.owner.Begin(l)
}

func (l *lock) disown() {
	if l.owner != nil {
		l.owner.Finish(l)
		l.owner = nil
	}
}

// Undo releases the lock of a thread that was cut short.
func (l *lock) Undo(m *machine) {
	m.Publish(&l.stamp)
	l.pass()
}

func (l *lock) pass() {
	l.disown()
	if l.held = len(l.waiters) > 0; l.held {
		*l.waiters[0], l.waiters = true, l.waiters[1:]
	}
}
