package lower

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

func lowerText(t *testing.T, src string) *Unit {
	t.Helper()
	file, err := parse.Text("f.py", src)
	if err != nil {
		t.Fatal(err)
	}
	return File(file, Options{})
}

func TestProblemsAreAllListed(t *testing.T) {
	unit := lowerText(t, `
async def f():
    await g()
    nonlocal x
def h(a):
    global a
    del a[(yield)]
`)
	var got []string
	for _, p := range unit.Problems {
		got = append(got, fmt.Sprint(p.Start.Line, " ", p.Unsupported, " ", p.Msg))
	}
	want := []string{
		"2 true aclsh does not support async def",
		"3 true aclsh does not support await",
		"4 false no binding for nonlocal 'x' found",
		"6 false name 'a' is parameter and global",
		"7 true aclsh does not support yield in this position; assign its result to a variable first",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestGlobalsAreListed(t *testing.T) {
	unit := lowerText(t, `
import a.b, c as d
def f(param):
    global made
    local = made = read
    return [param + local + item for item in source]
class C(Base):
    field = other
    copy = field
`)
	var reads []string
	for _, name := range unit.Reads {
		reads = append(reads, name.ID)
	}
	if slices.Sort(reads); !slices.Equal(reads, []string{"Base", "other", "read", "source"}) {
		t.Errorf("reads %q", reads)
	}
	if binds := slices.Sorted(maps.Keys(unit.Binds)); !slices.Equal(binds, []string{"C", "a", "d", "f", "made"}) {
		t.Errorf("binds %q", binds)
	}
}

// FuzzLower checks that any program lowers to valid Starlark, and that its own
// tree, which functions keep for the kernel compiler, is left alone.
func FuzzLower(f *testing.F) {
	programs, _ := filepath.Glob("../../../tests/corpus/language/*.py")
	for _, name := range programs {
		src, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(src))
	}
	f.Add("def f():\n with (yield) as a, (yield): x = {**(yield), 1: [*(yield), (yield)]}")
	f.Add("class C:\n x = [super() for _ in __class__]\n def f(s): nonlocal __class__; del __class__")
	f.Add("def f():\n x: (yield)\n y: (z := 1) = 2\n return z")
	f.Fuzz(func(t *testing.T, src string) {
		file, err := parse.Text("f.py", src)
		if err != nil {
			return
		}
		unit := File(file, Options{Locals: len(src)%2 == 0, ExplainAsserts: len(src)%3 == 0})
		if again, _ := parse.Text("f.py", src); !reflect.DeepEqual(file, again) {
			t.Error("lowering changed the tree")
		}
		if len(unit.Problems) > 0 {
			return
		}
		program := &syntax.File{Stmts: []syntax.Stmt{unit.Entry}, Options: &syntax.FileOptions{While: true, Recursion: true}}
		if _, err := starlark.FileProgram(program, func(name string) bool {
			i, ok := HelperIndex(name)
			return ok && i < len(unit.Helpers)
		}); err != nil {
			t.Error(err)
		}
	})
}
