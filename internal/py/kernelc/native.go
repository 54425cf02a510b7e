package kernelc

import (
	_ "embed" // for the prelude
	"slices"
	"strings"
	"sync"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

//go:embed prelude.py
var preludeSource string

// preludeFunctions holds the built-in functions that are written in the kernel
// language itself. A script's abs is named abs_ there, and math.sqrt math_sqrt.
var preludeFunctions = sync.OnceValue(func() map[string]*function {
	file, err := parse.Module("prelude.py", []byte(preludeSource))
	if err != nil {
		panic(err)
	}
	functions := make(map[string]*function)
	for _, s := range file.Body {
		if def, ok := s.(*parse.FunctionDef); ok {
			name := strings.TrimSuffix(strings.Replace(def.Name, "math_", "math.", 1), "_")
			functions[def.Name] = &function{name: name, node: def, builtin: true}
		}
	}
	return functions
})

// preludeName resolves a name in the prelude.
func preludeName(id string) value {
	if f := preludeFunctions()[id]; f != nil {
		return f
	}
	return native(id)
}

func (c *compiler) prelude(name string, args ...value) number {
	return c.number(c.inline(preludeFunctions()[name], args, nil, true))
}

// written returns the prelude's version of n, or nil.
func (n native) written() *function {
	if name, ok := strings.CutPrefix(string(n), "math."); ok {
		return preludeFunctions()["math_"+name]
	}
	return preludeFunctions()[string(n)+"_"]
}

// mathFunc returns the instruction behind math.NAME, or behind the prelude's unchecked c_NAME.
func (n native) mathFunc() (ir.MathFunc, bool) {
	return ir.MathFuncNamed(strings.TrimPrefix(strings.TrimPrefix(string(n), "math."), "c_"))
}

// primitives holds the argument counts of the functions that callPrimitive compiles.
var primitives = [...]struct {
	name native
	args int
}{{"int", 1}, {"float", 1}, {"len", 1}, {"aclx.copy_async", 2}, {"is_float", 1}, {"index", 1}}

func (n native) primitiveArgs() int {
	for _, p := range primitives {
		if p.name == n {
			return p.args
		}
	}
	return 0
}

func (n native) known() bool {
	_, isMath := n.mathFunc()
	return isMath || n.written() != nil || n.primitiveArgs() > 0
}

func (c *compiler) callNative(n native, args []value, keywords map[string]value) value {
	if n == "min" || n == "max" {
		return c.fold(n, args, keywords)
	}
	f, isMath := n.mathFunc()
	want := n.primitiveArgs()
	if isMath {
		if want = 1; f.Binary() {
			want = 2
		}
	}
	switch written := n.written(); {
	case written != nil:
		if params, _ := written.parts(); len(args) > len(params.PosOnly)+len(params.Args) {
			c.refuse("%s with %d arguments", string(n), len(args))
		}
		return c.inline(written, args, keywords, true)
	case len(args) != want || len(keywords) > 0:
		c.refuse("%s with other than %d positional arguments", string(n), want)
	case isMath:
		return c.callMath(n, f, args)
	}
	return c.callPrimitive(n, args)
}

// fold compiles min or max of any number of values from the prelude's version for two.
func (c *compiler) fold(n native, args []value, keywords map[string]value) value {
	if len(args) == 1 {
		t, ok := args[0].(tuple)
		if !ok {
			c.refuse("%s of %s", string(n), args[0].describe())
		}
		args = t
	}
	if len(args) == 0 || len(keywords) > 0 {
		c.refuse("%s with keywords or with nothing to compare", string(n))
	}
	best := c.number(args[0])
	for _, x := range args[1:] {
		best = c.prelude(string(n)+"_", best, x)
	}
	return best
}

func (c *compiler) callMath(n native, f ir.MathFunc, args []value) value {
	in := ir.Instr{Op: ir.Math, Arg: int32(f), A: c.float(c.number(args[0]))}
	if f.Binary() {
		in.B = c.float(c.number(args[1]))
	}
	result := floatIn(c.result(in))
	total := []ir.MathFunc{ir.Abs, ir.Copysign, ir.Cbrt, ir.Atan, ir.Atan2, ir.Tanh, ir.Asinh, ir.Erf, ir.Erfc}
	if strings.HasPrefix(string(n), "c_") || slices.Contains(total, f) {
		return result
	}
	overflows := slices.Contains([]ir.MathFunc{ir.Exp, ir.Expm1, ir.Sinh, ir.Cosh, ir.Hypot}, f)
	return c.prelude("checked", result, args[0], args[len(args)-1], c.boolean(overflows))
}

func (c *compiler) callPrimitive(n native, args []value) value {
	switch n {
	case "int":
		return intIn(c.truncate(c.number(args[0])))
	case "float":
		return floatIn(c.float(c.number(args[0])))
	case "index":
		return intIn(c.integer(c.number(args[0]), "the argument of "+c.frame.name))
	case "is_float":
		return c.eachKind(c.number(args[0]), func(x number) value { return c.boolean(x.kind == floatKind) })
	case "len":
		if t, ok := args[0].(tuple); ok {
			return intIn(c.intConst(int64(len(t))))
		}
		return intIn(c.length(c.view(args[0], n)))
	}
	c.startCopy(c.view(args[0], n), c.view(args[1], n))
	return none{}
}

func (c *compiler) view(x value, user native) view {
	v, ok := x.(view)
	if !ok {
		c.reject(object.TypeError, "%s needs a view, not %s", string(user), x.describe())
	}
	return v
}

func (c *compiler) length(v view) ir.Reg { return ir.Reg(1 + v) }

func (c *compiler) startCopy(dst, src view) {
	bytes := func(v view) ir.Reg {
		return c.compute(ir.Mul, c.length(v), c.intConst(int64(c.kernel.Params[v].Elem.Size())))
	}
	c.require(bytes(src), ir.Le, bytes(dst), ir.Error{
		Class:   ir.IndexError,
		Message: ir.CopyPrefix + "`" + c.kernel.Params[src].Name + "` is larger than `" + c.kernel.Params[dst].Name + "`",
	})
	started := ir.Copy{Dst: int(dst), Src: int(src), Place: c.place}
	if !slices.Contains(c.kernel.Copies, started) {
		c.kernel.Copies = append(c.kernel.Copies, started)
	}
	c.emit(ir.Instr{Op: ir.StartCopy, Arg: int32(slices.Index(c.kernel.Copies, started))})
}
