package driver

import (
	"runtime"
	"unsafe"
)

// A Context is the driver's state for one device.
type Context struct {
	Device
	driver *Driver
	handle uintptr
}

// Open returns the device's primary context, which the whole process shares.
// The first Open takes some tenths of a second.
func (d *Driver) Open(device Device) (*Context, error) {
	c := &Context{Device: device, driver: d}
	if err := d.call(cuDevicePrimaryCtxRetain, uintptr(unsafe.Pointer(&c.handle)), uintptr(device.handle)); err != nil {
		return nil, err
	}
	return c, nil
}

// Close gives up this use of the context.
func (c *Context) Close() error {
	return c.driver.call(cuDevicePrimaryCtxRelease, uintptr(c.Device.handle))
}

//go:uintptrescapes
func (c *Context) call(p proc, args ...uintptr) error {
	return c.driver.check(p, c.invoke(p, args...))
}

// invoke sets the context before every call: it belongs to the system's thread,
// and goroutines move between threads.
//
//go:uintptrescapes
func (c *Context) invoke(p proc, args ...uintptr) Result {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if r := c.driver.invoke(cuCtxSetCurrent, c.handle); r != 0 {
		return r
	}
	return c.driver.invoke(p, args...)
}

// SetPeerAccess turns access to peer's memory on or off.
func (c *Context) SetPeerAccess(peer *Context, on bool) error {
	const alreadyOn, alreadyOff = 704, 705
	p := cuCtxDisablePeerAccess
	if on {
		p = cuCtxEnablePeerAccess
	}
	if r := c.invoke(p, peer.handle, 0); r != alreadyOn && r != alreadyOff {
		return c.driver.check(p, r)
	}
	return nil
}
