package acl

import (
	"cmp"
	"errors"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/runtime"
)

var (
	physicalType     = &Type{Kind: Handle, C: "aclrtDrvMemHandle", Noun: "physical memory handle"}
	physicalPropType = &Type{Kind: Record, C: "aclrtPhysicalMemProp", Fields: []Field{
		{"handleType", "handleType", enum("aclrtMemHandleType")}, {"allocationType", "allocationType", enum("aclrtMemAllocationType")},
		{"memAttr", "memAttr", enum("aclrtMemAttr")}, {"location", "location", locationType}, {"reserve", "reserve", uint64Type},
	}}
	accessDescType = &Type{Kind: Record, C: "aclrtMemAccessDesc", Fields: []Field{
		{"flags", "flags", enum("aclrtMemAccessFlags")}, {"location", "location", locationType},
		{"rsv", "rsv", array(uint8Type, 12)},
	}}

	mappingParam = Param{"vir_ptr", addressType, "an address that was given to map_mem"}
	noFlagsParam = Param{"flags", uint64Type, "must be 0"}
	propParam    = Param{"prop", physicalPropType, `a dict whose "location" is {"type": 1, "id": a device}; the page size has no effect here`}
)

var virtualFunctions = []Func{{
	Name: "acl.rt.reserve_mem_address", CName: "aclrtReserveMemAddress", COrder: []string{"vir_ptr", "size", "alignment", "expect_ptr", "flags"},
	Results: []Result{{"vir_ptr", addressType}},
	Params: []Param{
		allocParam, {"alignment", sizeType, "must be 0"},
		{"expect_ptr", addressType, "0, to let the runtime choose the address"}, {"flags", uint64Type, "0 or 1, which act alike"},
	},
	Doc: "Reserves device addresses with no memory behind them.",
	run: func(c *Call) (Value, error) {
		if err := c.within(3, 0, 1, runtime.ErrInvalidParam); err != nil {
			return done(err)
		}
		if c.word(2) != 0 {
			return done(unsupported("%s at an address of the program's choice", c.name()))
		}
		if c.word(1) != 0 {
			c.Report(runtime.KindPortability, "the alignment has no effect here, and the vendor's manual allows only 0", "pass 0")
		}
		return number(c.parts.Reserve(c.int(0)))
	},
}, {
	Name: "acl.rt.release_mem_address", CName: "aclrtReleaseMemAddress",
	Params: []Param{{"vir_ptr", addressType, "an address from reserve_mem_address"}},
	Doc:    "Releases reserved addresses, once all that was mapped into them has been unmapped.",
	run:    func(c *Call) (Value, error) { return done(c.parts.Release(c.word(0))) },
}, {
	Name: "acl.rt.malloc_physical", CName: "aclrtMallocPhysical", COrder: []string{"handle", "size", "prop", "flags"},
	Results: []Result{{"handle", physicalType}},
	Params:  []Param{allocParam, readOnly(propParam), noFlagsParam},
	Doc:     "Allocates device memory that has no address yet, in units of 2 MiB. It is not initialised.",
	run: func(c *Call) (Value, error) {
		device, err := c.propDevice(1)
		if err := cmp.Or(err, c.within(2, 0, 0, runtime.ErrInvalidParam)); err != nil {
			return done(err)
		}
		return number(c.parts.MallocPhysical(c.int(0), device))
	},
}, {
	Name: "acl.rt.free_physical", CName: "aclrtFreePhysical",
	Params: []Param{{"handle", physicalType, "a handle from malloc_physical"}},
	Doc:    "Frees physical memory. If it is mapped, it lasts until unmap_mem.",
	run:    func(c *Call) (Value, error) { return done(c.parts.FreePhysical(c.word(0))) },
}, {
	Name: "acl.rt.map_mem", CName: "aclrtMapMem",
	Params: []Param{
		{"vir_ptr", addressType, "a reserved address, at a multiple of 2 MiB"}, {"size", sizeType, "the size of the physical memory"},
		{"offset", sizeType, "must be 0"}, {"handle", physicalType, "a handle from malloc_physical"}, noFlagsParam,
	},
	Doc: "Puts physical memory, with the bytes that it holds, at reserved addresses. A task may run across neighbouring mappings.",
	run: func(c *Call) (Value, error) {
		if err := cmp.Or(c.within(4, 0, 0, runtime.ErrInvalidParam), c.within(2, 0, 0, runtime.ErrInvalidValue)); err != nil {
			return done(err)
		}
		err := c.parts.Map(c.word(0), c.int(1), c.word(3))
		if errors.Is(err, bridge.ErrAliased) {
			err = unsupported("%v", err)
		}
		return done(err)
	},
}, {
	Name: "acl.rt.unmap_mem", CName: "aclrtUnmapMem",
	Params: []Param{mappingParam},
	Doc:    "Undoes map_mem at once. It waits for no stream.",
	run:    func(c *Call) (Value, error) { return done(c.parts.Unmap(c.word(0))) },
}, {
	Name: "acl.rt.mem_get_allocation_granularity", CName: "aclrtMemGetAllocationGranularity",
	Results: []Result{{"granularity", sizeType}},
	Params:  []Param{propParam, {"option", enum("aclrtMemGranularityOptions"), "the least (0) or the recommended (1), which are equal"}},
	Doc:     "Returns the unit of virtual and physical memory, which is 2 MiB.",
	run: func(c *Call) (Value, error) {
		_, err := c.propDevice(0)
		return number(bridge.Granule, cmp.Or(err, c.within(1, 0, 1, runtime.ErrInvalidValue)))
	},
}, {
	CName: "aclrtMemSetAccess", COrder: []string{"vir_ptr", "size", "desc", "#desc"},
	Params: []Param{
		mappingParam, {"size", sizeType, "the size of the mapping"},
		{"desc", &Type{Kind: List, C: "aclrtMemAccessDesc *", Elem: accessDescType}, "what each device may do"},
	},
	Doc: "Says which devices may read or write a mapping. At first its own device may do both.",
	run: setAccess,
}, {
	CName:   "aclrtMemGetAccess",
	Results: []Result{{"flag", uint64Type}},
	Params:  []Param{mappingParam, {"location", locationType, "a device"}},
	Doc:     "Returns what a device may do with a mapping, as aclrtMemAccessFlags.",
	run: func(c *Call) (Value, error) {
		device, err := c.locationDevice(&c.In[1])
		if err != nil {
			return done(err)
		}
		access, err := c.parts.Access(c.word(0), device)
		return number(int(access), err)
	},
}}

// propDevice returns the device that an aclrtPhysicalMemProp names.
func (c *Call) propDevice(i int) (int, error) {
	const handleType, allocationType, location = 0, 1, 3
	prop := c.In[i].Items
	switch {
	case len(prop) == 0:
		return 0, failure(runtime.ErrInvalidParam, "prop is null")
	case prop[handleType].Word != 0 && prop[handleType].Word != 2 || prop[allocationType].Word != 0:
		return 0, failure(runtime.ErrInvalidParam, "prop's handleType must be 0 or 2, and its allocationType 0")
	}
	return c.locationDevice(&prop[location])
}

func (c *Call) locationDevice(location *Value) (int, error) {
	const id, kind, host, device, hostNUMA = 0, 1, 0, 1, 4
	switch l := location.Items; {
	case len(l) == 0 || l[kind].Null:
		return 0, failure(runtime.ErrInvalidParam, "the location is missing")
	case l[kind].Word == host || l[kind].Word == hostNUMA:
		return 0, unsupported("%s for the host's memory", c.name())
	case l[kind].Word != device:
		return 0, failure(runtime.ErrInvalidParam, "the location's type is %d, but must be ACL_MEM_LOCATION_TYPE_DEVICE (1)", l[kind].Word)
	default:
		return int(l[id].Word), nil
	}
}

func setAccess(c *Call) (Value, error) {
	const flags, location = 0, 1
	descs := c.In[2].Items
	if len(descs) == 0 {
		return done(failure(runtime.ErrInvalidParam, "the list is empty"))
	}
	// All are checked first, since a call that fails must change nothing.
	devices := make([]int, len(descs))
	for i, desc := range descs {
		var err error
		if devices[i], err = c.locationDevice(&desc.Items[location]); err == nil {
			_, err = c.parts.Access(c.word(0), devices[i])
		}
		if f := desc.Items[flags].Word; err == nil && f != 0 && f != uint64(bridge.ReadOnly) && f != uint64(bridge.ReadWrite) {
			err = failure(runtime.ErrInvalidValue, "%d is not an aclrtMemAccessFlags", f)
		}
		if err != nil {
			return done(err)
		}
	}
	for i, desc := range descs {
		if err := c.parts.SetAccess(c.word(0), c.int(1), devices[i], bridge.MappingAccess(desc.Items[flags].Word)); err != nil {
			return done(err)
		}
	}
	return done(nil)
}

var poolFunctions = []Func{{
	Name: "aclx.pool_alloc", CName: "aclxPoolAlloc",
	Params: []Param{{"ptr", addressType, "the start of the slot, inside a live block"}, allocParam},
	Doc:    "Tells the checker that the program's own allocator has handed out a slot. The slot has bounds and a life, and starts unwritten.",
	run:    func(c *Call) (Value, error) { return done(c.parts.PoolAlloc(c.word(0), c.int(1))) },
}, {
	Name: "aclx.pool_free", CName: "aclxPoolFree",
	Params: []Param{{"ptr", addressType, "an address that was given to pool_alloc"}},
	Doc:    "Tells the checker that a slot has been given back. Queued work must be done with it.",
	run:    func(c *Call) (Value, error) { return done(c.parts.PoolFree(c.word(0))) },
}}
