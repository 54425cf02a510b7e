package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

// markOf returns a height of the thread's stack of operands.
func markOf(x value) int {
	n, _ := x.(object.Int).Int64()
	return int(n)
}

func (k *linker) count(h lower.Helper) value {
	m := k.m
	switch h.Kind {
	case lower.Begin:
		if h.Data.(bool) {
			return newUnary(func(x value) (value, error) { return object.None, m.BeginCall(append(x.(tuple), k.globals)) })
		}
		return newUnary(func(x value) (value, error) { return object.None, m.BeginCall(x.(tuple)) })
	case lower.Height:
		return newNullary(func() (value, error) { return object.MakeInt(m.Thread().Height()), nil })
	case lower.Keep:
		return newUnary(func(x value) (value, error) { m.Keep(x); return x, nil })
	case lower.Settle:
		return k.newBinary(h, func(mark, x value) (value, error) { return x, m.Settle(markOf(mark), x) })
	case lower.End:
		return newNullary(func() (value, error) { return object.None, m.EndStatement() })
	case lower.Decide:
		return k.newBinary(h, func(mark, x value) (value, error) {
			truth, err := hold(m, h.Op, x)
			if _, decides := truth.(held); !decides && err == nil {
				err = m.Settle(markOf(mark), nil)
			}
			return truth, err
		})
	case lower.Invoke:
		return k.newBinary(h, k.invoker(*h.Data.(*lower.Shape)))
	case lower.Comprehend:
		return k.newBinary(h, func(mark, x value) (value, error) {
			result, err := m.Comprehend(markOf(mark), x.(tuple)[0].(*starlark.Function), x.(tuple)[1:])
			return result, m.ToVM(err)
		})
	case lower.Lay:
		return newUnary(func(x value) (value, error) { return object.None, m.Lay(x.(tuple)) })
	case lower.Take:
		return newNullary(func() (value, error) { return m.Take(), nil })
	case lower.Anchor:
		return newUnary(func(x value) (value, error) { return object.MakeInt(m.Anchor(x)), nil })
	case lower.Weigh:
		return newUnary(func(base value) (value, error) { m.Weigh(markOf(base)); return object.None, nil })
	}
	return newUnary(func(x value) (value, error) {
		const longestFolded = 4096
		if b, ok := x.(*object.Bytes); ok {
			b.Storage.Lasting = b.Storage.Len() <= longestFolded
		}
		m.Keep(x)
		return x, nil
	})
}

func (k *linker) invoker(shape lower.Shape) func(mark, x value) (value, error) {
	m := k.m
	spreads := slices.Contains(shape, lower.Star) || slices.Contains(shape, lower.StarStar)
	return func(mark, x value) (result value, _ error) {
		fn := x.(tuple)[0]
		args, kwargs, err := k.arguments(fn, shape, x.(tuple)[1:])
		switch {
		case err != nil:
		case spreads: // CPython holds these arguments in a tuple until the call returns
			held := tuple{args, fn}
			for _, kw := range kwargs {
				held = slices.Insert(held, 0, kw.Value)
			}
			if err = m.Settle(markOf(mark), held); err == nil {
				result, err = m.CallKw(fn, args, kwargs)
			}
		default:
			result, err = m.Invoke(markOf(mark), fn, args, kwargs)
		}
		if err == nil {
			err = m.Poll()
		}
		if err != nil {
			return nil, m.ToVM(err)
		}
		return result, m.Settle(markOf(mark), result)
	}
}
