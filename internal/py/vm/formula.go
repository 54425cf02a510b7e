package vm

// This file evaluates a lowered expression as the VM would; see fuse.go.

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
)

// An eval evaluates an expression in the VM frame that holds its variables.
type eval func(starlark.DebugFrame) (value, error)

type binaryHelper interface {
	function() func(x, y value) (value, error)
}

func (f *fuser) compile(e syntax.Expr) eval {
	switch e := e.(type) {
	case *syntax.Literal:
		return fixed(constant(e.Value))
	case *syntax.Ident:
		if h := f.helper(e); h != nil {
			return fixed(h)
		}
		return f.slot(e).get
	case *syntax.DotExpr:
		return apply(f.compile(e.X), func(cell value) (value, error) { return cell.(*object.Cell).Attr(e.Name.Name) })
	case *syntax.UnaryExpr:
		return f.unary(e)
	case *syntax.IndexExpr:
		return f.index(e)
	case *syntax.BinaryExpr:
		if e.Op != syntax.PLUS {
			return shortCircuit(f.compile(e.X), f.compile(e.Y), e.Op == syntax.OR)
		}
		right := e.Y.(*syntax.IndexExpr)
		h := f.helper(right.X)
		if fused := f.counting(h, right.Y); fused != nil {
			return fused
		}
		return apply2(f.compile(e.X), f.compile(right.Y), h.(binaryHelper).function())
	case *syntax.CondExpr:
		return choose(f.compile(e.Cond), f.compile(e.True), f.compile(e.False))
	case *syntax.CallExpr:
		return (&call{m: f.m, fn: f.compile(e.Fn), args: f.compileAll(e.Args)}).eval
	}
	elems := f.compileAll(e.(*syntax.TupleExpr).List)
	return func(frame starlark.DebugFrame) (value, error) {
		result := make(tuple, len(elems))
		return result, evalAll(frame, elems, result)
	}
}

func (f *fuser) compileAll(list []syntax.Expr) []eval {
	evals := make([]eval, len(list))
	for i, e := range list {
		evals[i] = f.compile(e)
	}
	return evals
}

func (f *fuser) unary(e *syntax.UnaryExpr) eval {
	if e.Op == syntax.NOT {
		return apply(f.compile(e.X), func(x value) (value, error) { return !x.Truth(), nil })
	}
	switch h := f.helper(e.X).(type) {
	case *global:
		return func(starlark.DebugFrame) (value, error) { return h.Unary(syntax.PLUS) }
	case *nullary:
		return func(starlark.DebugFrame) (value, error) { return h.fn() }
	case *receiver:
		return func(starlark.DebugFrame) (value, error) { return h.Unary(syntax.PLUS) }
	}
	return apply(f.compile(e.X), func(h value) (value, error) { return h.(starlark.HasUnary).Unary(syntax.PLUS) })
}

func (f *fuser) index(e *syntax.IndexExpr) eval {
	y := f.compile(e.Y)
	switch h := f.helper(e.X).(type) {
	case *unary:
		return apply(y, h.fn)
	case *section:
		return apply2(y, fixed(h.right), h.fn)
	case starlark.Mapping:
		return apply(y, func(y value) (value, error) { return get(h, y) })
	}
	return apply2(f.compile(e.X), y, func(h, y value) (value, error) { return get(h.(starlark.Mapping), y) })
}

func get(h starlark.Mapping, x value) (value, error) {
	result, _, err := h.Get(x)
	return result, err
}

// store evaluates an assignment, right side first.
func (f *fuser) store(target syntax.Expr, v eval) eval {
	if index, ok := target.(*syntax.IndexExpr); ok {
		h := f.helper(index.X).(*attribute)
		return apply2(v, f.compile(index.Y), func(v, x value) (value, error) { return v, h.SetKey(x, v) })
	}
	return apply2(v, f.compile(target.(*syntax.DotExpr).X), func(v, ref value) (value, error) { return v, bind(ref, v) })
}

func fixed(v value) eval { return func(starlark.DebugFrame) (value, error) { return v, nil } }

func apply(operand eval, fn func(value) (value, error)) eval {
	return func(frame starlark.DebugFrame) (value, error) {
		x, err := operand(frame)
		if err != nil {
			return nil, err
		}
		return fn(x)
	}
}

func apply2(left, right eval, fn func(x, y value) (value, error)) eval {
	return func(frame starlark.DebugFrame) (value, error) {
		x, err := left(frame)
		if err != nil {
			return nil, err
		}
		y, err := right(frame)
		if err != nil {
			return nil, err
		}
		return fn(x, y)
	}
}

func shortCircuit(left, right eval, decisive bool) eval {
	return func(frame starlark.DebugFrame) (value, error) {
		x, err := left(frame)
		if err != nil || bool(x.Truth()) == decisive {
			return x, err
		}
		return right(frame)
	}
}

func choose(cond, yes, no eval) eval {
	return func(frame starlark.DebugFrame) (value, error) {
		switch x, err := cond(frame); {
		case err != nil:
			return nil, err
		case bool(x.Truth()):
			return yes(frame)
		}
		return no(frame)
	}
}

func evalAll(frame starlark.DebugFrame, evals []eval, into tuple) (err error) {
	for i := 0; i < len(evals) && err == nil; i++ {
		into[i], err = evals[i](frame)
	}
	return err
}

// A call evaluates a call. Unlike the VM's, it pushes no frame for a function
// written in Go, and seldom allocates room for the arguments.
type call struct {
	m     *object.Machine
	fn    eval
	args  []eval
	spare tuple // nil while in use
}

func (c *call) eval(frame starlark.DebugFrame) (value, error) {
	fn, err := c.fn(frame)
	if err != nil {
		return nil, err
	}
	room := c.spare
	if c.spare = nil; room == nil {
		room = make(tuple, len(c.args))
	}
	if err := evalAll(frame, c.args, room); err != nil {
		return nil, err
	}
	args := room
	switch standIn := fn.(type) {
	case *starlark.Function:
		c.spare = room // the VM copies the arguments before anything else
		return starlark.Call(c.m.Thread().VM(), fn, args, nil)
	case *invoker:
		fn, args = args[0], args[1:]
	case *callee:
		fn = standIn.fn
	}
	if !object.BorrowsArgs(fn) {
		own := make(tuple, len(args)) // quicker than slices.Clone
		copy(own, args)
		c.spare = room
		return c.m.CallKw(fn, own, nil)
	}
	result, err := c.m.CallKw(fn, args, nil)
	clear(room)
	c.spare = room
	return result, err
}
