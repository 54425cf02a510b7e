package stdlib

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// What the modules compute is compared with CPython in tests/corpus.

type clock time.Duration

func (c *clock) Now() time.Duration        { return time.Duration(*c) }
func (c *clock) AdvanceTo(t time.Duration) { *c = clock(t) }

func newEngine(t testing.TB) *py.Engine {
	e := py.New(py.Config{Environment: object.Environment{Sched: sched.New(new(clock)), Sites: new(site.Table)}, Library: Module})
	Install(e.Machine())
	return e
}

// Each import starts afresh, so that no module leans on another having been imported.
func TestEveryModuleImportsAlone(t *testing.T) {
	for _, name := range Names() {
		e := newEngine(t)
		if err := errors.Join(e.Run(t.Context(), "x.py", []byte("import "+name)), e.Close(t.Context())); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if ReadArgs(e.Machine()) {
			t.Errorf("importing %s counts as reading sys.argv", name)
		}
	}
}

// A library function is lowered when it is first called, so importing proves little.
func TestEveryFunctionLowersAndFindsItsNames(t *testing.T) {
	for _, name := range Names() {
		file, err := parse.Text(name, source(name))
		if err != nil {
			t.Fatal(err)
		}
		unit := lower.File(file, lower.Options{})
		for _, problem := range unit.Problems {
			t.Error(problem)
		}
		m := newEngine(t).Machine()
		module, err := m.Import(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, read := range unit.Reads {
			if global, _ := m.LookupAttr(module, read.ID); global == nil && !unit.Binds[read.ID] && m.Builtins.Get(read.ID) == nil {
				t.Errorf("%s:%d: %s is not defined", name, read.Start.Line, read.ID)
			}
		}
	}
}

func TestEveryModuleIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range Names() {
		if internal := name == "posix" || strings.Contains("."+name, "._"); !internal && !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/language.md does not list %s", name)
		}
	}
}

func TestNoFilesUnlessGranted(t *testing.T) {
	for _, call := range []string{`open("stdlib.go")`, `os.listdir()`, `os.stat(".")`, `os.chdir("lib")`, `os.readlink("x")`} {
		if err := newEngine(t).Run(t.Context(), "x.py", []byte("import os\n"+call)); err == nil || !strings.Contains(err.Error(), "PermissionError") {
			t.Errorf("%s: got %v", call, err)
		}
	}
}

func BenchmarkImport(b *testing.B) {
	for _, name := range []string{"sys", "os", "io", "json", "re", "threading"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := newEngine(b).Run(b.Context(), "x.py", []byte("import "+name)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
