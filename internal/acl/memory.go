package acl

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

var (
	allocParam  = Param{"size", sizeType, "bytes, above 0"}
	policyParam = Param{"policy", enum("aclrtMemMallocPolicy"), "a page policy, such as ACL_MEM_MALLOC_HUGE_FIRST (0); all act alike here"}
	configParam = Param{"cfg", mallocConfigType, "a dict of attributes, which have no effect here"}
	rangeParams = []Param{{"dev_ptr", addressType, "the start of the range"}, {"size", sizeType, "its length in bytes"}}
	hostParam   = Param{"ptr", addressType, "host memory, at a multiple of 4096"}
)

var (
	mallocConfigType = &Type{Kind: Record, C: "aclrtMallocConfig"}
	locationType     = &Type{Kind: Record, C: "aclrtMemLocation", Fields: []Field{
		{"id", "id", uint32Type}, {"type", "type", enum("aclrtMemLocationType")},
	}}
	pointerAttributesType = &Type{Kind: Record, C: "aclrtPtrAttributes", Fields: []Field{
		{"location", "location", locationType}, {"page_size", "pageSize", uint32Type}, {"rsv", "rsv", array(uint32Type, 4)},
	}}
)

func withHostRegister(p *product.Profile) string {
	if !p.HostRegister {
		return no
	}
	return notOnEarlyChips(p)
}

var memoryFunctions = []Func{{
	Name: "acl.rt.malloc", CName: "aclrtMalloc", COrder: []string{"dev_ptr", "size", "policy"},
	Results: []Result{{"dev_ptr", addressType}},
	Params:  []Param{allocParam, policyParam},
	Doc:     "Allocates memory on the current device, 64-byte aligned and not initialised. A full device gives 207001.",
	run:     malloc,
}, {
	Name: "acl.rt.malloc_align32", CName: "aclrtMallocAlign32", COrder: []string{"dev_ptr", "size", "policy"},
	Results: []Result{{"dev_ptr", addressType}},
	Params:  []Param{allocParam, policyParam},
	Doc:     "Like malloc without its 32 bytes of padding.",
	run:     func(c *Call) (Value, error) { return number(c.calls.MallocAlign32(c.int(0))) },
}, {
	Name: "acl.rt.malloc_cached", CName: "aclrtMallocCached", COrder: []string{"dev_ptr", "size", "policy"},
	Results: []Result{{"dev_ptr", addressType}},
	Params:  []Param{allocParam, policyParam},
	Doc:     "The same as malloc.",
	run:     malloc,
}, {
	Name: "acl.rt.malloc_with_cfg", CName: "aclrtMallocWithCfg", COrder: []string{"dev_ptr", "size", "policy", "cfg"},
	Results: []Result{{"dev_ptr", addressType}},
	Params:  []Param{allocParam, policyParam, configParam},
	Doc:     "Like malloc with a dict of attributes.",
	run:     malloc,
}, {
	Name: "acl.rt.free", CName: "aclrtFree",
	Params: []Param{{"dev_ptr", addressType, "an address from malloc or aclx.malloc_managed"}},
	Doc:    "Frees device memory at once. It waits for no stream.",
	run:    func(c *Call) (Value, error) { return done(c.sys.Free(c.ptr(0))) },
}, {
	Name: "acl.rt.malloc_host", CName: "aclrtMallocHost", COrder: []string{"host_ptr", "size"},
	Results: []Result{{"host_ptr", addressType}},
	Params:  []Param{allocParam},
	Doc:     "Allocates pinned host memory, not initialised. Queued copies need it to be truly asynchronous.",
	run:     mallocHost,
}, {
	Name: "acl.rt.malloc_host_with_cfg", CName: "aclrtMallocHostWithCfg", COrder: []string{"host_ptr", "size", "cfg"},
	Results: []Result{{"host_ptr", addressType}},
	Params:  []Param{allocParam, configParam},
	Doc:     "Like malloc_host with a dict of attributes.",
	run:     mallocHost,
}, {
	Name: "acl.rt.free_host", CName: "aclrtFreeHost",
	Params: []Param{{"host_ptr", addressType, "an address from malloc_host"}},
	Doc:    "Frees pinned host memory at once. It waits for no stream.",
	run:    func(c *Call) (Value, error) { return done(c.sys.FreeHost(c.ptr(0))) },
}, {
	Name: "acl.media.dvpp_malloc", CName: "acldvppMalloc", COrder: []string{"dev_ptr", "size"},
	Results: []Result{{"dev_ptr", addressType}},
	Params:  []Param{allocParam},
	Doc:     "Allocates device memory for media work. It is used like any other.",
	run:     func(c *Call) (Value, error) { return number(c.calls.DvppMalloc(c.int(0))) },
}, {
	Name: "acl.media.dvpp_free", CName: "acldvppFree",
	Params: []Param{{"dev_ptr", addressType, "an address from dvpp_malloc"}},
	Doc:    "Frees memory from dvpp_malloc.",
	run:    func(c *Call) (Value, error) { return done(c.calls.DvppFree(c.word(0))) },
}, {
	Name: "acl.rt.get_mem_info", CName: "aclrtGetMemInfo",
	Results: []Result{{"free", sizeType}, {"total", sizeType}},
	Params:  []Param{{"attr", enum("aclrtMemAttr"), "an aclrtMemAttr, such as ACL_HBM_MEM (1); a device has one pool here"}},
	Doc:     "Returns the free and the total bytes of the current device.",
	run: func(c *Call) (Value, error) {
		const lastAttr = 17
		free, total, err := c.sys.MemInfo()
		return list(integer(free), integer(total)), cmp.Or(c.within(0, 0, lastAttr, errMemoryType), err)
	},
}, {
	Name: "acl.rt.mem_flush", CName: "aclrtMemFlush",
	Params: rangeParams, Doc: coherentDoc, run: checkRange,
}, {
	Name: "acl.rt.mem_invalidate", CName: "aclrtMemInvalidate",
	Params: rangeParams, Doc: coherentDoc, run: checkRange,
}, {
	Name: "acl.rt.pointer_get_attributes", CName: "aclrtPointerGetAttributes",
	Results: []Result{{"attr_dict", pointerAttributesType}},
	Params:  []Param{{"ptr", sourceType, "any address inside a block"}},
	Doc:     "Says where memory lives: attr_dict[\"location\"] holds the device's \"id\" and an ACL_MEM_LOCATION_TYPE as \"type\".",
	run:     pointerAttributes,
}, {
	Name: "acl.rt.host_register", CName: "aclrtHostRegister",
	Results: []Result{{"dev_ptr", addressType}},
	Params:  []Param{hostParam, allocParam, {"type", enum("aclrtHostRegisterType"), "ACL_HOST_REGISTER_MAPPED (0)"}},
	Doc:     "Pins host memory, and returns the address at which devices reach it.",
	support: withHostRegister,
	run: func(c *Call) (Value, error) {
		if err := c.checkRegisterFlags(0, runtime.ErrUnsupported); err != nil {
			return done(err)
		}
		return number(c.sys.HostRegister(c.ptr(0), c.int(1)))
	},
}, {
	Name: "acl.rt.host_register_v2", CName: "aclrtHostRegisterV2",
	Params:  []Param{hostParam, allocParam, {"flag", uint32Type, "ACL_HOST_REG_MAPPED, ACL_HOST_REG_PINNED or both"}},
	Doc:     "Pins and maps host memory. host_get_device_pointer gives its address for devices.",
	support: withHostRegister,
	run: func(c *Call) (Value, error) {
		const mapped, pinned = 2, 1 << 28
		if c.word(2) == 0 && c.profile.IsAscend() {
			return done(advise(failure(runtime.ErrInvalidValue, "the flag is 0"), "pass ACL_HOST_REG_MAPPED, ACL_HOST_REG_PINNED or both"))
		}
		if err := c.checkRegisterFlags(mapped|pinned, runtime.ErrInvalidValue); err != nil {
			return done(err)
		}
		_, err := c.sys.HostRegister(c.ptr(0), c.int(1))
		return done(err)
	},
}, {
	Name: "acl.rt.host_get_device_pointer", CName: "aclrtHostGetDevicePointer", COrder: []string{"host_ptr", "dev_ptr", "flag"},
	Results: []Result{{"dev_ptr", addressType}},
	Params:  []Param{{"host_ptr", addressType, "registered memory; on NVIDIA products also any from malloc_host"}, {"flag", uint32Type, "must be 0"}},
	Doc:     "Returns the address at which kernels reach registered host memory, with no copy.",
	run: func(c *Call) (Value, error) {
		if err := c.within(1, 0, 0, runtime.ErrInvalidParam); err != nil {
			return done(err)
		}
		return number(c.sys.HostDevicePointer(c.ptr(0)))
	},
}, {
	Name: "acl.rt.host_unregister", CName: "aclrtHostUnregister",
	Params:  []Param{{"ptr", addressType, "the host address that was registered"}},
	Doc:     "Undoes host_register. It waits for no stream.",
	support: withHostRegister,
	run:     func(c *Call) (Value, error) { return done(c.sys.HostUnregister(c.ptr(0))) },
}}

func malloc(c *Call) (Value, error)     { return number(c.sys.Malloc(c.int(0))) }
func mallocHost(c *Call) (Value, error) { return number(c.sys.MallocHost(c.int(0))) }

const coherentDoc = "Checks the range and does no more, since memory is coherent in aclsh."

func checkRange(c *Call) (Value, error) {
	if c.word(0) == 0 || c.word(1) == 0 {
		return done(failure(runtime.ErrInvalidParam, "neither dev_ptr nor size may be 0"))
	}
	return done(c.memory.Check(c.word(0), c.int(1)))
}

// checkRegisterFlags refuses unknown bits, and stops at those that aclsh would have to ignore.
func (c *Call) checkRegisterFlags(known uint64, code runtime.Code) error {
	if !c.profile.IsAscend() {
		code = runtime.ErrInvalidParam
	}
	const ioMemory, readOnly = 4, 8
	switch extra := c.word(2) &^ known; {
	case extra&^(ioMemory|readOnly) != 0:
		return failure(code, "%s %d does not exist", c.Func.Params[2].Name, c.int(2))
	case extra != 0:
		return unsupported("%s of I/O memory or read-only memory", c.name())
	}
	return nil
}

func pointerAttributes(c *Call) (Value, error) {
	const host, device, unregistered, managed = 0, 1, 2, 3
	const smallPage, hugePage = 4 << 10, 2 << 20
	attrs, err := c.sys.PointerAttributes(c.ptr(0))
	if err != nil {
		return done(err)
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
	zero := integer(0)
	return list(list(integer(max(attrs.Device, 0)), integer(where)), integer(page), list(zero, zero, zero, zero)), nil
}
