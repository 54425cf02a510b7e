package vm

import (
	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func (k *linker) operator(h lower.Helper) value {
	m, op := k.m, h.Op
	switch h.Kind {
	case lower.Unary:
		return newUnary(func(x value) (value, error) { return m.Unary(op, x) })
	case lower.Binary:
		return k.newBinary(h, arithmetic(m, op, m.Binary))
	case lower.InPlace:
		return k.newBinary(h, arithmetic(m, op, m.InPlace))
	case lower.Compare:
		return k.newBinary(h, comparison(m, op, m.Compare))
	case lower.Test:
		return k.newBinary(h, comparison(m, op, func(op parse.Op, x, y value) (value, error) { return boolean(m.Test(op, x, y)) }))
	case lower.Truth:
		return newUnary(func(x value) (value, error) { return boolean(m.Truth(x)) })
	case lower.Hold:
		return newUnary(func(x value) (value, error) { return hold(m, op, x) })
	case lower.Release:
		return newUnary(func(x value) (value, error) {
			if _, ok := x.(held); ok {
				return m.Registers[0], nil
			}
			return x, nil
		})
	case lower.Attr:
		return &attribute{m: m, cache: object.AttrCache{Name: h.Name}}
	case lower.DelAttr:
		return newUnary(func(x value) (value, error) { return object.None, m.DelAttr(x, h.Name) })
	case lower.Item:
		return k.newBinary(h, func(x, key value) (value, error) {
			switch x := x.(type) {
			case *object.List:
				if i, ok := within(x.Elems, key); ok {
					return x.At(i), nil
				}
			case tuple:
				if i, ok := within(x, key); ok {
					return x[i], nil
				}
			}
			return m.GetItem(x, key)
		})
	case lower.ItemRef:
		ref := &itemRef{m: m}
		return k.newBinary(h, func(x, key value) (value, error) {
			m.Registers[0], m.Registers[1] = x, key
			return ref, nil
		})
	}
	return k.newBinary(h, func(x, key value) (value, error) { return object.None, m.DelItem(x, key) })
}

func boolean(b bool, err error) (value, error) { return object.Bool(b), err }

// arithmetic returns an operator that tries plain numbers before the general way.
func arithmetic(m *object.Machine, op parse.Op, general func(parse.Op, value, value) (value, error)) func(x, y value) (value, error) {
	return func(x, y value) (value, error) {
		switch a := x.(type) {
		case object.Int:
			if b, ok := y.(object.Int); ok && op != parse.MatMult {
				return m.IntOp(op, a, b)
			}
		case object.Float:
			if b, ok := y.(object.Float); ok && op <= parse.Div && op != parse.MatMult {
				return object.FloatOp(op, float64(a), float64(b))
			}
		}
		return general(op, x, y)
	}
}

func comparison(m *object.Machine, op parse.Op, general func(parse.Op, value, value) (value, error)) func(x, y value) (value, error) {
	switch op {
	case parse.Is, parse.IsNot:
		return func(x, y value) (value, error) { return object.Bool(object.Is(x, y) == (op == parse.Is)), nil }
	case parse.In, parse.NotIn:
		return func(x, y value) (value, error) {
			found, err := m.Contains(y, x)
			return object.Bool(found == (op == parse.In)), err
		}
	}
	return func(x, y value) (value, error) {
		if a, ok := x.(object.Int); ok {
			if _, ok := y.(object.Int); ok {
				order, _ := a.Cmp(y, 0)
				return object.Ordered(op, order), nil
			}
		}
		return general(op, x, y)
	}
}

// held is the truth of an operand that ends an "and" or an "or". The operand
// itself waits in a register, since the VM would test it in its own way.
type held bool

func (h held) Truth() object.Bool  { return object.Bool(h) }
func (held) String() string        { return "" }
func (held) Type() string          { return "" }
func (held) Freeze()               {}
func (held) Hash() (uint32, error) { return 0, nil }

func hold(m *object.Machine, op parse.Op, x value) (value, error) {
	truth, err := m.Truth(x)
	m.Registers[0] = x
	if truth == (op == parse.Or) {
		return held(truth), err
	}
	return object.Bool(truth), err
}

// An attribute reads H[x] and assigns H[x] = v.
type attribute struct {
	object.Base
	m     *object.Machine
	cache object.AttrCache
}

func (a *attribute) Get(x value) (value, bool, error) {
	v, err := a.cache.Get(a.m, x)
	return v, true, err
}

func (a *attribute) SetKey(x, v value) error { return a.cache.Set(a.m, x, v) }

// An itemRef stands for the subscript whose operands are in the registers.
type itemRef struct {
	settable
	m *object.Machine
}

func (r *itemRef) SetField(_ string, v value) error {
	x, key := r.m.Registers[0], r.m.Registers[1]
	if list, ok := x.(*object.List); ok {
		if i, ok := within(list.Elems, key); ok {
			list.SetAt(i, v)
			return nil
		}
	}
	return r.m.SetItem(x, key, v)
}

// within returns key as an index of elems, in the commonest case.
func within(elems []value, key value) (int, bool) {
	if key, ok := key.(object.Int); ok {
		i, ok := key.Int64()
		return int(i), ok && uint64(i) < uint64(len(elems))
	}
	return 0, false
}
