package object

// Call returns fn(args...).
func (m *Machine) Call(fn Value, args ...Value) (Value, error) { return m.CallKw(fn, args, nil) }

// CallKw returns fn(*args, **kwargs). The callee may keep args.
func (m *Machine) CallKw(fn Value, args Tuple, kwargs Kwargs) (Value, error) {
	switch fn := fn.(type) {
	case *Function:
		return fn.call(m, args, kwargs)
	case *Builtin:
		return fn.call(m, args, kwargs)
	case *goMethod:
		if fn.sig.name[0] != '_' { // a special method may recurse with no script call between
			return fn.call(m, args, kwargs)
		}
	}
	call := slotsOf(fn).call
	if call == nil {
		return nil, notCallable(fn)
	}
	if err := m.Enter(" while calling a Python object"); err != nil {
		return nil, err
	}
	defer m.Leave()
	return call(fn, m, args, kwargs)
}

// CallFromVM is Call for a starlark.Callable that stands in for fn, and whose own
// frame therefore does not count as recursion.
func (m *Machine) CallFromVM(fn Value, args Tuple) (Value, error) {
	t := m.Thread()
	t.Uncounted++
	result, err := m.CallKw(fn, args, nil)
	t.Uncounted--
	if err != nil {
		return nil, m.ToVM(err)
	}
	return result, nil
}

// BorrowsArgs reports whether fn has no use for its args slice once it returns.
func BorrowsArgs(fn Value) bool {
	switch fn := fn.(type) {
	case *Builtin:
		return fn.BorrowsArgs
	case *Function:
		return !fn.Code.VarArgs
	}
	return false
}

func notCallable(v Value) error { return TypeError.Errorf("'%s' object is not callable", TypeName(v)) }

// Callable returns callable(v).
func Callable(v Value) bool {
	if TypeOf(v) == foreignType {
		return isForeignCallable(v)
	}
	return slotsOf(v).call != nil
}

// CallMethod returns v.name(args...).
func (m *Machine) CallMethod(v Value, name string, args ...Value) (Value, error) {
	method, err := m.GetAttr(v, name)
	if err != nil {
		return nil, err
	}
	return m.CallKw(method, args, nil)
}

// CallSpecial calls a special method, which is looked up on v's type alone. It
// reports whether there is one.
func (m *Machine) CallSpecial(v Value, name string, args ...Value) (result Value, found bool, err error) {
	method := TypeOf(v).Lookup(name)
	if method == nil {
		return nil, false, nil
	}
	result, err = m.callBound(method, v, args, nil)
	return result, true, err
}

// callBound calls an attribute of self's type as a method of self.
func (m *Machine) callBound(method, self Value, args Tuple, kwargs Kwargs) (Value, error) {
	switch method := method.(type) {
	case *Function:
		return method.call(m, prepend(self, args), kwargs)
	case *goMethod:
		if !method.onClass && IsInstance(self, method.owner) {
			return method.callOn(m, self, args, kwargs)
		}
	}
	if err := m.Enter(" while calling a Python object"); err != nil {
		return nil, err
	}
	defer m.Leave()
	bound, err := m.bind(method, self, TypeOf(self))
	if err != nil {
		return nil, err
	}
	return m.CallKw(bound, args, kwargs)
}

func prepend(first Value, rest Tuple) Tuple {
	return append(append(make(Tuple, 0, 1+len(rest)), first), rest...)
}
