package operator

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
)

func TestBadListsNameTheLine(t *testing.T) {
	const desc = `{"format": "ND", "type": "float", "shape": [4]}`
	second := func(fields string) string {
		return "\ufeff[{\"op\": \"A\", \"output_desc\": [" + desc + "]},\r\n{\"op\": \"B\", \"output_desc\": [" + desc + "], " + fields + "}]"
	}
	input := func(old, with string) string {
		return second(`"input_desc": [` + strings.Replace(desc, old, with, 1) + `]`)
	}
	for text, want := range map[string]string{
		`{}`:                        "ops.json:1: expected a list of operators",
		second(""):                  "ops.json:2: not valid JSON",
		second(`"op": "../B"`):      `ops.json:2: operator 1: "../B" is not an operator's name`,
		second(`"output_desc": []`): `ops.json:2: operator 1: expected an object with "op"`,
		input("float", "real"):      `ops.json:2: operator 1: input 0 has the type "real"`,
		input("ND", "NX"):           `input 0 has the format "NX"`,
		input("[4]", `"4"`):         "input_desc.shape cannot be a JSON string",
		input("[4]", "[4, -2]"):     "a dimension is a size or -1",
		input("[4]", "[99999999999, 99999999999]"):                         "too large",
		input(`"float"`, `"int8", "is_const": true, "const_value": [0.5]`): "cannot hold 0.5",
		second(`"attr": [{"name": "k", "type": "int", "value": [1]}]`):     `the attribute "k" has the value "[1]", which is no int`,
		second(`"attr": [{"name": "k", "type": "long", "value": 1}]`):      `has the type "long"`,
	} {
		if _, err := ParseList("ops.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestTheManualsListSurvivesAFile(t *testing.T) {
	page, err := os.ReadFile("../../../docs/models.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := bytes.Cut(page, []byte("```json"))
	list, _, _ := bytes.Cut(rest, []byte("```"))
	entries, err := ParseList("example", list)
	if err != nil {
		t.Fatal(err)
	}
	m := entries[0].Model(3)
	if back := InModel(m); m.Name != "3_Cast_0_2_1000_1_2_1000" || back == nil || back.Mismatch(&entries[0].Signature) != "" {
		t.Errorf("%s holds %+v", m.Name, back)
	}
	if s := Named("ops/" + m.Name + ".om"); s == nil || s.Type != "Cast" || !s.Opaque || Named("resnet_50.om") != nil {
		t.Errorf("the name stands for %+v", s)
	}
}

func TestTensorsThatDoNotSuitTheOperator(t *testing.T) {
	of := func(t dtype.Type, dims ...int64) Desc { return Desc{Type: int(t), Format: om.ND, Dims: dims} }
	half, one := of(dtype.Float16, 2, 3), of(dtype.Float16)
	for want, s := range map[string]Signature{
		"takes 2 inputs":                     {Type: "Add", Inputs: []Desc{half}, Outputs: []Desc{half}},
		"cannot broadcast [2,3] with [2]":    {Type: "Add", Inputs: []Desc{half, of(dtype.Float16, 2)}, Outputs: []Desc{half}},
		"needs one type":                     {Type: "Add", Inputs: []Desc{half, half}, Outputs: []Desc{of(dtype.Float32, 2, 3)}},
		"gives [2,3] here, and its output":   {Type: "Cast", Inputs: []Desc{half}, Outputs: []Desc{one}},
		"has no axis 2":                      {Type: "ArgMaxD", Inputs: []Desc{half}, Outputs: []Desc{of(dtype.Int32, 2)}, Attrs: om.Attrs{"dimension": om.Ints(2)}},
		"cannot multiply [2,3] by [2,3] int": {Type: "GEMM", Inputs: []Desc{half, half, half, one, one}, Outputs: []Desc{half}},
	} {
		if _, err := s.Kernel(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBroadcastPicksTheRightElement(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 2))
	for range 200 {
		dims := []int64{random.Int64N(4), 1 + random.Int64N(3), 1 + random.Int64N(3)}
		own := append([]int64{}, dims[random.IntN(4):]...)
		for i := range own {
			if random.IntN(2) == 0 {
				own[i] = 1
			}
		}
		data := make([]byte, count(own))
		for i := range data {
			data[i] = byte(i)
		}
		var want []byte
		for place := range count(dims) {
			at, step := 0, 1
			for back := 1; back <= len(own); back++ {
				side := int(own[len(own)-back])
				at += place / count(dims[len(dims)-back+1:]) % int(dims[len(dims)-back]) % side * step
				step *= side
			}
			want = append(want, data[at])
		}
		if got := broadcast(data, tensor{dtype.Uint8, own}, dims); !bytes.Equal(got, want) {
			t.Fatalf("%v to %v: got %v, want %v", own, dims, got, want)
		}
	}
}
