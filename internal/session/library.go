package session

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/numpy"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/stdlib"
	"github.com/aclsh/aclsh/internal/pyacl"
)

// library returns the engine's way to find a module that is not a file.
func (s *Session) library(own map[string]*object.Module) func(string) (py.Module, bool) {
	return func(name string) (py.Module, bool) {
		module := own[name]
		if module == nil {
			module = s.bindings.Module(name)
		}
		if module != nil {
			return py.Module{New: func(*object.Machine) (*object.Module, error) { return module, nil }}, true
		}
		if name == "numpy" {
			return py.Module{New: func(*object.Machine) (*object.Module, error) { return numpy.NewModule(), nil }}, true
		}
		return stdlib.Module(name)
	}
}

// ModuleNames lists the modules that aclsh provides.
func ModuleNames() []string {
	return slices.Concat(pyacl.ModuleNames(), stdlib.Names(), []string{"numpy"})
}

// BuiltIn reports whether a module is one that no file can hide.
func (s *Session) BuiltIn(name string) bool {
	module, _ := s.library(nil)(name)
	return module.New != nil
}

// ImportPath returns the folders that PYTHONPATH adds to sys.path.
func ImportPath(env map[string]string) []string { return filepath.SplitList(env["PYTHONPATH"]) }

func (s *Session) define(values map[string]object.Value) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s.Engine.Globals().Set(name, values[name])
	}
}
