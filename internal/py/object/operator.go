package object

import "github.com/aclsh/aclsh/internal/py/parse"

// An Op is an operator. The constants are in package parse.
type Op = parse.Op

// Binary returns x op y for an arithmetic or bitwise operator.
func (m *Machine) Binary(op Op, x, y Value) (Value, error) {
	z, err := m.tryBinary(op, x, y)
	if z == NotImplemented {
		return nil, operandError(op, "", x, y)
	}
	return z, err
}

// InPlace returns what x op= y assigns to x.
func (m *Machine) InPlace(op Op, x, y Value) (Value, error) {
	// Extending a list is CPython's last resort, after y's __radd__.
	if _, isList := x.(*List); isList && op == parse.Add && !IsInstance(y, ListType) && slotsOf(y).binary != nil {
		if z, err := slotsOf(y).binary(y, m, op, x, true); z != NotImplemented {
			return z, err
		}
	}
	if inPlace := slotsOf(x).inPlace; inPlace != nil {
		if z, err := inPlace(x, m, op, y); z != NotImplemented {
			return z, err
		}
	}
	z, err := m.tryBinary(op, x, y)
	if z == NotImplemented {
		return nil, operandError(op, "=", x, y)
	}
	return z, err
}

func (m *Machine) tryBinary(op Op, x, y Value) (Value, error) {
	tx, ty := TypeOf(x).ready(), TypeOf(y).ready()
	left, right := tx.slots.binary, ty.slots.binary
	if tx == ty {
		right = nil
	} else if (ty.class != nil || tx == FloatType) && right != nil && ty.IsSubtype(tx) && overrides(ty, tx, opMethods[op][reflectedForm]) {
		if z, err := right(y, m, op, x, true); z != NotImplemented {
			return z, err
		}
		right = nil
	}
	if left != nil {
		if z, err := left(x, m, op, y, false); z != NotImplemented {
			return z, err
		}
	}
	if right != nil {
		if z, err := right(y, m, op, x, true); z != NotImplemented {
			return z, err
		}
	}
	if isWrapped(x) || isWrapped(y) {
		return m.tryNative(op, x, y)
	}
	return NotImplemented, nil
}

// tryNative lets a built-in type see the plain value in the other operand.
func (m *Machine) tryNative(op Op, x, y Value) (Value, error) {
	if binary := slotsOf(x).binary; binary != nil && TypeOf(x).class == nil {
		return binary(x, m, op, Unwrap(y), false)
	}
	if binary := slotsOf(y).binary; binary != nil && TypeOf(y).class == nil {
		return binary(y, m, op, Unwrap(x), true)
	}
	return NotImplemented, nil
}

func overrides(sub, base *Type, name string) bool {
	method := sub.Lookup(name)
	return method != nil && !Is(method, base.Lookup(name))
}

func operandError(op Op, suffix string, x, y Value) error {
	isSequence := func(v Value) bool {
		t := TypeOf(Unwrap(v))
		return t == StrType || t == ListType || t == TupleType || t == BytesType || t == ByteArrayType
	}
	symbol := op.String() + suffix
	switch t := TypeOf(Unwrap(x)); {
	case op == parse.Add && (t == BytesType || t == ByteArrayType):
		return TypeError.Errorf("can't concat %s to %s", TypeName(y), t.Name)
	case op == parse.Add && isSequence(x):
		return TypeError.Errorf(`can only concatenate %s (not "%s") to %[1]s`, t.Name, TypeName(y))
	case op == parse.Mult && isSequence(x):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(y))
	case op == parse.Mult && isSequence(y):
		return TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(x))
	case symbol == "**":
		symbol = "** or pow()"
	}
	return TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, TypeName(x), TypeName(y))
}

// Unary returns op x for USub, UAdd or Invert.
func (m *Machine) Unary(op Op, x Value) (Value, error) {
	if unary := slotsOf(x).unary; unary != nil {
		if z, err := unary(x, m, op); z != NotImplemented {
			return z, err
		}
	}
	return nil, TypeError.Errorf("bad operand type for unary %s: '%s'", op, TypeName(x))
}

// Compare returns x op y for Eq to GtE. The result need not be a Bool.
func (m *Machine) Compare(op Op, x, y Value) (Value, error) {
	if err := m.Enter(" in comparison"); err != nil {
		return nil, err
	}
	z, err := m.tryCompare(op, x, y)
	m.Leave()
	switch {
	case z != NotImplemented:
		return z, err
	case op == parse.Eq || op == parse.NotEq:
		return Bool(Is(x, y) == (op == parse.Eq)), nil
	}
	return nil, TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'", op, TypeName(x), TypeName(y))
}

func (m *Machine) tryCompare(op Op, x, y Value) (Value, error) {
	tx, ty := TypeOf(x).ready(), TypeOf(y).ready()
	if tx != ty && (ty.class != nil || tx == FloatType) && ty.IsSubtype(tx) {
		x, y, tx, ty, op = y, x, ty, tx, mirror(op)
	}
	if z, err := tx.slots.compare(x, m, op, y); z != NotImplemented {
		return z, err
	}
	return ty.slots.compare(y, m, mirror(op), x)
}

// mirror returns the comparison that means the same with its operands swapped.
func mirror(op Op) Op {
	switch op {
	case parse.Lt:
		return parse.Gt
	case parse.LtE:
		return parse.GtE
	case parse.Gt:
		return parse.Lt
	case parse.GtE:
		return parse.LtE
	}
	return op
}

// Test returns bool(x op y).
func (m *Machine) Test(op Op, x, y Value) (bool, error) {
	z, err := m.Compare(op, x, y)
	if err != nil {
		return false, err
	}
	return m.Truth(z)
}

// Equal returns x is y or x == y, which is how containers compare their elements.
func (m *Machine) Equal(x, y Value) (bool, error) {
	if Is(x, y) {
		return true, nil
	}
	switch x.(type) {
	case Str:
		if _, ok := y.(Str); ok {
			return false, nil
		}
	case Int:
		if _, ok := y.(Int); ok {
			return false, nil
		}
	}
	return m.Test(parse.Eq, x, y)
}

// Ordered returns the result of a comparison whose operands are in the given
// order: negative, zero or positive.
func Ordered(op Op, order int) Bool {
	switch op {
	case parse.Eq:
		return order == 0
	case parse.NotEq:
		return order != 0
	case parse.Lt:
		return order < 0
	case parse.LtE:
		return order <= 0
	case parse.Gt:
		return order > 0
	}
	return order >= 0
}
