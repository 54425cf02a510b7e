package lower

// This file works out which scope owns each name, and which locals need a cell.

import (
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	classScope
	functionScope
	comprehensionScope
)

// classCell is the variable by which super() finds its class.
const classCell = "__class__"

type scope struct {
	kind     scopeKind
	parent   *scope
	name     string
	qualName string
	class    string // the nearest class, whose name mangles private ones
	self     string // the first parameter, for super()

	symbols   map[string]*symbol
	order     []*symbol
	generator bool
	closure   bool // it, or a scope inside it, uses a variable of an enclosing one
	annotated bool // it needs __annotations__
	labels    int  // yields lowered so far
}

type symbol struct {
	name        string
	bound, used bool
	param       bool
	global      bool
	nonlocal    parse.Node // the declaration, or nil
	cell        bool
	free        bool // it belongs to an enclosing function
	temp        bool
	captured    bool // an inner scope uses it
	inline      bool // an expression binds it
	rebound     bool // it is a parameter that is also assigned to
	borrows     bool // it is a temporary that keeps nothing alive
}

func (s *scope) symbol(name string) *symbol {
	sym := s.symbols[name]
	if sym == nil {
		sym = &symbol{name: name}
		s.symbols[name] = sym
		s.order = append(s.order, sym)
	}
	return sym
}

// owns reports whether sym is a VM variable of s.
func (s *scope) owns(sym *symbol) bool {
	if s.kind < functionScope {
		return sym.temp
	}
	return sym.bound && !sym.global && sym.nonlocal == nil
}

// An analyzer walks one scope's part of the tree.
type analyzer struct {
	*lowerer
	scope   *scope
	inBlock bool // inside a try or with statement
}

func (l *lowerer) analyze() {
	module := &scope{kind: moduleScope, name: "<module>", symbols: make(map[string]*symbol)}
	l.scopes[l.file] = module
	parse.WalkAll(l.file.Body, analyzer{lowerer: l, scope: module}.visit)
	for _, s := range l.scopes {
		for _, sym := range s.order {
			l.resolve(s, sym)
		}
	}
}

func (l *lowerer) resolve(s *scope, sym *symbol) {
	if sym.temp {
		return
	}
	if sym.bound && (sym.global || s.kind == moduleScope) {
		l.unit.Binds[sym.name] = true
	}
	if sym.global || sym.bound && sym.nonlocal == nil {
		sym.cell = sym.cell || s.generator || l.Counted
		return
	}
	for outer := s.parent; outer != nil; outer = outer.parent {
		found := outer.symbols[sym.name]
		switch {
		case outer.kind == classScope && sym.name == classCell:
			found = outer.symbol(classCell)
			found.temp = true
		case found == nil || outer.kind < functionScope:
			continue
		case found.global:
			outer = l.scopes[l.file] // ends the search
			continue
		case !outer.owns(found):
			continue
		}
		// The VM's own closures can share a parameter that never changes.
		found.cell = found.cell || !found.param || found.rebound || sym.nonlocal != nil
		found.captured, sym.free = true, true
		for ; s != outer; s = s.parent {
			s.closure = true
		}
		return
	}
	if sym.nonlocal != nil {
		l.errorf(sym.nonlocal, "no binding for nonlocal '%s' found", sym.name)
	}
}

func (a analyzer) enter(n parse.Node, kind scopeKind, name string) analyzer {
	outer := a.scope
	s := &scope{kind: kind, parent: outer, name: name, qualName: name, class: outer.class, symbols: make(map[string]*symbol)}
	switch sym := outer.symbols[a.mangle(name)]; {
	case sym != nil && sym.global:
	case outer.kind == functionScope:
		s.qualName = outer.qualName + ".<locals>." + name
	case outer.kind != moduleScope:
		s.qualName = outer.qualName + "." + name
	}
	if kind == classScope {
		s.class = name
	}
	a.scopes[n] = s
	return analyzer{lowerer: a.lowerer, scope: s}
}

func (a analyzer) mangle(name string) string { return object.Mangle(a.scope.class, name) }

// bind notes a binding. One that is not a plain assignment statement needs a cell.
func (a analyzer) bind(name string, cell bool) *symbol {
	sym := a.scope.symbol(a.mangle(name))
	sym.bound, sym.rebound = true, sym.param
	sym.cell = sym.cell || cell || a.inBlock
	return sym
}

func (a analyzer) capture(name string) {
	if name != "" {
		a.bind(name, true)
	}
}

func (a analyzer) visit(n parse.Node) bool {
	switch n := n.(type) {
	case *parse.Name:
		a.name(n)
	case *parse.NamedExpr:
		parse.Walk(n.Value, a.visit)
		a.walrus(n.Target)
		return false
	case *parse.Yield, *parse.YieldFrom:
		a.scope.generator = true
	case *parse.Lambda:
		parse.Walk(n.Body, a.function(n, "<lambda>", n.Args).visit)
		return false
	case *parse.ListComp:
		return a.comprehension(n, "<listcomp>", n.Generators, n.Elt)
	case *parse.SetComp:
		return a.comprehension(n, "<setcomp>", n.Generators, n.Elt)
	case *parse.DictComp:
		return a.comprehension(n, "<dictcomp>", n.Generators, n.Key, n.Value)
	case *parse.GeneratorExp:
		a.comprehension(n, "<genexpr>", n.Generators, n.Elt)
		a.scopes[n].generator = true
		return false
	case *parse.ExceptHandler:
		a.capture(n.Name)
	case *parse.MatchAs:
		a.capture(n.Name)
	case *parse.MatchStar:
		a.capture(n.Name)
	case *parse.MatchMapping:
		a.capture(n.Rest)
	case parse.Stmt:
		return a.statement(n)
	}
	return true
}

func (a analyzer) statement(n parse.Stmt) bool {
	switch n := n.(type) {
	case *parse.FunctionDef:
		parse.WalkAll(n.Decorators, a.visit)
		parse.Walk(n.Returns, a.visit)
		a.bind(n.Name, false)
		parse.WalkAll(n.Body, a.function(n, n.Name, n.Args).visit)
	case *parse.ClassDef:
		parse.WalkAll(n.Decorators, a.visit)
		parse.WalkAll(n.Bases, a.visit)
		parse.WalkAll(n.Keywords, a.visit)
		a.bind(n.Name, false)
		parse.WalkAll(n.Body, a.enter(n, classScope, n.Name).visit)
	case *parse.Assign: // the order of first appearance is that in which CPython compiles
		parse.Walk(n.Value, a.visit)
		parse.WalkAll(n.Targets, a.visit)
	case *parse.Try:
		a.inBlock = true
		parse.WalkAll(n.Body, a.visit)
		parse.WalkAll(n.Else, a.visit)
		parse.WalkAll(n.Handlers, a.visit)
		parse.WalkAll(n.Finally, a.visit)
	case *parse.With:
		a.inBlock = true
		parse.WalkChildren(n, a.visit)
	case *parse.AnnAssign:
		a.scope.annotated = true
		if name, ok := n.Target.(*parse.Name); ok && n.Value == nil {
			a.bind(name.ID, true)
		}
		return true
	case *parse.Import:
		a.aliases(n.Names)
	case *parse.ImportFrom:
		a.aliases(n.Names)
	case *parse.Load:
		if a.HasLoad {
			a.scope.symbol("load")
		} else {
			a.aliases(n.Names)
		}
	case *parse.Global:
		for _, name := range n.Names {
			a.declare(n, name, "global").global = true
		}
	case *parse.Nonlocal:
		if a.scope.kind == moduleScope {
			a.errorf(n, "nonlocal declaration not allowed at module level")
			break
		}
		for _, name := range n.Names {
			a.declare(n, name, "nonlocal").nonlocal = n
		}
	default:
		return true
	}
	return false
}

func (a analyzer) name(n *parse.Name) {
	if n.Ctx != parse.Read {
		a.bind(n.ID, n.Ctx == parse.Del)
		return
	}
	a.scope.symbol(a.mangle(n.ID)).used = true
	if n.ID == "super" && a.scope.kind == functionScope {
		a.scope.symbol(classCell)
	}
}

func (a analyzer) declare(n parse.Stmt, name, how string) *symbol {
	sym := a.scope.symbol(a.mangle(name))
	switch {
	case sym.param:
		a.errorf(n, "name '%s' is parameter and %s", name, how)
	case sym.used:
		a.errorf(n, "name '%s' is used prior to %s declaration", name, how)
	case sym.bound:
		a.errorf(n, "name '%s' is assigned to before %s declaration", name, how)
	case how == "global" && sym.nonlocal != nil || how == "nonlocal" && sym.global:
		a.errorf(n, "name '%s' is nonlocal and global", name)
	}
	return sym
}

func (a analyzer) aliases(names []*parse.Alias) {
	for _, alias := range names {
		if alias.Name != "*" {
			a.bind(boundName(alias), false)
			continue
		}
		a.unit.ImportsAll = true
		if a.scope.kind != moduleScope {
			a.errorf(alias, "import * only allowed at module level")
		}
	}
}

// function visits a function's defaults and annotations, and enters its scope.
func (a analyzer) function(n parse.Node, name string, args *parse.Arguments) analyzer {
	params := args.All()
	parse.WalkAll(params, a.visit)
	inner := a.enter(n, functionScope, name)
	for _, p := range params {
		inner.bind(p.Name, false).param = true
	}
	if len(args.PosOnly)+len(args.Args) > 0 {
		inner.scope.self = params[0].Name
	}
	return inner
}

func (a analyzer) comprehension(n parse.Node, name string, clauses []*parse.Comprehension, results ...parse.Expr) bool {
	inner := a.enter(n, comprehensionScope, name)
	parse.Walk(clauses[0].Iter, a.visit)
	for i, clause := range clauses {
		parse.Walk(clause.Target, inner.visit)
		if i > 0 {
			parse.Walk(clause.Iter, inner.visit)
		}
		parse.WalkAll(clause.Ifs, inner.visit)
	}
	parse.WalkAll(results, inner.visit)
	return false
}

// walrus binds the target of := in the nearest scope that is not a comprehension.
func (a analyzer) walrus(target *parse.Name) {
	name, owner := a.mangle(target.ID), a.scope
	for ; owner.kind == comprehensionScope; owner = owner.parent {
		if sym := owner.symbols[name]; sym != nil && owner.owns(sym) {
			a.errorf(target, "assignment expression cannot rebind comprehension iteration variable '%s'", target.ID)
			return
		}
	}
	sym := analyzer{lowerer: a.lowerer, scope: owner}.bind(target.ID, true)
	sym.inline = true
	switch {
	case owner == a.scope:
	case owner.kind == classScope:
		a.errorf(target, "assignment expression within a comprehension cannot be used in a class body")
	case owner.kind == moduleScope || sym.global:
		a.scope.symbol(name).global = true
	default:
		a.scope.symbol(name).nonlocal = target
	}
}
