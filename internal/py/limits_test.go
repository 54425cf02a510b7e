package py

import (
	"context"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/py/object"
)

func limited(t *testing.T, limits object.Limits) *fixture {
	return start(t, Config{Environment: object.Environment{Limits: limits}})
}

func TestMemoryLimit(t *testing.T) {
	for _, src := range []string{
		`"x" * 10**12`,
		`10**10**10`,
		`1 << 10**11`,
		`[0] * (1 << 29)`,
		`list(range(1 << 40))`,
		`list(range(1 << 62))`,
		`bytes(range(1 << 40))`,
		`[*range(1 << 40)]`,
		`print(*range(1 << 40))`,
		`a, *b = range(1 << 40)`,
		"s = 'x'\nwhile True: s += s",
		"s = 'x'\nwhile True: s = f'{s}{s}'",
		"l = [0]\nwhile True: l = [*l, *l]",
		"l = None\nwhile True: l = (l, 1, 2, 3, 4, 5, 6, 7)",
		"try: 'x' * 10**10\nexcept BaseException: pass",
	} {
		f := limited(t, object.Limits{Memory: 48 << 20})
		if err := f.fails(src); err.Kind != Limit || !strings.Contains(err.Message, "memory limit") || len(err.Frames) == 0 {
			t.Errorf("%s: got %v", src, err)
		}
	}
}

// endless holds programs that only a limit or an interrupt can stop.
var endless = []string{
	"while True: pass",
	"while True:\n  try: pass\n  except Exception: pass",
	"max(range(1 << 40))",
	"sum(n for n in range(1 << 40))",
	"-1.5 in iter(int, 1)",
	"t = ()\nfor _ in range(99): t = (t, t)\nhash(t)",
	"a = b = ()\nfor _ in range(99): a, b = (a, a), (b, b)\na == b",
}

func TestStepLimit(t *testing.T) {
	for _, src := range append(endless, "try:\n  while True: pass\nexcept BaseException: print('caught')\nfinally: print('finally')") {
		f := limited(t, object.Limits{Steps: 50_000})
		if err := f.fails(src); err.Kind != Limit || !strings.HasSuffix(err.Error(), ": the step limit of 50000 was reached") || len(err.Frames) == 0 || f.out.Len() > 0 {
			t.Errorf("%s: got %v and printed %q", src, err, f.out)
		}
		f.prints("print(sum(range(1000)))", "499500\n")
	}
}

func TestCancel(t *testing.T) {
	for _, src := range endless {
		f := start(t, Config{})
		ctx, cancel := context.WithCancelCause(t.Context())
		f.define("begin()", func(*object.Machine, object.Tuple) (object.Value, error) {
			cancel(context.DeadlineExceeded)
			return object.None, nil
		})
		if err := asError(t, f.Run(ctx, "main.py", []byte("begin()\n"+src))); err.Kind != Limit || err.Message != "the time limit was reached" {
			t.Errorf("%s: got %v", src, err)
		}
		f.prints("print(sum(range(1000)))", "499500\n")
	}
}

func TestInterrupt(t *testing.T) {
	for _, src := range endless {
		f := start(t, Config{})
		f.define("begin()", func(*object.Machine, object.Tuple) (object.Value, error) {
			go f.Interrupt()
			return object.None, nil
		})
		f.prints("try:\n  begin()\n  "+strings.ReplaceAll(src, "\n", "\n  ")+"\nexcept KeyboardInterrupt: print(sum(range(1000)))", "499500\n")
	}
}

func TestRecursion(t *testing.T) {
	const nested = "x = []\nfor _ in range(200_000): x = [x]\n"
	for _, src := range []string{
		"def f(): f()\nf()",
		"def f(): g()\ndef g(): f()\nf()",
		"def f(): sorted([1], key=lambda _: f())\nf()",
		"def f(): eval('f()')\nf()",
		"class C:\n  def __init__(self): C()\nC()",
		"class C: pass\nC.__call__ = C()\nC()()",
		"class C: pass\nC.__get__ = C()\nC.x = C()\nC().x",
		"class C: pass\nC.__len__ = staticmethod(lambda: len(c))\nc = C()\nlen(c)",
		"class C: pass\nC.p = property(C.__getattribute__)\nC.__repr__ = C.__str__\nrepr(C())",
		nested + "str(x)",
		nested + "x == x[0]",
		"x = []\nx.append(x)\ny = [x]\nx == [[[y]]] and x < y or [x] == x and (lambda a, b: (a.append(a), b.append(b), a == b))([], [])",
		"g = iter(())\nfor _ in range(5000): g = (n for n in g)\nnext(g)",
	} {
		err := start(t, Config{}).fails(src)
		if err.Type != "RecursionError" || strings.Count(err.Traceback, "\n") > 250 {
			t.Errorf("%s: got %v in %d lines", src, err, strings.Count(err.Traceback, "\n"))
		}
	}
	f := start(t, Config{})
	if err := f.fails("def f(): f()\nf()"); !strings.Contains(err.Traceback, "  [Previous line repeated 996 more times]\n") {
		t.Errorf("the traceback is not folded:\n%s", err.Traceback)
	}
	f.prints("x = [1]\nx.append(x)\nprint(x)", "[1, [...]]\n")
	f.Machine().SetRecursionLimit(1 << 30)
	if err := f.fails("def f(**k): f(a=1)\nf()"); err.Type != "RecursionError" {
		t.Errorf("with no limit of the script's: %v", err)
	}
}

func TestLargeSource(t *testing.T) {
	f := start(t, Config{})
	for _, src := range []string{"1" + strings.Repeat("+1", 2_000_000), "f" + strings.Repeat("()", 1_000_000), strings.Repeat("(", 500)} {
		if err := f.fails(src); err.Kind != Syntax && err.Kind != Unsupported || len(err.Traceback) > 1000 {
			t.Errorf("%.20s: got %.300s", src, err.Traceback)
		}
	}
	f.prints("print(0"+strings.Repeat("+1", 2000)+", len(["+strings.Repeat("0.5,", 70_000)+"]))", "2000 70000\n")
	f.prints("if False: undefined\nprint("+strings.Repeat("[", 60)+strings.Repeat("]", 60)+" != [])", "True\n")
}
