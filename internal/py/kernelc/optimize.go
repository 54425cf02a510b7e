package kernelc

import (
	"maps"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
)

// finish resolves the labels and optimises the code.
func (c *compiler) finish() {
	k := c.kernel
	for pc, in := range k.Code {
		if in.Op.Jumps() {
			k.Code[pc].Arg = c.labels[in.Arg].pc
		}
	}
	for size := 0; size != len(k.Code); {
		size = len(k.Code)
		straighten(k)
		prune(k)
	}
	dropUnused(k)
	noteAccesses(k)
}

// remove deletes the marked instructions. A jump to one goes to the next that stays.
func remove(k *ir.Kernel, marked []bool) {
	moved := make([]int32, len(k.Code))
	kept := k.Code[:0]
	for pc, in := range k.Code {
		if moved[pc] = int32(len(kept)); !marked[pc] {
			kept = append(kept, in)
		}
	}
	for pc, in := range kept {
		if in.Op.Jumps() {
			kept[pc].Arg = moved[in.Arg]
		}
	}
	k.Code = kept
}

func fallsThrough(op ir.Op) bool { return op != ir.Jump && op != ir.Return && op != ir.Fail }

func jumpTargets(k *ir.Kernel) []bool {
	targets := make([]bool, len(k.Code))
	for _, in := range k.Code {
		if in.Op.Jumps() {
			targets[in.Arg] = true
		}
	}
	return targets
}

// straighten removes needless jumps and the code that nothing reaches.
func straighten(k *ir.Kernel) {
	code := k.Code
	for pc, in := range slices.Backward(code) {
		if in.Op != ir.Jump && in.Op != ir.Branch {
			continue
		}
		if target := code[in.Arg]; target.Op == ir.Jump {
			code[pc].Arg = target.Arg
		} else if target.Op == ir.Return && in.Op == ir.Jump {
			code[pc] = target
		}
	}
	targets, marked := jumpTargets(k), make([]bool, len(code))
	reached := true
	for pc := range len(code) - 1 {
		in, next := &code[pc], code[pc+1]
		reached = reached || targets[pc]
		switch {
		case marked[pc]:
			continue
		case !reached, (in.Op == ir.Jump || in.Op == ir.Branch) && int(in.Arg) == pc+1, in.Op == ir.Return && next.Op == ir.Return:
			marked[pc] = true
			continue
		case in.Op == ir.Branch && int(in.Arg) == pc+2 && next.Op == ir.Jump && !targets[pc+1]:
			in.Cond, in.Arg, marked[pc+1] = in.Cond.Not(), next.Arg, true
		}
		reached = fallsThrough(in.Op)
	}
	remove(k, marked)
}

// A need says how much of a register's value the rest of the run depends on.
type need uint8

const (
	unneeded need = iota
	lowBits       // only the low 64 bits of Python's unbounded integer
	exact
)

// needs maps each register that is read later to its need.
type needs map[ir.Reg]need

func (n needs) raise(r ir.Reg, to need) {
	if to > n[r] {
		n[r] = to
	}
}

// prune removes the instructions whose results are not needed, and the moves
// that only rename one. Where just the low bits are needed, as under a mask, it
// lets arithmetic wrap: a hash function then gives Python's result, not a fault.
func prune(k *ir.Kernel) {
	targets := jumpTargets(k)
	at := make([]needs, len(k.Code)) // before each jump target
	for changed := true; changed; {
		changed = false
		walkBackward(k, at, func(pc int, after needs) {
			if transfer(k, k.Code[pc], after); targets[pc] && !maps.Equal(at[pc], after) {
				at[pc], changed = maps.Clone(after), true
			}
		})
	}
	marked := make([]bool, len(k.Code))
	walkBackward(k, at, func(pc int, after needs) {
		in := &k.Code[pc]
		if in.Op == ir.Move && pc > 0 && !targets[pc] && after[in.Dst] != unneeded && after[in.A] == unneeded {
			if before := &k.Code[pc-1]; before.Op.Assigns() && before.Dst == in.A {
				before.Dst, marked[pc] = in.Dst, true
				return
			}
		}
		if in.Op.Assigns() && after[in.Dst] != exact {
			in.Op = wrapping(in.Op)
		}
		marked[pc] = !transfer(k, *in, after)
	})
	remove(k, marked)
}

// walkBackward visits each instruction with the needs after it, which visit
// must turn into the needs before it.
func walkBackward(k *ir.Kernel, at []needs, visit func(pc int, after needs)) {
	after := make(needs)
	for pc := len(k.Code) - 1; pc >= 0; pc-- {
		in := k.Code[pc]
		if !fallsThrough(in.Op) {
			clear(after)
		}
		if in.Op.Jumps() {
			for r, n := range at[in.Arg] {
				after.raise(r, n)
			}
		}
		visit(pc, after)
	}
}

func wrapping(op ir.Op) ir.Op {
	switch op {
	case ir.Add:
		return ir.AddWrap
	case ir.Sub:
		return ir.SubWrap
	case ir.Mul:
		return ir.MulWrap
	case ir.Shl:
		return ir.ShlWrap
	}
	return op
}

// transfer turns the needs after in into those before it, and reports whether in matters.
func transfer(k *ir.Kernel, in ir.Instr, n needs) bool {
	wanted := n[in.Dst]
	if in.Op.Assigns() {
		delete(n, in.Dst)
	}
	a, b := exact, exact
	switch wrapping(in.Op) {
	case ir.Move, ir.AddWrap, ir.SubWrap, ir.MulWrap, ir.Or, ir.Xor, ir.And:
		if a, b = wanted, wanted; wanted == unneeded {
			return false
		}
		isMask := func(r ir.Reg) bool { return k.Regs[r].Const && k.Regs[r].Value.Int() >= 0 }
		if in.Op == ir.And && (isMask(in.A) || isMask(in.B)) {
			a, b = lowBits, lowBits
		}
	case ir.FAdd, ir.FSub, ir.FMul, ir.Math, ir.ToFloat:
		if wanted == unneeded {
			return false
		}
	case ir.ShlWrap:
		a = max(wanted, lowBits)
	case ir.Store:
		if k.Params[in.Arg].Elem != dtype.Bool {
			a = lowBits
		}
	case ir.Next:
		n.raise(in.Dst, exact)
	}
	usesA, usesB := in.Uses()
	if usesA && !k.Regs[in.A].Const {
		n.raise(in.A, a)
	}
	if usesB && !k.Regs[in.B].Const {
		n.raise(in.B, b)
	}
	return true
}

// dropUnused renumbers the registers, and the copies, that the code still mentions.
func dropUnused(k *ir.Kernel) {
	fixed := 1 + len(k.Params)
	regs, copies := k.Regs, k.Copies
	k.Regs, k.Copies = slices.Clone(regs[:fixed]), nil
	renamed := make(map[ir.Reg]ir.Reg)
	for pc := range k.Code {
		in := &k.Code[pc]
		for _, r := range []*ir.Reg{&in.Dst, &in.A, &in.B} {
			if int(*r) < fixed {
				continue
			}
			if renamed[*r] == 0 {
				renamed[*r], k.Regs = ir.Reg(len(k.Regs)), append(k.Regs, regs[*r])
			}
			*r = renamed[*r]
		}
		if in.Op == ir.StartCopy {
			if !slices.Contains(k.Copies, copies[in.Arg]) {
				k.Copies = append(k.Copies, copies[in.Arg])
			}
			in.Arg = int32(slices.Index(k.Copies, copies[in.Arg]))
		}
	}
}

// noteAccesses records what the code does with each view.
func noteAccesses(k *ir.Kernel) {
	for p := range k.Params {
		param := &k.Params[p]
		storedBefore := make([]bool, len(k.Code)+1) // on some path that only goes forward
		for pc, in := range k.Code {
			stored := storedBefore[pc]
			switch {
			case in.Op == ir.Load && int(in.Arg) == p:
				param.Reads, param.Consumes = true, param.Consumes || !stored
			case in.Op == ir.Store && int(in.Arg) == p:
				param.Writes, stored = true, true
			}
			if stored && in.Op.Jumps() {
				storedBefore[in.Arg] = true
			}
			if stored && fallsThrough(in.Op) {
				storedBefore[pc+1] = true
			}
		}
	}
}
