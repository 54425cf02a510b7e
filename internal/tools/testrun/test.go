package testrun

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/session"
)

// A test is a test_* function, or such a method of a Test* class.
type test struct {
	name   string
	fn     object.Value
	class  *object.Type // nil for a function
	method string
}

// findTests lists tests in the order they were defined.
func findTests(m *object.Machine, globals *object.Namespace) (tests []test) {
	for _, name := range globals.Names() {
		v := globals.Get(name)
		if class, ok := v.(*object.Type); ok && strings.HasPrefix(name, "Test") {
			first := len(tests)
			for _, method := range object.AttrNames(class) {
				if fn := class.Lookup(method); strings.HasPrefix(method, "test_") && fn != nil {
					if fn = underlying(m, fn); object.Callable(fn) {
						tests = append(tests, test{name + "::" + method, fn, class, method})
					}
				}
			}
			slices.SortStableFunc(tests[first:], func(a, b test) int { return a.line(m) - b.line(m) })
		} else if strings.HasPrefix(name, "test_") && object.Callable(v) {
			tests = append(tests, test{name: name, fn: v})
		}
	}
	return tests
}

// underlying sees through staticmethod and classmethod.
func underlying(m *object.Machine, v object.Value) object.Value {
	return cmp.Or(m.PeekAttr(v, "__func__"), v)
}

func (t test) line(m *object.Machine) int {
	if code := t.code(m); code != nil {
		return int(code.Node.Range().Start.Line)
	}
	return 0
}

// isIn reports whether a selection's name, which may be empty or a class's, includes t.
func (t test) isIn(name string) bool {
	return name == "" || t.name == name || strings.HasPrefix(t.name, name+"::")
}

// A fixture is an owner of setup_LEVEL and teardown_LEVEL functions, and what they are given.
type fixture struct {
	owner   object.Value
	level   string
	subject object.Value
}

// fixtures are those that have been set up, outermost first.
type fixtures []fixture

// run calls pytest's setup functions and then the test. It adds what to tear down to ready.
func (t test) run(m *object.Machine, ready *fixtures) error {
	if fn, ok := t.fn.(*object.Function); ok && fn.Code.Generator {
		return object.TypeError.Errorf("%s() has a yield, so calling it would run none of it", t.name)
	}
	module := m.Loaded("__main__")
	err := ready.setUp(m, fixture{module, "module", module})
	if err != nil {
		return err
	}
	if t.class == nil {
		if err = ready.setUp(m, fixture{module, "function", t.fn}); err == nil {
			_, err = m.Call(t.fn)
		}
		return err
	}
	var self object.Value
	if err = ready.setUp(m, fixture{t.class, "class", t.class}); err == nil {
		self, err = m.Call(t.class)
	}
	if err == nil {
		err = ready.setUp(m, fixture{self, "method", t.fn})
	}
	if err == nil {
		_, err = m.CallMethod(self, t.method)
	}
	return err
}

func (fs *fixtures) setUp(m *object.Machine, f fixture) error {
	err := callFixture(m, f.owner, "setup_"+f.level, f.subject)
	if err == nil {
		*fs = append(*fs, f)
	}
	return err
}

// tearDown returns the first failure.
func (fs *fixtures) tearDown(m *object.Machine) (failure error) {
	for _, f := range slices.Backward(*fs) {
		err := callFixture(m, f.owner, "teardown_"+f.level, f.subject)
		if failure = cmp.Or(failure, err); err != nil && object.AsException(err) == nil {
			break // after a limit, no more script code runs
		}
	}
	return failure
}

// callFixture calls a function if owner has it. As in pytest, it may take its subject.
func callFixture(m *object.Machine, owner object.Value, name string, subject object.Value) error {
	fixture, err := m.LookupAttr(owner, name)
	if fixture == nil {
		return err
	}
	plain, count := fixture, 1
	if method, ok := fixture.(*object.BoundMethod); ok {
		plain, count = method.Func, 2
	}
	if fn, ok := plain.(*object.Function); ok && fn.Takes(count) {
		_, err = m.Call(fixture, subject)
	} else {
		_, err = m.Call(fixture)
	}
	return err
}

// code returns the test's own code, or nil if it is not a function.
func (t test) code(m *object.Machine) *object.Code {
	v := t.fn
	for range 100 { // through decorators; the bound is for a cycle
		if inner := m.PeekAttr(v, "__wrapped__"); inner != nil {
			v = inner
		}
	}
	if fn, ok := v.(*object.Function); ok {
		return fn.Code
	}
	return nil
}

// expectations returns the kinds that "# aclsh: expect" names on the test's lines.
func (t test) expectations(s *session.Session) (kinds []string) {
	if code := t.code(s.Engine.Machine()); code != nil {
		span := code.Node.Range()
		for line := span.Start.Line; line <= span.End.Line; line++ {
			kinds = append(kinds, s.Directive("expect", code.File, int(line))...)
		}
	}
	return kinds
}
