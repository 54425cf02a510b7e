package builtins

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// searchForTruth returns any, which stops at a true element, or all, which stops at a false one.
func searchForTruth(sought bool) object.Func {
	return func(m *machine, args tuple, _ kwargs) (value, error) {
		for x, err := range m.Consume(args[0]) {
			if err != nil {
				return nil, err
			}
			if truth, err := m.Truth(x); truth == sought || err != nil {
				return result(object.Bool(sought), err)
			}
		}
		return object.Bool(!sought), nil
	}
}

// extreme returns min or max; an element replaces the best so far if it beats it.
func extreme(name string, beats object.Op) object.Func {
	return func(m *machine, args tuple, _ kwargs) (value, error) {
		given, key, otherwise := args[0].(tuple), args[1], args[2]
		candidates := args[0]
		switch {
		case len(given) == 0:
			return nil, object.TypeError.Errorf("%s expected at least 1 argument, got 0", name)
		case len(given) == 1:
			candidates = given[0]
		case otherwise != nil:
			return nil, object.TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name)
		}
		best, err := findBest(m, candidates, key, beats)
		if best = cmp.Or(best, otherwise); best == nil && err == nil {
			err = object.ValueError.Errorf("%s() arg is an empty sequence", name)
		}
		return result(best, err)
	}
}

func findBest(m *machine, candidates, key value, beats object.Op) (best value, _ error) {
	var bestScore value
	for x, err := range m.Consume(candidates, &best, &bestScore) {
		score, better := x, true
		if err == nil && object.Given(key) {
			score, err = m.Call(key, x)
		}
		if err == nil && best != nil {
			better, err = m.Test(beats, score, bestScore)
		}
		if err != nil {
			return nil, err
		}
		if better {
			best, bestScore = x, score
		}
	}
	return best, nil
}

func sorted(m *machine, args tuple, _ kwargs) (value, error) {
	made, err := m.Call(object.ListType, args[0])
	if err != nil {
		return nil, err
	}
	list := made.(*object.List)
	return result(list, list.Sort(m, args[1], args[2]))
}

func sum(m *machine, args tuple, _ kwargs) (value, error) {
	total := cmp.Or(args[1], value(object.MakeInt(0)))
	switch object.TypeOf(object.Unwrap(total)) {
	case object.StrType:
		return nil, object.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]")
	case object.BytesType:
		return nil, object.TypeError.Errorf("sum() can't sum bytes [use b''.join(seq) instead]")
	case object.ByteArrayType:
		return nil, object.TypeError.Errorf("sum() can't sum bytearray [use b''.join(seq) instead]")
	}
	for x, err := range m.Consume(args[0], &total) {
		if err == nil {
			total, err = m.Binary(parse.Add, total, x)
		}
		if err != nil {
			return nil, err
		}
	}
	return total, nil
}
