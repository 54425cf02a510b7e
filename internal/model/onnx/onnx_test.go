package onnx

import (
	"bytes"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/wire"
)

func section(b []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(b), 0, int64(len(b)))
}

// read parses a model, all of whose external data is in one file.
func read(model, external []byte) (*Model, error) {
	return Read(section(model), func(string) (*io.SectionReader, error) { return section(external), nil })
}

func contents(t *testing.T, m *Model) map[string]string {
	all := map[string]string{}
	for _, tensor := range m.graph.children(graphInitializer) {
		data, err := io.ReadAll(io.NewSectionReader(tensor.data, 0, tensor.data.Size()))
		if err != nil {
			t.Fatal(err)
		}
		all[tensor.text(tensorName)] = string(data)
	}
	return all
}

func sample() *Builder {
	var b Builder
	b.Input(Tensor("x", dtype.Uint8, -1, 3))
	b.Input(Tensor("small", dtype.Uint8, 3))
	b.Constant("small", dtype.Uint8, []int64{3}, []byte("abc"))
	b.Node("Add", []string{"x", "small"}, "y")
	b.Output(Tensor("y", dtype.Uint8, -1, 3))
	return &b
}

func TestTensorsSurviveBothEncodings(t *testing.T) {
	b, large := sample(), strings.Repeat("0123456", smallestApart)
	b.Constant("inline", dtype.Uint8, []int64{int64(len(large) - 1)}, []byte(large[1:]))
	b.External("outside", dtype.Uint8, []int64{int64(len(large) - 2)}, "sub/data", 2, int64(len(large)-2))
	b.External("no length", dtype.Int16, []int64{2}, "sub/data", 3, 0)
	want := map[string]string{"small": "abc", "inline": large[1:], "outside": large[2:], "no length": "3456"}
	m, err := read(b.Bytes(), []byte(large))
	if err != nil || !reflect.DeepEqual(m.Inputs, []Value{Tensor("x", dtype.Uint8, -1, 3)}) {
		t.Fatalf("got %v, %v", m, err)
	}
	whole, _ := m.Whole()
	split, _ := m.Split()
	weights, _ := io.ReadAll(split.Weights)
	if int64(len(weights)) != split.WeightsSize || len(split.Graph) > 1000 || bytes.Contains(slices.Concat(whole, split.Graph), []byte("sub/data")) {
		t.Errorf("a graph of %d bytes, and %d of %d bytes of weights", len(split.Graph), len(weights), split.WeightsSize)
	}
	for name, files := range map[string][2][]byte{"whole": {whole, nil}, "split": {split.Graph, weights}} {
		if again, err := read(files[0], files[1]); err != nil || !maps.Equal(contents(t, again), want) {
			t.Errorf("%s: the tensors differ: %v", name, err)
		}
	}
}

// Wherever a tensor lies, its path is checked.
func TestNoPathLeavesTheFolder(t *testing.T) {
	type m = wire.Message
	for _, location := range []string{"../data", "/data", "a/../../data", ""} {
		tensor := appendExternal(constant("t", dtype.Uint8, nil), location, 0, 1)
		graph := m{}.Bytes(graphInitializer, tensor)
		node := func(attr m) m { return m{}.Bytes(nodeAttr, attr) }
		inGraph := func(attr m) m { return m{}.Bytes(modelGraph, m{}.Bytes(graphNode, node(attr))) }
		for place, model := range map[string]m{
			"initializer":          m{}.Bytes(modelGraph, graph),
			"sparse initializer":   m{}.Bytes(modelGraph, m{}.Bytes(graphSparse, m{}.Bytes(2, tensor))),
			"attribute":            inGraph(m{}.Bytes(5, tensor)),
			"list of tensors":      inGraph(m{}.Bytes(10, tensor)),
			"subgraph":             inGraph(m{}.Bytes(6, graph)),
			"list of subgraphs":    inGraph(m{}.Bytes(11, graph)),
			"sparse attribute":     inGraph(m{}.Bytes(22, m{}.Bytes(1, tensor))),
			"function":             m{}.Bytes(modelFunction, m{}.Bytes(7, node(m{}.Bytes(5, tensor)))),
			"a function's default": m{}.Bytes(modelFunction, m{}.Bytes(11, m{}.Bytes(5, tensor))),
		} {
			if _, err := read(model, []byte("x")); err == nil || !strings.Contains(err.Error(), "outside the model's folder") {
				t.Errorf("%q in %s: %v", location, place, err)
			}
		}
	}
}

func TestBadFiles(t *testing.T) {
	good, lying, deep := sample().Bytes(), sample(), sample()
	lying.External("t", dtype.Uint8, nil, "data", 1, 1<<40)
	for range maxDepth {
		outer := new(Builder)
		outer.Node("If", nil, "y", Subgraph("then_branch", deep))
		deep = outer
	}
	for want, file := range map[string][]byte{
		"0 graphs": nil, "cut short": good[:len(good)/2], "no ONNX model": []byte("<html>"),
		"lies outside the 4 bytes": lying.Bytes(), "nested too deeply": deep.Bytes(), "no outputs": new(Builder).Bytes(),
	} {
		if _, err := read(file, []byte("data")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestShapedByData(t *testing.T) {
	var b Builder
	b.Input(Tensor("x", dtype.Int64, 2))
	b.Node("Shape", []string{"x"}, "shape")
	b.Node("Reshape", []string{"x", "shape"}, "same")
	b.Node("Reshape", []string{"shape", "x"}, "any")
	b.Node("NonZero", []string{"x"}, "found")
	b.Node("Shape", []string{"found"}, "count")
	b.Node("Expand", []string{"shape", "count"}, "expanded")
	b.Output(Value{Name: "same"})
	m, _ := read(b.Bytes(), nil)
	want := map[string]bool{"shape": false, "same": false, "any": true, "found": true, "count": false, "expanded": true}
	if got := m.ShapedByData(); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzRead(f *testing.F) {
	b := sample()
	b.External("t", dtype.Uint8, []int64{2}, "data", 1, 0)
	b.Node("If", []string{"x"}, "z", Subgraph("then_branch", sample()))
	f.Add(b.Bytes())
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := read(file, []byte("data"))
		if err != nil {
			return
		}
		m.ShapedByData()
		m.SetInterface(m.Inputs, m.Outputs)
		whole, err := m.Whole()
		if err == nil {
			_, err = Read(section(whole), nil) // it names no other file
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
