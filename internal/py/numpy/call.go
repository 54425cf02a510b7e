package numpy

// This file adapts plain Go functions to the interpreter.

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
)

var axisError = object.NewType("numpy.exceptions.AxisError", object.ValueError, object.IndexError)

// A failure is the panic that carries an error to [guard].
type failure struct{ err error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func raise(class *object.Type, format string, args ...any) { check(class.Errorf(format, args...)) }

func unsupported(format string, args ...any) { check(object.Unsupported(format, args...)) }

// guard returns f's result, or the error that it raised.
func guard[T any](f func() T) (result T, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		case *ndarray.Error:
			err = exception(r)
		default:
			panic(r)
		}
	}()
	return f(), nil
}

func exception(e *ndarray.Error) error {
	if e.Kind == ndarray.Unsupported {
		return object.Unsupported("%s", e.Msg)
	}
	return [...]*object.Type{
		ndarray.ValueError: object.ValueError, ndarray.TypeError: object.TypeError, ndarray.IndexError: object.IndexError,
		ndarray.AxisError: axisError, ndarray.BufferError: object.BufferError,
	}[e.Kind].Errorf("%s", e.Msg)
}

// A function is a row of a table of functions or methods. In its signature,
// which is otherwise that of [object.NewBuiltin], the default "?" marks a
// parameter that numpy has and this package lacks.
type function struct {
	signature string
	run       func(c *call) value
}

func builtins(table []function) []*object.Builtin {
	all := make([]*object.Builtin, len(table))
	for i, f := range table {
		all[i] = f.builtin()
	}
	return all
}

func (f function) builtin() *object.Builtin {
	name, list, _ := strings.Cut(strings.TrimSuffix(f.signature, ")"), "(")
	var names, lacking []string
	for param := range strings.SplitSeq(list, ", ") {
		param, fallback, _ := strings.Cut(param, "=")
		if param = strings.TrimPrefix(param, "*"); param != "" && param != "/" {
			names = append(names, param)
		}
		if fallback == "?" {
			lacking = append(lacking, param)
		}
	}
	return object.NewBuiltin(strings.ReplaceAll(f.signature, "=?", "=None"), func(m *object.Machine, args tuple, _ object.Kwargs) (value, error) {
		return guard(func() value {
			c := &call{host{m}, name, names, args}
			for _, param := range lacking {
				if c.has(param) {
					unsupported("the argument '%s' of numpy's %s", param, name)
				}
			}
			return f.run(c)
		})
	})
}

// methods turns functions into methods, whose receiver is the first argument.
func methods[T value](all []*object.Builtin) []object.Method[T] {
	list := make([]object.Method[T], len(all))
	for i, fn := range all {
		list[i] = object.Method[T]{Signature: fn.Name(), Func: func(self T, m *object.Machine, args tuple, kwargs object.Kwargs) (value, error) {
			return m.CallKw(fn, append(tuple{self}, args...), kwargs)
		}}
	}
	return list
}

// constructor makes a function serve as a type's Spec.New.
func constructor(f function) func(*object.Machine, *object.Type, tuple, object.Kwargs) (value, error) {
	fn := f.builtin()
	return func(m *object.Machine, _ *object.Type, args tuple, kwargs object.Kwargs) (value, error) {
		return m.CallKw(fn, args, kwargs)
	}
}

// field returns a read-only attribute.
func field[T value](name string, get func(h host, self T) value) object.Field[T] {
	return object.Field[T]{Name: name, Get: func(self T, m *object.Machine) (value, error) {
		return guard(func() value { return get(host{m}, self) })
	}}
}

// A call gives a function its arguments by name.
type call struct {
	host
	function string
	names    []string
	args     tuple
}

// arg returns nil for an argument left out, or one that the function does not take.
func (c *call) arg(name string) value {
	if i := slices.Index(c.names, name); i >= 0 {
		return c.args[i]
	}
	return nil
}

func (c *call) has(name string) bool { return object.Given(c.arg(name)) }

// rest returns the arguments of a starred parameter.
func (c *call) rest(name string) tuple { return c.arg(name).(tuple) }

// input returns the first argument as an array.
func (c *call) input() *array { return c.toArray(c.args[0]) }

func (c *call) array(name string) *array { return c.toArray(c.arg(name)) }

// optional converts an argument that may be left out or None.
func optional[T any](c *call, name string, fallback T, convert func(value) (T, error)) T {
	if !c.has(name) {
		return fallback
	}
	return must(convert(c.arg(name)))
}

func (c *call) int(name string, fallback int) int { return optional(c, name, fallback, c.m.Index) }

func (c *call) flag(name string, fallback bool) bool { return optional(c, name, fallback, c.m.Truth) }

func (c *call) float(name string, fallback float64) float64 {
	return optional(c, name, fallback, c.m.AsFloat)
}

func (c *call) text(name, fallback string) string {
	return optional(c, name, fallback, func(v value) (string, error) { return object.AsString(v, name) })
}

// choice returns an argument that must be one of some words.
func (c *call) choice(name, fallback string, words ...string) string {
	word := c.text(name, fallback)
	if len(word) == 1 { // the letter of an order may be in either case
		word = strings.ToUpper(word)
	}
	if !slices.Contains(words, word) {
		raise(object.ValueError, "%s must be one of '%s' (got '%s')", name, strings.Join(words, "', '"), word)
	}
	return word
}

// only is like choice where numpy takes more words than these.
func (c *call) only(name string, words ...string) string {
	word := c.text(name, words[0])
	if !slices.Contains(words, word) {
		unsupported("%s='%s' in numpy's %s", name, word, c.function)
	}
	return word
}

func (c *call) dtype(fallback ndarray.DType) ndarray.DType {
	if !c.has("dtype") {
		return fallback
	}
	return c.toDType(c.arg("dtype"))
}

// ints returns an argument that is an integer or a sequence of them.
func (c *call) ints(name string) []int { return c.toInts(c.arg(name)) }

// axes returns the axes that the argument axis names, by default all of a's.
func (c *call) axes(a *array) []int {
	if !c.has("axis") {
		return ndarray.AllAxes(a.Dims())
	}
	if axis, one := c.arg("axis").(object.Int); one && a.Dims() == 0 && !c.countsAxes() { // a scalar passes for a vector
		ndarray.Axis(must(c.m.Index(axis)), 1)
		return nil
	}
	return ndarray.Axes(c.ints("axis"), a.Dims())
}

// countsAxes reports whether numpy looks up the axis in the shape, where a scalar has none.
func (c *call) countsAxes() bool {
	return slices.Contains([]string{"mean", "var", "std", "average", "median", "percentile", "quantile", "flip", "size"}, c.function)
}

// alongAxis returns a and the one axis to work along; without one, a is flattened.
func (c *call) alongAxis(a *array) (*array, int) {
	if !c.has("axis") || a.Dims() == 0 {
		a = a.Reshape(-1)
	}
	return a, ndarray.Axis(c.int("axis", 0), a.Dims())
}

// alongDefault is like alongAxis where only an explicit None flattens.
func (c *call) alongDefault(a *array, axis int) (*array, int) {
	if c.arg("axis") == nil || c.has("axis") && c.function == "sort" {
		return a, ndarray.Axis(c.int("axis", axis), a.Dims())
	}
	return c.alongAxis(a)
}

// wrap returns a as an ndarray, which may be one of the arguments or a view of one.
func (c *call) wrap(a *array) value {
	for _, arg := range c.args {
		if source, ok := arg.(*Array); ok && source.nd.Mem == a.Mem {
			return source.derive(a)
		}
	}
	return &Array{nd: a}
}

// result is like wrap, but gives a scalar for no dimensions, and honours the argument out.
func (c *call) result(a *array) value {
	if out := c.output(); out != nil {
		if !slices.Equal(out.nd.Shape, a.Shape) {
			raise(object.ValueError, "output array has the shape %s, not %s", ndarray.ShapeString(out.nd.Shape), ndarray.ShapeString(a.Shape))
		}
		out.nd.Assign(a)
		return out
	}
	if a.Dims() == 0 {
		return newScalar(a.Item())
	}
	return c.wrap(a)
}

// output returns the argument out, or nil.
func (c *call) output() *Array {
	v := c.arg("out")
	if one, ok := v.(tuple); ok && len(one) == 1 {
		v = one[0]
	}
	out, ok := v.(*Array)
	if !ok && object.Given(v) {
		raise(object.TypeError, "return arrays must be of ArrayType")
	}
	return out
}

func (c *call) wrapAll(arrays []*array) tuple { return mapped(arrays, c.wrap) }

func mapped[From, To any](list []From, f func(From) To) []To {
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = f(item)
	}
	return out
}

// attempt is [guard] for work without a result.
func attempt(f func()) error {
	_, err := guard(func() struct{} {
		f()
		return struct{}{}
	})
	return err
}
