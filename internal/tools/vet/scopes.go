package vet

import "github.com/aclsh/aclsh/internal/py/parse"

// A scope is the module or one function, with all that binds each of its names.
// A class body counts as part of the scope around it, which errs toward silence.
type scope struct {
	parent   *scope
	bindings map[string][]binding
}

// A binding is one way in which a name gets a value. The zero binding is "cannot tell".
type binding struct {
	imported bool
	value    parse.Expr // of a plain assignment
}

func (s *scope) bind(name string, b binding) { s.bindings[name] = append(s.bindings[name], b) }

// lookup returns the bindings of the variable that a use of name in s reads.
func (s *scope) lookup(name string) []binding {
	for ; s != nil; s = s.parent {
		if found := s.bindings[name]; found != nil {
			return found
		}
	}
	return nil
}

// findScopes returns the scope of each use of a name.
func findScopes(tree *parse.File) map[*parse.Name]*scope {
	uses, assigned := map[*parse.Name]*scope{}, map[parse.Expr]parse.Expr{}
	current := &scope{bindings: map[string][]binding{}}
	var visit func(n parse.Node) bool
	enter := func(n parse.Node) bool {
		current = &scope{current, map[string][]binding{}}
		parse.WalkChildren(n, visit)
		current = current.parent
		return false
	}
	visit = func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.FunctionDef:
			current.bind(n.Name, binding{})
			return enter(n)
		case *parse.Lambda:
			return enter(n)
		case *parse.Assign:
			for _, target := range n.Targets {
				assigned[target] = n.Value
			}
		case *parse.Name:
			if uses[n] = current; n.Ctx == parse.Store {
				current.bind(n.ID, binding{value: assigned[n]})
			}
		default:
			current.declare(n)
		}
		return true
	}
	parse.WalkAll(tree.Body, visit)
	return uses
}

// declare notes the names that n binds other than by assignment.
func (s *scope) declare(n parse.Node) {
	var shared []string
	switch n := n.(type) {
	case *parse.ClassDef:
		s.bind(n.Name, binding{})
	case *parse.Arg:
		s.bind(n.Name, binding{})
	case *parse.Alias:
		s.bind(boundBy(n), binding{imported: true})
	case *parse.Global:
		shared = n.Names
	case *parse.Nonlocal:
		shared = n.Names
	}
	for _, name := range shared {
		for outer := s; outer != nil; outer = outer.parent {
			outer.bind(name, binding{})
		}
	}
}
