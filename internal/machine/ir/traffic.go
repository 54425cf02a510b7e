package ir

import (
	"math"
	"slices"
)

// Traffic is the estimated work of one launch.
type Traffic struct {
	Ops   int64         // instructions executed, over all i
	Views []ViewTraffic // by index of Params; zero for a number
}

// ViewTraffic counts the bytes that a kernel's loads and stores move.
type ViewTraffic struct {
	Read, Written int64 // every access, repeats included
	Touched       int64 // distinct bytes: what a perfect cache would fetch
}

const (
	sampledIndexes = 16      // values of i tried, spread evenly
	sampledTurns   = 8       // turns of a counted loop tried, likewise
	sampleBudget   = 1 << 24 // instructions, shared among the sampled indexes
)

// Traffic estimates the work of a launch without looking at the data, so that it
// is known when the launch is queued and is the same on every back end.
//
// It runs the code for a few values of i and a few turns of each counted loop,
// and scales the counts. A branch on loaded data goes each way half of the time,
// and a loop that ends on loaded data turns about once.
func (k *Kernel) Traffic(n int64, args []Value) Traffic {
	s := sampler{
		Kernel:   k,
		regs:     k.registers(args),
		unknown:  make([]bool, len(k.Regs)),
		taken:    make([]bool, len(k.Code)),
		survives: k.survivors(),
		runs:     make([]float64, len(k.Code)),
	}
	// The first and last i are often special, so each stands for itself alone.
	inner := min(max(n-2, 0), sampledIndexes)
	s.budget = sampleBudget / int(min(max(n, 1), sampledIndexes))
	if n > 0 {
		s.sample(0, 1)
	}
	for j := range inner {
		// Adding j keeps a power-of-two stride from seeing only one remainder.
		stride := (n - 2) / inner
		s.sample(1+j*stride+j%stride, float64(n-2)/float64(inner))
	}
	if n > 1 {
		s.sample(n-1, 1)
	}
	return s.total(args)
}

// A sampler runs a kernel with no memory, counting its instructions.
type sampler struct {
	*Kernel
	regs     []Value
	unknown  []bool    // by register: it depends on loaded data
	taken    []bool    // by instruction: the way a branch on unknown data last went
	survives []bool    // by instruction
	runs     []float64 // by instruction: estimated executions
	loops    []sampledLoop
	budget   int
}

// A sampledLoop is a counted loop under way, after its first turn.
type sampledLoop struct {
	head, end int
	stride    int64   // turns skipped at a time
	outer     float64 // the weight outside the loop
}

// sample runs the code for one i that stands for weight of them.
func (s *sampler) sample(i int64, weight float64) {
	s.regs[0], s.loops = Int(i), s.loops[:0]
	for pc, left := 0, s.budget; left > 0; left-- {
		for top := len(s.loops) - 1; top >= 0 && (pc < s.loops[top].head || pc > s.loops[top].end); top-- {
			weight, s.loops = s.loops[top].outer, s.loops[:top]
		}
		s.runs[pc] += weight
		in := s.Code[pc]
		a, b, unknown := s.regs[in.A], s.regs[in.B], s.unknown[in.A] || s.unknown[in.B]
		jump := false
		switch in.Op {
		case Return, Fail:
			return
		case Store, StartCopy:
		case Load:
			s.unknown[in.Dst] = true
		case Jump:
			jump = true
		case Branch:
			if jump = in.Cond.Holds(a, b, s.Regs[in.A].Float); unknown {
				jump = s.guess(pc)
			}
		case Next:
			if jump = !s.unknown[in.A] && a.Int() > 1; jump {
				weight = s.skipTurns(pc, weight)
			}
		default:
			v, ok := in.Eval(a, b)
			s.regs[in.Dst], s.unknown[in.Dst] = v, unknown || !ok
		}
		if pc++; jump {
			pc = int(in.Arg)
		}
	}
}

// survivors returns, by instruction, whether some path from it avoids Fail.
// Every loop is taken to have one.
func (k *Kernel) survivors() []bool {
	survives := make([]bool, len(k.Code))
	for pc, in := range slices.Backward(k.Code) {
		switch {
		case in.Op == Return, in.Op.Jumps() && int(in.Arg) <= pc:
			survives[pc] = true
		case in.Op.Jumps():
			survives[pc] = survives[in.Arg] || in.Op != Jump && survives[pc+1]
		case in.Op != Fail:
			survives[pc] = survives[pc+1]
		}
	}
	return survives
}

// guess decides a branch on unknown data: away from a failure, or else each way in turn.
func (s *sampler) guess(pc int) bool {
	if jump := s.survives[s.Code[pc].Arg]; jump != s.survives[pc+1] {
		return jump
	}
	s.taken[pc] = !s.taken[pc]
	return !s.taken[pc]
}

// skipTurns advances the counted loop that ends at pc, and returns the weight of its next turn.
func (s *sampler) skipTurns(pc int, weight float64) float64 {
	in := s.Code[pc]
	left := s.regs[in.A].Int() - 1
	if len(s.loops) == 0 || s.loops[len(s.loops)-1].end != pc {
		stride := ((left-1)/sampledTurns + 1) | 1 // odd, to see both parities
		s.loops = append(s.loops, sampledLoop{int(in.Arg), pc, stride, weight})
	}
	loop := s.loops[len(s.loops)-1]
	turns := min(loop.stride, left)
	s.regs[in.A] -= Int(turns)
	s.regs[in.Dst] += Int(turns) * s.regs[in.B]
	return loop.outer * float64(turns)
}

func (s *sampler) total(args []Value) Traffic {
	t := Traffic{Views: make([]ViewTraffic, len(s.Params))}
	loads := make([]float64, len(s.Params))
	stores := slices.Clone(loads)
	ops := 0.0
	for pc, in := range s.Code {
		ops += s.runs[pc]
		switch in.Op {
		case Load:
			loads[in.Arg] += s.runs[pc]
		case Store:
			stores[in.Arg] += s.runs[pc]
		}
	}
	t.Ops = count(ops)
	for p, param := range s.Params {
		if size := int64(param.Elem.Size()); param.View {
			read, written := count(loads[p])*size, count(stores[p])*size
			t.Views[p] = ViewTraffic{read, written, min(max(read, written), args[p].Int()*size)}
		}
	}
	return t
}

// count rounds an estimate, and caps it so that sums of counts cannot overflow.
func count(x float64) int64 { return int64(math.Round(min(x, 1<<50))) }
