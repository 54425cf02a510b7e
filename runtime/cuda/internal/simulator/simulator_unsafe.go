// Package simulator stands in for NVIDIA's driver in tests, so that the CUDA
// back end and its PTX run on machines with no GPU. No program links it.
//
// It is stricter than a GPU. Work is done only when someone waits for it, so a
// missing wait shows every time; fresh memory is not zero; and any access
// outside a live block breaks the device for good.
//
//	simulator_unsafe.go  the driver's functions
//	stream_unsafe.go     streams and events
//	module.go     reading and running PTX
//	ops.go        PTX's arithmetic
//
// It knows only what the back end uses. It is no evidence about real hardware,
// which the same tests provide where there is a GPU.
package simulator

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// MemorySize is the memory of all simulated GPUs together.
const MemorySize = 2 << 30

// RefusedPitch stands for the source pitches that a driver may refuse in a 2D copy.
const RefusedPitch = 1021

const (
	noDevice       driver.Result = 100
	invalidPTX     driver.Result = 218
	notReady       driver.Result = 600
	illegalAddress driver.Result = 700
)

// A Machine is some GPUs and their driver.
type Machine struct {
	gpus int

	mutex   sync.Mutex
	blocks  map[uintptr][]byte // by start; all that a device can reach
	used    int
	objects map[uintptr]any // streams, events and modules, by handle
	handles uintptr
	texts   [][]byte // kept alive for the caller
	broken  driver.Result
}

// New returns a machine with the given number of GPUs.
func New(gpus int) *Machine {
	return &Machine{gpus: gpus, blocks: map[uintptr][]byte{}, objects: map[uintptr]any{}}
}

// Live returns the number of blocks, streams, events and modules that are not released.
func (m *Machine) Live() int { return len(m.blocks) + len(m.objects) }

// Lookup finds a function for [driver.Start].
func (m *Machine) Lookup(name string) driver.Function {
	name = strings.TrimSuffix(name, "_v2")
	return func(args ...uintptr) driver.Result {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		return m.call(name, args)
	}
}

func pointer[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

func addressOf(data []byte) uintptr { return uintptr(driver.AddressOf(data)) }

func cString(address uintptr) string {
	n := uintptr(0)
	for *pointer[byte](address + n) != 0 {
		n++
	}
	return string(unsafe.Slice(pointer[byte](address), n))
}

func (m *Machine) call(name string, a []uintptr) driver.Result {
	switch name {
	case "cuInit":
		if m.gpus == 0 {
			return noDevice
		}
	case "cuGetErrorName", "cuGetErrorString":
		text := fmt.Appendf(nil, "simulated %s %d\x00", strings.TrimPrefix(name, "cuGetError"), a[0])
		m.texts = append(m.texts, text)
		*pointer[uintptr](a[1]) = addressOf(text)
	case "cuDeviceGetCount":
		*pointer[int32](a[0]) = int32(m.gpus)
	case "cuDeviceGet":
		*pointer[int32](a[0]) = int32(a[1])
	case "cuDeviceGetName":
		copy(unsafe.Slice(pointer[byte](a[0]), a[1]), "simulated GPU\x00")
	case "cuDeviceGetAttribute", "cuDeviceCanAccessPeer":
		*pointer[int32](a[0]) = 1
	case "cuDevicePrimaryCtxRetain", "cuDevicePrimaryCtxRelease", "cuCtxSetCurrent", "cuCtxEnablePeerAccess", "cuCtxDisablePeerAccess":
	case "cuStreamDestroy", "cuEventDestroy", "cuModuleUnload":
		delete(m.objects, a[0])
	case "cuModuleLoadDataEx":
		module, err := parse(cString(a[1]))
		if err != nil {
			log := pointer[[2]uintptr](a[4])
			copy(unsafe.Slice(pointer[byte](log[0]), log[1]-1), err.Error())
			return invalidPTX
		}
		m.create(a[0], module)
	case "cuModuleGetFunction":
		*pointer[uintptr](a[0]) = a[1]
	default:
		return m.memoryCall(name, a)
	}
	return 0
}

func (m *Machine) create(result uintptr, object any) {
	m.handles++
	m.objects[m.handles] = object
	*pointer[uintptr](result) = m.handles
}

func (m *Machine) memoryCall(name string, a []uintptr) driver.Result {
	switch name {
	case "cuMemGetInfo":
		*pointer[int](a[0]), *pointer[int](a[1]) = MemorySize-m.used, MemorySize
	case "cuMemAlloc", "cuMemAllocManaged", "cuMemHostAlloc":
		const align = 256
		size := int(a[1])
		if size > MemorySize-m.used {
			return driver.OutOfMemory
		}
		data := bytes.Repeat([]byte{0xA5}, size+2*align)
		data = data[-addressOf(data)%align:][:size]
		m.blocks[addressOf(data)] = data
		m.used += size
		*pointer[uintptr](a[0]) = addressOf(data)
	case "cuMemHostRegister":
		if m.reach(a[0], 1) != nil {
			return driver.AlreadyRegistered
		}
		m.blocks[a[0]] = unsafe.Slice(pointer[byte](a[0]), a[1])
		m.used += int(a[1])
	case "cuMemHostGetDevicePointer":
		*pointer[uintptr](a[0]) = a[1]
	case "cuMemFree", "cuMemFreeHost", "cuMemHostUnregister":
		data, ok := m.blocks[a[0]]
		if !ok {
			return driver.InvalidValue
		}
		m.used -= len(data)
		delete(m.blocks, a[0])
	default:
		return m.streamCall(name, a)
	}
	return m.broken
}

// reach returns the bytes at an address, or nil unless one live block holds them all.
func (m *Machine) reach(address, size uintptr) []byte {
	for start, data := range m.blocks {
		if address >= start && address-start+size <= uintptr(len(data)) {
			return data[address-start:][:size]
		}
	}
	return nil
}

// access is reach for a device, which an illegal address breaks.
func (m *Machine) access(address, size uintptr) []byte {
	data := m.reach(address, size)
	if data == nil {
		m.broken = illegalAddress
	}
	return data
}
