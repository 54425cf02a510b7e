package runtime_test

import (
	"testing"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

// Only C has the calls on access, so tests/acl/virtual.py cannot reach them.
func TestAccessToVirtualMemory(t *testing.T) {
	mapped := func(r *rig, device int) (bridge.Parts, runtime.Ptr) {
		parts := bridge.Of(r.System).Parts
		ptr := must(parts.Reserve(bridge.Granule))
		r.ok(parts.Map(ptr, bridge.Granule, must(parts.MallocPhysical(bridge.Granule, device))))
		return parts, runtime.Ptr(ptr)
	}
	play(t, []scenario{
		{name: "a peer needs access", run: func(r *rig) {
			_, ptr := mapped(r, 1)
			r.fails(r.Copy(ptr, r.dev, size), refused)
		}, kind: runtime.KindWrongDevice},
		{name: "a peer has been given it", run: func(r *rig) {
			parts, ptr := mapped(r, 1)
			r.ok(parts.SetAccess(uint64(ptr), bridge.Granule, 0, bridge.ReadWrite))
			if got := must(parts.Access(uint64(ptr), 0)); got != bridge.ReadWrite {
				r.t.Errorf("the access is %d", got)
			}
			r.ok(r.Copy(ptr, r.dev, size))
			r.holds(ptr, 1)
		}},
		{name: "read-only memory is written", run: func(r *rig) {
			parts, ptr := mapped(r, 0)
			r.ok(parts.SetAccess(uint64(ptr), bridge.Granule, 0, bridge.ReadOnly))
			r.ok(r.Copy(r.dev, ptr, size))
			r.set(ptr, 9, r.a)
		}, kind: runtime.KindInvalidPointer, words: says("a memset would write the mapping from", "which device 0 may not")},
	})
}
