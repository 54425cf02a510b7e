package om

import (
	"errors"
	"maps"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/aclsh/aclsh/internal/model/wire"
)

// Attrs are attributes by name.
type Attrs map[string]Attr

// An Attr is an attribute's value. One value is a list of one, and a bool is 0 or 1.
type Attr struct {
	Ints    []int64
	Floats  []float32
	Strings []string
}

// Ints returns an attribute of integers.
func Ints(values ...int64) Attr { return Attr{Ints: values} }

// Floats returns an attribute of floats.
func Floats(values ...float32) Attr { return Attr{Floats: values} }

// Strings returns an attribute of strings.
func Strings(values ...string) Attr { return Attr{Strings: values} }

// Int returns the first integer, or 0.
func (a Attr) Int() int64 { return first(a.Ints) }

// Text returns the first string, or "".
func (a Attr) Text() string { return first(a.Strings) }

func first[T any](list []T) (item T) {
	if len(list) > 0 {
		item = list[0]
	}
	return item
}

// The fields of an attribute's value. Its list has the same numbers for the four plain kinds.
const (
	attrList     = 1
	attrString   = 2
	attrInt      = 3
	attrFloat    = 4
	attrBool     = 5
	attrSet      = 10
	attrIntLists = 14
)

// maxItems bounds the values that one file can make the decoder hold.
const maxItems = 1 << 20

// A decoder reads a model definition within that bound.
type decoder struct {
	wire.Decoder
	items int
}

// keep counts one more value, and reports whether there is room for it.
func (d *decoder) keep() bool {
	if d.items++; d.items > maxItems && d.Err == nil {
		d.Err = errors.New("it holds too many values")
	}
	return d.Err == nil
}

func (d *decoder) appendInts(list []int64, f wire.Field) []int64 {
	for v := range d.Ints(f) {
		if !d.keep() {
			break
		}
		list = append(list, v)
	}
	return list
}

// rawAttrs holds attributes undecoded, since most are large and of no use here.
type rawAttrs map[string][]byte

// attrs collects the attribute entries that a message has under a field number.
func (d *decoder) attrs(message []byte, number protowire.Number) rawAttrs {
	raw := rawAttrs{}
	for f := range d.Fields(message) {
		if f.Number == number && d.keep() {
			raw[d.Last(f.Bytes, 1).Text()] = d.Last(f.Bytes, 2).Bytes
		}
	}
	return raw
}

func (d *decoder) attr(value []byte) (a Attr) {
	for _, message := range [][]byte{value, d.Last(value, attrList).Bytes} {
		for f := range d.Fields(message) {
			switch f.Number {
			case attrString:
				if d.keep() {
					a.Strings = append(a.Strings, f.Text())
				}
			case attrInt, attrBool:
				a.Ints = d.appendInts(a.Ints, f)
			case attrFloat:
				for v := range d.Floats(f) {
					if d.keep() {
						a.Floats = append(a.Floats, v)
					}
				}
			}
		}
	}
	return a
}

// set decodes an attribute that is itself a set of attributes.
func (d *decoder) set(value []byte) (set Attrs) {
	for key, raw := range d.attrs(d.Last(value, attrSet).Bytes, 2) {
		if set == nil {
			set = Attrs{}
		}
		set[key] = d.attr(raw)
	}
	return set
}

func (d *decoder) ranges(value []byte) (ranges []Range) {
	for f := range d.Fields(d.Last(value, attrIntLists).Bytes) {
		var ends []int64
		for item := range d.Fields(f.Bytes) {
			ends = d.appendInts(ends, item)
		}
		if len(ends) == 2 {
			ranges = append(ranges, Range{ends[0], ends[1]})
		}
	}
	return ranges
}

func (a Attr) encode() []byte {
	values := wire.Message{}.Text(attrString, a.Strings...).Int(attrInt, a.Ints...).Float(attrFloat, a.Floats...)
	if len(a.Strings)+len(a.Ints)+len(a.Floats) == 1 {
		return values
	}
	return wire.Message{}.Bytes(attrList, values)
}

func (a Attrs) raw() rawAttrs {
	raw := rawAttrs{}
	for key, value := range a {
		raw[key] = value.encode()
	}
	return raw
}

func (a Attrs) encodeSet() []byte {
	return wire.Message{}.Bytes(attrSet, a.raw().appendTo(nil, 2))
}

func encodeRanges(ranges []Range) []byte {
	var lists wire.Message
	for _, r := range ranges {
		lists = lists.Bytes(1, wire.Message{}.Int(1, r.Min, r.Max))
	}
	return wire.Message{}.Bytes(attrIntLists, lists)
}

// appendTo adds the attributes to a message, in an order that makes files repeatable.
func (raw rawAttrs) appendTo(m wire.Message, number protowire.Number) wire.Message {
	for _, key := range slices.Sorted(maps.Keys(raw)) {
		m = m.Bytes(number, wire.Message{}.Text(1, key).Bytes(2, raw[key]))
	}
	return m
}
