package simulator

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
)

// An operation computes an instruction's result from its inputs' bits.
type operation func(a, b, c, d uint64) uint64

// A scalar is a type of PTX, such as s32.
type scalar struct {
	kind byte // b, u, s, f or p
	bits int
}

func typeNamed(name string) scalar {
	bits, err := strconv.Atoi(name[1:])
	if err != nil {
		bits = 1 // pred
	}
	return scalar{name[0], bits}
}

func (t scalar) cut(v uint64) uint64 { return v << (64 - t.bits) >> (64 - t.bits) }

// extend widens an integer to 64 bits.
func (t scalar) extend(v uint64) uint64 {
	if t.kind == 's' {
		return uint64(int64(v) << (64 - t.bits) >> (64 - t.bits))
	}
	return t.cut(v)
}

func (t scalar) float(v uint64) float64 {
	switch t.bits {
	case 16:
		return float64(dtype.Float16Value(uint16(v)))
	case 32:
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(v)
}

func (t scalar) fromFloat(v float64) uint64 {
	switch {
	case t.bits == 64:
		return math.Float64bits(v)
	case math.IsNaN(v):
		return 1<<(t.bits-1) - 1
	case t.bits == 32:
		return uint64(math.Float32bits(float32(v)))
	}
	return uint64(dtype.Float16Bits(v))
}

func (t scalar) less(a, b uint64) bool {
	if t.kind == 's' {
		return int64(t.extend(a)) < int64(t.extend(b))
	}
	return t.cut(a) < t.cut(b)
}

func choose(p bool, yes, no uint64) uint64 {
	if p {
		return yes
	}
	return no
}

// operationFor takes an instruction's name split at its dots. It returns nil if it knows none such.
func operationFor(parts []string) operation {
	t, name := typeNamed(parts[len(parts)-1]), strings.Join(parts[:len(parts)-1], ".")
	switch {
	case name == "mov":
		return func(a, _, _, _ uint64) uint64 { return t.cut(a) }
	case name == "selp":
		return func(a, b, p, _ uint64) uint64 { return t.cut(choose(p != 0, a, b)) }
	case name == "mul.wide":
		return func(a, b, _, _ uint64) uint64 { return t.extend(a) * t.extend(b) }
	case parts[0] == "setp":
		return comparison(parts[1], t)
	case parts[0] == "cvt":
		return conversion(parts[1], typeNamed(parts[len(parts)-2]), t)
	case t.kind == 'f':
		if f := floatOperation(name); f != nil {
			return func(a, b, c, _ uint64) uint64 { return t.fromFloat(f(t.float(a), t.float(b), t.float(c))) }
		}
	default:
		if f := integerOperation(name, t); f != nil {
			return func(a, b, c, d uint64) uint64 { return t.cut(f(t.extend(a), t.extend(b), c, d)) }
		}
	}
	return nil
}

func floatOperation(name string) func(a, b, c float64) float64 {
	ignoringNaN := func(f func(a, b float64) float64) func(a, b, _ float64) float64 {
		return func(a, b, _ float64) float64 {
			if math.IsNaN(a) {
				a = b
			} else if math.IsNaN(b) {
				b = a
			}
			return f(a, b)
		}
	}
	return map[string]func(a, b, c float64) float64{
		"add.rn":   func(a, b, _ float64) float64 { return a + b },
		"sub.rn":   func(a, b, _ float64) float64 { return a - b },
		"mul.rn":   func(a, b, _ float64) float64 { return a * b },
		"div.rn":   func(a, b, _ float64) float64 { return a / b },
		"sqrt.rn":  func(a, _, _ float64) float64 { return math.Sqrt(a) },
		"neg":      func(a, _, _ float64) float64 { return -a },
		"abs":      func(a, _, _ float64) float64 { return math.Abs(a) },
		"copysign": func(a, b, _ float64) float64 { return math.Copysign(b, a) },
		"fma.rn":   math.FMA,
		"max":      ignoringNaN(math.Max),
		"min":      ignoringNaN(math.Min),
	}[name]
}

func integerOperation(name string, t scalar) operation {
	return map[string]operation{
		"add":    func(a, b, _, _ uint64) uint64 { return a + b },
		"sub":    func(a, b, _, _ uint64) uint64 { return a - b },
		"neg":    func(a, _, _, _ uint64) uint64 { return -a },
		"mul.lo": func(a, b, _, _ uint64) uint64 { return a * b },
		"mad.lo": func(a, b, c, _ uint64) uint64 { return a*b + c },
		"mul.hi": func(a, b, _, _ uint64) uint64 {
			hi, _ := bits.Mul64(a, b)
			return hi - choose(t.less(a, 0), b, 0) - choose(t.less(b, 0), a, 0)
		},
		"div": func(a, b, _, _ uint64) uint64 { return uint64(int64(a) / int64(b)) },
		"rem": func(a, b, _, _ uint64) uint64 { return a % b },
		"min": func(a, b, _, _ uint64) uint64 { return choose(t.less(a, b), a, b) },
		"max": func(a, b, _, _ uint64) uint64 { return choose(t.less(a, b), b, a) },
		"and": func(a, b, _, _ uint64) uint64 { return a & b },
		"or":  func(a, b, _, _ uint64) uint64 { return a | b },
		"xor": func(a, b, _, _ uint64) uint64 { return a ^ b },
		"shl": func(a, b, _, _ uint64) uint64 { return a << uint32(b) },
		"shr": func(a, b, _, _ uint64) uint64 {
			return choose(t.kind == 's', uint64(int64(a)>>uint32(b)), a>>uint32(b))
		},
		"shf.r.wrap": func(lo, hi, n, _ uint64) uint64 { return (hi<<32 | lo) >> (n & 31) },
		"bfe":        func(a, at, n, _ uint64) uint64 { return scalar{t.kind, int(n)}.extend(a >> at) },
		"bfi": func(field, into, at, n uint64) uint64 {
			mask := uint64(1<<n-1) << at
			return into&^mask | field<<at&mask
		},
	}[name]
}

func comparison(how string, t scalar) operation {
	onLess := strings.HasPrefix(how, "l") || strings.HasPrefix(how, "ne")
	onGreater := strings.HasPrefix(how, "g") || strings.HasPrefix(how, "ne")
	onEqual := strings.HasPrefix(how, "eq") || strings.HasPrefix(how, "le") || strings.HasPrefix(how, "ge")
	onNaN := len(how) == 3 // nan, or a final u
	return func(a, b, _, _ uint64) uint64 {
		less, greater := t.less(a, b), t.less(b, a)
		if t.kind == 'f' {
			x, y := t.float(a), t.float(b)
			if math.IsNaN(x) || math.IsNaN(y) {
				return choose(onNaN, 1, 0)
			}
			less, greater = x < y, x > y
		}
		return choose(less && onLess || greater && onGreater || !less && !greater && onEqual, 1, 0)
	}
}

func conversion(rounding string, to, from scalar) operation {
	toWhole := map[string]func(float64) float64{"rni": math.RoundToEven, "rmi": math.Floor, "rpi": math.Ceil}[rounding]
	return func(a, _, _, _ uint64) uint64 {
		switch {
		case from.kind != 'f' && to.kind != 'f':
			return to.cut(from.extend(a))
		case from.kind == 's':
			return to.fromFloat(float64(int64(a)))
		case from.kind == 'u':
			return to.fromFloat(float64(a))
		}
		x := from.float(a)
		switch {
		case to.kind != 'f':
			return choose(math.Abs(x) < 0x1p63, uint64(int64(x)), choose(x > 0, math.MaxInt64, 1<<63))
		case toWhole != nil:
			return to.fromFloat(toWhole(x))
		}
		result := to.fromFloat(x)
		return choose(rounding == "rz" && math.Abs(to.float(result)) > math.Abs(x), result-1, result)
	}
}
