package testrun

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/session"
)

// keeper is the built-in function through which a test hands over its variables.
const keeper = "__aclsh_keep__"

// keptLocals lets the variables of a test outlive it, however it ends, so that the prompt
// can show them. Each test is given a first line like keeper(a=lambda: a, b=lambda: b).
type keptLocals struct {
	getters object.Kwargs
	unpins  []func()
}

func keepLocals(s *session.Session) *keptLocals {
	kept := new(keptLocals)
	s.Engine.Rewrite = func(file *parse.File) {
		parse.Walk(file, func(n parse.Node) bool {
			if fn, ok := n.(*parse.FunctionDef); ok && strings.HasPrefix(fn.Name, "test_") {
				fn.Body = slices.Insert(fn.Body, 0, keepCall(fn))
			}
			return true
		})
	}
	s.Engine.Machine().Builtins.Set(keeper, object.NewBuiltin(keeper, func(m *object.Machine, _ object.Tuple, getters object.Kwargs) (object.Value, error) {
		if kept.getters == nil { // and not those of a test that this one calls
			kept.getters = slices.Clone(getters)
			for _, getter := range getters {
				kept.unpins = append(kept.unpins, m.Pin(getter.Value))
			}
		}
		return object.None, nil
	}))
	return kept
}

func keepCall(fn *parse.FunctionDef) parse.Stmt {
	var names, declared []string
	parse.WalkChildren(fn, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Arg:
			names = append(names, n.Name)
		case *parse.Name:
			if n.Ctx == parse.Store {
				names = append(names, n.ID)
			}
		case *parse.Global:
			declared = append(declared, n.Names...)
		case *parse.FunctionDef:
			names = append(names, n.Name)
			return false
		}
		return true
	})
	slices.Sort(names)
	at := parse.Span{Start: fn.Start, End: fn.Start}
	call := &parse.Call{Span: at, Func: &parse.Name{Span: at, ID: keeper}}
	for _, name := range slices.Compact(names) {
		if !slices.Contains(declared, name) {
			getter := &parse.Lambda{Span: at, Args: new(parse.Arguments), Body: &parse.Name{Span: at, ID: name}}
			call.Keywords = append(call.Keywords, &parse.Keyword{Span: at, Name: name, Value: getter})
		}
	}
	return &parse.ExprStmt{Span: at, Value: call}
}

// release lets the variables die, as they would have when the test returned.
func (k *keptLocals) release() {
	for _, unpin := range k.unpins {
		unpin()
	}
}

// publish makes globals of the variables that the test had bound.
func (k *keptLocals) publish(s *session.Session) error {
	for _, named := range k.getters {
		if v, err := s.Engine.Machine().Call(named.Value); err == nil {
			s.Engine.Globals().Set(named.Name, v)
		}
	}
	return nil
}
