package object

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// maxIntBits bounds the size of an int. A slow operation cannot be stopped, only
// left to finish unseen, and at this size that takes a few seconds.
const maxIntBits = 1 << 24

// CheckIntSize is called before making an int of about so many bits.
func CheckIntSize(bits float64) error {
	if bits > maxIntBits {
		return &LimitError{fmt.Sprintf("the memory limit for one int, %d bits, was reached", maxIntBits)}
	}
	return nil
}

// intOf returns the value of an int or a bool.
func intOf(v Value) (Int, bool) {
	switch v := v.(type) {
	case Int:
		return v, true
	case Bool:
		if v {
			return MakeInt(1), true
		}
		return MakeInt(0), true
	case Object:
		if plain := Unwrap(v); plain != Value(v) {
			return intOf(plain)
		}
	}
	return Int{}, false
}

func mustInt(v Value) Int {
	i, _ := intOf(v)
	return i
}

func compareInts(x, y Int) int {
	order, _ := x.Cmp(y, 0)
	return order
}

func intBinary(self Value, m *Machine, op Op, other Value, reflected bool) (Value, error) {
	y, ok := intOf(other)
	if !ok {
		return NotImplemented, nil
	}
	x := mustInt(self)
	if reflected {
		x, y = y, x
	}
	return m.IntOp(op, x, y)
}

// IntOp returns x op y, or NotImplemented.
func (m *Machine) IntOp(op Op, x, y Int) (Value, error) {
	if a, ok := Int64(x); ok {
		if b, ok := Int64(y); ok {
			if c := a + b; op == parse.Add && b >= 0 && c > math.MaxInt32 && m != nil {
				return m.address(c), nil
			}
			if z := smallIntOp(op, a, b); z != nil {
				return z, nil
			}
		}
	}
	if op == parse.Pow && y.Sign() < 0 {
		return floatBinary(x, m, op, y, false)
	}
	a, b := x.BigInt(), y.BigInt()
	return Aside(m, isSlow(op, a, b), func() (Value, error) { return bigIntOp(op, a, b) })
}

// A wideCache holds recent sums beyond 32 bits, each of which costs an allocation.
type wideCache [256]struct {
	n     int64
	boxed Int
}

// address returns n, the value of ptr + k. A loop comes back to the same few.
func (m *Machine) address(n int64) Int {
	const scatter = 0x9e3779b97f4a7c15
	slot := &m.addresses[uint64(n)*scatter>>56]
	if slot.n != n {
		slot.n, slot.boxed = n, makeSum(n)
	}
	return slot.boxed
}

// isSlow reports whether a op b takes more than linear time, on long operands.
func isSlow(op Op, a, b *big.Int) bool {
	switch op {
	case parse.Mult, parse.FloorDiv, parse.Mod:
		return min(a.BitLen(), b.BitLen()) > LongIntBits
	case parse.Pow:
		exponent, _ := b.Float64()
		return a.BitLen() > 1 && float64(a.BitLen())*exponent > 4*LongIntBits
	}
	return false
}

// smallIntOp returns nil if the result needs more room or is an error.
func smallIntOp(op Op, a, b int64) Value {
	switch op {
	case parse.Add:
		if c := a + b; (c > a) == (b > 0) {
			return MakeInt(c)
		}
	case parse.Sub:
		if c := a - b; (c < a) == (b > 0) {
			return MakeInt(c)
		}
	case parse.Mult:
		if magnitudeBits(a)+magnitudeBits(b) < 64 {
			return MakeInt(a * b)
		}
	case parse.Div:
		if b != 0 && magnitudeBits(a) <= 53 && magnitudeBits(b) <= 53 {
			return Float(float64(a) / float64(b))
		}
	case parse.FloorDiv, parse.Mod:
		if b != 0 && a != math.MinInt64 {
			q, r := a/b, a%b
			if r != 0 && (r < 0) != (b < 0) {
				q, r = q-1, r+b
			}
			if op == parse.Mod {
				return MakeInt(r)
			}
			return MakeInt(q)
		}
	case parse.Pow:
		if 0 <= b && b < 64 && magnitudeBits(a)*int(b) < 64 {
			z := int64(1)
			for range b {
				z *= a
			}
			return MakeInt(z)
		}
	case parse.LShift:
		if 0 <= b && b < 64-int64(magnitudeBits(a)) {
			return MakeInt(a << b)
		}
	case parse.RShift:
		if b >= 0 {
			return MakeInt(a >> b)
		}
	case parse.BitAnd:
		return MakeInt(a & b)
	case parse.BitOr:
		return MakeInt(a | b)
	case parse.BitXor:
		return MakeInt(a ^ b)
	}
	return nil
}

func magnitudeBits(a int64) int {
	if a < 0 {
		a = -a
	}
	return bits.Len64(uint64(a))
}

// bigIntOp may overwrite a and b.
func bigIntOp(op Op, a, b *big.Int) (Value, error) {
	var err error
	switch op {
	case parse.Add:
		a.Add(a, b)
	case parse.Sub:
		a.Sub(a, b)
	case parse.Mult:
		if err = CheckIntSize(float64(a.BitLen() + b.BitLen())); err == nil {
			a.Mul(a, b)
		}
	case parse.Div:
		return trueDivide(a, b)
	case parse.FloorDiv:
		if b.Sign() == 0 {
			return nil, ZeroDivisionError.Errorf("integer division or modulo by zero")
		}
		a, _ = floorDivMod(a, b)
	case parse.Mod:
		if b.Sign() == 0 {
			return nil, ZeroDivisionError.Errorf("integer modulo by zero")
		}
		_, a = floorDivMod(a, b)
	case parse.Pow:
		err = raise(a, b)
	case parse.LShift, parse.RShift:
		err = shift(op, a, b)
	case parse.BitAnd:
		a.And(a, b)
	case parse.BitOr:
		a.Or(a, b)
	case parse.BitXor:
		a.Xor(a, b)
	default:
		return NotImplemented, nil
	}
	if err != nil {
		return nil, err
	}
	return starlark.MakeBigInt(a), nil
}

func floorDivMod(a, b *big.Int) (q, r *big.Int) {
	q, r = new(big.Int).QuoRem(a, b, new(big.Int))
	if r.Sign() != 0 && r.Sign() != b.Sign() {
		q.Sub(q, big.NewInt(1))
		r.Add(r, b)
	}
	return q, r
}

func trueDivide(a, b *big.Int) (Value, error) {
	if b.Sign() == 0 {
		return nil, ZeroDivisionError.Errorf("division by zero")
	}
	q, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b)).Float64()
	if math.IsInf(q, 0) {
		return nil, OverflowError.Errorf("integer division result too large for a float")
	}
	return Float(q), nil
}

// raise sets a to a**b, for b >= 0.
func raise(a, b *big.Int) error {
	if a.BitLen() <= 1 && b.BitLen() > 1 {
		b = big.NewInt(2 + int64(b.Bit(0))) // only the parity matters to 0, 1 and -1
	}
	exponent, _ := b.Float64()
	if err := CheckIntSize(float64(a.BitLen()-1) * exponent); err != nil {
		return err
	}
	a.Exp(a, b, nil)
	return nil
}

func shift(op Op, a, b *big.Int) error {
	count, _ := b.Float64()
	switch {
	case count < 0:
		return ValueError.Errorf("negative shift count")
	case op == parse.RShift || a.Sign() == 0:
		a.Rsh(a, uint(min(count, float64(a.BitLen()))))
	case b.BitLen() > 66:
		return OverflowError.Errorf("too many digits in integer")
	default:
		if err := CheckIntSize(float64(a.BitLen()) + count); err != nil {
			return err
		}
		a.Lsh(a, uint(count))
	}
	return nil
}

// invert replaces a by its inverse modulo n. It is Euclid's algorithm, since
// big.Int's own cannot be interrupted.
func (m *Machine) invert(a, n *big.Int) error {
	r, nextR := new(big.Int).Set(n), new(big.Int).Set(a)
	t, nextT := big.NewInt(0), big.NewInt(1)
	for q := new(big.Int); nextR.Sign() != 0; r, nextR, t, nextT = nextR, r, nextT, t {
		q.QuoRem(r, nextR, r)
		t.Sub(t, q.Mul(q, nextT))
		if err := m.Poll(); err != nil {
			return err
		}
	}
	if r.BitLen() != 1 {
		return ValueError.Errorf("base is not invertible for the given modulus")
	}
	a.Mod(t, n)
	return nil
}

// powMod is pow(base, exponent, modulus).
func (m *Machine) powMod(base, exponent, modulus *big.Int) (Value, error) {
	if modulus.Sign() == 0 {
		return nil, ValueError.Errorf("pow() 3rd argument cannot be 0")
	}
	size := new(big.Int).Abs(modulus)
	base.Mod(base, size)
	if exponent.Sign() < 0 {
		if err := m.invert(base, size); err != nil {
			return nil, err
		}
	}
	exponent.Abs(exponent)
	z := big.NewInt(1)
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		_, err := Aside(m, z.BitLen()+base.BitLen() > LongIntBits, func() (*big.Int, error) {
			if z.Mul(z, z); exponent.Bit(i) == 1 {
				z.Mul(z, base)
			}
			return z.Mod(z, size), nil
		})
		if err := cmp.Or(err, m.Poll()); err != nil {
			return nil, err
		}
	}
	_, z = floorDivMod(z, modulus)
	return starlark.MakeBigInt(z), nil
}

func intUnary(self Value, _ *Machine, op Op) (Value, error) {
	switch x := mustInt(self); op {
	case parse.USub:
		return MakeInt(0).Sub(x), nil
	case parse.Invert:
		return x.Not(), nil
	default:
		return x, nil
	}
}

// hashModulus is the prime by which all numbers hash, so that equal ones hash alike.
const hashModulus = 1<<61 - 1

func hashInt(x Int) int64 {
	if n, ok := x.Int64(); ok {
		return validHash(n % hashModulus)
	}
	n := x.BigInt()
	return validHash(n.Rem(n, big.NewInt(hashModulus)).Int64())
}

// validHash avoids -1, which CPython keeps for errors.
func validHash(h int64) int64 {
	if h == -1 {
		return -2
	}
	return h
}
