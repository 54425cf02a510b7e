package object

// This file holds the references of running code, while references are counted.
//
// The VM's own stack is out of sight, so each thread keeps another. An expression
// notes its height, evaluates its operands, which leave their values there, and
// settles: its own value replaces all above that mark. A statement settles down to
// the thread's base, below which lie the call's variables and its loops' iterators.
// Settling is the only moment at which a value dies.

import (
	"slices"

	"go.starlark.net/starlark"
)

// An operand is one reference on a thread's stack.
type operand struct {
	value Value
	// kept marks the value of an expression. It outlasts what the operation dropped.
	kept bool
}

// Height returns a mark for Settle.
func (t *Thread) Height() int { return len(t.operands) }

// Keep holds v until the operation under way ends.
func (m *Machine) Keep(v Value) {
	if m.counting && !needsNoKeeping(v) && m.ledger.retain(v) {
		t := m.Thread()
		t.operands = append(t.operands, operand{v, true})
	}
}

// needsNoKeeping is isScalar, and a short cut for modules, which last.
func needsNoKeeping(v Value) bool {
	_, isModule := v.(*Module)
	return isModule || isScalar(v)
}

// Settle ends an operation that began at mark, and keeps its result, which may be nil.
func (m *Machine) Settle(mark int, result Value) error { return m.settle(mark, operand{result, true}) }

// Pass is Settle for a step inside an operation, whose result is no operand of that.
func (m *Machine) Pass(mark int, result Value) error { return m.settle(mark, operand{value: result}) }

func (m *Machine) settle(mark int, result operand) error {
	if !m.counting {
		return nil
	}
	t := m.Thread()
	if len(t.operands) == mark && needsNoKeeping(result.value) {
		return nil
	}
	if len(t.operands) > mark+1 {
		t.arrange(mark)
	}
	return m.release(t, t.insert(m.ledger, mark, result))
}

// EndStatement releases all that a statement has left.
func (m *Machine) EndStatement() error {
	if len(m.ledger.others) > m.ledger.recount {
		m.forgetCycles()
	}
	if t := m.Thread(); len(t.operands) > t.base {
		return m.Settle(t.base, nil)
	}
	return nil
}

// arrange orders the references above mark for release from the top: first what
// was dropped, then the operands, each from the left.
func (t *Thread) arrange(mark int) {
	above := t.operands[mark:]
	slices.Reverse(above)
	for i := 1; i < len(above); i++ {
		if above[i].kept && !above[i-1].kept {
			kept, dropped := above[:0], t.spare[:0]
			for _, e := range above {
				if e.kept {
					kept = append(kept, e)
				} else {
					dropped = append(dropped, e.value)
				}
			}
			for i, v := range dropped {
				above[len(kept)+i] = operand{value: v}
			}
			clear(dropped)
			t.spare = dropped
			return
		}
	}
}

// insert adds a reference at mark, unless the value needs none, and returns the height above it.
func (t *Thread) insert(l *ledger, mark int, e operand) int {
	if !l.retain(e.value) {
		return mark
	}
	t.operands = append(t.operands, e)
	if len(t.operands) > mark+1 {
		copy(t.operands[mark+1:], t.operands[mark:])
		t.operands[mark] = e
	}
	return mark + 1
}

// release gives up the references above mark, from the top. The parts of a value
// that dies take its place, so a chain of any length needs no recursion.
func (m *Machine) release(t *Thread, mark int) error {
	for top := len(t.operands) - 1; top >= mark; top = len(t.operands) - 1 {
		v, l := t.operands[top].value, m.ledger
		t.operands[top].value, t.operands = nil, t.operands[:top]
		if isScalar(v) {
			continue
		}
		if elems, ok := v.(Tuple); ok && isFlat(elems) {
			for _, elem := range elems {
				t.operands = append(t.operands, operand{value: elem})
			}
			continue
		}
		c := l.tallyOf(v)
		if m.stamping && c != nil {
			c.noteUser(t)
		}
		switch {
		case c == nil || c.ledger != l:
		case c.refs > 1:
			c.refs--
		case m.uncountedCalls > 0:
			m.postponed = append(m.postponed, v)
		case c.mortal:
			t.operands = append(t.operands, operand{value: v}) // its __del__ may store it
			if err := m.finalize(v, c); err != nil {
				t.discard(mark)
				return err
			}
		default:
			l.bury(t, v, c)
		}
	}
	return nil
}

func (l *ledger) bury(t *Thread, v Value, c *tally) {
	parts := appendParts(t.spare[:0], v, c)
	for _, part := range slices.Backward(parts) {
		if !isScalar(part) {
			t.operands = append(t.operands, operand{value: part})
			if c.shared {
				l.share(part)
			}
		}
	}
	clear(parts)
	t.spare = parts
	c.ledger, c.parts = nil, nil
	l.counted--
	switch v := v.(type) {
	case *Locals:
		return
	case Buffer:
		if !l.m.exit.exiting {
			v.Buffer().Storage.died()
		}
		return
	}
	if field := tallyField(v); field != nil {
		*field = nil
	} else {
		delete(l.others, identityOf(v))
	}
	const mostSpare = 256
	if len(l.m.spareTallies) < mostSpare {
		l.m.spareTallies = append(l.m.spareTallies, c)
	}
}

// share marks a part of something that several threads have held.
func (l *ledger) share(part Value) {
	if elems, ok := part.(Tuple); ok && isFlat(elems) {
		for _, elem := range elems {
			if !isScalar(elem) {
				l.share(elem)
			}
		}
	} else if t := l.tallyOf(part); t != nil {
		t.shared = true
	}
}

// discard forgets the references above mark, when the run is being cut short.
func (t *Thread) discard(mark int) {
	clear(t.operands[mark:])
	t.operands = t.operands[:mark]
}

// Anchor keeps v, and all on the stack, across statements. Weigh undoes that.
func (m *Machine) Anchor(v Value) (base int) {
	if !m.counting {
		return 0
	}
	m.Keep(v)
	t := m.Thread()
	base, t.base = t.base, len(t.operands)
	return base
}

// Weigh lets the end of the statement release what Anchor kept.
func (m *Machine) Weigh(base int) {
	if m.counting {
		m.Thread().base = base
	}
}

// Lay ends a statement, and anchors values for as many calls of Take.
func (m *Machine) Lay(values Tuple) error {
	t := m.Thread()
	t.arrange(t.base)
	laid := make([]operand, len(values))
	for i, v := range values {
		m.ledger.retain(v)
		laid[len(values)-1-i] = operand{v, true}
	}
	t.operands = slices.Insert(t.operands, t.base, laid...)
	t.base += len(values)
	return m.release(t, t.base)
}

// Take returns the next value that Lay anchored, as an operand of this statement.
func (m *Machine) Take() Value {
	t := m.Thread()
	t.base--
	return t.operands[t.base].value
}

// A Locals is the variables of one call. It outlives the call in a generator or a traceback.
type Locals struct {
	Base
	Tallied
	own       tally
	variables Tuple
	plain     []bool // which of them are cells that no closure shares, and that use this tally
	function  Value
	caller    *Locals // nil in a generator
}

// Held implements [Holder].
func (l *Locals) Held(parts []Value) []Value {
	for i, v := range l.variables {
		if l.plain[i] {
			v = v.(*Cell).Value
		}
		if !isScalar(v) {
			parts = append(parts, v)
		}
	}
	return append(parts, l.function, orNil(l.caller))
}

// BeginCall is the first thing that a counted function does. From here on its
// variables, and not the caller, hold its arguments.
func (m *Machine) BeginCall(variables Tuple, plain []bool) error {
	t := m.Thread()
	m.births++
	l := &Locals{own: tally{born: m.births, private: true}, variables: variables, plain: plain, function: t.callee, caller: t.locals}
	l.tally, t.locals = &l.own, l
	for i, v := range variables {
		if plain[i] {
			v.(*Cell).tally = l.tally
		}
	}
	t.callee = nil
	t.base = t.insert(m.ledger, t.base, operand{value: t.locals})
	return m.release(t, t.base)
}

// DetachLocals returns the variables of the running call, for the generator that it makes.
func (m *Machine) DetachLocals() *Locals {
	l := m.Thread().locals
	l.Swap(orNil(l.caller), nil)
	l.caller, l.own.private = nil, false
	return l
}

// Resume runs the step of a generator that has the given variables.
func (m *Machine) Resume(step *starlark.Function, args Tuple, locals *Locals) (Value, error) {
	t := m.Thread()
	if locals == nil {
		return m.RunUncounted(len(t.operands), step, args)
	}
	outer, outerStart := t.locals, t.resumedAt
	t.locals, t.resumedAt = locals, len(t.operands)
	locals.tally.load(0) // another thread may have resumed it last
	result, err := m.RunFrom(len(t.operands), step, args)
	t.locals, t.resumedAt = outer, outerStart
	return result, err
}

// Anchored returns what the running generator holds besides its variables.
func (m *Machine) Anchored() (values Tuple) {
	t := m.Thread()
	for _, e := range t.operands[t.resumedAt:t.base] {
		values = append(values, e.value)
	}
	return values
}

// Invoke is a call that a script spells out, whose operands lie above mark. As in
// CPython 3.11, a function written in Python takes them over.
func (m *Machine) Invoke(mark int, fn Value, args Tuple, kwargs Kwargs) (Value, error) {
	if method, ok := fn.(*BoundMethod); ok {
		if f, ok := method.Func.(*Function); ok {
			return f.callFrom(m, mark, prepend(method.Self, args), kwargs)
		}
	}
	if f, ok := fn.(*Function); ok {
		return f.callFrom(m, mark, args, kwargs)
	}
	return m.CallKw(fn, args, kwargs)
}

// Comprehend runs the function of a comprehension, whose source lies above mark.
func (m *Machine) Comprehend(mark int, fn *starlark.Function, args Tuple) (Value, error) {
	m.Thread().callee = Tuple(AppendClosure(nil, fn))
	return m.RunFrom(mark, fn, args)
}

// RunFrom is Run for code that takes over the references above mark. It leaves
// its result or its exception there.
func (m *Machine) RunFrom(mark int, fn *starlark.Function, args Tuple) (Value, error) {
	if !m.counting {
		return m.run(fn, args)
	}
	t := m.Thread()
	base, locals := t.base, t.locals
	t.base = mark
	result, err := m.run(fn, args)
	outcome := result
	if e := AsException(err); e != nil {
		outcome = e
		e.holdLocals(t.locals)
	}
	t.base, t.locals, t.callee = base, locals, nil
	if outcome == nil {
		t.discard(mark)
		return nil, err
	}
	if failure := m.release(t, t.insert(m.ledger, mark, operand{value: outcome})); failure != nil {
		return nil, failure
	}
	return result, err
}

// RunUncounted runs code that was compiled before counting began. Since its
// variables are out of sight, nothing dies until it returns.
func (m *Machine) RunUncounted(mark int, fn *starlark.Function, args Tuple) (Value, error) {
	if !m.counting {
		return m.run(fn, args)
	}
	m.uncountedCalls++
	result, err := m.RunFrom(mark, fn, args)
	if m.uncountedCalls--; m.uncountedCalls == 0 {
		for _, v := range m.postponed {
			m.ledger.drop(v)
		}
		m.postponed = nil
	}
	return result, err
}

// A tracedLocals is one link of a traceback: the variables of a call that an
// exception has left or reached.
type tracedLocals struct {
	Base
	Tallied
	locals *Locals
	inner  *tracedLocals
}

func (l *tracedLocals) Held(parts []Value) []Value { return append(parts, orNil(l.inner), l.locals) }

func (e *Exception) holdLocals(locals *Locals) {
	if locals != nil && (e.locals == nil || e.locals.locals != locals) {
		e.locals = &tracedLocals{locals: locals, inner: e.locals}
	}
	e.changed()
}

// changed must follow a change to e's arguments, traceback, cause or context.
func (e *Exception) changed() { e.Attrs.tally.refresh(e) }
