package ir

import (
	"fmt"
	"strconv"
	"strings"
)

var opNames = [...]string{
	Move: "move", Add: "add", Sub: "sub", Mul: "mul", Shl: "shl", FloorDiv: "floordiv",
	AddWrap: "add.wrap", SubWrap: "sub.wrap", MulWrap: "mul.wrap", ShlWrap: "shl.wrap",
	Shr: "shr", Mod: "mod", And: "and", Or: "or", Xor: "xor",
	FAdd: "fadd", FSub: "fsub", FMul: "fmul", FDiv: "fdiv", Math: "math", ToFloat: "tofloat", ToInt: "toint",
	Load: "load", Store: "store", Jump: "jump", Branch: "branch", Next: "next",
	StartCopy: "startcopy", Fail: "fail", Return: "return",
}

func (op Op) String() string { return opNames[op] }

func (c Cond) String() string { return [...]string{"==", "!=", "<", "!<", "<=", "!<="}[c] }

// String lists the code, one instruction a line.
func (k *Kernel) String() string {
	var b strings.Builder
	for pc, in := range k.Code {
		fmt.Fprintf(&b, "%d: %s\n", pc, k.format(in))
	}
	return b.String()
}

func (k *Kernel) format(in Instr) string {
	dst, a, b := k.regName(in.Dst), k.regName(in.A), k.regName(in.B)
	switch in.Op {
	case Move, ToFloat:
		return fmt.Sprintf("%s = %s %s", dst, in.Op, a)
	case ToInt:
		return fmt.Sprintf("%s = %s %s", dst, in.Op, b)
	case Math:
		if f := MathFunc(in.Arg); !f.Binary() {
			return fmt.Sprintf("%s = %s %s", dst, f, a)
		}
		return fmt.Sprintf("%s = %s %s, %s", dst, MathFunc(in.Arg), a, b)
	case Load:
		return fmt.Sprintf("%s = %s[%s]", dst, k.Params[in.Arg].Name, b)
	case Store:
		return fmt.Sprintf("%s[%s] = %s", k.Params[in.Arg].Name, b, a)
	case Branch:
		return fmt.Sprintf("jump %d if %s %s %s", in.Arg, a, in.Cond, b)
	case Next:
		return fmt.Sprintf("next %d: %s += %s, count %s", in.Arg, dst, b, a)
	case Jump, StartCopy:
		return fmt.Sprintf("%s %d", in.Op, in.Arg)
	case Fail:
		return "fail " + k.Errors[in.Arg].Class
	case Return:
		return "return"
	}
	return fmt.Sprintf("%s = %s %s, %s", dst, in.Op, a, b)
}

func (k *Kernel) regName(r Reg) string {
	reg := k.Regs[r]
	switch {
	case r == 0:
		return "i"
	case int(r) <= len(k.Params) && k.Params[r-1].View:
		return "len(" + k.Params[r-1].Name + ")"
	case int(r) <= len(k.Params):
		return k.Params[r-1].Name
	case reg.Const && reg.Float:
		return strconv.FormatFloat(reg.Value.Float(), 'g', -1, 64) + "f"
	case reg.Const:
		return strconv.FormatInt(reg.Value.Int(), 10)
	case reg.Float:
		return "f" + strconv.Itoa(int(r))
	}
	return "r" + strconv.Itoa(int(r))
}
