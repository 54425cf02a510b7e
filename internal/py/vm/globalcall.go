package vm

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A globalCall is a call that fetches its own operands. That spares the VM some
// twenty instructions, a frame and a copy of the arguments.
type globalCall struct {
	object.Base
	m      *object.Machine
	owner  path // of the function
	method object.AttrCache
	args   []path
	spare  tuple // room for the owner and the arguments; nil while in use
}

type path struct {
	constant value
	root     *global
	attrs    []object.AttrCache
}

func (k *linker) globalCall(operands lower.Paths) value {
	names := operands[0].Names
	last := len(names) - 1
	c := &globalCall{m: k.m, owner: k.path(lower.Path{Names: names[:last]}), method: object.AttrCache{Name: names[last]}}
	for _, operand := range operands[1:] {
		c.args = append(c.args, k.path(operand))
	}
	return c
}

func (k *linker) path(p lower.Path) path {
	if p.Constant != nil {
		return path{constant: constant(p.Constant)}
	}
	linked := path{root: k.global(p.Names[0])}
	for _, name := range p.Names[1:] {
		linked.attrs = append(linked.attrs, object.AttrCache{Name: name})
	}
	return linked
}

func (p *path) get(m *object.Machine) (value, error) {
	if p.root == nil {
		return p.constant, nil
	}
	v, err := p.root.Unary(syntax.PLUS)
	for i := 0; i < len(p.attrs) && err == nil; i++ {
		v, err = p.attrs[i].Get(m, v)
	}
	return v, err
}

func (c *globalCall) Unary(syntax.Token) (value, error) {
	room := c.spare
	if c.spare = nil; room == nil {
		room = make(tuple, 1+len(c.args))
	}
	result, err := c.call(room)
	clear(room)
	c.spare = room
	if err != nil {
		return nil, c.m.ToVM(err)
	}
	return result, nil
}

func (c *globalCall) call(args tuple) (_ value, err error) {
	owner, err := c.owner.get(c.m)
	if err != nil {
		return nil, err
	}
	args[0] = owner
	fetched := args[1:]
	fn := c.method.Method(owner)
	if fn == nil {
		args = fetched
		fn, err = c.method.Get(c.m, owner)
	}
	for i := 0; i < len(c.args) && err == nil; i++ {
		fetched[i], err = c.args[i].get(c.m)
	}
	if err != nil {
		return nil, err
	}
	if !borrows(fn) {
		args = slices.Clone(args)
	}
	return c.m.CallKw(fn, args, nil)
}

// borrows reports whether fn has no use for its args slice once it returns.
func borrows(fn value) bool {
	switch fn := fn.(type) {
	case *object.Builtin:
		return fn.BorrowsArgs
	case *object.Function:
		return !fn.Code.VarArgs
	}
	return false
}
