package object

// This file runs __del__ methods: as a value dies, when cycles are collected, and at exit.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

type finalizers struct {
	mortals map[*tally]Value // the values whose __del__ has yet to run
	atExit  []func() error
	pins    map[int]Value
	lastPin int
	// uncaught is what ended the last run. As sys.last_value does, it keeps its frames.
	uncaught   Value
	collecting bool
	collected  bool  // the script has asked for that
	fruitless  int   // calls of MakeRoom in a row that finalized nothing
	retryAt    int64 // the births after which it tries again
	exiting    bool  // buffers then last to the end, as they do until the last __del__ in CPython
}

// Track arranges for the __del__ of v, which has attributes or is a [Holder], to
// be called when v dies. Without counting, that is at exit.
func (m *Machine) Track(v Value) {
	field := tallyField(v)
	if *field == nil {
		*field = m.newTally()
	}
	if m.exit.mortals == nil {
		m.exit.mortals = make(map[*tally]Value)
	}
	(*field).mortal, m.exit.mortals[*field] = true, v
}

// Untrack notes that the __del__ of a tracked value has become needless.
func (m *Machine) Untrack(v Value) {
	if t := *tallyField(v); t != nil {
		t.mortal = false
		delete(m.exit.mortals, t)
	}
}

// Pin keeps v alive, for Go code that holds it, until the result is called.
func (m *Machine) Pin(v Value) (unpin func()) {
	f := &m.exit
	if f.pins == nil {
		f.pins = make(map[int]Value)
	}
	f.lastPin++
	pin := f.lastPin
	if f.pins[pin] = v; m.ledger != nil {
		m.ledger.retain(v)
	}
	return func() {
		if _, pinned := f.pins[pin]; pinned && m.ledger != nil {
			m.ledger.drop(v)
		}
		delete(f.pins, pin)
	}
}

// EndRun releases what Go code has left on the stack, once no script is running
// on this thread. err is the run's error, and is returned unless it is nil.
func (m *Machine) EndRun(err error) error {
	if !m.counting {
		return err
	}
	if e := AsException(err); e != nil && !Raised(e, SystemExit) {
		m.setUncaught(e)
	} else if e == nil && err != nil {
		m.Thread().discard(0)
	}
	failure := m.Settle(0, nil)
	if err != nil {
		return err
	}
	return failure
}

func (m *Machine) setUncaught(e Value) {
	m.ledger.retain(e)
	m.ledger.drop(m.exit.uncaught)
	m.exit.uncaught = e
}

func (m *Machine) finalize(v Value, t *tally) error {
	t.mortal = false
	delete(m.exit.mortals, t)
	if t.shared || m.exit.collecting || m.exit.exiting {
		m.Sched.ObserveAll() // it dies only once every thread has let go of it
	}
	_, _, err := m.CallSpecial(v, "__del__")
	return m.Ignore(err, TypeOf(v).QualName()+".__del__")
}

// finalizeEach finalizes those of values that are still mortal when their turn comes.
func (m *Machine) finalizeEach(values []Value) error {
	for _, v := range values {
		var err error
		mark := m.Thread().Height()
		if t := *tallyField(v); t != nil && t.mortal {
			err = m.finalize(v, t)
		} else if generator, ok := v.(Suspended); ok {
			generator.Finish()
		}
		if err == nil {
			err = m.Settle(mark, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mortals returns the values whose __del__ has yet to run, oldest first.
func (m *Machine) mortals() (values []Value) {
	for _, t := range slices.SortedFunc(maps.Keys(m.exit.mortals), func(a, b *tally) int { return cmp.Compare(a.born, b.born) }) {
		values = append(values, m.exit.mortals[t])
	}
	return values
}

// Collect finalizes what only cycles keep alive, as gc.collect does. m may be nil.
func (m *Machine) Collect() error {
	if m == nil || !m.counting {
		return nil
	}
	m.exit.collected = true
	return m.collect()
}

// MakeRoom is Collect for a call that has run out of something. While that does
// not help, it takes time only in proportion to the values made.
func (m *Machine) MakeRoom() error {
	const freeTries = 2
	f := &m.exit
	before := len(f.mortals)
	if !m.counting || before == 0 || f.fruitless >= freeTries && m.births < f.retryAt {
		return nil
	}
	err := m.collect()
	if f.fruitless++; len(f.mortals) < before {
		f.fruitless = 0
	}
	f.retryAt = m.births + int64(m.ledger.counted)
	return err
}

func (m *Machine) collect() error {
	if m.exit.collecting || m.uncountedCalls > 0 {
		return nil
	}
	m.exit.collecting = true
	defer func() { m.exit.collecting = false }()
	l := m.openLedger()
	garbage := slices.DeleteFunc(m.mortals(), func(v Value) bool { return (*tallyField(v)).ledger == l })
	if len(garbage) > 0 {
		l.countCycles(garbage)
		if err := m.finalizeEach(garbage); err != nil {
			return err
		}
		m.openLedger()
	}
	if m.OnCollect != nil {
		m.OnCollect()
	}
	return nil
}

// countCycles counts the references among unreachable values, so that one dies at
// once if a __del__ lets go of it. Those that nothing counted holds stay.
func (l *ledger) countCycles(garbage []Value) {
	for _, v := range garbage {
		l.retain(v)
	}
	for _, v := range garbage {
		if t := *tallyField(v); t.refs > 1 {
			t.refs--
		}
	}
}

// forgetCycles lets Go free the cycles that the ledger's table holds. It finalizes nothing.
func (m *Machine) forgetCycles() {
	if m.uncountedCalls > 0 || m.exit.collecting {
		m.ledger.planRecount()
		return
	}
	l := m.openLedger()
	for _, v := range m.exit.mortals {
		if (*tallyField(v)).ledger != l {
			l.retain(v)
		}
	}
	l.planRecount()
}

// AtExit registers fn to run when the program ends, before those registered earlier.
func (m *Machine) AtExit(fn func() error) { m.exit.atExit = append(m.exit.atExit, fn) }

// Finalize runs the AtExit functions and then every __del__ still due. Exceptions
// are printed and ignored; any other error stops it.
func (m *Machine) Finalize() (err error) {
	for f := &m.exit; len(f.atExit) > 0 && err == nil; {
		fn := f.atExit[len(f.atExit)-1]
		f.atExit = f.atExit[:len(f.atExit)-1]
		err = cmp.Or(m.Ignore(fn(), "atexit callback"), m.Settle(0, nil))
	}
	m.exit.exiting, m.OnCollect = true, nil
	if err == nil && m.counting && len(m.exit.mortals) > 1 {
		err = m.releaseModules()
	}
	for err == nil && len(m.exit.mortals) > 0 {
		err = m.finalizeEach(m.mortals())
	}
	return err
}

// releaseModules does as CPython does at exit: it collects cycles, lets go of the
// modules, and collects again. The globals of a module with a function die only then.
func (m *Machine) releaseModules() error {
	if !m.CollectorOff {
		if err := m.collect(); err != nil {
			return err
		}
	}
	survivors := m.exitOrder()
	m.setUncaught(nil)
	for _, module := range m.Modules.All() {
		// A __del__ may yet import, so sys.modules keeps its entries but not its references.
		if module, ok := module.(*Module); ok && module.Get("__file__") != nil || module == m.Loaded("__main__") {
			m.ledger.drop(orNil(module))
		}
	}
	if err := m.Settle(0, nil); err != nil {
		return err
	}
	return m.finalizeEach(survivors)
}

// Ignore prints an exception that has nowhere to go, and returns any other error.
func (m *Machine) Ignore(err error, where string) error {
	e := AsException(err)
	if e == nil || e.Unsupported || Raised(e, KeyboardInterrupt) {
		return err
	}
	fmt.Fprintf(m.Stderr, "Exception ignored in %s:\n%s", where, m.FormatException(e))
	return nil
}
