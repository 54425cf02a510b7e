package main

import (
	"os"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/interp"
)

// BenchmarkCases runs aclsh's side of the comparison in this process, where it
// can be profiled.
func BenchmarkCases(b *testing.B) {
	source, err := os.ReadFile("scripts/device.py")
	if err != nil {
		b.Fatal(err)
	}
	// Each case, and a number of turns that takes a few tenths of a second.
	for _, c := range [][2]string{
		{"reduce 4096 fp32 SUM", "2000000"}, {"deep 30", "2000000"}, {"offsets 4096", "2000000"},
		{"threads 4", "1000000"}, {"unordered 1000 1000", "100"}, {"queue 100000", "5"}, {"chain 1000 1000", "100"},
		{"kernel sigmoid 65536", "100"}, {"kernel histogram 65536", "100"}, {"kernel window 65536", "40"},
		{"plain arithmetic", "3000000"}, {"plain calls", "1000000"}, {"plain methods", "1000000"},
		{"plain containers", "1000000"}, {"plain strings", "200000"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				in, err := interp.New(interp.Config{Dir: "scripts", Stdin: strings.NewReader(c[0] + "\n" + c[1] + "\n\n")})
				if err != nil {
					b.Fatal(err)
				}
				if err := in.Run(b.Context(), "device.py", source); err != nil {
					b.Fatal(err)
				}
				if err := in.Close(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
