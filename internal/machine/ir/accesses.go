package ir

import "slices"

// MayLoad and MayStore give up beyond these.
const (
	mostTraced = 1 << 26 // instructions in all
	mostForks  = 256     // branches on loaded data, for one i
)

// MayLoad reports whether a launch may, for some data, load an element of the
// view param that is wanted. It follows every i, and both ways of a branch on
// loaded data. Where it cannot tell, it says true.
func (k *Kernel) MayLoad(n int64, args []Value, param int, wanted func(index int64) bool) bool {
	return k.search(Load, n, args, param, wanted)
}

// search is MayLoad for loads or for stores.
func (k *Kernel) search(op Op, n int64, args []Value, param int, wanted func(index int64) bool) bool {
	search := accessSearch{Kernel: k, op: op, param: int32(param), wanted: wanted, budget: mostTraced}
	regs, unknown := k.registers(args), make([]bool, len(k.Regs))
	for i := range n {
		regs[0], search.forks = Int(i), 0
		if search.from(0, regs, unknown) {
			return true
		}
	}
	return false
}

type accessSearch struct {
	*Kernel
	op            Op
	param         int32
	wanted        func(index int64) bool
	budget, forks int
}

// from follows one i from pc. A register is unknown if it depends on loaded data.
func (s *accessSearch) from(pc int, regs []Value, unknown []bool) bool {
	for ; s.budget > 0; s.budget-- {
		in := s.Code[pc]
		usesA, usesB := in.Uses()
		a, b, blind := regs[in.A], regs[in.B], usesA && unknown[in.A] || usesB && unknown[in.B]
		jump := false
		switch in.Op {
		case Return, Fail:
			return false
		case StartCopy:
		case Load, Store:
			blind = unknown[in.B]
			if !blind && uint64(b) >= uint64(regs[1+in.Arg]) {
				return false // a fault
			}
			if in.Op == s.op && in.Arg == s.param && (blind || s.wanted(b.Int())) {
				return true
			}
			if in.Op == Load {
				unknown[in.Dst] = true
			}
		case Jump:
			jump = true
		case Branch:
			if !blind {
				jump = in.Cond.Holds(a, b, s.Regs[in.A].Float)
			} else if s.forks++; s.forks > mostForks || s.from(int(in.Arg), slices.Clone(regs), slices.Clone(unknown)) {
				return true
			}
		case Next:
			if blind {
				return true
			}
			if regs[in.A]--; regs[in.A].Int() > 0 {
				regs[in.Dst], jump = regs[in.Dst]+b, true
			}
		default:
			v, ok := in.Eval(a, b)
			regs[in.Dst], unknown[in.Dst] = v, blind || !ok
		}
		if pc++; jump {
			pc = int(in.Arg)
		}
	}
	return true
}

// MayStore calls stored for each element of the view param that a launch may
// store to for some data, perhaps more than once. It gives up, and returns
// false, if it cannot tell which those are or if stored returns false.
func (k *Kernel) MayStore(n int64, args []Value, param int, stored func(index int64) bool) bool {
	return !k.search(Store, n, args, param, func(index int64) bool { return !stored(index) })
}
