package py

import (
	"fmt"
	"testing"

	"github.com/aclsh/aclsh/internal/py/object"
)

// BenchmarkLoop measures one turn of a loop in a function, with each body.
func BenchmarkLoop(b *testing.B) {
	const program = `
class C:
    def __init__(self): self.x = 1
    def m(self, a): return a
def f(a, b=1): return a
def count():
    while True: yield 1
def run(n):
    global g
    t, g, c, l, d, it = 0, 0, C(), [1, 2], {"k": 1}, count()
    for i in range(n):
        %s
`
	for _, test := range [][2]string{
		{"empty", "pass"},
		{"arithmetic", "t = (t + i * 3) & 0xffff"},
		{"float", "t = t * 0.5 + 1.5"},
		{"global", "g = (g + i * 3) & 0xffff"},
		{"branch", "if i < 0 or not l: break"},
		{"index", "l[0] = l[1]"},
		{"dict", "d['k'] = d['k']"},
		{"attribute", "c.x = c.x"},
		{"call", "f(i, 1)"},
		{"default", "f(i)"},
		{"keyword", "f(i, b=2)"},
		{"method", "c.m(i)"},
		{"builtin", "len(l)"},
		{"builtin method", "d.get('k')"},
		{"located call", "module.inner.located(i, 1, i, 1, 3)"},
		{"instance", "C()"},
		{"try", "try: t = i\n        except KeyError: pass"},
		{"raise", "try: raise KeyError\n        except KeyError: pass"},
		{"generator", "next(it)"},
		{"comprehension", "[x for x in l]"},
		{"unpack", "t, g = l"},
		{"f-string", "f'{i} of {n}'"},
	} {
		b.Run(test[0], func(b *testing.B) {
			f := start(b, Config{})
			module := object.NewModule("module")
			module.Set("inner", object.NewModule("inner", object.NewBuiltin("located", func(m *object.Machine, _ object.Tuple, _ object.Kwargs) (object.Value, error) {
				return object.MakeInt(m.Site()), nil
			})))
			f.Globals().Set("module", module)
			f.prints(fmt.Sprintf(program, test[1]), "")
			b.ReportAllocs()
			b.ResetTimer()
			if _, err := f.Call(b.Context(), f.Lookup("run"), object.MakeInt(b.N)); err != nil {
				b.Fatal(err)
			}
		})
	}
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		start(b, Config{}).prints("print(1)", "1\n")
	}
}

// BenchmarkFinalizer measures a turn that makes and drops an object with a __del__,
// which should cost the same beside a heap of any size.
func BenchmarkFinalizer(b *testing.B) {
	const program = `
class C:
    def __del__(self): pass
    def get(self, x): return x
heap = [C() for _ in range(%d)]
def run(n):
    for i in range(n):
        heap[-1].part = C().get([C()])
`
	for _, size := range []int{1, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f := start(b, Config{})
			f.prints(fmt.Sprintf(program, size), "")
			b.ReportAllocs()
			b.ResetTimer()
			if _, err := f.Call(b.Context(), f.Lookup("run"), object.MakeInt(b.N)); err != nil {
				b.Fatal(err)
			}
			b.StopTimer()
		})
	}
}
