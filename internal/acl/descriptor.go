package acl

import (
	"github.com/aclsh/aclsh/internal/machine/bridge"
)

// This file is what the rows on descriptors share.

// tracked is embedded in an object that leaks unless the program destroys it.
type tracked struct{ object bridge.Object }

func (t *tracked) tracking() *tracked { return t }

type trackable interface{ tracking() *tracked }

// track returns a handle of type t for a new object, which the call named destroy ends.
func (c *Call) track(o trackable, t *Type, destroy string) uint64 {
	handle := c.handles.add(o)
	o.tracking().object = c.worker.NewObject(bridge.ObjectInfo{Noun: t.Noun, Handle: handle, Destroy: destroy})
	return handle
}

// untrack ends the life of a handle from track.
func (c *Call) untrack(handle uint64) {
	if o, ok := c.handles.live[handle].(trackable); ok {
		c.worker.DestroyObject(o.tracking().object)
	}
	c.destroy(handle)
}

// method returns the code of a row whose first argument is a handle of a T.
func method[T any](run func(*Call, T) (Value, error)) func(*Call) (Value, error) {
	return func(c *Call) (Value, error) {
		o, err := object[T](c, 0)
		if err != nil {
			return done(err)
		}
		return run(c, o)
	}
}

// setter is method for a row that has no result and cannot fail otherwise.
func setter[T any](set func(*Call, T)) func(*Call) (Value, error) {
	return method(func(c *Call, o T) (Value, error) { set(c, o); return done(nil) })
}

// getter is method for a row that has no return code, and gives ifNull for a null handle.
func getter[T any](ifNull Value, get func(*Call, T) Value) func(*Call) (Value, error) {
	run := method(func(c *Call, o T) (Value, error) { return get(c, o), nil })
	return func(c *Call) (Value, error) {
		if c.word(0) == 0 {
			return ifNull, nil
		}
		return run(c)
	}
}
