package ir

import (
	"slices"
	"unsafe"
)

const (
	width    = 256 // the lanes of a batch, so that a byte indexes one with no check
	batchMin = 64  // the launch size that repays setting them up
)

// A vector is one register in all lanes.
type vector = [width]Value

// independent reports whether no i can read what another writes: wherever a
// written view shares bytes with one that is read, both are the same elements and
// are indexed by i alone.
func (l *launch) independent() bool {
	scattered := make([]bool, len(l.Params))
	for _, in := range l.Code {
		if (in.Op == Load || in.Op == Store) && in.B != 0 {
			scattered[in.Arg] = true
		}
	}
	start := func(p int) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(l.views[p]))) }
	end := func(p int) uintptr { return start(p) + uintptr(len(l.views[p])) }
	for p, written := range l.Params {
		for q, read := range l.Params {
			if !written.Writes || !read.Reads || end(p) <= start(q) || end(q) <= start(p) {
				continue
			}
			if scattered[p] || scattered[q] || start(p) != start(q) || written.Elem.Size() != read.Elem.Size() {
				return false
			}
		}
	}
	return true
}

// A batch runs each instruction for many i at once, as a GPU does, and so pays
// for dispatch once. Lanes that a branch parts wait further on in the code; the
// earliest run first, and pick up the others as they pass.
type batch struct {
	*launch
	vectors []vector
	waiting [][]uint8 // lanes, by index of Code
	steps   int64

	active, taken []uint8 // lanes; each has room for all
}

func (l *launch) inBatches(n int64) error {
	b := batch{
		launch:  l,
		vectors: make([]vector, len(l.regs)),
		waiting: make([][]uint8, len(l.Code)),
		active:  make([]uint8, width),
		taken:   make([]uint8, width),
	}
	for r, v := range l.regs {
		for lane := range width {
			b.vectors[r][lane] = v
		}
	}
	for done := int64(0); done < n; {
		b.active = b.active[:min(n-done, width)]
		for lane := range b.active {
			b.active[lane], b.vectors[0][lane] = uint8(lane), Int(done+int64(lane))
		}
		done += int64(len(b.active))
		if err := b.run(); err != nil {
			return err
		}
	}
	return l.poll(b.steps)
}

// run takes the active lanes from the first instruction to their ends.
func (b *batch) run() error {
	err := b.count()
	for pc := 0; pc < len(b.Code) && err == nil; pc++ {
		if len(b.waiting[pc]) > 0 {
			b.active, b.waiting[pc] = append(b.active, b.waiting[pc]...), b.waiting[pc][:0]
		}
		switch in := &b.Code[pc]; {
		case len(b.active) == 0:
		case in.Op == Return:
			b.active = b.active[:0]
		case !in.Op.Jumps():
			b.compute(in, &b.words[pc])
		case !b.part(in):
		case int(in.Arg) > pc:
			b.waiting[in.Arg] = append(b.waiting[in.Arg], b.taken...)
		default:
			b.waiting[pc+1] = append(b.waiting[pc+1], b.active...)
			b.active, b.taken, pc = b.taken, b.active, int(in.Arg)-1
			err = b.count()
		}
	}
	return err
}

// count takes a step for each active lane.
func (b *batch) count() error {
	if b.steps += int64(len(b.active)); b.steps < pollSteps {
		return nil
	}
	steps := b.steps
	b.steps = 0
	return b.poll(steps)
}

// compute executes an instruction that does not jump, and drops the lanes that fault.
func (b *batch) compute(in *Instr, w *word) {
	if in.Op == Store && in.B != 0 {
		sortLanes(b.active) // if two store to one element, the later i wins
	}
	dst, x, y := &b.vectors[in.Dst], &b.vectors[in.A], &b.vectors[in.B]
	for at := 0; at < len(b.active); {
		if at += inLanes(in, w, dst, x, y, b.active[at:]); at == len(b.active) {
			return
		}
		lane := b.active[at]
		b.regs[0], *w.a, *w.b = b.vectors[0][lane], x[lane], y[lane]
		if !b.step(w) {
			b.active = slices.Delete(b.active, at, at+1)
			continue
		}
		if at++; in.Op.Assigns() {
			dst[lane] = *w.dst
		}
	}
}

func sortLanes(lanes []uint8) {
	if slices.IsSorted(lanes) {
		return
	}
	var present [width]bool
	for _, lane := range lanes {
		present[lane] = true
	}
	lanes = lanes[:0]
	for lane, ok := range present {
		if ok {
			lanes = append(lanes, uint8(lane))
		}
	}
}

// part moves the lanes that jump from active to taken, and reports whether there are any.
func (b *batch) part(in *Instr) bool {
	x, y := &b.vectors[in.A], &b.vectors[in.B]
	switch {
	case in.Op == Jump:
		b.taken, b.active = b.active, b.taken[:0]
	case in.Op == Next:
		b.taken, b.active = nextTurn(&b.vectors[in.Dst], x, y, b.active, b.taken)
	case b.Regs[in.A].Float:
		b.taken, b.active = partition[float64](in.Cond, x, y, b.active, b.taken)
	default:
		b.taken, b.active = partition[int64](in.Cond, x, y, b.active, b.taken)
	}
	return len(b.taken) > 0
}

// partition divides lanes by whether x cond y, into their own storage and spare's.
// It writes each lane to both lists, as a branch would be mispredicted.
func partition[T int64 | float64](cond Cond, xs, ys *vector, lanes, spare []uint8) (yes, no []uint8) {
	x, y := (*[width]T)(unsafe.Pointer(xs)), (*[width]T)(unsafe.Pointer(ys))
	holds, fails, n := (*[width]uint8)(spare[:width]), (*[width]uint8)(lanes[:width]), 0
	switch cond {
	case Eq, Ne:
		for k, l := range lanes {
			holds[uint8(n)], fails[uint8(k-n)] = l, l
			n += one(x[l] == y[l])
		}
	case Lt, NotLt:
		for k, l := range lanes {
			holds[uint8(n)], fails[uint8(k-n)] = l, l
			n += one(x[l] < y[l])
		}
	default:
		for k, l := range lanes {
			holds[uint8(n)], fails[uint8(k-n)] = l, l
			n += one(x[l] <= y[l])
		}
	}
	if cond == Ne || cond == NotLt || cond == NotLe {
		return fails[:len(lanes)-n], holds[:n]
	}
	return holds[:n], fails[:len(lanes)-n]
}

// nextTurn is partition for Next.
func nextTurn(counter, left, step *vector, lanes, spare []uint8) (again, done []uint8) {
	again, done = lanes[:0], spare[:0]
	for _, l := range lanes {
		if left[l]--; left[l].Int() > 0 {
			counter[l] += step[l]
			again = append(again, l)
		} else {
			done = append(done, l)
		}
	}
	return again, done
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
