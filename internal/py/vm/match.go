package vm

import (
	"slices"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A matcher tries one case of a match statement.
type matcher struct {
	*lower.Pattern
	m        *object.Machine
	operands tuple
	captured object.Kwargs
}

// match reports whether subject fits p. Only then does it bind p's names.
func match(m *object.Machine, p *lower.Pattern, subject value, operands tuple) (bool, error) {
	c := &matcher{Pattern: p, m: m, operands: operands}
	fits, err := c.match(p.Root, subject)
	for i := 0; fits && err == nil && i < len(c.captured); i++ {
		err = bind(operands[p.Captures[c.captured[i].Name]], c.captured[i].Value)
	}
	return fits, err
}

func (c *matcher) value(e parse.Expr) value { return c.operands[c.Values[e]] }

func (c *matcher) capture(name string, x value) {
	if name != "" {
		c.captured = append(c.captured, object.Kwarg{Name: name, Value: x})
	}
}

func (c *matcher) match(p parse.Pattern, x value) (bool, error) {
	switch p := p.(type) {
	case *parse.MatchValue:
		return c.m.Test(parse.Eq, x, c.value(p.Value))
	case *parse.MatchSingleton:
		return object.Is(x, constant(p.Value)), nil
	case *parse.MatchStar:
		c.capture(p.Name, x)
	case *parse.MatchAs:
		c.capture(p.Name, x)
		return c.match(p.Pattern, x)
	case *parse.MatchOr:
		for _, alternative := range p.Patterns {
			if fits, err := c.match(alternative, x); fits || err != nil {
				return fits, err
			}
		}
		return false, nil
	case *parse.MatchSequence:
		return c.sequence(p, x)
	case *parse.MatchMapping:
		return c.mapping(p, x)
	case *parse.MatchClass:
		return c.class(p, x)
	}
	return true, nil
}

func (c *matcher) all(patterns []parse.Pattern, values []value) (bool, error) {
	for i, p := range patterns {
		if fits, err := c.match(p, values[i]); !fits || err != nil {
			return false, err
		}
	}
	return true, nil
}

// isKind reports whether x's class derives from one with any of these names.
// Going by name lets library classes written in Python take part.
func isKind(x value, names ...string) bool {
	return slices.ContainsFunc(object.TypeOf(x).MRO(), func(t *object.Type) bool { return slices.Contains(names, t.FullName()) })
}

func (c *matcher) sequence(p *parse.MatchSequence, x value) (bool, error) {
	if !isKind(x, "list", "tuple", "range", "memoryview", "collections.deque", "collections.abc.Sequence", "array.array") {
		return false, nil
	}
	want := len(p.Patterns)
	star := slices.IndexFunc(p.Patterns, func(p parse.Pattern) bool {
		_, ok := p.(*parse.MatchStar)
		return ok
	})
	if n, err := c.m.Len(x); err != nil || star < 0 && n != want || n < want-1 {
		return false, err
	}
	elems, err := c.m.Elements(x)
	if err != nil || star < 0 && len(elems) != want || len(elems) < want-1 {
		return false, err
	}
	if star >= 0 {
		elems = gather(elems, want, star)
	}
	return c.all(p.Patterns, elems)
}

func (c *matcher) mapping(p *parse.MatchMapping, x value) (bool, error) {
	if !isKind(x, "dict", "mappingproxy", "collections.abc.Mapping") {
		return false, nil
	}
	absent := new(object.Cell)
	values := make([]value, len(p.Keys))
	for i, key := range p.Keys {
		v, err := c.m.CallMethod(x, "get", c.value(key), absent)
		if err != nil || v == value(absent) {
			return false, err
		}
		values[i] = v
	}
	if fits, err := c.all(p.Patterns, values); !fits || p.Rest == "" {
		return fits, err
	}
	rest := object.NewDict()
	err := rest.Update(c.m, x)
	for i := 0; i < len(p.Keys) && err == nil; i++ {
		_, err = rest.Delete(c.m, c.value(p.Keys[i]))
	}
	c.capture(p.Rest, rest)
	return true, err
}

func (c *matcher) class(p *parse.MatchClass, x value) (bool, error) {
	t, ok := c.value(p.Class).(*object.Type)
	if !ok {
		return false, object.TypeError.Errorf("called match pattern must be a type")
	}
	if fits, err := c.m.IsInstanceOf(x, t); !fits {
		return false, err
	}
	names, err := positionalNames(t, x, len(p.Patterns))
	if err != nil {
		return false, err
	}
	names = append(names, p.KwdAttrs...)
	values := make([]value, len(names))
	for i, name := range names {
		switch {
		case name == "":
			values[i] = x
		case slices.Contains(names[:i], name):
			return false, object.TypeError.Errorf("%s() got multiple sub-patterns for attribute '%s'", t.Name, name)
		default:
			if values[i], err = c.m.LookupAttr(x, name); values[i] == nil {
				return false, err
			}
		}
	}
	return c.all(slices.Concat(p.Patterns, p.KwdPatterns), values)
}

// positionalNames returns the attributes that a class pattern's first n
// sub-patterns match, where "" is the subject itself.
func positionalNames(t *object.Type, x value, n int) ([]string, error) {
	declared := t.Lookup("__match_args__")
	all, ok := declared.(tuple)
	switch {
	case n == 0:
		return nil, nil
	case declared != nil && !ok:
		return nil, object.TypeError.Errorf("%s.__match_args__ must be a tuple (got %s)", t.Name, object.TypeName(declared))
	case declared == nil && isKind(x, "bytearray", "bytes", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"):
		all = tuple{object.Str("")}
	}
	if n > len(all) {
		noun := "sub-patterns"
		if len(all) == 1 {
			noun = "sub-pattern"
		}
		return nil, object.TypeError.Errorf("%s() accepts %d positional %s (%d given)", t.Name, len(all), noun, n)
	}
	names := make([]string, n)
	for i := range names {
		name, ok := all[i].(object.Str)
		if !ok {
			return nil, object.TypeError.Errorf("__match_args__ elements must be strings (got %s)", object.TypeName(all[i]))
		}
		names[i] = string(name)
	}
	return names, nil
}
