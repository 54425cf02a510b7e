package lower

// This file reads and binds variables.

import (
	"strconv"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A home is where a variable lives.
type home uint8

const (
	inLocal     home = iota // a VM variable
	inCell                  // a cell in a VM variable
	inGlobals               // the module's namespace
	inNamespace             // the mapping of a class body or of exec
)

func (l *lowerer) mangle(name string) string { return object.Mangle(l.scope.class, name) }

// locate returns the home of a mangled name.
func (l *lowerer) locate(name string) home {
	s := l.scope
	sym := s.symbol(name)
	if sym.free {
		for s = s.parent; s.symbols[name] == nil || !s.owns(s.symbols[name]); {
			s = s.parent
		}
		sym = s.symbols[name]
	}
	switch {
	case s.owns(sym) && sym.cell:
		return inCell
	case s.owns(sym):
		return inLocal
	case !sym.global && (s.kind == classScope || s.kind == moduleScope && l.Locals):
		return inNamespace
	}
	return inGlobals
}

func (l *lowerer) readName(n *parse.Name) syntax.Expr {
	name := l.mangle(n.ID)
	switch l.locate(name) {
	case inLocal:
		return l.ident(name)
	case inCell:
		if l.scope.symbols[name].free {
			return l.dot(l.ident(name), object.FreeMark+name)
		}
		return l.dot(l.ident(name), name)
	case inNamespace:
		if !l.scope.symbols[name].bound {
			l.noteRead(n)
		}
		return l.use1(Helper{Kind: NameRead, Name: name}, l.ident(object.NamespaceVar))
	}
	l.noteRead(n)
	return l.use0(Helper{Kind: Global, Name: name})
}

func (l *lowerer) noteRead(n *parse.Name) {
	if n.Start.Line > 0 {
		l.unit.Reads = append(l.unit.Reads, n)
	}
}

// ref returns a variable as a value, which a plain VM variable cannot be.
func (l *lowerer) ref(name string) syntax.Expr {
	switch name = l.mangle(name); l.locate(name) {
	case inGlobals:
		return l.helper(Helper{Kind: Global, Name: name})
	case inNamespace:
		return l.use1(Helper{Kind: NameRef, Name: name}, l.ident(object.NamespaceVar))
	}
	return l.ident(name)
}

// nameTarget returns the left side of an assignment to a variable.
func (l *lowerer) nameTarget(name string) syntax.Expr {
	if l.locate(l.mangle(name)) == inLocal {
		return l.ref(name)
	}
	return l.dot(l.ref(name), "v")
}

func (l *lowerer) bindName(name string, value syntax.Expr) {
	l.emit(l.assignment(l.nameTarget(name), value))
}

// fresh returns a name that no other has.
func (l *lowerer) fresh(stem string) string {
	l.serial++
	return stem + object.Generated + strconv.Itoa(l.serial)
}

// temp returns a new variable of the current scope. Without a cell it can be
// assigned only by a statement of the current block, and does not survive a yield.
func (l *lowerer) temp(cell bool) *parse.Name {
	sym := l.scope.symbol(l.fresh("t"))
	sym.bound, sym.temp, sym.cell = true, true, cell
	return &parse.Name{ID: sym.name}
}

// keep evaluates x now, and returns a variable that holds it.
func (l *lowerer) keep(x syntax.Expr) *parse.Name {
	t := l.temp(false)
	l.bindName(t.ID, x)
	return t
}

// makeCells emits the start of a scope's function, once its body is lowered.
func (l *lowerer) makeCells() {
	for _, sym := range l.scope.order {
		switch {
		case !sym.cell || !l.scope.owns(sym):
		case sym.param:
			l.emit(l.assignment(l.ident(sym.name), l.use1(Helper{Kind: NewCell}, l.ident(sym.name))))
		default:
			l.emit(l.assignment(l.ident(sym.name), l.use0(Helper{Kind: NoValue})))
		}
	}
}
