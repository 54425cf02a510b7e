package interp_test

import (
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/interp"
)

func TestValuesReachGo(t *testing.T) {
	in := start(t, interp.Config{})
	run(t, in, "import numpy as np")
	for expr, want := range map[string]any{
		"None":                      nil,
		"1 < 2":                     true,
		"-2**63":                    int64(math.MinInt64),
		"2**64":                     new(big.Int).Lsh(big.NewInt(1), 64),
		"0.5":                       0.5,
		"'é'":                       "é",
		"b''":                       []byte{},
		"bytearray(b'ab')":          []byte("ab"),
		"[1, ('a',), {2}, []]":      []any{int64(1), []any{"a"}, []any{int64(2)}, []any{}},
		"{'a': {}}":                 map[string]any{"a": map[string]any{}},
		"{1: 2, None: 3}":           map[any]any{int64(1): int64(2), nil: int64(3)},
		"np.arange(2)":              []any{int64(0), int64(1)},
		"np.ones(3, np.half).sum()": 3.0,
	} {
		if got := eval(t, in, expr); !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %#v, want %#v", expr, got, want)
		}
	}
}

func TestValuesReachScripts(t *testing.T) {
	type point struct {
		X, Y   int
		hidden int
	}
	in := start(t, interp.Config{})
	for want, v := range map[string]any{
		"None":                 (*int)(nil),
		"18446744073709551615": uint64(math.MaxUint64),
		"0.5":                  float32(0.5),
		"b'ab'":                []byte("ab"),
		"[[1], []]":            [][]int8{{1}, nil},
		"{2: 'b', 10: 'a'}":    map[int]string{10: "a", 2: "b"},
		"{'X': 1, 'Y': 2}":     &point{1, 2, 3},
	} {
		if got, err := in.Call(t.Context(), "repr", v); got != want {
			t.Errorf("%#v arrives as %v, %v; want %s", v, got, err, want)
		}
	}
}

func TestValuesThatCannotCross(t *testing.T) {
	cycle := map[string]any{}
	cycle["self"] = cycle
	for _, v := range []any{make(chan int), cycle, struct{ hidden int }{}} {
		if _, err := interp.New(interp.Config{Globals: map[string]any{"v": v}}); err == nil || !strings.Contains(err.Error(), "v: ") {
			t.Errorf("a %T gave the error %v", v, err)
		}
	}
	in := start(t, interp.Config{})
	run(t, in, "cycle = []; cycle.append(cycle)")
	for expr, want := range map[string]string{"cycle": "RecursionError", "{(1,): 2}": "TypeError"} {
		if _, err := in.Eval(t.Context(), expr); failure(t, err).Type != want {
			t.Errorf("%s gave %v, want a %s", expr, err, want)
		}
	}
}

func TestObjectsAndFunctionsGoBack(t *testing.T) {
	in := start(t, interp.Config{})
	run(t, in, "class Box:\n    n = 7\ndef adder(k):\n    return lambda box: box.n + k")
	box := eval(t, in, "Box()").(*interp.Object)
	if got, err := eval(t, in, "adder(2)").(interp.Func)(t.Context(), box); got != int64(9) || box.String() != "<Box object>" {
		t.Errorf("got %v, %v from %v", got, err, box)
	}
	if _, err := start(t, interp.Config{}).Call(t.Context(), "id", box); !strings.Contains(failure(t, err).Message, "another Interpreter") {
		t.Errorf("got %v", err)
	}
}

func TestGoFunctions(t *testing.T) {
	type options struct{ Scale *float64 }
	var in *interp.Interpreter
	in = start(t, interp.Config{Globals: map[string]any{
		"small":  func(n uint8) uint8 { return n },
		"join":   func(sep string, parts ...string) string { return strings.Join(parts, sep) },
		"divide": func(a, b int) (int, int, error) { return a / b, a % b, nil },
		"scale":  func(xs []float32, o options) float64 { return float64(xs[0]) * *o.Scale },
		"count":  func(m map[string]int) int { return m["a"] },
		"eof":    func() error { return io.EOF },
		"apply":  func(ctx context.Context, f interp.Func, x any) (any, error) { return f(ctx, x) },
		"peek":   func(expr string) (any, error) { return in.Eval(context.Background(), expr) },
	}})
	for expr, want := range map[string]string{
		"small(255)":                   "255",
		"join('-', 'a', 'b')":          "'a-b'",
		"divide(7, 2)":                 "(3, 1)",
		"scale([2], {'Scale': 1.5})":   "3.0",
		"count({'a': 4})":              "4",
		"apply(lambda x: small(x), 5)": "5",
		"peek('peek(\"1 + 1\")')":      "2",
		"small(256)":                   "TypeError: small() argument 1: 256 is out of the range of uint8",
		"small(1.0)":                   "TypeError: small() argument 1: expected int, not float",
		"small(n=1)":                   "TypeError: small() takes no keyword arguments",
		"join()":                       "TypeError: join() takes at least 1 argument(s), but 0 were given",
		"join('', None)":               "TypeError: join() argument 2: expected str, not None",
		"scale([2], {'Size': 1})":      "TypeError: scale() argument 2: key Size: there is no such field",
		"eof()":                        "RuntimeError: EOF",
		"apply(lambda x: 1 // x, 0)":   "ZeroDivisionError: integer division or modulo by zero",
		"divide(1, 0)":                 ": the Go function divide panicked: runtime error: integer divide by zero",
	} {
		got, err := in.Eval(t.Context(), "repr("+expr+")")
		if err != nil {
			got = failure(t, err).Type + ": " + failure(t, err).Message
		}
		if got != want {
			t.Errorf("%s gave %v, want %s", expr, got, want)
		}
	}
	if _, err := in.Eval(t.Context(), "eof()"); !errors.Is(err, io.EOF) {
		t.Errorf("%v does not wrap the Go function's error", err)
	}
}
