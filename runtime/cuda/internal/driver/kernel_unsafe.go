package driver

import (
	"runtime"
	"strings"
	"unsafe"
)

// A Kernel is compiled code on one device.
type Kernel struct {
	context          *Context
	module, function uintptr
}

// Compile has the driver turn PTX text into code for the device, which takes
// tens of milliseconds unless the driver's cache on disk has it.
func (c *Context) Compile(ptx, entry string) (Kernel, error) {
	const errorLog, errorLogSize = 5, 6
	var pinner runtime.Pinner
	defer pinner.Unpin()
	log := make([]byte, 2048)
	pinner.Pin(&log[0])
	options := [...]int32{errorLog, errorLogSize}
	values := [...]uintptr{uintptr(AddressOf(log)), uintptr(len(log))}
	text, name := []byte(ptx+"\x00"), []byte(entry+"\x00")

	k := Kernel{context: c}
	err := c.call(cuModuleLoadDataEx, uintptr(unsafe.Pointer(&k.module)), uintptr(unsafe.Pointer(&text[0])),
		uintptr(len(options)), uintptr(unsafe.Pointer(&options)), uintptr(unsafe.Pointer(&values)))
	if e, ok := err.(*Error); ok { //nolint:errorlint // call wraps nothing
		if reason, _, _ := strings.Cut(beforeNUL(log), "\n"); reason != "" {
			e.Text += ": " + reason
		}
		return k, e
	}
	err = c.call(cuModuleGetFunction, uintptr(unsafe.Pointer(&k.function)), k.module, uintptr(unsafe.Pointer(&name[0])))
	return k, err
}

// Unload releases the code, which no queued work may use.
func (k Kernel) Unload() error { return k.context.call(cuModuleUnload, k.module) }

// Params are the arguments of a kernel whose parameters are all 64 bits wide.
// Reusing one saves a launch from allocating.
type Params struct {
	values   []uint64
	pointers []*uint64
}

// Set replaces the arguments.
func (p *Params) Set(values ...uint64) {
	if len(values) > len(p.values) {
		p.values, p.pointers = make([]uint64, len(values)), make([]*uint64, len(values))
		for i := range p.values {
			p.pointers[i] = &p.values[i]
		}
	}
	copy(p.values, values)
}

// Launch queues k on blocks of threads. The driver copies the arguments at once.
func (s Stream) Launch(k Kernel, blocks, threads int, p *Params) error {
	return s.context.call(cuLaunchKernel, k.function, uintptr(blocks), 1, 1, uintptr(threads), 1, 1, 0,
		s.handle, uintptr(unsafe.Pointer(&p.pointers[0])), 0)
}
