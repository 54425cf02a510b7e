package py

// This file holds the built-ins that need the compiler or the call stack.

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/builtins"
	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func (e *Engine) installBuiltins() {
	builtins.Install(e.m)
	b := e.m.Builtins
	core := []*object.Type{
		object.ObjectType, object.TypeType, object.SuperType,
		object.PropertyType, object.StaticMethodType, object.ClassMethodType,
	}
	for _, t := range append(core, object.ExceptionTypes()...) {
		b.Set(t.Name, t)
	}
	b.Set("IOError", object.OSError)
	b.Set("EnvironmentError", object.OSError)
	b.Set("NotImplemented", object.NotImplemented)
	b.Set("Ellipsis", object.Ellipsis)
	b.Set("__debug__", object.True)
	for _, fn := range []*object.Builtin{
		object.NewBuiltin("globals()", e.globals),
		object.NewBuiltin("locals()", e.locals),
		object.NewBuiltin("vars(object=, /)", e.vars),
		object.NewBuiltin("dir(object=, /)", e.dir),
		object.NewBuiltin("eval(source, globals=None, locals=None, /)", e.evaluator("eval")),
		object.NewBuiltin("exec(source, globals=None, locals=None, /)", e.evaluator("exec")),
		object.NewBuiltin("compile(source, filename, mode)", compile),
		object.NewBuiltin("__import__(name, globals=None, locals=None, fromlist=(), level=0)", e.importBuiltin),
	} {
		b.Set(fn.Name(), fn)
	}
}

// Builtin returns the built-in or predeclared value of name, or nil.
func (h host) Builtin(name string) (object.Value, error) {
	v, err := h.m.Builtins.Attr(name)
	if v == nil && err == nil && h.config.Predeclared != nil {
		if v, err = h.config.Predeclared(name); v != nil {
			h.m.Builtins.Set(name, v)
		}
	}
	return v, err
}

// Undefined returns the error of reading a name that is bound nowhere.
func (h host) Undefined(globals *object.Namespace, name string) error {
	var locals []string
	if call := h.m.Caller(); call != nil {
		for local := range call.Locals {
			locals = append(locals, local)
		}
	}
	undefined := object.NameError.With(object.Str("name '" + name + "' is not defined"))
	undefined.SetDetail("name", object.Str(name))
	undefined.Hint = func() string {
		near := object.DidYouMean(name, slices.Concat(locals, globals.Names(), h.builtinNames()))
		switch _, isModule := h.library(name); {
		case isModule:
			return ". Did you forget to import '" + name + "'?"
		case h.config.SuggestDefine && near != "":
			return near + " To define it, pass -D " + name + "=VALUE"
		case h.config.SuggestDefine:
			return ". To define it, pass -D " + name + "=VALUE"
		}
		return near
	}
	return undefined
}

// callerGlobals returns the namespace of the script code that is running.
func (e *Engine) callerGlobals() *object.Namespace {
	if call := e.m.Caller(); call != nil {
		return call.Globals
	}
	return e.main.Vars
}

// callerLocals returns that code's locals, or nil if they are its globals.
func (e *Engine) callerLocals() object.Value {
	call := e.m.Caller()
	if call == nil {
		return nil
	}
	if namespace := call.Namespace(); namespace != nil || call.Func == "<module>" {
		return namespace
	}
	locals := object.NewDict()
	for name, v := range call.Locals {
		locals.SetStr(name, v)
	}
	return locals
}

func (e *Engine) globals(*object.Machine, object.Tuple, object.Kwargs) (object.Value, error) {
	return e.callerGlobals().Dict(), nil
}

func (e *Engine) locals(*object.Machine, object.Tuple, object.Kwargs) (object.Value, error) {
	if locals := e.callerLocals(); locals != nil {
		return locals, nil
	}
	return e.callerGlobals().Dict(), nil
}

func (e *Engine) vars(m *object.Machine, args object.Tuple, _ object.Kwargs) (object.Value, error) {
	if args[0] == nil {
		return e.locals(m, nil, nil)
	}
	dict, err := m.LookupAttr(args[0], "__dict__")
	if dict == nil && err == nil {
		return nil, object.TypeError.Errorf("vars() argument must have __dict__ attribute")
	}
	return dict, err
}

func (e *Engine) dir(m *object.Machine, args object.Tuple, _ object.Kwargs) (_ object.Value, err error) {
	var names []string
	if args[0] != nil {
		names, err = m.Dir(args[0])
	} else if locals, ok := object.Unwrap(e.callerLocals()).(*object.Dict); ok {
		names = object.NewNamespace(locals).Names()
	} else {
		names = e.callerGlobals().Names()
	}
	slices.Sort(names)
	list := object.NewList(nil)
	for _, name := range names {
		list.Elems = append(list.Elems, object.Str(name))
	}
	return list, err
}

// A compiled is the result of compile.
type compiled struct {
	object.Base
	file *parse.File
	mode lower.Mode
}

var compiledType = object.NewType("code")

func (*compiled) Class() *object.Type { return compiledType }

func compile(_ *object.Machine, args object.Tuple, _ object.Kwargs) (object.Value, error) {
	name, err := object.AsString(args[1], "compile() argument 'filename'")
	if err != nil {
		return nil, err
	}
	mode, err := object.AsString(args[2], "compile() argument 'mode'")
	if err != nil {
		return nil, err
	}
	return compileSource("compile", args[0], name, mode)
}

func compileSource(caller string, source object.Value, name, mode string) (_ *compiled, err error) {
	text, isText := object.Unwrap(source).(object.Str)
	if !isText {
		view, err := object.AsView(source)
		if err != nil {
			return nil, object.TypeError.Errorf("%s() arg 1 must be a string, bytes or code object", caller)
		}
		text = object.Str(view.Read())
	}
	code := new(compiled)
	switch mode {
	case "eval":
		code.mode = lower.Expression
		code.file, err = parse.Expression(name, strings.TrimLeft(string(text), " \t"))
	case "single":
		code.mode = lower.Interactive
		fallthrough
	case "exec":
		code.file, err = parse.Text(name, string(text))
	default:
		err = object.ValueError.Errorf("compile() mode must be 'exec', 'eval' or 'single'")
	}
	if err == nil && caller == "compile" {
		if problems := lower.File(code.file, lower.Options{Mode: code.mode}).Problems; len(problems) > 0 {
			err = problems[0]
		}
	}
	return code, syntaxError(err)
}

// evaluator returns the built-in eval or exec.
func (e *Engine) evaluator(mode string) object.Func {
	return func(m *object.Machine, args object.Tuple, _ object.Kwargs) (_ object.Value, err error) {
		code, ok := args[0].(*compiled)
		if !ok {
			if code, err = compileSource(mode, args[0], "<string>", mode); err != nil {
				return nil, err
			}
		}
		globals, locals := e.callerGlobals(), e.callerLocals()
		if object.Given(args[1]) {
			dict, ok := object.Unwrap(args[1]).(*object.Dict)
			if !ok {
				return nil, object.TypeError.Errorf("%s() globals must be a dict, not %s", mode, object.TypeName(args[1]))
			}
			if dict.GetStr("__builtins__") == nil {
				dict.SetStr("__builtins__", m.Builtins)
			}
			globals, locals = object.NewNamespace(dict), nil
		}
		if object.Given(args[2]) {
			locals = args[2]
		}
		if !m.CanCall() {
			return nil, object.TooDeep()
		}
		result, err := e.evaluate(code.file, lower.Options{Mode: code.mode}, globals, locals)
		if mode == "exec" {
			result = object.None
		}
		return result, err
	}
}

func (e *Engine) importBuiltin(m *object.Machine, args object.Tuple, _ object.Kwargs) (object.Value, error) {
	name, err := object.AsString(args[0], "__import__() argument 1")
	level := 0
	if err == nil && args[4] != nil {
		level, err = m.Index(args[4])
	}
	if err != nil {
		return nil, err
	}
	if name == "" && level <= 0 {
		return nil, object.ValueError.Errorf("Empty module name")
	}
	module, err := host{e}.Import(e.callerGlobals(), name, max(level, 0))
	if err != nil || level > 0 {
		return module, err
	}
	if args[3] != nil {
		if wanted, err := m.Truth(args[3]); wanted || err != nil {
			return module, err
		}
	}
	top, _, _ := strings.Cut(name, ".")
	return e.importModule(top)
}
