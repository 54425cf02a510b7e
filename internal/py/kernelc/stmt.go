package kernelc

import (
	"maps"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// at makes n the place of what is compiled next, and returns the undoing of that.
// The prelude's code takes the place of its caller.
func (c *compiler) at(n parse.Node) (restore func()) {
	before := c.place
	if !c.frame.builtin {
		c.place = c.frame.placeOf(n)
	}
	return func() { c.place = before }
}

func (c *compiler) block(body []parse.Stmt) {
	for _, s := range body {
		c.attempt(func() {
			c.at(s)
			c.stmt(s)
		})
	}
}

func (c *compiler) stmt(s parse.Stmt) {
	switch s := s.(type) {
	case *parse.Pass, *parse.Global, *parse.Nonlocal:
	case *parse.ExprStmt:
		c.discard(s.Value)
	case *parse.Assign:
		x := c.expr(s.Value)
		if len(s.Targets) > 1 {
			x = c.detach(x)
		}
		for _, target := range s.Targets {
			c.assignTo(target, x)
		}
	case *parse.AnnAssign:
		if s.Value != nil {
			c.assignTo(s.Target, c.expr(s.Value))
		}
	case *parse.AugAssign:
		c.augment(s)
	case *parse.If:
		yes, no, end := c.newLabel(), c.newLabel(), c.newLabel()
		c.test(s.Test, yes, no)
		c.mark(yes)
		c.block(s.Body)
		c.jump(end)
		c.mark(no)
		c.block(s.Else)
		c.mark(end)
	case *parse.While:
		c.while(s)
	case *parse.For:
		c.forRange(s)
	case *parse.Break:
		c.jump(c.frame.loop.exit)
	case *parse.Continue:
		c.jump(c.frame.loop.next)
	case *parse.Return:
		if s.Value == nil {
			c.deliver(c.frame.result, none{})
		} else {
			c.deliver(c.frame.result, c.expr(s.Value))
		}
	case *parse.Assert:
		ok, bad := c.newLabel(), c.newLabel()
		c.test(s.Test, ok, bad)
		c.arm(bad, func() { c.fail(ir.Error{Class: "AssertionError", Message: c.message(s.Msg, "an assertion failed")}) })
		c.mark(ok)
	case *parse.Raise:
		c.raise(s)
	default:
		c.refuse("%s", construct(s))
	}
}

// discard compiles an expression statement: a docstring, or a call whose result may be None.
func (c *compiler) discard(e parse.Expr) {
	switch e := e.(type) {
	case *parse.Constant:
	case *parse.Call:
		c.call(e, false)
	default:
		c.expr(e)
	}
}

func (c *compiler) assignTo(target parse.Expr, x value) {
	defer c.at(target)()
	switch target := target.(type) {
	case *parse.Name:
		c.assign(c.local(target), x)
	case *parse.Subscript:
		v, index := c.element(c.expr(target.Value), target.Index)
		c.store(v, index, c.number(x))
	case *parse.Tuple:
		t, ok := c.detach(x).(tuple)
		if !ok {
			c.refuse("unpacking %s", x.describe())
		}
		for _, e := range target.Elts {
			if _, ok := e.(*parse.Starred); ok {
				c.refuse("%s", construct(e))
			}
		}
		if len(t) != len(target.Elts) {
			c.reject(object.ValueError, "cannot unpack %d values into %d", len(t), len(target.Elts))
		}
		for k, e := range target.Elts {
			c.assignTo(e, t[k])
		}
	case *parse.Attribute:
		c.refuse("assigning to an attribute")
	default:
		c.refuse("%s", construct(target))
	}
}

// local returns the variable that an assignment to name writes.
func (c *compiler) local(name *parse.Name) *variable {
	v := c.frame.locals[name.ID]
	if v == nil {
		c.refuse("assigning to the outer variable `%s`; write to a view instead", name.ID)
	}
	return v
}

func (c *compiler) augment(s *parse.AugAssign) {
	target, ok := s.Target.(*parse.Subscript)
	if !ok {
		c.assignTo(s.Target, c.binary(s.Op, c.operand(s.Target), c.operand(s.Value)))
		return
	}
	v, index := c.element(c.expr(target.Value), target.Index)
	c.store(v, index, c.binary(s.Op, c.load(v, index), c.operand(s.Value)))
}

// raise compiles `raise Class` and `raise Class("text")` as faults.
func (c *compiler) raise(s *parse.Raise) {
	class, text := s.Exc, parse.Expr(nil)
	if call, ok := class.(*parse.Call); ok && len(call.Args) <= 1 && len(call.Keywords) == 0 {
		if class = call.Func; len(call.Args) == 1 {
			text = call.Args[0]
		}
	}
	name, ok := class.(*parse.Name)
	if !ok || s.Cause != nil {
		c.refuse(`this form of raise; write raise Name("text")`)
	}
	c.fail(ir.Error{Class: name.ID, Message: c.message(text, name.ID+" was raised")})
}

func (c *compiler) message(e parse.Expr, otherwise string) string {
	if e == nil {
		return otherwise
	}
	if literal, ok := e.(*parse.Constant); ok {
		if text, ok := literal.Value.(string); ok {
			return text
		}
	}
	c.refuse("a message other than a plain string")
	return ""
}

// A loop holds the targets of continue and break.
type loop struct{ next, exit *label }

// repeat compiles a loop whose test is at the bottom, where again jumps to head
// or to done. A turn may change what is known of the variables at the head, so
// the loop is compiled anew until it does not.
func (c *compiler) repeat(exit, done *label, body func(), again func(head *label)) {
	outer, start := c.frame.loop, len(c.kernel.Code)
	for c.state != nil {
		entry, head := maps.Clone(c.state), c.newLabel()
		c.frame.loop = loop{next: c.newLabel(), exit: exit}
		c.mark(head)
		c.attempt(body)
		c.arm(c.frame.loop.next, func() { again(head) })
		c.jump(done)
		if wider := merge(maps.Clone(entry), head.state); !entry.covers(wider) {
			c.kernel.Code, c.state = c.kernel.Code[:start], wider
		}
	}
	c.frame.loop = outer
}

// covers reports whether wider says nothing new of the variables that s knows.
func (s state) covers(wider state) bool {
	for v, b := range s {
		if w := wider[v]; w.kind != b.kind || w.length != b.length || (w.value == nil) != (b.value == nil) {
			return false
		}
	}
	return true
}

func (c *compiler) while(s *parse.While) {
	enter, done, exit := c.newLabel(), c.newLabel(), c.newLabel()
	c.test(s.Test, enter, done)
	c.mark(enter)
	c.repeat(exit, done, func() { c.block(s.Body) }, func(head *label) { c.test(s.Test, head, done) })
	c.mark(done)
	c.block(s.Else)
	c.mark(exit)
}

func (c *compiler) forRange(s *parse.For) {
	name, ok := s.Target.(*parse.Name)
	start, step, turns := c.rangeOf(s.Iter)
	if !ok {
		c.refuse("a loop variable other than a name")
	}
	enter, done, exit := c.newLabel(), c.newLabel(), c.newLabel()
	c.branch(turns, ir.Le, c.intConst(0), done, enter)
	c.mark(enter)

	// The variable is its own counter, unless the body may change it.
	v, left := c.local(name), c.newReg(false)
	counter := v.home.i
	if assignedNames(s.Body)[name.ID] {
		counter = c.newReg(false)
	}
	step = c.snapshot(step)
	c.move(left, turns)
	c.move(counter, start)
	c.repeat(exit, done, func() {
		c.assign(v, intIn(counter))
		c.block(s.Body)
	}, func(head *label) {
		c.jumpWith(ir.Instr{Op: ir.Next, Dst: counter, A: left, B: step}, head)
	})
	c.mark(done)
	c.block(s.Else)
	c.mark(exit)
}

// rangeOf evaluates a call of range. A count of turns below one means none.
func (c *compiler) rangeOf(e parse.Expr) (start, step, turns ir.Reg) {
	call, ok := e.(*parse.Call)
	if !ok || !same(c.expr(call.Func), native("range")) {
		c.refuse("a for loop over anything but range(...)")
	}
	if len(call.Args) < 1 || len(call.Args) > 3 || len(call.Keywords) > 0 {
		c.reject(object.TypeError, "range takes 1 to 3 positional arguments")
	}
	var args []ir.Reg
	for _, arg := range call.Args {
		args = append(args, c.integer(c.operand(arg), "an argument of range"))
	}
	switch len(args) {
	case 1:
		return c.intConst(0), c.intConst(1), args[0]
	case 2:
		return args[0], c.intConst(1), c.compute(ir.Sub, args[1], args[0])
	}
	return args[0], args[2], c.prelude("range_turns", intIn(args[0]), intIn(args[1]), intIn(args[2])).i
}

// assignedNames returns the names that body binds, and maps those that it
// declares global or nonlocal to false.
func assignedNames(body []parse.Stmt) map[string]bool {
	names := make(map[string]bool)
	var outer []string
	parse.WalkAll(body, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Name:
			if n.Ctx != parse.Read {
				names[n.ID] = true
			}
		case *parse.Global:
			outer = append(outer, n.Names...)
		case *parse.Nonlocal:
			outer = append(outer, n.Names...)
		case *parse.FunctionDef, *parse.ClassDef, *parse.Lambda, *parse.Comprehension:
			return false
		}
		return true
	})
	for _, name := range outer {
		names[name] = false
	}
	return names
}

// construct names syntax that kernels do not have.
func construct(n parse.Node) string {
	switch n.(type) {
	case *parse.FunctionDef, *parse.Lambda:
		return "defining a function; define it outside"
	case *parse.ClassDef:
		return "a class"
	case *parse.Import, *parse.ImportFrom, *parse.Load:
		return "an import; import it outside"
	case *parse.Try:
		return "a try statement"
	case *parse.With:
		return "a with statement"
	case *parse.Match:
		return "a match statement"
	case *parse.Delete:
		return "a del statement"
	case *parse.List:
		return "a list"
	case *parse.Dict:
		return "a dict"
	case *parse.Set:
		return "a set"
	case *parse.ListComp, *parse.SetComp, *parse.DictComp:
		return "a comprehension"
	case *parse.GeneratorExp:
		return "a generator expression"
	case *parse.JoinedStr:
		return "an f-string"
	case *parse.Slice:
		return "a slice"
	case *parse.Starred:
		return "unpacking with *"
	case *parse.Yield, *parse.YieldFrom, *parse.Await:
		return "yield or await"
	}
	return "this syntax"
}
