package vm

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A signal is a [lower.Jump] as a block returns it.
type signal lower.Jump

const (
	next      = signal(lower.Next)
	unhandled = signal(lower.Unhandled)
	suspend   = signal(lower.Suspend)
)

func (s signal) Get(x value) (value, bool, error) { return object.Bool(is(x, s)), true, nil }
func (signal) String() string                     { return "" }
func (signal) Type() string                       { return "" }
func (signal) Freeze()                            {}
func (signal) Truth() object.Bool                 { return true }
func (signal) Hash() (uint32, error)              { return 0, nil }

func is(x value, s signal) bool {
	got, ok := x.(signal)
	return ok && got == s
}

func (k *linker) control(h lower.Helper) value {
	switch h.Kind {
	case lower.Signal:
		return signal(h.N)
	case lower.Try:
		return &statement{m: k.m, run: k.try}
	case lower.Finally:
		return &statement{m: k.m, run: k.finally}
	case lower.With:
		return &statement{m: k.m, run: k.with}
	case lower.ExceptStar:
		return &statement{m: k.m, run: k.exceptStar}
	case lower.Catches:
		return newUnary(func(classes value) (value, error) { return boolean(catches(classes, k.m.Thread().Handled())) })
	case lower.Raise:
		return newUnary(func(x value) (value, error) { return nil, k.raise(x.(tuple)) })
	case lower.Assert:
		return newUnary(func(x value) (value, error) { return nil, k.assertionError(h.Name, x.(tuple)[:h.N], x.(tuple)[h.N:]) })
	case lower.Yield:
		return k.newBinary(h, func(g, x value) (value, error) { return g.(*generator).yield(k.m, h.N, x) })
	}
	return k.newBinary(h, func(g, x value) (value, error) { return g.(*generator).yieldFrom(k.m, h.N, x) })
}

// A progress is how far a try or with statement has got. When one of its blocks
// yields, the generator keeps it until the statement is entered again.
type progress struct {
	object.Base
	phase     phase
	exception *object.Exception // that the body raised
	result    value             // of the body, or the bound __exit__
	bound     value             // the ref that an except clause bound
}

type phase uint8

const (
	starting phase = iota
	inBody
	inHandler // or in the finally clause
	inElse
)

// Get binds the exception of an except clause.
func (p *progress) Get(ref value) (value, bool, error) {
	p.bound = ref
	return object.None, true, bind(ref, p.exception)
}

// A statement is a helper that runs blocks, and can be suspended.
type statement struct {
	object.Base
	m   *object.Machine
	run func(p *progress, operands tuple) (value, error)
}

func (*statement) Name() string { return "" }

func (s *statement) CallInternal(_ *starlark.Thread, args tuple, _ []tuple) (value, error) {
	const frames = 2 // its own, and a block's
	g, _ := args[0].(*generator)
	p, t := g.restore(), s.m.Thread()
	if p.exception != nil { // resuming a generator, which held these meanwhile
		s.m.Keep(p.exception)
	}
	s.m.Keep(p.result)
	t.Uncounted += frames
	result, err := s.run(p, args[1:])
	t.Uncounted -= frames
	if p.exception != nil && p.exception != object.AsException(err) {
		p.exception.Caught()
	}
	if err != nil {
		return nil, s.m.ToVM(err)
	}
	if is(result, suspend) {
		g.saved = append(g.saved, p)
	}
	return result, nil
}

func (k *linker) run(block value, args ...value) (value, error) {
	return k.m.Run(block.(*starlark.Function), args)
}

// handling calls fn with e, unless nil, as the exception being handled.
func handling(m *object.Machine, e *object.Exception, fn func() (value, error)) (value, error) {
	if e == nil {
		return fn()
	}
	t := m.Thread()
	t.Handling = append(t.Handling, e)
	result, err := fn()
	t.Handling = t.Handling[:len(t.Handling)-1]
	return result, err
}

func (k *linker) try(p *progress, blocks tuple) (value, error) {
	body, handlers, orelse := blocks[0], blocks[1], blocks[2]
	if p.phase == starting {
		result, err := k.run(body)
		switch p.exception = object.AsException(err); {
		case p.exception != nil:
			p.phase = inHandler
		case !is(result, next) || orelse == object.None:
			return result, err
		default:
			p.phase = inElse
		}
	}
	if p.phase == inElse {
		return k.run(orelse)
	}
	return k.handle(p, handlers)
}

// handle runs a block of except clauses on p's exception.
func (k *linker) handle(p *progress, handlers value) (value, error) {
	result, err := handling(k.m, p.exception, func() (value, error) { return k.run(handlers, p) })
	if is(result, unhandled) {
		return nil, p.exception
	}
	if p.bound != nil && !is(result, suspend) {
		_ = bind(p.bound, nil) // the clause may have deleted the name itself
	}
	return result, err
}

func (k *linker) finally(p *progress, blocks tuple) (value, error) {
	if p.phase == starting {
		result, err := k.run(blocks[0])
		if p.exception = object.AsException(err); p.exception == nil && err != nil || is(result, suspend) {
			return result, err
		}
		p.phase, p.result = inHandler, result
	}
	result, err := handling(k.m, p.exception, func() (value, error) { return k.run(blocks[1]) })
	switch {
	case !is(result, next):
		return result, err
	case p.exception != nil:
		return nil, p.exception
	}
	return p.result, nil
}

func (k *linker) with(p *progress, operands tuple) (_ value, err error) {
	var entered value = object.None
	k.m.Keep(operands[0])
	mark := k.m.Thread().Height()
	if p.phase == starting {
		if entered, err = k.enter(operands[0]); err != nil {
			return nil, err
		}
		p.phase, p.result = inBody, operands[0]
	}
	result, err := k.m.RunFrom(mark, operands[1].(*starlark.Function), tuple{entered})
	e := object.AsException(err)
	if p.exception = e; e == nil {
		if err == nil && !is(result, suspend) {
			_, _, err = k.m.CallSpecial(p.result, "__exit__", object.None, object.None, object.None)
		}
		return result, err
	}
	return handling(k.m, e, func() (value, error) {
		answer, _, err := k.m.CallSpecial(p.result, "__exit__", e.Class(), e, e.Traceback())
		if err != nil {
			return nil, err
		}
		if suppress, err := k.m.Truth(answer); suppress || err != nil {
			return next, err
		}
		return nil, e
	})
}

func (k *linker) enter(manager value) (value, error) {
	const complaint = "'%s' object does not support the context manager protocol"
	switch t := object.TypeOf(manager); {
	case t.Lookup("__enter__") == nil:
		return nil, object.TypeError.Errorf(complaint, object.TypeName(manager))
	case t.Lookup("__exit__") == nil:
		return nil, object.TypeError.Errorf(complaint+" (missed __exit__ method)", object.TypeName(manager))
	}
	entered, _, err := k.m.CallSpecial(manager, "__enter__")
	return entered, err
}

// catches reports whether an except clause that names classes handles e.
func catches(classes value, e *object.Exception) (found bool, _ error) {
	list, ok := object.Unwrap(classes).(tuple)
	if !ok {
		list = tuple{classes}
	}
	for _, class := range list {
		t, ok := class.(*object.Type)
		if !ok || !t.IsSubtype(object.BaseException) {
			return false, object.TypeError.Errorf("catching classes that do not inherit from BaseException is not allowed")
		}
		found = found || e.Class().IsSubtype(t)
	}
	return found, nil
}

func (k *linker) raise(operands tuple) error {
	t := k.m.Thread()
	if len(operands) == 0 {
		if e := t.Handled(); e != nil {
			return e
		}
		return object.RuntimeError.Errorf("No active exception to reraise")
	}
	e, err := k.m.ToException(operands[0], "exceptions")
	if err != nil {
		return err
	}
	if len(operands) == 2 {
		var cause *object.Exception
		if operands[1] != object.None {
			if cause, err = k.m.ToException(operands[1], "exception causes"); err != nil {
				return err
			}
		}
		e.Cause, e.SuppressContext = cause, true
	}
	e.Chain(t.Handled())
	e.Raise()
	return e
}

// assertionError shows any operands after its message, in the given format.
func (k *linker) assertionError(format string, operands, message tuple) error {
	e := object.AssertionError.With(message...)
	shown := make([]any, len(operands))
	for i, operand := range operands {
		text, err := k.m.Repr(operand)
		if err != nil && object.AsException(err) == nil {
			return err
		}
		shown[i] = object.Clip(text)
	}
	explanation := ""
	if format != "" && (format != "%s" || operands[0] != object.False) {
		explanation = "assert " + fmt.Sprintf(format, shown...)
	}
	if explanation != "" && len(message) > 0 {
		explanation = "\n" + explanation
	}
	e.Hint = func() string { return explanation }
	return e
}
