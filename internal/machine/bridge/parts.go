package bridge

import "errors"

// Parts are the calls that give a part of a range of addresses a life of its own.
type Parts interface {
	// Reserve returns device addresses with no memory behind them, until Release.
	Reserve(size int) (ptr uint64, err error)
	Release(ptr uint64) error
	// MallocPhysical returns a handle to device memory that has no address.
	// After FreePhysical the memory lasts until it is unmapped.
	MallocPhysical(size, device int) (handle uint64, err error)
	FreePhysical(handle uint64) error
	// Map puts all of a handle's memory at reserved addresses, until Unmap. Its
	// bytes go with it. Mapping it at two places at once gives ErrAliased.
	Map(ptr uint64, size int, handle uint64) error
	Unmap(ptr uint64) error
	// SetAccess and Access say what a device may do with the mapping at ptr.
	SetAccess(ptr uint64, size, device int, access MappingAccess) error
	Access(ptr uint64, device int) (MappingAccess, error)

	// PoolAlloc and PoolFree tell the checker of a slot that a program's own
	// allocator has cut from a block.
	PoolAlloc(ptr uint64, size int) error
	PoolFree(ptr uint64) error
}

// Granule is the unit of virtual and physical memory.
const Granule = 2 << 20

// A MappingAccess is a value of aclrtMemAccessFlags.
type MappingAccess uint8

// The kinds of access.
const (
	NoAccess  MappingAccess = 0
	ReadOnly  MappingAccess = 1
	ReadWrite MappingAccess = 3
)

// ErrAliased refuses a second address for physical memory, which a card allows.
var ErrAliased = errors.New("physical memory that is mapped at two addresses at once")
