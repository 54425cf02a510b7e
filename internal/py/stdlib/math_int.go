package stdlib

import (
	"math/big"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
)

func integerFunctions() []*object.Builtin {
	return []*object.Builtin{
		ofInts("comb(n, k, /)", func(m *machine, ns []*big.Int) (*big.Int, error) { return arrangements(m, ns[0], ns[1], false) }),
		ofInts("factorial(n, /)", factorial),
		ofInts("gcd(*integers)", fold(0, func(a, b *big.Int) { a.GCD(nil, nil, a, b) })),
		ofInts("isqrt(n, /)", func(m *machine, ns []*big.Int) (*big.Int, error) {
			if ns[0].Sign() < 0 {
				return nil, object.ValueError.Errorf("isqrt() argument must be nonnegative")
			}
			return object.Aside(m, areLong(ns), func() (*big.Int, error) { return ns[0].Sqrt(ns[0]), nil })
		}),
		ofInts("lcm(*integers)", fold(1, func(a, b *big.Int) {
			if a.Sign() != 0 {
				a.Abs(a.Mul(a, b.Quo(b, new(big.Int).GCD(nil, nil, a, b))))
			}
		})),
		ofInts("perm(n, k=None, /)", func(m *machine, ns []*big.Int) (*big.Int, error) {
			if len(ns) == 1 {
				return factorial(m, ns)
			}
			return arrangements(m, ns[0], ns[1], true)
		}),
	}
}

func ofInts(signature string, f func(*machine, []*big.Int) (*big.Int, error)) *object.Builtin {
	return def(signature, func(m *machine, args tuple) (value, error) {
		if strings.Contains(signature, "*") {
			args = args[0].(tuple)
		} else if last := len(args) - 1; strings.Contains(signature, "=") && !object.Given(args[last]) {
			args = args[:last]
		}
		ns := make([]*big.Int, len(args))
		for i, arg := range args {
			n, err := m.AsInt(arg)
			if err != nil {
				return nil, err
			}
			ns[i] = n.BigInt()
		}
		n, err := f(m, ns)
		if err != nil {
			return nil, err
		}
		return starlark.MakeBigInt(n), nil
	})
}

func areLong(ns []*big.Int) bool {
	bits := 0
	for _, n := range ns {
		bits += n.BitLen()
	}
	return bits > object.LongIntBits
}

func fold(start int64, combine func(total, n *big.Int)) func(*machine, []*big.Int) (*big.Int, error) {
	return func(m *machine, ns []*big.Int) (*big.Int, error) {
		return object.Aside(m, areLong(ns), func() (*big.Int, error) {
			total := big.NewInt(start)
			for _, n := range ns {
				combine(total, n)
			}
			return total, nil
		})
	}
}

func factorial(m *machine, ns []*big.Int) (*big.Int, error) {
	if ns[0].Sign() < 0 {
		return nil, object.ValueError.Errorf("factorial() not defined for negative values")
	}
	return arrangements(m, ns[0], ns[0], true)
}

// arrangements counts the ways to choose k of n things.
func arrangements(m *machine, n, k *big.Int, ordered bool) (*big.Int, error) {
	switch rest := new(big.Int).Sub(n, k); {
	case n.Sign() < 0:
		return nil, object.ValueError.Errorf("n must be a non-negative integer")
	case k.Sign() < 0:
		return nil, object.ValueError.Errorf("k must be a non-negative integer")
	case rest.Sign() < 0:
		return new(big.Int), nil
	case !ordered && rest.Cmp(k) < 0:
		k = rest
	}
	steps, _ := k.Float64()
	if err := object.CheckIntSize(steps * float64(n.BitLen())); err != nil {
		return nil, err
	}
	count, factor, one := big.NewInt(1), new(big.Int).Set(n), big.NewInt(1)
	for i := range k.Int64() {
		if count.Mul(count, factor); !ordered {
			count.Quo(count, big.NewInt(i+1))
		}
		factor.Sub(factor, one)
		if err := m.Tick(); err != nil {
			return nil, err
		}
	}
	return count, nil
}
