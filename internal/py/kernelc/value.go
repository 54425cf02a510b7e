package kernelc

import (
	"math"
	"math/big"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A value is what an expression means to the compiler. Only a number exists
// when the kernel runs; the rest must be known before that.
type value interface{ describe() string }

// A kind is a set of things that a variable or a number may be.
type kind uint8

const (
	intKind kind = 1 << iota // bools too
	floatKind
	absentKind // unassigned, or None
	tupleKind
	staticKind // a view, a function or a namespace

	mixedKind = intKind | floatKind
)

// A number is held in i or in f, by its kind. When only the run can tell which
// it is, as with a sum that starts from 0, it has mixedKind: tag then holds
// intKind or floatKind, and f holds the number as a float either way.
type number struct {
	kind      kind
	i, f, tag ir.Reg
}

type (
	view   int // an index of the kernel's Params
	tuple  []value
	none   struct{}
	native string // a function that the compiler knows, such as "math.sqrt"
)

func (n number) describe() string {
	return map[kind]string{intKind: "an int", floatKind: "a float", mixedKind: "a number"}[n.kind]
}
func (view) describe() string     { return "a view" }
func (tuple) describe() string    { return "a tuple" }
func (none) describe() string     { return "None" }
func (n native) describe() string { return "the function " + string(n) }

func intIn(r ir.Reg) number   { return number{kind: intKind, i: r} }
func floatIn(r ir.Reg) number { return number{kind: floatKind, f: r} }

// same reports whether a and b are certainly one value.
func same(a, b value) bool {
	_, isTuple := a.(tuple)
	return !isTuple && a == b
}

func (c *compiler) boolean(v bool) number {
	if v {
		return intIn(c.intConst(1))
	}
	return intIn(c.intConst(0))
}

// bigInt returns an integer constant of any size. One beyond 64 bits comes with
// an overflow, which the optimiser removes if only its low bits matter.
func (c *compiler) bigInt(v *big.Int) number {
	if v.IsInt64() {
		return intIn(c.intConst(v.Int64()))
	}
	low := new(big.Int).And(v, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	overflow := c.compute(ir.Shl, c.intConst(1), c.intConst(64))
	return intIn(c.compute(ir.Or, overflow, c.intConst(int64(low))))
}

// number checks that v is one.
func (c *compiler) number(v value) number {
	n, ok := v.(number)
	if _, isView := v.(view); isView {
		c.refuse("using a whole view as a number; index it, as in x[i]")
	} else if !ok {
		c.refuse("using %s as a number", v.describe())
	}
	return n
}

// float returns a register that holds n as a float.
func (c *compiler) float(n number) ir.Reg {
	if n.kind == intKind {
		return c.compute(ir.ToFloat, n.i, 0)
	}
	return n.f
}

// integer returns a register that holds n, which role needs to be an int.
func (c *compiler) integer(n number, role string) ir.Reg {
	problem := ir.Error{Class: "TypeError", Message: role + " must be an int, not a float"}
	switch n.kind {
	case floatKind:
		c.reject(object.TypeError, "%s", problem.Message)
	case mixedKind:
		c.require(n.tag, ir.Eq, c.intConst(int64(intKind)), problem)
	}
	return n.i
}

// truncate is Python's int(n).
func (c *compiler) truncate(n number) ir.Reg {
	return c.number(c.eachKind(n, func(n number) value {
		if n.kind == intKind {
			return n
		}
		return intIn(c.compute(ir.ToInt, 0, n.f))
	})).i
}

// split compiles body for each kind that n may have, behind a test of its tag.
// The body must end in a jump.
func (c *compiler) split(n number, body func(number)) {
	if n.kind != mixedKind {
		body(n)
		return
	}
	isInt, isFloat := c.newLabel(), c.newLabel()
	c.branch(n.tag, ir.Eq, c.intConst(int64(floatKind)), isFloat, isInt)
	c.arm(isFloat, func() { body(floatIn(n.f)) })
	c.arm(isInt, func() { body(intIn(n.i)) })
}

// eachKind is split for a body that gives a value.
func (c *compiler) eachKind(n number, body func(number) value) value {
	if n.kind != mixedKind {
		return body(n)
	}
	result := c.newOutcome()
	c.split(n, func(n number) { c.deliver(result, body(n)) })
	return c.collect(result)
}
