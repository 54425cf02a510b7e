package kernelc

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A module is a script that has run.
type module struct {
	*py.Engine
	t testing.TB
}

// load runs source. The compiler knows library functions by name and never calls
// them, so here they have nothing but names.
func load(t testing.TB, source string) module {
	names := map[string]string{
		"aclx": "copy_async now",
		"math": "sqrt exp log log10 pow sin atan2 acos hypot floor ceil trunc fabs fmod modf copysign isnan isinf isclose gcd lcm isqrt factorial degrees gamma",
	}
	e := py.New(py.Config{
		Environment: object.Environment{Sched: sched.New(nil), Sites: new(site.Table)},
		Library: func(name string) (py.Module, bool) {
			return py.Module{New: func(*object.Machine) (*object.Module, error) {
				m := object.NewModule(name)
				m.Set("pi", object.Float(math.Pi))
				for _, f := range strings.Fields(names[name]) {
					m.Set(f, object.NewBuiltin(f, nil))
				}
				return m, nil
			}}, names[name] != ""
		},
	})
	m := module{e, t}
	m.run(source)
	return m
}

func (m module) run(source string) {
	if err := m.Run(m.t.Context(), "k.py", []byte(source)); err != nil {
		m.t.Fatalf("%v\n%s", err, source)
	}
}

func (m module) compile(name string, params ...ir.Param) (*ir.Kernel, error) {
	return Compile(m.Machine(), m.Globals().Get(name), params)
}

func viewOf(t dtype.Type) ir.Param { return ir.Param{View: true, Elem: t} }

// prologue puts the first line of a test's kernel body on line 3.
const prologue = "import math, aclx\ndef k(i, out, x, n):\n"

// outcome launches k once, with x = [1.5, -2, 4] and n = 7, and returns what it
// stored in out[0], or why it could not.
func (m module) outcome(elem dtype.Type) string {
	k, err := m.compile("k", viewOf(elem), viewOf(dtype.Float32), ir.Param{Elem: dtype.Int64})
	if err != nil {
		return err.Error()
	}
	out, x := make([]byte, elem.Size()), make([]byte, 12)
	for j, v := range []float64{1.5, -2, 4} {
		dtype.Float32.PutFloat(x[4*j:], v)
	}
	if fault := (*ir.Fault)(nil); errors.As(k.Run(1, []ir.Value{1, 3, 7}, [][]byte{out, x, nil}, nil), &fault) {
		return fmt.Sprintf("line %d: %s: %s", fault.Place.Line, fault.Class, fault.Message)
	}
	if elem.IsFloat() {
		return fmt.Sprintf("%.12g", elem.Float(out))
	}
	return fmt.Sprint(elem.Int(out))
}

// check runs kernel bodies, in which " | " separates lines and "--" starts the module's other code.
func check(t *testing.T, elem dtype.Type, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		body, rest, _ := strings.Cut(c[0], " -- ")
		source := prologue + "    " + strings.ReplaceAll(body, " | ", "\n    ") + "\n" + strings.ReplaceAll(rest, " | ", "\n") + "\n"
		if got := load(t, source).outcome(elem); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func TestResults(t *testing.T) {
	check(t, dtype.Float64, [][2]string{
		{`"""Docstring.""" | out[0] = x[len(x) - 1] * n`, "28"},
		{"out[0] = -n // 2 * 100 + -n % 4", "-399"},
		{"out[0] = x[1] // 1.5 * 100 + x[1] % 1.5", "-199"},
		{"out[0] = n ** -1 + n ** (n - 5) + x[2] ** 0.5", "51.1428571429"},
		{"total: float = 0 | for j in range(3): total += x[j] | out[0] = total", "3.5"},
		{"best = float('-inf') | for j in range(2, -1, -1): best = max(best, x[j], -9) | out[0] = best", "4"},
		{"for j in range(3): |     if j: out[0] += x[j] - before |     before = x[j]", "2.5"},
		{"for j in range(9): |     if j == n: break | else: j = -1 | out[0] = j", "7"},
		{"for j in range(3): j *= 10 | out[0] = j", "20"},
		{"out[0] = x[max(0.0, 2)] + x[2 ** (n - 6)]", "8"},
		{"out[0] = round(2.5) + round(x[0]) + int(-x[0]) + abs(x[1])", "5"},
		{"out[0] = math.log(8, 2) + math.log10(1000) + math.sin(math.pi / 2) + math.hypot(3, x[2])", "12"},
		{"out[0] = math.factorial(n) + math.lcm(n, 4) + math.modf(x[0])[0] + math.degrees(math.atan2(1, 1))", "5113.5"},
		{"out[0] = (n in (1, 7)) + 2 * (n not in (1, 7))", "1"},
		{"v = x | out[0] = at(v, j=2) + at(x) -- def at(v, j=None): return v[0] if j is None else v[j]", "5.5"},
		{"lo, hi = order(x[2], n - 9) | out[0] = 10 * lo + hi -- def order(a, b): |     if a < b: return a, b |     return b, a", "-16"},
		{"out[0] = twice(inc, n) -- twice = lambda f, v: f(f(v)) | def adder(d): return lambda v: v + d | inc = adder(0.5)", "8"},
		{"put(out, 1, 2) -- def put(v, *parts): |     if len(parts): v[0] = parts[-1]", "2"},
		{"global A | out[0] = A * C.B + c.d + root(4) -- from math import sqrt as root | A = 3 | class C: B = 2.5 | c = C() | c.d = True", "10.5"},
		{"pass -- class C: |     def f(self, v): return v * self.by |     def k(self, i, out, x, n): out[0] = self.f(n) | c = C() | c.by = 3 | k = c.k", "21"},
		{"out[0] = abs(n) -- def abs(v): return -v", "-7"},
		{"if DEBUG: print(i) | out[0] = 1 -- DEBUG = False", "1"},
	})
}

func TestIntegersStayExact(t *testing.T) {
	const overflow = "line 3: OverflowError: the result does not fit a kernel's signed 64-bit integers"
	check(t, dtype.Int64, [][2]string{
		{"v = 0 | if n < 0: v = 0.5 | out[0] = v + 2**53 + 1", "9007199254740993"},
		{"out[0] = 2**53 + n - 6 > float(2**53 + n - 7)", "1"},
		{"h = n | for _ in range(9): h = h * 0x9E3779B97F4A7C15 + 1 | out[0] = h & 0xFFFF", "55628"},
		{"out[0] = (n << 62) * n % 2**32 + (n ** 40 & 255)", "193"},
		{"out[0] = (n << 62) // 4", overflow},
		{"out[0] = n ** 40 % 10", overflow},
		{"out[0] = n ** 40 > 0", overflow},
		{"out[0] = int(x[2] * 1e30)", overflow},
		{"out[0] = (2**60 + n) / 3", "line 3: OverflowError: these ints are too large to divide exactly; convert one with float()"},
	})
}

func TestStoresConvert(t *testing.T) {
	check(t, dtype.Int8, [][2]string{{"out[0] = 200", "-56"}, {"out[0] = -x[0]", "-1"}, {"out[0] = n ** 40", "-63"}})
	check(t, dtype.Bool, [][2]string{{"out[0] = x[0] - 1", "1"}, {"out[0] = n - 7", "0"}})
	check(t, dtype.Float16, [][2]string{{"out[0] = 2042 + n", "2048"}, {"out[0] = 1e5", "+Inf"}})
}

func TestFaults(t *testing.T) {
	check(t, dtype.Float64, [][2]string{
		{"pass | out[0] = x[i - 1]", "line 4: IndexError: index -1 is outside `x`, a view of length 3"},
		{"x[n]", "line 3: IndexError: index 7 is outside `x`, a view of length 3"},
		{"put(out) -- def put(v): |     v[1] = 0", "line 5: IndexError: index 1 is outside `out`, a view of length 1"},
		{"out[0] = (1 + | n // i)", "line 4: ZeroDivisionError: integer division or modulo by zero"},
		{"out[0] = 1 / 0", "line 3: ZeroDivisionError: division by zero"},
		{"out[0] = math.sqrt(x[1])", "line 3: ValueError: math domain error"},
		{"out[0] = math.log10(i)", "line 3: ValueError: math domain error"},
		{"out[0] = math.acos(n)", "line 3: ValueError: math domain error"},
		{"out[0] = math.exp(n * 200)", "line 3: OverflowError: math range error"},
		{"out[0] = x[1] ** 0.5", "line 3: ValueError: a fractional power of a negative number is complex"},
		{"out[0] = x[max(x[0], 0)]", "line 3: TypeError: an index must be an int, not a float"},
		{"if i: v = 1 | out[0] = v", "line 4: UnboundLocalError: local variable 'v' has no value here"},
		{"out[0] = f(i) -- def f(v): |     if v: return 1", "line 3: TypeError: a value is needed here, but the result is None"},
		{"assert n < 5, 'too many'", "line 3: AssertionError: too many"},
		{"raise RuntimeError", "line 3: RuntimeError: RuntimeError was raised"},
		{"aclx.copy_async(out, x)", "line 3: IndexError: copy_async: `x` is larger than `out`"},
	})
}

func TestRefusals(t *testing.T) {
	var cases [][2]string
	for body, what := range map[string]string{
		"print('hello')":              "calling `print`",
		"aclx.now()":                  "calling `aclx.now`",
		"out[0] = math.gamma(n)":      "calling `math.gamma`",
		"v = [1]":                     "a list",
		"v = {}":                      "a dict",
		"v = 'a'":                     "a string",
		"v = 1j":                      "a literal other than a real number",
		"v = x[1:]":                   "a slice",
		"v = x.size":                  "the attribute `size` of a view",
		"v = min(x)":                  "min of a view",
		"v = round(n, 1)":             "round with 2 arguments",
		"v = n is i":                  "`is` with anything but None",
		"v = [j for j in range(3)]":   "a comprehension",
		"for v in x: pass":            "a for loop over anything but range(...)",
		"try: pass | finally: pass":   "a try statement",
		"return; yield":               "yield",
		"k(i, out, x, n)":             "recursion (of `k`)",
		"C() -- class C: pass":        "calling an object of type type",
		"(x if n else out)[0] = 1":    "choosing among views, functions or tuples of different shapes while it runs",
		"import os":                   "an import; import it outside",
		"out[0] = x":                  "using a whole view as a number; index it, as in x[i]",
		"global G; G = 1":             "assigning to the outer variable `G`; write to a view instead",
		"v = x[i, 0]":                 "an index of several dimensions; write x[row * width + column]",
		"v = TABLE[i] -- TABLE = [1]": "`TABLE`, of type list,; pass it to the launch as a view or a plain number",
		"v = c.p -- class C: p = property(id) | c = C()": "the attribute `p` of an object of type C",
	} {
		what, advice, advised := strings.Cut(what, ";")
		if advised {
			advice = ";" + advice
		}
		cases = append(cases, [2]string{body, "aclsh does not support " + what + " in kernel `k` at k.py:3" + advice})
	}
	const where = "in kernel `k` at k.py:3: "
	check(t, dtype.Float64, append(cases, [][2]string{
		{"f() -- def f(): |     return []", "aclsh does not support a list in kernel `k` at k.py:5"},
		{"out[0] = missing", "NameError: " + where + "name 'missing' is not defined"},
		{"out[0] = math.tau2", "AttributeError: " + where + "module 'math' has no attribute 'tau2'"},
		{"out[i / 2] = 0", "TypeError: " + where + "an index must be an int, not a float"},
		{"out[0] = x[0] & 1", "TypeError: " + where + "an operand of & must be an int, not a float"},
		{"n[0] = 1", "TypeError: " + where + "only a view can be indexed, and this is an int; pass aclx.view(ptr, dtype, n)"},
		{"f(1, v=2) -- def f(v): pass", "TypeError: " + where + "f() got an unexpected or repeated argument 'v'"},
		{"a, b = 1, 2, 3", "ValueError: " + where + "cannot unpack 3 values into 2"},
	}...))
}

func TestWrongLaunches(t *testing.T) {
	m := load(t, "def k(i, x): pass\nnumber = 1")
	for want, compile := range map[string]func() (*ir.Kernel, error){
		"missing the argument 'x' (a kernel receives i": func() (*ir.Kernel, error) { return m.compile("k") },
		"takes 2 positional arguments but 3":            func() (*ir.Kernel, error) { return m.compile("k", viewOf(dtype.Int8), viewOf(dtype.Int8)) },
		"must be a def, lambda or method":               func() (*ir.Kernel, error) { return m.compile("number") },
	} {
		if _, err := compile(); !object.Raised(err, object.TypeError) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestExplosiveKernelsAreRefused(t *testing.T) {
	doubling := "def f0(v): return v + 1\n"
	for level := range 60 {
		doubling += fmt.Sprintf("def f%d(v): return f%d(f%[2]d(v))\n", level+1, level)
	}
	for _, start := range []string{"i", "0"} { // much code, and much folding
		got := load(t, prologue+"    out[0] = f60("+start+")\n"+doubling).outcome(dtype.Int64)
		if !strings.Contains(got, "this much code") {
			t.Errorf("got %s", got)
		}
	}
}

func TestCompilesAgainOnlyAfterAChange(t *testing.T) {
	m := load(t, prologue+"    out[0] = f(SCALE)\ndef f(v): return v\nSCALE = 0.0")
	params := []ir.Param{viewOf(dtype.Float64), viewOf(dtype.Float32), {Elem: dtype.Int64}}
	first, _ := m.compile("k", params...)
	m.run("SCALE = 0.0\nother = 1")
	if again, _ := m.compile("k", params...); again != first || first == nil {
		t.Error("compiled twice")
	}
	for _, step := range [][2]string{{"SCALE = -0.0", "-0"}, {"SCALE = 3", "3"}, {"def f(v, by=2): return v * by", "6"}, {"del SCALE", "NameError"}} {
		if m.run(step[0]); !strings.HasPrefix(m.outcome(dtype.Float64), step[1]) {
			t.Errorf("after %s: got %s", step[0], m.outcome(dtype.Float64))
		}
	}
}

func TestAccesses(t *testing.T) {
	m := load(t, `import aclx
def k(i, source, result, both, scratch, unused):
    for j in range(len(source)):
        scratch[j] = source[j]
    result[i] = scratch[0]
    both[i] += 1
    if i == 0:
        aclx.copy_async(unused, result)
`)
	k, err := m.compile("k", slices.Repeat([]ir.Param{viewOf(dtype.Int32)}, 5)...)
	if err != nil {
		t.Fatal(err)
	}
	for p, want := range [][3]bool{{true, false, true}, {false, true, false}, {true, true, true}, {true, true, false}, {}} {
		if got := k.Params[p]; [3]bool{got.Reads, got.Writes, got.Consumes} != want {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
	if want := []ir.Copy{{Dst: 4, Src: 1, Place: site.Frame{File: "k.py", Line: 8, Func: "k"}}}; !slices.Equal(k.Copies, want) {
		t.Errorf("copies: got %v, want %v", k.Copies, want)
	}
}

func TestATagThatNobodyReadsCostsNothing(t *testing.T) {
	k, err := load(t, `def k(i, out, x):
    total = 0
    for j in range(8):
        total += x[i + j]
    out[i] = total
`).compile("k", viewOf(dtype.Float32), viewOf(dtype.Float32))
	const want = `0: f3 = move 0f
1: r5 = move 8
2: r7 = move 0
3: r9 = add i, r7
4: f10 = x[r9]
5: f3 = fadd f3, f10
6: next 3: r7 += 1, count r5
7: out[i] = f3
8: return
`
	if err != nil || k.String() != want {
		t.Errorf("got %v\n%v", err, k)
	}
}
