package ptx

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/simd"
)

// What the code computes is tested in package cuda, on the simulator and on GPUs.

// everything returns a kernel with every operation, function and element type.
func everything() *ir.Kernel {
	k := &ir.Kernel{Name: "}; evil", Copies: []ir.Copy{{}}}
	for _, elem := range dtype.All() {
		k.Params = append(k.Params, ir.Param{Name: "}; evil", View: true, Elem: elem})
	}
	k.Regs = make([]ir.Register, 2+len(k.Params))
	r := ir.Reg(len(k.Regs) - 1)
	add := func(op ir.Op, arg int) {
		k.Code = append(k.Code, ir.Instr{Op: op, Dst: r, A: r, B: r, Arg: int32(arg)})
	}
	for p := range k.Params {
		add(ir.Load, p)
		add(ir.Store, p)
	}
	for f := ir.Neg; f <= ir.Erfc; f++ {
		add(ir.Math, int(f))
	}
	for op := ir.Move; op <= ir.Return; op++ {
		add(op, 0)
	}
	return k
}

func TestNVIDIAsAssemblerAcceptsIt(t *testing.T) {
	ptxas, err := exec.LookPath("ptxas")
	if err != nil {
		t.Skip("needs ptxas, from the CUDA toolkit")
	}
	modules := []string{StartedCopy(), Kernel(everything(), true), Kernel(everything(), false)}
	for _, elem := range simd.ReduceTypes() {
		modules = append(modules, Reduce(simd.Sum, elem), Reduce(simd.Max, elem), ReduceBatch(simd.Min, elem))
	}
	source := filepath.Join(t.TempDir(), "module.ptx")
	for i, text := range modules {
		if err := os.WriteFile(source, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command(ptxas, "-arch=sm_90", "-o", source+".cubin", source).CombinedOutput(); err != nil {
			t.Fatalf("module %d: %v\n%s", i, err, out)
		}
	}
}

func TestReduceLoadsAreWide(t *testing.T) {
	for _, elem := range simd.ReduceTypes() {
		text := Reduce(simd.Max, elem)
		if strings.Count(text, "ld.global.v4.u32") != 2 || strings.Count(text, "st.global.v4.u32") != 1 {
			t.Errorf("%s does not move 16 bytes at a time:\n%s", elem, text)
		}
	}
}

// The driver caches compiled code by its text.
func TestTextIsRepeatableAndHoldsNoNames(t *testing.T) {
	first, second := Kernel(everything(), true), Kernel(everything(), true)
	if first != second || strings.Contains(first, "evil") {
		t.Errorf("got\n%s\nand then\n%s", first, second)
	}
}

func TestBitsOfOneOverTwoPi(t *testing.T) {
	if text := turnTableText(); !strings.Contains(text, "{0x0000000000000000, 0x28BE60DB9391054A, 0x7F09D5F47D4D3770,") {
		t.Error(text)
	}
}
