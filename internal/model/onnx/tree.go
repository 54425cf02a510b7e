package onnx

import (
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
)

// A kind is a type of message in which a tensor can lie. All other messages stay bytes.
type kind int

const (
	opaque kind = iota
	modelKind
	functionKind
	graphKind
	nodeKind
	attrKind
	sparseKind
	tensorKind
)

// nested gives the kind of each field that leads to tensors. It must be
// complete: a tensor that it missed could name any file to ONNX Runtime.
var nested = [...][26]kind{
	modelKind:    {modelGraph: graphKind, modelFunction: functionKind},
	functionKind: {7: nodeKind, 11: attrKind},
	graphKind:    {graphNode: nodeKind, graphInitializer: tensorKind, graphSparse: sparseKind},
	nodeKind:     {nodeAttr: attrKind},
	attrKind:     {5: tensorKind, 6: graphKind, 10: tensorKind, 11: graphKind, 22: sparseKind, 23: sparseKind},
	sparseKind:   {1: tensorKind, 2: tensorKind},
	tensorKind:   {},
}

const (
	maxDepth  = 100 // as in protobuf's own parser
	maxFields = 8 << 20
)

// A message is a parsed message of one of those kinds.
type message struct {
	kind   kind
	fields []field
	data   *io.SectionReader // a tensor's content, wherever it lies
}

type field struct {
	number protowire.Number
	typ    protowire.Type
	bytes  []byte // the encoded value, less any length
	child  *message
}

func (m *message) children(number protowire.Number) (all []*message) {
	for _, f := range m.fields {
		if f.number == number && f.child != nil {
			all = append(all, f.child)
		}
	}
	return all
}

func (m *message) texts(number protowire.Number) (all []string) {
	for _, f := range m.fields {
		if f.number == number && f.typ == protowire.BytesType {
			all = append(all, string(f.bytes))
		}
	}
	return all
}

func (m *message) text(number protowire.Number) (last string) {
	for _, last = range m.texts(number) {
	}
	return last
}

// A parser reads a file through a window, and skips the content of tensors.
type parser struct {
	file     *io.SectionReader
	open     Opener
	window   []byte
	windowAt int64
	fields   int
}

const windowSize = 32 << 10

// bytes returns part of the file. Windows are never reused, so the result may be kept.
func (p *parser) bytes(at, size int64) ([]byte, error) {
	if at < p.windowAt || at+size > p.windowAt+int64(len(p.window)) {
		p.window, p.windowAt = make([]byte, min(max(size, windowSize), p.file.Size()-at)), at
		if n, err := p.file.ReadAt(p.window, at); n < len(p.window) {
			return nil, fmt.Errorf("it cannot be read: %w", err)
		}
	}
	start := at - p.windowAt
	return p.window[start : start+size : start+size], nil
}

func damaged(at int64) error {
	return fmt.Errorf("it is no ONNX model, or is damaged or cut short: byte %d makes no sense", at)
}

// head reads the start of a field, and returns where its value lies.
func (p *parser) head(at, end int64) (f field, start, size int64, err error) {
	b, err := p.bytes(at, min(end-at, 20)) // a tag and a varint
	if err != nil {
		return f, 0, 0, err
	}
	var n, length int
	if f.number, f.typ, n = protowire.ConsumeTag(b); n < 0 || f.typ == protowire.StartGroupType {
		return f, 0, 0, damaged(at)
	}
	if f.typ != protowire.BytesType {
		if length = protowire.ConsumeFieldValue(f.number, f.typ, b[n:]); length < 0 {
			return f, 0, 0, damaged(at)
		}
		return f, at + int64(n), int64(length), nil
	}
	claimed, length := protowire.ConsumeVarint(b[n:])
	if start = at + int64(n+length); length < 0 || claimed > uint64(end-start) {
		return f, 0, 0, damaged(at)
	}
	return f, start, int64(claimed), nil
}

func (p *parser) message(k kind, at, end int64, depth int) (*message, error) {
	if depth > maxDepth {
		return nil, errors.New("its graphs are nested too deeply")
	}
	m := &message{kind: k}
	for at < end {
		f, start, size, err := p.head(at, end)
		if err != nil {
			return nil, err
		}
		if p.fields++; p.fields > maxFields {
			return nil, fmt.Errorf("it has over %d fields", maxFields)
		}
		at = start + size
		switch long := f.typ == protowire.BytesType; {
		case k == modelKind && f.number == modelTraining:
			continue
		case long && k == tensorKind && f.number == tensorRaw:
			m.data = io.NewSectionReader(p.file, start, size)
			continue
		case long && int(f.number) < len(nested[k]) && nested[k][f.number] != opaque:
			f.child, err = p.message(nested[k][f.number], start, at, depth+1)
		default:
			f.bytes, err = p.bytes(start, size)
		}
		if err != nil {
			return nil, err
		}
		m.fields = append(m.fields, f)
	}
	if k == tensorKind {
		return m, p.findExternal(m)
	}
	return m, nil
}
