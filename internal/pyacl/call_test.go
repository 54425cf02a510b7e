package pyacl

import (
	"testing"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

// copier returns a function that makes one 64-byte acl.rt.memcpy.
func copier(t testing.TB) func() {
	sys, err := runtime.New(runtime.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = sys.Close() })
	b := New(sys)
	at := b.rt.Wiring.Sites().Intern(0, site.Frame{File: "t.py", Line: 1})
	b.attach(ownInterpreter{}, bridge.Caller{Site: func() site.ID { return at }}, nil)
	dst, _ := sys.Malloc(64)
	src, _ := sys.Malloc(64)
	if err := sys.Memset(src, 64, 1, 64); err != nil {
		t.Fatal(err)
	}
	memcpy, args := &binding{Bindings: b, f: acl.Find("acl.rt.memcpy")}, Tuple{integer(dst), integer(64), integer(src), integer(64), integer(3)}
	return func() {
		if ret, err := memcpy.invoke(args, 0); err != nil || ret != integer(0) {
			t.Fatal(ret, err)
		}
	}
}

func TestACallAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(100, copier(t)); n != 0 {
		t.Errorf("%v allocations in each call", n)
	}
}

func TestEveryRowCanRun(t *testing.T) {
	for f := range acl.Funcs() {
		if own := ownFunctions[f.Name] != nil; f.Name != "" && own != f.NeedsPython() {
			t.Errorf("%s must be run by either the table or this package", f.Name)
		}
	}
}

func BenchmarkMemcpy(b *testing.B) {
	memcpy := copier(b)
	for b.Loop() {
		memcpy()
	}
}
