// Package vm runs lowered code. It makes the helpers that package lower
// describes, and hands them to the Starlark VM with the program.
//
//	vm.go         running a unit, and the shapes that helpers take
//	variable.go   globals, cells and class namespaces
//	operator.go   operators, attributes and subscripts
//	display.go    constants, displays, f-strings, unpacking and loops
//	call.go       calls and definitions
//	control.go    try, with, raise and assert; group.go has except*
//	generator.go  generators
//	match.go      patterns
//	module.go     imports
//	count.go      counting references
//	fuse.go       making one helper of a whole expression, which formula.go evaluates
package vm

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

type (
	value = object.Value
	tuple = object.Tuple
)

// A Host provides what lowered code needs from outside its module.
type Host interface {
	// Builtin returns what a name that is not a global means, or nil.
	Builtin(name string) (object.Value, error)
	// Undefined returns the error of reading a name that means nothing.
	Undefined(globals *object.Namespace, name string) error

	// Import returns the module of a dotted name, which has level leading dots.
	Import(globals *object.Namespace, name string, level int) (object.Value, error)
	// ImportFrom returns an attribute or a submodule of module.
	ImportFrom(module object.Value, name string) (object.Value, error)
	// Load returns the module of a load statement in the file from.
	Load(from, name string) (object.Value, error)
}

// A linker makes the helpers of one unit.
type linker struct {
	m       *object.Machine
	host    Host
	globals *object.Namespace
	file    string
}

// Run runs a unit, and uses it up. locals is the mapping
// that [lower.Options.Locals] calls for, or nil.
func Run(m *object.Machine, host Host, unit *lower.Unit, globals *object.Namespace, locals object.Value) (object.Value, error) {
	k := &linker{m, host, globals, unit.Entry.Def.Filename()}
	// No other thread runs between a fused load and the counting of its reference.
	entry, err := k.compile(unit, m.Counting())
	if err != nil {
		return nil, err
	}
	var args tuple
	if locals != nil {
		args = tuple{locals}
	}
	return m.Run(entry, args)
}

// compile returns a unit's entry, which is hot if it may run many times.
func (k *linker) compile(unit *lower.Unit, hot bool) (*starlark.Function, error) {
	if len(unit.Problems) > 0 {
		return nil, object.SourceError(unit.Problems[0])
	}
	f := &fuser{m: k.m, helpers: make(tuple, len(unit.Helpers))}
	for i, h := range unit.Helpers {
		f.helpers[i] = k.link(h)
	}
	f.def(unit.Entry, hot)
	predeclared := starlark.StringDict{helperTable: f.helpers, object.GlobalsKey: k.globals}
	program, err := starlark.FileProgram(programOf(unit.Entry, len(f.helpers)), predeclared.Has)
	if err != nil {
		return nil, fmt.Errorf("internal error in lowered code: %w", err)
	}
	f.locateSlots()
	defined, err := k.m.Load(program, predeclared)
	if err != nil {
		return nil, err
	}
	return defined[unit.Entry.Name.Name].(*starlark.Function), nil
}

const helperTable = object.Generated + "helpers"

// programOf returns a program that defines entry, after unpacking the predeclared
// helpers into VM globals, which are much quicker to read.
func programOf(entry *syntax.DefStmt, helpers int) *syntax.File {
	pos := entry.Def
	names := &syntax.TupleExpr{Lparen: pos, Rparen: pos}
	for i := range helpers {
		names.List = append(names.List, &syntax.Ident{NamePos: pos, Name: lower.HelperName(i)})
	}
	unpack := &syntax.AssignStmt{OpPos: pos, Op: syntax.EQ, LHS: names, RHS: &syntax.Ident{NamePos: pos, Name: helperTable}}
	return &syntax.File{Path: pos.Filename(), Stmts: []syntax.Stmt{unpack, entry}, Options: &syntax.FileOptions{While: true, Recursion: true}}
}

func (k *linker) link(h lower.Helper) value {
	switch {
	case h.Kind < lower.Unary:
		return k.variable(h)
	case h.Kind < lower.List:
		return k.operator(h)
	case h.Kind < lower.Call:
		return k.display(h)
	case h.Kind < lower.Signal:
		return k.call(h)
	case h.Kind < lower.Import:
		return k.control(h)
	case h.Kind < lower.Begin:
		return k.module(h)
	}
	return k.count(h)
}

// nullary is a helper used as +H.
type nullary struct {
	object.Base
	fn func() (value, error)
}

func newNullary(fn func() (value, error)) value { return &nullary{fn: fn} }

func (h *nullary) Unary(syntax.Token) (value, error) { return h.fn() }

// unary is a helper used as H[x].
type unary struct {
	object.Base
	fn func(x value) (value, error)
}

func newUnary(fn func(x value) (value, error)) value { return &unary{fn: fn} }

func (h *unary) Get(x value) (value, bool, error) {
	result, err := h.fn(x)
	return result, true, err
}

// binary is a helper used as x + H[y]. H[y] leaves y in a register and is H
// itself, which the VM then asks to be added to x.
type binary struct {
	object.Base
	right *value
	fn    func(x, y value) (value, error)
}

func (k *linker) newBinary(h lower.Helper, fn func(x, y value) (value, error)) value {
	if h.Right != nil {
		return &section{right: constant(h.Right), fn: fn}
	}
	return &binary{right: &k.m.Registers[1], fn: fn}
}

func (h *binary) Get(y value) (value, bool, error) {
	*h.right = y
	return h, true, nil
}

func (h *binary) Binary(_ syntax.Token, x value, _ starlark.Side) (value, error) {
	return h.fn(x, *h.right)
}

func (h *binary) function() func(x, y value) (value, error) { return h.fn }

// section is a binary whose right operand is a constant, used as H[x].
type section struct {
	object.Base
	right value
	fn    func(x, y value) (value, error)
}

func (h *section) Get(x value) (value, bool, error) {
	result, err := h.fn(x, h.right)
	return result, true, err
}
