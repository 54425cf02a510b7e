package stdlib

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"github.com/aclsh/aclsh/internal/py/object"
)

type sysState struct{ readArgs bool }

// ReadArgs reports whether a script has looked at sys.argv.
func ReadArgs(m *object.Machine) bool { return object.State[sysState](m).readArgs }

func newSysModule(m *machine) *object.Module {
	interval := object.Float(0.005)
	sys := newModule("sys",
		def("exit(status=None, /)", func(_ *machine, args tuple) (value, error) {
			if !object.Given(args[0]) {
				return nil, object.SystemExit.With()
			}
			return nil, object.SystemExit.With(args[0])
		}),
		query("exc_info", excInfo),
		def("excepthook(exctype, value, traceback, /)", printException),
		query("exception", func(m *machine) value { return excInfo(m).(tuple)[1] }),
		def("_getframe(depth=0, /)", getFrame),
		query("getdefaultencoding", func(*machine) value { return str("utf-8") }),
		query("getfilesystemencoding", func(*machine) value { return str("utf-8") }),
		query("getrecursionlimit", func(m *machine) value { return object.MakeInt(m.RecursionLimit()) }),
		def("setrecursionlimit(limit, /)", setRecursionLimit),
		query("get_int_max_str_digits", func(m *machine) value { return object.MakeInt(m.MaxStrDigits) }),
		def("set_int_max_str_digits(maxdigits)", setMaxStrDigits),
		// Threads switch by step counts, whatever is asked for.
		query("getswitchinterval", func(*machine) value { return interval }),
		def("setswitchinterval(interval, /)", func(m *machine, args tuple) (value, error) {
			seconds, err := m.AsFloat(args[0])
			if err != nil || seconds <= 0 {
				return nil, cmp.Or(err, object.ValueError.Errorf("switch interval must be strictly positive"))
			}
			interval = object.Float(seconds)
			return object.None, nil
		}),
		def("intern(string, /)", func(_ *machine, args tuple) (value, error) {
			_, err := object.AsString(args[0], "intern() argument")
			return result(args[0], err)
		}),
	)
	sys.Set("__excepthook__", sys.Get("excepthook"))
	sys.Set("byteorder", str("little"))
	sys.Set("executable", str("aclsh"))
	sys.Set("hexversion", object.MakeInt(0x030B00F0))
	sys.Set("maxsize", object.MakeInt(math.MaxInt64))
	sys.Set("maxunicode", object.MakeInt(unicode.MaxRune))
	sys.Set("modules", m.Modules)
	sys.Set("path", m.Path)
	sys.Set("platform", str("linux")) // as on every host of a card
	sys.Set("version", str("3.11.0 (aclsh)"))
	sys.Set("warnoptions", object.NewList(nil))
	for fd, name := range []string{"stdin", "stdout", "stderr"} {
		stream := &console{name: name, buffer: standardFile(m, fd, name)}
		sys.Set(name, stream)
		sys.Set("__"+name+"__", stream)
	}
	onDemand(sys, "argv", func(string) (value, error) {
		object.State[sysState](m).readArgs = true
		if len(m.Args) == 0 {
			return stringList([]string{""}), nil
		}
		return stringList(m.Args), nil
	})
	borrow(m, sys, "_records", "float_info implementation version_info")
	return sys
}

func excInfo(m *machine) value {
	if e := m.Thread().Handled(); e != nil {
		return tuple{e.Class(), e, e.Traceback()}
	}
	return tuple{object.None, object.None, object.None}
}

func printException(m *machine, args tuple) (value, error) {
	e, ok := args[1].(*object.Exception)
	if !ok {
		return nil, object.TypeError.Errorf("Exception expected for value, %s found", object.TypeName(args[1]))
	}
	stderr, err := importFrom(m, "sys", "stderr")
	if err == nil {
		_, err = m.CallMethod(stderr, "write", str(m.FormatException(e)))
	}
	return noResult(err)
}

func getFrame(m *machine, args tuple) (value, error) {
	depth, err := indexOr(m, args[0], 0)
	frame := value(object.None)
	if current := m.CurrentFrame(); current != nil {
		frame = current
	}
	for ; depth > 0 && frame != object.None && err == nil; depth-- {
		frame, err = m.GetAttr(frame, "f_back")
	}
	if frame == object.None {
		return nil, object.ValueError.Errorf("call stack is not deep enough")
	}
	return result(frame, err)
}

func setRecursionLimit(m *machine, args tuple) (value, error) {
	limit, err := m.Index(args[0])
	if err == nil && limit < 1 {
		err = object.ValueError.Errorf("recursion limit must be greater or equal than 1")
	}
	if err == nil {
		m.SetRecursionLimit(limit)
	}
	return noResult(err)
}

func setMaxStrDigits(m *machine, args tuple) (value, error) {
	limit, err := m.Index(args[0])
	if limit != 0 && limit < 640 {
		err = object.ValueError.Errorf("maxdigits must be 0 or larger than 640")
	}
	if err == nil {
		m.MaxStrDigits = limit
	}
	return noResult(err)
}

func newGCModule(*machine) *object.Module {
	return newModule("gc",
		def("collect(generation=2)", func(m *machine, _ tuple) (value, error) { return result(object.MakeInt(0), m.Collect()) }),
		query("disable", func(m *machine) value { m.CollectorOff = true; return object.None }),
		query("enable", func(m *machine) value { m.CollectorOff = false; return object.None }),
		query("isenabled", func(m *machine) value { return object.Bool(!m.CollectorOff) }),
	)
}

// An exitHandler is a call registered with atexit.
type exitHandler struct {
	fn    value // nil once unregistered
	unpin func()
}

func newAtexitModule(*machine) *object.Module {
	var handlers []*exitHandler
	register := func(m *machine, args tuple, named kwargs) (value, error) {
		if !object.Callable(args[0]) {
			return nil, object.TypeError.Errorf("the first argument must be callable")
		}
		held := slices.Clone(args)
		for _, kw := range named {
			held = append(held, kw.Value)
		}
		h := &exitHandler{args[0], m.Pin(held)}
		if handlers = append(handlers, h); len(handlers) == 1 {
			m.AtExit(func() error { // runs after them all
				for _, h := range handlers {
					h.unpin()
				}
				return nil
			})
		}
		m.AtExit(func() (err error) {
			if h.fn != nil {
				_, err = m.CallKw(h.fn, args[1].(tuple), named)
			}
			return err
		})
		return h.fn, nil
	}
	unregister := func(m *machine, args tuple) (value, error) {
		for _, h := range handlers {
			if h.fn == nil {
				continue
			}
			if same, err := m.Equal(h.fn, args[0]); err != nil {
				return nil, err
			} else if same {
				h.fn = nil
				h.unpin()
			}
		}
		return object.None, nil
	}
	return object.NewModule("atexit", object.NewBuiltin("register(func, /, *args, **kwargs)", register), def("unregister(func, /)", unregister))
}
