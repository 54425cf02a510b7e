package vm

import (
	"reflect"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// bareHost has no built-ins and no modules.
type bareHost struct{ Host }

func (bareHost) Builtin(string) (value, error) { return nil, nil }

func (bareHost) Undefined(_ *object.Namespace, name string) error {
	return object.NameError.Errorf("%s", name)
}

// outcome runs src and returns the repr of its variable result, or its exception.
func outcome(t *testing.T, src string) string {
	t.Helper()
	file, err := parse.Text("f.py", src)
	if err != nil {
		t.Fatal(err)
	}
	m := object.NewMachine(object.Environment{Sched: sched.New(nil), Sites: new(site.Table)})
	globals := object.NewNamespace(nil)
	globals.Set("__name__", object.Str("f"))
	if _, err := Run(m, bareHost{}, lower.File(file, lower.Options{}), globals, nil); err != nil {
		return err.Error()
	}
	shown, err := m.Repr(globals.Get("result"))
	if err != nil {
		t.Fatal(err)
	}
	return shown
}

// An expression is fused in a function, left alone at the top level, and partly
// fused when it spans lines. Its variables are found differently in each place.
func TestFusingChangesNothing(t *testing.T) {
	const prelude = "class C:\n k = 4\n def m(self, x, *y): return self.k + x, y\ndef g(x, y=2): return x * y\n"
	places := []string{
		"a, b, c = 3, [1, 2], C()\nresult = EXPR",
		"a, b, c = 3, [1, 2], C()\nfor _ in 'x': result = EXPR",
		"def f(a, b, c): return EXPR\nresult = f(3, [1, 2], C())",
		"def f(a, b, c):\n lambda: (a, b)\n return EXPR\nresult = f(3, [1, 2], C())",
		"def f(a, b):\n try:\n  c = C()\n  return EXPR\n finally: pass\nresult = f(3, [1, 2])",
	}
	for expr, want := range map[string]string{
		"a * 2 + b[ -1 ] - a":                    "5",
		"0 or b and not a or 'x'":                "'x'",
		"1 < g( a ) <= 6 != a":                   "True",
		"b[ 1: ] if a in b else { a: b }":        "{3: [1, 2]}",
		"c.m( g( a, g( 1 ) ), b.index( 2 ) )":    "(10, (1,))",
		"g( *b ), g( y=a, x=1 ), C.m( c, 0 )":    "(2, 3, (4, ()))",
		"[ ( n := x + a ) for x in b ], n":       "([4, 5], 5)",
		"f'{a:02}{b!r}' + 'x'":                   "'03[1, 2]x'",
		"b[ a ] + missing":                       "IndexError: list index out of range",
		"c.m( missing, a.nothing )":              "NameError: missing",
		"a( c.k )":                               "TypeError: 'int' object is not callable",
		"( lambda x: ( lambda: x + a )() )( 1 )": "4",
	} {
		for _, place := range places {
			for _, text := range []string{expr, strings.ReplaceAll(expr, " ", "\n")} {
				src := prelude + strings.Replace(place, "EXPR", "("+text+")", 1)
				if got := outcome(t, src); got != want {
					t.Errorf("%s\ngot %s, want %s", src, got, want)
				}
			}
		}
	}
}

// The tests below pin behaviour of starlark-go that it does not promise.

func TestVMCellLayout(t *testing.T) {
	probe := starlark.NewBuiltin("probe", func(thread *starlark.Thread, _ *starlark.Builtin, _ tuple, _ []tuple) (value, error) {
		_, cell := thread.DebugFrame(1).Local(0)
		if r := reflect.TypeOf(cell).Elem(); r.NumField() != 1 || r.Field(0).Type != reflect.TypeFor[value]() {
			t.Fatalf("a captured local is now a %v", r)
		}
		return object.CellValue(cell), nil
	})
	const src = "def f(x):\n  lambda: x\n  return probe()\nresult = f('inside')"
	globals, err := starlark.ExecFileOptions(new(syntax.FileOptions), new(starlark.Thread), "f.star", src, starlark.StringDict{"probe": probe})
	if err != nil || globals["result"] != object.Str("inside") {
		t.Errorf("got %v, %v", globals["result"], err)
	}
}

func TestVMErrorTexts(t *testing.T) {
	got := outcome(t, "def f():\n return x\n x = 1\nf()")
	if !strings.HasPrefix(got, "UnboundLocalError: cannot access local variable 'x'") {
		t.Errorf("got %s", got)
	}
}
