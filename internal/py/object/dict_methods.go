package object

import "github.com/aclsh/aclsh/internal/py/parse"

// DictType is the type of [Dict].
var DictType = NewType("dict")

func (*Dict) Class() *Type { return DictType }

func init() {
	Define(DictType, func() Spec[*Dict] {
		return Spec[*Dict]{
			New:      Constructor("dict(source=, /, **entries)", newDict),
			Repr:     (*Dict).repr,
			Compare:  (*Dict).compare,
			Binary:   (*Dict).binary,
			InPlace:  (*Dict).inPlace,
			Ops:      []Op{parse.BitOr},
			Len:      func(d *Dict, _ *Machine) (int, error) { return d.Len(), nil },
			Contains: (*Dict).contains,
			GetItem: func(d *Dict, m *Machine, key Value) (Value, error) {
				v, err := d.Lookup(m, key)
				return orKeyError(key, v, err)
			},
			SetItem: (*Dict).Set,
			DelItem: func(d *Dict, m *Machine, key Value) error { _, err := d.pop(m, Tuple{key, nil}, nil); return err },
			Iter:    func(d *Dict, _ *Machine) (Iterator, error) { return d.iterate(dictKeys), nil },
			Methods: []Method[*Dict]{
				getter("__reversed__", func(d *Dict) Value { return d.iterateBackwards(dictKeys) }),
				getter("clear", func(d *Dict) Value { d.Clear(); return None }),
				{"copy()", func(d *Dict, m *Machine, _ Tuple, _ Kwargs) (Value, error) { return result(d.copyWithin(m)) }},
				{"get(key, default=None, /)", (*Dict).get},
				getter("items", func(d *Dict) Value { return &dictView{dict: d, part: dictItems} }),
				getter("keys", func(d *Dict) Value { return &dictView{dict: d, part: dictKeys} }),
				{"pop(key, default=, /)", (*Dict).pop},
				{"popitem()", (*Dict).popItem},
				{"setdefault(key, default=None, /)", (*Dict).setDefault},
				{"update(source=, /, **entries)", (*Dict).update},
				getter("values", func(d *Dict) Value { return &dictView{dict: d, part: dictValues} }),
			},
			ClassMethods: []Method[*Type]{{"fromkeys(iterable, value=None, /)", dictFromKeys}},
		}
	})
}

func orKeyError(key, v Value, err error) (Value, error) {
	if v == nil && err == nil {
		return nil, KeyError.With(key)
	}
	return v, err
}

func (d *Dict) contains(m *Machine, key Value) (bool, error) {
	v, err := d.Lookup(m, key)
	return v != nil, err
}

func (d *Dict) copyWithin(m *Machine) (*Dict, error) {
	if err := reserveElements[dictEntry](m, len(d.entries)); err != nil {
		return nil, err
	}
	return d.Copy(), nil
}

func (d *Dict) repr(m *Machine) (string, error) {
	return m.ReprOnce(d, "{...}", func() (string, error) {
		w := textBuilder{m: m}
		w.write("{")
		separator := ""
		for key, value := range d.All() {
			if !(w.write(separator) && w.add(m.Repr(key)) && w.write(": ") && w.add(m.Repr(value))) {
				break
			}
			separator = ", "
		}
		w.write("}")
		return w.finish()
	})
}

func (d *Dict) compare(m *Machine, op Op, other Value) (Value, error) {
	e, ok := Unwrap(other).(*Dict)
	if !ok || !isEquality(op) {
		return NotImplemented, nil
	}
	same, err := d.equal(m, e)
	return boolResult(same == (op == parse.Eq), err)
}

func (d *Dict) equal(m *Machine, other *Dict) (bool, error) {
	if d.Len() != other.Len() {
		return false, nil
	}
	for key, value := range d.All() {
		if same, err := other.hasItem(m, key, value); !same {
			return false, err
		}
		if err := m.Tick(); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (d *Dict) hasItem(m *Machine, key, value Value) (bool, error) {
	found, err := d.Lookup(m, key)
	if found == nil {
		return false, err
	}
	return m.Equal(value, found)
}

func (d *Dict) binary(m *Machine, op Op, other Value, reflected bool) (Value, error) {
	e, ok := Unwrap(other).(*Dict)
	if !ok || op != parse.BitOr {
		return NotImplemented, nil
	}
	if reflected {
		d, e = e, d
	}
	union, err := d.copyWithin(m)
	if err != nil {
		return nil, err
	}
	return result(union, union.Update(m, e))
}

func (d *Dict) inPlace(m *Machine, op Op, other Value) (Value, error) {
	if op != parse.BitOr {
		return NotImplemented, nil
	}
	return result(d, d.Update(m, other))
}

// Update is d.update(source), for a mapping or an iterable of pairs.
func (d *Dict) Update(m *Machine, source Value) error {
	if other, ok := source.(*Dict); ok {
		other.tally.loadAll()
		for i := 0; i < len(other.entries); i++ {
			if e := other.entries[i]; e.key != nil {
				if err := d.put(m, e); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if isMapping, err := m.EachItem(source, func(key, value Value) error { return d.Set(m, key, value) }); isMapping || err != nil {
		return err
	}
	i := -1
	return m.each(source, func(item Value) error {
		if i++; !Iterable(item) {
			return TypeError.Errorf("cannot convert dictionary update sequence element #%d to a sequence", i)
		}
		pair, err := m.Elements(item)
		if err != nil {
			return err
		}
		if len(pair) != 2 {
			return ValueError.Errorf("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
		}
		return d.Set(m, pair[0], pair[1])
	})
}

func newDict(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	d := NewDict()
	_, err := d.update(m, args, kwargs)
	return result(d, err)
}

func (d *Dict) update(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	if args[0] != nil {
		if err := d.Update(m, args[0]); err != nil {
			return nil, err
		}
	}
	for _, kw := range kwargs {
		d.SetStr(kw.Name, kw.Value)
	}
	return None, nil
}

func (d *Dict) get(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if v, err := d.Lookup(m, args[0]); v != nil || err != nil {
		return v, err
	}
	return orNone(args[1]), nil
}

func (d *Dict) pop(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	if v, err := d.Delete(m, args[0]); v != nil || err != nil {
		return v, err
	}
	return orKeyError(args[0], args[1], nil)
}

func (d *Dict) popItem(*Machine, Tuple, Kwargs) (Value, error) {
	if d.Len() == 0 {
		return nil, KeyError.With(Str("popitem(): dictionary is empty"))
	}
	return dictItems.of(d.remove(len(d.entries) - 1)), nil
}

func (d *Dict) setDefault(m *Machine, args Tuple, _ Kwargs) (Value, error) {
	i, hash, err := d.hashAndFind(m, args[0])
	switch {
	case err != nil:
		return nil, err
	case i >= 0:
		return d.entries[i].value, nil
	}
	d.add(dictEntry{hash, args[0], orNone(args[1])})
	return orNone(args[1]), nil
}

func dictFromKeys(t *Type, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	d, err := m.Call(t)
	if err != nil {
		return nil, err
	}
	return result(d, m.each(args[0], func(key Value) error { return m.SetItem(d, key, orNone(args[1])) }))
}
