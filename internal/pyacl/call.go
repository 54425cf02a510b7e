package pyacl

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// A binding is a function of the table in one interpreter.
type binding struct {
	*Bindings
	f       *function
	results int // how many come before ret, or -1 if there is no ret
	calls   int // so far; counted only if there are faults
	// recent holds the last integer seen for each parameter. An address is a big
	// integer, slow to convert, and a loop passes the same one again and again.
	recent [maxParams]struct {
		n    starlark.Int
		word uint64
	}
}

func (b *Bindings) bind(f *function) *binding {
	bound := &binding{Bindings: b, f: f, results: -1}
	if f.hasRet() {
		bound.results = strings.Count(f.returns, ",")
	}
	return bound
}

const maxParams = 8

// A call is one use of a function. It goes to run by value, which keeps it off the heap.
type call struct {
	*binding
	host
	m     *object.Machine // nil on a stock host
	args  Tuple
	words [maxParams]uint64 // the integer arguments, converted
}

func (b *binding) invoke(h host, m *object.Machine, args Tuple, keywords int) (Value, error) {
	c := call{binding: b, host: h, m: m, args: args}
	if err := c.convert(keywords); err != nil {
		return nil, err
	}
	if len(b.faults) > 0 {
		if err := b.injected(); err != nil {
			return c.fail(err)
		}
	}
	if b.f.collects {
		collect := m.CollectAll // a release is an object's last chance
		if b.f.onlyCounts {
			collect = m.Collect
		}
		if err := collect(); err != nil {
			return nil, err
		}
	}
	result, err := b.f.run(c)
	if err != nil && b.results > 0 && exhausted(err) { // a __del__ that is overdue may make room
		if err = m.CollectAll(); err == nil {
			result, err = b.f.run(c)
		}
	}
	switch {
	case err != nil:
		return c.fail(err)
	case b.results < 0:
		return result, nil
	case b.results == 0:
		return integer(0), nil
	case b.results == 1:
		return Tuple{result, integer(0)}, nil
	}
	return append(result.(Tuple), integer(0)), nil
}

// convert checks the shape of the call and fills c.words.
func (c *call) convert(keywords int) error {
	params := c.f.params
	switch given := len(c.args); {
	case keywords > 0:
		return object.TypeError.Errorf("%s takes no keyword arguments; call it as %s", c.f.name, c.f.signature())
	case len(params) == 0: // pyACL does not look at the arguments
		return nil
	case given == len(params)-1 && params[given].kind == optional:
		params = params[:given]
	case given != len(params):
		return c.parseError("got %s, but the call is %s", english.Count(given, "argument"), c.f.signature())
	}
	for i := range params {
		kind := params[i].kind
		if kind >= anything {
			continue
		}
		if n, ok := c.args[i].(starlark.Int); ok {
			recent := &c.recent[i]
			if n == recent.n {
				c.words[i] = recent.word
				continue
			}
			if v, ok := n.Int64(); ok && kind.holds(v) {
				c.words[i], recent.n, recent.word = uint64(v), n, uint64(v)
				continue
			}
		}
		if err := c.convertUnusual(i); err != nil {
			return err
		}
	}
	return nil
}

func (k kind) holds(v int64) bool {
	switch k {
	case enum:
		return v == int64(int32(v))
	case unsigned:
		return v == int64(uint32(v))
	}
	return true
}

// convertUnusual handles every argument but a plain int that fits.
func (c *call) convertUnusual(i int) error {
	p, arg := c.f.params[i], c.args[i]
	narrow := p.kind == enum || p.kind == unsigned
	n, ok := asInt(arg)
	switch {
	case ok:
	case p.kind == reserved && arg == object.None && !c.rt.Strict():
		c.warn(runtime.KindPortability, fmt.Sprintf("None is passed as %s of %s, and pyACL raises TypeError for that", p.name, c.f.name), "pass 0")
		return nil
	case c.m != nil && object.IsIndex(arg) && (narrow || c.f.isExtension()):
		var err error
		if n, err = c.m.AsInt(arg); err != nil {
			return err
		}
	default:
		return c.parseError("%s must be an int, not %s%s", p.name, object.TypeName(arg), intAdvice(p, arg))
	}
	if v, fits := n.Int64(); narrow && (!fits || !p.kind.holds(v)) {
		sign := map[kind]string{enum: "a signed", unsigned: "an unsigned"}[p.kind]
		return c.parseError("%s is %s, which does not fit %s 32-bit integer", p.name, abbreviate(n), sign)
	}
	c.words[i] = low64(n)
	return nil
}

// intAdvice recognises the usual reasons why arg is not an int.
func intAdvice(p param, arg Value) string {
	switch arg := arg.(type) {
	case Float:
		return "; `/` always gives a float, so divide with `//`"
	case Tuple:
		if len(arg) == 2 {
			return fmt.Sprintf("; unpack the pair that a call returns, as in `%s, ret = ...`", p.name)
		}
	case starlark.NoneType:
		if p.kind != word && p.kind < enum {
			return "; null is 0"
		}
	}
	_, isBuffer := arg.(object.Buffer)
	switch {
	case isBuffer && p.kind == pointer && !object.IsInstance(arg, object.BytesType):
		return "; take an array's address with acl.util.numpy_to_ptr"
	case isBuffer && p.kind == pointer:
		return "; take its address with acl.util.bytes_to_ptr"
	case object.IsIndex(arg):
		return "; convert it with int()"
	}
	return ""
}

// asInt accepts what CPython counts as an int: bools and subclasses too.
func asInt(v Value) (starlark.Int, bool) {
	switch v := object.Unwrap(v).(type) {
	case starlark.Int:
		return v, true
	case starlark.Bool:
		if v {
			return starlark.MakeInt(1), true
		}
		return starlark.MakeInt(0), true
	}
	return starlark.Int{}, false
}

// low64 returns n modulo 2**64.
func low64(n starlark.Int) uint64 {
	if v, ok := n.Int64(); ok {
		return uint64(v)
	}
	mask := new(big.Int).SetUint64(math.MaxUint64)
	return mask.And(mask, n.BigInt()).Uint64()
}

func abbreviate(n starlark.Int) string {
	if bits := n.BigInt().BitLen(); bits > 256 {
		return fmt.Sprintf("a number of %d bits", bits)
	}
	return n.String()
}
