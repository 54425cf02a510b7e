package object

// This file reads the running script's call stack.

import (
	"iter"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// Generated marks the names that lowering invents, which no script can spell.
// The VM function of f is called like "f$1". One called like "$f$2" is a block of f,
// such as a try statement's body.
const Generated = "$"

// GlobalsKey is where a lowered program's predeclared table holds its [Namespace].
const GlobalsKey = Generated + "globals"

// LibraryFile returns the file name of a module that ships inside aclsh.
func LibraryFile(module string) string { return libraryPrefix + module + ">" }

// IsLibraryFile reports whether a name came from LibraryFile.
func IsLibraryFile(name string) bool { return strings.HasPrefix(name, libraryPrefix) }

const libraryPrefix = "<frozen "

// siteCache spares Site the table's string hashing.
type siteCache [256]struct {
	key siteKey
	id  site.ID
}

type siteKey struct {
	caller       site.ID
	line         int32
	file, vmName string
}

// Site returns the ID of the running script's call stack, without library
// frames. m may be nil.
func (m *Machine) Site() site.ID {
	if m == nil {
		return 0
	}
	vm := m.Thread().vm
	// The callers of a call cannot move until it ends, so its frame keeps a note of their site.
	var id site.ID
	depth := 0
	for ; depth < vm.CallStackDepth()-1; depth++ {
		if noteOffset != 0 {
			if note := *noteOf(vm.DebugFrame(depth)); note < 0 {
				id = site.ID(^note)
				break
			}
		}
	}
	var pending starlark.DebugFrame // a frame whose line a block may yet replace
	var name string
	for depth = min(depth, vm.CallStackDepth()-1); depth >= 0; depth-- {
		frame := vm.DebugFrame(depth)
		fn, ok := frame.Callable().(*starlark.Function)
		if !ok {
			continue
		}
		next := fn.Name()
		if pending != nil && !strings.HasPrefix(next, Generated) {
			if id = m.intern(id, pending, name); noteOffset != 0 && *noteOf(frame) == 0 {
				*noteOf(frame) = ^int64(id)
			}
		}
		pending, name = frame, next
	}
	if pending != nil {
		id = m.intern(id, pending, name)
	}
	return id
}

func (m *Machine) intern(caller site.ID, at starlark.DebugFrame, vmName string) site.ID {
	pos := at.Position()
	key := siteKey{caller, pos.Line, pos.Filename(), vmName}
	slot := &m.sites[uint8(uint32(caller)*31+uint32(pos.Line))]
	if slot.key == key {
		return slot.id
	}
	slot.key, slot.id = key, caller
	if frame := frameAt(vmName, pos); !m.hides(frame, caller != 0) {
		if frame.Func == "<module>" {
			frame.Func = ""
		}
		slot.id = m.Sites.Intern(caller, site.Frame{File: frame.File, Line: frame.Line, Func: frame.Func})
	}
	return slot.id
}

// hides reports whether sites and names leave a frame out. One that forwards a call
// stays if there is no caller to show in its place.
func (m *Machine) hides(frame Frame, hasCaller bool) bool {
	return IsLibraryFile(frame.File) || hasCaller && m.Forwards != nil && m.Forwards(frame.File, frame.Line)
}

// ShownCalls ranges over the calls that Site has, innermost first.
func (m *Machine) ShownCalls(yield func(*Call) bool) {
	var held *Call // until it is known whether it has a caller
	for call := range m.Calls() {
		if IsLibraryFile(call.File) {
			continue
		}
		if held != nil && !m.hides(held.Frame, true) && !yield(held) {
			return
		}
		held = call
	}
	if held != nil {
		yield(held)
	}
}

// A Call is a script function, class body or module that is running.
type Call struct {
	Frame
	Globals *Namespace

	parts []starlark.DebugFrame // its blocks, innermost first, then itself
}

// Calls ranges over the current thread's calls, innermost first. Each is valid
// until the script goes on.
func (m *Machine) Calls() iter.Seq[*Call] { return m.Thread().calls }

func (t *Thread) calls(yield func(*Call) bool) {
	var call *Call
	for depth := range t.vm.CallStackDepth() {
		frame := t.vm.DebugFrame(depth)
		fn, ok := frame.Callable().(*starlark.Function)
		if !ok {
			continue
		}
		globals, ok := fn.Module().Predeclared()[GlobalsKey].(*Namespace)
		if !ok {
			continue
		}
		if call == nil {
			call = &Call{Frame: frameAt(fn.Name(), frame.Position()), Globals: globals}
		}
		call.parts = append(call.parts, frame)
		if !strings.HasPrefix(fn.Name(), Generated) {
			if !yield(call) {
				return
			}
			call = nil
		}
	}
}

// Caller returns the innermost call, or nil if no script is running.
func (m *Machine) Caller() *Call {
	for call := range m.Calls() {
		return call
	}
	return nil
}

// NamespaceVar is the VM variable that holds the mapping in which a class body,
// or code under exec, binds its names.
const NamespaceVar = Generated + "ns"

// Namespace returns the call's [NamespaceVar], or nil.
func (c *Call) Namespace() Value {
	if frame := c.parts[len(c.parts)-1]; frame.NumLocals() > 0 {
		if binding, v := frame.Local(0); binding.Name == NamespaceVar {
			return CellValue(v)
		}
	}
	return nil
}

// Locals ranges over the call's bound local variables, and those of enclosing
// functions that it uses. A module has none.
func (c *Call) Locals(yield func(string, Value) bool) {
	frame := c.parts[len(c.parts)-1]
	visit := func(b starlark.Binding, v Value) bool {
		v = CellValue(v)
		return v == nil || strings.Contains(b.Name, Generated) || yield(b.Name, v)
	}
	for i := range frame.NumLocals() {
		if !visit(frame.Local(i)) {
			return
		}
	}
	fn := frame.Callable().(*starlark.Function)
	for i := range fn.NumFreeVars() {
		if !visit(fn.FreeVar(i)) {
			return
		}
	}
}

// HasParam reports whether a local variable is one of the call's parameters.
func (c *Call) HasParam(name string) bool {
	fn := c.parts[len(c.parts)-1].Callable().(*starlark.Function)
	for i := range fn.NumParams() {
		if param, _ := fn.Param(i); param == name {
			return true
		}
	}
	return false
}

// Visible ranges over the call's locals, and the globals that they do not hide.
func (c *Call) Visible(yield func(string, Value) bool) {
	hidden := make(map[string]bool)
	for name, v := range c.Locals {
		if hidden[name] = true; !yield(name, v) {
			return
		}
	}
	for _, name := range c.Globals.Names() {
		if !hidden[name] && !yield(name, c.Globals.Get(name)) {
			return
		}
	}
}

// Variables ranges over the script's variables, for naming a value in a message:
// the locals of each call from the innermost out, then the globals of those
// calls and of the main module. It runs no script code. m may be nil.
func (m *Machine) Variables(yield func(name string, v Value) bool) {
	if m == nil {
		return
	}
	var modules []*Namespace
	for call := range m.ShownCalls {
		for name, v := range call.Locals {
			if !yield(name, v) {
				return
			}
		}
		modules = append(modules, call.Globals)
	}
	if main := m.Loaded("__main__"); main != nil {
		modules = append(modules, main.Vars)
	}
	seen := make(map[*Namespace]bool)
	for _, globals := range modules {
		if seen[globals] {
			continue
		}
		seen[globals] = true
		for _, name := range globals.Names() {
			if !yield(name, globals.Get(name)) {
				return
			}
		}
	}
}
