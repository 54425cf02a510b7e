package kernelc

import (
	"errors"
	"flag"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
)

var randomKernels = flag.String("random", "testdata/kernels.py", "a `file` made by testdata/generate.py")

func TestRandomKernelsAgreeWithCPython(t *testing.T) {
	source, err := os.ReadFile(*randomKernels)
	if err != nil {
		t.Fatal(err)
	}
	module := load(t, string(source))
	ints := []int64{0, 1, -7, 12, 1<<53 + 1, -1 << 62}
	floats := []float64{math.Copysign(0, -1), 2.5, -3, 1 << 53, math.Inf(1), math.NaN()}
	cases := regexp.MustCompile(`(?s)(def (kernel\d+).*?)# gives ([^\n]*)`).FindAllStringSubmatch(string(source), -1)
	if len(cases) == 0 {
		t.Fatal("no kernels")
	}
	for _, c := range cases {
		k, err := module.compile(c[2], viewOf(dtype.Float64), ir.Param{Elem: dtype.Int64}, ir.Param{Elem: dtype.Float64})
		if err != nil {
			t.Errorf("%v\n%s", err, c[1])
			continue
		}
		for at, want := range strings.Fields(c[3]) {
			n, x, out := ints[at/len(floats)], floats[at%len(floats)], make([]byte, 8)
			err := k.Run(1, []ir.Value{1, ir.Int(n), ir.Float(x)}, [][]byte{out, nil, nil}, nil)
			if got := dtype.Float64.Float(out); !agrees(got, err, want) {
				t.Errorf("n=%d x=%v: got %v, %v; want %s\n%s", n, x, got, err, want, c[1])
				break
			}
		}
	}
}

func agrees(got float64, err error, want string) bool {
	want, mayOverflow := strings.CutSuffix(want, "?")
	if fault := (*ir.Fault)(nil); errors.As(err, &fault) {
		return fault.Class == want || mayOverflow && fault.Class == "OverflowError"
	}
	v, err := strconv.ParseFloat(want, 64)
	return err == nil && (math.Float64bits(v) == math.Float64bits(got) || math.IsNaN(v) && math.IsNaN(got))
}
