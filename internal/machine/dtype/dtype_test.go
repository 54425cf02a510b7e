package dtype

import (
	"math"
	"testing"
)

var halves = []struct {
	name     string
	value    func(uint16) float32
	bits     func(float64) uint16
	infinity uint16
}{
	{"fp16", Float16Value, Float16Bits, 0x7C00},
	{"bf16", BFloat16Value, BFloat16Bits, 0x7F80},
}

// Every value, the tie above it and the tie's two neighbours decide all rounding.
func TestHalvesRoundToNearestEven(t *testing.T) {
	for _, f := range halves {
		for h := range f.infinity {
			v, next := float64(f.value(h)), float64(f.value(h+1))
			if h+1 == f.infinity {
				next = 2*v - float64(f.value(h-1))
			}
			tie := (v + next) / 2
			for in, want := range map[float64]uint16{v: h, math.Nextafter(tie, 0): h, tie: h + h&1, math.Nextafter(tie, next): h + 1} {
				if got, negative := f.bits(in), f.bits(-in); got != want || negative != want|0x8000 {
					t.Fatalf("%s of ±%g: got %#x and %#x, want %#x", f.name, in, got, negative, want)
				}
			}
		}
		if f.bits(1e300) != f.infinity || f.bits(math.Inf(1)) != f.infinity || f.bits(5e-324) != 0 {
			t.Errorf("%s: wrong result far outside its range", f.name)
		}
		if !math.IsNaN(float64(f.value(f.bits(math.NaN())))) || !math.IsNaN(float64(f.value(NaN16))) {
			t.Errorf("%s loses NaN", f.name)
		}
	}
}

func TestFloat16Values(t *testing.T) {
	for h, want := range map[uint16]float32{
		0x0001: 0x1p-24, 0x03FF: 1023 * 0x1p-24, 0x0400: 0x1p-14, 0x3C00: 1, 0xC100: -2.5, 0x7BFF: 65504, 0xFC00: float32(math.Inf(-1)),
	} {
		if got := Float16Value(h); got != want {
			t.Errorf("%#x: got %g, want %g", h, got, want)
		}
	}
}

func TestElementsRoundTrip(t *testing.T) {
	for _, typ := range All() {
		byValue, _ := FromACL(int64(typ))
		if byName, _ := Named(typ.String()); byValue != typ || byName != typ {
			t.Errorf("%v is found as %v and %v", typ, byValue, byName)
		}
		b := make([]byte, typ.Size())
		if typ.IsFloat() {
			if typ.PutFloat(b, -1.5); typ.Float(b) != -1.5 {
				t.Errorf("%v: -1.5 became %g", typ, typ.Float(b))
			}
			continue
		}
		least, greatest := typ.Range()
		for _, v := range []int64{least, int64(greatest)} {
			if typ.PutInt(b, v); typ.Int(b) != v {
				t.Errorf("%v: %d became %d", typ, v, typ.Int(b))
			}
		}
		if typ.PutInt(b, int64(greatest+1)); typ != Bool && typ.Int(b) != least {
			t.Errorf("%v wraps to %d", typ, typ.Int(b))
		}
	}
}

func TestUnknownTypes(t *testing.T) {
	for _, value := range []int64{-1, 5, 13, 16, 28, 256, 1 << 40} {
		if typ, ok := FromACL(value); ok {
			t.Errorf("%d is taken for %v", value, typ)
		}
	}
}
