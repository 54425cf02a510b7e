package kernelc

import (
	"math/big"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func (c *compiler) operand(e parse.Expr) number { return c.number(c.expr(e)) }

func (c *compiler) expr(e parse.Expr) value {
	defer c.at(e)()
	c.spend()
	switch e := e.(type) {
	case *parse.Constant:
		return c.literal(e.Value)
	case *parse.Name:
		return c.name(e.ID)
	case *parse.Attribute:
		return c.attribute(c.expr(e.Value), e.Attr)
	case *parse.Subscript:
		return c.subscript(e)
	case *parse.Tuple:
		t := make(tuple, len(e.Elts))
		for k, elt := range e.Elts {
			t[k] = c.expr(elt)
		}
		return t
	case *parse.NamedExpr:
		x := c.expr(e.Value)
		c.assign(c.local(e.Target), x)
		return x
	case *parse.BinOp:
		return c.binary(e.Op, c.operand(e.Left), c.operand(e.Right))
	case *parse.UnaryOp:
		if e.Op == parse.Not {
			return c.condition(e)
		}
		return c.unary(e.Op, c.operand(e.Operand))
	case *parse.Compare:
		return c.condition(e)
	case *parse.BoolOp:
		return c.shortCircuit(e)
	case *parse.IfExp:
		yes, no, result := c.newLabel(), c.newLabel(), c.newOutcome()
		c.test(e.Test, yes, no)
		c.arm(yes, func() { c.deliver(result, c.expr(e.Body)) })
		c.arm(no, func() { c.deliver(result, c.expr(e.Else)) })
		return c.collect(result)
	case *parse.Call:
		return c.call(e, true)
	}
	c.refuse("%s", construct(e))
	return nil
}

func (c *compiler) literal(v any) value {
	switch v := v.(type) {
	case nil:
		return none{}
	case bool:
		return c.boolean(v)
	case int64:
		return intIn(c.intConst(v))
	case *big.Int:
		return c.bigInt(v)
	case float64:
		return floatIn(c.floatConst(v))
	case string:
		c.refuse("a string")
	}
	c.refuse("a literal other than a real number")
	return nil
}

func (c *compiler) name(id string) value {
	v := c.frame.locals[id]
	switch {
	case v == nil && c.frame.builtin:
		return preludeName(id)
	case v == nil:
		return c.outer(c.frame.function, id)
	case c.frame.hasWalrus: // the rest of the expression may assign to it
		return c.detach(c.read(v))
	}
	return c.read(v)
}

func (c *compiler) subscript(e *parse.Subscript) value {
	x := c.expr(e.Value)
	t, ok := x.(tuple)
	if !ok {
		return c.load(c.element(x, e.Index))
	}
	index, ok := c.known(c.integer(c.operand(e.Index), "an index"))
	if n := int64(len(t)); !ok {
		c.refuse("indexing a tuple by a variable; pass a view instead")
	} else if index.Int() < -n || index.Int() >= n {
		c.reject(object.IndexError, "tuple index out of range")
	}
	return t[(int(index.Int())+len(t))%len(t)]
}

// element evaluates the index in x[index].
func (c *compiler) element(x value, index parse.Expr) (view, ir.Reg) {
	v, ok := x.(view)
	if !ok {
		c.reject(object.TypeError, "only a view can be indexed, and this is %s; pass aclx.view(ptr, dtype, n)", x.describe())
	}
	if _, ok := index.(*parse.Tuple); ok {
		c.refuse("an index of several dimensions; write x[row * width + column]")
	}
	return v, c.integer(c.operand(index), "an index")
}

func (c *compiler) load(v view, index ir.Reg) number {
	float := c.kernel.Params[v].Elem.IsFloat()
	r := c.newReg(float)
	c.emit(ir.Instr{Op: ir.Load, Dst: r, B: index, Arg: int32(v)})
	if float {
		return floatIn(r)
	}
	return intIn(r)
}

func (c *compiler) store(v view, index ir.Reg, x number) {
	var r ir.Reg
	switch elem := c.kernel.Params[v].Elem; {
	case elem.IsFloat():
		r = c.float(x)
	case elem == dtype.Bool:
		r = c.prelude("bool_", x).i
	default:
		r = c.truncate(x)
	}
	c.emit(ir.Instr{Op: ir.Store, A: r, B: index, Arg: int32(v)})
}

// shortCircuit gives the value of and or or: the operand that decides it.
func (c *compiler) shortCircuit(e *parse.BoolOp) value {
	result := c.newOutcome()
	for _, operand := range e.Values[:len(e.Values)-1] {
		c.attempt(func() {
			x, decided, undecided := c.expr(operand), c.newLabel(), c.newLabel()
			if e.Op == parse.Or {
				c.truth(x, decided, undecided)
			} else {
				c.truth(x, undecided, decided)
			}
			c.arm(decided, func() { c.deliver(result, x) })
			c.mark(undecided)
		})
	}
	c.attempt(func() { c.deliver(result, c.expr(e.Values[len(e.Values)-1])) })
	return c.collect(result)
}
