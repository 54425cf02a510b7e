package driver

import "unsafe"

// An Address is a place in the one address space of the host and all devices.
type Address uintptr

// Add returns the address n bytes after a.
func (a Address) Add(n int64) Address { return a + Address(n) }

// AddressOf returns the address of host bytes, which must not move or be
// collected while the driver uses them.
func AddressOf(data []byte) Address { return Address(unsafe.Pointer(unsafe.SliceData(data))) }

// Bytes returns the n bytes at a, which must be memory that the driver gave
// and that the host can reach.
func (a Address) Bytes(n int64) []byte { return unsafe.Slice(*(**byte)(unsafe.Pointer(&a)), n) }

const (
	portableAndMapped = 1 | 2 // host memory that every context's kernels can reach
	attachGlobal      = 1
	attachHost        = 2
)

// MemInfo returns the device's free and total bytes.
func (c *Context) MemInfo() (free, total int64, err error) {
	err = c.call(cuMemGetInfo, uintptr(unsafe.Pointer(&free)), uintptr(unsafe.Pointer(&total)))
	return free, total, err
}

// Alloc returns device memory.
func (c *Context) Alloc(size int64) (a Address, err error) {
	err = c.call(cuMemAlloc, uintptr(unsafe.Pointer(&a)), uintptr(size))
	return a, err
}

// AllocManaged returns managed memory.
func (c *Context) AllocManaged(size int64) (a Address, err error) {
	err = c.call(cuMemAllocManaged, uintptr(unsafe.Pointer(&a)), uintptr(size), attachGlobal)
	return a, err
}

// Free releases the result of Alloc or AllocManaged.
func (c *Context) Free(a Address) error { return c.call(cuMemFree, uintptr(a)) }

// AllocPinned returns page-locked host memory, which devices reach at the same address.
func (c *Context) AllocPinned(size int64) (a Address, err error) {
	err = c.call(cuMemHostAlloc, uintptr(unsafe.Pointer(&a)), uintptr(size), portableAndMapped)
	return a, err
}

// FreePinned releases the result of AllocPinned.
func (c *Context) FreePinned(a Address) error { return c.call(cuMemFreeHost, uintptr(a)) }

// Register locks host memory and returns the address at which devices reach it.
func (c *Context) Register(host Address, size int64) (mapped Address, err error) {
	if err := c.call(cuMemHostRegister, uintptr(host), uintptr(size), portableAndMapped); err != nil {
		return 0, err
	}
	if err = c.call(cuMemHostGetDevicePointer, uintptr(unsafe.Pointer(&mapped)), uintptr(host), 0); err != nil {
		_ = c.Unregister(host) // the first error says more
	}
	return mapped, err
}

// Unregister undoes Register.
func (c *Context) Unregister(host Address) error { return c.call(cuMemHostUnregister, uintptr(host)) }
