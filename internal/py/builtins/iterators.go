package builtins

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aclsh/aclsh/internal/py/object"
)

var (
	enumerateType = object.NewType("enumerate")
	filterType    = object.NewType("filter")
	mapType       = object.NewType("map")
	reversedType  = object.NewType("reversed")
	zipType       = object.NewType("zip")

	callableIteratorType = object.NewIteratorType("callable_iterator")
)

func init() {
	defineIterator(enumerateType, "enumerate(iterable, start=0)", enumerate, true)
	defineIterator(filterType, "filter(function, iterable, /)", filter, false)
	defineIterator(mapType, "map(function=, /, *iterables)", mapOver, false)
	defineIterator(reversedType, "reversed(sequence, /)", reversed, true)
	defineIterator(zipType, "zip(*iterables, strict=False)", zip, true)
}

func defineIterator(t *object.Type, signature string, construct object.Func, listLike bool) {
	object.Define(t, func() object.Spec[*lazy] {
		var spec object.Spec[*lazy]
		if listLike {
			spec = listLikeSpec()
		}
		spec.New = object.Constructor(signature, construct)
		return spec
	})
}

// A lazy is an iterator that draws on others.
type lazy struct {
	object.Base
	object.Captures
	object.Ending
	typ  *object.Type
	step func(*machine) (value, error)

	// ahead holds elements that were computed early, for Starlark's sake, and
	// failure is the error that came after them.
	ahead   object.List
	failure error
}

// drawingOn returns an iterator whose step keeps the given values alive.
func drawingOn(held tuple, t *object.Type, step func(*machine) (value, error)) *lazy {
	it := &lazy{typ: t, step: step}
	it.Capture(held...)
	return it
}

func (it *lazy) Class() *object.Type { return it.typ }

func (it *lazy) Next(m *machine) (value, error) {
	if len(it.ahead.Elems) > 0 {
		x := it.ahead.Elems[0]
		it.ahead.Elems = it.ahead.Elems[1:]
		return x, nil
	}
	if err := it.failure; err != nil {
		it.failure = nil
		return nil, err
	}
	return it.compute(m)
}

func (it *lazy) compute(m *machine) (value, error) {
	if err := m.Enter(" while iterating"); err != nil { // iterators can be stacked without end
		return nil, err
	}
	mark := m.Thread().Height()
	x, err := it.step(m)
	m.Leave()
	if x != nil && err == nil { // what the step drew dies now, not when the whole loop ends
		err = m.Pass(mark, x)
	}
	if err != nil && object.Raised(err, object.StopIteration) {
		it.End(err)
		return nil, nil
	}
	return x, err
}

// draw is source.Next for a step. If source ends with a value, the error is its StopIteration.
func draw(m *machine, source object.Iterator) (value, error) {
	x, err := source.Next(m)
	if x == nil && err == nil {
		return nil, object.TakeStop(source)
	}
	return x, err
}

func iterate(m *machine, args tuple, _ kwargs) (value, error) {
	source, sentinel := args[0], args[1]
	if sentinel == nil {
		it, err := m.Iter(source)
		return result(object.IteratorValue(it), err)
	}
	if !object.Callable(source) {
		return nil, object.TypeError.Errorf("iter(v, w): v must be callable")
	}
	return object.NewIterator(callableIteratorType, func(m *machine) (value, error) {
		x, err := m.Call(source)
		if object.Raised(err, object.StopIteration) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if done, err := m.Equal(sentinel, x); done || err != nil {
			return nil, err
		}
		return x, nil
	}), nil
}

func next(m *machine, args tuple, _ kwargs) (value, error) {
	if args[1] == nil {
		// Only __next__ keeps the value that StopIteration carries.
		if x, found, err := m.CallSpecial(args[0], "__next__"); found {
			return x, err
		}
	}
	x, err := m.Next(args[0])
	return result(cmp.Or(x, args[1]), err)
}

func enumerate(m *machine, args tuple, _ kwargs) (value, error) {
	count, countErr := m.AsInt(cmp.Or(args[1], value(object.False)))
	it, err := m.Iter(args[0])
	last := new(object.Cell) // as in CPython, which keeps its tuple to use again
	return result(drawingOn(tuple{it, last}, enumerateType, func(m *machine) (value, error) {
		x, err := draw(m, it)
		if x == nil || err != nil {
			return nil, err
		}
		pair := tuple{count, x}
		count = count.Add(object.MakeInt(1))
		last.Set(pair)
		return pair, nil
	}), cmp.Or(countErr, err))
}

func filter(m *machine, args tuple, _ kwargs) (value, error) {
	passes := func(m *machine, x value) (_ bool, err error) {
		if args[0] != object.None {
			if x, err = m.Call(args[0], x); err != nil {
				return false, err
			}
		}
		return m.Truth(x)
	}
	it, err := m.Iter(args[1])
	return result(drawingOn(tuple{args[0], it}, filterType, func(m *machine) (value, error) {
		for mark := m.Thread().Height(); ; {
			x, err := draw(m, it)
			if err := cmp.Or(err, m.Tick()); x == nil || err != nil {
				return nil, err
			}
			if ok, err := passes(m, x); ok || err != nil {
				return result(x, err)
			}
			if err := m.Settle(mark, nil); err != nil {
				return nil, err
			}
		}
	}), err)
}

// A lockstep is iterators that advance together.
type lockstep []object.Iterator

func newLockstep(m *machine, iterables tuple) (its lockstep, err error) {
	its = make(lockstep, len(iterables))
	for i := 0; i < len(its) && err == nil; i++ {
		its[i], err = m.Iter(iterables[i])
	}
	return its, err
}

// and returns the iterators, from the last, and then v.
func (its lockstep) and(v value) (all tuple) {
	for _, it := range slices.Backward(its) {
		all = append(all, it)
	}
	return append(all, v)
}

// row returns the next element of each iterator, up to the first that has ended.
func (its lockstep) row(m *machine) (tuple, error) {
	row := make(tuple, 0, len(its))
	for _, it := range its {
		x, err := draw(m, it)
		if x == nil || err != nil {
			return row, err
		}
		row = append(row, x)
	}
	return row, nil
}

// checkEnded makes sure that all end, given that the one at index ended has.
func (its lockstep) checkEnded(m *machine, ended int) error {
	uneven := func(i int, comparison string) error {
		others := " 1"
		if i > 1 {
			others = fmt.Sprintf("s 1-%d", i)
		}
		return object.ValueError.Errorf("zip() argument %d is %s than argument%s", i+1, comparison, others)
	}
	if ended > 0 {
		return uneven(ended, "shorter")
	}
	for i := 1; i < len(its); i++ {
		if x, err := its[i].Next(m); err != nil {
			return err
		} else if x != nil {
			return uneven(i, "longer")
		}
	}
	return nil
}

func mapOver(m *machine, args tuple, _ kwargs) (value, error) {
	its, err := newLockstep(m, args[1].(tuple))
	if len(its) == 0 {
		return nil, object.TypeError.Errorf("map() must have at least two arguments.")
	}
	return result(drawingOn(its.and(args[0]), mapType, func(m *machine) (value, error) {
		row, err := its.row(m)
		if len(row) < len(its) {
			return nil, err
		}
		return m.Call(args[0], row...)
	}), err)
}

func zip(m *machine, args tuple, _ kwargs) (value, error) {
	strict, strictErr := truthOf(m, args[1])
	its, err := newLockstep(m, args[0].(tuple))
	last := object.NewList(slices.Repeat([]value{object.None}, len(its))) // as in enumerate
	return result(drawingOn(its.and(last), zipType, func(m *machine) (value, error) {
		row, err := its.row(m)
		for i, x := range row {
			last.SetAt(i, x)
		}
		if len(row) == len(its) && len(its) > 0 {
			return row, nil
		}
		if strict && (err == nil || object.Raised(err, object.StopIteration)) {
			err = its.checkEnded(m, len(row))
		}
		return nil, err
	}), cmp.Or(strictErr, err))
}

func reversed(m *machine, args tuple, _ kwargs) (value, error) {
	sequence, t := args[0], object.TypeOf(args[0])
	hook := t.Lookup("__reversed__")
	if object.Given(hook) {
		it, _, err := m.CallSpecial(sequence, "__reversed__")
		for _, twin := range listLikeTwins {
			if err == nil && t.IsBuiltin() && object.TypeName(it) == twin.Name {
				return drawingOn(tuple{it}, twin, it.(object.Iterator).Next), nil
			}
		}
		return it, err
	}
	if hook != nil || t.Lookup("__getitem__") == nil {
		return nil, object.TypeError.Errorf("'%s' object is not reversible", object.TypeName(sequence))
	}
	i, err := m.Len(sequence)
	return result(&lazy{typ: reversedType, step: func(m *machine) (value, error) {
		if i--; i < 0 {
			return nil, nil
		}
		x, err := m.GetItem(sequence, object.MakeInt(i))
		if object.Raised(err, object.IndexError) {
			i, err = 0, nil
		}
		return x, err
	}}, err)
}
