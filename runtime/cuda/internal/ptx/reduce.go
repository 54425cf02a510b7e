package ptx

import (
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

// vectorSize is the bytes that one thread loads at once, and all that it handles.
const vectorSize = 16

// Blocks returns the size of grid that Reduce and StartedCopy need for size bytes.
func Blocks(size int64) int { return int(size/(vectorSize*Threads)) + 1 }

// Reduce returns a kernel with the parameters (dst, src, size) that does what
// [simd.Reduce] does. All three are multiples of the element's size, and the
// ranges are the same or apart.
func Reduce(op simd.Op, elem dtype.Type) string {
	a := new(asm)
	pass := elementwise{asm: a, dst: a.param(), src: a.param(), size: a.param(), elemSize: elem.Size()}
	pass.combine = func(old, word reg) reg { return a.combineWords(op, elem, old, word) }
	pass.write()
	return header + a.entry(Threads)
}

// The shape of ReduceBatch.
const (
	BatchLength    = 16
	BatchThreads   = 1024
	MaxBatchedSize = vectorSize * BatchThreads
)

// ReduceBatch returns a kernel for one block that does up to BatchLength reduces
// in turn. It has the parameters of [Reduce] for each, and a size of 0 ends them.
func ReduceBatch(op simd.Op, elem dtype.Type) string {
	a := new(asm)
	var tasks [BatchLength][3]reg
	for i := range tasks {
		tasks[i] = [3]reg{a.param(), a.param(), a.param()}
	}
	next := a.newLabel()
	a.place(next)
	pass := elementwise{asm: a, dst: tasks[0][0], src: tasks[0][1], size: tasks[0][2], elemSize: elem.Size()}
	pass.combine = func(old, word reg) reg { return a.combineWords(op, elem, old, word) }
	pass.write()
	a.emit("bar.sync", 0)
	// Registers cannot be indexed, so the list moves up instead.
	for i, later := range tasks[1:] {
		for field, r := range later {
			a.emit("mov.b64", tasks[i][field], r)
		}
	}
	a.emit("mov.b64", tasks[BatchLength-1][2], 0)
	a.when(a.test("ne.s64", pass.size, 0), "bra", next)
	return header + a.entry(BatchThreads)
}

// StartedCopy returns a kernel with the parameters (dst, src, size, record,
// flag). It copies between ranges that are apart, if a script's kernel has
// set the flag at that address and has put no fault in its [Record].
func StartedCopy() string {
	a := new(asm)
	pass := elementwise{asm: a, dst: a.param(), src: a.param(), size: a.param(), elemSize: 1}
	fault := a.long("ld.global.u64", at(a.param(), 0))
	flag := a.long("ld.global.u64", at(a.param(), 0))
	a.when(a.either(a.test("ne.s64", fault, blank), a.test("eq.s64", flag, blank)), "ret")
	pass.write()
	return header + a.entry(Threads)
}

// An elementwise pass combines src into dst. Its body is the aligned vectors of
// dst, one to a thread; the first few threads also take the ragged ends.
type elementwise struct {
	*asm
	dst, src, size reg
	elemSize       int
	combine        func(old, word reg) reg // on 32 bits of each; nil copies
}

func (e elementwise) write() {
	thread := e.threadIndex()
	head := e.long("min.u64", e.long("and.b64", e.long("neg.s64", e.dst), vectorSize-1), e.size)
	bodyEnd := e.long("add.s64", head, e.long("and.b64", e.long("sub.s64", e.size, head), -vectorSize))

	ends, done := e.newLabel(), e.newLabel()
	offset := e.long("mad.lo.s64", thread, vectorSize, head)
	e.when(e.test("ge.u64", offset, bodyEnd), "bra", ends)
	e.writeVector(e.long("add.s64", e.dst, offset), e.long("add.s64", e.src, offset))

	e.place(ends)
	e.when(e.test("ge.u64", thread, 2*vectorSize), "bra", done)
	offset = e.long("mul.lo.s64", thread, e.elemSize)
	e.when(e.test("ge.u64", offset, head), "add.s64", offset, offset, e.long("sub.s64", bodyEnd, head))
	e.when(e.test("ge.u64", offset, e.size), "bra", done)
	e.writeElement(e.long("add.s64", e.dst, offset), e.long("add.s64", e.src, offset))
	e.place(done)
}

func (e elementwise) writeVector(dst, src reg) {
	old := e.words(4)
	if e.combine != nil {
		e.emit("ld.global.v4.u32", vector(old...), at(dst, 0))
	}
	words := e.loadVector(src)
	if e.combine != nil {
		for i := range words {
			words[i] = e.combine(old[i], words[i])
		}
	}
	e.emit("st.global.v4.u32", at(dst, 0), vector(words...))
}

// loadVector loads 16 bytes from any address. If that is not aligned, it shifts
// them out of the five aligned words that hold them.
func (e elementwise) loadVector(src reg) []reg {
	words := e.words(4)
	skewed, loaded := e.newLabel(), e.newLabel()
	low := e.word("cvt.u32.u64", src)
	e.when(e.test("ne.u32", e.word("and.b32", low, vectorSize-1), 0), "bra", skewed)
	e.emit("ld.global.v4.u32", vector(words...), at(src, 0))
	e.emit("bra", loaded)

	e.place(skewed)
	first, shift := e.long("and.b64", src, -4), e.word("shl.b32", e.word("and.b32", low, 3), 3)
	held := e.words(5)
	for i := range words {
		e.emit("ld.global.u32", held[i], at(first, 4*i))
	}
	e.emit("mov.b32", held[4], 0)
	e.when(e.test("ne.u32", shift, 0), "ld.global.u32", held[4], at(first, 16))
	for i := range words {
		e.emit("shf.r.wrap.b32", words[i], held[i], held[i+1], shift)
	}
	e.place(loaded)
	return words
}

func (e elementwise) writeElement(dst, src reg) {
	unsigned := unsignedType(e.elemSize)
	word := e.word("ld.global"+unsigned, at(src, 0))
	if e.combine != nil {
		word = e.combine(e.word("ld.global"+unsigned, at(dst, 0)), word)
	}
	e.emit("st.global"+unsigned, at(dst, 0), word)
}

func (a *asm) words(n int) []reg {
	words := make([]reg, n)
	for i := range words {
		words[i] = a.reg(b32)
	}
	return words
}

// combineWords applies op to each pair of elements packed in x and y.
func (a *asm) combineWords(op simd.Op, elem dtype.Type, x, y reg) reg {
	bits := 8 * elem.Size()
	if bits == 32 {
		return a.combine(op, elem, x, y)
	}
	var packed reg
	for shift := 0; shift < 32; shift += bits {
		lane := a.combine(op, elem, a.word("bfe.s32", x, shift, bits), a.word("bfe.s32", y, shift, bits))
		if shift > 0 {
			lane = a.word("bfi.b32", lane, packed, shift, bits)
		}
		packed = lane
	}
	return packed
}

// combine applies op to one pair. The 16-bit floats go through float32, which
// has enough bits that rounding twice equals rounding once.
func (a *asm) combine(op simd.Op, elem dtype.Type, x, y reg) reg {
	name := [...]string{simd.Sum: "add", simd.Max: "max", simd.Min: "min"}[op]
	switch {
	case elem.IsSigned():
		return a.word(name+".s32", x, y)
	case !elem.IsFloat():
		return a.word(name+".u32", x, y)
	}
	x, y = a.toFloat32(elem, x), a.toFloat32(elem, y)
	if op == simd.Sum {
		return a.fromFloat32(elem, a.word("add.rn.f32", x, y))
	}
	// max and min alone would drop a NaN.
	return a.fromFloat32(elem, a.word("selp.b32", dtype.NaN32, a.word(name+".f32", x, y), a.test("nan.f32", x, y)))
}
