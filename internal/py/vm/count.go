package vm

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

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
		layout := h.Data.(*lower.Layout)
		if layout.Module {
			plain := append(layout.Plain, false)
			return newUnary(func(x value) (value, error) { return object.None, m.BeginCall(append(x.(tuple), k.globals), plain) })
		}
		return newUnary(func(x value) (value, error) { return object.None, m.BeginCall(x.(tuple), layout.Plain) })
	case lower.Height:
		return newNullary(func() (value, error) { return object.MakeInt(m.Thread().Height()), nil })
	case lower.Keep:
		return newUnary(func(x value) (value, error) { m.Keep(x); return x, nil })
	case lower.Settle:
		return &settler{k.newBinary(h, func(mark, x value) (value, error) { return x, m.Settle(markOf(mark), x) }).(*binary)}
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
		shape := *h.Data.(*lower.Shape)
		plain := !slices.ContainsFunc(shape, func(entry string) bool { return entry != lower.Positional })
		return &countedCaller{k.newBinary(h, k.invoker(shape)).(*binary), plain}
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
		return endCall(m, markOf(mark), result, err)
	}
}

func endCall(m *object.Machine, mark int, result value, err error) (value, error) {
	if err == nil {
		err = m.Poll()
	}
	if err != nil {
		return nil, m.ToVM(err)
	}
	return result, m.Settle(mark, result)
}

// The two commonest helpers have types of their own, for the fuser to recognise.
type (
	settler       struct{ *binary }
	countedCaller struct {
		*binary
		plain bool // all the arguments are positional
	}
)

// counting returns the fused form of mark + h[x], or nil if it has no special one.
func (f *fuser) counting(h value, x syntax.Expr) eval {
	m := f.m
	switch h := h.(type) {
	case *settler:
		operation := f.compile(x)
		return func(frame starlark.DebugFrame) (value, error) {
			mark := m.Thread().Height()
			result, err := operation(frame)
			if err != nil {
				return nil, err
			}
			return result, m.Settle(mark, result)
		}
	case *countedCaller:
		if h.plain {
			return invocation(m, f.compileAll(x.(*syntax.TupleExpr).List))
		}
	}
	return nil
}

// invocation evaluates a counted call of the first operand, and seldom allocates room for the others.
func invocation(m *object.Machine, operands []eval) eval {
	var spare tuple // nil while in use
	return func(frame starlark.DebugFrame) (value, error) {
		mark, room := m.Thread().Height(), spare
		if spare = nil; room == nil {
			room = make(tuple, len(operands))
		}
		if err := evalAll(frame, operands, room); err != nil {
			return nil, err
		}
		fn, args := room[0], room[1:]
		if method, ok := fn.(*object.BoundMethod); ok {
			if function, ok := method.Func.(*object.Function); ok {
				fn, args, room[0] = function, room, method.Self
			}
		}
		borrowed := object.BorrowsArgs(fn)
		result, err := m.Invoke(mark, fn, args, nil)
		if borrowed {
			clear(room)
			spare = room
		}
		return endCall(m, mark, result, err)
	}
}
