package cuda

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/backend/backendtest"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/simulator"
)

// simulated returns a back end that must have released everything by the end of the test.
func simulated(t *testing.T) backend.Backend {
	machine := simulator.New(2)
	b, err := OpenSimulated(machine)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := b.Close(); err != nil || machine.Live() != 0 {
			t.Errorf("Close gave %v, and left %d of the driver's objects", err, machine.Live())
		}
	})
	return b
}

func onHardware(t *testing.T) backend.Backend {
	b := OpenOrSkip(t)
	t.Cleanup(func() { must(t, b.Close()) })
	return b
}

func onBoth(t *testing.T, test func(*testing.T, backend.Backend)) {
	t.Run("Simulator", func(t *testing.T) { test(t, simulated(t)) })
	t.Run("GPU", func(t *testing.T) { test(t, onHardware(t)) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code int, text string) {
	t.Helper()
	if e, ok := errors.AsType[*backend.Error](err); !ok || e.Code != code || !strings.Contains(e.Text, text) {
		t.Errorf("got %v, want code %d with %q", err, code, text)
	}
}

func TestContractOnSimulator(t *testing.T) { backendtest.Run(t, simulated, false) }

func TestContractOnGPU(t *testing.T) {
	onHardware(t) // skips once, and keeps the context alive between tests
	backendtest.Run(t, onHardware, true)
}

func TestSaysWhatIsMissing(t *testing.T) {
	if _, err := OpenSimulated(simulator.New(0)); err == nil || !strings.HasPrefix(err.Error(), "no NVIDIA GPU found") {
		t.Errorf("with no GPU: %v", err)
	}
	_, err := driver.Start(func(string) driver.Function { return nil })
	if err == nil || !strings.HasPrefix(err.Error(), "the NVIDIA driver is too old") {
		t.Errorf("with an empty library: %v", err)
	}
}

func TestOutOfMemory(t *testing.T) {
	onBoth(t, func(t *testing.T, b backend.Backend) {
		_, err := b.Alloc(backend.Device, 0, 1<<50)
		wantCode(t, err, backend.CodeNoMemory, "cuMemAlloc: ")
		_, err = b.Alloc(backend.Pinned, backend.HostSide, 1<<50)
		wantCode(t, err, backend.CodeNoMemory, "may be pinned")
		_, err = b.Alloc(backend.Device, 0, 1<<20)
		must(t, err)
	})
}

// This runs on the simulator alone: were the guard broken, it could hang a GPU.
func TestManagedMemoryIsNeverOversubscribed(t *testing.T) {
	b := simulated(t)
	free, _, _ := b.MemInfo(0)
	_, err := b.Alloc(backend.Managed, 0, free)
	wantCode(t, err, backend.CodeNoMemory, "managed memory")

	// A real driver counts managed pages only once they are touched.
	b.(*gpus).managed = free - managedMargin - 1<<20
	for _, kind := range []backend.Kind{backend.Managed, backend.Device} {
		_, err = b.Alloc(kind, 0, 2<<20)
		wantCode(t, err, backend.CodeNoMemory, "1048576 bytes free")
	}
}

func TestGoFunctionIsRefused(t *testing.T) {
	err := simulated(t).Host(0).Launch(&backend.Launch{Func: func([][]byte) error { return nil }})
	wantCode(t, err, backend.CodeUnsupported, "Go function")
}

func TestTimesStayOnTheHostsClock(t *testing.T) {
	onBoth(t, func(t *testing.T, b backend.Backend) {
		clock, last := b.Info().Clock, time.Duration(0)
		for _, pause := range []time.Duration{0, anchorAge + time.Millisecond, 0, 0} {
			time.Sleep(pause)
			mark, err := b.Host(0).Mark(true)
			must(t, err)
			at, err := b.SyncMark(mark)
			must(t, err)
			b.ReleaseMark(mark)
			if at < last+pause || at > clock.Now()+time.Second {
				t.Errorf("a mark %v after %v was passed at %v, and it is now %v", pause, last, at, clock.Now())
			}
			last = at
		}
	})
}

func TestA2DCopyThatTheDriverRefusesGoesByRows(t *testing.T) {
	onBoth(t, func(t *testing.T, b backend.Backend) {
		const pitch = simulator.RefusedPitch
		memory, err := b.Alloc(backend.Device, 0, 4*pitch)
		must(t, err)
		src, dst := backend.Ref{Memory: memory}, backend.Ref{Memory: memory, Offset: 2 * pitch}
		must(t, b.Write(src, []byte("ab")))
		must(t, b.Write(src.Add(pitch), []byte("cd")))
		must(t, b.Host(0).Copy2D(dst, src, backend.Rect{DstPitch: 2, SrcPitch: pitch, Width: 2, Height: 2}))
		got := make([]byte, 4)
		if must(t, b.Read(got, dst)); string(got) != "abcd" {
			t.Errorf("got %q", got)
		}
	})
}
