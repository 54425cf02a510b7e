package object

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// What scripts see of the built-in types is compared with CPython in tests/corpus.

func TestDictAndSetAgreeWithModel(t *testing.T) {
	m, random := bareMachine(), rand.New(rand.NewPCG(1, 2))
	for _, keys := range []int{5, 20, 300} {
		d, s := NewDict(), NewSet()
		var model []Value
		for range 5000 {
			key := Value(MakeInt(random.IntN(keys) << 10)) // the low bits collide
			at := slices.Index(model, key)
			var err error
			switch action := random.IntN(10); {
			case action < 5:
				if err = errors.Join(d.Set(m, key, key), s.Add(m, key)); at < 0 {
					model = append(model, key)
				}
			case action == 5 && len(model) > 0:
				key, at = model[len(model)-1], len(model)-1
				fallthrough
			default:
				removed, dictErr := d.Delete(m, key)
				_, setErr := m.CallMethod(s, "discard", key)
				if err = errors.Join(dictErr, setErr); (removed != nil) != (at >= 0) {
					t.Fatalf("deleting %v gave %v", key, removed)
				} else if at >= 0 {
					model = slices.Delete(model, at, at+1)
				}
			}
			order, _ := m.Elements(d)
			inSet, _ := m.allAre(true, Tuple(model), s)
			if err != nil || !slices.Equal(order, model) || !inSet || s.Len() != len(model) {
				t.Fatalf("want %v; the dict has %v, the set %v; %v", model, order, slices.Collect(s.All()), err)
			}
		}
	}
}

func TestSmallIntsAgreeWithBig(t *testing.T) {
	var edges []int64
	for _, n := range []int64{0, 1, 2, 3, 31, 62, 63, 1 << 31, 1<<32 - 1, 1<<53 + 1, 1 << 62, math.MaxInt64} {
		edges = append(edges, n, -n, -n-1)
	}
	for op := parse.Add; op <= parse.FloorDiv; op++ {
		for _, a := range edges {
			for _, b := range edges {
				if got := smallIntOp(op, a, b); got != nil {
					if want, err := bigIntOp(op, big.NewInt(a), big.NewInt(b)); err != nil || !Is(got, want) {
						t.Errorf("%d %v %d = %v, want %v, %v", a, op, b, got, want, err)
					}
				}
			}
		}
	}
}

func TestEqualNumbersHashAlike(t *testing.T) {
	for exponent := range 1000 {
		f := math.Ldexp(-12345, exponent)
		n, _ := big.NewFloat(f).Int(nil)
		if got, want := HashFloat(f), hashInt(starlark.MakeBigInt(n)); got != want {
			t.Fatalf("hash(%g) = %d, but as an int %d", f, got, want)
		}
	}
}

func TestWatcherSeesOnlyTheBytesUsed(t *testing.T) {
	m, n := bareMachine(), MakeInt[int]
	bytes := func(s string) Value { return NewBytes([]byte(s)) }
	for _, test := range []struct {
		view   bool
		method string
		args   Tuple
		want   string // offset, length and whether it is a write
	}{
		{false, "__len__", nil, ""},
		{false, "__eq__", Tuple{bytes("short")}, ""},
		{false, "__getitem__", Tuple{n(-1)}, "7 1 false"},
		{false, "__getitem__", Tuple{NewSlice(n(2), n(5), nil)}, "2 3 false"},
		{false, "__getitem__", Tuple{NewSlice(nil, nil, n(-4))}, "3 1 false, 7 1 false"},
		{false, "__setitem__", Tuple{NewSlice(n(1), n(3), nil), bytes("xy")}, "1 2 true"},
		{false, "__contains__", Tuple{bytes("bc")}, "0 3 false"},
		{false, "rfind", Tuple{bytes("e"), n(0), n(7)}, "4 3 false"},
		{false, "startswith", Tuple{bytes("ab")}, "0 2 false"},
		{false, "hex", nil, "0 8 false"},
		{false, "append", Tuple{n(0)}, "moved"},
		{true, "__getitem__", Tuple{NewSlice(n(2), nil, nil)}, ""},
		{true, "__setitem__", Tuple{n(3), n(0)}, "3 1 true"},
		{true, "tobytes", nil, "0 8 false"},
	} {
		b, log := NewByteArray([]byte("abcdefgh")), new(accessLog)
		b.Storage.Watcher = log
		receiver := Value(b)
		if test.view {
			receiver, _ = m.Call(MemoryViewType, b)
		}
		if _, err := m.CallMethod(receiver, test.method, test.args...); err != nil || strings.Join(*log, ", ") != test.want {
			t.Errorf("%s.%s: saw %q, want %q; %v", TypeName(receiver), test.method, *log, test.want, err)
		}
	}
}

func TestLongTextCanBeInterrupted(t *testing.T) {
	m, stop, release := bareMachine(), errors.New("stop"), make(chan struct{})
	defer close(release)
	_, err := overText(m, strings.Repeat("a", longText), func(string) (int, error) {
		m.Sched.Interrupt(stop)
		<-release
		return 0, nil
	})
	if !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkIndexLongStr should cost the same at each size.
func BenchmarkIndexLongStr(b *testing.B) {
	for _, size := range []int{1e3, 1e6} {
		m, s := bareMachine(), Value(Str(strings.Repeat("中", size)))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := m.GetItem(s, MakeInt(i%size)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
