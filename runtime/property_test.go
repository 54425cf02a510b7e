package runtime_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/backend/cpu"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

// eagerCPU makes the runtime issue every task as early as it can, as for a GPU.
type eagerCPU struct{ backend.Backend }

func (eagerCPU) Info() backend.Info { return backend.Info{Name: "eager", Eager: true} }

func eager() runtime.Backend { return eagerCPU{cpu.New(0)} }

const bufferSize = 12

type buffer struct {
	id     int
	ptr    runtime.Ptr
	kind   runtime.MemoryKind
	mapped runtime.Ptr // the other address of pinned memory
}

// A program makes random calls on a System, and tells the oracle of each.
type program struct {
	*runtime.System
	oracle
	t    *testing.T
	rng  *rand.Rand
	line int
	unit int // the bytes of a cell
	log  []string
	seen map[int][]byte

	findings     []runtime.Finding
	callbackLine int // of the callback that is running, if any

	streams  []runtime.Stream
	buffers  []buffer
	served   map[int]bool // the streams that have had a callback
	made     int
	events   []runtime.Event
	records  map[runtime.Event]*node
	halfDone []func(stream int) // the other half of each notify or flag
}

func newProgram(t *testing.T, seed uint64, unit int, config runtime.Config) *program {
	config.Product = "h200" // which allows every route for a copy, and every mapping
	config.MaxFindings = 1000
	p := &program{System: must(runtime.New(config)), t: t, unit: unit, rng: rand.New(rand.NewPCG(seed, 1))}
	p.tails, p.seen, p.records = make(map[int]*node), make(map[int][]byte), make(map[runtime.Event]*node)
	p.hosts, p.log = make(map[int]*node), []string{fmt.Sprint("seed ", seed)}
	rt := bridge.Of(p.System)
	rt.Wiring.SetCaller(&bridge.Caller{Site: func() site.ID {
		return rt.Wiring.Sites().Intern(0, site.Frame{File: "random.py", Line: cmp.Or(p.callbackLine, p.line)})
	}})
	p.streams = []runtime.Stream{runtime.DefaultStream}
	for range 1 + p.rng.IntN(4) {
		p.streams = append(p.streams, must(p.CreateStream()))
	}
	p.events = []runtime.Event{must(p.CreateEvent()), must(p.CreateEventEx(runtime.EventSync))}
	for _, kind := range []runtime.MemoryKind{runtime.Device, runtime.Device, runtime.Device, runtime.Pinned, runtime.Pageable} {
		p.buffers = append(p.buffers, p.allocate(kind))
	}
	return p
}

func (p *program) step(format string, args ...any) {
	p.line++
	p.log = append(p.log, fmt.Sprintf("%3d t%d: ", p.line, p.thread)+fmt.Sprintf(format, args...))
}

func (p *program) ok(err error) {
	if err != nil {
		p.t.Fatalf("%v\n%s", err, strings.Join(p.log, "\n"))
	}
}

func (p *program) allocate(kind runtime.MemoryKind) buffer {
	p.made++
	b := buffer{id: p.made, kind: kind}
	switch kind {
	case runtime.Device:
		b.ptr = must(p.Malloc(bufferSize * p.unit))
	case runtime.Pinned:
		b.ptr = must(p.MallocHost(bufferSize * p.unit))
		b.mapped = must(p.HostDevicePointer(b.ptr))
	default:
		b.ptr = p.Wrap(make([]byte, bufferSize*p.unit))
	}
	if kind == runtime.Pageable || p.rng.IntN(8) > 0 {
		p.step("initialise b%d", b.id)
		p.store(b.ptr, byte(b.id), bufferSize)
		p.call(p.line, effect{kind: fills, value: byte(b.id), writes: cells(b, 0, bufferSize, bufferSize, 1)})
	}
	return b
}

// store sets n cells from the host. Plain stores are how threads may talk to each
// other, and never race among themselves, so a program with threads uses a call.
func (p *program) store(ptr runtime.Ptr, value byte, n int) {
	if p.unit == 1 {
		p.ok(p.Write(ptr, bytes.Repeat([]byte{value}, n)))
	} else {
		p.ok(p.Memset(ptr, n*p.unit, value, n*p.unit))
	}
}

// load returns the first byte of each of n cells.
func (p *program) load(ptr runtime.Ptr, n int) (firsts []byte) {
	data := make([]byte, n*p.unit)
	p.ok(p.Read(data, ptr))
	for cell := range slices.Chunk(data, p.unit) {
		firsts = append(firsts, cell[0])
	}
	return firsts
}

func cells(b buffer, offset, width, pitch, height int) (list []cell) {
	for row := range height {
		for i := range width {
			list = append(list, cell{b.id, offset + row*pitch + i})
		}
	}
	return list
}

// part picks some bytes of a buffer, by either of its addresses.
func (p *program) part(b buffer, width, pitch, height int) (runtime.Ptr, []cell) {
	offset, base := p.rng.IntN(bufferSize-(height-1)*pitch-width+1), b.ptr
	if b.mapped != 0 && p.rng.IntN(2) == 0 {
		base = b.mapped
	}
	return base + runtime.Ptr(offset*p.unit), cells(b, offset, width, pitch, height)
}

// wait follows a call that waited for some tasks, and reports whether it ended.
func (p *program) wait(err error, tasks ...*node) bool {
	if slices.ContainsFunc(tasks, stuck) != errors.Is(err, runtime.ErrDeadlock) {
		p.ok(fmt.Errorf("the oracle disagrees about a deadlock; the wait gave %w", err))
	}
	if errors.Is(err, runtime.ErrDeadlock) {
		return false
	}
	if !errors.Is(err, runtime.ErrTransferFault) && !errors.Is(err, runtime.ErrKernelFault) { // which follows an early free
		p.ok(err)
	}
	p.call(p.line, effect{}, tasks...)
	return true
}

func (p *program) copy(stream int) {
	dev, other := p.rng.IntN(3), p.rng.IntN(len(p.buffers))
	if dev == other {
		return
	}
	to, from := p.buffers[dev], p.buffers[other]
	if p.rng.IntN(2) == 0 {
		to, from = from, to
	}
	r := runtime.Rect{Width: 1 + p.rng.IntN(3), Height: 1 + p.rng.IntN(3)}
	r.DstPitch, r.SrcPitch = r.Width+p.rng.IntN(2), r.Width+p.rng.IntN(2)
	dst, writes := p.part(to, r.Width, r.DstPitch, r.Height)
	src, reads := p.part(from, r.Width, r.SrcPitch, r.Height)
	e := effect{kind: copies, reads: reads, writes: writes}
	r.Width, r.DstPitch, r.SrcPitch = r.Width*p.unit, r.DstPitch*p.unit, r.SrcPitch*p.unit
	if p.rng.IntN(6) == 0 {
		p.step("blocking copy %v <- %v", writes, reads)
		p.ok(p.Memcpy2D(dst, src, r, runtime.AnyDirection))
		p.call(p.line, e)
		return
	}
	if p.buffers[other].kind == runtime.Pageable && p.wouldHang(p.tails[stream]) {
		return
	}
	p.step("s%d: copy %v <- %v", stream, writes, reads)
	var err error
	if r.Height == 1 {
		err = p.CopyAsync(dst, src, r.Width, p.streams[stream])
	} else {
		err = p.Memcpy2DAsync(dst, src, r, runtime.AnyDirection, p.streams[stream])
	}
	if p.buffers[other].kind != runtime.Pageable {
		p.ok(err)
		p.queue(p.line, stream, e)
	} else if p.wait(err, p.tails[stream]) {
		p.call(p.line, e)
		p.tails[stream] = p.hosts[p.thread]
	}
}

func (p *program) fill(stream int) {
	n, value := 1+p.rng.IntN(5), byte(p.rng.Uint32())
	dst, writes := p.part(p.buffers[p.rng.IntN(4)], n, n, 1)
	p.step("s%d: memset %v", stream, writes)
	p.ok(p.MemsetAsync(dst, n*p.unit, value, n*p.unit, p.streams[stream]))
	p.queue(p.line, stream, effect{kind: fills, value: value, writes: writes})
}

func (p *program) reduce(stream int) {
	n, to := 1+p.rng.IntN(4), p.rng.IntN(3)
	dst, writes := p.part(p.buffers[to], n, n, 1)
	src, reads := p.part(p.buffers[(to+1+p.rng.IntN(2))%3], n, n, 1)
	p.step("s%d: reduce %v += %v", stream, writes, reads)
	p.ok(p.ReduceAsync(dst, src, n*p.unit, runtime.Sum, runtime.Int8, p.streams[stream]))
	p.queue(p.line, stream, effect{kind: adds, reads: reads, writes: writes})
}

func (p *program) kernel(stream int) {
	n, to := 1+p.rng.IntN(4), p.rng.IntN(3)
	dst, writes := p.part(p.buffers[to], n, n, 1)
	src, reads := p.part(p.buffers[(to+1+p.rng.IntN(2))%3], n, n, 1)
	p.step("s%d: kernel %v += %v", stream, writes, reads)
	add := &ir.Kernel{
		Name: "add",
		Params: []ir.Param{
			{Name: "dst", View: true, Elem: dtype.Uint8, Reads: true, Writes: true, Consumes: true},
			{Name: "src", View: true, Elem: dtype.Uint8, Reads: true, Consumes: true},
		},
		Regs: make([]ir.Register, 5),
		Code: []ir.Instr{
			{Op: ir.Load, Dst: 3, Arg: 0}, {Op: ir.Load, Dst: 4, Arg: 1}, {Op: ir.Add, Dst: 3, A: 3, B: 4}, {Op: ir.Store, A: 3, Arg: 0}, {Op: ir.Return},
		},
		Places: make([]site.Frame, 1),
	}
	views := []bridge.Arg{{Ptr: uint64(dst), Len: n * p.unit}, {Ptr: uint64(src), Len: n * p.unit}}
	p.ok(bridge.Of(p.System).Calls.Launch(add, n*p.unit, views, uint64(p.streams[stream])))
	p.queue(p.line, stream, effect{kind: adds, reads: reads, writes: writes})
}

// wouldHang reports whether a program with threads must leave out a wait for
// some tasks. Only the main thread would be told of the deadlock.
func (p *program) wouldHang(tasks ...*node) bool {
	return p.unit > 1 && slices.ContainsFunc(tasks, stuck)
}

func (p *program) hostAccess(int) {
	n := 1 + p.rng.IntN(4)
	ptr, touched := p.part(p.buffers[p.rng.IntN(len(p.buffers))], n, n, 1)
	if p.rng.IntN(2) == 0 {
		p.read(ptr, touched)
		return
	}
	p.step("write %v", touched)
	p.store(ptr, byte(p.line), n)
	p.call(p.line, effect{kind: fills, value: byte(p.line), writes: touched})
}

func (p *program) read(ptr runtime.Ptr, reads []cell) {
	p.step("read %v", reads)
	p.seen[p.line] = p.load(ptr, len(reads))
	p.call(p.line, effect{kind: observes, reads: reads})
}

func (p *program) free(int) {
	b := &p.buffers[p.rng.IntN(4)]
	p.step("free b%d", b.id)
	if b.kind == runtime.Pinned {
		p.ok(p.FreeHost(b.ptr))
	} else {
		p.ok(p.Free(b.ptr))
	}
	p.call(p.line, effect{kind: frees, frees: b.id})
	*b = p.allocate(b.kind)
}

func (p *program) event(stream int) {
	i := p.rng.IntN(len(p.events))
	e := p.events[i]
	switch record, choice := p.records[e], p.rng.IntN(6); {
	case record == nil || choice < 2:
		p.step("s%d: record e%d", stream, i)
		p.ok(p.RecordEvent(e, p.streams[stream]))
		p.records[e] = p.queue(p.line, stream, effect{})
	case choice < 5:
		p.step("s%d: wait e%d", stream, i)
		p.ok(p.StreamWaitEvent(p.streams[stream], e))
		p.queue(p.line, stream, effect{}, record)
	case !p.wouldHang(record):
		p.step("synchronize e%d", i)
		p.wait(p.SynchronizeEvent(e), record)
	}
}

// signal queues the record or the wait of a new notify or flag event, or the
// other half of an earlier one.
func (p *program) signal(stream int) {
	if n := len(p.halfDone); n > 0 && p.rng.IntN(3) > 0 {
		i := p.rng.IntN(n)
		p.halfDone[i](stream)
		p.halfDone = slices.Delete(p.halfDone, i, i+1)
		return
	}
	var record, wait func(runtime.Stream) error
	if p.rng.IntN(2) == 0 {
		n := must(p.CreateNotify())
		record = func(s runtime.Stream) error { return p.RecordNotify(n, s) }
		wait = func(s runtime.Stream) error { return p.WaitNotify(n, s, 0) }
	} else {
		e := must(p.CreateEventWithFlags(runtime.EventSync))
		record = func(s runtime.Stream) error { return p.RecordEvent(e, s) }
		wait = func(s runtime.Stream) error { return p.StreamWaitEvent(s, e) }
	}
	l, name := new(latch), p.line
	halves := []func(int){
		func(stream int) {
			p.step("s%d: record signal %d", stream, name)
			p.ok(record(p.streams[stream]))
			l.record = p.queue(p.line, stream, effect{})
		},
		func(stream int) {
			p.step("s%d: wait signal %d", stream, name)
			p.ok(wait(p.streams[stream]))
			p.queue(p.line, stream, effect{}).awaits = l
		},
	}
	first := p.rng.IntN(2)
	halves[first](stream)
	p.halfDone = append(p.halfDone, halves[1-first])
}

func (p *program) synchronize(stream int) {
	if p.wouldHang(p.tails[stream]) {
		return
	}
	switch tail := p.tails[stream]; p.rng.IntN(6) {
	case 0:
		p.synchronizeAll()
	case 1:
		p.step("poll s%d", stream)
		done, err := p.QueryStream(p.streams[stream])
		for p.unit > 1 && !done && err == nil { // how many polls it takes is up to the other threads
			done, err = p.QueryStream(p.streams[stream])
		}
		if done || err != nil {
			p.wait(err, tail)
		}
	case 2:
		if stream > 0 && !p.served[stream] {
			p.step("destroy s%d", stream)
			if p.wait(p.DestroyStream(p.streams[stream]), tail) {
				p.tails[-p.line] = tail // which a wait for the device still covers
				p.streams[stream], p.tails[stream] = must(p.CreateStream()), nil
			}
		}
	default:
		p.step("synchronize s%d", stream)
		p.wait(p.SynchronizeStream(p.streams[stream]), tail)
	}
}

func (p *program) synchronizeAll() {
	if p.wouldHang(slices.Collect(maps.Values(p.tails))...) {
		return
	}
	p.step("synchronize the device")
	p.wait(p.SynchronizeDevice(), slices.Collect(maps.Values(p.tails))...)
}

func (p *program) run() {
	work := []func(int){p.copy, p.copy, p.copy, p.fill, p.fill, p.reduce, p.kernel, p.hostAccess, p.hostAccess}
	order := []func(int){p.event, p.event, p.event, p.signal, p.signal, p.synchronize}
	care := 0.3 + 0.5*p.rng.Float64()
	for range 5 + p.rng.IntN(45) {
		switch stream := p.rng.IntN(len(p.streams)); {
		case p.rng.IntN(50) == 0:
			p.free(stream)
		case p.rng.Float64() < care:
			order[p.rng.IntN(len(order))](stream)
		default:
			work[p.rng.IntN(len(work))](stream)
		}
	}
	for _, half := range p.halfDone {
		half(p.rng.IntN(len(p.streams)))
	}
	p.synchronizeAll()
	for _, b := range p.buffers {
		p.read(b.ptr, cells(b, 0, bufferSize, bufferSize, 1))
	}
	p.findings = errorsOf(p.Findings()) // before Close adds those about work that never ran
	p.ok(p.Close())
}

// reported returns the lines of the findings of a kind, with their first related lines.
func (p *program) reported(kind runtime.Kind) map[pair]bool {
	pairs := make(map[pair]bool)
	for _, f := range p.findings {
		if f.Kind == kind {
			pairs[pair{f.Related[0].Line, f.Line}.inOrderFor(kind)] = true
		}
	}
	return pairs
}

// inOrderFor sorts the lines of a race. With threads, either may be checked first.
func (lines pair) inOrderFor(kind runtime.Kind) pair {
	if kind == runtime.KindRace {
		slices.Sort(lines[:])
	}
	return lines
}

func (p *program) failf(format string, args ...any) {
	p.t.Helper()
	p.t.Fatalf("%s\n%s\nfound %v", fmt.Sprintf(format, args...), strings.Join(p.log, "\n"), p.findings)
}

// agree holds the checker to naming only true pairs, and one end of every true
// pair: it gives one earlier access for each chain of tasks, not them all.
func (p *program) agree(kind runtime.Kind, truth map[pair]bool, complete bool) {
	named := make(map[int]bool)
	for found := range p.reported(kind) {
		if !truth[found] {
			p.failf("false %s between lines %v", kind, found)
		}
		named[found[0]], named[found[1]] = true, true
	}
	for lines := range truth {
		if complete && !named[lines[0]] && !named[lines[1]] {
			p.failf("missed %s between lines %v", kind, lines)
		}
	}
}

// judge compares a finished run with the oracle, and reports whether it was free of races.
func (p *program) judge() (clean bool) {
	runnable := p.schedule(p.rng)
	races, open := p.races(runnable)
	early := p.earlyFrees()
	p.agree(runtime.KindFreeInFlight, early, true)
	p.agree(runtime.KindRace, races, len(early) == 0) // a task whose memory has gone races no more
	if open || len(early) > 0 {
		return false
	}
	blank := make(map[int]bool)
	for lines := range p.reported(runtime.KindUninitialized) {
		blank[lines[1]] = true
	}
	for range 3 {
		want := simulate(p.schedule(p.rng))
		if !maps.EqualFunc(p.seen, want.seen, bytes.Equal) {
			p.failf("the host saw %v, and in another legal order %v", p.seen, want.seen)
		}
		if !maps.Equal(blank, want.blank) {
			p.failf("uninitialized at lines %v, want %v", blank, want.blank)
		}
	}
	return true
}

func errorsOf(findings []runtime.Finding) []runtime.Finding {
	return slices.DeleteFunc(findings, func(f runtime.Finding) bool { return f.Severity != runtime.SeverityError })
}

func TestCheckerAgreesWithOracle(t *testing.T) {
	const programs = 3000
	clean := 0
	for seed := range uint64(programs) {
		lazy := newProgram(t, seed, 1, runtime.Config{})
		lazy.run()
		raceFree := lazy.judge()

		early := newProgram(t, seed, 1, runtime.Config{Backend: eager()})
		early.run()
		if !reflect.DeepEqual(lazy.findings, early.findings) {
			lazy.failf("seed %d: lazy streams found %v, and eager ones %v", seed, lazy.findings, early.findings)
		}
		if raceFree {
			clean++
			if !maps.EqualFunc(lazy.seen, early.seen, bytes.Equal) {
				lazy.failf("seed %d: lazy streams gave %v, and eager ones %v", seed, lazy.seen, early.seen)
			}
		}
	}
	if clean < programs/5 || clean > programs*4/5 {
		t.Errorf("%d of %d programs were clean, which tests one verdict too little", clean, programs)
	}
}
