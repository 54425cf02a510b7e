package builtins

import (
	"io"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/py/object"
)

// What the functions compute is compared with CPython in tests/corpus.

func newMachine(env object.Environment) *machine {
	env.Sched, env.Sites = sched.New(nil), new(site.Table)
	m := object.NewMachine(env)
	Install(m)
	return m
}

func TestInputReadsOnlyItsLine(t *testing.T) {
	in, out := strings.NewReader("中\r\nrest"), new(strings.Builder)
	m := newMachine(object.Environment{Stdin: in, Stdout: out})
	line, err := m.Call(m.Builtins.Get("input"), object.Str("? "))
	rest, _ := io.ReadAll(in)
	if err != nil || line != value(object.Str("中")) || string(rest) != "rest" || out.String() != "? " {
		t.Errorf("got %v, %v; left %q; printed %q", line, err, rest, out)
	}
}

// Every function, and every method of every type, must answer bad arguments with an exception.
func TestNoArgumentsCausePanic(t *testing.T) {
	m := newMachine(object.Environment{})
	samples := func() tuple {
		set, dict := object.NewSet(), object.NewDict()
		dict.SetStr("a", object.None)
		view, _ := m.Call(object.MemoryViewType, object.NewByteArray([]byte("ab")))
		return tuple{
			object.None, object.True, object.MakeInt(-3), object.MakeInt(1).Lsh(63).Sub(object.MakeInt(1)), object.MakeInt(-1).Lsh(63), object.Float(1.5),
			object.Str(""), object.Str("é{%"), object.NewBytes([]byte("a\t")), object.NewByteArray([]byte("a")), view, tuple{},
			object.NewList(tuple{object.MakeInt(1), object.Str("a")}), dict, set, object.NewSlice(nil, nil, object.MakeInt(-2)),
			object.NewRange(object.MakeInt(0), object.MakeInt(3), object.MakeInt(1)), object.MakeComplex(1i),
		}
	}
	try := func(what string, get func() value) {
		check := func(args ...value) {
			defer func() {
				if r := recover(); r != nil {
					t.Fatalf("%s%v: %v", what, tuple(args), r)
				}
			}()
			if v, err := m.Call(get(), args...); v == nil && err == nil {
				t.Fatalf("%s%v gave nothing", what, tuple(args))
			}
		}
		check()
		for _, a := range samples() {
			check(a)
			for _, b := range samples() {
				check(a, b)
			}
		}
	}
	for _, name := range m.Builtins.Vars.Names() {
		try(name, func() value { return m.Builtins.Get(name) })
	}
	for i, sample := range samples() {
		for _, name := range object.AttrNames(sample) {
			try(object.TypeName(sample)+"."+name, func() value { v, _ := m.GetAttr(samples()[i], name); return v })
		}
	}
}
