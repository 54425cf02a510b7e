package cuda

import (
	"testing"

	"github.com/aclsh/aclsh/runtime"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/simulator"
)

// OpenSimulated is Open on a machine with no hardware.
func OpenSimulated(machine *simulator.Machine) (runtime.Backend, error) {
	d, err := driver.Start(machine.Lookup)
	if err != nil {
		return nil, err
	}
	return open(d)
}

// OpenOrSkip is Open for a test that needs a real GPU.
func OpenOrSkip(t testing.TB) runtime.Backend {
	t.Helper()
	b, err := Open()
	if err != nil {
		t.Skip("needs a GPU: ", err)
	}
	return b
}
