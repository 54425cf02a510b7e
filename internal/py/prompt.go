package py

import (
	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A scope is the variables that typed code sees.
type scope struct {
	vars *object.Namespace
	// Inside a function, vars holds its locals and a copy of these globals. Were they
	// apart, as under exec, a comprehension could not see the locals.
	globals *object.Namespace
	isLocal map[string]bool
}

// EnterCaller makes Interactive, Eval, Lookup and Names work on the variables of the
// script code that is running, until the result is called. A function's locals are
// copied, since the VM has no way to set them.
func (e *Engine) EnterCaller() (leave func()) {
	outer, unpin := e.typed, func() {}
	e.typed = scope{vars: e.callerGlobals()}
	if locals, ok := object.Unwrap(e.callerLocals()).(*object.Dict); ok {
		merged := object.NewModule("")
		e.typed, unpin = scope{merged.Vars, e.typed.vars, map[string]bool{}}, e.m.Pin(merged)
		own := object.NewNamespace(locals)
		for _, name := range own.Names() {
			e.typed.vars.Set(name, own.Get(name))
			e.typed.isLocal[name] = true
		}
		e.typed.copyGlobals()
	}
	return func() {
		e.typed = outer
		unpin()
	}
}

// copyGlobals brings the copies up to date, and returns them.
func (s scope) copyGlobals() map[string]object.Value {
	copied := map[string]object.Value{}
	for _, name := range s.globals.Names() {
		if !s.isLocal[name] {
			copied[name] = s.globals.Get(name)
			s.vars.Set(name, copied[name])
		}
	}
	return copied
}

// Rebound lists the running function's variables to which typed code has given
// other values. The function does not see those.
func (e *Engine) Rebound() (names []string) {
	if call := e.m.Caller(); call != nil && e.typed.globals != nil {
		for name, v := range call.Locals {
			if typed := e.typed.vars.Get(name); typed != nil && !object.Is(typed, v) {
				names = append(names, name)
			}
		}
	}
	return names
}

// execTyped runs typed code. What it assigns, other than locals, becomes global.
func (e *Engine) execTyped(file *parse.File, mode lower.Mode) (object.Value, error) {
	s := e.typed
	if s.globals != nil {
		before := s.copyGlobals()
		defer func() {
			for _, name := range s.vars.Names() {
				if v := s.vars.Get(name); !s.isLocal[name] && (before[name] == nil || !object.Is(v, before[name])) {
					s.globals.Set(name, v)
				}
			}
		}()
	}
	return e.exec(file, lower.Options{Mode: mode}, s.vars)
}
