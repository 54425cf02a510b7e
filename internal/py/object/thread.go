package object

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/machine/sched"
)

// A Thread is the interpreter's side of a script thread.
type Thread struct {
	// Handling holds the exceptions of the except clauses under way, innermost last.
	Handling []*Exception
	// Uncounted is how many VM frames are helpers or blocks and not script calls.
	Uncounted int
	// Deaf, while it is positive, makes the thread observe no stamp.
	Deaf int

	sched   *sched.Thread
	vm      *starlark.Thread
	nested  int          // depth of recursion in Go
	failure error        // why vm was cancelled
	showing map[any]bool // values whose repr is under way
	undos   []undo       // oldest first
	begun   uint64       // the serial of the latest

	operands  []operand // see operands.go
	base      int       // the height at which the running statement began
	resumedAt int       // the height at which the innermost generator was resumed
	locals    *Locals   // of the innermost call
	callee    Value     // the function whose call is about to begin
	spare     []Value
}

// Thread returns the thread that is running.
func (m *Machine) Thread() *Thread {
	if m.thread.sched != m.Sched.Current() {
		m.followScheduler()
	}
	return m.thread
}

// followScheduler catches up with a switch, which any wait may have made.
func (m *Machine) followScheduler() {
	current := m.Sched.Current()
	if at := slices.IndexFunc(m.threads, func(t *Thread) bool { return t.sched == current }); at >= 0 {
		m.thread = m.threads[at]
		return
	}
	m.thread = m.addThread(current)
}

func (m *Machine) addThread(s *sched.Thread) *Thread {
	t := &Thread{sched: s, vm: &starlark.Thread{Name: s.Name}}
	t.vm.SetLocal(machineKey, m)
	t.vm.SetMaxExecutionSteps(pollSteps)
	t.vm.OnMaxSteps = func(vm *starlark.Thread) {
		vm.Steps = 0
		if err := m.betweenSteps(); err != nil {
			t.Fail(err)
		}
	}
	if m.Sched.Seeded() {
		m.preemptAtRandom(t)
	}
	m.threads = append(slices.DeleteFunc(m.threads, func(t *Thread) bool { return t.sched.Done() }), t)
	return t
}

// VM returns the Starlark thread that t runs on.
func (t *Thread) VM() *starlark.Thread { return t.vm }

// Handled returns the exception being handled, as sys.exception does, or nil.
func (t *Thread) Handled() *Exception {
	if len(t.Handling) == 0 {
		return nil
	}
	return t.Handling[len(t.Handling)-1]
}

// Fail makes the VM raise err before its next instruction. It serves the hooks
// that starlark-go gives no way to return an error.
func (t *Thread) Fail(err error) {
	t.failure = err
	t.vm.Cancel("")
}

// Reset forgets the state of calls that a panic has unwound.
func (t *Thread) Reset() {
	*t = Thread{sched: t.sched, vm: t.vm}
	t.vm.Uncancel()
}

// Spawn starts a script thread that runs fn. An exception from fn is printed as
// CPython prints it. Any other error, such as a limit, ends the whole run.
func (m *Machine) Spawn(name string, fn func() error) *sched.Thread {
	return m.Sched.Spawn(name, func() {
		defer func() {
			if r := recover(); r != nil {
				m.Sched.Interrupt(fmt.Errorf("internal error in thread %s: %v", name, r))
			}
		}()
		err := fn()
		switch e := AsException(err); {
		case err == nil || errors.Is(err, sched.ErrClosed) || Raised(err, SystemExit):
		case e == nil || e.Unsupported:
			m.UndoSince(0)
			m.Sched.Interrupt(err)
		case m.OnThreadFailure != nil:
			m.OnThreadFailure(e)
		default:
			fmt.Fprintf(m.Stderr, "Exception in thread %s:\n%s", name, m.FormatException(e))
		}
		if err == nil || AsException(err) != nil {
			if err := m.Settle(0, nil); err != nil && !errors.Is(err, sched.ErrClosed) {
				m.Sched.Interrupt(err)
			}
		}
	})
}
