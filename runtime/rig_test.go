package runtime_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

const size = 256

// A rig is a System with the things that most tests need, under their names.
type rig struct {
	*runtime.System
	t              testing.TB
	names          map[uint64]string
	a, b           runtime.Stream
	dev, dev2, pin runtime.Ptr // holding 1s, 2s and 3s
}

func bareRig(t testing.TB, config runtime.Config) *rig {
	r := &rig{System: must(runtime.New(config)), t: t, names: make(map[uint64]string)}
	t.Cleanup(func() { r.ok(r.Close()) })
	bridge.Of(r.System).Wiring.SetCaller(&bridge.Caller{Name: func(v uint64) string { return r.names[v] }})
	// The loops of these tests never give up. Saying so spares them the wait for sched.MaxPolls.
	bridge.Of(r.System).Wiring.Scheduler().LoopState = func() (uint64, bool) { return 0, true }
	return r
}

func newRig(t testing.TB, config runtime.Config) *rig {
	r := bareRig(t, config)
	r.ok(r.SetDevice(0))
	r.a, r.b = named(r, "a", must(r.CreateStream())), named(r, "b", must(r.CreateStream()))
	r.dev, r.dev2 = named(r, "dev", must(r.Malloc(size))), named(r, "dev2", must(r.Malloc(size)))
	r.pin = named(r, "pin", must(r.MallocHost(size)))
	for i, p := range []runtime.Ptr{r.dev, r.dev2, r.pin} {
		r.ok(r.Memset(p, size, byte(i+1), size))
	}
	return r
}

func named[T ~uint64](r *rig, name string, value T) T {
	r.names[uint64(value)] = name
	return value
}

func (r *rig) ok(err error) {
	if err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
}

func (r *rig) fails(err, want error) {
	if !errors.Is(err, want) {
		r.t.Helper()
		r.t.Fatalf("got %v, want %v", err, want)
	}
}

func (r *rig) set(p runtime.Ptr, value byte, s runtime.Stream) {
	r.t.Helper()
	r.ok(r.MemsetAsync(p, size, value, size, s))
}

// holds reads four bytes, as the host.
func (r *rig) holds(p runtime.Ptr, want byte) {
	r.t.Helper()
	got := make([]byte, 4)
	if r.ok(r.Read(got, p)); !bytes.Equal(got, bytes.Repeat([]byte{want}, 4)) {
		r.t.Fatalf("read %v, want %d", got, want)
	}
}

func (r *rig) polls(done bool, err error) bool {
	r.t.Helper()
	r.ok(err)
	return done
}

// found demands that the findings, failed calls apart, are one of that kind with
// all the given words, or none if the kind is empty.
func (r *rig) found(kind runtime.Kind, words ...string) (f runtime.Finding) {
	r.t.Helper()
	list := slices.DeleteFunc(r.Findings(), func(f runtime.Finding) bool { return f.Kind == runtime.KindFailedCall })
	if kind == "" && len(list) == 0 {
		return f
	}
	if len(list) != 1 || list[0].Kind != kind {
		r.t.Fatalf("want one %q finding, got %v", kind, list)
	}
	for _, w := range words {
		if !strings.Contains(list[0].String(), w) {
			r.t.Errorf("%q is missing from\n%v", w, list[0])
		}
	}
	r.t.Log(list[0])
	return list[0]
}

// A scenario is a short program, and the one finding that it must give, if any.
type scenario struct {
	name    string
	product string
	run     func(r *rig)
	kind    runtime.Kind
	words   []string
}

func says(words ...string) []string { return words }

func play(t *testing.T, scenarios []scenario) {
	for _, sc := range scenarios {
		t.Run(sc.name, func(t *testing.T) {
			r := newRig(t, runtime.Config{Product: sc.product})
			sc.run(r)
			r.found(sc.kind, sc.words...)
		})
	}
}

func second[T any](_ T, err error) error { return err }
