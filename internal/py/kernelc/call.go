package kernelc

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A function is a kernel, a helper or part of the prelude.
type function struct {
	name, file string
	node       parse.Node // a FunctionDef or a Lambda
	builtin    bool       // it is in the prelude
	source     *object.Function
}

func (f *function) describe() string { return "the function " + f.name }

func (f *function) placeOf(n parse.Node) site.Frame {
	return site.Frame{File: f.file, Line: int(n.Range().Start.Line), Func: f.name}
}

func (f *function) parts() (*parse.Arguments, []parse.Stmt) {
	if l, ok := f.node.(*parse.Lambda); ok {
		return l.Args, []parse.Stmt{&parse.Return{Span: l.Body.Range(), Value: l.Body}}
	}
	def := f.node.(*parse.FunctionDef)
	return def.Args, def.Body
}

// A frame is one call, whose function is compiled in place.
type frame struct {
	*function
	caller    *frame
	locals    map[string]*variable
	hasWalrus bool
	loop      loop
	result    outcome
}

// maxDepth bounds a chain of helpers, which closures could otherwise make endless.
const maxDepth = 200

// call compiles a call. Unless its result is wanted, it may return nil.
func (c *compiler) call(e *parse.Call, wanted bool) value {
	target := c.expr(e.Func)
	if n, ok := target.(native); ok && !n.known() {
		c.refuse("calling `%s`", string(n))
	}
	if same(target, native("float")) && len(e.Args) == 1 {
		if v, ok := floatWord(e.Args[0]); ok {
			return floatIn(c.floatConst(v))
		}
	}
	var args []value
	for _, arg := range e.Args {
		args = append(args, c.expr(arg))
	}
	keywords := make(map[string]value)
	for _, k := range e.Keywords {
		if k.Name == "" {
			c.refuse("unpacking with **")
		}
		keywords[k.Name] = c.expr(k.Value)
	}
	switch target := target.(type) {
	case callee:
		f, self := c.script.resolve(target)
		return c.inline(f, append(self, args...), keywords, wanted)
	case *function:
		return c.inline(target, args, keywords, wanted)
	case native:
		return c.callNative(target, args, keywords)
	}
	c.refuse("calling %s", target.describe())
	return nil
}

// floatWord reads the argument of float("inf") and its kin.
func floatWord(e parse.Expr) (float64, bool) {
	literal, ok := e.(*parse.Constant)
	if !ok {
		return 0, false
	}
	text, _ := literal.Value.(string)
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && (math.IsInf(v, 0) || math.IsNaN(v))
}

func (c *compiler) inline(f *function, args []value, keywords map[string]value, wanted bool) value {
	depth := 0
	for fr := c.frame; fr != nil; fr = fr.caller {
		if depth++; fr.function == f || depth > maxDepth {
			c.refuse("recursion (of `%s`)", f.name)
		}
	}
	fr := c.enter(f, c.bind(f, args, keywords))
	_, body := f.parts()
	last := c.blockUpToReturn(body)
	c.frame = fr.caller
	if fr.result.end.state != nil || c.state == nil { // it has other returns, or none
		c.deliver(fr.result, last)
		if c.mark(fr.result.end); wanted {
			last = c.read(fr.result.variable)
		}
	}
	c.forget(fr.result.variable)
	for _, v := range fr.locals {
		c.forget(v)
	}
	return last
}

// blockUpToReturn compiles a function's body and gives the value that its end returns.
func (c *compiler) blockUpToReturn(body []parse.Stmt) (x value) {
	last, ok := body[len(body)-1].(*parse.Return)
	if !ok || last.Value == nil {
		c.block(body)
		return none{}
	}
	c.block(body[:len(body)-1])
	c.attempt(func() { x = c.expr(last.Value) })
	return x
}

// enter pushes a frame for f and gives its locals their first values.
func (c *compiler) enter(f *function, params map[string]value) *frame {
	fr := &frame{function: f, caller: c.frame, locals: make(map[string]*variable), result: c.newOutcome()}
	_, body := f.parts()
	c.frame = fr
	parse.WalkAll(body, func(n parse.Node) bool {
		switch n.(type) {
		case *parse.NamedExpr:
			fr.hasWalrus = true
		case *parse.Yield, *parse.YieldFrom: // makes a generator even where no path leads
			c.at(n)
			c.refuse("yield")
		}
		return true
	})
	names := assignedNames(body)
	for name := range params {
		names[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if !names[name] {
			continue
		}
		v := c.newVariable(name)
		fr.locals[name] = v
		c.assign(v, params[name])
		// The caller's registers cannot change during the call, so they need no copy.
		if n, ok := params[name].(number); ok && c.state != nil {
			c.state[v] = binding{kind: n.kind, value: n}
		}
	}
	return fr
}

// bind matches a call's arguments to f's parameters.
func (c *compiler) bind(f *function, args []value, keywords map[string]value) map[string]value {
	params, _ := f.parts()
	if def, ok := f.node.(*parse.FunctionDef); ok && def.Async || params.KwArg != nil {
		c.refuse("`%s`, which is async or takes **keywords,", f.name)
	}
	bound := make(map[string]value)
	positional := slices.Concat(params.PosOnly, params.Args)
	for k, p := range positional[:min(len(args), len(positional))] {
		bound[p.Name] = args[k]
	}
	if params.VarArg != nil {
		bound[params.VarArg.Name] = tuple(args[min(len(args), len(positional)):])
	} else if len(args) > len(positional) {
		c.reject(object.TypeError, "%s() takes %d positional arguments but %d were given%s", f.name, len(positional), len(args), c.launchHint())
	}
	for _, name := range slices.Sorted(maps.Keys(keywords)) {
		named := func(p *parse.Arg) bool { return p.Name == name }
		if bound[name] != nil || !slices.ContainsFunc(slices.Concat(params.Args, params.KwOnly), named) {
			c.reject(object.TypeError, "%s() got an unexpected or repeated argument '%s'", f.name, name)
		}
		bound[name] = keywords[name]
	}
	for _, p := range slices.Concat(positional, params.KwOnly) {
		if bound[p.Name] == nil {
			bound[p.Name] = c.defaultOf(f, p)
		}
	}
	return bound
}

func (c *compiler) defaultOf(f *function, p *parse.Arg) (x value) {
	if !f.builtin {
		x = c.scriptDefault(f, p.Name)
	} else if literal, ok := p.Default.(*parse.Constant); ok {
		x = c.literal(literal.Value)
	}
	if x == nil {
		c.reject(object.TypeError, "%s() is missing the argument '%s'%s", f.name, p.Name, c.launchHint())
	}
	return x
}

func (c *compiler) launchHint() string {
	if c.frame != nil {
		return ""
	}
	return " (a kernel receives i, and then the launch's arguments)"
}
