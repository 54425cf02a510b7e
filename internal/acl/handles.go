package acl

import "github.com/aclsh/aclsh/runtime"

// handles gives numbers to the objects that the runtime does not know: data
// buffers, descriptors and the like. They lie above the runtime's handles and
// below its addresses, and are never reused.
type handles struct {
	last uint64
	live map[uint64]any
}

const firstHandle = 0x7000_0001

func (h *handles) add(object any) uint64 {
	if h.live == nil {
		h.live = map[uint64]any{}
	}
	h.last = max(h.last+1, firstHandle)
	h.live[h.last] = object
	return h.last
}

func (h *handles) remove(handle uint64) { delete(h.live, handle) }

// destroy is remove for a handle that the program itself ends, and may use again by mistake.
func (c *Call) destroy(handle uint64) {
	c.handles.remove(handle)
	c.reporter.Destroyed(handle)
}

// lookup returns the live object behind a handle of type t.
func lookup[T any](c *Call, t *Type, handle uint64) (T, error) {
	found, ok := c.handles.live[handle].(T)
	if !ok {
		if err := c.reporter.BadHandle(handle, t.Noun); err != nil {
			return found, err
		}
		return found, failure(runtime.ErrInvalidParam, "%#x is not a live %s", handle, t.Noun)
	}
	return found, nil
}

// object returns the live object behind argument i.
func object[T any](c *Call, i int) (T, error) { return lookup[T](c, c.Func.Params[i].Type, c.word(i)) }

// take is object for a call that destroys it.
func take[T any](c *Call, i int) (T, error) {
	found, err := object[T](c, i)
	if err == nil {
		c.destroy(c.word(i))
	}
	return found, err
}
