// Package numpy is the script module numpy, on the arrays of package ndarray.
// It covers what host code needs to prepare and check buffers. Whatever it has
// behaves as in numpy 2; whatever it lacks says so.
//
//	numpy.go     the module, and what other Go packages use
//	call.go      tables of functions, their arguments, and errors
//	convert.go   script values to arrays and back
//	array.go     the ndarray type; index.go has its subscripts, members.go its helpers
//	scalar.go    the scalar types; dtype.go has dtype, iinfo and finfo
//	ufunc.go     operators and element-wise functions; math.go builds on them
//	create.go, shape.go, join.go, reduce.go, search.go, io.go, print.go
//	             the functions, by topic
//	random.go    numpy.random, with draw.go; testing.go is numpy.testing
//	missing.go   the names that numpy has and this package lacks
//
// As in ndarray, errors travel as panics. Every entry point ends them with [guard].
package numpy

import (
	"math"
	"slices"
	"sync"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

// Version is the release of numpy whose behaviour this package follows.
const Version = "2.4.6"

// Names that would otherwise be qualified on most lines.
type (
	value = object.Value
	tuple = object.Tuple
	array = ndarray.Array
)

// functions lists the module's functions. It is a variable set by init because
// the array type, which they use, in turn takes its methods from them.
var functions func() []*object.Builtin

func init() {
	functions = sync.OnceValue(func() []*object.Builtin {
		return builtins(slices.Concat(
			createFunctions(), shapeFunctions(), joinFunctions(), mathFunctions(), reduceFunctions(),
			searchFunctions(), typeFunctions(), ioFunctions(), printFunctions()))
	})
}

// NewModule returns the module numpy. Its submodules are attributes of it.
func NewModule() *object.Module {
	module := newModule("numpy", missingFromNumpy, functions()...)
	for f := range ndarray.Ufunc(ndarray.Ufuncs()) {
		module.Set(f.Name(), ufunc{op: f})
	}
	for t := range ndarray.NumTypes {
		for _, name := range append([]string{t.String()}, t.Aliases()...) {
			module.Set(name, scalarTypes[t])
		}
	}
	for _, t := range []*object.Type{
		arrayType, dtypeType, ufuncType, iinfoType, finfoType,
		genericType, numberType, integerType, signedType, unsignedType, inexactType, floatingType,
	} {
		module.Set(t.Name, t)
	}
	for _, alias := range [][2]string{
		{"abs", "absolute"}, {"true_divide", "divide"}, {"mod", "remainder"}, {"pow", "power"}, {"bitwise_not", "invert"},
		{"asin", "arcsin"}, {"acos", "arccos"}, {"atan", "arctan"}, {"atan2", "arctan2"}, {"radians", "deg2rad"},
		{"degrees", "rad2deg"}, {"amax", "max"}, {"amin", "min"}, {"around", "round"}, {"concat", "concatenate"},
		{"asanyarray", "asarray"}, {"permute_dims", "transpose"},
	} {
		module.Set(alias[0], module.Get(alias[1]))
	}
	exceptions, typing := newModule("numpy.exceptions", ""), newModule("numpy.typing", "")
	exceptions.Set("AxisError", axisError)
	typing.Set("NDArray", arrayType)
	typing.Set("ArrayLike", object.ObjectType)
	typing.Set("DTypeLike", object.ObjectType)
	for _, constant := range (object.Kwargs{
		{Name: "__version__", Value: object.Str(Version)},
		{Name: "pi", Value: object.Float(math.Pi)},
		{Name: "e", Value: object.Float(math.E)},
		{Name: "inf", Value: object.Float(math.Inf(1))},
		{Name: "nan", Value: object.Float(quietNaN())},
		{Name: "newaxis", Value: object.None},
		{Name: "little_endian", Value: object.True},
		{Name: "True_", Value: newScalar(ndarray.BoolOf(true))},
		{Name: "False_", Value: newScalar(ndarray.BoolOf(false))},
		{Name: "random", Value: newRandomModule()},
		{Name: "testing", Value: newModule("numpy.testing", missingFromTesting, builtins(testingFunctions())...)},
		{Name: "exceptions", Value: exceptions},
		{Name: "typing", Value: typing},
	}) {
		module.Set(constant.Name, constant.Value)
	}
	return module
}

// quietNaN has C's bits, where Go's math.NaN sets one more.
func quietNaN() float64 { return math.Float64frombits(0x7ff8 << 48) }

// An Array is a numpy.ndarray. It is an [object.Buffer].
type Array struct {
	object.Base
	nd   *array
	base value // what owns the memory, or nil if this array does
}

// Buffer returns the bytes from the array's first element on. If it is Strided,
// they are not its elements, and Len is cut short where the storage ends.
func (a *Array) Buffer() object.View {
	storage := a.nd.Mem.(memory).storage
	offset := min(a.nd.Offset, storage.Len())
	return object.View{
		Storage: storage, Offset: offset, Len: min(a.nd.NBytes(), storage.Len()-offset),
		ReadOnly: a.nd.ReadOnly, Strided: !a.nd.Contiguous(),
	}
}

// HasWholeRows reports whether a is rows of adjacent elements at one pitch, as a 2D copy wants.
func (a *Array) HasWholeRows() bool {
	if len(a.nd.Shape) < 2 {
		return false
	}
	row := a.nd.Type.Size()
	for i := len(a.nd.Shape) - 1; i > 0; i-- {
		if a.nd.Shape[i] != 1 && a.nd.Strides[i] != row {
			return false
		}
		row *= a.nd.Shape[i]
	}
	return a.nd.Strides[0] >= row
}

// Contiguous returns a if its elements lie in C order, and otherwise such a copy.
func (a *Array) Contiguous() (*Array, error) {
	return guard(func() *Array {
		if a.nd.Contiguous() {
			return a
		}
		return &Array{nd: a.nd.Copy()}
	})
}

// ByteCount returns the size of an array of a shape and a numpy type number,
// or the error that [View] would give for them.
func ByteCount(shape []int, typeNumber int) (int, error) {
	return guard(func() int { return ndarray.ByteCount(typeNumbered(typeNumber), shape) })
}

// View returns an array in C order over the start of storage. m may be nil.
func View(m *object.Machine, storage *object.Storage, shape []int, typeNumber int) (*Array, error) {
	return guard(func() *Array {
		t := typeNumbered(typeNumber)
		if ndarray.ByteCount(t, shape) > storage.Len() {
			raise(object.ValueError, "buffer is too small for requested array")
		}
		return &Array{nd: ndarray.Over(host{m}, memory{storage}, 0, t, slices.Clone(shape))}
	})
}

func typeNumbered(n int) ndarray.DType {
	const lastNumber = 23
	t, ok := ndarray.TypeNumbered(n)
	if n < 0 || n > lastNumber {
		raise(object.ValueError, "%d is not a numpy type number", n)
	} else if !ok {
		unsupported("arrays of numpy type number %d", n)
	}
	return t
}

// memory makes a Storage serve as an ndarray.Memory.
type memory struct{ storage *object.Storage }

func (mem memory) Bytes() []byte { return mem.storage.Data }
func (mem memory) Watched() bool { return mem.storage.Watched() }

func (mem memory) Access(offset, n int, write bool) {
	if write {
		mem.storage.Write(offset, n)
	} else {
		mem.storage.Read(offset, n)
	}
}

// A host makes a Machine serve as an ndarray.Host, and carries the conversions.
type host struct{ m *object.Machine }

func (h host) Reserve(n int) { check(h.m.Reserve(n)) }
func (h host) Poll()         { check(h.m.Tick()) }

func (h host) Alloc(n int) ndarray.Memory {
	h.Reserve(n)
	return memory{object.NewStorage(make([]byte, n))}
}
