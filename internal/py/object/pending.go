package object

// Stand-ins for the built-in types, until those land.

import "iter"

// The built-in types.
var (
	IntType       = NewType("int")
	BoolType      = NewType("bool", IntType)
	FloatType     = NewType("float")
	StrType       = NewType("str")
	TupleType     = NewType("tuple")
	ListType      = NewType("list")
	DictType      = NewType("dict")
	BytesType     = NewType("bytes")
	ByteArrayType = NewType("bytearray")
)

// A List is a list.
type List struct {
	Base
	Elems []Value
}

func NewList(elems []Value) *List { return &List{Elems: elems} }
func (*List) Class() *Type        { return ListType }

// A Dict is a dict.
type Dict struct {
	Base
	items Kwargs
}

func NewDict() *Dict                     { return new(Dict) }
func (*Dict) Class() *Type               { return DictType }
func (d *Dict) GetStr(key string) Value  { return d.items.Get(key) }
func (d *Dict) SetStr(k string, v Value) { d.items = append(Kwargs{{k, v}}, d.items...) }
func (d *Dict) DeleteStr(string) bool    { panic("pending") }
func (d *Dict) All() iter.Seq2[Value, Value] {
	panic("pending")
}
