package vet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// guards are the ways in which a file copes with something that is missing.
type guards struct {
	probed  map[string]bool // attributes tested with hasattr or dir, or assigned
	regions []region
	// dynamic means that the file makes globals which its text does not show.
	dynamic bool
}

// A region is lines where exceptions of some types do no harm.
type region struct {
	first, last int
	catches     []string
}

func findGuards(tree *parse.File, isMain bool) guards {
	g := guards{probed: map[string]bool{}}
	probe := func(e parse.Expr) {
		if c, ok := e.(*parse.Constant); ok {
			name, _ := c.Value.(string)
			g.probed[name] = true
		}
	}
	parse.WalkAll(tree.Body, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Call:
			if dotted(n.Func) == "hasattr" && len(n.Args) == 2 {
				probe(n.Args[1])
			}
			if method, ok := n.Func.(*parse.Attribute); ok && method.Attr == "update" && calls(method.Value, "globals") {
				g.dynamic = true
			}
		case *parse.ExprStmt:
			g.dynamic = g.dynamic || calls(n.Value, "exec") && len(n.Value.(*parse.Call).Args) == 1
		case *parse.Subscript:
			g.dynamic = g.dynamic || n.Ctx == parse.Store && calls(n.Value, "globals")
		case *parse.FunctionDef:
			g.dynamic = g.dynamic || n.Name == "__prepare__"
		case *parse.Compare:
			if calls(n.Comparators[0], "dir") {
				probe(n.Left)
			}
		case *parse.Attribute:
			g.probed[n.Attr] = g.probed[n.Attr] || n.Ctx == parse.Store && !strings.HasPrefix(dotted(n), "self.")
		case *parse.If:
			g.add(neverRun(n, isMain), []string{"Exception"})
		case *parse.Try:
			g.add(n.Body, caught(n.Handlers))
		}
		return true
	})
	return g
}

func calls(e parse.Expr, function string) bool {
	call, ok := e.(*parse.Call)
	return ok && dotted(call.Func) == function
}

// neverRun returns the branch that is for a type checker, for Python 2, for
// Windows, or for running a file that is only imported.
func neverRun(n *parse.If, isMain bool) []parse.Stmt {
	if strings.HasSuffix(dotted(n.Test), "TYPE_CHECKING") {
		return n.Body
	}
	test, ok := n.Test.(*parse.Compare)
	if !ok || len(test.Ops) != 1 {
		return nil
	}
	subject, other := test.Left, test.Comparators[0]
	switch e := subject.(type) {
	case *parse.Subscript:
		subject = e.Value
	case *parse.Call:
		subject = e.Func
	}
	if tuple, ok := other.(*parse.Tuple); ok && len(tuple.Elts) > 0 {
		other = tuple.Elts[0]
	}
	constant, ok := other.(*parse.Constant)
	if !ok {
		return nil
	}
	switch name, relation := dotted(subject), fmt.Sprintf("%v%v", test.Ops[0], constant.Value); {
	case name == "__name__" && !isMain && relation == "==__main__":
		return n.Body
	case listed("sys.version_info sys.version_info.major sys.platform os.name platform.system", name):
		if listed("==2 <3 <=2 !=3 ==win32 ==nt ==Windows", relation) {
			return n.Body
		} else if listed("==3 >=3 >3 >2 !=2 !=win32 !=nt !=Windows", relation) {
			return n.Else
		}
	}
	return nil
}

// givesUp reports whether a handler ends the program, or passes the failure on.
func givesUp(h *parse.ExceptHandler) bool {
	switch last := h.Body[len(h.Body)-1].(type) {
	case *parse.Raise:
		return true
	case *parse.ExprStmt:
		return slices.ContainsFunc([]string{"exit", "quit", "sys.exit", "os._exit"}, func(name string) bool { return calls(last.Value, name) })
	}
	return false
}

// caught lists the types that handlers recover from. A catch-all around a whole
// program only hides the stop, so it counts for imports alone.
func caught(handlers []*parse.ExceptHandler) (names []string) {
	for _, h := range handlers {
		if givesUp(h) {
			continue
		}
		types := []parse.Expr{h.Type}
		if tuple, ok := h.Type.(*parse.Tuple); ok {
			types = tuple.Elts
		}
		for _, t := range types {
			if name := dotted(t); t == nil || name == "Exception" || name == "BaseException" {
				names = append(names, "ImportError")
			} else {
				names = append(names, name)
			}
		}
	}
	return names
}

func (g *guards) add(body []parse.Stmt, catches []string) {
	if len(body) > 0 {
		g.regions = append(g.regions, region{int(body[0].Range().Start.Line), int(body[len(body)-1].Range().End.Line), catches})
	}
}

// covers reports whether an exception of type t at n is expected.
func (g guards) covers(n parse.Node, t *object.Type) bool {
	line := int(n.Range().Start.Line)
	return slices.ContainsFunc(g.regions, func(r region) bool {
		return r.first <= line && line <= r.last &&
			slices.ContainsFunc(t.MRO(), func(base *object.Type) bool { return slices.Contains(r.catches, base.Name) })
	})
}
