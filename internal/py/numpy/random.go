package numpy

// This file is numpy.random: its seeds and its two types of generator. Their
// methods are in draw.go.

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/py/numpy/rng"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A generator is a Generator or, if it is legacy, a RandomState.
type generator struct {
	object.Base
	rng.Source
	legacy bool
	normal func() float64
}

var (
	generatorType   = object.NewType("numpy.random.Generator")
	randomStateType = object.NewType("numpy.random.RandomState")
)

func (g *generator) Class() *object.Type {
	if g.legacy {
		return randomStateType
	}
	return generatorType
}

func init() {
	object.Define(generatorType, func() object.Spec[*generator] {
		return object.Spec[*generator]{
			Str:     func(*generator, *object.Machine) (string, error) { return "Generator(PCG64)", nil },
			Methods: methods[*generator](builtins(generatorMethods())),
			GetAttr: lacking[*generator](missingFromRandom),
		}
	})
	object.Define(randomStateType, func() object.Spec[*generator] {
		return object.Spec[*generator]{
			New:     constructor(function{"RandomState(seed=None)", func(c *call) value { return c.newRandomState(c.arg("seed")) }}),
			Str:     func(*generator, *object.Machine) (string, error) { return "RandomState(MT19937)", nil },
			Methods: methods[*generator](builtins(randomStateMethods())),
			GetAttr: lacking[*generator](missingFromRandom),
		}
	})
}

func newRandomModule() *object.Module {
	module := newModule("numpy.random", missingFromRandom, function{"default_rng(seed=None)", defaultRNG}.builtin())
	for _, method := range builtins(randomStateMethods()) {
		module.Set(method.Name(), object.NewBuiltin(method.Name(), func(m *object.Machine, args tuple, kwargs object.Kwargs) (value, error) {
			s := host{m}.settings()
			if s.random == nil {
				s.random = host{m}.newRandomState(nil)
			}
			return m.CallKw(method, append(tuple{s.random}, args...), kwargs)
		}))
	}
	module.Set(generatorType.Name, generatorType)
	module.Set(randomStateType.Name, randomStateType)
	return module
}

// entropy stands in for the system's, where a script gives no seed.
func (h host) entropy() []uint32 {
	const arbitrary = 0x61636c
	h.settings().unseeded++
	return []uint32{arbitrary, h.settings().unseeded}
}

func (h host) newRandomState(seed value) *generator {
	g := &generator{legacy: true}
	if !object.Given(seed) {
		g.Source = rng.NewKeyedTwister(h.entropy())
	} else {
		key := mapped(h.toInts(seed), func(word int) uint32 {
			if word < 0 || word > math.MaxUint32 {
				raise(object.ValueError, "Seed must be between 0 and 2**32 - 1")
			}
			return uint32(word)
		})
		switch len(key) {
		case 0:
			raise(object.ValueError, "Seed must be non-empty")
		case 1:
			g.Source = rng.NewTwister(key[0])
		}
		if isSequence(seed) {
			g.Source = rng.NewKeyedTwister(key)
		}
	}
	g.normal = rng.Polar(g.Source)
	return g
}

func defaultRNG(c *call) value {
	var entropy []uint32
	switch seed := c.arg("seed"); {
	case !object.Given(seed):
		entropy = c.entropy()
	case object.TypeOf(seed) == generatorType:
		return seed
	case isSequence(seed):
		entropy = slices.Concat(mapped(must(c.m.Elements(seed)), c.seedWords)...)
	default:
		entropy = c.seedWords(seed)
	}
	source := rng.NewPCG(entropy)
	return &generator{Source: source, normal: func() float64 { return rng.Normal(source) }}
}

// seedWords cuts an integer into words, the lowest first.
func (h host) seedWords(v value) (words []uint32) {
	n := must(h.m.AsInt(v)).BigInt()
	if n.Sign() < 0 {
		raise(object.ValueError, "expected non-negative integer")
	}
	for chunk := range slices.Chunk(n.FillBytes(make([]byte, max(n.BitLen()+31, 32)/32*4)), 4) {
		words = append(words, binary.BigEndian.Uint32(chunk))
	}
	slices.Reverse(words)
	return words
}
