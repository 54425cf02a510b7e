package backendtest

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// A program is a kernel being written by hand. All its parameters are views.
type program struct{ *ir.Kernel }

const index ir.Reg = 0

func newProgram(views ...dtype.Type) program {
	k := &ir.Kernel{Name: "test", Regs: make([]ir.Register, 1+len(views)), Places: []site.Frame{{}}}
	for p, elem := range views {
		k.Params = append(k.Params, ir.Param{Name: fmt.Sprint("view", p), View: true, Elem: elem, Reads: true, Writes: true})
	}
	return program{k}
}

func (p program) reg(r ir.Register) ir.Reg {
	p.Regs = append(p.Regs, r)
	return ir.Reg(len(p.Regs) - 1)
}

func (p program) constant(v int64) ir.Reg { return p.reg(ir.Register{Const: true, Value: ir.Int(v)}) }

func (p program) add(in ir.Instr) { p.Code = append(p.Code, in) }

// value adds an instruction that writes a new register.
func (p program) value(in ir.Instr, float bool) ir.Reg {
	in.Dst = p.reg(ir.Register{Float: float})
	p.add(in)
	return in.Dst
}

func (p program) load(view int32, at ir.Reg) ir.Reg {
	return p.value(ir.Instr{Op: ir.Load, Arg: view, B: at}, p.Params[view].Elem.IsFloat())
}

func (p program) store(view int32, at, value ir.Reg) {
	p.add(ir.Instr{Op: ir.Store, Arg: view, A: value, B: at})
}

// skipIf jumps over the next instruction if a cond b.
func (p program) skipIf(a ir.Reg, cond ir.Cond, b ir.Reg) {
	p.add(ir.Instr{Op: ir.Branch, Cond: cond, A: a, B: b, Arg: int32(len(p.Code) + 2)})
}

func (p program) end() *ir.Kernel {
	p.add(ir.Instr{Op: ir.Return})
	return p.Kernel
}

func newLaunch(k *ir.Kernel, n int, blocks ...block) *backend.Launch {
	l := &backend.Launch{Tag: n, Kernel: k, N: int64(n)}
	for p, m := range blocks {
		length := len(m.want) / k.Params[p].Elem.Size()
		l.Args = append(l.Args, ir.Int(int64(length)))
		l.Views = append(l.Views, m.view(length*k.Params[p].Elem.Size()))
	}
	return l
}

// launch queues k over whole blocks, and returns the faults that it should have.
func (b *bench) launch(k *ir.Kernel, n int, blocks ...block) []backend.Fault {
	b.Helper()
	l := newLaunch(k, n, blocks...)
	b.ok(b.queue.Launch(l))
	var views [][]byte
	for p, m := range blocks {
		views = append(views, m.want[:l.Views[p].Size])
	}
	if err := k.Run(l.N, l.Args, views, nil); err != nil {
		return []backend.Fault{{Tag: l.Tag, Err: err}}
	}
	return nil
}

func (b *bench) checkFaults(what string, want []backend.Fault) {
	b.Helper()
	b.ok(b.queue.Sync())
	if got := b.Faults(); !reflect.DeepEqual(got, want) {
		b.Errorf("%s: got the faults %v, want %v", what, got, want)
	}
}

// checkKernel compares a launch's bytes and faults with the CPU executor's.
func (b *bench) checkKernel(what string, k *ir.Kernel, n int, blocks ...block) {
	b.Helper()
	b.checkFaults(what, b.launch(k, n, blocks...))
	b.compare(what, blocks...)
}

// testFaults has many threads of many launches fault, among more launches than
// a back end is likely to keep records for.
func testFaults(b *bench) {
	p := newProgram(dtype.Int32)
	p.store(0, p.value(ir.Instr{Op: ir.Mul, A: index, B: p.constant(3)}, false), index)
	strided := p.end()

	p = newProgram(dtype.Int32)
	p.Errors = []ir.Error{{Class: "AssertionError", Message: "too large"}}
	p.skipIf(index, ir.Lt, p.constant(300))
	p.add(ir.Instr{Op: ir.Fail})
	p.load(0, p.constant(-1<<40))
	failing := p.end()

	data := b.newBlock(backend.Device, 4000)
	want := b.launch(strided, b.either(20_000, 3_000_000), data)
	for range b.either(10, 12_000) {
		want = append(want, b.launch(strided, 1, data)...)
	}
	want = append(want, b.launch(failing, 1000, data)...)
	want = append(want, b.launch(strided, 5, block{})...)
	if len(want) != 3 {
		b.Fatalf("the test should make 3 faults, and makes %v", want)
	}
	b.checkFaults("several launches", want)
	b.compare("what the other threads stored", data)
	b.checkKernel("a clean launch afterwards", strided, 300, data)
}

func testStartedCopies(b *bench) {
	// Index 5 starts the first copy, and index 6 the second. Index 7 faults.
	p := newProgram(dtype.Uint8, dtype.Uint8, dtype.Uint8)
	p.Copies = []ir.Copy{{Dst: 1, Src: 0}, {Dst: 2, Src: 1}}
	p.store(0, index, index)
	for c := range int32(2) {
		p.skipIf(index, ir.Ne, p.constant(int64(5+c)))
		p.add(ir.Instr{Op: ir.StartCopy, Arg: c})
	}
	p.skipIf(index, ir.Ne, p.constant(7))
	p.load(0, p.constant(-1))
	k := p.end()

	for n := 5; n <= 8; n++ {
		first, second, third := b.newBlock(backend.Device, 5000), b.newBlock(backend.Device, 5003), b.newBlock(backend.Pinned, 5009)
		b.checkKernel(fmt.Sprint("n = ", n), k, n, first.at(3), second.at(1), third)
		b.checkKernel(fmt.Sprint("overlapping, n = ", n), k, n, first.at(9), first.at(2), first)
	}
}

// testEndlessKernel stops kernels by their steps, with much work queued behind them.
func testEndlessKernel(b *bench) {
	p := newProgram(dtype.Int64)
	p.add(ir.Instr{Op: ir.Jump})
	endless, data := p.end(), b.newBlock(backend.Device, 64)

	errLimit, steps := errors.New("too many steps"), int64(0)
	b.SetPoll(func(more int64) error {
		if steps += more; steps > 200_000 {
			return errLimit
		}
		return nil
	})
	for _, queued := range []int{0, 5000} {
		steps = 0
		err := b.queue.Launch(newLaunch(endless, b.either(2, 100_000), data))
		for i := 0; i < queued && err == nil; i++ {
			err = b.queue.Fill(data.Ref, 1, 64)
		}
		if err == nil {
			err = b.queue.Sync()
		}
		if !errors.Is(err, errLimit) {
			b.Fatalf("with %d tasks behind it, got %v", queued, err)
		}
	}

	b.SetPoll(func(int64) error { return nil })
	b.fill(b.queue, data, 0, 64)
	b.checkKernel("a loop afterwards", countingLoop(), 8, data)
	if b.Info().Eager {
		b.ok(b.queue.Launch(newLaunch(endless, 1, data))) // for Close to stop
	}
}

// countingLoop stores the sum of 3*j for j up to 5000*i.
func countingLoop() *ir.Kernel {
	p := newProgram(dtype.Int64)
	move := func(v int64) ir.Reg { return p.value(ir.Instr{Op: ir.Move, A: p.constant(v)}, false) }
	sum, term := move(0), move(0)
	turns := p.value(ir.Instr{Op: ir.Mul, A: index, B: p.constant(5000)}, false)
	head := int32(len(p.Code))
	p.add(ir.Instr{Op: ir.Add, Dst: sum, A: sum, B: term})
	p.add(ir.Instr{Op: ir.Next, Dst: term, A: turns, B: p.constant(3), Arg: head})
	p.store(0, index, sum)
	return p.end()
}
