package object

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"go.starlark.net/starlark"
)

// Each change to the probe makes starlark-go seem to have changed.
func TestAssumptionsAreChecked(t *testing.T) {
	if err := CheckStarlark(); err != nil || noteOffset == 0 {
		t.Fatalf("got %v, and a note at offset %d", err, noteOffset)
	}
	for _, test := range []struct{ old, changed, want string }{
		{"outer(1, 2)", "outer(1, 3)", "other variables"},
		{"return shared", "return 1", "debugger interface failed"},
		{"    unset\n", "    fail()\n", "unbound variable"},
	} {
		if err := checkAssumptions(strings.Replace(probeSource, test.old, test.changed, 1)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %q: got %v, want %q", test.changed, err, test.want)
		}
	}
}

func TestShortCutsForWideInts(t *testing.T) {
	for _, n := range []int64{math.MinInt64, math.MinInt32 - 1, math.MinInt32, 0, math.MaxInt32, math.MaxInt32 + 1, 1 << 47, math.MaxInt64} {
		sum := makeSum(n)
		if got, ok := Int64(sum); !ok || got != n || sum.BigInt().Cmp(big.NewInt(n)) != 0 {
			t.Errorf("%d came back as %d, %v and %v", n, got, ok, sum)
		}
	}
	if n, ok := Int64(starlark.MakeUint64(math.MaxInt64 + 1)); ok {
		t.Errorf("2**63 came back as %d", n)
	}
}

func BenchmarkCheckStarlark(b *testing.B) {
	for b.Loop() {
		if err := checkAssumptions(probeSource); err != nil {
			b.Fatal(err)
		}
	}
}
