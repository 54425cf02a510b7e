package py

// This file decides whether a program counts references. Counting slows script
// code, and must begin before any of it runs, so the source is searched first.

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// showsDeath reports whether a name lets a program tell when a value dies, or
// run code that cannot be searched now.
func showsDeath(name string) bool {
	switch name {
	case "__del__", "tempfile", "bytes_to_ptr", "numpy_to_ptr", "numpy_contiguous_to_ptr", "ctypes",
		"exec", "__import__", "importlib":
		return true
	}
	return false
}

// A survey searches a file, and the program's other files that it imports.
type survey struct {
	*Engine
	seen      map[string]bool
	found     bool
	lost      bool // an imported module is not on sys.path
	movesPath bool // though it may come to be
}

// countIfNeeded starts counting references if the program that file begins may need it.
func (e *Engine) countIfNeeded(file *parse.File) {
	if e.m.Counting() || e.m.Caller() != nil {
		return
	}
	s := survey{Engine: e, seen: make(map[string]bool)}
	if s.file(file); s.found || s.lost && s.movesPath {
		e.m.StartCounting()
	}
}

func (s *survey) file(file *parse.File) {
	var visit func(n parse.Node) bool
	managers := make(map[parse.Node]bool) // a with statement always finishes their generators
	var function parse.Node
	guarded := false
	visit = func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Name:
			s.found = s.found || showsDeath(n.ID)
		case *parse.Constant:
			text, _ := n.Value.(string)
			s.found = s.found || showsDeath(text)
		case *parse.Attribute:
			s.found = s.found || showsDeath(n.Attr)
			s.movesPath = s.movesPath || n.Attr == "path" && lastName(n.Value) != "os"
		case *parse.Yield, *parse.YieldFrom: // an unfinished generator runs its finally blocks as it dies
			s.found = s.found || guarded && !managers[function]
		case *parse.FunctionDef:
			s.found = s.found || showsDeath(n.Name)
			managers[n] = slices.ContainsFunc(n.Decorators, func(e parse.Expr) bool { return lastName(e) == "contextmanager" })
			outer, outerGuarded := function, guarded
			function, guarded = n, false
			parse.WalkChildren(n, visit)
			function, guarded = outer, outerGuarded
			return false
		case *parse.Try, *parse.With:
			outer := guarded
			guarded = true
			parse.WalkChildren(n, visit)
			guarded = outer
			return false
		case *parse.Import:
			for _, alias := range n.Names {
				s.imports(file, 0, alias.Name, nil)
			}
		case *parse.ImportFrom:
			s.imports(file, n.Level, n.Module, n.Names)
		case *parse.Load:
			s.lost, s.movesPath = true, true
		}
		return !s.found
	}
	parse.WalkAll(file.Body, visit)
}

func lastName(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Name:
		return e.ID
	case *parse.Attribute:
		return e.Attr
	}
	return ""
}

// imports searches every file that an import statement may load.
func (s *survey) imports(from *parse.File, level int, module string, names []*parse.Alias) {
	parts := strings.Split(module, ".")
	shipped, inLibrary := s.library(parts[0])
	s.found = s.found || showsDeath(parts[0]) || slices.ContainsFunc(names, func(a *parse.Alias) bool { return showsDeath(a.Name) })
	s.movesPath = s.movesPath || module == "sys" && slices.ContainsFunc(names, func(a *parse.Alias) bool { return a.Name == "path" })
	folders := s.searchPath().Elems
	if level > 0 {
		folders = []object.Value{object.Str(filepath.Join(from.Name, strings.Repeat("../", level)))}
	} else if shipped.New != nil {
		return
	}
	exists := inLibrary
	for _, folder := range folders {
		dir, _ := folder.(object.Str)
		stem := string(dir)
		for _, part := range parts {
			stem = filepath.Join(stem, part)
			exists = s.module(stem) || exists
		}
		for _, alias := range names {
			s.module(filepath.Join(stem, alias.Name))
		}
	}
	s.lost = s.lost || !exists
}

// module searches the module or package at stem, and reports whether there is one.
func (s *survey) module(stem string) bool {
	for _, name := range []string{filepath.Join(stem, "__init__.py"), stem + ".py", stem + ".star"} {
		if !s.exists(name, false) {
			continue
		}
		if !s.seen[name] && !s.found {
			s.seen[name] = true
			if src, err := s.readSource(name); err == nil {
				if file, err := parse.Module(name, src); err == nil {
					s.file(file)
				}
			}
		}
		return true
	}
	return s.exists(stem, true)
}
