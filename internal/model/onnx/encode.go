package onnx

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/aclsh/aclsh/internal/model/wire"
)

// SetInterface declares the inputs anew, and makes these tensors the outputs.
// It drops every other shape that the file declares, since it may hold no longer.
func (m *Model) SetInterface(inputs, outputs []Value) {
	m.graph.fields = slices.DeleteFunc(m.graph.fields, func(f field) bool {
		if f.number == graphInput {
			name := decodeValue(f.bytes).Name
			return slices.ContainsFunc(m.Inputs, func(v Value) bool { return v.Name == name })
		}
		return f.number == graphOutput || f.number == graphValueInfo
	})
	m.Inputs, m.Outputs = inputs, outputs
	for _, v := range inputs {
		m.graph.fields = append(m.graph.fields, field{number: graphInput, typ: protowire.BytesType, bytes: v.encode()})
	}
	for _, v := range outputs {
		m.graph.fields = append(m.graph.fields, field{number: graphOutput, typ: protowire.BytesType, bytes: v.encode()})
	}
	m.prune()
}

// prune drops the nodes that no output needs. They may be ones that ONNX Runtime lacks.
func (m *Model) prune() {
	needed := map[string]bool{}
	for _, v := range m.Outputs {
		needed[v.Name] = true
	}
	nodes := m.graph.children(graphNode)
	keep := make(map[*message]bool, len(nodes))
	// One pass does if the nodes are in order, as they should be.
	for more := true; more; {
		more = false
		for _, n := range slices.Backward(nodes) {
			if !keep[n] && slices.ContainsFunc(n.texts(nodeOutput), func(name string) bool { return needed[name] }) {
				keep[n], more = true, true
				n.uses(func(name string) { needed[name] = name != "" })
			}
		}
	}
	m.graph.fields = slices.DeleteFunc(m.graph.fields, func(f field) bool { return f.number == graphNode && !keep[f.child] })
}

// uses calls use with each tensor that a node reads, in its subgraphs too.
func (m *message) uses(use func(name string)) {
	for _, f := range m.fields {
		switch {
		case f.child != nil:
			f.child.uses(use)
		case m.kind == nodeKind && f.number == nodeInput:
			use(string(f.bytes))
		case m.kind == graphKind && f.number == graphOutput:
			use(decodeValue(f.bytes).Name)
		}
	}
}

func (v Value) encode() []byte {
	info := wire.Message{}.Text(1, v.Name)
	if v.Elem == 0 {
		return info
	}
	tensor := wire.Message{}.Int(1, int64(v.Elem))
	if v.Ranked {
		var shape wire.Message
		for _, d := range v.Dims {
			var dim wire.Message
			if d.Size >= 0 {
				dim = dim.Int(1, d.Size)
			} else if d.Symbol != "" {
				dim = dim.Text(2, d.Symbol)
			}
			shape = shape.Bytes(1, dim)
		}
		tensor = tensor.Bytes(2, shape)
	}
	return info.Bytes(2, wire.Message{}.Bytes(1, tensor))
}

// WeightsFile is the name by which the graph of a Split refers to its weights.
const WeightsFile = "weights"

const (
	// Smaller tensors stay in the graph, where shape inference can read them.
	smallestApart = 16 << 10
	alignment     = 64
)

// A Split is a model whose large tensors are all in one file of external data.
type Split struct {
	Graph       []byte
	Weights     io.Reader // reads from the model's files
	WeightsSize int64
}

// DataSize returns the bytes that the model's tensors take.
func (m *Model) DataSize() int64 { return m.root.dataSize() }

func (m *message) dataSize() (size int64) {
	if m.data != nil {
		size = m.data.Size()
	}
	for _, f := range m.fields {
		if f.child != nil {
			size += f.child.dataSize()
		} else if m.kind == tensorKind {
			size += int64(len(f.bytes))
		}
	}
	return size
}

// Whole encodes the model as one message that names no other file.
func (m *Model) Whole() ([]byte, error) {
	e := encoder{}
	graph := e.message(make([]byte, 0, m.DataSize()+4096), m.root, false)
	return graph, e.err
}

// Split encodes the model without reading its large tensors.
func (m *Model) Split() (Split, error) {
	e := encoder{}
	graph := e.message(nil, m.root, true)
	return Split{graph, io.MultiReader(e.weights...), e.weightsSize}, e.err
}

type encoder struct {
	weights     []io.Reader
	weightsSize int64
	err         error
}

// message appends m to b. With apart, large tensors go to e.weights.
func (e *encoder) message(b []byte, m *message, apart bool) []byte {
	for _, f := range m.fields {
		b = protowire.AppendTag(b, f.number, f.typ)
		switch {
		case f.child != nil:
			// The length is not known yet. Room for the longest saves moving the content.
			at := len(b)
			b = e.message(append(b, 0, 0, 0, 0, 0), f.child, apart && f.child.kind != sparseKind)
			putLength(b[at:at+5], len(b)-at-5)
		case f.typ == protowire.BytesType:
			b = protowire.AppendBytes(b, f.bytes)
		default:
			b = append(b, f.bytes...)
		}
	}
	if m.data == nil {
		return b
	}
	size := m.data.Size()
	if apart && size >= smallestApart {
		return e.reference(b, io.NewSectionReader(m.data, 0, size))
	}
	b = protowire.AppendVarint(protowire.AppendTag(b, tensorRaw, protowire.BytesType), uint64(size))
	b = slices.Grow(b, int(size))[:len(b)+int(size)]
	if n, err := m.data.ReadAt(b[len(b)-int(size):], 0); int64(n) < size {
		e.err = errors.Join(e.err, err)
	}
	return b
}

// putLength writes a varint that fills b.
func putLength(b []byte, length int) {
	for i := range b {
		b[i] = byte(length>>(7*i)) | 0x80
	}
	b[len(b)-1] &^= 0x80
}

func (e *encoder) reference(b wire.Message, data *io.SectionReader) []byte {
	padding := -e.weightsSize & (alignment - 1)
	offset := e.weightsSize + padding
	e.weights = append(e.weights, bytes.NewReader(make([]byte, padding)), data)
	e.weightsSize = offset + data.Size()
	return appendExternal(b, WeightsFile, offset, data.Size())
}

func appendExternal(tensor wire.Message, location string, offset, length int64) wire.Message {
	for _, entry := range [][2]string{
		{"location", location}, {"offset", strconv.FormatInt(offset, 10)}, {"length", strconv.FormatInt(length, 10)},
	} {
		tensor = tensor.Bytes(tensorExternal, wire.Message{}.Text(1, entry[0]).Text(2, entry[1]))
	}
	return tensor.Int(tensorLocation, 1)
}
