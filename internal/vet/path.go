package vet

import (
	"path/filepath"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// A pathGuesser works out what the usual ways of extending sys.path add, as in
// sys.path.append(os.path.join(os.path.dirname(__file__), "..")).
type pathGuesser struct {
	values map[string]parse.Expr // top-level assignments
}

func newPathGuesser(f *file) pathGuesser {
	g := pathGuesser{map[string]parse.Expr{"__file__": &parse.Constant{Value: f.name}}}
	for _, stmt := range f.tree.Body {
		if assign, ok := stmt.(*parse.Assign); ok {
			if name, ok := assign.Targets[0].(*parse.Name); ok {
				g.values[name.ID] = assign.Value
			}
		}
	}
	return g
}

// added returns the folder that a call adds to sys.path, if it does.
func (g pathGuesser) added(call *parse.Call) (string, bool) {
	if name := dotted(call.Func); name != "sys.path.append" && name != "sys.path.insert" || len(call.Args) == 0 {
		return "", false
	}
	return g.text(call.Args[len(call.Args)-1])
}

func (g pathGuesser) text(e parse.Expr) (string, bool) {
	switch e := e.(type) {
	case *parse.Constant:
		s, ok := e.Value.(string)
		return s, ok
	case *parse.Name:
		value := g.values[e.ID]
		delete(g.values, e.ID) // against x = x + "/lib"
		defer func() { g.values[e.ID] = value }()
		return g.text(value)
	case *parse.BinOp:
		left, leftKnown := g.text(e.Left)
		right, rightKnown := g.text(e.Right)
		return left + right, leftKnown && rightKnown && e.Op == parse.Add
	case *parse.Call:
		return g.call(e)
	}
	return "", false
}

func (g pathGuesser) call(call *parse.Call) (string, bool) {
	var args []string
	for _, arg := range call.Args {
		s, ok := g.text(arg)
		if !ok {
			return "", false
		}
		args = append(args, s)
	}
	switch dotted(call.Func) {
	case "os.path.dirname":
		return filepath.Join(append(args, "..")...), true
	case "os.path.join", "os.path.abspath", "os.path.realpath", "os.path.normpath", "os.getcwd":
		return filepath.Clean(filepath.Join(args...)), true
	}
	return "", false
}

// dotted returns the text of a name with attributes, or "" for another expression.
func dotted(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Name:
		return e.ID
	case *parse.Attribute:
		if owner := dotted(e.Value); owner != "" {
			return owner + "." + e.Attr
		}
	}
	return ""
}
