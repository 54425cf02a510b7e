package ir

import (
	"math"

	"github.com/aclsh/aclsh/internal/dtype"
	"github.com/aclsh/aclsh/internal/kernel"
)

// pollSteps is the number of steps between calls of poll: a millisecond or so.
const pollSteps = 1 << 16

// Run executes the kernel on the CPU for each i below n, in order, and then
// does the copies that it started. views[p] holds the bytes of Params[p].
//
// Unless it is nil, poll is called about once a millisecond and at the end, with
// the steps taken since its last call; a step is one i or one jump. If poll fails,
// Run stops and returns that error. Any other error is a *Fault.
func (k *Kernel) Run(n int64, args []Value, views [][]byte, poll func(steps int64) error) error {
	if poll == nil {
		poll = func(int64) error { return nil }
	}
	l := launch{Kernel: k, args: args, views: views, started: make([]bool, len(k.Copies))}
	regs := k.registers(args)
	words := k.encode(regs, views)
	// Return is where the next i begins, so that is where the first one does.
	last := &words[len(words)-1]
	regs[0] = Int(-1)
	for w, steps := last, int64(pollSteps); ; {
		w, steps = dispatch(w, &words[0], &regs[0], n, steps)
		if w == nil || steps == 0 {
			if err := poll(pollSteps - steps); err != nil {
				return err
			}
			if steps = pollSteps; w == nil {
				return l.finish()
			}
		} else if l.slowStep(w) {
			w = w.following()
		} else {
			if l.fault == nil {
				l.fault = k.Fault(int(w.pc), regs[0].Int(), *w.b, args)
			}
			w = last
		}
	}
}

// A launch is the state of one Run that the dispatch loop does not need.
type launch struct {
	*Kernel
	args    []Value
	views   [][]byte
	started []bool // by index of Copies
	fault   *Fault // the first
}

func (l *launch) finish() error {
	if l.fault != nil {
		return l.fault
	}
	for c, started := range l.started {
		if started {
			kernel.Copy(l.views[l.Copies[c].Dst], l.views[l.Copies[c].Src])
		}
	}
	return nil
}

// slowStep executes an instruction that dispatch left, and reports false if it faults.
func (l *launch) slowStep(w *word) bool {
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
