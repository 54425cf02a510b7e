// Package kernelc compiles a script's function to the IR of package ir.
//
// The rule is Python's result or a loud failure, never a third thing. Three
// choices follow from it:
//
//   - Types are inferred along the flow of control. A number that may be an int
//     or a float, such as a sum that starts from 0, carries a tag.
//   - Integer arithmetic faults when it leaves 64 bits, unless the optimiser
//     proves that only the low bits matter.
//   - Globals are compiled in as constants, and looked at again at each launch.
//
// Helpers are expanded in place, and so are the operators and built-in functions
// in prelude.py. The compiler aims for simple code, not good code, and leaves it
// to the optimiser to drop what is not needed.
//
//	script.go    the script's values: the only file that knows the interpreter
//	stmt.go      statements and loops
//	expr.go      expressions, with arith.go and compare.go
//	call.go      helpers; native.go has the built-in functions
//	value.go     what an expression means; variable.go, what a name does
//	emit.go      registers, labels and instructions
//	optimize.go  the passes over finished code
package kernelc

import (
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
)

// Compile returns the function fn compiled for arguments like params, of which it
// reads only View and Elem. It compiles again only if a global that fn uses has
// changed. Its errors are ready for the script, and name the kernel's line.
func Compile(m *object.Machine, fn object.Value, params []ir.Param) (*ir.Kernel, error) {
	f, ok := calleeOf(fn)
	if !ok || m == nil {
		return nil, object.TypeError.Errorf("a kernel must be a def, lambda or method of an aclsh script, not %s", object.TypeName(fn))
	}
	cache := object.State[cache](m)
	for _, entry := range cache.byFunction[f] {
		if slices.EqualFunc(entry.kernel.Params, params, sameType) && entry.script.unchanged() {
			return entry.kernel, nil
		}
	}
	entry, err := compile(m, f, params)
	if err != nil {
		return nil, err
	}
	if cache.added%cacheSize == 0 {
		cache.byFunction = make(map[callee][]compiled)
	}
	cache.added++
	cache.byFunction[f] = append(cache.byFunction[f], entry)
	return entry.kernel, nil
}

// A cache holds one interpreter's compiled kernels.
type cache struct {
	byFunction map[callee][]compiled
	added      int
}

type compiled struct {
	kernel *ir.Kernel
	script script
}

// cacheSize bounds what a script keeps alive by making kernels in a loop.
const cacheSize = 256

func sameType(a, b ir.Param) bool { return a.View == b.View && a.Elem == b.Elem }

func compile(m *object.Machine, fn callee, params []ir.Param) (_ compiled, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	c := &compiler{
		kernel: &ir.Kernel{},
		script: script{m, make(map[*object.Function]*function), make(map[question]object.Value)},
		state:  make(state),
		consts: make(map[ir.Register]ir.Reg),
		places: make(map[site.Frame]int32),
	}
	f, self := c.script.resolve(fn)
	c.kernel.Name, c.place = f.name, f.placeOf(f.node)
	c.inline(f, append(self, c.declare(f, len(self), params)...), nil, false)
	c.state = make(state) // the code ends in Return even if no path gets there
	c.emit(ir.Instr{Op: ir.Return})
	c.finish()
	return compiled{c.kernel, c.script}, nil
}

// declare gives i and the launch's arguments their registers. They follow
// bound parameters of f, which is one for a method.
func (c *compiler) declare(f *function, bound int, params []ir.Param) []value {
	declared, _ := f.parts()
	named := slices.Concat(declared.PosOnly, declared.Args)
	args := []value{intIn(c.newReg(false))}
	for p, param := range params {
		name := fmt.Sprintf("argument %d", p+1)
		if at := bound + 1 + p; at < len(named) {
			name = named[at].Name
		}
		c.kernel.Params = append(c.kernel.Params, ir.Param{Name: name, View: param.View, Elem: param.Elem})
		switch r := c.newReg(!param.View && param.Elem.IsFloat()); {
		case param.View:
			args = append(args, view(p))
		case param.Elem.IsFloat():
			args = append(args, floatIn(r))
		default:
			args = append(args, intIn(r))
		}
	}
	return args
}
