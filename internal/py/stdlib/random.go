package stdlib

import (
	"cmp"
	"encoding/binary"
	"math/big"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
)

// A twister is the Mersenne Twister MT19937, seeded and read as CPython does,
// so that a seed gives the same numbers here as on a card's host.
type twister struct {
	object.Base
	state [624]uint32
	next  int
}

var twisterType = object.NewType("_random.Random")

func (*twister) Class() *object.Type { return twisterType }

func init() {
	object.Define(twisterType, func() object.Spec[*twister] {
		return object.Spec[*twister]{Methods: []object.Method[*twister]{
			getter("copy", func(t *twister) value { clone := *t; return &clone }),
			method("getrandbits(k, /)", (*twister).bits),
			getter("random", func(t *twister) value {
				high := uint64(t.word() >> 5)
				return object.Float(high<<26|uint64(t.word()>>6)) / (1 << 53)
			}),
		}}
	})
}

func newRandomModule(*machine) *object.Module {
	return newModule("_random", def("twister(seed, /)", func(m *machine, args tuple) (value, error) {
		n, err := m.AsInt(args[0])
		if err != nil {
			return nil, err
		}
		seed := n.BigInt()
		digits := seed.FillBytes(make([]byte, 4*max(1, (seed.BitLen()+31)/32)))
		var key []uint32
		for end := len(digits); end > 0; end -= 4 {
			key = append(key, binary.BigEndian.Uint32(digits[end-4:]))
		}
		return newTwister(key), nil
	}))
}

func newTwister(key []uint32) *twister {
	t := new(twister)
	s, n := &t.state, len(t.state)
	mixed := func(i int) uint32 { return s[i-1] ^ s[i-1]>>30 }
	s[0], t.next = 19650218, n
	for i := 1; i < n; i++ {
		s[i] = 1812433253*mixed(i) + uint32(i)
	}
	i := 1
	advance := func() {
		if i++; i == n {
			s[0], i = s[n-1], 1
		}
	}
	for k := range max(n, len(key)) {
		j := k % len(key)
		s[i] = s[i] ^ mixed(i)*1664525 + key[j] + uint32(j)
		advance()
	}
	for range n - 1 {
		s[i] = s[i] ^ mixed(i)*1566083941 - uint32(i)
		advance()
	}
	s[0] = 1 << 31
	return t
}

func (t *twister) word() uint32 {
	s, n := &t.state, len(t.state)
	i := t.next % n
	t.next = i + 1
	y := s[i]&(1<<31) | s[(i+1)%n]&(1<<31-1)
	y = s[(i+397)%n] ^ y>>1 ^ y&1*0x9908B0DF
	s[i] = y
	y ^= y >> 11
	y ^= y << 7 & 0x9D2C5680
	y ^= y << 15 & 0xEFC60000
	return y ^ y>>18
}

func (t *twister) bits(m *machine, args tuple) (value, error) {
	k, err := m.Index(args[0])
	switch err = cmp.Or(err, object.CheckIntSize(float64(k))); {
	case err != nil:
		return nil, err
	case k < 0:
		return nil, object.ValueError.Errorf("number of bits must be non-negative")
	case 0 < k && k <= 32:
		return object.MakeInt(t.word() >> (32 - k)), nil
	}
	digits := make([]byte, (k+31)/32*4)
	for end := len(digits); end > 0; end, k = end-4, k-32 {
		binary.BigEndian.PutUint32(digits[end-4:], t.word()>>max(32-k, 0))
	}
	return starlark.MakeBigInt(new(big.Int).SetBytes(digits)), nil
}
