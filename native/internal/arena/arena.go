//go:build linux

// Package arena is the range of real addresses that a process's blocks come from.
//
// The range is one sparse memory file, mapped twice. The program's view is closed
// except where a block lies, and carries the guards. The runtime's view is always open,
// so the runtime never faults, and never has to open a page to other threads.
//
//	arena.go          the range
//	memory_unsafe.go  raw addresses, and the program's own memory
package arena

import (
	"errors"
	"os"
	goruntime "runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/aclsh/aclsh/internal/machine/bridge"
)

const (
	preferredBase = 0x1200_0000_0000 // as in the interpreter, so that addresses repeat
	defaultSize   = 4 << 40
	emulatedSize  = 16 << 30 // an emulator keeps a record of every page that is mapped
	leastSize     = 16 << 20
	alignment     = 64 << 10 // the largest page
)

// An Arena is a bridge.AddressSpace. It is not safe for concurrent use.
type Arena struct {
	// Extent, if set, returns the object of the program's that holds an address, or one with no bytes.
	Extent func(address uint64) bridge.Borrowed
	// Unprotected is told, each time, why some memory goes without its guards.
	Unprotected func(why error)

	base, mirror uint64 // equal if there is no file
	size, page   int64
	file         int
	fileID       fileID

	mapped  []span // by address
	unswept int    // calls of Unmap since the last sweep
	stale   span   // in which those lay
}

type span struct{ start, end uint64 }

// New reserves size bytes of addresses, or as many as it can. A size of 0 means the default.
func New(size int64, unprotected func(why error)) (*Arena, error) {
	if size == 0 {
		if size = defaultSize; isEmulated() {
			size = emulatedSize
		}
	}
	a := &Arena{Unprotected: unprotected, page: int64(os.Getpagesize())}
	var noFile, err error
	for a.size = max(size, leastSize) &^ (alignment - 1); a.size >= leastSize; a.size = a.size / 2 &^ (alignment - 1) {
		a.file, noFile = newFile(a.size)
		if err = a.reserve(); err == nil {
			break
		}
		_ = unix.Close(a.file) // it may be -1
	}
	if err != nil {
		return nil, errors.Join(errors.New("cannot reserve addresses"), err)
	}
	if noFile != nil {
		unprotected(noFile)
	}
	a.fileID = identify(a.file)
	return a, nil
}

func isEmulated() bool {
	kernel, err := os.ReadFile("/proc/sys/kernel/arch")
	return err == nil && strings.HasPrefix(string(kernel), "x86") != (goruntime.GOARCH == "amd64")
}

func newFile(size int64) (int, error) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_FSIZE, &limit) == nil && limit.Cur < uint64(size) {
		return -1, errors.New("the limit on the size of files is too low") // passing it would raise SIGXFSZ
	}
	file, err := unix.MemfdCreate("aclsh", unix.MFD_CLOEXEC)
	if err != nil {
		return -1, os.NewSyscallError("memfd_create", err)
	}
	if err := unix.Ftruncate(file, size); err != nil {
		_ = unix.Close(file)
		return -1, os.NewSyscallError("ftruncate", err)
	}
	return file, nil
}

type fileID struct{ device, inode uint64 }

// identify tells the file from another that has been given its number. It returns zeros for none.
func identify(file int) fileID {
	var info unix.Stat_t
	if unix.Fstat(file, &info) != nil {
		return fileID{}
	}
	return fileID{uint64(info.Dev), info.Ino} //nolint:unconvert // it is narrower on some architectures
}

func (a *Arena) reserve() (err error) {
	if a.base, err = a.mapView(preferredBase, 0, a.size, unix.PROT_NONE, 0); err != nil {
		return err
	}
	if a.mirror = a.base; a.file < 0 {
		return nil
	}
	if a.mirror, err = a.mapView(preferredBase+2*uint64(a.size), 0, a.size, unix.PROT_READ|unix.PROT_WRITE, 0); err != nil {
		unmap(a.base, a.size)
	}
	return err
}

func (a *Arena) mapView(at, offset uint64, size int64, protection, flags int) (uint64, error) {
	if flags |= unix.MAP_NORESERVE; a.file < 0 {
		flags, offset = flags|unix.MAP_PRIVATE|unix.MAP_ANONYMOUS, 0
	} else {
		flags |= unix.MAP_SHARED
	}
	at, err := mmap(at, size, protection, flags, a.file, offset)
	if err == nil {
		_ = unix.Madvise(Bytes(at, size), unix.MADV_DONTDUMP) // a core file would be terabytes
	}
	return at, err
}

// File returns the descriptor of the memory file, or -1.
func (a *Arena) File() int { return a.file }

// Range returns the program's view.
func (a *Arena) Range() (base uint64, size int64) { return a.base, a.size }

// PageSize returns the unit of protection.
func (a *Arena) PageSize() int64 { return a.page }

// CanProtect reports whether the runtime has a view of its own.
func (a *Arena) CanProtect() bool { return a.mirror != a.base }

func (a *Arena) pages(base uint64, size int64) span {
	return span{base, base + uint64((size+a.page-1)&^(a.page-1))}
}

func (s span) bytes() []byte { return Bytes(s.start, int64(s.end-s.start)) }

// search returns the index of the first mapped span that ends after an address.
func (a *Arena) search(address uint64) int {
	i, _ := slices.BinarySearchFunc(a.mapped, address, func(s span, address uint64) int {
		if s.end <= address {
			return -1
		}
		return +1
	})
	return i
}

var errCrowded = errors.New("there are too many blocks to keep the gaps between them closed")

// isCrowded reports whether new gaps must stay open. A block and its gap are two
// mappings, and Linux allows a process about 65,000, of which the program needs some.
func (a *Arena) isCrowded() bool { return len(a.mapped) >= 16<<10 }

// Map opens the pages of a block, and returns its bytes in the runtime's view.
func (a *Arena) Map(base uint64, size int64) ([]byte, error) {
	s, at := a.pages(base, size), a.search(base)
	open := s
	if a.isCrowded() && at > 0 {
		open.start = a.mapped[at-1].end
		a.Unprotected(errCrowded)
	}
	if err := unix.Mprotect(open.bytes(), unix.PROT_READ|unix.PROT_WRITE); err != nil {
		return nil, errors.New("it has too many mappings; raise vm.max_map_count")
	}
	a.mapped = slices.Insert(a.mapped, at, s)
	return Bytes(base-a.base+a.mirror, size), nil
}

// Unmap closes the pages of a block, and gives their memory back.
func (a *Arena) Unmap(base uint64, size int64) {
	// A failure would only waste memory, or miss a finding.
	s := a.pages(base, size)
	switch offset, length := base-a.base, int64(s.end-s.start); {
	case a.file < 0:
		_ = unix.Madvise(s.bytes(), unix.MADV_DONTNEED)
	case identify(a.file) == a.fileID: // an emulator would ignore the advice below
		_ = unix.Fallocate(a.file, unix.FALLOC_FL_PUNCH_HOLE|unix.FALLOC_FL_KEEP_SIZE, int64(offset), length)
	default: // the program has closed the file
		_ = unix.Madvise(Bytes(a.mirror+offset, length), unix.MADV_REMOVE)
	}
	if a.isCrowded() {
		_ = unix.Mprotect(s.bytes(), unix.PROT_READ|unix.PROT_WRITE) // it may have had guards
	} else {
		_ = unix.Mprotect(s.bytes(), unix.PROT_NONE)
	}
	if i := a.search(base); i < len(a.mapped) {
		a.mapped = slices.Delete(a.mapped, i, i+1)
	}
	if a.unswept++; a.unswept == 1 {
		a.stale = s
	}
	a.stale = span{min(a.stale.start, s.start), max(a.stale.end, s.end)}
	if a.unswept >= max(sweepEvery, len(a.mapped)) {
		a.sweep()
	}
}

const (
	sweepEvery = 256
	tableSpan  = 2 << 20 // the least that one page table covers
)

// sweep maps the gaps between blocks afresh. Only that frees their page tables,
// which would otherwise grow for as long as addresses do.
func (a *Arena) sweep() {
	if a.unswept = 0; identify(a.file) != a.fileID {
		return
	}
	protection := unix.PROT_NONE
	if a.isCrowded() {
		protection = unix.PROT_READ | unix.PROT_WRITE
	}
	for i := a.search(a.stale.start); i <= len(a.mapped); i++ {
		gap := span{a.base, a.base + uint64(a.size)}
		if i > 0 {
			gap.start = a.mapped[i-1].end
		}
		if i < len(a.mapped) {
			gap.end = a.mapped[i].start
		}
		if gap.start >= a.stale.end {
			return
		}
		gap.end = min(gap.end, a.stale.end+tableSpan)
		if offset, size := gap.start-a.base, int64(gap.end-gap.start); size >= tableSpan {
			_, _ = a.mapView(gap.start, offset, size, protection, unix.MAP_FIXED)
			if a.CanProtect() {
				_, _ = a.mapView(a.mirror+offset, offset, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_FIXED)
			}
		}
	}
}

var protections = [...]int{
	bridge.MayWrite: unix.PROT_READ | unix.PROT_WRITE,
	bridge.MayRead:  unix.PROT_READ,
	bridge.MayNot:   unix.PROT_NONE,
}

// Protect sets what the program may do with whole pages.
func (a *Arena) Protect(start uint64, size int64, may bridge.Permission) bool {
	// The call is raw, as it is too short and too frequent for Go's scheduler to be told.
	_, _, errno := unix.RawSyscall(unix.SYS_MPROTECT, uintptr(start), uintptr(size), uintptr(protections[may]))
	if errno != 0 {
		a.Unprotected(os.NewSyscallError("mprotect", errno))
	}
	return errno == 0
}

// Open returns the address at which the runtime can use what the program has at address.
func (a *Arena) Open(address uint64) uint64 {
	if address-a.base < uint64(a.size) {
		if i := a.search(address); i < len(a.mapped) && a.mapped[i].start <= address {
			return address - a.base + a.mirror
		}
	}
	return address
}
