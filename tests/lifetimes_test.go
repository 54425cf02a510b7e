package tests

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/aclsh/aclsh/interp"
)

var (
	lifetimeSeeds = flag.Int("lifetimes", 0, "compare this many programs with the python3 on PATH, which must be 3.11")
	keepLifetimes = flag.Bool("update-lifetimes", false, "with -lifetimes, store what CPython printed")
)

const lifetimesFile = "corpus/lifetimes.out"

// TestLifetimes runs random programs that make, store and drop objects. Line n of
// lifetimesFile is what CPython 3.11 printed for seed n.
func TestLifetimes(t *testing.T) {
	printed := strings.Split(strings.TrimSuffix(readText(t, lifetimesFile), "\n"), "\n")
	if *lifetimeSeeds > 0 {
		printed = askCPython(t, *lifetimeSeeds)
	}
	for seed, want := range printed {
		source := lifetimeProgram(seed)
		var out strings.Builder
		in, err := interp.New(interp.Config{Stdout: &out})
		if err != nil {
			t.Fatal(err)
		}
		if err := in.Run(t.Context(), "random.py", []byte(source)); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		if err := in.Close(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		if got := oneLine(out.String()); got != want {
			t.Errorf("seed %d:\n%s\nCPython: %s\naclsh:   %s", seed, source, want, got)
		}
	}
}

func oneLine(output string) string { return strings.Join(strings.Fields(output), " ") }

func askCPython(t *testing.T, seeds int) (printed []string) {
	for seed := range seeds {
		out, err := exec.CommandContext(t.Context(), "python3", "-I", "-S", "-c", lifetimeProgram(seed)).Output()
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, out)
		}
		printed = append(printed, oneLine(string(out)))
	}
	if *keepLifetimes {
		if err := os.WriteFile(lifetimesFile, []byte(strings.Join(printed, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return printed
}

// An object's birth prints +n and its death -n. It holds only leaves and older
// objects, so that there is no cycle but through a frame.
const lifetimePrelude = `import gc
gc.collect()  # so that CPython does not collect by itself in the middle
made = 0
errors = []
class Leaf:
    def __init__(self):
        global made
        self.n = made = made + 1
        print(f"+{made}")
    def __del__(self): print(f"-{self.n}")
    def __bool__(self): return self.n % 3 > 0
class R(Leaf):
    x = y = z = None
    def __init__(self, older=None):
        super().__init__()
        if older is not None: self.y = older
    def link(self, other):
        if other.n < self.n: self.y = other
        return self
    def either(self, other): return other if self.n % 2 else self
    def __add__(self, other): return R()
    def __lt__(self, other): return self.n < other.n
    def __enter__(self): return R()
    def __exit__(self, kind, error, traceback):
        print("exit")
        return self.n % 2
    @property
    def fresh(self): return R()
class Failure(Exception): pass
def say(mark, value=None):
    print(mark)
    return value
def second(one, other):
    del one
    return say("second", other)
def first(*many, **named): return many[0]
def fail(value):
    held = R()
    raise Failure(value)
def holding(value): return lambda: value
`

// lifetimeGrammar gives the forms of each kind of phrase. A letter after $ stands
// for a phrase of that kind, and $# for a new number. The first two forms of a kind are the simplest.
var lifetimeGrammar = map[byte][]string{
	'v': {"a", "b", "c"},
	'R': { // an object
		"R()", "$v", "R($R)", "$R.link($R)", "$R.either($R)", "$R.fresh", "($R + $R)", "($R or $R)", "($R and $R)",
		"($R if $B else $R)", "second($R, $R)", "second(other=$R, one=$R)", "first($R, $R, k=$R)", "first(*$L, $R)",
		"say($#, $R)", "($L + [$R])[0]", "($R, $R)[1]", "($D.get(1) or $R)", "table.pop(2, $R)", "$F()", "next($G, $R)", "$C",
		"(items.pop() if items else $R)", "max($R, $R)", "min([$R, *$L])", "($R if f'{R().n}{a.n}' else $R)", "(lambda x, y=$R: y)($R)",
		"($R.y or $v)",
	},
	'B': {"$R", "$R.n % 2", "$R < $R", "$R is $R", "not $R", "$R in $L", "len($L) > 1", "any(x.n % 2 for x in $I)",
		"sum(x.n for x in $I) % 2", "$B and $B", "all($I)"},
	'L': { // a list
		"items", "[R(), R()]", "[$R, $R]", "[R(x) for x in $I]", "[x for x in $I if x]", "list($I)", "$L[1:]", "sorted($L)",
		"list($D.values())", "[*$L, $R]",
	},
	'D': {"table", "{1: R(), 2: R()}", "{2: $R, 3: $R}", "{x.n % 4: x for x in $I}", "{**$D, 1: $R}"},
	'F': {"thunk", "R", "holding($R)", "(lambda held=$R: held)", "$R.link($R).__enter__"},
	'G': {"source", "iter([R(), R()])", "$Y", "$Y", "(R(x) for x in $I)", "map(R, $I)", "iter($L[:])"},
	'I': {"items[:]", "[R(), R()]", "$G", "($R, $R)", "reversed($L[:])"}, // an iterable that does not grow
	'S': { // a statement
		"$v = $R", "say($#)", "$v = $R", "$R", "$v = $v = $R", "$v, $v = $R, $R", "$v, *items = $R, $R, $R", "$v, $v = [$R, $R]",
		"del a; say($#); a = R()", "$v += $R", "$R.x = Leaf()", "$R.z = [Leaf(), Leaf()]", "$v.x = None", "$v.y = None",
		"items = $L", "items.append($R)", "items.insert(0, $R)", "items.clear()", "del items[:2]", "items[:1] = $L", "items.extend($I)",
		"items.sort()", "table = $D", "table[$R.n % 4] = $R", "table.pop(1, None)", "table.clear()", "table.update($D)",
		"thunk = $F", "source = $G", "say($R.n)", "say(($v := $R).n)", "if $B: fail($R)",
		"if $B:\n$T\nelse:\n$T", "for $v in $I:\n$T", "for x in $I:\n$T\n    if $B: break", "for i, $v in enumerate($I):\n$T",
		"with $R:\n$T", "with $R as $v:\n$T", "try:\n$T\nfinally:\n$T", "try:\n$T\n    fail($R)\nexcept Failure:\n$T",
		"try:\n$T\n    $C\nexcept Failure as e:\n$T\nelse:\n$T", "$X", "$X",
		"Leaf.kept = $R", "Leaf.kept = None", "$R.n += 0", "items += $L", "items.reverse()", "table.setdefault(0, $R)",
		"for $v, x in zip($I, $I):\n$T", "for x in $I:\n    if $B: continue\n$T\nelse:\n$T", "while items and items.pop(0):\n    say($#)",
		"match $L:\n    case [$v] if $B: say($#)\n    case [_, _] if $B: say($#)\n    case _: say($#)", "with $R, $R as $v:\n$T", "assert $R.n, $R",
		"try: fail($R)\nexcept Failure as e: errors.append(e)", "errors.clear()",
		"try: fail($R)\nexcept Failure as e:\n    if $B: raise Failure($R) from e",
		"try: fail($R)\nexcept Failure:\n$T\n    if $B: raise",
	},
}

// A lifetimeWriter writes one program.
type lifetimeWriter struct {
	*rand.Rand
	marks      int
	functions  []string // those defined so far, which take two objects
	generators []string
	special    []string // the statements that suit the scope being written
}

func lifetimeProgram(seed int) string {
	w := &lifetimeWriter{Rand: rand.New(rand.NewPCG(uint64(seed), 13))}
	const variables = "c = R(); items = [R()]; table = {}; thunk = R; source = iter(())"
	program := lifetimePrelude + strings.Repeat("gc.disable()\n", seed%2)
	for i := range 4 {
		name, body := fmt.Sprint("f", i), "    "+variables+"\n$T\n$T\n    return $R"
		w.special = []string{"if $B: return $R", "thunk = lambda: $v", "def thunk():\n    nonlocal b\n    b = R()\n    return a"}
		if w.IntN(3) == 0 {
			body, w.special = "    "+variables+"\n$T\n    yield $R\n$T", []string{"yield $R", "yield from $I", "if $B: return"}
		}
		program += "def " + name + "(a, b):\n" + w.expand(body, 3) + "\n"
		if strings.Contains(body, "yield") {
			w.generators = append(w.generators, name)
		} else {
			w.functions = append(w.functions, name)
		}
	}
	program += "a = R(); b = R(); " + variables + "\n"
	w.special = []string{"$C", "source = $Y; next(source, None)"}
	for range 6 {
		program += w.expand("try:\n$T\nexcept Failure: say($#)\n", 3)
	}
	if seed%2 == 0 { // with the collector on, the order at exit is exact only for globals; see docs/language.md
		program += "items = table = thunk = source = Leaf.kept = None; errors.clear()\nfor x in a, b, c: x.x = x.y = x.z = None\n"
	}
	return program + "say('end')\n"
}

func (w *lifetimeWriter) expand(form string, depth int) string {
	before, after, found := strings.Cut(form, "$")
	if !found {
		return form
	}
	return before + w.phrase(after[0], depth) + w.expand(after[1:], depth)
}

func (w *lifetimeWriter) phrase(kind byte, depth int) string {
	forms := lifetimeGrammar[kind]
	switch kind {
	case '#':
		w.marks++
		return fmt.Sprint(w.marks)
	case 'T': // a block
		return "    " + strings.ReplaceAll(w.expand("$S\n$S", depth), "\n", "\n    ")
	case 'C':
		return w.call(w.functions, "R()", depth)
	case 'Y':
		return w.call(w.generators, "iter([R()])", depth)
	case 'X':
		forms = w.special
	}
	if depth <= 0 && kind != 'v' {
		forms = forms[:2]
	}
	return w.expand(forms[w.IntN(len(forms))], depth-1)
}

func (w *lifetimeWriter) call(names []string, otherwise string, depth int) string {
	if len(names) == 0 {
		return otherwise
	}
	return names[w.IntN(len(names))] + w.expand("($R, $R)", depth-1)
}

// TestCorpusCounted checks that counting references changes nothing else.
func TestCorpusCounted(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("corpus/language")); err != nil {
		t.Fatal(err)
	}
	programs, err := filepath.Glob(filepath.Join(dir, "[^_]*.py"))
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, program := range programs {
		t.Run(filepath.Base(program), func(t *testing.T) {
			t.Parallel()
			writeText(t, program, readText(t, program)+"\n'__del__'\n")
			want := readText(t, strings.TrimSuffix(program, ".py")+".out")
			if got := run(t, dir, filepath.Base(program)); got.stdout != want {
				t.Errorf("%s%s", diff.Diff("CPython", []byte(want), "aclsh", []byte(got.stdout)), got.stderr)
			}
		})
	}
}
