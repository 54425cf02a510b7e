package interp_test

import (
	"testing"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/backend/cpu"
	"github.com/aclsh/aclsh/interp"
)

type countedBackend struct {
	backend.Backend
	closes int
}

func (b *countedBackend) Close() error {
	b.closes++
	return b.Backend.Close()
}

func TestTheHostsBackendIsUsedAndClosedOnce(t *testing.T) {
	b := &countedBackend{Backend: cpu.New(1 << 20)}
	in := start(t, interp.Config{Backend: b})
	run(t, in, "ptr, _ = acl.rt.malloc(8 << 20, 0)")
	if _, err := in.Eval(t.Context(), "acl.rt.memset(ptr, 8 << 20, 1, 8 << 20)"); failure(t, err).Kind != interp.Limit {
		t.Errorf("the back end's own limit was not met: %v", err)
	}
	check(t, in.Close())
	check(t, in.Close())
	if b.closes != 1 {
		t.Errorf("closed %d times", b.closes)
	}
}
