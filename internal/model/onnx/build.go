package onnx

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/wire"
)

// A Builder writes a small model, for a test or an example. Its zero value is an empty graph.
//
//	var b onnx.Builder
//	b.Input(onnx.Tensor("x", dtype.Float32, -1, 4))
//	b.Node("Relu", []string{"x"}, "y")
//	b.Output(onnx.Tensor("y", dtype.Float32, -1, 4))
//	file := b.Bytes()
type Builder struct {
	graph wire.Message
	nodes int
}

// Input adds an input.
func (b *Builder) Input(v Value) { b.graph = b.graph.Bytes(graphInput, v.encode()) }

// Output makes a tensor an output.
func (b *Builder) Output(v Value) { b.graph = b.graph.Bytes(graphOutput, v.encode()) }

// Node adds an operator of opset 17, named as in "Relu_0".
func (b *Builder) Node(op string, inputs []string, output string, attrs ...Attr) {
	node := wire.Message{}.Text(nodeInput, inputs...).Text(nodeOutput, output)
	node = node.Text(nodeName, fmt.Sprintf("%s_%d", op, b.nodes)).Text(nodeOp, op)
	for _, a := range attrs {
		node = node.Bytes(nodeAttr, a)
	}
	b.graph = b.graph.Bytes(graphNode, node)
	b.nodes++
}

// An Attr is an attribute of a node.
type Attr []byte

func attr(name string, typ int64) wire.Message { return wire.Message{}.Text(1, name).Int(20, typ) }

// Int returns an attribute that is one integer.
func Int(name string, value int64) Attr { return Attr(attr(name, 2).Int(3, value)) }

// Ints returns an attribute that is a list of integers.
func Ints(name string, values ...int64) Attr { return Attr(attr(name, 7).Int(8, values...)) }

// Subgraph returns an attribute that is the graph of another builder, such as a loop's body.
func Subgraph(name string, body *Builder) Attr {
	return Attr(attr(name, 5).Bytes(6, bytes.Clone(body.graph.Text(graphName, name))))
}

func constant(name string, t dtype.Type, dims []int64) wire.Message {
	return wire.Message{}.Int(tensorDims, dims...).Int(tensorType, int64(ElemOf(t))).Text(tensorName, name)
}

// Constant adds an initializer.
func (b *Builder) Constant(name string, t dtype.Type, dims []int64, data []byte) {
	b.graph = b.graph.Bytes(graphInitializer, constant(name, t, dims).Bytes(tensorRaw, data))
}

// External adds an initializer whose content lies in another file.
func (b *Builder) External(name string, t dtype.Type, dims []int64, location string, offset, length int64) {
	b.graph = b.graph.Bytes(graphInitializer, appendExternal(constant(name, t, dims), location, offset, length))
}

// Bytes returns the ONNX file.
func (b *Builder) Bytes() []byte {
	return wire.Message{}.Int(modelIRVersion, 8).Text(modelProducer, "aclsh").
		Bytes(modelGraph, b.graph.Text(graphName, "graph")).Bytes(modelOpset, wire.Message{}.Int(2, 17))
}

// Raw returns numbers as a tensor holds them.
func Raw[N uint8 | int32 | int64 | float32](values ...N) []byte {
	b, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only for types that N cannot be
	return b
}
