package ir

import "math"

// Eval computes an instruction that only turns A and B into Dst, and reports
// false if it faults. It is the definition that the executor's fast paths follow.
func (in Instr) Eval(a, b Value) (Value, bool) {
	switch in.Op {
	case Move:
		return a, true
	case FAdd:
		return Float(a.Float() + b.Float()), true
	case FSub:
		return Float(a.Float() - b.Float()), true
	case FMul:
		return Float(a.Float() * b.Float()), true
	case FDiv:
		return Float(a.Float() / b.Float()), b.Float() != 0
	case Math:
		return Float(MathFunc(in.Arg).Eval(a.Float(), b.Float())), true
	case ToFloat:
		return Float(float64(a.Int())), true
	case ToInt:
		return Int(int64(b.Float())), b.Float() >= -0x1p63 && b.Float() < 0x1p63
	}
	r, ok := evalInt(in.Op, a.Int(), b.Int())
	return Int(r), ok
}

func evalInt(op Op, a, b int64) (int64, bool) {
	switch op {
	case Add:
		return a + b, (a+b > a) == (b > 0)
	case Sub:
		return a - b, (a-b < a) == (b > 0)
	case Mul:
		return a * b, a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64)
	case Shl:
		return a << uint64(b), b >= 0 && a<<uint64(b)>>uint64(b) == a
	case FloorDiv, Mod:
		if b == 0 {
			return 0, false
		}
		q, r := a/b, a%b
		if r != 0 && r^b < 0 {
			q, r = q-1, r+b
		}
		if op == Mod {
			return r, true
		}
		return q, a != math.MinInt64 || b != -1
	case AddWrap:
		return a + b, true
	case SubWrap:
		return a - b, true
	case MulWrap:
		return a * b, true
	case ShlWrap:
		return a << uint64(b), b >= 0
	case Shr:
		return a >> uint64(b), b >= 0
	case And:
		return a & b, true
	case Or:
		return a | b, true
	case Xor:
		return a ^ b, true
	}
	panic("ir: " + op.String() + " is not arithmetic")
}

// Holds reports whether a c b, for two floats or two integers.
func (c Cond) Holds(a, b Value, float bool) bool {
	if float {
		return compare(c, a.Float(), b.Float())
	}
	return compare(c, a.Int(), b.Int())
}

func compare[T int64 | float64](c Cond, a, b T) bool {
	switch c {
	case Eq, Ne:
		return (a == b) == (c == Eq)
	case Lt, NotLt:
		return (a < b) == (c == Lt)
	}
	return (a <= b) == (c == Le)
}

// The rest is shared by the executor's fast paths.

func addOverflows(a, b Value) bool { return ((a + b ^ a) & (a + b ^ b)).Int() < 0 }
func subOverflows(a, b Value) bool { return ((a ^ b) & (a - b ^ a)).Int() < 0 }

func mulMayOverflow(a, b Value) bool {
	return ((a+1<<31)|(b+1<<31))>>32 != 0 && math.Abs(float64(a.Int())*float64(b.Int())) >= 0x1p62
}

func shlMayFault(a, b Value) bool { return b >= 64 || a.Int()<<b>>b != a.Int() }

// floorDiv and floorMod need a positive b.
func floorDiv(a, b Value) Value { return Int(a.Int()/b.Int() + a.Int()%b.Int()>>63) }

func floorMod(a, b Value) Value {
	r := a.Int() % b.Int()
	return Int(r + r>>63&b.Int())
}
