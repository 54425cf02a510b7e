// Package pyacl binds the runtime to scripts, as the modules acl, acl.rt,
// acl.util, acl.media and aclx.
//
// Every function is one row of a table that gives its parameters, results,
// documentation and supporting products beside its code, so calls, help,
// `aclsh explain` and docs/functions.md cannot drift apart. The runtime judges
// pointers, handles and sizes. This package converts arguments as the vendor's
// binding does, shapes results, and keeps the state that only the library layer has.
//
//	table.go      the row type and the list of groups
//	call.go       one call, with argument.go; errors.go and fault.go handle failure
//	host.go       what differs between aclsh's interpreter and a stock one (stock.go)
//	missing.go    names that do not exist, and why
//	reference.go  the table as text
//	storage.go    addresses for bytes and arrays; temporary.go and escape.go spot those that dangle
//
// The remaining files each hold a group of the table.
package pyacl

import (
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
	sys     *runtime.System
	rt      bridge.Runtime
	faults  []Fault
	modules map[string]*object.Module

	library      library
	options      map[option]uint64
	attributes   map[attribute]uint64
	buffers      registry[dataBuffer]
	exceptions   registry[runtime.Exception]
	unpinHandler func() // of the exception callback
	lastErrors   map[runtime.Thread]*lastError
	threads      map[runtime.Thread]*thread
	started      int // threads, so far
	addresses    addresses
	clockWatch   clockWatch
}

// New returns bindings to sys. The caller sets the runtime's hooks, and must
// include [Bindings.Releasing] among them.
func New(sys *runtime.System, faults ...Fault) *Bindings {
	return &Bindings{
		sys: sys, rt: bridge.Of(sys), faults: faults,
		options:    map[option]uint64{},
		attributes: map[attribute]uint64{},
		buffers:    newRegistry[dataBuffer](firstBuffer),
		exceptions: newRegistry[runtime.Exception](firstException),
		lastErrors: map[runtime.Thread]*lastError{},
		threads:    map[runtime.Thread]*thread{},
	}
}

// ModuleNames lists the modules, parents first.
func ModuleNames() []string { return []string{"acl", "acl.rt", "acl.util", "acl.media", "aclx"} }

// Module returns the module with this dotted name, or nil.
func (b *Bindings) Module(name string) *object.Module {
	if b.modules == nil {
		b.modules = b.newModules(b.pythonFunction)
	}
	return b.modules[name]
}

func (b *Bindings) newModules(wrap func(*function) Value) map[string]*object.Module {
	modules := map[string]*object.Module{}
	for _, name := range ModuleNames() {
		module := object.NewModule(name)
		module.Set("__doc__", Str(moduleDoc(name)))
		module.Missing = func(attr string) (Value, error) { return nil, missing(name, attr) }
		modules[name] = module
		if parent, base := split(name); parent != "" {
			modules[parent].Set(base, module)
		}
	}
	for f := range functions() {
		if module, base := split(f.name); module != "" {
			modules[module].Set(base, wrap(f))
		}
	}
	for _, c := range extensionConstants {
		modules["aclx"].Set(c.Name, integer(c.Value))
	}
	return modules
}

func (b *Bindings) pythonFunction(f *function) Value {
	bound := b.bind(f)
	_, base := split(f.name)
	builtin := object.NewBuiltin(base, func(m *object.Machine, args Tuple, kwargs object.Kwargs) (Value, error) {
		return bound.invoke(pythonHost{m}, m, args, len(kwargs))
	})
	builtin.Doc, builtin.BorrowsArgs = f.help, true
	return builtin
}

// Predeclared returns the value of a name that scripts can use without defining
// it, so that snippets from the manual run, or else nil. Strict mode has none.
func (b *Bindings) Predeclared(name string) (Value, error) {
	switch {
	case b.rt.Strict():
		return nil, nil
	case name == "acl", name == "aclx":
		return b.Module(name), nil
	}
	if value, ok := constant(name); ok {
		return integer(value), nil
	}
	if f := find(name); f != nil {
		return b.pythonFunction(f), nil
	}
	return nil, nil
}

// PredeclaredNames lists the names that [Bindings.Predeclared] knows outside strict mode.
func PredeclaredNames() []string {
	names := []string{"acl", "aclx"}
	for _, f := range fileFunctions {
		names = append(names, f.name)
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
