package kernelc

import (
	"maps"

	"github.com/aclsh/aclsh/internal/machine/ir"
)

// A variable is a local of one inlined call, or the result of an expression with
// several paths. Every assignment writes all three of its registers, so paths
// can join with no further code; the optimiser drops the writes nobody reads.
type variable struct {
	name     string // empty for a result
	home     number
	elements []*variable // used while it holds a tuple
}

// A binding is what is known of a variable at one point.
type binding struct {
	kind   kind
	value  value // if it is the same on every path, and cannot change
	length int   // of its tuple, or -1 if that differs among paths
}

// A state holds the bindings at one point of the code.
type state map[*variable]binding

// merge returns the state where two paths join. It may change a, but not b.
func merge(a, b state) state {
	if a == nil {
		return maps.Clone(b)
	}
	for v, y := range b {
		x, ok := a[v]
		if !ok {
			a[v] = y
			continue
		}
		if x.kind&tupleKind == 0 {
			x.length = y.length
		} else if y.kind&tupleKind != 0 && x.length != y.length {
			x.length = -1
		}
		switch {
		case x.kind|y.kind == absentKind|staticKind && x.kind == absentKind:
			x.value = y.value
		case x.kind|y.kind == absentKind|staticKind && y.kind == absentKind:
		case !same(x.value, y.value):
			x.value = nil
		}
		x.kind |= y.kind
		a[v] = x
	}
	return a
}

func (c *compiler) newVariable(name string) *variable {
	return &variable{name: name, home: number{i: c.newReg(false), f: c.newReg(true), tag: c.newReg(false)}}
}

// forget removes a variable that has gone out of scope.
func (c *compiler) forget(v *variable) {
	delete(c.state, v)
	for _, e := range v.elements {
		c.forget(e)
	}
}

// assign gives v the value x, or unassigns it if x is nil.
func (c *compiler) assign(v *variable, x value) {
	if c.state == nil {
		return
	}
	b := binding{kind: staticKind, value: x}
	switch x := x.(type) {
	case nil, none:
		b.kind = absentKind
	case tuple:
		b = binding{kind: tupleKind, length: len(x)}
		for len(v.elements) < len(x) {
			v.elements = append(v.elements, c.newVariable(v.name))
		}
		for k, e := range c.detach(x).(tuple) {
			c.assign(v.elements[k], e)
		}
	case number:
		b.kind = x.kind
		if c.assignNumber(v.home, x); !c.fixed(x.i) || !c.fixed(x.f) {
			b.value = nil
		}
	}
	if b.kind != mixedKind {
		c.move(v.home.tag, c.intConst(int64(b.kind)))
	}
	c.state[v] = b
}

func (c *compiler) assignNumber(home, x number) {
	switch x.kind {
	case intKind:
		if c.move(home.i, x.i); !c.fixed(x.i) {
			x.i = home.i // so that the move is the last use of a temporary
		}
		c.move(home.f, c.float(x))
	case floatKind:
		c.move(home.f, x.f)
		c.move(home.i, c.intConst(0))
	default:
		c.move(home.f, x.f)
		c.move(home.i, x.i)
		c.move(home.tag, x.tag)
	}
}

// read returns v's value, in v's own registers unless it is known.
func (c *compiler) read(v *variable) value {
	if c.state == nil {
		panic(deadEnd{})
	}
	b := c.state[v]
	if b.kind == absentKind && b.value != nil {
		return b.value
	}
	if b.kind&absentKind != 0 {
		c.requirePresent(v)
		b = c.state[v]
	}
	switch {
	case b.value != nil:
		return b.value
	case b.kind == tupleKind && b.length >= 0:
		t := make(tuple, b.length)
		for k := range t {
			t[k] = c.read(v.elements[k])
		}
		return t
	case b.kind == intKind:
		return intIn(v.home.i)
	case b.kind == floatKind:
		return floatIn(v.home.f)
	case b.kind != mixedKind:
		c.refuse("choosing among views, functions or tuples of different shapes while it runs")
	}
	return number{mixedKind, v.home.i, v.home.f, v.home.tag}
}

func (c *compiler) requirePresent(v *variable) {
	problem := ir.Error{Class: "UnboundLocalError", Message: "local variable '" + v.name + "' has no value here"}
	if v.name == "" {
		problem = ir.Error{Class: "TypeError", Message: "a value is needed here, but the result is None"}
	}
	b := c.state[v]
	if b.kind == absentKind {
		c.fail(problem)
		panic(deadEnd{})
	}
	c.require(v.home.tag, ir.Ne, c.intConst(int64(absentKind)), problem)
	b.kind &^= absentKind
	c.state[v] = b
}

// detach returns x in registers that later assignments leave alone.
func (c *compiler) detach(x value) value {
	switch x := x.(type) {
	case number:
		return number{x.kind, c.snapshot(x.i), c.snapshot(x.f), c.snapshot(x.tag)}
	case tuple:
		t := make(tuple, len(x))
		for k, e := range x {
			t[k] = c.detach(e)
		}
		return t
	}
	return x
}

// An outcome is a value that several paths deliver to one point.
type outcome struct {
	*variable
	end *label
}

func (c *compiler) newOutcome() outcome { return outcome{c.newVariable(""), c.newLabel()} }

func (c *compiler) deliver(o outcome, x value) {
	c.assign(o.variable, x)
	c.jump(o.end)
}

func (c *compiler) collect(o outcome) value {
	c.mark(o.end)
	x := c.read(o.variable)
	c.forget(o.variable)
	return x
}
