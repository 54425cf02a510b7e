package numpy

import (
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/object"
)

// This file tells the checker which reads of an array only move its bytes, so
// that bytes which nothing has written are reported where they are used.

func (mem memory) Copying() (done func()) { return mem.storage.ReadFor(bridge.ToCopy) }

func (mem memory) PassOn(from, to *array) {
	if to.Contiguous() || to.Fortran() {
		source := extentOf(from)
		source.Strided = !from.Contiguous() || !to.Contiguous() || from.Size() != to.Size()
		source.PassOn(extentOf(to))
	}
}

func extentOf(a *array) object.View {
	start, end := a.Extent()
	return object.View{Storage: a.Mem.(memory).storage, Offset: start, Len: end - start}
}

func readFor(a *array, purpose bridge.Purpose) (done func()) {
	return a.Mem.(memory).storage.ReadFor(purpose)
}

// unwritten turns a function that makes zeros into one whose result has no values yet.
func unwritten(makeZeros func(*call) value) func(*call) value {
	return func(c *call) value {
		made := makeZeros(c)
		if buffer, ok := made.(object.Buffer); ok && c.m.OnUnwritten != nil {
			c.m.OnUnwritten(buffer.Buffer().Storage)
		}
		return made
	}
}

func toBytes(c *call) value {
	a := c.inReadingOrder(c.input())
	defer readFor(a, bridge.ToCopy)()
	copied := c.newBytes(a.Bytes())
	source := extentOf(a)
	source.Strided = !a.Contiguous()
	source.PassOn(copied.(object.Buffer).Buffer())
	return copied
}

func unpackAll(c *call) value {
	a := c.input()
	source := extentOf(a)
	if source.Storage.Watcher != nil && a.Contiguous() {
		// Padding is known by its pattern, which one row does not show.
		source.ReadFor(bridge.ToUnpack)
		defer readFor(a, bridge.ToCopy)()
	}
	return c.toList(a)
}
