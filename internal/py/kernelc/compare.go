package kernelc

import (
	"math"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// condition gives the truth of e as 0 or 1.
func (c *compiler) condition(e parse.Expr) value {
	return c.decide(func(yes, no *label) { c.test(e, yes, no) })
}

// decide gives 1 where test jumps to yes, and 0 where it jumps to no.
func (c *compiler) decide(test func(yes, no *label)) value {
	yes, no, result := c.newLabel(), c.newLabel(), c.newOutcome()
	test(yes, no)
	c.arm(yes, func() { c.deliver(result, c.boolean(true)) })
	c.arm(no, func() { c.deliver(result, c.boolean(false)) })
	return c.collect(result)
}

// test jumps to yes if e is true, and to no otherwise.
func (c *compiler) test(e parse.Expr, yes, no *label) {
	c.attempt(func() {
		c.at(e)
		switch e := e.(type) {
		case *parse.UnaryOp:
			if e.Op == parse.Not {
				c.test(e.Operand, no, yes)
				return
			}
		case *parse.BoolOp:
			c.testAll(e, yes, no)
			return
		case *parse.Compare:
			c.testChain(e, yes, no)
			return
		}
		c.truth(c.expr(e), yes, no)
	})
}

func (c *compiler) testAll(e *parse.BoolOp, yes, no *label) {
	for _, operand := range e.Values[:len(e.Values)-1] {
		next := c.newLabel()
		if e.Op == parse.And {
			c.test(operand, next, no)
		} else {
			c.test(operand, yes, next)
		}
		c.mark(next)
	}
	c.test(e.Values[len(e.Values)-1], yes, no)
}

func (c *compiler) testChain(e *parse.Compare, yes, no *label) {
	left := c.expr(e.Left)
	for k, op := range e.Ops {
		right, next := c.expr(e.Comparators[k]), c.newLabel()
		c.relate(op, left, right, next, no)
		if c.mark(next); c.state == nil {
			return
		}
		left = right
	}
	c.jump(yes)
}

func (c *compiler) truth(x value, yes, no *label) {
	if same(x, none{}) {
		c.jump(no)
		return
	}
	c.compare(c.number(x), ir.Ne, c.boolean(false), yes, no)
}

func (c *compiler) relate(op parse.Op, a, b value, yes, no *label) {
	switch op {
	case parse.NotEq:
		c.relate(parse.Eq, a, b, no, yes)
	case parse.IsNot:
		c.relate(parse.Is, a, b, no, yes)
	case parse.NotIn:
		c.relate(parse.In, a, b, no, yes)
	case parse.Gt:
		c.relate(parse.Lt, b, a, yes, no)
	case parse.GtE:
		c.relate(parse.LtE, b, a, yes, no)
	case parse.Is:
		if !same(a, none{}) && !same(b, none{}) {
			c.refuse("`is` with anything but None")
		} else if same(a, b) {
			c.jump(yes)
		}
		c.jump(no)
	case parse.In:
		t, ok := b.(tuple)
		if !ok {
			c.refuse("`in` with anything but a tuple")
		}
		for _, e := range t {
			next := c.newLabel()
			c.compare(c.number(a), ir.Eq, c.number(e), yes, next)
			c.mark(next)
		}
		c.jump(no)
	default:
		cond := map[parse.Op]ir.Cond{parse.Eq: ir.Eq, parse.Lt: ir.Lt, parse.LtE: ir.Le}[op]
		c.compare(c.number(a), cond, c.number(b), yes, no)
	}
}

// compare is exact, as in Python, even between a float and an int that no float equals.
func (c *compiler) compare(a number, cond ir.Cond, b number, yes, no *label) {
	switch {
	case c.state == nil:
	case a.kind == intKind && b.kind == intKind:
		c.branch(a.i, cond, b.i, yes, no)
	case a.kind == floatKind && b.kind == floatKind, c.small(a), c.small(b):
		c.branch(c.float(a), cond, c.float(b), yes, no)
	case a.kind == mixedKind:
		c.split(a, func(a number) { c.compare(a, cond, b, yes, no) })
	case b.kind == mixedKind:
		c.split(b, func(b number) { c.compare(a, cond, b, yes, no) })
	default:
		// Rounding the int keeps the order, unless it makes the two equal.
		x, y, differ, equal := c.float(a), c.float(b), c.newLabel(), c.newLabel()
		c.branch(x, ir.Eq, y, equal, differ)
		c.arm(equal, func() { c.branch(c.truncate(a), cond, c.truncate(b), yes, no) })
		c.arm(differ, func() { c.branch(x, cond, y, yes, no) })
	}
}

// small reports whether n is a constant in the range where every int is a float too.
func (c *compiler) small(n number) bool {
	if v, ok := c.known(n.f); ok {
		return math.Abs(v.Float()) < 0x1p53
	}
	v, ok := c.known(n.i)
	return ok && math.Abs(float64(v.Int())) < 0x1p53
}
