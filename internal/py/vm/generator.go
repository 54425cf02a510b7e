package vm

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
)

// A generator drives a step function; see generator.go in package lower. It
// needs no goroutine, so one that is abandoned is just garbage.
type generator struct {
	object.Base
	object.Ending
	object.Tallied
	code *object.Code
	step *starlark.Function // nil once finished
	self [1]value           // the step's argument

	label    int         // to resume at; 0 before the start and while running normally
	saved    []*progress // of the statements it is suspended in, outermost last
	delegate value       // the iterator of a yield from under way
	sent     value       // what the yield gives or raises on resumption
	thrown   error
	yielded  value
	started  bool
	running  bool
	tracked  bool // it will be closed if abandoned

	// While references are counted, these hold its variables, and what its loops
	// and its try and with statements are using.
	locals   *object.Locals
	anchored value
}

var generatorType = object.NewType("generator")

func (*generator) Class() *object.Type { return generatorType }

func (g *generator) Held(parts []value) []value {
	parts = append(parts, g.yielded, g.sent, g.delegate, g.anchored)
	if g.locals != nil {
		return append(parts, g.locals)
	}
	return object.AppendClosure(parts, g.step)
}

// set changes one of the values that g holds.
func (g *generator) set(field *value, v value) {
	g.Swap(*field, v)
	*field = v
}

// Finish lets go of everything.
func (g *generator) Finish() {
	for _, part := range g.Held(make([]value, 0, 8)) {
		g.Swap(part, nil)
	}
	g.step, g.saved, g.yielded, g.sent, g.delegate, g.anchored, g.locals = nil, nil, nil, nil, nil, nil, nil
}

// Truth reports whether the step is running normally, and not skipping to a yield.
func (g *generator) Truth() object.Bool { return g.label == 0 }

// Get reports whether the label to resume at is at most limit.
func (g *generator) Get(limit value) (value, bool, error) {
	if g.label == 0 {
		return object.True, true, nil
	}
	n, _ := limit.(object.Int).Int64()
	return object.Bool(int64(g.label) <= n), true, nil
}

// Unary is the result of the yield at which the step has just resumed.
func (g *generator) Unary(syntax.Token) (value, error) {
	sent, thrown := g.sent, g.thrown
	g.label, g.thrown = 0, nil
	g.set(&g.sent, nil)
	g.set(&g.anchored, nil) // the statements that it has re-entered hold them again
	return sent, thrown
}

func (g *generator) yield(m *object.Machine, label int, x value) (value, error) {
	g.label = label
	if g.set(&g.yielded, x); g.locals != nil {
		g.set(&g.anchored, m.Anchored())
	}
	return suspend, nil
}

func (g *generator) yieldFrom(m *object.Machine, label int, x value) (value, error) {
	it, err := m.Iter(x)
	if err != nil {
		return nil, err
	}
	g.set(&g.delegate, object.IteratorValue(it))
	return g.yield(m, label, nil)
}

// restore returns the progress of the statement being re-entered, or a fresh one.
func (g *generator) restore() *progress {
	if g == nil || g.label == 0 {
		return new(progress)
	}
	last := len(g.saved) - 1
	p := g.saved[last]
	g.saved = g.saved[:last]
	return p
}

// handled returns the exception of the clause that g is suspended in, or nil.
func (g *generator) handled() *object.Exception {
	for _, p := range g.saved {
		if p.exception != nil {
			return p.exception
		}
	}
	return nil
}

// resume sends a value, or throws an error if that is set. It returns what is
// yielded, or else reports that the generator is done and returns its result.
func (g *generator) resume(m *object.Machine, sent value, thrown error) (x value, done bool, err error) {
	g.LoadAll() // how far it has got may be another thread's doing
	switch {
	case g.running:
		return nil, false, object.ValueError.Errorf("generator already executing")
	case g.step == nil || g.label == 0 && thrown != nil:
		g.Finish()
		return object.None, true, thrown
	case !g.started && sent != object.None:
		return nil, false, object.TypeError.Errorf("can't send non-None value to a just-started generator")
	}
	if err := m.Enter(""); err != nil {
		return nil, false, err
	}
	g.started, g.running = true, true
	x, done, err = g.advance(m, sent, thrown)
	g.running = false
	m.Leave()
	if done {
		g.Finish()
		if g.tracked {
			m.Untrack(g)
		}
	} else if (len(g.saved) > 0 || g.delegate != nil && g.locals != nil) && !g.tracked {
		g.tracked = true
		m.Track(g)
	}
	return x, done, err
}

func (g *generator) advance(m *object.Machine, sent value, thrown error) (value, bool, error) {
	for mark := m.Thread().Height(); ; {
		if g.delegate != nil {
			var done bool
			x, err := handling(m, g.handled(), func() (x value, err error) {
				x, done, err = forward(m, g.delegate, sent, thrown)
				return x, err
			})
			if err == nil && !done {
				return x, false, nil
			}
			g.set(&g.delegate, nil)
			sent, thrown = x, err
		}
		var raised value
		if e := object.AsException(thrown); e != nil {
			e.Chain(g.handled())
			raised = e
		}
		g.set(&g.sent, sent)
		if err := m.Settle(mark, raised); err != nil { // a delegate that has ended dies before g goes on
			return nil, true, err
		}
		g.thrown, g.self[0] = thrown, g
		result, err := m.Resume(g.step, g.self[:], g.locals)
		switch {
		case object.Raised(err, object.StopIteration):
			return nil, true, object.Replace(err, object.RuntimeError, "generator raised StopIteration")
		case !is(result, suspend):
			return result, true, err
		case g.delegate == nil:
			result = g.yielded
			g.set(&g.yielded, nil)
			return result, false, nil
		}
		sent, thrown = object.None, nil
	}
}

// forward resumes the iterator of a yield from.
func forward(m *object.Machine, it, sent value, thrown error) (x value, done bool, err error) {
	if object.Raised(thrown, object.GeneratorExit) {
		closer, err := m.LookupAttr(it, "close")
		if closer != nil {
			_, err = m.Call(closer)
		}
		if err == nil {
			err = thrown
		}
		return nil, true, err
	}
	if inner, ok := it.(*generator); ok {
		return inner.resume(m, sent, thrown)
	}
	switch {
	case thrown != nil:
		throw, _ := m.LookupAttr(it, "throw")
		if throw == nil {
			return nil, true, thrown
		}
		x, err = m.Call(throw, object.AsException(thrown))
	case sent == object.None:
		x, _, err = m.CallSpecial(it, "__next__")
	default:
		x, err = m.CallMethod(it, "send", sent)
	}
	if object.Raised(err, object.StopIteration) {
		x, err = m.GetAttr(object.AsException(err), "value")
		return x, true, err
	}
	return x, false, err
}

func (g *generator) Next(m *object.Machine) (value, error) {
	x, done, err := g.resume(m, object.None, nil)
	if done {
		if g.End(nil); err == nil && x != object.None {
			g.End(object.StopIteration.With(x))
		}
		return nil, err
	}
	return x, err
}

// send is resume as scripts see it, ending in StopIteration.
func (g *generator) send(m *object.Machine, sent value, thrown error) (value, error) {
	x, done, err := g.resume(m, sent, thrown)
	switch {
	case err != nil || !done:
		return x, err
	case x == object.None:
		return nil, object.StopIteration.With()
	}
	return nil, object.StopIteration.With(x)
}

func (g *generator) throw(m *object.Machine, args tuple, _ object.Kwargs) (_ value, err error) {
	exception := args[0]
	if t, ok := exception.(*object.Type); ok && object.Given(args[1]) {
		if exception = args[1]; !object.IsInstance(exception, t) {
			if exception, err = m.Call(t, exception); err != nil {
				return nil, err
			}
		}
	}
	if _, isClass := exception.(*object.Type); !isClass && !object.IsInstance(exception, object.BaseException) {
		return nil, object.TypeError.Errorf("exceptions must be classes or instances deriving from BaseException, not %s", object.TypeName(exception))
	}
	e, err := m.ToException(exception, "exceptions")
	if err != nil {
		return nil, err
	}
	e.Raise()
	return g.send(m, object.None, e)
}

func (g *generator) close(m *object.Machine, _ tuple, _ object.Kwargs) (value, error) {
	_, done, err := g.resume(m, object.None, object.GeneratorExit.With())
	switch {
	case object.Raised(err, object.GeneratorExit):
		return object.None, nil
	case err == nil && !done:
		return nil, object.RuntimeError.Errorf("generator ignored GeneratorExit")
	}
	return object.None, err
}

func init() { object.Define(generatorType, generatorSpec) }

func generatorSpec() object.Spec[*generator] {
	field := func(name string, get func(*generator) value) object.Field[*generator] {
		return object.Field[*generator]{Name: name, Get: func(g *generator, _ *object.Machine) (value, error) { return get(g), nil }}
	}
	state := func(name string, holds func(*generator) bool) object.Field[*generator] {
		return field(name, func(g *generator) value {
			g.LoadAll()
			return object.Bool(holds(g))
		})
	}
	return object.Spec[*generator]{
		Repr: func(g *generator, m *object.Machine) (string, error) {
			return fmt.Sprintf("<generator object %s at %#x>", g.code.QualName, m.ID(g)), nil
		},
		Methods: []object.Method[*generator]{
			{Signature: "__next__()", Func: func(g *generator, m *object.Machine, _ tuple, _ object.Kwargs) (value, error) {
				return g.send(m, object.None, nil)
			}},
			{Signature: "send(value, /)", Func: func(g *generator, m *object.Machine, args tuple, _ object.Kwargs) (value, error) {
				return g.send(m, args[0], nil)
			}},
			{Signature: "throw(type, value=None, traceback=None, /)", Func: (*generator).throw},
			{Signature: "close()", Func: (*generator).close},
			{Signature: "__del__()", Func: (*generator).close},
		},
		Fields: []object.Field[*generator]{
			field("__name__", func(g *generator) value { return object.Str(g.code.Name) }),
			field("__qualname__", func(g *generator) value { return object.Str(g.code.QualName) }),
			field("gi_code", func(g *generator) value { return g.code }),
			state("gi_running", func(g *generator) bool { return g.running }),
			state("gi_suspended", func(g *generator) bool { return g.step != nil && g.started && !g.running }),
		},
	}
}
