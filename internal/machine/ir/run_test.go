package ir

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// build makes a kernel over views of the given types. After their lengths come
// the constants 0, 1 and 8, and then four ints and four floats.
func build(types []dtype.Type, code func(r registers) []Instr) *Kernel {
	k := &Kernel{Name: "k", Places: []site.Frame{{File: "k.py", Line: 3}}, Regs: make([]Register, 1+len(types))}
	for p, t := range types {
		k.Params = append(k.Params, Param{Name: string(rune('a' + p)), View: true, Elem: t})
	}
	add := func(r Register) Reg {
		k.Regs = append(k.Regs, r)
		return Reg(len(k.Regs) - 1)
	}
	r := registers{zero: add(Register{Const: true}), one: add(Register{Const: true, Value: 1}), eight: add(Register{Const: true, Value: 8})}
	for j := range 4 {
		r.ints[j], r.floats[j] = add(Register{}), add(Register{Float: true})
	}
	k.Code = append(code(r), Instr{Op: Return})
	for _, in := range k.Code {
		switch in.Op {
		case Load:
			k.Params[in.Arg].Reads = true
		case Store:
			k.Params[in.Arg].Writes = true
		}
	}
	return k
}

type registers struct {
	zero, one, eight Reg
	ints, floats     [4]Reg
}

func (r registers) of(t dtype.Type) [4]Reg {
	if t.IsFloat() {
		return r.floats
	}
	return r.ints
}

func lengths(k *Kernel, views [][]byte) (args []Value) {
	for p, view := range views {
		args = append(args, Value(len(view)/k.Params[p].Elem.Size()))
	}
	return args
}

// runBothWays runs k in order and in batches, demands that they agree, and
// returns the fault. It leaves the results in views.
func runBothWays(t *testing.T, k *Kernel, n int, views ...[]byte) *Fault {
	t.Helper()
	var copies [][]byte
	for _, view := range views {
		copies = append(copies, slices.Clone(view))
	}
	var steps [2]int64
	a := k.newLaunch(lengths(k, views), views, func(n int64) error { steps[0] += n; return nil })
	b := k.newLaunch(lengths(k, views), copies, func(n int64) error { steps[1] += n; return nil })
	if err := errors.Join(a.inOrder(int64(n)), b.inBatches(int64(n))); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(views, copies) || !reflect.DeepEqual(a.fault, b.fault) || steps[0] != steps[1] {
		t.Fatalf("batches differ; faults %v and %v, steps %v\n%v", a.fault, b.fault, steps, k)
	}
	return a.fault
}

func pack(values []Value) []byte {
	b := make([]byte, 8*len(values))
	for j, v := range values {
		dtype.Int64.PutInt(b[8*j:], v.Int())
	}
	return b
}

// edgePairs returns every pair of awkward numbers, as two columns.
func edgePairs(t dtype.Type) (as, bs []Value) {
	var edges []Value
	if t.IsFloat() {
		for _, v := range []float64{0, 0.5, 3, 1e-320, 1e308, 0x1p63, 0x1p63 - 1024, math.Inf(1), math.NaN()} {
			edges = append(edges, Float(v), Float(-v))
		}
	} else {
		for _, v := range []int64{0, 1, 7, 62, 63, 64, 1 << 31, 3037000500, 1 << 62, math.MaxInt64} {
			edges = append(edges, Int(v), Int(-v), Int(-v-1))
		}
	}
	for _, a := range edges {
		for _, b := range edges {
			as, bs = append(as, a), append(bs, b)
		}
	}
	return as, bs
}

func TestIntegersAgreeWithBigIntegers(t *testing.T) {
	as, bs := edgePairs(dtype.Int64)
	for j := range as {
		a, b := big.NewInt(as[j].Int()), big.NewInt(bs[j].Int())
		want := map[Op]*big.Int{Add: new(big.Int).Add(a, b), Sub: new(big.Int).Sub(a, b), Mul: new(big.Int).Mul(a, b), Shl: nil, Shr: nil, FloorDiv: nil, Mod: nil}
		if b.Sign() >= 0 {
			shift := uint(min(b.Int64(), 200))
			want[Shl], want[Shr] = new(big.Int).Lsh(a, shift), new(big.Int).Rsh(a, shift)
		}
		if b.Sign() != 0 {
			ratio := new(big.Rat).SetFrac(a, b) // its denominator is positive, so Div rounds down
			want[FloorDiv] = new(big.Int).Div(ratio.Num(), ratio.Denom())
			want[Mod] = new(big.Int).Sub(a, new(big.Int).Mul(b, want[FloorDiv]))
		}
		for op, want := range want {
			got, ok := Instr{Op: op}.Eval(as[j], bs[j])
			if ok != (want != nil && want.IsInt64()) || ok && got.Int() != want.Int64() {
				t.Errorf("%v %v %v: got %d, %v; want %v", a, op, b, got.Int(), ok, want)
			}
		}
	}
}

func TestFastPathsAgreeWithEval(t *testing.T) {
	var instrs []Instr
	for op := Move; op <= ToInt; op++ {
		instrs = append(instrs, Instr{Op: op})
	}
	for f := range mathFuncs {
		instrs = append(instrs, Instr{Op: Math, Arg: int32(f)})
	}
	for _, in := range instrs {
		from, to := dtype.Int64, dtype.Int64
		if in.Op >= FAdd && in.Op != ToFloat {
			from = dtype.Float64
		}
		if in.Op >= FAdd && in.Op != ToInt {
			to = dtype.Float64
		}
		k := build([]dtype.Type{from, from, to}, func(r registers) []Instr {
			in.A, in.B, in.Dst = r.of(from)[0], r.of(from)[1], r.of(to)[1]
			return []Instr{{Op: Load, Dst: in.A}, {Op: Load, Dst: in.B, Arg: 1}, in, {Op: Store, A: in.Dst, Arg: 2}}
		})
		as, bs := edgePairs(from)
		want, firstFault := make([]Value, len(as)), -1
		for j := range as {
			switch v, ok := in.Eval(as[j], bs[j]); {
			case !ok && firstFault < 0:
				firstFault = j
			case ok && to.IsFloat() && math.IsNaN(v.Float()):
				want[j] = dtype.NaN64
			case ok:
				want[j] = v
			}
		}
		out := make([]byte, 8*len(as))
		fault := runBothWays(t, k, len(as), pack(as), pack(bs), out)
		if !bytes.Equal(out, pack(want)) || (fault == nil) != (firstFault < 0) || fault != nil && fault.I != int64(firstFault) {
			t.Errorf("%s: wrong results, or fault %v is not at %d", k.format(in), fault, firstFault)
		}
	}
}

func TestBranches(t *testing.T) {
	for _, typ := range []dtype.Type{dtype.Int64, dtype.Float64} {
		for cond := Eq; cond <= NotLe; cond++ {
			k := build([]dtype.Type{typ, typ, dtype.Bool}, func(r registers) []Instr {
				a, b := r.of(typ)[0], r.of(typ)[1]
				return []Instr{{Op: Load, Dst: a}, {Op: Load, Dst: b, Arg: 1}, {Op: Branch, Cond: cond.Not(), A: a, B: b, Arg: 4}, {Op: Store, A: r.eight, Arg: 2}}
			})
			as, bs := edgePairs(typ)
			out := make([]byte, len(as))
			if fault := runBothWays(t, k, len(as), pack(as), pack(bs), out); fault != nil {
				t.Fatal(fault)
			}
			for j := range as {
				if int(out[j]) != one(cond.Holds(as[j], bs[j], typ.IsFloat())) {
					t.Fatalf("%v: %#x %v %#x gave %d", typ, as[j], cond, bs[j], out[j])
				}
			}
		}
	}
}

func TestEveryElementType(t *testing.T) {
	for _, typ := range dtype.All() {
		wide, size := dtype.Int64, typ.Size()
		if typ.IsFloat() {
			wide = dtype.Float64
		}
		k := build([]dtype.Type{wide, typ, wide}, func(r registers) []Instr {
			v := r.of(typ)[0]
			return []Instr{{Op: Load, Dst: v}, {Op: Store, A: v, Arg: 1}, {Op: Load, Dst: v, Arg: 1}, {Op: Store, A: v, Arg: 2}}
		})
		_, values := edgePairs(wide)
		narrow, back := make([]byte, size*len(values)+1)[1:], make([]byte, 8*len(values))
		fault := runBothWays(t, k, len(values), pack(values), narrow, back)
		if (fault != nil) != (typ == dtype.Uint64) {
			t.Errorf("%v: fault %v", typ, fault)
		}
		for j, v := range values {
			want, wantBack := make([]byte, size), make([]byte, 8)
			store(want, typ, v)
			if load(&v, typ, want) {
				store(wantBack, wide, v)
			}
			if !bytes.Equal(narrow[j*size:][:size], want) || !bytes.Equal(back[8*j:][:8], wantBack) {
				t.Fatalf("%v: wrong round trip of %#x", typ, values[j])
			}
		}
	}
}

func TestIndexFaults(t *testing.T) {
	for _, typ := range dtype.All() {
		for _, access := range []Op{Load, Store} {
			for shift, want := range map[Op]string{Add: "i = 299: index 300", Sub: "i = 0: index -1"} {
				k := build([]dtype.Type{typ}, func(r registers) []Instr {
					return []Instr{{Op: shift, Dst: r.ints[1], B: r.one}, {Op: access, Dst: r.of(typ)[0], A: r.of(typ)[0], B: r.ints[1]}}
				})
				fault := runBothWays(t, k, 310, make([]byte, 300*typ.Size()))
				want = "kernel `k` at " + want + " is outside `a`, a view of length 300"
				if fmt.Sprint(fault) != want || !fault.OutOfBounds() || fault.Place.Line != 3 {
					t.Errorf("%v %v: got %v, want %s", typ, access, fault, want)
				}
			}
		}
	}
}

// triangle adds a[0] to a[i-1], or to a[turns-1] if that is not i, into b[i].
func triangle(turns func(registers) Reg) *Kernel {
	return build([]dtype.Type{dtype.Int8, dtype.Int32}, func(r registers) []Instr {
		sum, j, left, x := r.ints[0], r.ints[1], r.ints[2], r.ints[3]
		return []Instr{
			{Op: Move, Dst: sum, A: r.zero},
			{Op: Move, Dst: j, A: r.zero},
			{Op: Move, Dst: left, A: turns(r)},
			{Op: Branch, Cond: Le, A: left, B: r.zero, Arg: 7},
			{Op: Load, Dst: x, B: j},
			{Op: Add, Dst: sum, A: sum, B: x},
			{Op: Next, Dst: j, A: left, B: r.one, Arg: 4},
			{Op: Store, A: sum, Arg: 1},
		}
	})
}

func TestLoopsOfDifferentLengths(t *testing.T) {
	const n = 700
	out := make([]byte, 4*n)
	if fault := runBothWays(t, triangle(func(registers) Reg { return 0 }), n, bytes.Repeat([]byte{3}, n), out); fault != nil {
		t.Fatal(fault)
	}
	for i := range n {
		if got := dtype.Int32.Int(out[4*i:]); got != int64(3*i) {
			t.Fatalf("b[%d] is %d", i, got)
		}
	}
}

func TestDependentIndexesRunInOrder(t *testing.T) {
	const n = 1000
	increment := func(index func(registers) Reg) *Kernel { // b[index] = a[index] + 1
		return build([]dtype.Type{dtype.Int16, dtype.Int16}, func(r registers) []Instr {
			v := r.ints[0]
			return []Instr{{Op: Load, Dst: v, B: index(r)}, {Op: Add, Dst: v, A: v, B: r.one}, {Op: Store, A: v, B: index(r), Arg: 1}}
		})
	}
	counter, chain := make([]byte, 2), make([]byte, 2*n+2)
	err := errors.Join(
		increment(func(r registers) Reg { return r.zero }).Run(n, []Value{1, 1}, [][]byte{counter, counter}, nil),
		increment(func(registers) Reg { return 0 }).Run(n, []Value{n, n}, [][]byte{chain[:2*n], chain[2:]}, nil))
	if count, last := dtype.Int16.Int(counter), dtype.Int16.Int(chain[2*n:]); err != nil || count != n || last != n {
		t.Errorf("got %d and %d, %v; want %d", count, last, err, n)
	}
}

func TestPollStopsAnEndlessKernel(t *testing.T) {
	stop := errors.New("stop")
	for _, code := range [][]Instr{{{Op: Jump}}, nil} {
		for _, n := range []int64{1, math.MaxInt64} {
			k, polls := build(nil, func(registers) []Instr { return code }), 0
			err := k.Run(n, nil, nil, func(int64) error {
				if polls++; polls == 3 {
					return stop
				}
				return nil
			})
			if endless := code != nil || n > 1; errors.Is(err, stop) != endless {
				t.Errorf("n = %d: %v\n%v", n, err, k)
			}
		}
	}
}

func TestCopiesFollowTheKernel(t *testing.T) {
	k := build([]dtype.Type{dtype.Uint8, dtype.Uint8}, func(r registers) []Instr {
		return []Instr{{Op: Branch, Cond: Ne, B: r.one, Arg: 2}, {Op: StartCopy}, {Op: Store, A: r.eight}}
	})
	k.Copies = []Copy{{Dst: 1, Src: 0}}
	for n, want := range map[int64][]byte{1: {0, 0, 0, 0}, 3: {8, 8, 8, 0}, 4: {0, 0, 0, 0}} { // not started, started, faulted
		views := [][]byte{make([]byte, 3), make([]byte, 4)}
		if err := k.Run(n, lengths(k, views), views, nil); (err != nil) != (n == 4) || !bytes.Equal(views[1], want) {
			t.Errorf("n = %d: got %v, %v; want %v", n, views[1], err, want)
		}
	}
}

func TestTraffic(t *testing.T) {
	const n = 1 << 20
	eight := triangle(func(r registers) Reg { return r.eight }).Traffic(n, []Value{n, n})
	if want := (Traffic{30 * n, []ViewTraffic{{8 * n, 0, n}, {0, 4 * n, 4 * n}}}); !reflect.DeepEqual(eight, want) {
		t.Errorf("eight reads: got %v, want %v", eight, want)
	}
	if got := triangle(func(registers) Reg { return 1 }).Traffic(1, []Value{1 << 40, 1}).Views[0].Read; got != 1<<40 {
		t.Errorf("one long loop reads %d", got)
	}
	if got := triangle(func(registers) Reg { return 0 }).Traffic(n, []Value{n, n}).Views[0].Read; math.Abs(float64(got)/(n*n/2)-1) > 0.1 {
		t.Errorf("a loop up to i reads %d, want about %d", got, int64(n*n/2))
	}
	filter := build([]dtype.Type{dtype.Int8, dtype.Int8}, func(r registers) []Instr {
		return []Instr{{Op: Load, Dst: r.ints[0]}, {Op: Branch, A: r.ints[0], B: r.zero, Arg: 3}, {Op: Store, A: r.one, Arg: 1}}
	})
	if got := filter.Traffic(n, []Value{n, n}).Views[1].Written; got != n/2 {
		t.Errorf("a store that depends on the data writes %d, want half", got)
	}
	if got := filter.Traffic(0, []Value{n, n}); got.Ops != 0 {
		t.Errorf("an empty launch costs %v", got)
	}
}
