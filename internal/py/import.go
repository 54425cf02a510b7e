package py

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// host gives lowered code the services of an Engine.
type host struct{ *Engine }

// A moduleLoad is a module whose top level is running.
type moduleLoad struct {
	key    string
	thread *sched.Thread
}

// searchPath returns sys.path.
func (e *Engine) searchPath() *object.List {
	if sys := e.m.Loaded("sys"); sys != nil {
		if path, ok := sys.Get("path").(*object.List); ok {
			return path
		}
	}
	return e.m.Path
}

// importModule returns the module with a full dotted name, after its parents.
func (e *Engine) importModule(name string) (object.Value, error) {
	if module, err := e.imported(name); module != nil || err != nil {
		return module, err
	}
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return e.find(name, name, e.searchPath())
	}
	parent, err := e.importModule(name[:dot])
	if err != nil {
		return nil, err
	}
	if module, err := e.imported(name); module != nil || err != nil {
		return module, err
	}
	module, err := e.findChild(parent, name, name[dot+1:])
	if err != nil {
		return nil, err
	}
	return module, e.m.SetAttr(parent, name[dot+1:], module)
}

// imported returns an entry of sys.modules, once no other thread is loading it.
func (e *Engine) imported(key string) (object.Value, error) {
	self := e.m.Sched.Current()
	err := e.m.Sched.Wait(sched.Wait{What: "the import of " + key, Ready: func() bool {
		return !slices.ContainsFunc(e.loading, func(l *moduleLoad) bool { return l.key == key && l.thread != self })
	}})
	return e.m.Modules.GetStr(key), err
}

func (e *Engine) isLoading(key string) bool {
	return slices.ContainsFunc(e.loading, func(l *moduleLoad) bool { return l.key == key })
}

func (e *Engine) findChild(parent object.Value, name, base string) (object.Value, error) {
	if path, ok := e.m.PeekAttr(parent, "__path__").(*object.List); ok {
		return e.find(name, base, path)
	}
	if _, ok := e.library(name); ok {
		return e.find(name, base, object.NewList(nil))
	}
	// A library module may simply hold its submodules, as os holds path.
	if e.m.PeekAttr(parent, "__file__") == nil {
		if child, ok := e.m.PeekAttr(parent, base).(*object.Module); ok {
			e.m.Modules.SetStr(name, child)
			return child, nil
		}
		return nil, notFound(name)
	}
	missing := object.NewModuleNotFound(name)
	missing.Args[0] = missing.Args[0].(object.Str) + object.Str("; '"+strings.TrimSuffix(name, "."+base)+"' is not a package")
	return nil, missing
}

func (e *Engine) library(name string) (Module, bool) {
	if e.config.Library == nil {
		return Module{}, false
	}
	return e.config.Library(name)
}

// find loads a module from the folders in path or from the library. As in
// CPython, a file hides a library module unless that is built in.
func (e *Engine) find(name, base string, path *object.List) (object.Value, error) {
	shipped, inLibrary := e.library(name)
	var folders []object.Value // the parts of a package that has no __init__.py
	for i := 0; i < len(path.Elems) && shipped.New == nil; i++ {
		dir, ok := path.Elems[i].(object.Str)
		if !ok {
			continue
		}
		stem := filepath.Join(string(dir), base)
		if init := filepath.Join(stem, "__init__.py"); e.exists(init, false) {
			return e.loadFile(name, newPackage(name, object.Str(stem)), init)
		}
		for _, file := range []string{stem + ".py", stem + ".star"} {
			if e.exists(file, false) {
				return e.loadFile(name, newModule(name), file)
			}
		}
		if e.exists(stem, true) {
			folders = append(folders, object.Str(stem))
		}
	}
	switch {
	case inLibrary:
		return e.loadLibrary(name, shipped)
	case folders != nil:
		return e.initialize(name, newPackage(name, folders...), func() error { return nil })
	case name != base && len(path.Elems) > 0:
		return nil, object.NewModuleNotFound(name)
	}
	return nil, notFound(name)
}

// notFound is the error for a module that CPython may well have.
func notFound(name string) error {
	missing := object.NewModuleNotFound(name)
	missing.Unsupported = true
	missing.Hint = func() string { return " (aclsh does not provide it, and it is not on sys.path)" }
	return missing
}

func (e *Engine) exists(name string, folder bool) bool {
	if e.m.Files == nil {
		return false
	}
	info, err := e.m.Files.Stat(name)
	return err == nil && info.IsDir() == folder
}

func newModule(name string) *object.Module {
	module := object.NewModule(name)
	module.Set("__package__", object.Str(name[:max(strings.LastIndexByte(name, '.'), 0)]))
	return module
}

func newPackage(name string, folders ...object.Value) *object.Module {
	module := object.NewModule(name)
	module.Set("__package__", object.Str(name))
	module.Set("__path__", object.NewList(folders))
	return module
}

// initialize enters a module in sys.modules, where it stays if run succeeds.
func (e *Engine) initialize(key string, module *object.Module, run func() error) (object.Value, error) {
	load := &moduleLoad{key, e.m.Sched.Current()}
	e.loading = append(e.loading, load)
	defer func() { e.loading = slices.DeleteFunc(e.loading, func(l *moduleLoad) bool { return l == load }) }()
	e.m.Modules.SetStr(key, module)
	if err := run(); err != nil {
		e.m.Modules.DeleteStr(key)
		return nil, syntaxError(err)
	}
	if replaced := e.m.Modules.GetStr(key); replaced != nil {
		return replaced, nil
	}
	return module, nil
}

func (e *Engine) loadFile(key string, module *object.Module, name string) (object.Value, error) {
	module.Set("__file__", object.Str(filepath.ToSlash(e.absolute(name))))
	return e.initialize(key, module, func() error {
		src, err := e.readSource(name)
		if err != nil {
			return object.NewOSError(err, name)
		}
		file, err := parse.Module(e.shortName(name), src)
		if err == nil {
			_, err = e.exec(file, lower.Options{}, module.Vars)
		}
		if entry := e.m.Modules.GetStr(key); entry != nil {
			e.m.Modules.SetStr(key, entry) // a thread that imports it later follows all of its top level
		}
		return err
	})
}

// absolute returns the full name of a file. Scripts count on __file__ having a
// folder, as in dirname(__file__) + "/data".
func (e *Engine) absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(e.m.Environment.Dir, name)
}

// shortName returns the name that tracebacks and findings give a module's file.
func (e *Engine) shortName(name string) string {
	if short, err := filepath.Rel(e.config.Dir, name); err == nil && e.relativeNames && len(short) < len(name) {
		return short
	}
	return name
}

func (e *Engine) readSource(name string) ([]byte, error) {
	if e.m.Files == nil {
		return nil, os.ErrPermission
	}
	f, err := e.m.Files.OpenFile(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(f, parse.MaxSource+1))
}

func (e *Engine) loadLibrary(name string, shipped Module) (_ object.Value, err error) {
	module := newModule(name)
	if shipped.New != nil {
		if module, err = shipped.New(e.m); err != nil {
			return nil, err
		}
	}
	if shipped.Source == "" {
		e.m.Modules.SetStr(name, module)
		return module, nil
	}
	if module.Missing == nil {
		module.Missing = func(attr string) (object.Value, error) {
			if strings.HasPrefix(attr, "_") {
				return nil, nil
			}
			return nil, object.MissingAttr("aclsh's module '%s' has no attribute '%s'", name, attr)
		}
	}
	return e.initialize(name, module, func() error {
		file, err := parse.Text(object.LibraryFile(name), shipped.Source)
		if err == nil {
			module.Private = ownImports(name, file)
			_, err = e.exec(file, lower.Options{Library: true}, module.Vars)
		}
		return err
	})
}

// ownImports returns the names that a library module binds only for its own use.
func ownImports(module string, file *parse.File) (names []string) {
	if module != "typing" {
		names = append(names, "TYPE_CHECKING")
	}
	for _, s := range file.Body {
		var aliases []*parse.Alias
		if plain, ok := s.(*parse.Import); ok {
			aliases = plain.Names
		} else if from, ok := s.(*parse.ImportFrom); ok && from.Module == "_aclsh" {
			aliases = from.Names
		}
		for _, alias := range aliases {
			if !strings.HasPrefix(alias.Name, module+".") {
				names = append(names, cmp.Or(alias.AsName, alias.Name))
			}
		}
	}
	return names
}

// Import returns the module that "from NAME import" names, with level leading dots.
func (h host) Import(globals *object.Namespace, name string, level int) (object.Value, error) {
	if level == 0 {
		return h.importModule(name)
	}
	pkg, _ := globals.Get("__package__").(object.Str)
	if pkg == "" {
		return nil, object.ImportError.Errorf("attempted relative import with no known parent package")
	}
	parts := strings.Split(string(pkg), ".")
	if level > len(parts) {
		return nil, object.ImportError.Errorf("attempted relative import beyond top-level package")
	}
	return h.importModule(strings.TrimSuffix(strings.Join(parts[:len(parts)-level+1], ".")+"."+name, "."))
}

// ImportFrom returns an attribute or a submodule of module.
func (h host) ImportFrom(module object.Value, name string) (object.Value, error) {
	v, attrErr := h.m.GetAttr(module, name)
	if !object.Raised(attrErr, object.AttributeError) {
		return v, attrErr
	}
	parent, _ := h.m.PeekAttr(module, "__name__").(object.Str)
	if full := string(parent) + "." + name; h.m.Modules.GetStr(string(parent)) == module {
		v, err := h.importModule(full)
		if !object.Raised(err, object.ModuleNotFoundError) || object.AsException(err).Detail("name") != object.Str(full) {
			return v, err
		}
	}
	from, where := "'"+string(parent)+"'", "unknown location"
	if h.isLoading(string(parent)) {
		from = "partially initialized module " + from + " (most likely due to a circular import)"
	}
	file, isFile := h.m.PeekAttr(module, "__file__").(object.Str)
	if isFile {
		where = string(file)
	}
	missing := object.ImportError.With(object.Str("cannot import name '" + name + "' from " + from + " (" + where + ")"))
	missing.SetDetail("name", parent)
	if missing.Unsupported = object.AsException(attrErr).Unsupported; missing.Unsupported {
		missing.Hint = func() string { return ": aclsh does not provide it" }
	}
	return nil, missing
}

// Load returns the module of a load statement in the file from.
func (h host) Load(from, name string) (object.Value, error) {
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(filepath.Dir(from), name)
	}
	if _, ok := h.library(name); ok && !h.exists(path, false) {
		return h.importModule(name)
	}
	key := "load:" + path
	module, err := h.imported(key)
	switch {
	case err == nil && h.isLoading(key):
		return nil, object.ImportError.Errorf("cannot load %s: the loads form a cycle", name)
	case err == nil && module == nil:
		return h.loadFile(key, object.NewModule(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))), path)
	}
	return module, err
}
