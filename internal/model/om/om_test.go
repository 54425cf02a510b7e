package om

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/wire"
)

func read(b []byte) (*Model, error) {
	return Read(io.NewSectionReader(bytes.NewReader(b), 0, int64(len(b))))
}

func encode(t testing.TB, m *Model) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := Write(&b, m, Payload{[]byte("graph"), strings.NewReader("weights!"), 8}); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func samples() map[string]*Model {
	gearInput := Tensor{Name: GearInput, Type: dtype.Int32, Format: ND, Dims: []int64{2}, Size: 8}
	return map[string]*Model{
		"static": {
			Name: "net", Chip: "Ascend310", Tool: "t", Command: "atc --model=a.onnx", Source: "a.onnx", Time: time.Millisecond,
			WorkSize: 512, WeightSize: 1024, Attrs: Attrs{"op": Strings("Add"), "axes": Ints(1, -2), "alpha": Floats(0.5)},
			Inputs: []Tensor{{
				Name: "picture", Type: dtype.Uint8, Format: NHWC, Dims: []int64{1, 80, 80, 3}, V2Dims: []int64{1, 120, 80, 1}, Size: 9600,
				AIPP: &AIPP{Mode: StaticAIPP, Attrs: Attrs{"input_format": Ints(1), "var_reci_chn_0": Floats(0.25)}},
			}},
			Outputs: []Tensor{{Name: "y", Type: dtype.BFloat16, Format: ND, Dims: []int64{4}, Size: 8, HasContent: true}, {Name: "n:0:s", Size: 4}},
		},
		"gears": {
			WorkSize: 512, WeightSize: 512,
			Inputs:  []Tensor{{Name: "a", Dims: []int64{-1, 2}, Size: 24}, {Name: "b", Dims: []int64{-1}, Size: 20}, gearInput},
			Outputs: []Tensor{{Name: "y", Dims: []int64{-1, 2}, Size: 24}},
			Gears:   Gears{DimsGears, []Gear{{[]int64{4, 1}, [][]int64{{1, 2}}}, {[]int64{5, 3}, [][]int64{{3, 2}}}}, []int{1, 0}},
		},
		"dynamic": {
			Dynamic: true, WeightSize: 512,
			Inputs:  []Tensor{{Name: "x", Dims: []int64{-1, -1}, Ranges: []Range{{1, 8}, {1, -1}}}},
			Outputs: []Tensor{{Name: "y", Dims: []int64{-1, 3}, Follows: []int64{0, -1}}},
		},
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	for name, want := range samples() {
		got, err := read(encode(t, want))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		graph, _ := io.ReadAll(got.Graph)
		weights, _ := io.ReadAll(got.Weights)
		if string(graph) != "graph" || string(weights) != "weights!" {
			t.Errorf("%s: the payload is %q and %q", name, graph, weights)
		}
		got.Graph, got.Weights, want.Version = nil, nil, Version
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
}

func TestDimsGearsFollowTheOrderOfTheFlag(t *testing.T) {
	if got := samples()["gears"].JoinedDims(1); !slices.Equal(got, []int64{5, 3, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestRealFiles(t *testing.T) {
	for file, want := range map[string]string{
		"2d_2048_w_stage1_pad0.om":     "input fp32 [1,1,1,2048] NCHW 8192; output:0 fp32 [1,256,1,2048] NCHW 2097152; 4204544 25600",
		"vanillacnn.om":                "data fp32 [4,3,40,40] NCHW 76800; Dense2:0:Dense2 fp32 [4,10] NCHW 160; 488448 250880",
		"landmark68_template_model.om": "data fp32 [1,1,40,40] NCHW 6400; output_0_Dense2_0 fp16 [1,136,1,1] NC1HWC0 272; 108032 279552",
		"2d_2048_w_stage1_pad0_en.om":  "145006",
	} {
		b, err := os.ReadFile("../../../../shared/models/" + file)
		if err != nil {
			t.Skip("no real .om files beside the checkout")
		}
		m, err := read(b)
		var got string
		if e, ok := errors.AsType[*Error](err); ok {
			got = fmt.Sprint(e.Code)
		} else {
			for _, x := range slices.Concat(m.Inputs, m.Outputs) {
				got += fmt.Sprintf("%s %s %s %d; ", x.Name, x.Shape(), x.Format, x.Size)
			}
			got += fmt.Sprint(m.WorkSize, m.WeightSize)
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", file, got, want)
		}
	}
}

// withDefinition returns a file that holds only this model definition.
func withDefinition(definition []byte) []byte {
	return append(encodeContainer(&Model{}, []partition{{definitionPartition, int64(len(definition))}}), definition...)
}

func TestBadFilesGetACodeAndACause(t *testing.T) {
	good := encode(t, samples()["static"])
	patched := func(at int, b ...byte) []byte { return slices.Replace(slices.Clone(good), at, at+len(b), b...) }
	changed := func(name string, change func(*Model)) []byte {
		m := samples()[name]
		change(m)
		return encode(t, m)
	}
	manyDims := wire.Message{}.Int(descType, 1).Bytes(descShape, wire.Message{}.Bytes(1, make([]byte, 8<<20)))
	for _, c := range []struct {
		file  []byte
		code  int
		cause string
	}{
		{nil, CodeSize, "cut short"},
		{good[:100], CodeSize, "cut short"},
		{good[:len(good)-1], CodeSize, "cut short"},
		{append(slices.Clone(good), 0), CodeSize, "too long"},
		{patched(0, 'X'), CodeSize, "does not start with IMOD"},
		{patched(0, []byte("PICO")...), CodeSize, "camera chip"},
		{patched(0, []byte("PK\x03\x04")...), CodeSize, "OM2"},
		{[]byte("version https://git-lfs.github.com/spec/v1\n"), CodeSize, "Git LFS"},
		{patched(atEncrypted, 1), CodeParam, "encrypted"},
		{patched(atModelType, 3), CodeParam, "flow model"},
		{patched(atModelType, 5), CodeParam, "bundle"},
		{patched(atModelType, 200), CodeParam, "unknown type"},
		{patched(headerSize, 0xff, 0xff, 0xff, 0xff), CodeSize, "claims 4294967295 partitions"},
		{patched(headerSize+8+23, 0xff), CodeSize, "partition 0 claims"},
		{patched(headerSize+8, 9), CodePartition, "no model definition"},
		{withDefinition([]byte{0x3a, 0x7f}), CodePartition, "damaged"},
		{withDefinition(nil), CodePartition, "no outputs"},
		{withDefinition(Attrs{"aclsh_format": Ints(Version + 1)}.raw().appendTo(nil, modelAttr)), CodeParam, "a newer aclsh"},
		{withDefinition(wire.Message{}.Bytes(modelGraph, wire.Message{}.Bytes(graphOp, encodeOp("x", "Data", nil).Bytes(opInput, manyDims)))), CodePartition, "too many values"},
		{changed("static", func(m *Model) { m.Outputs[1].Dims = []int64{1 << 40, 1 << 40} }), CodePartition, "yet claims"},
		{changed("static", func(m *Model) { m.Outputs[1].Dims = []int64{2} }), CodePartition, "yet claims 4 bytes"},
		{changed("static", func(m *Model) { m.Outputs[1].HasContent = true }), CodePartition, "content"},
		{changed("static", func(m *Model) { m.WorkSize = -1 }), CodePartition, "work memory"},
		{changed("gears", func(m *Model) { m.Gears.List[1].Values = []int64{5} }), CodePartition, "gears has 1 values"},
		{changed("gears", func(m *Model) { m.Inputs = m.Inputs[:2] }), CodePartition, "no input " + GearInput},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(c.file)
		runtime.ReadMemStats(&after)
		if e, ok := errors.AsType[*Error](err); !ok || e.Code != c.code || !strings.Contains(e.Cause, c.cause) {
			t.Errorf("want %d and %q, got %#v", c.code, c.cause, err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 64<<20 {
			t.Errorf("%q allocated %d bytes", c.cause, used)
		}
	}
}

// FuzzRead damages the definition, since a damaged header seldom gets past the first checks.
func FuzzRead(f *testing.F) {
	for _, m := range samples() {
		f.Add(encode(f, m), false)
		f.Add(encodeDefinition(m, Payload{}), true)
	}
	f.Fuzz(func(t *testing.T, b []byte, definition bool) {
		if definition {
			b = withDefinition(b)
		}
		m, err := read(b)
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("%v has no code", err)
			}
			return
		}
		for i := range m.Gears.List {
			m.JoinedDims(i)
		}
		for _, x := range slices.Concat(m.Inputs, m.Outputs) {
			if size, _ := Bytes(x.Type, x.Dims); x.Size < 0 || x.Size > MaxBytes || x.AIPP == nil && x.Size < size {
				t.Fatalf("%s has %d bytes", x.Shape(), x.Size)
			}
		}
	})
}
