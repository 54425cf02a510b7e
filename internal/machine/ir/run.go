package ir

import (
	"math"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

// pollSteps is the number of steps between calls of poll: a millisecond or so.
const pollSteps = 1 << 16

// Run executes the kernel on the CPU for each i below n, and then does the copies
// that it started. views[p] holds the bytes of Params[p]. If one i may read what
// another writes, they run strictly in order; otherwise many run at a time.
//
// Unless it is nil, poll is called about once a millisecond and at the end, with
// the steps taken since its last call; a step is one i or one turn of a loop. If
// poll fails, Run stops and returns that error. Any other error is a *Fault.
func (k *Kernel) Run(n int64, args []Value, views [][]byte, poll func(steps int64) error) error {
	l := k.newLaunch(args, views, poll)
	run := l.inOrder
	if n >= batchMin && l.independent() {
		run = l.inBatches
	}
	if err := run(n); err != nil {
		return err
	}
	return l.finish()
}

// A launch is the state of one Run.
type launch struct {
	*Kernel
	args    []Value
	views   [][]byte
	poll    func(steps int64) error
	regs    []Value
	words   []word
	started []bool // by index of Copies
	fault   *Fault // the one with the lowest i
}

func (k *Kernel) newLaunch(args []Value, views [][]byte, poll func(int64) error) *launch {
	if poll == nil {
		poll = func(int64) error { return nil }
	}
	regs := k.registers(args)
	return &launch{k, args, views, poll, regs, k.encode(regs, views), make([]bool, len(k.Copies)), nil}
}

func (l *launch) inOrder(n int64) error {
	// Return is where the next i begins, so that is where the first one does.
	first, last := &l.words[0], &l.words[len(l.words)-1]
	l.regs[0] = Int(-1)
	for w, steps := last, int64(pollSteps); ; {
		switch w, steps = dispatch(w, first, &l.regs[0], n, steps); {
		case w == nil:
			return l.poll(pollSteps - steps)
		case steps == 0:
			if err := l.poll(pollSteps); err != nil {
				return err
			}
			steps = pollSteps
		case l.step(w):
			w = w.following()
		default:
			w = last
		}
	}
}

func (l *launch) finish() error {
	if l.fault != nil {
		return l.fault
	}
	for c, started := range l.started {
		if started {
			simd.Copy(l.views[l.Copies[c].Dst], l.views[l.Copies[c].Src])
		}
	}
	return nil
}

// step executes an instruction that a fast path left. If it faults, step notes
// that and reports false.
func (l *launch) step(w *word) bool {
	if l.execute(w) {
		return true
	}
	if i := l.regs[0].Int(); l.fault == nil || i < l.fault.I {
		l.fault = l.Fault(int(w.pc), i, *w.b, l.args)
	}
	return false
}

func (l *launch) execute(w *word) bool {
	in := &l.Code[w.pc]
	switch in.Op {
	case Fail:
		return false
	case StartCopy:
		l.started[in.Arg] = true
		return true
	case Load, Store:
		if *w.b >= w.length {
			return false
		}
		t := l.Params[in.Arg].Elem
		at := l.views[in.Arg][int(*w.b)*t.Size():]
		if in.Op == Load {
			return load(w.dst, t, at)
		}
		store(at, t, *w.a)
		return true
	}
	v, ok := in.Eval(*w.a, *w.b)
	if ok {
		*w.dst = v
	}
	return ok
}

func load(dst *Value, t dtype.Type, at []byte) bool {
	if t.IsFloat() {
		*dst = Float(t.Float(at))
		return true
	}
	v := t.Int(at)
	if t == dtype.Uint64 && v < 0 {
		return false
	}
	*dst = Int(v)
	return true
}

func store(at []byte, t dtype.Type, v Value) {
	switch {
	case !t.IsFloat():
		t.PutInt(at, v.Int())
	case !math.IsNaN(v.Float()):
		t.PutFloat(at, v.Float())
	case t.Size() == 2:
		dtype.Uint16.PutInt(at, dtype.NaN16)
	case t.Size() == 4:
		dtype.Uint32.PutInt(at, dtype.NaN32)
	default:
		dtype.Uint64.PutInt(at, dtype.NaN64)
	}
}
