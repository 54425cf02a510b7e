package builtins

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

var structType = object.NewType("struct")

// listLikeTwins stand in for the iterators of the same names that reversed returns.
var listLikeTwins = [...]*object.Type{
	object.NewType("list_reverseiterator"), object.NewType("range_iterator"), object.NewType("dict_reversekeyiterator"),
	object.NewType("dict_reversevalueiterator"), object.NewType("dict_reverseitemiterator"),
}

func init() {
	object.Define(structType, structSpec)
	for _, t := range listLikeTwins {
		object.Define(t, listLikeSpec)
	}
}

// listLikeSpec is for the iterators that are lists in Starlark. Where Python
// would refuse to index one, measure it or add to it, what is left of it is
// computed and used as a list.
func listLikeSpec() object.Spec[*lazy] {
	return object.Spec[*lazy]{
		Bool: func(*lazy, *machine) (bool, error) { return true, nil },
		Len: func(it *lazy, m *machine) (int, error) {
			list, err := it.asList(m)
			return len(list.Elems), err
		},
		GetItem: func(it *lazy, m *machine, key value) (value, error) {
			list, err := it.asList(m)
			if err != nil {
				return nil, err
			}
			return m.GetItem(list, key)
		},
		Binary: (*lazy).add,
		Ops:    []object.Op{},
	}
}

func (it *lazy) asList(m *machine) (*object.List, error) {
	for it.failure == nil {
		var x value
		if x, it.failure = it.compute(m); x == nil || it.failure != nil {
			break
		}
		it.failure = it.ahead.Append(m, x)
	}
	return &it.ahead, it.failure
}

func (it *lazy) add(m *machine, op object.Op, other value, reflected bool) (value, error) {
	if op != parse.Add || object.TypeOf(other) != object.ListType && object.TypeOf(other) != it.typ {
		return object.NotImplemented, nil
	}
	list, err := it.asList(m)
	switch {
	case err != nil:
		return nil, err
	case reflected:
		return m.Binary(op, other, list)
	}
	return m.Binary(op, list, other)
}

func fail(m *machine, args tuple, _ kwargs) (value, error) {
	sep, err := textOr(args[1], "sep", " ")
	words := make([]string, len(args[0].(tuple)))
	for i := 0; i < len(words) && err == nil; i++ {
		words[i], err = m.Str(args[0].(tuple)[i])
	}
	return nil, cmp.Or(err, object.RuntimeError.Errorf("fail: %s", strings.Join(words, sep)))
}

// A record is Starlark's struct: named fields that cannot be reassigned.
type record struct {
	object.Base
	fields kwargs // sorted by name
}

func newRecord(fields kwargs) *record {
	byName := func(a, b object.Kwarg) int { return strings.Compare(a.Name, b.Name) }
	sorted := slices.SortedStableFunc(slices.Values(fields), byName)
	return &record{fields: slices.CompactFunc(sorted, func(a, b object.Kwarg) bool { return a.Name == b.Name })}
}

func (*record) Class() *object.Type { return structType }

func (r *record) flatten() (flat tuple) {
	for _, f := range r.fields {
		flat = append(flat, object.Str(f.Name), f.Value)
	}
	return flat
}

func structSpec() object.Spec[*record] {
	return object.Spec[*record]{
		New: object.Constructor("struct(**fields)", func(_ *machine, _ tuple, fields kwargs) (value, error) {
			return newRecord(fields), nil
		}),
		Repr: (*record).repr,
		Hash: func(r *record, m *machine) (int64, error) { return m.Hash(r.flatten()) },
		Compare: func(r *record, m *machine, op object.Op, other value) (value, error) {
			if s, ok := other.(*record); ok && (op == parse.Eq || op == parse.NotEq) {
				return m.Compare(op, r.flatten(), s.flatten())
			}
			return object.NotImplemented, nil
		},
		Binary: func(r *record, _ *machine, op object.Op, other value, reflected bool) (value, error) {
			if s, ok := other.(*record); ok && op == parse.Add && !reflected {
				return newRecord(slices.Concat(s.fields, r.fields)), nil // the first of a name wins
			}
			return object.NotImplemented, nil
		},
		Ops:     []object.Op{parse.Add},
		GetAttr: func(r *record, _ *machine, name string) (value, error) { return r.fields.Get(name), nil },
		Methods: []object.Method[*record]{{Signature: "__dir__()", Func: (*record).names}},
	}
}

func (r *record) names(*machine, tuple, kwargs) (value, error) {
	var names tuple
	for _, f := range r.fields {
		names = append(names, object.Str(f.Name))
	}
	return names, nil
}

func (r *record) repr(m *machine) (string, error) {
	parts := make([]string, len(r.fields))
	for i, f := range r.fields {
		s, err := m.Repr(f.Value)
		if err != nil {
			return "", err
		}
		parts[i] = f.Name + " = " + s
	}
	return "struct(" + strings.Join(parts, ", ") + ")", nil
}
