// Package wire reads and writes protobuf messages that have no generated code.
// Both model formats are protobuf, and aclsh needs only a few of their fields.
package wire

import (
	"iter"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// A Field is one field of a message.
type Field struct {
	Number protowire.Number
	Type   protowire.Type
	Bits   uint64 // of a number
	Bytes  []byte // of a string, a message or a packed list
}

// Int returns the value of an integer field.
func (f Field) Int() int64 { return int64(f.Bits) }

// Text returns the value of a string field.
func (f Field) Text() string { return string(f.Bytes) }

// A Decoder remembers the first damage it meets, so that callers check once, at the end.
type Decoder struct{ Err error }

func (d *Decoder) damaged(n int) bool {
	if n < 0 && d.Err == nil {
		d.Err = protowire.ParseError(n)
	}
	return d.Err != nil
}

// Fields yields the fields of a message, and stops early at damage.
func (d *Decoder) Fields(message []byte) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for b := message; len(b) > 0; {
			number, typ, n := protowire.ConsumeTag(b)
			if d.damaged(n) {
				return
			}
			f := Field{Number: number, Type: typ}
			switch b = b[n:]; typ {
			case protowire.VarintType:
				f.Bits, n = protowire.ConsumeVarint(b)
			case protowire.BytesType:
				f.Bytes, n = protowire.ConsumeBytes(b)
			case protowire.Fixed32Type:
				var bits uint32
				bits, n = protowire.ConsumeFixed32(b)
				f.Bits = uint64(bits)
			default:
				n = protowire.ConsumeFieldValue(number, typ, b)
			}
			if d.damaged(n) || !yield(f) {
				return
			}
			b = b[n:]
		}
	}
}

// Last returns the last field with this number, which is the one that counts, or an empty one.
func (d *Decoder) Last(message []byte, number protowire.Number) (last Field) {
	for f := range d.Fields(message) {
		if f.Number == number {
			last = f
		}
	}
	return last
}

// Ints yields the items of a repeated integer field, packed or not.
func (d *Decoder) Ints(f Field) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if f.Type == protowire.VarintType {
			yield(f.Int())
		}
		for b := f.Bytes; len(b) > 0; {
			v, n := protowire.ConsumeVarint(b)
			if d.damaged(n) || !yield(int64(v)) {
				return
			}
			b = b[n:]
		}
	}
}

// Floats yields the items of a repeated float field, packed or not.
func (d *Decoder) Floats(f Field) iter.Seq[float32] {
	return func(yield func(float32) bool) {
		if f.Type == protowire.Fixed32Type {
			yield(math.Float32frombits(uint32(f.Bits)))
		}
		for b := f.Bytes; len(b) > 0; {
			v, n := protowire.ConsumeFixed32(b)
			if d.damaged(n) || !yield(math.Float32frombits(v)) {
				return
			}
			b = b[n:]
		}
	}
}

// A Message is an encoded message. Its methods append a field, as append does.
type Message []byte

// Int appends one field for each value.
func (m Message) Int(number protowire.Number, values ...int64) Message {
	for _, v := range values {
		m = protowire.AppendVarint(protowire.AppendTag(m, number, protowire.VarintType), uint64(v))
	}
	return m
}

// Float appends one field for each value.
func (m Message) Float(number protowire.Number, values ...float32) Message {
	for _, v := range values {
		m = protowire.AppendFixed32(protowire.AppendTag(m, number, protowire.Fixed32Type), math.Float32bits(v))
	}
	return m
}

// Text appends one field for each value.
func (m Message) Text(number protowire.Number, values ...string) Message {
	for _, v := range values {
		m = protowire.AppendString(protowire.AppendTag(m, number, protowire.BytesType), v)
	}
	return m
}

// Bytes appends a nested message, or raw bytes.
func (m Message) Bytes(number protowire.Number, value []byte) Message {
	return protowire.AppendBytes(protowire.AppendTag(m, number, protowire.BytesType), value)
}
