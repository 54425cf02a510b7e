package onnx

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/aclsh/aclsh/internal/model/wire"
)

// findExternal finds the content of a tensor that lies in another file, and
// drops the fields that name the file.
func (p *parser) findExternal(t *message) error {
	var d wire.Decoder
	entries, external := map[string]string{}, false
	t.fields = slices.DeleteFunc(t.fields, func(f field) bool {
		switch f.number {
		case tensorExternal:
			entries[d.Last(f.bytes, 1).Text()] = d.Last(f.bytes, 2).Text()
		case tensorLocation:
			location, _ := protowire.ConsumeVarint(f.bytes)
			external = location == 1
		default:
			return false
		}
		return true
	})
	if !external {
		return nil
	}
	name, location := t.text(tensorName), entries["location"]
	if !filepath.IsLocal(filepath.FromSlash(location)) {
		return fmt.Errorf("the data of %q is said to be in %q, which is outside the model's folder", name, location)
	}
	file, err := p.open(filepath.FromSlash(location))
	if err != nil {
		return fmt.Errorf("the data of %q cannot be read: %w", name, err)
	}
	offset, offsetErr := strconv.ParseInt(cmp.Or(entries["offset"], "0"), 10, 64)
	length, lengthErr := strconv.ParseInt(cmp.Or(entries["length"], "0"), 10, 64)
	if length == 0 {
		length = t.size(file.Size() - offset)
	}
	if offsetErr != nil || lengthErr != nil || offset < 0 || length < 0 || length > file.Size()-offset {
		return fmt.Errorf("the data of %q lies outside the %d bytes of %q", name, file.Size(), location)
	}
	t.data = io.NewSectionReader(file, offset, length)
	return nil
}

// size returns the bytes that a tensor's type and dims call for, or fallback if its type is unknown.
func (m *message) size(fallback int64) int64 {
	var d wire.Decoder
	var elem Elem
	count := int64(1)
	for _, f := range m.fields {
		for v := range d.Ints(wire.Field{Type: protowire.BytesType, Bytes: f.bytes}) {
			switch f.number {
			case tensorDims:
				count *= v
			case tensorType:
				elem = Elem(v)
			}
		}
		d.Err = nil // other fields are no lists of integers
	}
	typ, err := elem.DType()
	if err != nil {
		return fallback
	}
	return count * int64(typ.Size())
}
