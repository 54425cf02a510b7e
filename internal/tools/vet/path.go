package vet

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// A pathGuesser works out what the usual ways of extending sys.path add, as in
// sys.path.append(os.path.join(os.path.dirname(__file__), "..")).
type pathGuesser struct {
	folder string            // the file's own
	values map[string]string // of the variables assigned so far
}

func newPathGuesser(f *file) pathGuesser {
	return pathGuesser{filepath.Dir(f.name), map[string]string{"__file__": f.name}}
}

// added returns the folders that n adds to sys.path. It must see nodes in the file's order.
func (g pathGuesser) added(n parse.Node) (folders []string) {
	var entries []parse.Expr
	switch n := n.(type) {
	case *parse.Assign:
		if value, ok := g.text(n.Value); ok {
			g.values[dotted(n.Targets[0])] = value
		} else if dotted(n.Targets[0]) == "sys.path" {
			entries = elements(n.Value)
		}
	case *parse.AugAssign:
		if dotted(n.Target) == "sys.path" {
			entries = elements(n.Value)
		}
	case *parse.Call:
		switch dotted(n.Func) {
		case "sys.path.append", "sys.path.insert", "sys.path.extend":
			if len(n.Args) > 0 {
				entries = elements(n.Args[len(n.Args)-1])
			}
		}
	}
	for _, entry := range entries {
		if folder, ok := g.text(entry); ok {
			if _, err := os.Stat(folder); err != nil {
				folder = filepath.Join(g.folder, folder) // a sample is meant to be run from its own folder
			}
			folders = append(folders, folder)
		}
	}
	return folders
}

// elements returns what a list, or a sum of lists, is seen to hold. Anything else stands for itself.
func elements(e parse.Expr) []parse.Expr {
	switch e := e.(type) {
	case *parse.List:
		return e.Elts
	case *parse.BinOp:
		if dotted(e.Left) == "sys.path" || dotted(e.Right) == "sys.path" {
			return append(elements(e.Left), elements(e.Right)...)
		}
	}
	return []parse.Expr{e}
}

func (g pathGuesser) text(e parse.Expr) (string, bool) {
	switch e := e.(type) {
	case *parse.Constant:
		s, ok := e.Value.(string)
		return s, ok
	case *parse.Name:
		s, ok := g.values[e.ID]
		return s, ok
	case *parse.Attribute:
		if e.Attr == "parent" {
			return g.above(e.Value, 1)
		}
		s, ok := map[string]string{"pardir": "..", "curdir": ".", "sep": "/"}[e.Attr]
		return s, ok
	case *parse.Subscript:
		return g.subscript(e)
	case *parse.BinOp:
		left, leftKnown := g.text(e.Left)
		right, rightKnown := g.text(e.Right)
		if e.Op == parse.Div {
			left += "/"
		}
		const longestPath = 4096 // against x = x + x, line after line
		return left + right, leftKnown && rightKnown && (e.Op == parse.Add || e.Op == parse.Div) && len(left) < longestPath
	case *parse.Call:
		return g.call(e)
	}
	return "", false
}

func (g pathGuesser) above(e parse.Expr, levels int) (string, bool) {
	s, ok := g.text(e)
	return filepath.Join(s, strings.Repeat("../", levels)), ok
}

func (g pathGuesser) subscript(e *parse.Subscript) (string, bool) {
	const deepest = 100
	index, ok := e.Index.(*parse.Constant)
	if !ok {
		return "", false
	}
	i, ok := index.Value.(int64)
	if owner, is := e.Value.(*parse.Attribute); ok && is && owner.Attr == "parents" && i < deepest {
		return g.above(owner.Value, int(i)+1)
	}
	if call, is := e.Value.(*parse.Call); ok && is && i == 0 && dotted(call.Func) == "os.path.split" && len(call.Args) == 1 {
		return g.above(call.Args[0], 1)
	}
	return g.folder, ok && i == 0 && dotted(e.Value) == "sys.path"
}

// call goes by a function's last name, since os.path is imported in many ways.
func (g pathGuesser) call(call *parse.Call) (string, bool) {
	name, operands := dotted(call.Func), call.Args
	if method, ok := call.Func.(*parse.Attribute); ok {
		switch name = method.Attr; name {
		case "resolve", "absolute", "joinpath", "as_posix":
			name, operands = "join", append([]parse.Expr{method.Value}, operands...)
		}
	}
	var parts []string
	for _, operand := range operands {
		s, ok := g.text(operand)
		if !ok {
			return "", false
		}
		parts = append(parts, s)
	}
	switch name {
	case "dirname":
		return filepath.Join(append(parts, "..")...), true
	case "join", "abspath", "realpath", "normpath", "getcwd", "cwd", "Path", "str", "fspath":
		return filepath.Clean(filepath.Join(parts...)), true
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
