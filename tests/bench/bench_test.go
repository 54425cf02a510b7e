package main

import (
	"slices"
	"testing"
)

func TestCells(t *testing.T) {
	for _, c := range []struct {
		best   [2]float64
		target float64
		want   []string
	}{
		{[2]float64{0.0025, 0.125}, 20, []string{"2.50 ms", "peer, 125 ms", "50.0x the speed", "≥ 20x", "yes"}},
		{[2]float64{40e-6, 39e-6}, 1, []string{"40.0 µs", "peer, 39.0 µs", "0.97x the speed", "≥ 1x", "**no**"}},
		{[2]float64{100e-9, 30e-9}, 0, []string{"100 ns", "peer, 30.0 ns", "0.30x the speed", "none", ""}},
	} {
		if got := speedCells(c.best, "peer", c.target); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
