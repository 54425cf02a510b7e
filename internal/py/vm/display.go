package vm

import (
	"math/big"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// constant returns the value of a constant expression, or of a literal's Value.
func constant(c any) value {
	switch c := c.(type) {
	case *parse.Constant:
		return constant(c.Value)
	case *parse.Tuple:
		elems := make(tuple, len(c.Elts))
		for i, e := range c.Elts {
			elems[i] = constant(e)
		}
		return elems
	case *parse.Slice:
		return object.NewSlice(constant(c.Lower), constant(c.Upper), constant(c.Step))
	case bool:
		return object.Bool(c)
	case int64:
		return object.MakeInt(c)
	case *big.Int:
		return starlark.MakeBigInt(c)
	case float64:
		return object.Float(c)
	case string:
		return object.Str(c)
	case parse.Bytes:
		b := object.NewBytes([]byte(c))
		b.Storage.Lasting = true
		return b
	case parse.Imaginary:
		return object.MakeComplex(complex(0, float64(c)))
	case parse.Ellipsis:
		return object.Ellipsis
	}
	return object.None
}

func (k *linker) display(h lower.Helper) value {
	m := k.m
	switch h.Kind {
	case lower.List:
		return newUnary(func(x value) (value, error) { return object.NewList(x.(tuple)), nil })
	case lower.Set:
		return newUnary(func(x value) (value, error) {
			set := object.NewSet()
			return set, set.Update(m, x)
		})
	case lower.ConstantSet:
		return newUnary(func(x value) (value, error) { return object.NewConstantSet(m, x.(tuple)) })
	case lower.Dict:
		return newUnary(func(x value) (value, error) { return k.dict(x.(tuple)) })
	case lower.Slice:
		return newUnary(func(x value) (value, error) {
			parts := x.(tuple)
			return object.NewSlice(parts[0], parts[1], parts[2]), nil
		})
	case lower.Spread:
		return newUnary(func(x value) (value, error) { return k.spread(x) })
	case lower.Append:
		return k.newBinary(h, func(list, x value) (value, error) { return list, list.(*object.List).Append(m, x) })
	case lower.Extend:
		return k.newBinary(h, func(list, x value) (value, error) {
			if !object.Iterable(x) {
				return nil, notSpreadable(x)
			}
			return list, list.(*object.List).Extend(m, x)
		})
	case lower.Add:
		return k.newBinary(h, func(set, x value) (value, error) { return set, set.(*object.Set).Add(m, x) })
	case lower.Update:
		return k.newBinary(h, k.update)
	case lower.Convert:
		return newUnary(func(x value) (value, error) {
			if h.N == 0 {
				return text(m.Format(x, ""))
			}
			return text(m.Convert(x, rune(h.N)))
		})
	case lower.Format:
		return k.newBinary(h, func(x, spec value) (value, error) { return text(m.Format(x, string(spec.(object.Str)))) })
	case lower.Join:
		return newUnary(func(x value) (value, error) { return k.join(x.(tuple)) })
	case lower.Unpack:
		star := h.Data.(int)
		return newUnary(func(x value) (value, error) { return k.unpack(x, h.N, star) })
	case lower.Iterate:
		return newUnary(k.iterate)
	case lower.Advance:
		return newUnary(func(x value) (value, error) { return boolean(x.(*loop).advance()) })
	}
	return k.newBinary(h, func(subject, operands value) (value, error) {
		return boolean(match(m, h.Data.(*lower.Pattern), subject, operands.(tuple)))
	})
}

func text(s string, err error) (value, error) { return object.Str(s), err }

func (k *linker) dict(pairs tuple) (value, error) {
	dict := object.NewDict()
	for i := 0; i < len(pairs); i += 2 {
		if err := dict.Set(k.m, pairs[i], pairs[i+1]); err != nil {
			return nil, err
		}
	}
	return dict, nil
}

func (k *linker) update(target, x value) (value, error) {
	dict := target.(*object.Dict)
	isMapping, err := k.m.EachItem(x, func(key, v value) error { return dict.Set(k.m, key, v) })
	if !isMapping && err == nil {
		err = object.TypeError.Errorf("'%s' object is not a mapping", object.TypeName(x))
	}
	return dict, err
}

func (k *linker) spread(x value) (tuple, error) {
	if !object.Iterable(x) {
		return nil, notSpreadable(x)
	}
	return k.m.Elements(x)
}

func notSpreadable(x value) error {
	return object.TypeError.Errorf("Value after * must be an iterable, not %s", object.TypeName(x))
}

func (k *linker) join(parts tuple) (value, error) {
	size := 0
	for _, part := range parts {
		size += len(part.(object.Str))
	}
	if err := k.m.Reserve(size); err != nil {
		return nil, err
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, part := range parts {
		joined.WriteString(string(part.(object.Str)))
	}
	return object.Str(joined.String()), nil
}

// unpack returns a tuple of exactly n values. The one at index star, unless that
// is negative, is a list of all that the others leave.
func (k *linker) unpack(x value, n, star int) (value, error) {
	if t, ok := x.(tuple); ok && len(t) == n && star < 0 {
		return x, nil
	}
	if l, ok := x.(*object.List); ok && len(l.Elems) == n && star < 0 {
		return tuple(l.Read()), nil // the VM reads it all before it assigns any
	}
	if !object.Iterable(x) {
		return nil, object.TypeError.Errorf("cannot unpack non-iterable %s object", object.TypeName(x))
	}
	if star >= 0 {
		return k.unpackStarred(x, n, star)
	}
	elems := make(tuple, 0, n)
	for elem, err := range k.m.All(x) {
		if err != nil {
			return nil, err
		}
		if len(elems) == n {
			return nil, object.ValueError.Errorf("too many values to unpack (expected %d)", n)
		}
		elems = append(elems, elem)
	}
	if len(elems) < n {
		return nil, object.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", n, len(elems))
	}
	return elems, nil
}

func (k *linker) unpackStarred(x value, n, star int) (value, error) {
	elems, err := k.m.Elements(x)
	if err != nil {
		return nil, err
	}
	if len(elems) < n-1 {
		return nil, object.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", n-1, len(elems))
	}
	return gather(elems, n, star), nil
}

// gather returns n values: elems, with the surplus in a list at index star.
func gather(elems []value, n, star int) tuple {
	end := len(elems) - (n - 1 - star)
	gathered := append(make(tuple, 0, n), elems[:star]...)
	return append(append(gathered, object.NewList(elems[star:end:end])), elems[end:]...)
}

// A loop is an iteration under way, in the form that the VM's for statement takes.
type loop struct {
	object.Base
	object.Tallied
	m       *object.Machine
	base    int // to restore when it ends
	it      object.Iterator
	current value
}

func (k *linker) iterate(x value) (value, error) {
	if _, ok := x.(*loop); ok { // a comprehension's first iterable
		return x, nil
	}
	it, err := k.m.Iter(x)
	return &loop{m: k.m, it: it}, err
}

func (l *loop) advance() (_ bool, err error) {
	l.current, err = l.it.Next(l.m)
	return l.current != nil, err
}

func (l *loop) Unary(syntax.Token) (value, error) { return l.current, nil }

func (l *loop) Iterate() starlark.Iterator {
	l.base = l.m.Anchor(l)
	return l
}

func (l *loop) Next(elem *value) bool {
	x, err := l.it.Next(l.m)
	if err != nil {
		l.m.Thread().Fail(err)
		return false
	}
	l.m.Keep(x) // another thread may run before the VM has stored it
	*elem = x
	return x != nil
}

func (l *loop) Done() { l.m.Weigh(l.base) }

func (l *loop) Held(parts []value) []value { return append(parts, l.it) }
