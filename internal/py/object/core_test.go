package object

import (
	"fmt"
	"slices"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
)

func bareMachine() *Machine {
	return NewMachine(Environment{Sched: sched.New(nil), Sites: new(site.Table)})
}

func TestSignatures(t *testing.T) {
	one, two := MakeInt(1), MakeInt(2)
	for _, test := range []struct {
		signature string
		args      Tuple
		kwargs    Kwargs
		want      string
	}{
		{"f", Tuple{one}, Kwargs{{"k", two}}, "[1] [{k 2}]"},
		{"f(a, b=5)", Tuple{one}, nil, "[1 <nil>] []"},
		{"f(a, /, b=, *more, c=, **rest)", Tuple{one, two, two}, Kwargs{{"c", one}, {"a", two}}, "[1 2 (2,) 1] [{a 2}]"},
		{"f()", Tuple{one}, nil, "TypeError: f() takes no arguments (1 given)"},
		{"f(a, /)", nil, nil, "TypeError: f() takes exactly one argument (0 given)"},
		{"f(a, b=, /)", nil, nil, "TypeError: f expected at least 1 argument, got 0"},
		{"f(a, /)", nil, Kwargs{{"a", one}}, "TypeError: f() takes no keyword arguments"},
		{"f(a, b)", Tuple{one}, nil, "TypeError: f() missing required argument 'b' (pos 2)"},
		{"f(a, b=)", Tuple{one}, Kwargs{{"a", one}}, "TypeError: argument for f() given by name ('a') and position (1)"},
		{"f(*, a=)", Tuple{one}, nil, "TypeError: f() takes no positional arguments"},
	} {
		fn := NewBuiltin(test.signature, func(_ *Machine, args Tuple, kwargs Kwargs) (Value, error) {
			return nil, fmt.Errorf("%v %v", []Value(args), kwargs)
		})
		if _, err := bareMachine().CallKw(fn, test.args, test.kwargs); err.Error() != test.want {
			t.Errorf("%s: got %v, want %s", test.signature, err, test.want)
		}
	}
}

func TestModuleOnStockHost(t *testing.T) {
	module := NewModule("m", NewBuiltin("pair(a, b)", func(m *Machine, args Tuple, _ Kwargs) (Value, error) {
		return append(Tuple{Bool(m == nil)}, args...), m.Reserve(1)
	}))
	got, err := starlark.EvalOptions(new(syntax.FileOptions), new(starlark.Thread), "f", "m.pair(b=1, a=2), hasattr(m, 'x')", starlark.StringDict{"m": module})
	if err != nil || got.String() != "((True, 2, 1), False)" {
		t.Errorf("got %v, %v", got, err)
	}
}

type accessLog []string

func (l *accessLog) Access(offset, n int, write bool) { *l = append(*l, fmt.Sprint(offset, n, write)) }
func (l *accessLog) Moved()                           { *l = append(*l, "moved") }

func TestStorageTellsItsWatcher(t *testing.T) {
	var log accessLog
	s := &Storage{Data: make([]byte, 8), Watcher: &log}
	s.Read(1, 2)
	s.Read(3, 0)
	View{Storage: s, Offset: 4, Len: 4}.Write()
	s.Replace(make([]byte, 9))
	s.ReadAll()
	if want := []string{"1 2 false", "4 4 true", "moved"}; !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestDidYouMean(t *testing.T) {
	names := []string{"stream", "size", "ACL_FLOAT", "ACL_FLOAT16"}
	for name, want := range map[string]string{"straem": "stream", "Size": "size", "ACL_FLOAT1": "ACL_FLOAT", "x": "", "device": ""} {
		if want != "" {
			want = ". Did you mean: '" + want + "'?"
		}
		if got := DidYouMean(name, names); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
