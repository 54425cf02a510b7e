package vet

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// guards are the ways in which a file copes with something that is missing.
type guards struct {
	probed  map[string]bool // attributes tested with hasattr or dir, or assigned
	regions []region
}

// A region is lines where exceptions of some types do no harm.
type region struct {
	first, last int
	catches     []string
}

func findGuards(tree *parse.File) guards {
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
		case *parse.Compare:
			if call, ok := n.Comparators[0].(*parse.Call); ok && dotted(call.Func) == "dir" {
				probe(n.Left)
			}
		case *parse.Attribute:
			g.probed[n.Attr] = g.probed[n.Attr] || n.Ctx == parse.Store && !strings.HasPrefix(dotted(n), "self.")
		case *parse.If:
			if strings.HasSuffix(dotted(n.Test), "TYPE_CHECKING") {
				g.add(n.Body, []string{"ImportError"})
			}
		case *parse.Try:
			g.add(n.Body, caught(n.Handlers))
		}
		return true
	})
	return g
}

// caught lists the types that handlers name. A catch-all around a whole program
// only hides the stop, so it counts for imports alone.
func caught(handlers []*parse.ExceptHandler) (names []string) {
	for _, h := range handlers {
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
	g.regions = append(g.regions, region{int(body[0].Range().Start.Line), int(body[len(body)-1].Range().End.Line), catches})
}

// covers reports whether an exception of type t at n is expected.
func (g guards) covers(n parse.Node, t *object.Type) bool {
	line := int(n.Range().Start.Line)
	return slices.ContainsFunc(g.regions, func(r region) bool {
		return r.first <= line && line <= r.last &&
			slices.ContainsFunc(t.MRO(), func(base *object.Type) bool { return slices.Contains(r.catches, base.Name) })
	})
}
