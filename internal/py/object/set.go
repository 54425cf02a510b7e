package object

import (
	"iter"
	"slices"
)

// A Set is Python's set or frozenset. The zero value is an empty set.
//
// A script sees the order of the table, so it is probed and resized by the
// same rules as CPython's.
type Set struct {
	Base
	Tallied
	table   []setEntry // its length is a power of two
	n       int        // live entries
	used    int        // live and deleted entries
	finger  int        // where pop resumes
	version uint32     // changes when keys come, go or move
	frozen  bool
}

type setEntry struct {
	key  Value
	hash int64 // deletedHash, with a nil key, if the entry was deleted
}

const (
	smallSet     = 8
	linearProbes = 9
	deletedHash  = -1 // no value hashes to it
)

// NewSet returns an empty set.
func NewSet() *Set { return new(Set) }

// Len returns the number of elements.
func (s *Set) Len() int {
	s.tally.loadAll()
	return s.n
}

// All yields the elements. The set may change meanwhile.
func (s *Set) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for e := range s.entries() {
			if !yield(e.key) {
				return
			}
		}
	}
}

func (s *Set) entries() iter.Seq[setEntry] {
	return func(yield func(setEntry) bool) {
		s.tally.loadAll()
		for i := 0; i < len(s.table); i++ {
			if e := s.table[i]; e.key != nil && !yield(e) {
				return
			}
		}
	}
}

// slots yields, without end, the places where a hash may be stored.
func (s *Set) slots(hash int64) iter.Seq[*setEntry] {
	return func(yield func(*setEntry) bool) {
		for p := newProbe(hash, len(s.table)); ; p.next() {
			last := p.slot
			if last+linearProbes <= p.mask {
				last += linearProbes
			}
			for i := p.slot; i <= last; i++ {
				if !yield(&s.table[i]) {
					return
				}
			}
		}
	}
}

// find returns the slot that holds e's key, or else the one that would take it.
func (s *Set) find(m *Machine, e setEntry) (slot *setEntry, err error) {
	if s.table == nil {
		s.table = make([]setEntry, smallSet)
	}
	version := s.version
	var deleted *setEntry
	for slot = range s.slots(e.hash) {
		if slot.hash == deletedHash {
			deleted = slot
		} else if slot.key == nil {
			break
		} else if slot.hash == e.hash {
			same, err := m.Equal(slot.key, e.key)
			if err == nil && s.version != version { // a script's __eq__ changed the set
				return s.find(m, e)
			}
			if same || err != nil {
				return slot, err
			}
		}
	}
	if deleted != nil {
		return deleted, nil
	}
	return slot, nil
}

func (m *Machine) setEntryOf(key Value) (setEntry, error) {
	hash, err := m.Hash(key)
	return setEntry{key, hash}, err
}

// Add is s.add(key).
func (s *Set) Add(m *Machine, key Value) error {
	e, err := m.setEntryOf(key)
	if err != nil {
		return err
	}
	return s.add(m, e)
}

func (s *Set) add(m *Machine, e setEntry) error {
	slot, err := s.find(m, e)
	if err != nil || slot.key != nil {
		return err
	}
	fresh := slot.hash != deletedHash
	s.Swap(nil, e.key)
	*slot = e
	s.n++
	s.version++
	if fresh {
		if s.used++; s.used*5 >= (len(s.table)-1)*3 {
			s.grow()
		}
	}
	return nil
}

func (s *Set) has(m *Machine, e setEntry) (bool, error) {
	s.tally.loadAll()
	slot, err := s.find(m, e)
	return err == nil && slot.key != nil, err
}

func (s *Set) discard(m *Machine, e setEntry) (found bool, err error) {
	s.tally.loadAll()
	slot, err := s.find(m, e)
	if err != nil || slot.key == nil {
		return false, err
	}
	s.remove(slot)
	return true, nil
}

func (s *Set) remove(slot *setEntry) {
	s.Swap(slot.key, nil)
	*slot = setEntry{hash: deletedHash}
	s.n--
	s.version++
}

// pop removes an element of a set that is not empty.
func (s *Set) pop() Value {
	i := s.finger % len(s.table)
	for s.table[i].key == nil {
		i = (i + 1) % len(s.table)
	}
	key := s.table[i].key
	s.remove(&s.table[i])
	s.finger = i + 1
	return key
}

// replace gives s the elements of other, which must not be used again.
func (s *Set) replace(other *Set) {
	for i := 0; s.tally != nil && i < len(other.table); i++ {
		s.Swap(nil, other.table[i].key)
	}
	for i := 0; s.tally != nil && i < len(s.table); i++ {
		s.Swap(s.table[i].key, nil)
	}
	s.table, s.n, s.used = other.table, other.n, other.used
	s.version++
}

func (s *Set) grow() {
	if s.n > 50000 {
		s.resize(2 * s.n)
	} else {
		s.resize(4 * s.n)
	}
}

// reserve resizes once for a known number of additions.
func (s *Set) reserve(more int) {
	if (s.used+more)*5 >= (max(len(s.table), smallSet)-1)*3 {
		s.resize(2 * (s.n + more))
	}
}

func (s *Set) resize(above int) {
	size := smallSet
	for size <= above {
		size *= 2
	}
	resized := Set{table: make([]setEntry, size)}
	resized.addDistinct(&Set{table: s.table, n: s.n})
	s.table, s.used = resized.table, s.n
	s.version++
}

// addDistinct fills a table that has never held anything.
func (s *Set) addDistinct(from *Set) {
	for e := range from.entries() {
		for slot := range s.slots(e.hash) {
			if slot.key == nil {
				s.Swap(nil, e.key)
				*slot = e
				break
			}
		}
	}
	s.n, s.used = from.n, from.n
}

func (s *Set) merge(m *Machine, other *Set) error {
	if other == s || other.Len() == 0 {
		return nil
	}
	if s.reserve(other.n); s.table == nil {
		s.table = make([]setEntry, smallSet)
	}
	switch {
	case s.used == 0 && len(s.table) == len(other.table) && other.used == other.n:
		s.replace(&Set{table: slices.Clone(other.table), n: other.n, used: other.n})
	case s.used == 0:
		s.addDistinct(other)
	default:
		for e := range other.entries() {
			if err := s.add(m, e); err != nil {
				return err
			}
		}
	}
	return nil
}
