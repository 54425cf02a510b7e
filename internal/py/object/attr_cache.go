package object

// An AttrCache speeds up the attribute Name for the code that uses it, by
// remembering what the last receiver's class said. It belongs to one Machine.
type AttrCache struct {
	Name string

	typ     *Type
	version int
	method  Value // what typ holds under Name, if that is a plain method
	direct  bool  // instances' own attributes are read and written without hooks
	index   int   // where the last instance listed it

	module   *Module
	variable *Var
}

func (c *AttrCache) learn(t *Type) {
	if t == c.typ && (t.class == nil || t.class.version == c.version) {
		return
	}
	inherited := t.Lookup(c.Name)
	c.typ, c.method, c.direct = t, nil, false
	if class := t.class; class != nil {
		c.version = class.version
		if class.hooksGet {
			return
		}
		c.direct = !class.hooksSet && !class.sealed && !isDataDescriptor(inherited) && c.Name != "__dict__"
	}
	switch method := inherited.(type) {
	case *Function:
		c.method = method
	case *goMethod:
		if !method.onClass && t.IsSubtype(method.owner) {
			c.method = method
		}
	}
}

// slot returns where x keeps the attribute, in the commonest case, or nil.
func (c *AttrCache) slot(x *Instance) *Value {
	if c.learn(x.typ); !c.direct {
		return nil
	}
	list := x.Attrs.list
	if c.index >= len(list) || list[c.index].Name != c.Name {
		i := x.Attrs.index(c.Name)
		if i < 0 {
			return nil
		}
		c.index = i
	}
	return &list[c.index].Value
}

// Get is [Machine.GetAttr].
func (c *AttrCache) Get(m *Machine, v Value) (Value, error) {
	switch x := v.(type) {
	case *Instance:
		if slot := c.slot(x); slot != nil {
			x.Attrs.tally.load(c.index)
			return *slot, nil
		}
		if c.method != nil && c.direct && x.Attrs.dict == nil {
			return &BoundMethod{Func: c.method, Self: x}, nil
		}
	case *Module:
		if x != c.module {
			c.module, c.variable = x, x.Vars.Var(c.Name)
		}
		if value := c.variable.value; value != nil {
			x.Vars.tally.load(c.variable.slot)
			return value, nil
		}
	}
	return m.GetAttr(v, c.Name)
}

// Set is [Machine.SetAttr].
func (c *AttrCache) Set(m *Machine, v, value Value) error {
	if x, ok := v.(*Instance); ok {
		if slot := c.slot(x); slot != nil {
			x.Attrs.tally.store(c.index, *slot, value)
			*slot = value
			return nil
		}
		if c.direct {
			x.setAttr(c.Name, value)
			return nil
		}
	}
	return m.SetAttr(v, c.Name, value)
}

// Method returns the function that the attribute would bind to v: a *Function or
// a starlark.Callable, to be called with v first. If it is not that simple, it returns nil.
func (c *AttrCache) Method(v Value) Value {
	switch x := v.(type) {
	case *Module, *Type, *Super:
		return nil
	case attrHolder:
		if x.attributes().Get(c.Name) != nil {
			return nil
		}
	}
	c.learn(TypeOf(v))
	return c.method
}
