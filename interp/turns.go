package interp

import (
	"context"
	"slices"
	"sync"
)

// turns lets one call at a time into an Interpreter. A plain mutex would hang a
// Go function that calls back in, so each such function opens a gate of its own
// for as long as it runs, and callers queue at the newest gate.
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

func (t *turns) newest() *gate {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.gates[len(t.gates)-1]
}

// take waits for a turn. It returns nil if ctx ends first.
func (t *turns) take(ctx context.Context) (leave func()) {
	for {
		g := t.newest()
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

// nested reports whether a script is inside a Go function.
func (t *turns) nested() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.gates) > 1
}

// busy reports whether a call is under way.
func (t *turns) busy() bool { return t.nested() || len(t.newest().taken) > 0 }
