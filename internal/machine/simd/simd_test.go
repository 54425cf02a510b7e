package simd

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

func eachKernel(t *testing.T, test func(*testing.T, Op, dtype.Type)) {
	for _, typ := range ReduceTypes() {
		for _, op := range []Op{Sum, Max, Min} {
			t.Run(typ.String()+"/"+op.String(), func(t *testing.T) { test(t, op, typ) })
		}
	}
}

// raw is the unsigned type of t's size, for reading and writing bit patterns.
func raw(t dtype.Type) dtype.Type {
	return map[int]dtype.Type{1: dtype.Uint8, 2: dtype.Uint16, 4: dtype.Uint32}[t.Size()]
}

// specials returns the patterns around zero, the limits, the infinities and the NaNs.
func specials(t dtype.Type) []int64 {
	sign := int64(1) << (8*t.Size() - 1)
	edges := []int64{0, sign}
	if t.IsFloat() {
		b := make([]byte, 4)
		for _, v := range []float64{math.Inf(1), math.NaN(), 1, 0x1p-8, 0x1p-11, 0x1p-14, 0x1p-24, 0x1p-126} {
			t.PutFloat(b, v)
			edges = append(edges, raw(t).Int(b), raw(t).Int(b)^sign)
		}
	}
	var all []int64
	for _, edge := range edges {
		all = append(all, edge-1, edge, edge+1)
	}
	return all
}

func randomBytes(seed byte, n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(b)
	return b
}

func checkAgainstGeneric(t *testing.T, op Op, typ dtype.Type, dst, src []byte) {
	t.Helper()
	before, want := slices.Clone(dst), slices.Clone(dst)
	reduceGeneric(op, typ, want, slices.Clone(src))
	Reduce(op, typ, dst, src)
	for at := 0; at < len(dst); at += typ.Size() {
		if r := raw(typ); r.Int(dst[at:]) != r.Int(want[at:]) {
			t.Fatalf("byte %d of %d: %#x with %#x gave %#x, want %#x",
				at, len(dst), r.Int(before[at:]), r.Int(src[at:]), r.Int(dst[at:]), r.Int(want[at:]))
		}
	}
}

func TestPinnedResults(t *testing.T) {
	for _, c := range []struct {
		why        string
		op         Op
		typ        dtype.Type
		a, b, want int64
	}{
		{"wraps", Sum, dtype.Int8, 0x7F, 1, 0x80},
		{"wraps", Sum, dtype.Int16, 0x8000, 0xFFFF, 0x7FFF},
		{"wraps", Sum, dtype.Uint32, 0xFFFFFFFF, 2, 1},
		{"is signed", Max, dtype.Int32, 0xFFFFFFFF, 1, 1},
		{"is unsigned", Max, dtype.Uint32, 0xFFFFFFFF, 1, 0xFFFFFFFF},
		{"is signed", Min, dtype.Int8, 0x80, 1, 0x80},
		{"ties down to even", Sum, dtype.Float16, 0x6800, 0x3C00, 0x6800}, // 2048 + 1
		{"ties up to even", Sum, dtype.Float16, 0x6801, 0x3C00, 0x6802},
		{"ties down to even", Sum, dtype.BFloat16, 0x4380, 0x3F80, 0x4380}, // 256 + 1
		{"ties up to even", Sum, dtype.BFloat16, 0x4381, 0x3F80, 0x4382},
		{"overflows", Sum, dtype.Float16, 0x7BFF, 0x4C00, 0x7C00},
		{"keeps subnormals", Sum, dtype.Float32, 1, 1, 2},
		{"keeps subnormals", Sum, dtype.BFloat16, 1, 1, 2},
		{"is invalid", Sum, dtype.Float32, 0x7F800000, 0xFF800000, 0x7FFFFFFF},
		{"is invalid", Sum, dtype.Float16, 0x7C00, 0xFC00, 0x7FFF},
		{"propagates NaN", Max, dtype.Float32, 0x7F800000, 0xFF800001, 0x7FFFFFFF},
		{"propagates NaN", Min, dtype.BFloat16, 0xFF80, 0x7FC0, 0x7FFF},
		{"orders zeros", Max, dtype.Float32, 0x80000000, 0, 0},
		{"orders zeros", Min, dtype.Float16, 0, 0x8000, 0x8000},
		{"orders negatives", Max, dtype.Float16, 0xC000, 0xBC00, 0xBC00},
	} {
		for _, pair := range [][2]int64{{c.a, c.b}, {c.b, c.a}} {
			const n = 67 // vectors and a tail
			r, size := raw(c.typ), c.typ.Size()
			dst, src := make([]byte, n*size), make([]byte, n*size)
			for i := range n {
				r.PutInt(dst[i*size:], pair[0])
				r.PutInt(src[i*size:], pair[1])
			}
			Reduce(c.op, c.typ, dst, src)
			for _, i := range []int{0, 1, n - 1} {
				if got := r.Int(dst[i*size:]); got != c.want {
					t.Errorf("%v %v %s: %#x gave %#x at %d, want %#x", c.typ, c.op, c.why, pair, got, i, c.want)
				}
			}
		}
	}
}

func TestEveryPairOfSpecialValues(t *testing.T) {
	eachKernel(t, func(t *testing.T, op Op, typ dtype.Type) {
		values := specials(typ)
		dst, src := make([]byte, len(values)*len(values)*typ.Size()+64), make([]byte, len(values)*len(values)*typ.Size()+64)
		for i := range len(values) * len(values) {
			raw(typ).PutInt(dst[i*typ.Size():], values[i/len(values)])
			raw(typ).PutInt(src[i*typ.Size():], values[i%len(values)])
		}
		checkAgainstGeneric(t, op, typ, dst, src)
	})
}

func TestRandomValues(t *testing.T) {
	eachKernel(t, func(t *testing.T, op Op, typ dtype.Type) {
		for _, n := range []int{16 << 10, 64<<10 + 100, 1<<20 + 100} { // the assembly has a loop for each
			checkAgainstGeneric(t, op, typ, randomBytes(1, n), randomBytes(2, n))
		}
	})
}

func TestEveryLengthAndAlignment(t *testing.T) {
	eachKernel(t, func(t *testing.T, op Op, typ dtype.Type) {
		for n := 0; n < 330; n += typ.Size() {
			whole, src := randomBytes(byte(n), 400), randomBytes(byte(n+1), 400)
			before, at := slices.Clone(whole), n%61
			checkAgainstGeneric(t, op, typ, whole[at:at+n], src[n%7:n%7+n])
			if !bytes.Equal(whole[:at], before[:at]) || !bytes.Equal(whole[at+n:], before[at+n:]) {
				t.Fatalf("a reduce of %d bytes wrote outside them", n)
			}
		}
	})
}

func TestPartialElementIsLeftAlone(t *testing.T) {
	dst := []byte{1, 0, 0, 0, 9, 9}
	Reduce(Sum, dtype.Int32, dst, []byte{2, 0, 0, 0, 1, 1})
	if want := []byte{3, 0, 0, 0, 9, 9}; !bytes.Equal(dst, want) {
		t.Errorf("got %v, want %v", dst, want)
	}
}

func TestOverlapReadsSourceFirst(t *testing.T) {
	const n, middle = 10_000, 6_000
	for _, shift := range []int{-5000, -36, -4, -1, 0, 1, 4, 36, 5000} {
		b := randomBytes(3, 2*middle+n)
		checkAgainstGeneric(t, Sum, dtype.Int32, b[middle:middle+n], b[middle+shift:middle+shift+n])
	}
}

func TestLargeWork(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	goroutines := runtime.NumGoroutine()
	checkAgainstGeneric(t, Sum, dtype.Int32, randomBytes(4, parallelMin+36), randomBytes(5, parallelMin+36))
	src := bytes.Repeat(randomBytes(6, 4099), streamMin/4099+2)
	for _, n := range []int{0, 1, 100, 20_000, parallelMin + 5, streamMin + 77} {
		dst := make([]byte, n+4)
		Copy(dst[3:3+n], src)
		if !bytes.Equal(dst[3:3+n], src[:n]) || dst[2] != 0 || dst[3+n] != 0 {
			t.Errorf("wrong copy of %d bytes", n)
		}
		Fill(dst[3:3+n], 0xA5)
		if bytes.Count(dst[3:3+n], []byte{0xA5}) != n || dst[2] != 0 || dst[3+n] != 0 {
			t.Errorf("wrong fill of %d bytes", n)
		}
	}
	want := slices.Clone(src[:len(src)-9])
	if Copy(src[9:], src); !bytes.Equal(src[9:], want) {
		t.Error("wrong overlapping copy")
	}
	// A helper that has finished its work may take a moment to exit.
	for wait := 0; runtime.NumGoroutine() > goroutines; wait++ {
		if wait == 5000 {
			t.Fatal("a goroutine was left behind")
		}
		time.Sleep(time.Millisecond)
	}
}

func BenchmarkReduce(b *testing.B) {
	for _, size := range []int{16 << 10, 1 << 20, 128 << 20} {
		dst, src := bytes.Repeat([]byte{0x3C}, size), bytes.Repeat([]byte{0x2C}, size)
		for _, typ := range ReduceTypes() {
			for _, op := range []Op{Sum, Max, Min} {
				b.Run(fmt.Sprintf("%dKiB/%v/%v", size>>10, typ, op), func(b *testing.B) {
					b.SetBytes(int64(size))
					for b.Loop() {
						Reduce(op, typ, dst, src)
					}
				})
			}
		}
	}
}

func BenchmarkMove(b *testing.B) {
	for _, size := range []int{1 << 20, 8 << 20, 16 << 20, 32 << 20, 128 << 20} {
		dst, src := bytes.Repeat([]byte{1}, size), bytes.Repeat([]byte{2}, size)
		run := func(name string, move func()) {
			b.Run(fmt.Sprintf("%dMiB/%s", size>>20, name), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					move()
				}
			})
		}
		run("builtin", func() { copy(dst, src) })
		run("Copy", func() { Copy(dst, src) })
		run("Fill", func() { Fill(dst, 7) })
	}
}
