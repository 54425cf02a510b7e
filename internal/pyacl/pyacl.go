// Package pyacl offers the call table of package acl to Starlark, as the modules
// acl, acl.rt and the rest. It converts arguments and results as the vendor's
// binding does, and runs the few functions that work on script objects.
//
//	call.go         one call, with convert.go and argument.go
//	interpreter.go  what differs between aclsh's interpreter and a stock one (stock*.go)
//	environment.go  the environment as the script has left it
//	missing.go      names that do not exist, and why
//	storage.go      addresses for bytes and arrays; unwritten.go follows their unwritten bytes
//
// The remaining files hold those few functions.
package pyacl

import (
	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// The script values that the table mentions most.
type (
	Value = object.Value
	Tuple = object.Tuple
	Str   = object.Str
	Float = object.Float
)

// Bindings are the modules of one interpreter, on one System.
type Bindings struct {
	interpreter
	m       *object.Machine // nil on a stock interpreter
	caller  acl.Caller
	library *acl.Library
	sys     *runtime.System
	rt      *bridge.Doors
	strict  bool
	modules map[string]*object.Module

	threads   map[runtime.Thread]*thread
	started   int // threads, so far
	addresses addresses
}

// New returns bindings to sys. [Bindings.Attach] must follow before any is used.
func New(sys *runtime.System, faults ...acl.Fault) *Bindings {
	rt := bridge.Of(sys)
	return &Bindings{
		library: acl.New(sys, faults...), sys: sys, rt: rt, strict: rt.Wiring.Strict(),
		modules: map[string]*object.Module{}, threads: map[runtime.Thread]*thread{},
	}
}

// Library returns the state of the vendor's library.
func (b *Bindings) Library() *acl.Library { return b.library }

// Attach makes the script that m runs the System's caller.
func (b *Bindings) Attach(m *object.Machine, script bridge.Caller) {
	b.m = m
	m.OnUnwritten = func(storage *object.Storage) { b.startTracking(storage, true) }
	b.attach(ownInterpreter{m}, script, m.AddSteps)
	b.caller.Collect, b.caller.LookupEnv = m.MakeRoom, b.lookupEnv
}

// ModuleNames lists the modules, parents first.
func ModuleNames() (names []string) {
	for _, m := range acl.Modules {
		names = append(names, m.Name)
	}
	return names
}

// Module returns the module with this dotted name, or nil.
func (b *Bindings) Module(name string) *object.Module { return b.module(name, b.pythonFunction) }

// module builds a module at its first use, with wrap making each function.
func (b *Bindings) module(name string, wrap func(*acl.Func) Value) *object.Module {
	known, ok := acl.FindModule(name)
	if module := b.modules[name]; module != nil || !ok {
		return module
	}
	module := object.NewModule(name)
	b.modules[name] = module
	module.Set("__doc__", Str(known.Doc))
	for _, m := range acl.Modules {
		if parent, base := acl.Split(m.Name); parent == name {
			module.Deferred = append(module.Deferred, base)
		}
	}
	module.Missing = func(attr string) (Value, error) {
		inner := b.module(name+"."+attr, wrap)
		if inner == nil {
			return nil, missing(name, attr)
		}
		module.Set(attr, inner)
		return inner, nil
	}
	for base, f := range acl.FuncsOf(name) {
		module.Set(base, wrap(f))
	}
	if name == "aclx" {
		for _, c := range acl.ExtensionConstants {
			module.Set(c.Name, integer(c.Value))
		}
	}
	return module
}

func (b *Bindings) pythonFunction(f *acl.Func) Value {
	bound := &binding{Bindings: b, f: f}
	_, base := acl.Split(f.Name)
	builtin := object.NewBuiltin(base, func(_ *object.Machine, args Tuple, kwargs object.Kwargs) (Value, error) {
		return bound.invoke(args, len(kwargs))
	})
	builtin.Doc, builtin.BorrowsArgs = f.Help, true
	return builtin
}

// Predeclared returns the value of a name that scripts can use without defining
// it, so that snippets from the manual run, or else nil. Strict mode has none.
func (b *Bindings) Predeclared(name string) (Value, error) {
	switch {
	case b.strict:
		return nil, nil
	case name == "acl", name == "aclx":
		return b.Module(name), nil
	}
	if value, ok := constant(name); ok {
		return integer(value), nil
	}
	for bare, f := range acl.FuncsOf("") {
		if bare == name {
			return b.pythonFunction(f), nil
		}
	}
	return nil, nil
}

// PredeclaredNames lists the names that [Bindings.Predeclared] knows outside strict mode.
func PredeclaredNames() []string {
	names := []string{"acl", "aclx"}
	for name := range acl.FuncsOf("") {
		names = append(names, name)
	}
	for name := range constants {
		names = append(names, name)
	}
	return names
}

func constants(yield func(name string, value int) bool) {
	for _, enum := range explain.Enums {
		for _, c := range enum.Constants {
			if !yield(c.Name, c.Value) {
				return
			}
		}
	}
	yield("NULL", 0)
}

func constant(name string) (int, bool) {
	for known, value := range constants {
		if known == name {
			return value, true
		}
	}
	return 0, false
}
