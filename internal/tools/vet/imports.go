package vet

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/session"
)

// A thing is what a name stands for. The zero thing is "cannot tell".
type thing struct {
	value   object.Value // a module of aclsh's, or something in one
	name    string       // of a module of the program's own, which has
	source  *file        // a file, or
	folders []string     // a package's folders, or both
	array   bool         // some numpy array
}

func (t thing) known() bool { return t.value != nil || t.source != nil || t.folders != nil }

// A wanted is the name in "from module import name".
type wanted struct {
	module thing
	alias  *parse.Alias
}

func (c *checker) followImports(f *file) {
	paths := newPathGuesser(f)
	parse.WalkAll(f.tree.Body, func(n parse.Node) bool {
		c.path = append(c.path, paths.added(n)...)
		switch n := n.(type) {
		case *parse.Import:
			for _, alias := range n.Names {
				module := c.find(f, alias, alias.Name, 0)
				if alias.AsName == "" && module.known() {
					module = c.find(f, alias, boundBy(alias), 0)
				}
				f.bind(boundBy(alias), module)
			}
		case *parse.ImportFrom:
			c.take(f, c.find(f, n, n.Module, n.Level), n.Names)
		case *parse.Load:
			c.take(f, c.findLoaded(f, n), n.Names)
		}
		return true
	})
}

// boundBy returns the name that an import binds.
func boundBy(alias *parse.Alias) string {
	top, _, _ := strings.Cut(alias.Name, ".")
	return cmp.Or(alias.AsName, top)
}

// bind notes an alias. One that two imports bind differently cannot be followed.
func (f *file) bind(name string, t thing) {
	if earlier, ok := f.aliases[name]; ok && (earlier.name != t.name || earlier.value == nil != (t.value == nil) ||
		t.value != nil && !object.Is(earlier.value, t.value)) {
		t = thing{}
	}
	f.aliases[name] = t
}

func (c *checker) take(f *file, module thing, names []*parse.Alias) {
	for _, alias := range names {
		if alias.Name == "*" {
			f.stars = append(f.stars, module)
			continue
		}
		part := c.child(module, alias.Name)
		if module.value != nil && !part.known() {
			part.value, _ = c.m.GetAttr(module.value, alias.Name) // checkNames reports a failure
		}
		if f.bind(boundBy(alias), part); !part.known() {
			f.wanted = append(f.wanted, wanted{module, alias})
		}
	}
}

// find returns a module, or reports that there is none.
func (c *checker) find(f *file, at parse.Node, name string, level int) (module thing) {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' })
	if level == 0 {
		module, parts = c.topLevel(parts[0]), parts[1:]
	} else {
		module.folders = []string{filepath.Join(filepath.Dir(f.name), strings.Repeat("../", level-1))}
		module.source = c.search("", module.folders, "").source
	}
	own := module.known() && module.value == nil
	for _, part := range parts {
		module = c.child(module, part)
	}
	switch name = strings.Repeat(".", level) + name; {
	case module.known() || f.guards.covers(at, object.ModuleNotFoundError):
	case own:
		f.report(at, false, fmt.Sprintf("there is no module '%s'", name))
	default:
		p := Problem{Unsupported: true, Message: fmt.Sprintf("aclsh does not provide the module '%s', and it is not among the program's files", name)}
		if session.CPythonCanHave(name) {
			p.Program = c.program
		}
		f.reportAt(at, p)
	}
	return module
}

func (c *checker) topLevel(name string) thing {
	var own thing
	if !c.s.BuiltIn(name) {
		if own = c.search(name, c.path, name); own.source != nil {
			return own
		}
	}
	if module, err := c.m.Import(name); err == nil {
		return thing{value: module, name: name}
	}
	return own
}

// child returns a submodule.
func (c *checker) child(parent thing, base string) thing {
	name := parent.name + "." + base
	if parent.value == nil {
		return c.search(name, parent.folders, base)
	}
	if module, err := c.m.Import(name); err == nil {
		return thing{value: module, name: name}
	}
	return thing{}
}

// search looks in folders as an import does.
func (c *checker) search(name string, folders []string, base string) thing {
	found := thing{name: name}
	for _, folder := range folders {
		stem := filepath.Join(folder, base)
		if init := filepath.Join(stem, "__init__.py"); isFile(init) {
			return thing{name: name, source: c.open(init), folders: []string{stem}}
		}
		candidates := []string{stem + ".py", stem + ".star"}
		if i := slices.IndexFunc(candidates, isFile); i >= 0 && base != "" {
			return thing{name: name, source: c.open(candidates[i])}
		}
		if info, err := os.Stat(stem); err == nil && info.IsDir() {
			found.folders = append(found.folders, stem)
		}
	}
	return found
}

func (c *checker) findLoaded(f *file, load *parse.Load) thing {
	path := load.Module
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(f.name), path)
	}
	if isFile(path) {
		return thing{name: load.Module, source: c.open(path)}
	}
	if module, err := c.m.Import(load.Module); err == nil {
		return thing{value: module, name: load.Module}
	}
	f.report(load, false, fmt.Sprintf("cannot load %s: there is no such file", load.Module))
	return thing{}
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
