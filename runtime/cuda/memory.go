package cuda

import (
	"fmt"
	"runtime"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// managedMargin is the part of a device that managed memory leaves alone, for
// the driver's page tables.
const managedMargin = 256 << 20

type memory struct {
	kind    backend.Kind
	size    int64
	owner   *device         // the device that made it; nil if it is Pageable
	address driver.Address  // as devices see it; 0 if it is Pageable
	host    []byte          // nil unless the host may touch it at any time
	pinner  *runtime.Pinner // set if it is a registered range of Go memory
}

func (m *memory) Kind() backend.Kind { return m.kind }
func (m *memory) Size() int64        { return m.size }

// A place is a position in a block.
type place struct {
	*memory
	offset int64
}

func placeOf(r backend.Ref) place { return place{r.Memory.(*memory), r.Offset} }

func (p place) add(n int64) place      { return place{p.memory, p.offset + n} }
func (p place) mapped() driver.Address { return p.address.Add(p.offset) }
func (p place) bytes(n int64) []byte   { return p.host[p.offset:][:n] }
func (p place) onHost() bool           { return p.kind == backend.Pageable || p.kind == backend.Pinned }

// position is the same for two places that name the same byte, as a registered
// range and its Pageable block do.
func (p place) position() driver.Address {
	if p.onHost() {
		return driver.AddressOf(p.host).Add(p.offset)
	}
	return p.mapped()
}

func overlap(a place, aSize int64, b place, bSize int64) bool {
	return a.position() < b.position().Add(bSize) && b.position() < a.position().Add(aSize)
}

func (g *gpus) Alloc(kind backend.Kind, device int, size int64) (backend.Memory, error) {
	m := &memory{kind: kind, size: size}
	var err error
	if m.owner, err = g.device(device); err == nil {
		err = g.allocate(m)
	}
	if err != nil {
		return nil, translate(err)
	}
	g.account(m, +1)
	g.blocks[m] = struct{}{}
	return m, nil
}

func (g *gpus) allocate(m *memory) (err error) {
	if err := g.checkRoom(m); err != nil {
		return err
	}
	switch m.kind {
	case backend.Pinned:
		if m.address, err = m.owner.context.AllocPinned(m.size); err == nil {
			m.host = m.address.Bytes(m.size)
		}
	case backend.Managed:
		if m.address, err = m.owner.context.AllocManaged(m.size); err == nil && m.owner.SharesManaged {
			m.host = m.address.Bytes(m.size)
		}
	default:
		m.address, err = m.owner.context.Alloc(m.size)
	}
	return err
}

// checkRoom refuses what the driver would grant but the machine cannot bear.
// Locking all of its memory stalls it, and more managed memory than is free can
// hang a GPU. Managed pages take no room until they are touched, so all of
// them count as yet to come.
func (g *gpus) checkRoom(m *memory) error {
	if m.kind == backend.Device && g.managed == 0 {
		return nil
	}
	if err := g.settle(); err != nil {
		return err
	}
	if m.kind == backend.Pinned {
		if room := g.pinnedLimit - g.pinned; m.size > room {
			return noMemory("only %d more bytes of this machine's memory may be pinned", room)
		}
		return nil
	}
	free, _, err := m.owner.context.MemInfo()
	if room := max(free-g.managed-managedMargin, 0); err == nil && m.size > room {
		return noMemory("the GPU has %d bytes free once there is room for all managed memory", room)
	}
	return err
}

func noMemory(format string, room int64) error {
	return &backend.Error{Code: backend.CodeNoMemory, Text: fmt.Sprintf(format, room)}
}

func (g *gpus) account(m *memory, sign int64) {
	switch m.kind {
	case backend.Pinned:
		g.pinned += sign * m.size
	case backend.Managed:
		g.managed += sign * m.size
	}
}

// OffHeap returns the host memory that is pinned, which counts against a limit on memory.
func (g *gpus) OffHeap() int64 { return g.pinned }

func (g *gpus) Wrap(data []byte) backend.Memory { return wrap(data).memory }

func wrap(data []byte) place {
	return place{memory: &memory{kind: backend.Pageable, size: int64(len(data)), host: data}}
}

func (g *gpus) Register(at backend.Ref, size int64) (_ backend.Memory, err error) {
	m := &memory{kind: backend.Pinned, size: size, host: placeOf(at).bytes(size), pinner: new(runtime.Pinner)}
	if m.owner, err = g.device(backend.HostSide); err == nil {
		err = g.checkRoom(m)
	}
	if err == nil {
		m.address, err = m.owner.context.Register(driver.AddressOf(m.host), size)
	}
	if err != nil {
		return nil, translate(err)
	}
	m.pinner.Pin(&m.host[0])
	g.account(m, +1)
	g.blocks[m] = struct{}{}
	return m, nil
}

// Free waits for the GPU first, as the driver would. If that fails or is
// interrupted, the block stays until Close.
func (g *gpus) Free(block backend.Memory) {
	if m := block.(*memory); m.kind != backend.Pageable && g.drain() == nil {
		_ = g.release(m) // fails only on a broken device, which the next call reports
	}
}

func (g *gpus) release(m *memory) error {
	delete(g.blocks, m)
	g.account(m, -1)
	switch {
	case m.pinner != nil:
		defer m.pinner.Unpin()
		return m.owner.context.Unregister(driver.AddressOf(m.host))
	case m.kind == backend.Pinned:
		return m.owner.context.FreePinned(m.address)
	}
	return m.owner.context.Free(m.address)
}

func (g *gpus) MemInfo(device int) (free, total int64, ok bool) {
	if d, err := g.device(device); err == nil {
		free, total, _ = d.context.MemInfo() // a broken device has no memory to offer
	}
	return free, total, true
}

func (g *gpus) Read(dst []byte, src backend.Ref) error {
	return g.access(placeOf(src), wrap(dst), placeOf(src), int64(len(dst)))
}

func (g *gpus) Write(dst backend.Ref, src []byte) error {
	return g.access(placeOf(dst), placeOf(dst), wrap(src), int64(len(src)))
}

// access copies on the host's behalf. The block is dst or src.
func (g *gpus) access(block, dst, src place, size int64) error {
	switch {
	case size == 0:
		return nil
	case block.host != nil:
		simd.Copy(dst.bytes(size), src.bytes(size))
		return nil
	}
	return translate(block.owner.host.copy(dst, src, size))
}

func (g *gpus) Bytes(at backend.Ref, size int64) ([]byte, error) {
	if p := placeOf(at); p.host != nil || size == 0 {
		return p.bytes(size), nil
	}
	return nil, &backend.Error{Code: backend.CodeUnsupported, Text: "this GPU does not let the host use managed memory while kernels run"}
}
