package vet

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// implicit are the names that a module or a class body has without binding them.
const implicit = "__name__ __file__ __doc__ __package__ __path__ __spec__ __builtins__ __annotations__ __module__ __qualname__ __class__"

// A scan checks the names of one file.
type scan struct {
	*checker
	*file
	global   map[*parse.Name]bool // uses that no function's variable hides
	scopes   map[*parse.Name]*scope
	resolved map[parse.Expr]thing
}

func (c *checker) checkNames(f *file) {
	if f.tree == nil {
		return
	}
	s := scan{c, f, map[*parse.Name]bool{}, findScopes(f.tree), map[parse.Expr]thing{}}
	for _, name := range f.unit.Reads {
		s.global[name] = true
		s.checkDefined(name)
	}
	for _, w := range f.wanted {
		if !f.guards.covers(w.alias, object.ImportError) {
			s.member(w.module, w.alias, w.alias.Name)
		}
	}
	parse.WalkAll(f.tree.Body, s.visit)
}

func (s scan) checkDefined(name *parse.Name) {
	id := name.ID
	if s.defines(id, map[*file]bool{}) || s.guards.covers(name, object.NameError) {
		return
	}
	engine := s.s.Engine
	if engine.Lookup(id) != nil && (s.isMain || engine.Globals().Get(id) == nil) {
		return
	}
	advice := object.DidYouMean(id, append(slices.Sorted(maps.Keys(s.unit.Binds)), engine.Names()...))
	if advice == "" && s.isMain {
		advice = fmt.Sprintf(" (-D %s=VALUE would define it)", id)
	}
	s.report(name, false, fmt.Sprintf("name '%s' is not defined%s", id, advice))
}

// defines reports whether the file may have a global of this name.
func (f *file) defines(name string, seen map[*file]bool) bool {
	if seen[f] {
		return false
	}
	seen[f] = true
	if f.tree == nil || f.guards.dynamic || f.unit.Binds[name] || listed(implicit, name) {
		return true
	}
	return slices.ContainsFunc(f.stars, func(star thing) bool {
		if star.value != nil {
			return slices.Contains(object.AttrNames(star.value), name)
		}
		return !star.known() || star.source != nil && star.source.defines(name, seen)
	})
}

func (s scan) visit(n parse.Node) bool {
	switch n := n.(type) {
	case *parse.ClassDef:
		for _, base := range n.Bases {
			s.checkBase(base)
		}
	case *parse.Attribute:
		if s.resolve(n); dotted(n) != "" {
			return false
		}
	}
	return true
}

// checkBase asks the interpreter whether a class can derive from a built-in type.
func (s scan) checkBase(base parse.Expr) {
	if t, ok := s.resolve(base).value.(*object.Type); ok && t.IsBuiltin() {
		_, err := s.m.Call(object.TypeType, object.Str("Probe"), object.Tuple{t}, object.NewDict())
		if unsupported, ok := errors.AsType[*object.UnsupportedError](err); ok {
			s.report(base, true, unsupported.Error())
		}
	}
}

// attribute names acl.mdl.execute in full, where a run would stop at acl.mdl.
func (s scan) attribute(e *parse.Attribute) thing {
	if inner, ok := e.Value.(*parse.Attribute); ok && !s.guards.probed[inner.Attr] && !strings.Contains(dotted(inner.Value), ".") {
		if root, ok := s.resolve(inner.Value).value.(*object.Module); ok && acl.Lookup(root.Name+"."+inner.Attr) == acl.Lacking {
			s.report(e, true, fmt.Sprintf("aclsh does not support %s.%s.%s", root.Name, inner.Attr, e.Attr))
			return thing{}
		}
	}
	return s.member(s.resolve(e.Value), e, e.Attr)
}

func (s scan) member(owner thing, at parse.Node, name string) thing {
	if module, ok := owner.value.(*object.Module); ok {
		return s.libraryMember(module, at, name)
	}
	if owner.array {
		s.arrayMember(at, name)
	}
	f := owner.source
	if f == nil || owner.folders != nil && (isFile(owner.folders[0]+"/"+name+".py") || isFile(owner.folders[0]+"/"+name+"/__init__.py")) {
		return thing{}
	}
	if !f.defines(name, map[*file]bool{}) && !f.unit.Binds["__getattr__"] && name != "__dict__" {
		s.report(at, false, fmt.Sprintf("%s does not define '%s'%s", f.name, name, object.DidYouMean(name, slices.Sorted(maps.Keys(f.unit.Binds)))))
	}
	return thing{}
}

func (s scan) libraryMember(module *object.Module, at parse.Node, name string) thing {
	v, err := s.m.GetAttr(module, name)
	if err == nil {
		return thing{value: v}
	}
	if e := object.AsException(err); e != nil {
		s.report(at, e.Unsupported, s.m.Message(e))
	} else {
		s.report(at, true, err.Error())
	}
	return thing{}
}
