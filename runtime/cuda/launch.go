package cuda

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/ptx"
)

const (
	// blocksPerMultiprocessor is four times what one can hold at once, so that
	// uneven work evens out. Larger launches loop over i.
	blocksPerMultiprocessor = 32
	// longLaunch is the n from which even a kernel with no loop takes a while.
	longLaunch = 1 << 32
)

// A launch is a kernel that was issued, and where its record is.
type launch struct {
	tag    any
	kernel *ir.Kernel
	args   []ir.Value
	device *device
	record int // in words, from the start of the device's records
}

func (q *queue) Launch(l *backend.Launch) error {
	if l.Func != nil {
		return &backend.Error{Code: backend.CodeUnsupported, Text: "a GPU cannot run a Go function as a kernel"}
	}
	if l.N == 0 {
		return nil
	}
	if err := q.gpus.poll(l.N); err != nil {
		return err
	}
	return q.issue(func() error { return q.launch(l) })
}

func (q *queue) launch(l *backend.Launch) error {
	g, d, k := q.gpus, q.device, l.Kernel
	record, err := g.reserveRecord(d, ptx.RecordWords(k))
	if err != nil {
		return err
	}
	args := []uint64{uint64(l.N), uint64(d.launcher.control), uint64(d.launcher.recordAddress(record)), uint64(d.launcher.alarmAddress())}
	aligned := true
	for p, param := range k.Params {
		if args = append(args, uint64(l.Args[p])); param.View {
			address := addressOf(l.Views[p])
			args = append(args, uint64(address))
			aligned = aligned && int(address)%param.Elem.Size() == 0
		}
	}
	code, err := compiled(q, d.launcher.kernels, variant{k, aligned}, func() string { return ptx.Kernel(k, aligned) })
	if err != nil {
		return err
	}
	blocks := min((l.N-1)/ptx.Threads+1, int64(blocksPerMultiprocessor*d.Multiprocessors))
	if err := q.run(code, int(blocks), ptx.Threads, args...); err != nil {
		return err
	}
	issued := launch{l.Tag, k, slices.Clone(l.Args), d, record}
	g.launches = append(g.launches, issued)
	g.mayNeverEnd = g.mayNeverEnd || l.N >= longLaunch || ptx.Loops(k)
	for number, c := range k.Copies {
		if err := q.startedCopy(issued, number, l.Views[c.Dst], l.Views[c.Src]); err != nil {
			return err
		}
	}
	return nil
}

func addressOf(v backend.View) driver.Address {
	if v.Size == 0 {
		return 0
	}
	return placeOf(v.Ref).mapped()
}

// startedCopy queues a copy that the kernel may have started. A second kernel
// decides and copies, so the host does not wait, unless the views overlap.
func (q *queue) startedCopy(l launch, number int, dst, src backend.View) error {
	if src.Size == 0 || src.Size > dst.Size {
		return nil // the kernel faults before it starts a copy that does not fit
	}
	to, from := placeOf(dst.Ref), placeOf(src.Ref)
	if overlap(to, src.Size, from, src.Size) {
		if err := q.drain(); err != nil {
			return err
		}
		record, err := l.readRecord()
		if err != nil || record.Faulted() || !record.Started(number) {
			return err
		}
		return q.copy(to, from, src.Size)
	}
	code, err := compiled(q, l.device.launcher.kernels, variant{}, ptx.StartedCopy)
	if err != nil {
		return err
	}
	record := uint64(l.device.launcher.recordAddress(l.record))
	return q.run(code, ptx.Blocks(src.Size), ptx.Threads, uint64(to.mapped()), uint64(from.mapped()), uint64(src.Size),
		record, record+uint64(ptx.FlagOffset(number)))
}

func (g *gpus) Faults() []backend.Fault {
	if slices.ContainsFunc(g.devices, (*device).alarmed) {
		_ = g.collect() // an interrupt or a broken device: the next wait reports it again
	}
	faults := g.faults
	g.faults = nil
	return faults
}

// collect finishes all launches, keeps their faults, and frees their records.
func (g *gpus) collect() error {
	if err := g.drain(); err != nil {
		return err
	}
	launches := g.launches
	g.launches = nil
	for _, l := range launches {
		if !l.device.alarmed() {
			continue
		}
		record, err := l.readRecord()
		if err != nil {
			return err
		}
		if record.Faulted() {
			g.faults = append(g.faults, backend.Fault{Tag: l.tag, Err: record.Fault(l.kernel, l.args)})
		}
	}
	for _, d := range g.devices {
		if err := d.resetRecords(); err != nil {
			return err
		}
	}
	return nil
}
