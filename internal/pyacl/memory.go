package pyacl

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

var (
	allocParam  = param{"size", word, "bytes, above 0"}
	policyParam = param{"policy", enum, "a page policy, such as ACL_MEM_MALLOC_HUGE_FIRST (0); all act alike here"}
	configParam = param{"cfg", anything, "a dict of attributes, which have no effect here"}
	rangeParams = []param{{"dev_ptr", pointer, "the start of the range"}, {"size", word, "its length in bytes"}}
	hostParam   = param{"ptr", pointer, "host memory, as from bytes_to_ptr or numpy_to_ptr"}
)

func withHostRegister(p *product.Profile) string { return offered(p.HostRegister) }

var memoryFunctions = []function{{
	name: "acl.rt.malloc", returns: "dev_ptr, ret",
	params: []param{allocParam, policyParam},
	doc:    "Allocates memory on the current device, 64-byte aligned and not initialised. A full device gives 207001.",
	run:    malloc,
}, {
	name: "acl.rt.malloc_align32", returns: "dev_ptr, ret",
	params: []param{allocParam, policyParam},
	doc:    "Like malloc without its 32 bytes of padding.",
	run:    func(c call) (Value, error) { return number(c.rt.MallocAlign32(c.int(0))) },
}, {
	name: "acl.rt.malloc_cached", returns: "dev_ptr, ret",
	params: []param{allocParam, policyParam},
	doc:    "The same as malloc.",
	run:    malloc,
}, {
	name: "acl.rt.malloc_with_cfg", returns: "dev_ptr, ret",
	params: []param{allocParam, policyParam, configParam},
	doc:    "Like malloc with a dict of attributes.",
	run: func(c call) (Value, error) {
		if err := c.checkDict(2); err != nil {
			return nil, err
		}
		return malloc(c)
	},
}, {
	name: "acl.rt.free", returns: "ret",
	params: []param{{"dev_ptr", pointer, "an address from malloc or aclx.malloc_managed"}},
	doc:    "Frees device memory at once. It waits for no stream.",
	run:    func(c call) (Value, error) { return nil, c.sys.Free(c.ptr(0)) },
}, {
	name: "acl.rt.malloc_host", returns: "host_ptr, ret",
	params: []param{allocParam},
	doc:    "Allocates pinned host memory, not initialised. Queued copies need it to be truly asynchronous.",
	run:    mallocHost,
}, {
	name: "acl.rt.malloc_host_with_cfg", returns: "host_ptr, ret",
	params: []param{allocParam, configParam},
	doc:    "Like malloc_host with a dict of attributes.",
	run: func(c call) (Value, error) {
		if err := c.checkDict(1); err != nil {
			return nil, err
		}
		return mallocHost(c)
	},
}, {
	name: "acl.rt.free_host", returns: "ret",
	params: []param{{"host_ptr", pointer, "an address from malloc_host"}},
	doc:    "Frees pinned host memory at once. It waits for no stream.",
	run:    func(c call) (Value, error) { return nil, c.sys.FreeHost(c.ptr(0)) },
}, {
	name: "acl.media.dvpp_malloc", returns: "dev_ptr, ret",
	params: []param{allocParam},
	doc:    "Allocates device memory for media work. It is used like any other.",
	run:    func(c call) (Value, error) { return number(c.rt.DvppMalloc(c.int(0))) },
}, {
	name: "acl.media.dvpp_free", returns: "ret",
	params: []param{{"dev_ptr", pointer, "an address from dvpp_malloc"}},
	doc:    "Frees memory from dvpp_malloc.",
	run:    func(c call) (Value, error) { return nil, c.rt.DvppFree(c.words[0]) },
}, {
	name: "acl.rt.get_mem_info", returns: "free, total, ret", collects: true, onlyCounts: true,
	params: []param{{"attr", enum, "an aclrtMemAttr, such as ACL_HBM_MEM (1); a device has one pool here"}},
	doc:    "Returns the free and the total bytes of the current device.",
	run: func(c call) (Value, error) {
		const lastAttr = 17
		free, total, err := c.sys.MemInfo()
		return Tuple{integer(free), integer(total)}, cmp.Or(c.within(0, 0, lastAttr, errMemoryType), err)
	},
}, {
	name: "acl.rt.mem_flush", returns: "ret",
	params: rangeParams, doc: coherentDoc, run: checkRange,
}, {
	name: "acl.rt.mem_invalidate", returns: "ret",
	params: rangeParams, doc: coherentDoc, run: checkRange,
}, {
	name: "acl.rt.pointer_get_attributes", returns: "attr_dict, ret",
	params: []param{{"ptr", pointer, "any address inside a block"}},
	doc:    "Says where memory lives: attr_dict[\"location\"] holds the device's \"id\" and an ACL_MEM_LOCATION_TYPE as \"type\".",
	failed: object.None,
	run:    pointerAttributes,
}, {
	name: "acl.rt.host_register", returns: "dev_ptr, ret",
	params:  []param{hostParam, allocParam, {"type", enum, "ACL_HOST_REGISTER_MAPPED (0)"}},
	doc:     "Pins host memory, and returns the address at which devices reach it.",
	support: withHostRegister,
	run: func(c call) (Value, error) {
		if err := c.checkRegisterFlags(0); err != nil {
			return nil, err
		}
		return number(c.sys.HostRegister(c.ptr(0), c.int(1)))
	},
}, {
	name: "acl.rt.host_register_v2", returns: "ret",
	params:  []param{hostParam, allocParam, {"flag", unsigned, "ACL_HOST_REG_MAPPED, ACL_HOST_REG_PINNED or both"}},
	doc:     "Pins and maps host memory. host_get_device_pointer gives its address for devices.",
	support: withHostRegister,
	run: func(c call) (Value, error) {
		const mapped, pinned = 2, 1 << 28
		if err := c.checkRegisterFlags(mapped | pinned); err != nil {
			return nil, err
		}
		_, err := c.sys.HostRegister(c.ptr(0), c.int(1))
		return nil, err
	},
}, {
	name: "acl.rt.host_get_device_pointer", returns: "dev_ptr, ret",
	params: []param{{"host_ptr", pointer, "memory from malloc_host, or registered memory"}, {"flag", unsigned, "must be 0"}},
	doc:    "Returns the address at which devices reach pinned host memory, with no copy.",
	run: func(c call) (Value, error) {
		if err := c.within(1, 0, 0, runtime.ErrInvalidParam); err != nil {
			return nil, err
		}
		return number(c.sys.HostDevicePointer(c.ptr(0)))
	},
}, {
	name: "acl.rt.host_unregister", returns: "ret",
	params:  []param{{"ptr", pointer, "the host address that was registered"}},
	doc:     "Undoes host_register. It waits for no stream.",
	support: withHostRegister,
	run:     func(c call) (Value, error) { return nil, c.sys.HostUnregister(c.ptr(0)) },
}}

func malloc(c call) (Value, error)     { return number(c.sys.Malloc(c.int(0))) }
func mallocHost(c call) (Value, error) { return number(c.sys.MallocHost(c.int(0))) }

const coherentDoc = "Checks the range and does no more, since memory is coherent in aclsh."

func checkRange(c call) (Value, error) {
	if c.words[0] == 0 || c.words[1] == 0 {
		return nil, failure(runtime.ErrInvalidParam, "neither dev_ptr nor size may be 0")
	}
	return nil, c.rt.Check(c.words[0], c.int(1))
}

// checkRegisterFlags refuses unknown bits, and stops at those that aclsh would have to ignore.
func (c *call) checkRegisterFlags(known uint64) error {
	const ioMemory, readOnly = 4, 8
	switch extra := c.words[2] &^ known; {
	case extra&^(ioMemory|readOnly) != 0:
		return failure(runtime.ErrInvalidParam, "%s %d does not exist", c.f.params[2].name, c.int(2))
	case extra != 0:
		return object.Unsupported("%s of I/O memory or read-only memory", c.f.name)
	}
	return nil
}

func pointerAttributes(c call) (Value, error) {
	const host, device, unregistered, managed = 0, 1, 2, 3
	const smallPage, hugePage = 4 << 10, 2 << 20
	attrs, err := c.sys.PointerAttributes(c.ptr(0))
	if err != nil {
		return nil, err
	}
	where, page := host, smallPage
	switch attrs.Kind {
	case runtime.Pageable:
		where = unregistered
	case runtime.Managed:
		where = managed
	case runtime.Device:
		if where = device; attrs.Size > hugePage/2 {
			page = hugePage
		}
	}
	location, err := c.dict(entry{"id", integer(max(attrs.Device, 0))}, entry{"type", integer(where)})
	if err != nil {
		return nil, err
	}
	zero := integer(0)
	return c.dict(entry{"location", location}, entry{"page_size", integer(page)}, entry{"rsv", c.list([]Value{zero, zero, zero, zero})})
}
