// Package onnx reads ONNX files as far as aclsh needs to: their inputs, outputs
// and wiring. It computes nothing. Large tensors stay in their files, so a model
// of any size costs little memory here.
//
//	onnx.go     Model, and what it says about a graph
//	tree.go     the file as a tree of fields, and tensor.go its leaves
//	encode.go   changing the interface, and writing the model out again
//	depends.go  which outputs have a shape that depends on data
//	build.go    small graphs for tests and examples
package onnx

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/wire"
)

// The numbers of the fields that aclsh uses, by message.
const (
	modelIRVersion, modelProducer, modelGraph, modelOpset = 1, 2, 7, 8
	modelTraining, modelFunction                          = 20, 25
	graphNode, graphName, graphInitializer                = 1, 2, 5
	graphInput, graphOutput, graphValueInfo, graphSparse  = 11, 12, 13, 15
	nodeInput, nodeOutput, nodeName, nodeOp, nodeAttr     = 1, 2, 3, 4, 5
	tensorDims, tensorType, tensorName, tensorRaw         = 1, 2, 8, 9
	tensorExternal, tensorLocation                        = 13, 14
)

// A Model is a parsed ONNX file. It reads from its files until it has been encoded.
type Model struct {
	Inputs  []Value // without those that have an initializer
	Outputs []Value
	Nodes   []Node // of the main graph

	root, graph *message
}

// A Value is an input or an output as the file declares it.
type Value struct {
	Name   string
	Elem   Elem
	Ranked bool // Dims is meaningful
	Dims   []Dim
}

// A Dim is a size, or else -1 and perhaps a symbol such as "batch".
type Dim struct {
	Size   int64
	Symbol string
}

// Tensor returns a Value of a known rank, in which a size below 0 is unknown.
func Tensor(name string, t dtype.Type, sizes ...int64) Value {
	v := Value{Name: name, Elem: ElemOf(t), Ranked: true}
	for _, size := range sizes {
		v.Dims = append(v.Dims, Dim{Size: max(size, -1)})
	}
	return v
}

// Sizes returns the size of each dimension.
func (v Value) Sizes() (sizes []int64) {
	for _, d := range v.Dims {
		sizes = append(sizes, d.Size)
	}
	return sizes
}

// A Node is one operator of a graph.
type Node struct {
	Name, Op        string
	Inputs, Outputs []string
}

// An Elem is ONNX's number for an element type. It is 0 for a value that is no tensor.
type Elem int32

var elems = [...]struct {
	Elem
	dtype.Type
}{
	{1, dtype.Float32}, {2, dtype.Uint8}, {3, dtype.Int8}, {4, dtype.Uint16}, {5, dtype.Int16}, {6, dtype.Int32},
	{7, dtype.Int64}, {9, dtype.Bool}, {10, dtype.Float16}, {11, dtype.Float64}, {12, dtype.Uint32}, {13, dtype.Uint64},
	{16, dtype.BFloat16},
}

// ElemOf returns ONNX's number for t.
func ElemOf(t dtype.Type) Elem {
	for _, e := range elems {
		if e.Type == t {
			return e.Elem
		}
	}
	return 0
}

// DType returns the element type, or says why aclsh has none for it.
func (e Elem) DType() (dtype.Type, error) {
	for _, known := range elems {
		if known.Elem == e {
			return known.Type, nil
		}
	}
	switch e {
	case 0:
		return 0, errors.New("is not a tensor")
	case 8:
		return 0, errors.New("holds strings")
	}
	return 0, fmt.Errorf("has ONNX's element type %d, which aclsh does not support", e)
}

// An Opener opens a file of external data. It is given only names that stay
// inside the model's folder as they are spelled; links are its own to guard against.
type Opener func(location string) (*io.SectionReader, error)

// Read parses a model.
func Read(file *io.SectionReader, open Opener) (*Model, error) {
	p := parser{file: file, open: open}
	root, err := p.message(modelKind, 0, file.Size(), 0)
	if err != nil {
		return nil, err
	}
	graphs := root.children(modelGraph)
	if len(graphs) != 1 {
		return nil, fmt.Errorf("it is no ONNX model: it has %d graphs", len(graphs))
	}
	m := &Model{root: root, graph: graphs[0]}
	m.readGraph()
	if len(m.Outputs) == 0 {
		return nil, errors.New("its graph has no outputs")
	}
	return m, nil
}

func (m *Model) readGraph() {
	constant := map[string]bool{}
	for _, t := range m.graph.children(graphInitializer) {
		constant[t.text(tensorName)] = true
	}
	for _, sparse := range m.graph.children(graphSparse) {
		for _, values := range sparse.children(1) {
			constant[values.text(tensorName)] = true
		}
	}
	for _, f := range m.graph.fields {
		switch {
		case f.number == graphInput:
			if v := decodeValue(f.bytes); !constant[v.Name] {
				m.Inputs = append(m.Inputs, v)
			}
		case f.number == graphOutput:
			m.Outputs = append(m.Outputs, decodeValue(f.bytes))
		case f.number == graphNode && f.child != nil:
			n := f.child
			m.Nodes = append(m.Nodes, Node{n.text(nodeName), n.text(nodeOp), n.texts(nodeInput), n.texts(nodeOutput)})
		}
	}
}

// decodeValue reads a ValueInfoProto. One that is damaged comes out as no tensor.
func decodeValue(info []byte) Value {
	var d wire.Decoder
	tensor := d.Last(d.Last(info, 2).Bytes, 1).Bytes
	shape := d.Last(tensor, 2)
	v := Value{Name: d.Last(info, 1).Text(), Elem: Elem(d.Last(tensor, 1).Int()), Ranked: shape.Number != 0}
	for f := range d.Fields(shape.Bytes) {
		dim := Dim{-1, d.Last(f.Bytes, 2).Text()}
		if size := d.Last(f.Bytes, 1); size.Number != 0 {
			dim.Size = max(size.Int(), -1)
		}
		v.Dims = append(v.Dims, dim)
	}
	if d.Err != nil {
		v.Elem = 0
	}
	return v
}

// Declared returns what the file says about a tensor of the main graph, which may be only its name.
func (m *Model) Declared(name string) Value {
	for _, number := range []int{graphOutput, graphValueInfo} {
		for _, f := range m.graph.fields {
			if int(f.number) == number {
				if v := decodeValue(f.bytes); v.Name == name {
					return v
				}
			}
		}
	}
	return Value{Name: name}
}

// Producer returns the index of the node that computes a tensor, and which of its outputs that is. The index is -1 if none does.
func (m *Model) Producer(tensor string) (node, port int) {
	for i, n := range m.Nodes {
		if port := slices.Index(n.Outputs, tensor); port >= 0 && tensor != "" {
			return i, port
		}
	}
	return -1, 0
}

// NodeName returns a node's name, or the one that the vendor's parser gives to a node without one.
func (m *Model) NodeName(i int) string {
	if name := m.Nodes[i].Name; name != "" {
		return name
	}
	return fmt.Sprintf("%s_%d", m.Nodes[i].Op, i)
}
