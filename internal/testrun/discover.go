package testrun

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/session"
)

// findFiles returns each path that is a file, and the test files under each that is a folder.
func findFiles(paths []string) (files []string, _ error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	add := func(file string) {
		if file = filepath.Clean(file); !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			add(root)
			continue
		}
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case !entry.IsDir() && isTestFile(entry.Name()):
				add(filepath.Join(root, path))
			case entry.IsDir() && path != "." && isForeignFolder(entry.Name()):
				return fs.SkipDir
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func isTestFile(name string) bool {
	ext := filepath.Ext(name)
	return (ext == ".py" || ext == ".star") && (strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test"+ext))
}

func isForeignFolder(name string) bool {
	return strings.HasPrefix(name, ".") || name == "venv" || name == "site-packages" || name == "node_modules"
}

// A test is a test_* function, or such a method of a Test* class.
type test struct {
	name  string
	fn    object.Value
	class *object.Type // nil for a function
}

// findTests lists tests in the order they were defined.
func findTests(globals *object.Namespace, match string) (tests []test) {
	for _, name := range globals.Names() {
		v := globals.Get(name)
		if class, ok := v.(*object.Type); ok && strings.HasPrefix(name, "Test") {
			for _, method := range object.AttrNames(class) {
				if fn := class.Lookup(method); strings.HasPrefix(method, "test_") && fn != nil && object.Callable(fn) {
					tests = append(tests, test{name + "::" + method, fn, class})
				}
			}
		} else if strings.HasPrefix(name, "test_") && object.Callable(v) {
			tests = append(tests, test{name: name, fn: v})
		}
	}
	return slices.DeleteFunc(tests, func(t test) bool { return !strings.Contains(t.name, match) })
}

func (t test) run(m *object.Machine) error {
	if fn, ok := t.fn.(*object.Function); ok && fn.Code.Generator {
		return object.TypeError.Errorf("%s() has a yield, so calling it would run none of it", t.name)
	}
	if t.class == nil {
		_, err := m.Call(t.fn)
		return err
	}
	self, err := m.Call(t.class)
	if err == nil {
		err = callFixture(m, self, "setup_method", t.fn)
	}
	if err != nil {
		return err
	}
	_, err = m.Call(t.fn, self)
	return cmp.Or(err, callFixture(m, self, "teardown_method", t.fn))
}

// callFixture calls a method if self has it. As in pytest, it may take the test.
func callFixture(m *object.Machine, self object.Value, name string, test object.Value) (err error) {
	if fn, ok := object.TypeOf(self).Lookup(name).(*object.Function); ok && fn.Takes(2) {
		_, err = m.Call(fn, self, test)
	} else if ok {
		_, err = m.Call(fn, self)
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
