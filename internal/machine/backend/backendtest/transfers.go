package backendtest

import (
	"bytes"
	"fmt"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

func (b *bench) copy(q backend.Queue, dst, src block, size int) {
	b.Helper()
	b.ok(q.Copy(dst.Ref, src.Ref, int64(size)))
	copy(dst.want[:size], src.want)
}

func (b *bench) copy2D(dst, src block, dstPitch, srcPitch, width, height int) {
	b.Helper()
	b.ok(b.queue.Copy2D(dst.Ref, src.Ref, backend.Rect{
		DstPitch: int64(dstPitch), SrcPitch: int64(srcPitch), Width: int64(width), Height: int64(height),
	}))
	for row := range height {
		copy(dst.want[row*dstPitch:][:width], src.want[row*srcPitch:])
	}
}

func (b *bench) fill(q backend.Queue, dst block, value byte, size int) {
	b.Helper()
	b.ok(q.Fill(dst.Ref, value, int64(size)))
	copy(dst.want, bytes.Repeat([]byte{value}, size))
}

func (b *bench) reduce(dst, src block, size int, op simd.Op, elem dtype.Type) {
	b.Helper()
	b.ok(b.queue.Reduce(dst.Ref, src.Ref, int64(size), op, elem))
	simd.Reduce(op, elem, dst.want[:size], src.want[:size])
}

// everyKind returns a block of each kind, and last a registered one that is the
// Pageable block under another name.
func (b *bench) everyKind(size int) []block {
	var blocks []block
	for _, kind := range []backend.Kind{backend.Device, backend.Device, backend.Pinned, backend.Managed, backend.Pageable} {
		blocks = append(blocks, b.newBlock(kind, size))
	}
	pageable := blocks[len(blocks)-1]
	registered, err := b.Register(pageable.Ref, int64(size))
	b.ok(err)
	return append(blocks, block{backend.Ref{Memory: registered}, pageable.want})
}

// testTransfers queues runs of tasks between all kinds, overlapping ones too.
func testTransfers(b *bench) {
	const size = 4096
	blocks := b.everyKind(2 * size)
	pick := func() block { return blocks[b.random.IntN(len(blocks))].at(b.random.IntN(size)) }
	for round := range b.either(100, 1000) {
		for range 4 {
			switch n := 1 + b.random.IntN(size); b.random.IntN(4) {
			case 0:
				b.fill(b.queue, pick(), byte(n), n)
			case 1:
				width := 1 + n%40
				b.copy2D(pick(), pick(), width+b.random.IntN(20), width+b.random.IntN(20), width, 1+b.random.IntN(30))
			default:
				b.copy(b.queue, pick(), pick(), n)
			}
		}
		b.check(fmt.Sprint("round ", round), blocks...)
		b.copy(b.Host(0), pick(), pick(), size)
		b.compare("a blocking copy", blocks...)
	}
}

// testNeighboursAreRegistered pins ranges that share a page, as small objects of a script do.
func testNeighboursAreRegistered(b *bench) {
	host := b.newBlock(backend.Pageable, 64)
	register := func(offset int) block {
		memory, err := b.Register(host.Add(int64(offset)), 20)
		b.ok(err)
		return block{backend.Ref{Memory: memory}, host.want[offset:][:20]}
	}
	first, second := register(4), register(24)
	b.reduce(first, second, 20, simd.Sum, dtype.Int8)
	b.Free(first.Memory)
	b.reduce(second, register(4), 20, simd.Sum, dtype.Int8)
	b.check("neighbours", host)
}

// testLargeTransfers passes the sizes at which back ends work in pieces.
func testLargeTransfers(b *bench) {
	size := b.either(34, 150)<<20 + 12345
	device, host := b.newBlock(backend.Device, size), b.newBlock(backend.Pageable, size)
	b.copy(b.queue, device.at(1), host.at(2), size-9)
	b.copy(b.queue, device.at(77), device, size-100)
	b.copy(b.queue, device, device.at(5), size-100)
	b.copy2D(device, host.at(3), 1000, 1001, 999, 3000)
	b.copy2D(host, device.at(3), 1<<20, 2<<20, 1<<20-1, 3)
	b.copy2D(host.at(1<<20), device, 70, 64, 50, 50_000)
	b.check("uploads and moves", device, host)
	if b.thorough {
		b.reduce(device.at(6), device, size-101, simd.Sum, dtype.Int16)
		b.reduce(device.at(1), device.at(9), size-101, simd.Max, dtype.Int32)
	}
	b.copy(b.queue, host.at(3), device, size-3)
	b.check("a download", device, host)
}

// withSpecials returns random elements, of which many are zeros, infinities,
// NaNs, subnormals and extremes if they are read as floats.
func (b *bench) withSpecials(size int, elem dtype.Type) []byte {
	data := b.randomBytes(size)
	tops := []byte{0x00, 0x80, 0x7F, 0xFF, 0x7C, 0xFC, 0x7B, 0x3F}
	rests := []byte{0x00, 0x00, 0x80, 0xFF, 0x01}
	for i := 0; i+elem.Size() <= size; i += elem.Size() {
		if element := data[i:][:elem.Size()]; b.random.IntN(2) == 0 {
			clear(element)
			element[max(len(element)-2, 0)] = rests[b.random.IntN(len(rests))]
			element[len(element)-1] = tops[b.random.IntN(len(tops))]
		}
	}
	return data
}

func testReduce(b *bench) {
	size := b.either(6<<10, 1<<20)
	for _, elem := range simd.ReduceTypes() {
		for op := simd.Sum; op <= simd.Min; op++ {
			dst := b.blockOf(backend.Device, 0, b.withSpecials(size, elem))
			src := b.blockOf(backend.Device, 0, b.withSpecials(size, elem))
			b.reduce(dst, src, size, op, elem)
			b.check(fmt.Sprint(op, " of ", elem), dst, src)

			for round := range b.either(12, 60) {
				unit, from := elem.Size(), src
				if round%4 == 3 {
					unit = 1 // not even aligned to an element, and a ragged size
				}
				if round%3 == 2 {
					from = dst
				}
				to, at, n := unit*b.random.IntN(17), unit*b.random.IntN(17), unit*(1+b.random.IntN(1<<b.random.IntN(11)))
				copy(dst.want, b.withSpecials(5<<10, elem))
				b.ok(b.Write(dst.Ref, dst.want))
				b.reduce(dst.at(to), from.at(at), n, op, elem)
				b.check(fmt.Sprintf("%s of %s, %d bytes from %d to %d, round %d", op, elem, n, at, to, round), dst, src)
			}
			b.Free(dst.Memory)
			b.Free(src.Memory)
		}
	}
}

// testRunsOfSmallReduces queues long runs in which each reduce reads what those
// before it wrote, and ends each run in another way.
func testRunsOfSmallReduces(b *bench) {
	const half = 20 << 10
	data, result := b.newBlock(backend.Device, 2*half), b.newBlock(backend.Pinned, 2*half)
	for round := range b.either(4, 200) {
		op, elem := simd.Op(round/4%3), simd.ReduceTypes()[round%7]
		for i := range 17 + round*7%50 {
			dst, src := data.at(i%2*half+4*b.random.IntN(99)), data.at((1-i%2)*half+4*b.random.IntN(99))
			b.reduce(dst, src, 4*min(1+b.random.IntN(5000), 4096), op, elem)
		}
		switch round % 4 {
		case 0:
			b.ok(b.queue.Sync())
		case 1:
			b.syncMark(b.mark(b.queue, false))
		case 2:
			b.reduce(data, data.at(half), 64, simd.Min, dtype.Uint32)
			fallthrough
		default:
			b.copy(b.queue, result, data, 2*half)
			b.ok(b.queue.Sync())
		}
		b.compare(fmt.Sprint("round ", round), data, result)
		b.copy(b.queue, data, b.newBlock(backend.Pageable, 2*half), 2*half)
	}
}
