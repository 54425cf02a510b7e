package object

import (
	"iter"
	"slices"

	"github.com/aclsh/aclsh/internal/py/text"
)

// A Dict is Python's dict. The zero value is an empty one.
type Dict struct {
	Base
	Tallied
	entries []dictEntry // in order of insertion; a deleted entry has a nil key
	// slots is an open-addressed table of 1 + an index into entries, with 0 for
	// a free slot. A small Dict has none, and is searched from end to end.
	slots []int32
	used  int // slots that are not free
	n     int // live entries
	first int // no entry before this one is live
	// version changes when keys come, go or move.
	version uint32
}

type dictEntry struct {
	hash       int64
	key, value Value
}

const (
	smallDict   = 8
	deletedSlot = -1
)

// NewDict returns an empty dict.
func NewDict() *Dict { return new(Dict) }

// Len returns the number of entries.
func (d *Dict) Len() int {
	d.tally.loadAll()
	return d.n
}

// A probe walks the slots in which a hash may be stored.
type probe struct{ slot, perturb, mask uint64 }

func newProbe(hash int64, size int) probe {
	return probe{uint64(hash) & uint64(size-1), uint64(hash), uint64(size - 1)}
}

func (p *probe) next() {
	p.perturb >>= 5
	p.slot = (p.slot*5 + 1 + p.perturb) & p.mask
}

// candidates yields the index of each entry with the given hash.
func (d *Dict) candidates(hash int64) iter.Seq[int] {
	return func(yield func(int) bool) {
		if d.slots == nil {
			for i := range d.entries {
				if e := &d.entries[i]; e.hash == hash && e.key != nil && !yield(i) {
					return
				}
			}
			return
		}
		for p := newProbe(hash, len(d.slots)); d.slots[p.slot] != 0; p.next() {
			if i := int(d.slots[p.slot]) - 1; i >= 0 && d.entries[i].hash == hash && !yield(i) {
				return
			}
		}
	}
}

// find returns the index of key's entry, or -1.
func (d *Dict) find(m *Machine, key Value, hash int64) (int, error) {
	version := d.version
	for i := range d.candidates(hash) {
		same, err := m.Equal(d.entries[i].key, key)
		switch {
		case err != nil:
			return -1, err
		case d.version != version: // a script's __eq__ changed the dict
			return d.find(m, key, hash)
		case same:
			return i, nil
		}
	}
	return -1, nil
}

func (d *Dict) hashAndFind(m *Machine, key Value) (i int, hash int64, err error) {
	if hash, err = m.Hash(key); err != nil {
		return -1, 0, err
	}
	i, err = d.find(m, key, hash)
	d.tally.load(i)
	return i, hash, err
}

func (d *Dict) findStr(key string) int {
	is := func(e dictEntry) bool { s, ok := e.key.(Str); return ok && string(s) == key }
	if d.slots == nil {
		return slices.IndexFunc(d.entries, is)
	}
	for i := range d.candidates(text.Str.Hash(key)) {
		if is(d.entries[i]) {
			return i
		}
	}
	return -1
}

// Lookup returns the value of key, or nil if there is none.
func (d *Dict) Lookup(m *Machine, key Value) (Value, error) {
	i, _, err := d.hashAndFind(m, key)
	if i < 0 {
		return nil, err
	}
	return d.entries[i].value, nil
}

// Set is d[key] = value.
func (d *Dict) Set(m *Machine, key, value Value) error {
	hash, err := m.Hash(key)
	if err != nil {
		return err
	}
	return d.put(m, dictEntry{hash, key, value})
}

func (d *Dict) put(m *Machine, e dictEntry) error {
	i, err := d.find(m, e.key, e.hash)
	if i >= 0 {
		d.setAt(i, e.value)
	} else if err == nil {
		d.add(e)
	}
	return err
}

func (d *Dict) setAt(i int, v Value) {
	d.tally.store(i, d.entries[i].value, v)
	d.entries[i].value = v
}

// Delete removes key and returns its value, or nil if there is none.
func (d *Dict) Delete(m *Machine, key Value) (Value, error) {
	i, _, err := d.hashAndFind(m, key)
	if i < 0 {
		return nil, err
	}
	return d.remove(i).value, nil
}

// GetStr is [Dict.Lookup] for a str key.
func (d *Dict) GetStr(key string) Value {
	i := d.findStr(key)
	if d.tally.load(i); i >= 0 {
		return d.entries[i].value
	}
	return nil
}

// SetStr is [Dict.Set] for a str key.
func (d *Dict) SetStr(key string, value Value) {
	if i := d.findStr(key); i >= 0 {
		d.setAt(i, value)
		return
	}
	d.add(dictEntry{text.Str.Hash(key), Str(key), value})
}

// DeleteStr removes a str key, and reports whether it was there.
func (d *Dict) DeleteStr(key string) bool {
	i := d.findStr(key)
	if i >= 0 {
		d.remove(i)
	}
	return i >= 0
}

// All yields the keys and values in order. The dict may change meanwhile.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		d.tally.loadAll()
		for i := d.first; i < len(d.entries); i++ {
			if e := d.entries[i]; e.key != nil && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Copy returns a shallow copy.
func (d *Dict) Copy() *Dict {
	d.tally.loadAll()
	return &Dict{entries: slices.Clone(d.entries), slots: slices.Clone(d.slots), used: d.used, n: d.n, first: d.first}
}

// Clear removes every entry.
func (d *Dict) Clear() {
	for i := 0; d.tally != nil && i < len(d.entries); i++ {
		d.forget(d.entries[i])
	}
	*d = Dict{Tallied: d.Tallied, version: d.version + 1}
}

func (d *Dict) forget(e dictEntry) {
	d.Swap(e.key, nil)
	d.Swap(e.value, nil)
}

// add appends an entry whose key is known to be new.
func (d *Dict) add(e dictEntry) {
	if max(len(d.entries), d.used) >= max(smallDict, len(d.slots)*2/3) {
		d.rebuild()
	}
	d.tally.store(len(d.entries), nil, e.key)
	d.tally.store(len(d.entries), nil, e.value)
	d.tally.enlist(e.value)
	d.entries = append(d.entries, e)
	d.n++
	d.version++
	if d.slots != nil {
		d.link(len(d.entries) - 1)
	}
}

// rebuild drops the deleted entries and makes room for as many again as are left.
func (d *Dict) rebuild() {
	if d.n < len(d.entries) {
		d.Swap(nil, nil)
	}
	d.entries = slices.DeleteFunc(d.entries, func(e dictEntry) bool { return e.key == nil })
	d.slots, d.used, d.first = nil, 0, 0
	if d.n < smallDict {
		return
	}
	size := 4 * smallDict
	for size < 3*d.n {
		size *= 2
	}
	d.slots = make([]int32, size)
	for i := range d.entries {
		d.link(i)
	}
}

func (d *Dict) link(i int) {
	p := newProbe(d.entries[i].hash, len(d.slots))
	for d.slots[p.slot] != 0 {
		p.next()
	}
	d.slots[p.slot] = int32(i + 1)
	d.used++
}

// remove deletes entry i. Both ends of entries stay live, so that taking
// entries from either end costs constant time.
func (d *Dict) remove(i int) dictEntry {
	e := d.entries[i]
	if d.slots != nil {
		p := newProbe(e.hash, len(d.slots))
		for d.slots[p.slot] != int32(i+1) {
			p.next()
		}
		d.slots[p.slot] = deletedSlot
	}
	d.forget(e)
	d.entries[i] = dictEntry{}
	d.n--
	d.version++
	for d.first < len(d.entries) && d.entries[d.first].key == nil {
		d.first++
	}
	for n := len(d.entries); n > 0 && d.entries[n-1].key == nil; n-- {
		d.entries = d.entries[:n-1]
	}
	d.first = min(d.first, len(d.entries))
	return e
}
