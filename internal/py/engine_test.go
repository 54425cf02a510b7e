package py

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
)

type clock struct{ now time.Duration }

func (c *clock) Now() time.Duration        { return c.now }
func (c *clock) AdvanceTo(t time.Duration) { c.now = t }

// A fixture is an engine whose output is kept.
type fixture struct {
	*Engine
	t   testing.TB
	out *strings.Builder
}

func start(t testing.TB, config Config) *fixture {
	out := new(strings.Builder)
	config.Sched, config.Sites = sched.New(new(clock)), new(site.Table)
	config.Stdout, config.Stderr = out, out
	f := &fixture{New(config), t, out}
	t.Cleanup(func() { _ = f.Close(t.Context()) }) // the context has ended, so no script runs
	return f
}

func (f *fixture) define(signature string, fn func(m *object.Machine, args object.Tuple) (object.Value, error)) {
	b := object.NewBuiltin(signature, func(m *object.Machine, args object.Tuple, _ object.Kwargs) (object.Value, error) {
		return fn(m, args)
	})
	f.Globals().Set(b.Name(), b)
}

// prints runs src, which must succeed and print want.
func (f *fixture) prints(src, want string) {
	f.t.Helper()
	f.out.Reset()
	if err := f.Run(f.t.Context(), "main.py", []byte(src)); err != nil {
		f.t.Fatalf("%s\n%s", src, asError(f.t, err).Traceback)
	}
	if got := f.out.String(); got != want {
		f.t.Errorf("%s\nprinted %q, want %q", src, got, want)
	}
}

func (f *fixture) fails(src string) *Error {
	f.t.Helper()
	f.out.Reset()
	return asError(f.t, f.Run(f.t.Context(), "main.py", []byte(src)))
}

func asError(t testing.TB, err error) *Error {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error", err)
	}
	return e
}

// folder returns a file system that holds the given names and contents.
func folder(t *testing.T, files map[string]string) *os.Root {
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	return root
}

func TestErrors(t *testing.T) {
	for _, test := range []struct {
		src  string
		kind Kind
		want string
	}{
		{"x = 1\nraise KeyError('k')", Raised, "main.py:2: KeyError: 'k'"},
		{"size = 1\nsiez", Raised, "main.py:2: NameError: name 'siez' is not defined. Did you mean: 'size'? To define it, pass -D siez=VALUE"},
		{"fileName", Raised, "main.py:1: NameError: name 'fileName' is not defined. To define it, pass -D fileName=VALUE"},
		{"def f(count):\n  return cuont + 1\nf(1)", Raised, "main.py:2: NameError: name 'cuont' is not defined. Did you mean: 'count'? To define it, pass -D cuont=VALUE"},
		{"[].apend(1)", Raised, "main.py:1: AttributeError: 'list' object has no attribute 'apend'. Did you mean: 'append'?"},
		{"class E(Exception):\n  def __str__(self): 1/0\nraise E", Raised, "main.py:3: E: <exception str() failed>"},
		{"\nx = (", Syntax, "main.py:2: SyntaxError: '(' was never closed"},
		{"def f():\n  nonlocal x", Syntax, "main.py:2: SyntaxError: no binding for nonlocal 'x' found"},
		{"raise KeyboardInterrupt", Interrupted, "main.py:1: KeyboardInterrupt"},
		{"print(1)\nasync def f(): pass", Unsupported, "main.py:2: aclsh does not support async def"},
		{"def f():\n  x[(yield)] = 1", Unsupported, "main.py:2: aclsh does not support yield in this position; assign its result to a variable first"},
		{"try:\n  class S(set): pass\nexcept BaseException: print('caught')", Unsupported, "main.py:2: aclsh does not support subclassing set"},
		{"try: exec('async def f(): pass')\nexcept BaseException: print('caught')", Unsupported, "<string>:1: aclsh does not support async def"},
		{"(lambda: 0).__closure__", Unsupported, "main.py:1: AttributeError: 'function' object has no attribute '__closure__' (aclsh does not provide this part of CPython)"},
		{"import torch", Unsupported, "main.py:1: ModuleNotFoundError: No module named 'torch' (aclsh does not provide it, and it is not on sys.path)"},
	} {
		f := start(t, Config{SuggestDefine: true})
		if err := f.fails(test.src); err.Kind != test.kind || err.Error() != test.want || f.out.Len() > 0 {
			t.Errorf("%s\ngot  %d %s\nwant %d %s\nprinted %q", test.src, err.Kind, err, test.kind, test.want, f.out)
		}
	}
}

func TestExit(t *testing.T) {
	for arg, want := range map[string]Error{"": {}, "3": {Code: 3}, "True": {Code: 1}, "'bye'": {Code: 1, Traceback: "bye\n"}} {
		if err := start(t, Config{}).fails("raise SystemExit(" + arg + ")"); err.Kind != Exit || err.Code != want.Code || err.Traceback != want.Traceback {
			t.Errorf("SystemExit(%s) gave %+v", arg, err)
		}
	}
}

func TestTraceback(t *testing.T) {
	got := start(t, Config{}).fails(`class Device:
    def copy(self):
        try:
            try:
                return [1 / n for n in (0,)]
            finally:
                pass
        except ArithmeticError as e:
            e.add_note("a note")
            raise ValueError("bad size") from e
Device().copy()`).Traceback
	const want = `Traceback (most recent call last):
  File "main.py", line 5, in copy
    return [1 / n for n in (0,)]
  File "main.py", line 5, in <listcomp>
    return [1 / n for n in (0,)]
ZeroDivisionError: division by zero
a note

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "main.py", line 11, in <module>
    Device().copy()
  File "main.py", line 10, in copy
    raise ValueError("bad size") from e
ValueError: bad size
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestExplainedAsserts(t *testing.T) {
	for src, want := range map[string]string{
		"x = [1]\nassert x + x == [1, 2]": "assert [1, 1] == [1, 2]",
		"assert 1 in (), 'why'":           "why\nassert 1 in ()",
		"assert 'a'.strip('a')":           "assert ''",
		"x = 3\nassert x and x < 2 and y": "assert 3 < 2",
		"assert not [1]":                  "assert not [1]",
		"assert isinstance(1 + 1, str)":   "assert isinstance(2, <class 'str'>)",
		"assert 1 < 0 < 2":                "",
	} {
		if got := start(t, Config{ExplainAsserts: true}).fails(src).Message; got != want {
			t.Errorf("%s: got %q, want %q", src, got, want)
		}
	}
}

func TestInteractive(t *testing.T) {
	f := start(t, Config{})
	for _, entry := range []string{"x = 1  # first\n", "def f(): return 1 / x\n", "x = 2\n", "f()\n", "for s in 'a', None: s\n", "_ * 2\n", "x = 0\n"} {
		if err := f.Interactive(t.Context(), "<stdin>", entry); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := f.out.String(), "0.5\n'a'\n'aa'\n"; got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
	err := asError(t, f.Interactive(t.Context(), "<stdin>", "f()\n"))
	if !strings.Contains(err.Traceback, "line 8, in <module>\n    f()\n  File \"<stdin>\", line 2, in f\n    def f(): return 1 / x\n") {
		t.Errorf("the traceback does not quote the transcript:\n%s", err.Traceback)
	}
	if got := f.Comment("<stdin>", 1); !strings.Contains(got, "first") {
		t.Errorf("the first comment is now %q", got)
	}
}

func TestStarlark(t *testing.T) {
	f := start(t, Config{Environment: object.Environment{Files: folder(t, map[string]string{
		"lib/a.star": "load('b.star', 'base')\nprint('loading')\ndef f(): return base + 1\nh = 5",
		"lib/b.star": "base = 1",
		"ring.star":  "load('ring.star', 'x')",
	})}})
	f.prints(`load("lib/a.star", "f", g="h")
load("lib/a.star", "h")
print(f(), g, h, struct(a=1).a, {"k": 1}.keys()[0], enumerate(["a"])[0], zip([1], [2])[0], list("ab".elems()))
print(type("") == "string", type([]) == "list", type(f) == "function", type(None) == "NoneType", type(1) != "int", type("") == str)
print(type(len) == "builtin_function_or_method", type(struct()) == "struct", type(1) in ["int", "float"], "dict" == type({}))
`, "loading\n2 5 5 1 k (0, 'a') (1, 2) ['a', 'b']\nTrue True True True False True\nTrue True True True\n")
	for src, want := range map[string]string{
		`load("ring.star", "x")`:        "cannot load ring.star: the loads form a cycle",
		`load("absent.star", "x")`:      "No such file or directory: 'absent.star'",
		`load("lib/b.star", "nothing")`: "cannot import name 'nothing'",
		`fail("stop", 1)`:               "stop 1",
	} {
		if err := f.fails(src); !strings.Contains(err.Message, want) {
			t.Errorf("%s: got %v, want %s", src, err, want)
		}
	}
}

func TestLibraryAndPredeclared(t *testing.T) {
	f := start(t, Config{
		Environment: object.Environment{Files: folder(t, map[string]string{"shadowed.py": "origin = 'file'"})},
		Library: func(name string) (Module, bool) {
			return Module{Source: "origin = 'library'\ndef call(f: Unknown): return f()"}, name == "shipped" || name == "shadowed"
		},
		Predeclared: func(name string) (object.Value, error) {
			if name == "NULL" {
				return object.MakeInt(0), nil
			}
			return nil, nil
		},
	})
	f.prints("import shipped, shadowed\nprint(shipped.origin, shadowed.origin, hasattr(shipped, 'more'), NULL)\nNULL = 1\nprint(NULL)", "library file False 0\n1\n")
	for _, src := range []string{"shipped.more", "from shipped import more", "import shipped.more"} {
		if err := f.fails(src); err.Kind != Unsupported {
			t.Errorf("%s: got %v of kind %d", src, err, err.Kind)
		}
	}
	f.define("where()", func(m *object.Machine, _ object.Tuple) (object.Value, error) {
		var text strings.Builder
		for _, frame := range m.Sites.Stack(m.Site()) {
			text.WriteString(frame.Func + ":" + object.MakeInt(frame.Line).String() + " ")
		}
		return object.Str(text.String()), nil
	})
	f.prints("def f():\n  try:\n    return where()\n  finally: pass\nprint(shipped.call(f))\nprint(f())", "f:3 :5 \nf:3 :6 \n")
}

// Library functions are lowered when first called, unless they are closures.
func TestLibraryFunctions(t *testing.T) {
	const source = `
class A:
    def __f(self, x=1): return [x + n for n in [1]] + (yield)
    def f(self): return self.__f()
class B(A):
    def f(self): return (lambda: super(B, self).f())(), super().f()
def adder(n): return lambda x: x + n
def never():
    async def f(): pass
`
	f := start(t, Config{Library: func(string) (Module, bool) { return Module{Source: source}, true }})
	f.prints("import lib\ng, _ = lib.B().f()\nnext(g)\ntry: g.send([1])\nexcept StopIteration as e: print(e, lib.adder(1)(2), lib.adder(3)(4))", "[2, 1] 3 7\n")
	if err := f.fails("lib.never()"); err.Kind != Unsupported {
		t.Errorf("got %v", err)
	}
}

func TestNameOf(t *testing.T) {
	f := start(t, Config{})
	f.define("name(x)", func(_ *object.Machine, args object.Tuple) (object.Value, error) {
		return object.Str(f.NameOf(args[0])), nil
	})
	f.prints(`
top = 100
class Model:
    def __init__(self):
        self.buffers = [{"ptr": 101}]
        captured = 102
        try:
            guarded = 103
            print(name(100), name(101), name(captured), name(103), repr(name(104)))
        finally: pass
Model()`, "top self.buffers[0][\"ptr\"] captured guarded ''\n")
}

func TestClose(t *testing.T) {
	f := start(t, Config{})
	f.define("at_exit(fn)", func(m *object.Machine, args object.Tuple) (object.Value, error) {
		m.AtExit(func() error {
			_, err := m.Call(args[0])
			return err
		})
		return object.None, nil
	})
	f.prints(`
class R:
    def __init__(self, name): self.name = name
    def __del__(self): print(self.name)
a, b = R("old"), R("new")
a.part = R("part")
at_exit(lambda: print("first"))
at_exit(lambda: print("second"))`, "")
	if err := f.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got, want := f.out.String(), "second\nfirst\nold\nnew\npart\n"; got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
	if err := f.fails("1"); err.Message != "the interpreter is closed" {
		t.Errorf("after Close: %v", err)
	}
}

func TestThreads(t *testing.T) {
	f := start(t, Config{Environment: object.Environment{Limits: object.Limits{Steps: 50_000_000}}})
	f.define("spawn(fn)", func(m *object.Machine, args object.Tuple) (object.Value, error) {
		m.Spawn("worker", func() error {
			_, err := m.Call(args[0])
			return err
		})
		return object.None, nil
	})
	// The workers are pre-empted in mid-expression, and the busy-wait lets them run.
	f.prints(`
totals = []
def work(step):
    total = [0]
    for i in (n for n in range(20000)): total[0] = (total[0] +
        step * abs(i) or 0)
    totals.append(total[0])
spawn(lambda: work(1)); spawn(lambda: work(2))
while len(totals) < 2: pass
print(sorted(totals))`, "[199990000, 399980000]\n")
	f.prints("spawn(lambda: 1 / 0)\nfor _ in range(9999): pass", `Exception in thread worker:
Traceback (most recent call last):
  File "main.py", line 1, in <lambda>
    spawn(lambda: 1 / 0)
ZeroDivisionError: division by zero
`)
	if err := f.fails("def bad():\n  class S(set): pass\nspawn(bad)\nwhile True: pass"); err.Error() != "main.py:2: aclsh does not support subclassing set" {
		t.Errorf("an abort in a thread gave %v", err)
	}
}

func TestPanicIsAnError(t *testing.T) {
	f := start(t, Config{})
	f.define("crash()", func(*object.Machine, object.Tuple) (object.Value, error) { panic("bug") })
	if err := f.fails("try: 1 / 0\nexcept Exception:\n  for _ in [1]: crash()"); err.Kind != Aborted || err.Message != "internal error: bug" {
		t.Errorf("got %v", err)
	}
	if err := f.fails("raise"); err.Type != "RuntimeError" {
		t.Errorf("the exception being handled outlived the panic: %v", err)
	}
}
