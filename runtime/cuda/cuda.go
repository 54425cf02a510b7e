// Package cuda runs a runtime's work on NVIDIA GPUs: real device memory,
// streams, events and DMA, under the same checker as on the CPU.
//
//	gpus, err := cuda.Open()
//	if err != nil { ... } // no driver, or no GPU
//	system, err := runtime.New(runtime.Config{Backend: gpus})
//
// It needs only the driver, which it loads at run time and hands PTX text. On
// Linux that makes a program link the C library dynamically even without cgo,
// which is why no other package of this module imports this one.
//
//	backend.go   devices, and the driver's errors as ACL codes
//	memory.go    blocks of each kind
//	queue.go     streams, with marks.go for events and their times
//	copy.go      copies, with staging.go for pageable memory
//	reduce.go    the reduce kernels, with batch.go for runs of small ones
//	launch.go    scripts' kernels, with launcher_unsafe.go for what they report
//	wait.go      waits that can be interrupted
//	clock.go     real time, less what compiling kernels takes
package cuda

import (
	"fmt"
	"time"

	"github.com/aclsh/aclsh/internal/machine/vmem"
	"github.com/aclsh/aclsh/runtime"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// Open returns a back end whose devices are the GPUs that the driver shows.
// Its error is one line that names what is missing, the driver or a GPU.
func Open() (runtime.Backend, error) {
	d, err := driver.Load()
	if err != nil {
		return nil, err
	}
	return open(d)
}

func open(d *driver.Driver) (runtime.Backend, error) {
	found, err := d.Devices()
	if err != nil {
		return nil, err
	}
	g := &gpus{
		driver:      d,
		poll:        func(int64) error { return nil },
		blocks:      map[*memory]struct{}{},
		pinnedLimit: vmem.DefaultLimit(),
	}
	for _, description := range found {
		gpu := &device{Device: description, reducers: map[reducer]driver.Kernel{}}
		gpu.host = &queue{gpus: g, device: gpu}
		g.devices = append(g.devices, gpu)
	}
	// Starting a GPU takes longer than most scripts do, so it is kept off their clock.
	if err := g.start(g.devices[0]); err != nil {
		return nil, fmt.Errorf("the GPU %s does not start: %w", found[0].Name, err)
	}
	g.clock = wallClock{start: time.Now()}
	return g, nil
}
