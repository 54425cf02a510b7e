//go:build linux

package arena

import (
	"os"
	"runtime/debug"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/aclsh/aclsh/internal/machine/bridge"
)

// Bytes returns the memory at an address that is not Go's.
func Bytes(address uint64, size int64) []byte {
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
}

func mmap(at uint64, size int64, protection, flags, file int, offset uint64) (uint64, error) {
	got, _, errno := unix.Syscall6(unix.SYS_MMAP, uintptr(at), uintptr(size), uintptr(protection), uintptr(flags), uintptr(file), uintptr(offset))
	if errno != 0 {
		return 0, os.NewSyscallError("mmap", errno)
	}
	return uint64(got), nil
}

func unmap(at uint64, size int64) {
	_, _, _ = unix.Syscall(unix.SYS_MUNMAP, uintptr(at), uintptr(size), 0)
}

// Addresses outside these bounds are in no process, and Go would not bear a pointer to the lowest.
const (
	LowestAddress  = 4096
	highestAddress = 1 << 56
)

// Borrow returns the program's own memory at ptr, if it has any there.
func (a *Arena) Borrow(ptr uint64, size int) (memory bridge.Borrowed, ok bool) {
	if a.Extent != nil {
		if object := a.Extent(ptr); object.Bytes != nil {
			return object, true
		}
	}
	if ptr < LowestAddress || ptr > highestAddress || size > highestAddress {
		return memory, false
	}
	// A large copy is shared among threads, on which a fault could not be caught.
	const large = 1 << 20
	if start := ptr &^ uint64(a.page-1); size >= large && unix.Msync(Bytes(start, int64(ptr-start)+int64(size)), unix.MS_ASYNC) != nil {
		return memory, false
	}
	memory = bridge.Borrowed{Base: ptr, Bytes: Bytes(ptr, int64(size))}
	return memory, size == 0 || endsCanBeRead(memory.Bytes)
}

// loadEnds must stay a call, or the compiler would drop loads whose values nobody uses.
//
//go:noinline
func loadEnds(bytes []byte) byte { return bytes[0] ^ bytes[len(bytes)-1] }

func endsCanBeRead(bytes []byte) (ok bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { ok = recover() == nil }()
	loadEnds(bytes)
	return true
}
