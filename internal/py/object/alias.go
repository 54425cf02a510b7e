package object

// This file defines list[int] and int | None, which annotations need.

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// The types of list[int] and int | None.
var (
	GenericAliasType = NewType("types.GenericAlias")
	UnionType        = NewType("types.UnionType")
)

type alias struct {
	Base
	origin Value
	args   Tuple
}

type union struct {
	Base
	members Tuple
}

func (*alias) Class() *Type { return GenericAliasType }
func (*union) Class() *Type { return UnionType }

func newAlias(origin, args Value) *alias {
	if tuple, ok := args.(Tuple); ok {
		return &alias{origin: origin, args: tuple}
	}
	return &alias{origin: origin, args: Tuple{args}}
}

// subscriptClass returns t[key].
func (m *Machine) subscriptClass(t *Type, key Value) (Value, error) {
	if hook := t.Lookup("__class_getitem__"); hook != nil {
		bound, err := m.bind(hook, nil, t)
		if err != nil {
			return nil, err
		}
		return m.Call(bound, key)
	}
	// Of the built-in types, the containers of other objects are generic.
	layout := t.layout()
	if layout == TypeType || layout.ready().slots.iter != nil && layout != StrType && layout != BytesType && layout != ByteArrayType {
		return newAlias(t, key), nil
	}
	return nil, TypeError.Errorf("type '%s' is not subscriptable", t.Name)
}

// unite is the | of types, aliases and unions.
func unite(x Value, op Op, y Value, reflected bool) Value {
	if op != parse.BitOr {
		return NotImplemented
	}
	if reflected {
		x, y = y, x
	}
	var members Tuple
	for _, v := range []Value{x, y} {
		more := Tuple{v}
		switch v := v.(type) {
		case *Type, *alias:
		case *union:
			more = v.members
		default:
			if v != None {
				return NotImplemented
			}
			more[0] = NoneType
		}
		for _, member := range more {
			if !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	if len(members) == 1 {
		return members[0]
	}
	return &union{members: members}
}

// typeList spells types as they are written in an annotation.
func (m *Machine) typeList(types Tuple, separator string) (_ string, err error) {
	parts := make([]string, len(types))
	for i, v := range types {
		switch t, isType := v.(*Type); {
		case t == NoneType && separator == " | ":
			parts[i] = "None"
		case isType:
			parts[i] = t.FullName()
		case v == Ellipsis:
			parts[i] = "..."
		default:
			if parts[i], err = m.Repr(v); err != nil {
				return "", err
			}
		}
	}
	return strings.Join(parts, separator), nil
}

func init() {
	Define(GenericAliasType, aliasSpec)
	Define(UnionType, unionSpec)
}

func aliasSpec() Spec[*alias] {
	return Spec[*alias]{
		New: Constructor("GenericAlias(origin, args, /)", func(_ *Machine, args Tuple, _ Kwargs) (Value, error) {
			return newAlias(args[0], args[1]), nil
		}),
		Repr: func(a *alias, m *Machine) (string, error) {
			origin, err := m.typeList(Tuple{a.origin}, "")
			if err != nil {
				return "", err
			}
			args, err := m.typeList(a.args, ", ")
			return origin + "[" + args + "]", err
		},
		Hash: func(a *alias, m *Machine) (int64, error) { return m.Hash(Tuple{a.origin, a.args}) },
		Compare: func(a *alias, m *Machine, op Op, other Value) (Value, error) {
			b, ok := other.(*alias)
			if !ok || op != parse.Eq && op != parse.NotEq {
				return NotImplemented, nil
			}
			return m.Compare(op, Tuple{a.origin, a.args}, Tuple{b.origin, b.args})
		},
		Binary: func(a *alias, _ *Machine, op Op, other Value, reflected bool) (Value, error) {
			return unite(a, op, other, reflected), nil
		},
		Ops: []Op{parse.BitOr},
		Call: func(a *alias, m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
			return m.CallKw(a.origin, args, kwargs)
		},
		GetAttr: func(a *alias, m *Machine, name string) (Value, error) { return m.GetAttr(a.origin, name) },
		Methods: []Method[*alias]{{"__mro_entries__(bases, /)", func(a *alias, _ *Machine, _ Tuple, _ Kwargs) (Value, error) {
			return Tuple{a.origin}, nil
		}}},
		Fields: []Field[*alias]{
			constantField("__origin__", func(a *alias) Value { return a.origin }),
			constantField("__args__", func(a *alias) Value { return a.args }),
		},
	}
}

func unionSpec() Spec[*union] {
	return Spec[*union]{
		Repr: func(u *union, m *Machine) (string, error) { return m.typeList(u.members, " | ") },
		Hash: func(u *union, _ *Machine) (int64, error) { return int64(len(u.members)), nil },
		Compare: func(u *union, m *Machine, op Op, other Value) (Value, error) {
			v, ok := other.(*union)
			if !ok || op != parse.Eq && op != parse.NotEq {
				return NotImplemented, nil
			}
			for _, member := range u.members {
				if shared, err := m.Contains(v.members, member); !shared {
					return Bool(op == parse.NotEq), err
				}
			}
			return Ordered(op, len(u.members)-len(v.members)), nil
		},
		Binary: func(u *union, _ *Machine, op Op, other Value, reflected bool) (Value, error) {
			return unite(u, op, other, reflected), nil
		},
		Ops:    []Op{parse.BitOr},
		Fields: []Field[*union]{constantField("__args__", func(u *union) Value { return u.members })},
	}
}
