package vm

import (
	"io"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

func (k *linker) module(h lower.Helper) value {
	switch h.Kind {
	case lower.Import:
		return newNullary(func() (value, error) { return k.host.Import(k.globals, h.Name, h.N) })
	case lower.ImportFrom:
		return newUnary(func(module value) (value, error) { return k.host.ImportFrom(module, h.Name) })
	case lower.ImportAll:
		return k.newBinary(h, func(module, namespace value) (value, error) { return object.None, k.importAll(module, namespace) })
	case lower.Load:
		return newNullary(func() (value, error) { return k.host.Load(k.file, h.Name) })
	}
	return newUnary(func(x value) (value, error) { return object.None, k.echo(x) })
}

func (k *linker) importAll(module, namespace value) error {
	names, err := k.publicNames(module)
	if err != nil {
		return err
	}
	for _, name := range names {
		var ref value = &entry{linker: k, namespace: namespace, name: name}
		if namespace == object.None {
			ref = k.global(name)
		}
		v, err := k.host.ImportFrom(module, name)
		if err == nil {
			err = bind(ref, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// publicNames returns a module's __all__, or else its names that do not start with _.
func (k *linker) publicNames(module value) (names []string, _ error) {
	listed := k.m.PeekAttr(module, "__all__")
	if listed == nil {
		all := object.AttrNames(module)
		if module, ok := module.(*object.Module); ok {
			all = slices.DeleteFunc(module.Names(), func(name string) bool { return slices.Contains(module.Private, name) })
		}
		for _, name := range all {
			if !strings.HasPrefix(name, "_") {
				names = append(names, name)
			}
		}
		return names, nil
	}
	for item, err := range k.m.All(listed) {
		if err != nil {
			return nil, err
		}
		name, err := object.AsString(item, "Item in __all__")
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

func (k *linker) echo(x value) error {
	if x == object.None {
		return nil
	}
	shown, err := k.m.Repr(x)
	if err != nil {
		return err
	}
	k.m.Builtins.Set("_", x)
	if _, err := io.WriteString(k.m.Stdout, shown+"\n"); err != nil {
		return object.NewOSError(err, "")
	}
	return nil
}
