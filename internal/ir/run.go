package ir

import (
	"math"

	"github.com/aclsh/aclsh/internal/dtype"
	"github.com/aclsh/aclsh/internal/kernel"
)

// Run executes the kernel on the CPU for each i below n, in order, and then
// does the copies that it started. views[p] holds the bytes of Params[p].
//
// Unless it is nil, poll is called about once a millisecond and at the end, with
// the steps taken since its last call; a step is one i or one jump. If poll fails,
// Run stops and returns that error. Any other error is a *Fault.
func (k *Kernel) Run(n int64, args []Value, views [][]byte, poll func(steps int64) error) error {
	regs := k.registers(args)
	started := make([]bool, len(k.Copies))
	var fault error
	steps := int64(0)
	for i := range n {
		regs[0] = Int(i)
		for pc := 0; pc >= 0; {
			in := k.Code[pc]
			a, b, ok, next := regs[in.A], regs[in.B], true, pc+1
			switch in.Op {
			case Load, Store:
				t := k.Params[in.Arg].Elem
				if ok = b < args[in.Arg]; !ok {
					break
				}
				at := views[in.Arg][int(b)*t.Size():]
				switch {
				case in.Op == Load && t.IsFloat():
					regs[in.Dst] = Float(t.Float(at))
				case in.Op == Load:
					regs[in.Dst] = Int(t.Int(at))
					ok = t != dtype.Uint64 || t.Int(at) >= 0
				case !t.IsFloat():
					t.PutInt(at, a.Int())
				case math.IsNaN(a.Float()):
					t.PutFloat(at, a.Float())
				default:
					t.PutFloat(at, a.Float())
				}
			case Jump:
				next = int(in.Arg)
			case Branch:
				if in.Cond.Holds(a, b, k.Regs[in.A].Float) {
					next = int(in.Arg)
				}
			case Next:
				if regs[in.A]--; regs[in.A].Int() > 0 {
					regs[in.Dst] += b
					next = int(in.Arg)
				}
			case StartCopy:
				started[in.Arg] = true
			case Fail:
				ok = false
			case Return:
				next = -1
			default:
				regs[in.Dst], ok = in.Eval(a, b)
			}
			if !ok {
				if next = -1; fault == nil {
					fault = k.Fault(pc, i, b, args)
				}
			}
			if next != pc+1 {
				if steps++; steps == 1<<16 && poll != nil {
					if err := poll(steps); err != nil {
						return err
					}
					steps = 0
				}
			}
			pc = next
		}
	}
	for c, started := range started {
		if started && fault == nil {
			kernel.Copy(views[k.Copies[c].Dst], views[k.Copies[c].Src])
		}
	}
	return fault
}
