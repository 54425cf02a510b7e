package object

// This file carries what a thread knows to those that read what it stores.
//
// Each thread has its own clock in the checker. While there are several, a store
// stamps its variable, attribute or item with the thread's knowledge, and a load
// observes the stamp. Only values with a tally are stamped, and the ledger gives
// one to all that a module or another thread can reach.

import "github.com/aclsh/aclsh/internal/machine/vclock"

// A Stamp is what some threads knew when they stored. The zero value says nothing.
type Stamp struct{ knowledge *vclock.Knowledge }

// Publish adds what the running thread knows to s.
func (m *Machine) Publish(s *Stamp) { s.knowledge = m.Sched.PublishOnto(s.knowledge) }

// Observe tells the running thread what s says, unless it is deaf.
func (m *Machine) Observe(s Stamp) {
	if s.knowledge != nil && m.Thread().Deaf == 0 {
		m.Sched.Observe(s.knowledge)
	}
}

// startStamping is the scheduler's hook OnSpawn.
func (m *Machine) startStamping() {
	if m.stamping {
		return
	}
	if m.stamping = true; m.ledger == nil {
		m.openLedger()
	}
	if m.Files != nil {
		m.Files = stampedFiles{m.Files, m}
	}
}

// anySlot stands for a change that may move the other parts, and for a look at
// the shape of a value, such as a search that finds nothing.
const anySlot = -1

// stamps are those of one value. A slot is the index of a variable, an attribute or an item.
type stamps struct {
	m     *Machine
	all   Stamp // of every store
	moved Stamp // of every store up to the last that had no slot
	slots []Stamp
}

func (t *tally) stamp(slot int) {
	m := t.ledger.m
	now := Stamp{m.Sched.Publish()}
	s := t.stamps
	if s == nil {
		if now.knowledge == nil {
			return
		}
		s = &stamps{m: m}
		t.stamps = s
	}
	if now != s.all {
		m.Publish(&s.all)
	}
	switch {
	case slot == anySlot:
		s.moved, s.slots = s.all, s.slots[:0]
	case slot < len(s.slots):
		s.slots[slot] = now
	default:
		s.slots = append(append(s.slots, make([]Stamp, slot-len(s.slots))...), now)
	}
}

// load notes that the script reads one slot.
func (t *tally) load(slot int) {
	if t != nil && t.stamps != nil {
		t.stamps.load(slot)
	}
}

func (s *stamps) load(slot int) {
	if s.m.Observe(s.moved); uint(slot) < uint(len(s.slots)) {
		s.m.Observe(s.slots[slot])
	}
}

// loadAll notes that the script reads the whole value, or its length.
func (t *tally) loadAll() {
	if t != nil && t.stamps != nil {
		t.stamps.m.Observe(t.stamps.all)
	}
}

// LoadAll notes that the script reads the state of the value that embeds t.
func (t *Tallied) LoadAll() { t.tally.loadAll() }

// inherit gives a new value the stamps of the one whose parts it takes over.
func (t *tally) inherit(from *tally) {
	if t != nil && from.stamps != nil {
		t.stamps = &stamps{m: from.stamps.m, all: from.stamps.all, moved: from.stamps.all}
	}
}

// fieldStamps are those of the attributes that Go code keeps. One serves all values of a type.
type fieldStamps struct{ of map[*goField]Stamp }

func (m *Machine) stampField(f *goField) {
	if !m.stamping {
		return
	}
	s := State[fieldStamps](m)
	if s.of == nil {
		s.of = make(map[*goField]Stamp)
	}
	stamp := s.of[f]
	m.Publish(&stamp)
	s.of[f] = stamp
}

func (m *Machine) loadField(f *goField) {
	if f.set != nil && m != nil && m.stamping {
		m.Observe(State[fieldStamps](m).of[f])
	}
}

// noteUser marks a value that more than one thread has held.
func (t *tally) noteUser(user *Thread) {
	t.shared = t.shared || t.user != nil && t.user != user
	t.user = user
}
