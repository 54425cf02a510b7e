package numpy

// What the module computes is compared with numpy in tests/corpus/numpy.

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func newMachine() *object.Machine {
	limits := object.Limits{Steps: 50_000, Memory: 256 << 20}
	return object.NewMachine(object.Environment{Sched: sched.New(nil), Sites: new(site.Table), Limits: limits})
}

// oddValue returns an argument of any kind, most of them at some edge.
func oddValue(h host, r *rand.Rand) value {
	ints := []int{0, 1, 2, 3, -1, -2, 70, 1 << 45, math.MaxInt, math.MinInt}
	shapes := [][]int{{}, {0}, {1}, {3}, {2, 3}, {2, 0}, {0, 2}, {2, 2}, {2, 1, 3}}
	t := ndarray.DType(r.IntN(int(ndarray.NumTypes)))
	switch r.IntN(12) {
	case 0, 1, 2:
		return object.MakeInt(ints[r.IntN(len(ints))])
	case 3:
		return []value{
			object.None, object.True, object.Ellipsis, object.Str("C"), object.Str(""), object.NewBytes(make([]byte, 8)), dtype{t: t},
			object.Float(0.5), object.Float(math.NaN()), object.Float(math.Inf(1)), object.NewDict(), scalarTypes[t],
		}[r.IntN(12)]
	case 4:
		return newScalar(ndarray.IntOf(ints[r.IntN(len(ints))]).Cast(t))
	case 5:
		return object.NewSlice(nil, oddValue(h, r), oddValue(h, r))
	case 6, 7:
		return tuple(mapped(make([]int, r.IntN(3)), func(int) value { return oddValue(h, r) }))
	}
	a := ndarray.Generate(h, t, shapes[r.IntN(len(shapes))], ndarray.IntOf)
	return &Array{nd: []*array{a, a.T()}[r.IntN(2)]}
}

// TestOddArguments checks that every call ends in a printable value or a script's error.
func TestOddArguments(t *testing.T) {
	m, r := newMachine(), rand.New(rand.NewPCG(1, 2))
	h, module := host{m}, NewModule()
	fixed := func(v value) func() value { return func() value { return v } }
	owners := []func() value{
		fixed(module), fixed(module.Get("random")), fixed(module.Get("testing")), fixed(module.Get("add")),
		fixed(must(m.CallMethod(module.Get("random"), "default_rng"))), fixed(module.Get("True_")),
		fixed(newScalar(ndarray.FloatOf(1))), fixed(newScalar(ndarray.IntOf(1))),
		func() value { return &Array{nd: h.count(6).Reshape(2, 3)} },
		func() value { return &Array{nd: h.count(0)} },
		func() value { return &flat{a: &Array{nd: h.count(3)}} },
	}
	for _, owner := range owners {
		for _, name := range object.AttrNames(owner()) {
			for range 100 {
				m.ResetSteps()
				args := mapped(make([]int, r.IntN(5)), func(int) value { return oddValue(h, r) })
				if crash := crashOf(m, owner(), name, args); crash != nil {
					m.ResetSteps()
					t.Errorf("%s.%s%s: %v", object.TypeName(owner()), name, must(m.Repr(tuple(args))), crash)
					break
				}
			}
		}
	}
}

func crashOf(m *object.Machine, owner value, name string, args []value) (crash any) {
	defer func() { crash = recover() }()
	if v, err := m.CallMethod(owner, name, args...); err == nil {
		_, _ = m.Repr(v)
	}
	return nil
}

func TestMissingNamesAreMissing(t *testing.T) {
	module := NewModule()
	for owner, missing := range map[value]string{module: missingFromNumpy, module.Get("testing"): missingFromTesting, &Array{}: missingFromArray} {
		for name := range strings.FieldsSeq(missing) {
			if slices.Contains(object.AttrNames(owner), name) {
				t.Errorf("%s is listed as missing from %s", name, object.TypeName(owner))
			}
		}
	}
}

func TestView(t *testing.T) {
	storage := object.NewStorage([]byte{1, 0, 2, 0, 3, 0, 4, 0})
	a := must(View(nil, storage, []int{2, 2}, ndarray.Int16.Number()))
	if got, want := a.Buffer(), (object.View{Storage: storage, Len: 8}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	flipped := a.derive(a.nd.Flip(0))
	if got, want := flipped.Buffer(), (object.View{Storage: storage, Offset: 4, Len: 4, Strided: true}); got != want {
		t.Errorf("flipped: got %+v, want %+v", got, want)
	}
	if got := fmt.Sprintf("%d", must(flipped.Contiguous()).Buffer().Read()); got != "[3 0 4 0 1 0 2 0]" {
		t.Errorf("contiguous copy: got %s", got)
	}
	if _, err := View(nil, storage, []int{5}, ndarray.Int16.Number()); !object.Raised(err, object.ValueError) {
		t.Errorf("too large a shape: got %v", err)
	}
	const complex64 = 14
	if _, err := View(nil, storage, []int{1}, complex64); !errors.As(err, new(*object.UnsupportedError)) {
		t.Errorf("complex elements: got %v", err)
	}
}

func TestResizedBuffer(t *testing.T) {
	m, buffer := newMachine(), object.NewByteArray(make([]byte, 8))
	a := must(m.CallMethod(NewModule(), "frombuffer", buffer))
	must(m.CallMethod(buffer, "clear"))
	if _, err := m.Binary(parse.Add, a, a); !object.Raised(err, object.BufferError) {
		t.Errorf("got %v", err)
	}
}
