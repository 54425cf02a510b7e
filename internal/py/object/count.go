package object

// This file counts references, for programs that can tell when a value dies.
//
// A value is counted from its first reference until its last, and for that time
// it holds a reference to each of its parts. So Go code may build a value freely,
// and need only tell the tally of one that scripts may have seen about a change.
// The references of running code are on the stacks of operands.go.

// A ledger is one consistent set of counts. Collect begins a new one.
type ledger struct {
	m *Machine
	// releases is false if references are followed only to find what threads share.
	releases bool
	others   map[any]*tally // of the values that have no field for one
	recount  int            // the size of others at which it is cleared of cycles
	counted  int            // values in all
	todo     []Value
}

// A tally is the bookkeeping of one value. Its methods accept nil, and cost only
// that test in a program that has no ledger.
type tally struct {
	ledger   *ledger // nil while the value has no reference
	refs     int
	born     int64
	parts    []Value // as last seen, of a value that does not announce changes
	stamps   *stamps
	user     *Thread // the last to let go of it
	shared   bool    // another did so too
	private  bool    // no other thread can read it
	mortal   bool    // its __del__ has yet to run
	unlisted bool    // it is a dict that has held only numbers and text
	inOrder  bool    // it is a list that lets go of its first element first
}

// Tallied is embedded in a [Holder].
type Tallied struct{ tally *tally }

func (t *Tallied) tallyField() **tally { return &t.tally }

// Swap tells that one of the values held is now v, and no longer old. Either may be nil.
func (t *Tallied) Swap(old, v Value) { t.tally.swap(old, v) }

// A Holder is a value that lists those it holds. The parts of any other are
// found by reflection, and must not change.
type Holder interface {
	Value
	// Held appends them in the order in which CPython lets go of them. It may include nil.
	Held(parts []Value) []Value
	tallyField() **tally
}

// swap notes a change that may have moved the value's other parts.
func (t *tally) swap(old, v Value) {
	if t != nil {
		t.put(anySlot, old, v)
	}
}

// store notes a change to one variable, attribute or item.
func (t *tally) store(slot int, old, v Value) {
	if t != nil {
		t.put(slot, old, v)
	}
}

func (t *tally) put(slot int, old, v Value) {
	l := t.ledger
	if l == nil || l != l.m.ledger {
		return
	}
	if l.m.stamping && !t.private {
		t.stamp(slot)
	}
	l.retain(v)
	l.drop(old)
}

// Counting reports whether m counts references.
func (m *Machine) Counting() bool { return m.counting }

// StartCounting makes m count references from now on. It does nothing while a
// script is running, because the references of its calls are unknown.
func (m *Machine) StartCounting() {
	if !m.counting && m.Caller() == nil && m.Sched.Live() <= 1 {
		m.counting = true
		m.openLedger()
	}
}

// openLedger counts afresh what can be reached, and leaves all else uncounted.
func (m *Machine) openLedger() *ledger {
	l := &ledger{m: m, releases: m.counting, others: make(map[any]*tally)}
	m.ledger = l
	for _, root := range m.roots() {
		l.retain(root)
	}
	l.planRecount()
	return l
}

func (l *ledger) planRecount() {
	const least = 1 << 14
	l.recount = len(l.others) + max(l.counted, least)
}

func (m *Machine) roots() []Value {
	roots := []Value{m.Modules, m.Builtins, m.Path, m.exit.uncaught}
	for _, pinned := range m.exit.pins {
		roots = append(roots, pinned)
	}
	for _, t := range m.threads {
		for _, e := range t.operands {
			roots = append(roots, e.value)
		}
	}
	return append(roots, m.postponed...)
}

func isScalar(v Value) bool {
	switch v.(type) {
	case nil, Int, Str, Float, Bool, noneType, *Builtin, *goMethod, *DerivedFloat:
		return true
	}
	return false
}

// isFlat reports whether a tuple is counted as its elements, which needs no tally.
func isFlat(t Tuple) bool {
	const most = 8
	if len(t) > most {
		return false
	}
	for _, elem := range t {
		if _, nested := elem.(Tuple); nested {
			return false
		}
	}
	return true
}

// tallyField returns where v keeps its tally, or nil.
func tallyField(v Value) **tally {
	switch v := v.(type) {
	case *Instance:
		return &v.Attrs.tally
	case *Cell:
		return &v.tally
	case *List:
		return &v.tally
	case *Function:
		return &v.Attrs.tally
	case *Locals:
		return &v.tally
	case *BoundMethod:
		return &v.tally
	case *Module:
		return &v.Vars.tally
	case *Type:
		if v.class != nil {
			return &v.class.attrs.tally
		}
	case Holder:
		return v.tallyField()
	case attrHolder:
		return &v.attributes().tally
	case Buffer: // all that share some bytes keep them alive
		return &v.Buffer().Storage.tally
	}
	return nil
}

// tallyOf returns v's tally, making one if need be. It is nil if v can hold nothing.
func (l *ledger) tallyOf(v Value) *tally {
	if field := tallyField(v); field != nil {
		if *field == nil {
			*field = l.m.newTally()
			d, isDict := v.(*Dict)
			(*field).unlisted = isDict && (d.n == 0 || isScalar(d.entries[d.first].value))
		}
		return *field
	}
	if !mayHold(v) {
		return nil
	}
	key := identityOf(v)
	t := l.others[key]
	if t == nil {
		t = l.m.newTally()
		l.others[key] = t
	}
	return t
}

func (m *Machine) newTally() *tally {
	m.births++
	if last := len(m.spareTallies) - 1; last >= 0 {
		t := m.spareTallies[last]
		m.spareTallies, *t = m.spareTallies[:last], tally{born: m.births}
		return t
	}
	return &tally{born: m.births}
}

// retain adds a reference to v, and reports whether that is ever to be released.
func (l *ledger) retain(v Value) bool {
	if isScalar(v) {
		return false
	}
	const remembered = 256
	if !l.releases && len(l.others) > remembered {
		clear(l.others) // it only saves looking at them again
	}
	if field := tallyField(v); field != nil && *field != nil && (*field).ledger == l { // the usual case
		(*field).refs++
		return true
	}
	counted := l.count(v)
	for n := len(l.todo); n > 0; n = len(l.todo) {
		part := l.todo[n-1]
		l.todo[n-1], l.todo = nil, l.todo[:n-1]
		if !isScalar(part) {
			l.count(part)
		}
	}
	return counted
}

func (l *ledger) count(v Value) (counted bool) {
	if elems, ok := v.(Tuple); ok && isFlat(elems) {
		for _, elem := range elems {
			counted = !isScalar(elem) && l.count(elem) || counted
		}
		return counted
	}
	t := l.tallyOf(v)
	if t == nil {
		return false
	}
	if t.ledger != l {
		t.ledger, t.refs, t.parts = l, 0, unannouncedParts(v)
		if _, isClass := v.(*Type); isClass {
			t.refs++ // in CPython a class is part of a cycle
		}
		l.counted++
		l.todo = appendParts(l.todo, v, t)
	}
	t.refs++
	return true
}

// drop hands a reference to the running thread, which releases it when the
// operation under way ends. So no __del__ runs in the middle of Go code.
func (l *ledger) drop(v Value) {
	if l.releases && !isScalar(v) {
		t := l.m.Thread()
		t.operands = append(t.operands, operand{value: v})
	}
}

// refresh looks again at the parts of a value that does not announce changes.
func (t *tally) refresh(v Value) {
	if t == nil || t.ledger == nil {
		return
	}
	old := t.parts
	t.parts = unannouncedParts(v)
	for _, part := range t.parts {
		t.swap(nil, part)
	}
	for _, part := range old {
		t.swap(part, nil)
	}
}

// Abandon gives v a reference that only the next Collect removes. It suits a
// value for Go code that does not say when it has done with it.
func (m *Machine) Abandon(v Value) {
	if m.counting {
		m.ledger.retain(v)
	}
}

// moveTo notes that a new dict now holds what the value held itself.
func (t *tally) moveTo(d *Dict) {
	if t == nil || t.ledger == nil {
		return
	}
	t.swap(nil, d)
	for _, e := range d.entries {
		t.swap(e.value, nil)
	}
	d.tally.inherit(t)
}
