// Package cabi is how the call table's rows and values look in C, on both
// architectures. The generator of headers and the core both follow it.
//
//	layout.go  the rows that C has, and the sizes and places of values
//	call.go    reading a call's arguments, and storing its results
package cabi

import (
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
)

// Has reports whether C has a row.
func Has(f *acl.Func) bool { return f.CName != "" && !f.NeedsPython() }

// IsLent reports whether a result that is text or a list is memory of the library's,
// to which the caller gets a pointer. Otherwise the caller supplies the memory.
func IsLent(t *acl.Type) bool { return strings.HasPrefix(t.C, "const ") }

// BareName returns a type's name in C, with no qualifier or star.
func BareName(t *acl.Type) string { return strings.TrimRight(strings.TrimPrefix(t.C, "const "), " *") }

const pointerSize = 8

var narrowSizes = map[string]int{"char": 1, "bool": 1, "int8_t": 1, "uint8_t": 1, "int16_t": 2, "uint16_t": 2, "aclFloat16": 2, "float": 4, "uint32_t": 4}

// Layout returns the size and the alignment of a value that lies in memory.
func Layout(t *acl.Type) (size, align int) {
	switch {
	case t.Kind == acl.Text && t.Len > 0:
		return t.Len, 1
	case t.Kind == acl.List && t.Len > 0:
		size, align = Layout(t.Elem)
		return size * t.Len, align
	case t.Kind == acl.Record:
		align = 1
		for offset, field := range Fields(t) {
			fieldSize, fieldAlign := Layout(field.Type)
			size, align = max(size, offset+fieldSize), max(align, fieldAlign)
		}
		return roundUp(size, align), align
	case narrowSizes[t.C] != 0:
		size = narrowSizes[t.C]
	case t.Kind == acl.Int32 || t.Kind == acl.Uint32:
		size = 4
	default:
		size = pointerSize
	}
	return size, size
}

// Fields yields the fields of a record, each with its offset.
func Fields(t *acl.Type) func(yield func(int, acl.Field) bool) {
	return func(yield func(int, acl.Field) bool) {
		end := 0
		for _, field := range t.Fields {
			size, align := Layout(field.Type)
			offset := roundUp(end, align)
			if !t.Union {
				end = offset + size
			}
			if !yield(offset, field) {
				return
			}
		}
	}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
