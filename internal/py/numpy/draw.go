package numpy

// This file has the methods of the random generators.

import (
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/py/libm"
	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/numpy/rng"
	"github.com/aclsh/aclsh/internal/py/object"
)

func (c *call) generator() *generator { return c.args[0].(*generator) }

func sharedRandomMethods() []function {
	return []function{
		{"uniform(self, low=0.0, high=1.0, size=None)", func(c *call) value {
			low := c.parameter("low", 0)
			width := ndarray.Subtract.Apply(c.parameter("high", 1), low)
			if !c.generator().legacy {
				c.nonNegative(width, "high - low")
			}
			return c.scaled(low, width, c.generator().Float64)
		}},
		{"normal(self, loc=0.0, scale=1.0, size=None)", func(c *call) value {
			return c.scaled(c.parameter("loc", 0), c.nonNegative(c.parameter("scale", 1), "scale"), c.generator().normal)
		}},
		{"bytes(self, length)", func(c *call) value {
			n := ndarray.ByteCount(ndarray.Uint8, []int{c.int("length", 0)})
			return c.newBytes(c.integers(ndarray.Uint8, []int{n}, ndarray.IntOf(0), math.MaxUint8).Bytes())
		}},
		{"shuffle(self, x, axis=?)", shuffle},
		{"permutation(self, x, axis=?)", func(c *call) value {
			a := c.population("x")
			return c.wrap(a.Take(c.permutation(a.Shape[0]), 0))
		}},
		{"choice(self, a, size=None, replace=True, p=None, axis=?, shuffle=?)", choice},
	}
}

func randomStateMethods() []function {
	return append(sharedRandomMethods(), []function{
		{"seed(self, seed=None)", func(c *call) value {
			*c.generator() = *c.newRandomState(c.arg("seed"))
			return object.None
		}},
		{"random(self, size=None)", uniformUnit},
		{"random_sample(self, size=None)", uniformUnit},
		{"rand(self, *size)", uniformUnit},
		{"standard_normal(self, size=None)", standardNormal},
		{"randn(self, *size)", standardNormal},
		{"randint(self, low, high=None, size=None, dtype=int)", randomIntegers},
		{"exponential(self, scale=1.0, size=None)", func(c *call) value {
			scale := c.nonNegative(c.parameter("scale", 1), "scale")
			return c.scaled(c.constant(0, scale.Type), scale, func() float64 { return -libm.Log(1 - c.generator().Float64()) })
		}},
	}...)
}

func generatorMethods() []function {
	return append(sharedRandomMethods(), []function{
		{"random(self, size=None, dtype=float, out=?)", uniformUnit},
		{"standard_normal(self, size=None, dtype=float, out=?)", standardNormal},
		{"integers(self, low, high=None, size=None, dtype=int, endpoint=False)", randomIntegers},
	}...)
}

func (c *call) size() []int {
	if !c.has("size") {
		return nil
	}
	return c.ints("size")
}

// sample gives a single draw as a Python number.
func (c *call) sample(a *array) value {
	if a.Dims() == 0 && (!c.has("size") || c.function == "rand" || c.function == "randn") {
		return onlyItem(a)
	}
	return c.wrap(a)
}

func (h host) drawFloats(t ndarray.DType, shape []int, draw func() float64) *array {
	return ndarray.Generate(h, t, shape, func(int) ndarray.Scalar { return ndarray.FloatOf(draw()) })
}

// eitherWidth draws as the argument dtype says.
func (c *call) eitherWidth(double func() float64, single func(rng.Source) float32) value {
	t, source := c.dtype(ndarray.Float64), c.generator().Source
	if t == ndarray.Float32 {
		double = func() float64 { return float64(single(source)) }
	} else if t != ndarray.Float64 {
		raise(object.TypeError, "Unsupported dtype dtype('%s') for %s", t, c.function)
	}
	return c.sample(c.drawFloats(t, c.size(), double))
}

func uniformUnit(c *call) value { return c.eitherWidth(c.generator().Float64, rng.Float32) }

func standardNormal(c *call) value { return c.eitherWidth(c.generator().normal, rng.Normal32) }

func (c *call) parameter(name string, fallback float64) *array {
	if !c.has(name) {
		return c.constant(fallback, ndarray.Float64)
	}
	return c.toArrayOf(c.arg(name), ndarray.Float64)
}

func (h host) nonNegative(a *array, name string) *array {
	if anyOf(ndarray.Less.Apply(a, h.constant(0, a.Type))) {
		raise(object.ValueError, "%s < 0", name)
	}
	return a
}

// scaled returns offset + scale * draw().
func (c *call) scaled(offset, scale *array, draw func() float64) value {
	shape := c.size()
	if !c.has("size") {
		shape = ndarray.Broadcast(offset, scale)[0].Shape
	}
	draws := c.drawFloats(ndarray.Float64, shape, draw)
	ndarray.CheckOutput(draws, offset, scale)
	return c.sample(ndarray.Add.Apply(offset, ndarray.Multiply.Apply(scale, draws)))
}

// integers draws from low to low + most.
func (c *call) integers(t ndarray.DType, shape []int, low ndarray.Scalar, most uint64) *array {
	g, width := c.generator(), 8*t.Size()
	if t == ndarray.Bool {
		width = 1
	}
	draw := rng.Integers(g.Source, most, width, g.legacy)
	return ndarray.Generate(c.host, t, shape, func(int) ndarray.Scalar { return ndarray.UintOf(low.Uint() + draw()) })
}

func randomIntegers(c *call) value {
	bound := func(name string) object.Int {
		if isSequence(c.arg(name)) {
			unsupported("an array as '%s' in numpy's %s", name, c.function)
		}
		return must(c.m.Call(object.IntType, c.arg(name))).(object.Int)
	}
	t, low, high := c.dtype(ndarray.Int64), object.MakeInt(0), bound("low")
	if c.has("high") {
		low, high = high, bound("high")
	}
	if !c.flag("endpoint", false) {
		high = high.Sub(object.MakeInt(1))
	}
	most, ordered := high.Sub(low).Uint64()
	switch {
	case t.IsFloat():
		raise(object.TypeError, "Unsupported dtype dtype('%s') for %s", t, c.function)
	case !fits(low, t):
		raise(object.ValueError, "low is out of bounds for %s", t)
	case !ordered && high.Sub(low).Sign() < 0:
		raise(object.ValueError, "low >= high")
	case !fits(high, t):
		raise(object.ValueError, "high is out of bounds for %s", t)
	}
	a := c.integers(t, c.size(), c.toScalar(low, t), most)
	if c.has("size") || c.generator().legacy && (!c.has("dtype") || c.arg("dtype") == object.IntType) {
		return c.sample(a)
	}
	return c.result(a)
}

// population returns an argument that is an array, or a count that stands for arange.
func (c *call) population(name string) *array {
	a := c.array(name)
	if a.Dims() == 0 {
		return c.count(c.int(name, 0))
	}
	return a
}

// mix shuffles order from its end down to position first.
func (c *call) mix(order []int, first int, masked bool) {
	for i := len(order) - 1; i >= first; i-- {
		c.Poll()
		j := rng.Integers(c.generator().Source, uint64(i), 64, masked)()
		order[i], order[j] = order[j], order[i]
	}
}

func (c *call) permutation(n int) *array {
	order := ints(c.count(n))
	c.mix(order, 1, true)
	return ndarray.FromInts(c.host, order)
}

func shuffle(c *call) value {
	x := c.arg("x")
	order := c.permutation(must(c.m.Len(x)))
	if a, ok := x.(*Array); ok {
		a.nd.Assign(a.nd.Take(order, 0))
		return object.None
	}
	items := mapped(ints(order), func(i int) value { return must(c.m.GetItem(x, object.MakeInt(i))) })
	for i, item := range items {
		check(c.m.SetItem(x, object.MakeInt(i), item))
	}
	return object.None
}

func choice(c *call) value {
	a, shape := c.array("a"), c.size()
	n, count := 0, ndarray.ByteCount(ndarray.Uint8, shape)
	if a.Dims() == 0 {
		n = c.int("a", 0)
	} else if n = a.Shape[0]; a.Dims() > 1 && c.generator().legacy {
		raise(object.ValueError, "a must be 1-dimensional")
	}
	var picks *array
	switch replace := c.flag("replace", true); {
	case n <= 0 && count > 0:
		raise(object.ValueError, "'a' cannot be empty unless no samples are taken")
	case c.has("p") && replace:
		picks = c.cumulativeOdds(n).SearchSorted(c.drawFloats(ndarray.Float64, shape, c.generator().Float64), true)
	case c.has("p"):
		unsupported("numpy's choice with p and without replacement")
	case replace:
		picks = c.integers(ndarray.Int64, shape, ndarray.IntOf(0), uint64(n-1))
	case count > n:
		raise(object.ValueError, "Cannot take a larger sample than population when 'replace=False'")
	case c.generator().legacy:
		picks = c.permutation(n).Slice(0, 0, 1, count).Reshape(shape...)
	default:
		picks = ndarray.FromInts(c.host, c.distinct(n, count)).Reshape(shape...)
	}
	if a.Dims() == 0 {
		return c.sample(picks)
	}
	return c.result(a.Take(picks, 0))
}

func (c *call) cumulativeOdds(n int) *array {
	odds := c.parameter("p", 0)
	if !slices.Equal(odds.Shape, []int{n}) || n == 0 {
		raise(object.ValueError, "'a' and 'p' must have same size")
	}
	tolerance := 0x1p-26
	if c.array("p").Type != ndarray.Float64 {
		tolerance = math.Sqrt(0x1p-23)
	}
	running := ndarray.Add.Accumulate(c.nonNegative(odds, "p"), 0, odds.Type)
	if !(math.Abs(running.Row(n-1).Item().Float()-1) <= tolerance) {
		raise(object.ValueError, "probabilities do not sum to 1")
	}
	return ndarray.Divide.Apply(running, running.Row(n-1))
}

// distinct picks count numbers below n as a Generator does: many by a partial
// shuffle, and few by Floyd's method.
func (c *call) distinct(n, count int) []int {
	if n > 10000 && count > n/50 {
		order := ints(c.count(n))
		c.mix(order, max(n-count, 1), false)
		return order[n-count:]
	}
	check(c.m.ReserveItems(count, 32))
	picks, taken := make([]int, 0, count), map[int]bool{}
	for j := n - count; j < n; j++ {
		c.Poll()
		pick := int(rng.Integers(c.generator().Source, uint64(j), 64, false)())
		if taken[pick] {
			pick = j
		}
		picks, taken[pick] = append(picks, pick), true
	}
	c.mix(picks, 1, false)
	return picks
}
