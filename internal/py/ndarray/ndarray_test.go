package ndarray

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A testMemory marks the bytes that are read and written.
type testMemory struct{ data, read, written []byte }

func (m *testMemory) Bytes() []byte { return m.data }
func (m *testMemory) Watched() bool { return m.read != nil }

func (m *testMemory) Access(offset, n int, write bool) {
	marks := m.read
	if write {
		marks = m.written
	}
	copy(marks[offset:offset+n], bytes.Repeat([]byte{1}, n))
}

func watch(a *Array) *testMemory {
	m := a.Mem.(*testMemory)
	m.read, m.written = make([]byte, len(m.data)), make([]byte, len(m.data))
	return m
}

type testHost struct{}

func (testHost) Alloc(n int) Memory { return &testMemory{data: make([]byte, n)} }
func (testHost) Reserve(int)        {}
func (testHost) Poll()              {}

func counting(t DType, shape ...int) *Array { return Generate(testHost{}, t, shape, IntOf) }

// randomView slices, flips and transposes an array of distinct elements.
func randomView(r *rand.Rand) *Array {
	a := counting([]DType{Uint8, Int16, Float32, Int64}[r.IntN(4)], 1+r.IntN(5), 1+r.IntN(5), 1+r.IntN(5))
	for axis, length := range a.Shape {
		if start, step := r.IntN(length), 1+r.IntN(2); r.IntN(2) == 0 {
			a = a.Slice(axis, start, step, (length-start+step-1)/step)
		}
		if r.IntN(4) == 0 {
			a = a.Flip(axis)
		}
	}
	return a.Transpose(r.Perm(3))
}

// oneByOne reads the elements without a cursor.
func oneByOne(a *Array) (values []int64) {
	for i := range a.Size() {
		values = append(values, a.Flat(i).Item().Int())
	}
	return values
}

func TestViewsAgreeWithSingleElements(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a := randomView(r)
		want, total := oneByOne(a), int64(0)
		for name, b := range map[string]*Array{
			"copy": a.Copy(), "cast": a.Cast(Float64), "reshape": a.Reshape(-1, a.Shape[0]), "maximum": Maximum.Apply(a, a),
			"mask": a.Get(Equal.Apply(a, a)), "join": Concatenate([]*Array{a.Slice(1, 0, 1, 0), a}, 1, a.Type),
		} {
			if got := oneByOne(b); !slices.Equal(got, want) {
				t.Fatalf("%s of %v by %v: got %v, want %v", name, a.Shape, a.Strides, got, want)
			}
		}
		for _, v := range want {
			total += v
		}
		if got := Add.Reduce(a, AllAxes(3), a.Type.SumType(), nil).Item().Int(); got != total {
			t.Fatalf("sum of %v by %v: got %d, want %d", a.Shape, a.Strides, got, total)
		}
	}
}

func TestAccessesAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	zero := FromScalar(testHost{}, IntOf(0))
	for range 500 {
		a := randomView(r)
		for name, c := range map[string]struct {
			touched *Array
			writes  bool
			do      func()
		}{
			"bytes":     {a, false, func() { a.Bytes() }},
			"add":       {a, false, func() { Add.Apply(a, a.Expand(0)) }},
			"sum":       {a, false, func() { Add.Reduce(a, []int{1}, Float64, nil) }},
			"fancy get": {a.Row(0), false, func() { a.Get(zero) }},
			"assign":    {a, true, func() { a.Assign(zero) }},
			"fancy set": {a.Row(0), true, func() { a.Set(zero, zero) }},
			"view":      {a.Slice(0, 0, 1, 0), false, func() { a.T().Get(At(0)) }},
		} {
			m := watch(a)
			c.do()
			want, got, other := make([]byte, len(m.data)), m.read, m.written
			if c.writes {
				got, other = other, got
			}
			for i := range c.touched.NBytes() {
				want[c.touched.offsetOf(i/a.Type.Size())+i%a.Type.Size()] = 1
			}
			if !bytes.Equal(got, want) || slices.Contains(other, 1) {
				t.Fatalf("%s of %v by %v: read %v, wrote %v; want %v", name, a.Shape, a.Strides, m.read, m.written, want)
			}
		}
	}
}

func TestSummaryReadsOnlyWhatItShows(t *testing.T) {
	a := counting(Int16, 2000)
	m := watch(a)
	if got, want := DefaultPrintOptions().Str(a), "[   0    1    2 ... 1997 1998 1999]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if n := bytes.Count(m.read, []byte{1}); n != 12 {
		t.Errorf("read %d bytes, want 12", n)
	}
}

func TestEveryHalfPrintsDistinctly(t *testing.T) {
	for s := range counting(Uint16, 0x7c00).As(Float16).All() {
		if f, err := strconv.ParseFloat(s.String(), 64); err != nil || FloatOf(f).Cast(Float16) != s {
			t.Fatalf("%v prints as %s", s.Float(), s)
		}
	}
}

func readNPY(file []byte) (a *Array, err *Error) {
	defer func() {
		if r := recover(); r != nil {
			err = r.(*Error)
		}
	}()
	rest := bytes.NewBuffer(file[len(NPYMagic):])
	return ReadNPY(testHost{}, rest.Next), nil
}

func TestNPY(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		a := randomView(r)
		header, data := a.NPY()
		file := slices.Concat(header, data)
		if b, err := readNPY(file); err != nil || b.Type != a.Type || !slices.Equal(b.Shape, a.Shape) || !slices.Equal(oneByOne(b), oneByOne(a)) {
			t.Fatalf("%q came back as %+v, %v", file, b, err)
		}
		if _, err := readNPY(file[:len(NPYMagic)+r.IntN(len(file)-len(NPYMagic))]); err == nil || !strings.HasPrefix(err.Msg, "EOF") {
			t.Fatalf("a truncated file gave %v", err)
		}
	}
	for shape, want := range map[string]string{"-1,": "negative", "x,": "Cannot parse", "4611686018427387904, 4": "too big"} {
		header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%s), }\n", shape)
		if _, err := readNPY(append([]byte(NPYMagic+"\x01\x00"+string(rune(len(header)))+"\x00"), header...)); err == nil || !strings.Contains(err.Msg, want) {
			t.Errorf("shape (%s): got %v, want %s", shape, err, want)
		}
	}
}

func BenchmarkFloat32(b *testing.B) {
	a := counting(Float32, 1024, 1024)
	for name, run := range map[string]func() *Array{
		"add": func() *Array { return Add.Apply(a, a) }, "sum": func() *Array { return Add.Reduce(a, AllAxes(2), Float32, nil) },
		"copy": a.Copy, "transpose": a.T().Copy, "half": func() *Array { return a.Cast(Float16) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(a.NBytes()))
			for b.Loop() {
				run()
			}
		})
	}
}
