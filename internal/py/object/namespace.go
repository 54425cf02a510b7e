package object

// This file defines the places where names are bound: a module's variables, an
// object's attributes and a function's shared locals.

import (
	"slices"
	"strings"
)

// A Namespace holds a module's variables. Compiled code reaches each through
// its [Var], until a script asks for globals(): from then on they live in that dict.
type Namespace struct {
	Base
	Tallied
	vars  map[string]*Var
	bound []*Var // in the order of binding
	dict  *Dict
}

// A Var is one name in a Namespace, bound or not.
type Var struct {
	Name  string
	value Value
	space *Namespace
	slot  int // its number there
}

// NewNamespace returns a namespace that lives in dict, or an empty one if dict is nil.
func NewNamespace(dict *Dict) *Namespace {
	return &Namespace{vars: make(map[string]*Var), dict: dict}
}

// Var returns the variable called name.
func (n *Namespace) Var(name string) *Var {
	v := n.vars[name]
	if v == nil {
		v = &Var{Name: name, space: n, slot: len(n.vars)}
		n.vars[name] = v
	}
	return v
}

// Get returns the variable's value, or nil.
func (v *Var) Get() Value {
	if v.value != nil || v.space.dict == nil {
		v.space.tally.load(v.slot)
		return v.value
	}
	return dictGet(v.space.dict, v.Name)
}

// Set binds the variable.
func (v *Var) Set(value Value) {
	if v.value == nil {
		if v.space.dict != nil {
			dictSet(v.space.dict, v.Name, value)
			return
		}
		v.space.bound = append(v.space.bound, v)
	}
	v.space.tally.store(v.slot, v.value, value)
	v.value = value
}

// Get returns the value of name, or nil.
func (n *Namespace) Get(name string) Value {
	if n.dict != nil {
		return dictGet(n.dict, name)
	}
	if v := n.vars[name]; v != nil {
		return v.Get()
	}
	return nil
}

// Set binds name.
func (n *Namespace) Set(name string, value Value) { n.Var(name).Set(value) }

// Delete unbinds name and reports whether it was bound.
func (n *Namespace) Delete(name string) bool {
	if n.dict != nil {
		return dictDelete(n.dict, name)
	}
	at := slices.Index(n.bound, n.vars[name])
	if at < 0 {
		return false
	}
	n.tally.store(n.bound[at].slot, n.bound[at].value, nil)
	n.bound[at].value = nil
	n.bound = slices.Delete(n.bound, at, at+1)
	return true
}

// Names returns the bound names, in the order they were bound.
func (n *Namespace) Names() []string {
	if n.dict != nil {
		return dictNames(n.dict)
	}
	names := make([]string, len(n.bound))
	for i, v := range n.bound {
		names[i] = v.Name
	}
	return names
}

// Dict returns the namespace as a live dict.
func (n *Namespace) Dict() *Dict {
	if n.dict == nil {
		n.dict = NewDict()
		for _, v := range n.bound {
			dictSet(n.dict, v.Name, v.value)
		}
		n.tally.moveTo(n.dict)
		for _, v := range n.bound {
			v.value = nil
		}
		n.bound = nil
	}
	return n.dict
}

// Attrs holds an object's attributes: in a short list, until there are many or
// a script asks for __dict__.
type Attrs struct {
	list  []Kwarg
	dict  *Dict
	id    int64
	tally *tally
}

const (
	maxListedAttrs = 32
	// hidden starts the name of an attribute that __dict__ does not show.
	hidden = "\x00"
)

// WithAttrs is embedded in a Go type to let scripts set any attribute on its values.
type WithAttrs struct{ Attrs Attrs }

func (w *WithAttrs) attributes() *Attrs { return &w.Attrs }

type attrHolder interface{ attributes() *Attrs }

func (a *Attrs) inDict(name string) bool { return a.dict != nil && !strings.HasPrefix(name, hidden) }

func (a *Attrs) index(name string) int {
	for i := range a.list {
		if a.list[i].Name == name {
			return i
		}
	}
	return -1
}

// Get returns the attribute, or nil.
func (a *Attrs) Get(name string) Value {
	if a.inDict(name) {
		return dictGet(a.dict, name)
	}
	i := a.index(name)
	if a.tally.load(i); i < 0 {
		return nil
	}
	return a.list[i].Value
}

// Set binds the attribute.
func (a *Attrs) Set(name string, v Value) {
	if len(a.list) == maxListedAttrs {
		a.Dict()
	}
	if a.inDict(name) {
		dictSet(a.dict, name, v)
	} else if i := a.index(name); i >= 0 {
		a.tally.store(i, a.list[i].Value, v)
		a.list[i].Value = v
	} else {
		if a.list == nil {
			a.list = make([]Kwarg, 0, 4)
		}
		a.tally.store(len(a.list), nil, v)
		a.list = append(a.list, Kwarg{name, v})
	}
}

// Delete unbinds the attribute and reports whether it was bound.
func (a *Attrs) Delete(name string) bool {
	if a.inDict(name) {
		return dictDelete(a.dict, name)
	}
	i := a.index(name)
	if i >= 0 {
		a.tally.swap(a.list[i].Value, nil)
		a.list = slices.Delete(a.list, i, i+1)
	}
	return i >= 0
}

// Names returns the attributes' names, in the order they were bound.
func (a *Attrs) Names() (names []string) {
	if a.dict != nil {
		return dictNames(a.dict)
	}
	a.tally.loadAll()
	for _, attr := range a.list {
		if !strings.HasPrefix(attr.Name, hidden) {
			names = append(names, attr.Name)
		}
	}
	return names
}

// Dict returns the attributes as a live dict.
func (a *Attrs) Dict() *Dict {
	if a.dict == nil {
		a.dict = NewDict()
		a.list = slices.DeleteFunc(a.list, func(attr Kwarg) bool {
			if a.inDict(attr.Name) {
				dictSet(a.dict, attr.Name, attr.Value)
			}
			return a.inDict(attr.Name)
		})
		a.tally.moveTo(a.dict)
	}
	return a.dict
}

// A Cell holds a local variable that an inner function or a block may rebind,
// for which the VM has no instruction. Lowered code reads the variable x as
// x.x, so that an error can name it.
type Cell struct {
	Base
	Tallied
	Value Value // nil while unbound
}

// Attr reads the variable.
func (c *Cell) Attr(name string) (Value, error) {
	if c.tally.load(0); c.Value == nil {
		return nil, Unbound(name)
	}
	return c.Value, nil
}

// Set binds the variable, or unbinds it if v is nil.
func (c *Cell) Set(v Value) {
	c.tally.store(0, c.Value, v)
	c.Value = v
}

// SetField is Set, for the VM.
func (c *Cell) SetField(_ string, v Value) error {
	c.Set(v)
	return nil
}

// AttrNames completes starlark.HasAttrs.
func (*Cell) AttrNames() []string { return nil }

// CellValue returns what a VM variable holds, looking inside any cell; nil if unbound.
func CellValue(v Value) Value {
	if isVMCell(v) {
		v = OpenVMCell(v)
	}
	if c, ok := v.(*Cell); ok {
		return c.Value
	}
	return v
}

func dictGet(d *Dict, name string) Value    { return d.GetStr(name) }
func dictSet(d *Dict, name string, v Value) { d.SetStr(name, v) }
func dictDelete(d *Dict, name string) bool  { return d.DeleteStr(name) }

func dictNames(d *Dict) (names []string) {
	for key := range d.All() {
		if name, ok := key.(Str); ok {
			names = append(names, string(name))
		}
	}
	return names
}
