package interp

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"sync"
)

// turns lets one call at a time into an Interpreter. A plain mutex would hang a
// Go function that calls back in, so each such function opens a gate of its own
// for as long as it runs. Calls from inside queue at the newest gate, and all
// others at the first.
type turns struct {
	mu    sync.Mutex
	gates []*gate
}

type gate struct {
	taken  chan struct{} // holds a token while a call is inside
	closed chan struct{}
}

// open adds a gate. The result removes it, once the calls that used it have left.
func (t *turns) open() (shut func()) {
	g := &gate{make(chan struct{}, 1), make(chan struct{})}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gates = append(t.gates, g)
	return func() {
		g.taken <- struct{}{}
		t.mu.Lock()
		defer t.mu.Unlock()
		t.gates = slices.DeleteFunc(t.gates, func(other *gate) bool { return other == g })
		close(g.closed)
	}
}

// lend runs a Go function with a gate open. Its frame marks the goroutine as inside.
//
//go:noinline
func (t *turns) lend(fn func()) {
	defer t.open()()
	fn()
}

// mark returns a context that lets other goroutines of a Go function call back in.
func (t *turns) mark(ctx context.Context) context.Context { return context.WithValue(ctx, t, t) }

// inside reports whether the caller works for a Go function that a script is waiting for.
func (t *turns) inside(ctx context.Context) bool {
	return t.depth() > 0 && (ctx.Value(t) != nil || calledByLend())
}

// depth returns the number of Go functions under way.
func (t *turns) depth() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.gates) - 1
}

func calledByLend() bool {
	lend := reflect.ValueOf((*turns).lend).Pointer()
	var pcs [32]uintptr
	for skip := 0; ; skip += len(pcs) {
		n := runtime.Callers(skip, pcs[:])
		for _, pc := range pcs[:n] {
			if fn := runtime.FuncForPC(pc - 1); fn != nil && fn.Entry() == lend {
				return true
			}
		}
		if n < len(pcs) {
			return false
		}
	}
}

func (t *turns) gateFor(ctx context.Context) *gate {
	inside := t.inside(ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	if inside {
		return t.gates[len(t.gates)-1]
	}
	return t.gates[0]
}

// take waits for a turn. It returns nil if ctx ends first.
func (t *turns) take(ctx context.Context) (leave func()) {
	for {
		g := t.gateFor(ctx)
		select {
		case g.taken <- struct{}{}:
			return func() { <-g.taken }
		case <-g.closed:
		case <-ctx.Done():
			return nil
		}
	}
}

// wait is take without a context.
func (t *turns) wait() (leave func()) { return t.take(context.Background()) }
