package object

// This file decides when __del__ methods and atexit functions run.
//
// There are no reference counts, so an object is known to be unused only when a
// search from the script's variables fails to find it. The search cannot see the
// operands of a half-evaluated expression. Each occasion for it therefore names
// the objects that cannot be such an operand, and only those are finalized.

import (
	"fmt"
	"slices"
)

type finalizers struct {
	pending  []tracked      // oldest first
	needless map[Value]bool // to be dropped from pending, many at a time
	serial   int64
	atExit   []func() error
	pins     map[*Value]bool
	// work counts the values that searches have looked at. Searches are put off
	// while it is large beside the steps run, which bounds their share of the time.
	work uint64
	// batches holds, for each finalization under way, the values that it has yet to finish.
	batches []*List
	// lastBeforeExit is the newest serial at the end of the program, once that has come.
	lastBeforeExit int64
}

// A tracked is a value whose __del__ has not run.
type tracked struct {
	value  Value
	serial int64
	maker  *Thread
}

const (
	freeSearchWork = 1 << 19
	maxOwnerRounds = 16 // after which a long chain goes at once, not in quadratic time
	maxBatches     = 4  // finalizations inside one another
	stepsPerSearch = 16 // that earn the right to look at one value
)

// Track arranges for v's __del__ to be called once v is unused.
func (m *Machine) Track(v Value) {
	m.exit.serial++
	m.exit.pending = append(m.exit.pending, tracked{v, m.exit.serial, m.Thread()})
}

// Untrack notes that the __del__ of a tracked value has become harmless and needless.
func (m *Machine) Untrack(v Value) {
	f := &m.exit
	if f.needless == nil {
		f.needless = make(map[Value]bool)
	}
	if f.needless[v] = true; 2*len(f.needless) >= len(f.pending) {
		f.pending = slices.DeleteFunc(f.pending, func(t tracked) bool { return f.needless[t.value] })
		f.needless = nil
	}
}

// Pin keeps v in use, for Go code that holds it, until the result is called.
func (m *Machine) Pin(v Value) (unpin func()) {
	if m.exit.pins == nil {
		m.exit.pins = make(map[*Value]bool)
	}
	m.exit.pins[&v] = true
	return func() { delete(m.exit.pins, &v) }
}

// MarkVar is the VM variable that holds a call's [Mark].
const MarkVar = Generated + "mark"

// A Mark says when a call began, and when it was last between two statements.
type Mark struct {
	Base
	began, settled int64
}

// Mark returns the mark of a call that begins now. With fromStart, the call
// continues all earlier ones, as an entry at a prompt does.
func (m *Machine) Mark(fromStart bool) *Mark {
	if fromStart {
		return &Mark{settled: m.exit.serial}
	}
	return &Mark{began: m.exit.serial, settled: m.exit.serial}
}

// Sweep finalizes the unused objects that a call has made. The call does so
// between its statements.
func (m *Machine) Sweep(mark *Mark) error {
	f := &m.exit
	mark.settled = f.serial
	if n := len(f.pending); n == 0 || f.pending[n-1].serial <= mark.began || m.Sched.Live() > 1 || !m.maySearch() {
		return nil
	}
	return m.finalizeUnused(func(t tracked) bool { return t.serial > mark.began })
}

// settled returns a test that an object was not made by a statement still under
// way. One that was may be an operand there, like the first of [A(), B()].
func (m *Machine) settled() func(tracked) bool {
	marks := make(map[*Thread][]*Mark) // innermost first
	return func(t tracked) bool {
		if _, known := marks[t.maker]; !known {
			marks[t.maker] = t.maker.marks()
		}
		for _, mark := range marks[t.maker] {
			if t.serial > mark.began {
				return t.serial <= mark.settled
			}
		}
		return true
	}
}

func (t *Thread) marks() (marks []*Mark) {
	for call := range t.calls {
		for _, frame := range call.parts {
			for i := range frame.NumLocals() {
				if binding, v := frame.Local(i); binding.Name == MarkVar {
					if mark, ok := CellValue(v).(*Mark); ok {
						marks = append(marks, mark)
					}
				}
			}
		}
	}
	return marks
}

// Dropped finalizes what only v was using, if v is now unused itself. v may be nil.
func (m *Machine) Dropped(v Value) error {
	if len(m.exit.pending) == 0 || v == nil || !m.maySearch() {
		return nil
	}
	held := m.newSearch()
	held.add(v)
	held.run()
	settled := m.settled()
	return m.finalizeUnused(func(t tracked) bool { return held.seen[t.value] && settled(t) })
}

// Collect finalizes the unused objects, as gc.collect does. m may be nil.
func (m *Machine) Collect() error {
	if m == nil || len(m.exit.batches) >= maxBatches {
		return nil
	}
	return m.finalizeUnused(m.settled())
}

// CollectAll is Collect for when a late __del__ is worse than an early one: it
// does not spare what a statement under way has made. It works inside a __del__
// too, since that is where programs reset their device. m may be nil.
func (m *Machine) CollectAll() error {
	if m == nil || len(m.exit.batches) >= maxBatches {
		return nil
	}
	if err := m.finalizeOrphans(); err != nil {
		return err
	}
	return m.finalizeUnused(func(tracked) bool { return true })
}

// finalizeOrphans finalizes, at exit, the objects whose owners are all done.
// Globals still lead to them, so no search for unused objects would.
func (m *Machine) finalizeOrphans() error {
	for round := 0; m.exit.lastBeforeExit > 0 && len(m.exit.batches) > 0; round++ {
		held := m.newSearch()
		held.ownership = true
		for _, batch := range m.exit.batches {
			held.add(batch)
		}
		held.run()
		var orphans []Value
		for _, t := range slices.Backward(m.exit.pending) {
			if t.serial <= m.exit.lastBeforeExit && !held.seen[t.value] {
				orphans = append(orphans, t.value)
			}
		}
		if len(orphans) == 0 {
			break
		}
		if err := m.finalizeOwners(orphans, round); err != nil {
			return err
		}
	}
	return nil
}

func (m *Machine) maySearch() bool {
	return len(m.exit.batches) == 0 && m.exit.work < freeSearchWork+m.budget.lifetime/stepsPerSearch
}

func (m *Machine) finalizeUnused(eligible func(tracked) bool) error {
	for round := 0; ; round++ {
		var candidates []Value
		for _, t := range m.exit.pending {
			if eligible(t) {
				candidates = append(candidates, t.value)
			}
		}
		m.exit.work += uint64(len(m.exit.pending))
		unused := m.unreachable(candidates)
		if len(unused) == 0 {
			return nil
		}
		if err := m.finalizeOwners(unused, round); err != nil {
			return err
		}
	}
}

// finalizeOwners finalizes, in order, those of values that no other of them
// holds. The rest must wait, because the __del__ of their owner may use them.
func (m *Machine) finalizeOwners(values []Value, round int) error {
	owned := m.newSearch()
	owned.ownership = true
	for i := 0; i < len(values) && round < maxOwnerRounds; i++ {
		owned.addParts(values[i])
	}
	owned.run()
	if owners := slices.DeleteFunc(slices.Clone(values), func(v Value) bool { return owned.seen[v] }); len(owners) > 0 {
		values = owners // otherwise they hold each other
	}
	due := make(map[Value]bool, len(values))
	for _, v := range values {
		due[v] = true
	}
	m.exit.pending = slices.DeleteFunc(m.exit.pending, func(t tracked) bool { return due[t.value] })
	batch := NewList(values)
	m.exit.batches = append(m.exit.batches, batch)
	defer func() {
		m.exit.batches = slices.DeleteFunc(m.exit.batches, func(b *List) bool { return b == batch })
	}()
	for i, v := range values {
		batch.Elems = values[i:]
		_, _, err := m.CallSpecial(v, "__del__")
		if err = m.Ignore(err, TypeOf(v).QualName()+".__del__"); err != nil {
			return err
		}
	}
	return nil
}

// AtExit registers fn to run when the program ends, before those registered earlier.
func (m *Machine) AtExit(fn func() error) { m.exit.atExit = append(m.exit.atExit, fn) }

// Finalize runs the AtExit functions and then every __del__ still due, newest
// first. Exceptions are printed and ignored; any other error stops it.
func (m *Machine) Finalize() (err error) {
	round := 0
	for f := &m.exit; len(f.atExit)+len(f.pending) > 0 && err == nil; {
		if last := len(f.atExit) - 1; last >= 0 {
			fn := f.atExit[last]
			f.atExit = f.atExit[:last]
			err = m.Ignore(fn(), "atexit callback")
			continue
		}
		f.lastBeforeExit = f.serial
		var values []Value
		for _, t := range slices.Backward(f.pending) {
			values = append(values, t.value)
		}
		err = m.finalizeOwners(values, round)
		round++
	}
	return err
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
