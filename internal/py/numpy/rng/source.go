// Package rng draws the same random numbers as numpy does from the same seed.
//
// source.go has the two sources of bits: the Mersenne Twister behind
// numpy.random's functions, and the PCG64 behind default_rng. draw.go turns
// bits into integers and floats, and ziggurat.go into normal deviates.
package rng

import "math/bits"

// A Source yields random bits.
type Source interface {
	Uint32() uint32
	Uint64() uint64
	// Float64 returns a number from 0 up to 1.
	Float64() float64
}

const twisterWords = 624

type twister struct {
	state [twisterWords]uint32
	next  int
}

// NewTwister returns MT19937 seeded with one word.
func NewTwister(seed uint32) Source {
	t := &twister{}
	for i := range t.state {
		t.state[i] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(i) + 1
	}
	return t
}

// NewKeyedTwister returns MT19937 seeded with a list of words, which is not empty.
func NewKeyedTwister(key []uint32) Source {
	t, i := NewTwister(19650218).(*twister), 1
	stir := func(multiplier, addend uint32) {
		t.state[i] = (t.state[i] ^ (t.state[i-1]^t.state[i-1]>>30)*multiplier) + addend
		if i++; i == twisterWords {
			t.state[0], i = t.state[twisterWords-1], 1
		}
	}
	for n := range max(twisterWords, len(key)) {
		stir(1664525, key[n%len(key)]+uint32(n%len(key)))
	}
	for range twisterWords - 1 {
		stir(1566083941, -uint32(i))
	}
	t.state[0] = 1 << 31
	return t
}

func (t *twister) Uint32() uint32 {
	i := t.next
	t.next = (i + 1) % twisterWords
	y := t.state[i]&(1<<31) | t.state[t.next]&(1<<31-1)
	y = t.state[(i+397)%twisterWords] ^ y>>1 ^ y&1*0x9908b0df
	t.state[i] = y
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (t *twister) Uint64() uint64 { return uint64(t.Uint32())<<32 | uint64(t.Uint32()) }

func (t *twister) Float64() float64 {
	return float64(uint64(t.Uint32()>>5)<<26|uint64(t.Uint32()>>6)) * 0x1p-53
}

type uint128 struct{ hi, lo uint64 }

func (a uint128) add(b uint128) uint128 {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	return uint128{a.hi + b.hi + carry, lo}
}

type pcg struct {
	state, increment uint128
	spare            uint32 // the other half of the last Uint32
	hasSpare         bool
}

// NewPCG returns PCG64 seeded from entropy by way of numpy's SeedSequence.
func NewPCG(entropy []uint32) Source {
	seed := spread(entropy)
	p := &pcg{increment: uint128{seed[2]<<1 | seed[3]>>63, seed[3]<<1 | 1}}
	p.state = p.increment.add(uint128{seed[0], seed[1]})
	p.Uint64()
	return p
}

// spread mixes any amount of entropy into a pool, and draws 256 bits from it.
func spread(entropy []uint32) (seed [4]uint64) {
	hasher := func(constant, multiplier uint32) func(uint32) uint32 {
		return func(v uint32) uint32 {
			v ^= constant
			constant *= multiplier
			v *= constant
			return v ^ v>>16
		}
	}
	var pool [4]uint32
	hash := hasher(0x43b0d7e5, 0x931e8875)
	mix := func(into int, v uint32) {
		v = 0xca01f9dd*pool[into] - 0x4973f715*hash(v)
		pool[into] = v ^ v>>16
	}
	rest := entropy[copy(pool[:], entropy):]
	for i, v := range pool {
		pool[i] = hash(v)
	}
	for from := range pool {
		for into := range pool {
			if from != into {
				mix(into, pool[from])
			}
		}
	}
	for _, v := range rest {
		for into := range pool {
			mix(into, v)
		}
	}
	hash = hasher(0x8b51f9dd, 0x58f38ded)
	for i := range 2 * len(seed) {
		seed[i/2] |= uint64(hash(pool[i%len(pool)])) << (i % 2 * 32)
	}
	return seed
}

func (p *pcg) Uint64() uint64 {
	const hi, lo = 0x2360ed051fc65da4, 0x4385df649fccf645 // of the multiplier
	carry, low := bits.Mul64(p.state.lo, lo)
	p.state = uint128{carry + p.state.hi*lo + p.state.lo*hi, low}.add(p.increment)
	return bits.RotateLeft64(p.state.hi^p.state.lo, -int(p.state.hi>>58))
}

func (p *pcg) Uint32() uint32 {
	if p.hasSpare = !p.hasSpare; !p.hasSpare {
		return p.spare
	}
	v := p.Uint64()
	p.spare = uint32(v >> 32)
	return uint32(v)
}

func (p *pcg) Float64() float64 { return float64(p.Uint64()>>11) * 0x1p-53 }
