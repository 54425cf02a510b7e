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
			slices.SortStableFunc(tests[first:], func(a, b test) int { return a.line() - b.line() })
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

func (t test) line() int {
	if fn, ok := t.fn.(*object.Function); ok {
		return int(fn.Code.Node.Range().Start.Line)
	}
	return 0
}

// isIn reports whether a selection's name, which may be empty or a class's, includes t.
func (t test) isIn(name string) bool {
	return name == "" || t.name == name || strings.HasPrefix(t.name, name+"::")
}

// run calls the test inside pytest's setup and teardown functions.
func (t test) run(m *object.Machine) error {
	if fn, ok := t.fn.(*object.Function); ok && fn.Code.Generator {
		return object.TypeError.Errorf("%s() has a yield, so calling it would run none of it", t.name)
	}
	module := m.Loaded("__main__")
	return around(m, module, "module", module, func() error {
		if t.class == nil {
			return around(m, module, "function", t.fn, func() error { _, err := m.Call(t.fn); return err })
		}
		return around(m, t.class, "class", t.class, func() error {
			self, err := m.Call(t.class)
			if err != nil {
				return err
			}
			return around(m, self, "method", t.fn, func() error { _, err := m.CallMethod(self, t.method); return err })
		})
	})
}

// around runs body between owner's setup_LEVEL and teardown_LEVEL.
func around(m *object.Machine, owner object.Value, level string, subject object.Value, body func() error) error {
	if err := callFixture(m, owner, "setup_"+level, subject); err != nil {
		return err
	}
	err := body()
	if err != nil && object.AsException(err) == nil {
		return err // after a limit, no more script code runs
	}
	return cmp.Or(err, callFixture(m, owner, "teardown_"+level, subject))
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

// expectations returns the kinds that "# aclsh: expect" names on the test's lines.
func (t test) expectations(s *session.Session) (kinds []string) {
	v := t.fn
	for range 100 { // through decorators; the bound is for a cycle
		if inner := s.Engine.Machine().PeekAttr(v, "__wrapped__"); inner != nil {
			v = inner
		}
	}
	if fn, ok := v.(*object.Function); ok {
		span := fn.Code.Node.Range()
		for line := span.Start.Line; line <= span.End.Line; line++ {
			kinds = append(kinds, s.Directive("expect", fn.Code.File, int(line))...)
		}
	}
	return kinds
}
