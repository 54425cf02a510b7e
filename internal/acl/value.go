package acl

import (
	"math"
	"slices"
)

// A Value is an argument or a result. The [Kind] of its type says which field counts.
type Value struct {
	Word  uint64
	Text  string
	Items []Value
	// Own is the front end's form of a Callback or an Object, if Word cannot hold it.
	Own any
	// Null is None, a null pointer, or a key that a dict lacks.
	Null bool
}

// Null is the absent value.
var Null = Value{Null: true}

// FloatValue returns a value of kind Float.
func FloatValue(f float64) Value { return Value{Word: math.Float64bits(f)} }

// Float returns the number in a value of kind Float.
func (v *Value) Float() float64 { return math.Float64frombits(v.Word) }

// The rest of this file is how rows make their results.

type integers interface {
	~int | ~int32 | ~int64 | ~uint32 | ~uint64
}

func integer[N integers](n N) Value { return Value{Word: uint64(n)} }
func text(s string) Value           { return Value{Text: s} }

// list makes a List, a Record, or the results of a call that has several.
func list(items ...Value) Value { return Value{Items: items} }

// done adapts a runtime call that has no result.
func done(err error) (Value, error) { return Value{}, err }

// number adapts one that returns a count, an address or a handle.
func number[N integers](n N, err error) (Value, error) { return integer(n), err }

// flag adapts one that returns a bool, which ACL gives as 1 or 0.
func flag(set bool, err error) (Value, error) {
	if set {
		return integer(1), err
	}
	return integer(0), err
}

// int64s returns the numbers of a List.
func int64s(v Value) []int64 {
	numbers := make([]int64, len(v.Items))
	for i, item := range v.Items {
		numbers[i] = int64(item.Word)
	}
	return numbers
}

// integerList is the reverse of int64s.
func integerList(numbers []int64) Value {
	items := make([]Value, len(numbers))
	for i, n := range numbers {
		items[i] = integer(n)
	}
	return list(items...)
}

// emptyRecord is {} in Python.
func emptyRecord(t *Type) Value { return list(slices.Repeat([]Value{Null}, len(t.Fields))...) }
