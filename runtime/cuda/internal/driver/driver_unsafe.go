// Package driver calls NVIDIA's CUDA driver, which it loads at run time: no
// cgo and no toolkit.
//
// [Load] finds the library, [Driver.Open] gives a device's [Context], and the
// context's methods are the driver's functions with Go types. They are safe for
// concurrent use, and none needs the caller to stay on one thread.
package driver

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"
)

// ErrNoDevice means that the driver is installed but finds no GPU.
var ErrNoDevice = errors.New("no NVIDIA GPU found")

// A Driver is the loaded library. It stays loaded until the process ends.
type Driver struct {
	functions [procCount]Function
}

// A Function is an entry point of the library.
type Function func(args ...uintptr) Result

// Load loads and starts the machine's driver. Its error is one line that says
// what is missing.
func Load() (*Driver, error) {
	lookup, err := openLibrary()
	if err != nil {
		return nil, fmt.Errorf("no NVIDIA driver found: %w", err)
	}
	return Start(lookup)
}

// Start starts the driver whose functions lookup finds by name.
func Start(lookup func(name string) Function) (*Driver, error) {
	d := new(Driver)
	for p, name := range procNames {
		if d.functions[p] = lookup(name); d.functions[p] == nil {
			return nil, fmt.Errorf("the NVIDIA driver is too old: it lacks %s", name)
		}
	}
	switch err := d.call(cuInit, 0); {
	case Is(err, noDevice):
		return nil, fmt.Errorf("%w (%w)", ErrNoDevice, err)
	case err != nil:
		return nil, fmt.Errorf("the NVIDIA driver does not start: %w", err)
	}
	return d, nil
}

// call calls a function that needs no context.
//
//go:uintptrescapes
func (d *Driver) call(p proc, args ...uintptr) error {
	return d.check(p, d.invoke(p, args...))
}

//go:uintptrescapes
func (d *Driver) invoke(p proc, args ...uintptr) Result {
	return d.functions[p](args...)
}

// A Device describes one GPU.
type Device struct {
	Name            string
	Multiprocessors int
	Cache           int64 // bytes of L2
	SharesManaged   bool  // the host may touch managed memory while kernels run

	handle int32
}

// Devices lists the GPUs. There is at least one.
func (d *Driver) Devices() ([]Device, error) {
	var count int32
	if err := d.call(cuDeviceGetCount, uintptr(unsafe.Pointer(&count))); err != nil {
		return nil, err
	}
	if count == 0 {
		return nil, ErrNoDevice
	}
	devices := make([]Device, count)
	for i := range devices {
		if err := d.describe(&devices[i], i); err != nil {
			return nil, err
		}
	}
	return devices, nil
}

func (d *Driver) describe(device *Device, ordinal int) error {
	const multiprocessors, cacheSize, concurrentManagedAccess = 16, 38, 89
	err := d.call(cuDeviceGet, uintptr(unsafe.Pointer(&device.handle)), uintptr(ordinal))
	attribute := func(id uintptr) int {
		var value int32
		if err == nil {
			err = d.call(cuDeviceGetAttribute, uintptr(unsafe.Pointer(&value)), id, uintptr(device.handle))
		}
		return int(value)
	}
	device.Multiprocessors = attribute(multiprocessors)
	device.Cache = int64(attribute(cacheSize))
	device.SharesManaged = attribute(concurrentManagedAccess) != 0
	if err != nil {
		return err
	}
	var name [256]byte
	err = d.call(cuDeviceGetName, uintptr(unsafe.Pointer(&name)), uintptr(len(name)), uintptr(device.handle))
	device.Name = beforeNUL(name[:])
	return err
}

// CanAccessPeer reports whether the hardware lets device reach peer's memory.
func (d *Driver) CanAccessPeer(device, peer Device) bool {
	var can int32
	err := d.call(cuDeviceCanAccessPeer, uintptr(unsafe.Pointer(&can)), uintptr(device.handle), uintptr(peer.handle))
	return err == nil && can != 0
}

func beforeNUL(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}
