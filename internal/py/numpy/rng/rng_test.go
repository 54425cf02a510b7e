package rng

import "testing"

// The expected values are numpy's first draws. The corpus follows longer streams.
func TestFirstDraws(t *testing.T) {
	for i, c := range []struct{ got, want float64 }{
		{NewTwister(0).Float64(), 0.5488135039273248},
		{NewKeyedTwister([]uint32{1, 2}).Float64(), 0.5845141492495678},
		{Polar(NewTwister(0))(), 1.764052345967664},
		{float64(Integers(NewTwister(1), 999, 64, true)()), 37},
		{NewPCG([]uint32{42}).Float64(), 0.7739560485559633},
		{Normal(NewPCG([]uint32{42})), 0.30471707975443135},
		{float64(Normal32(NewPCG([]uint32{42}))), 0.14190717041492462},
		{float64(Integers(NewPCG([]uint32{7}), 999, 16, false)()), 291},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
