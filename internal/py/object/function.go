package object

// This file defines functions that scripts write.

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A Code is what all functions made by one def or lambda share.
type Code struct {
	Base
	Name, QualName string
	File           string
	Node           parse.Node // a *parse.FunctionDef or a *parse.Lambda
	Doc            Value

	// Params lists the positional parameters, the keyword-only ones, then any
	// *args and **kwargs. The lowered body takes them all by position.
	Params                      []string
	PosOnly, Positional, KwOnly int // Positional includes PosOnly
	VarArgs, VarKw              bool
	Generator                   bool
	// Counted means that the body was lowered to count references.
	Counted bool
}

// A Function is the value of a def or lambda.
type Function struct {
	Base
	WithAttrs
	Code       *Code
	Body       *starlark.Function // nil until Compile has supplied it
	Compile    func() (*starlark.Function, error)
	Globals    *Namespace
	Defaults   Tuple // of the last positional parameters
	KwDefaults *Dict // or nil
}

// The types of functions and their code.
var (
	FunctionType = NewType("function")
	CodeType     = NewType("code")
)

func (*Function) Class() *Type { return FunctionType }
func (*Code) Class() *Type     { return CodeType }

// Takes reports whether n positional arguments can go straight to f.Body.
func (f *Function) Takes(n int) bool {
	return n == len(f.Code.Params) && n == f.Code.Positional && f.Body != nil && !f.Code.Counted
}

// Default returns the default value of a parameter, or nil.
func (f *Function) Default(name string) Value {
	c := f.Code
	if i := slices.Index(c.Params[:c.Positional], name); i >= 0 {
		if i -= c.Positional - len(f.Defaults); i >= 0 {
			return f.Defaults[i]
		}
	} else if f.KwDefaults != nil {
		return dictGet(f.KwDefaults, name)
	}
	return nil
}

// Lookup returns what a name that is not local to f means there now: a variable
// of an enclosing function, a global or a built-in. It is nil if unbound.
func (f *Function) Lookup(m *Machine, name string) Value {
	for i := 0; f.Body != nil && i < f.Body.NumFreeVars(); i++ {
		if binding, v := f.Body.FreeVar(i); binding.Name == name {
			return CellValue(v)
		}
	}
	if v := f.Globals.Get(name); v != nil {
		return v
	}
	v, _ := m.Builtins.Attr(name)
	return v
}

func (f *Function) call(m *Machine, args Tuple, kwargs Kwargs) (Value, error) {
	if !m.counting {
		return f.callFrom(m, 0, args, kwargs)
	}
	for _, arg := range args { // the Go code that made one may use it afterwards
		m.ledger.retain(arg)
		m.ledger.drop(arg)
	}
	return f.callFrom(m, m.Thread().Height(), args, kwargs)
}

// callFrom calls f, which takes over the references above mark.
func (f *Function) callFrom(m *Machine, mark int, args Tuple, kwargs Kwargs) (_ Value, err error) {
	if f.Body == nil {
		if f.Body, err = f.Compile(); err != nil {
			return nil, err
		}
	}
	if len(kwargs) > 0 || len(args) != len(f.Code.Params) || len(args) != f.Code.Positional {
		if args, err = f.bind(args, kwargs); err != nil {
			return nil, err
		}
	}
	if !m.CanCall() {
		return nil, TooDeep()
	}
	if !f.Code.Counted {
		return m.RunUncounted(mark, f.Body, args)
	}
	m.Thread().callee = f
	return m.RunFrom(mark, f.Body, args)
}

// TooDeep returns the error of a call beyond the recursion limit.
func TooDeep() error { return RecursionError.Errorf("maximum recursion depth exceeded") }

// bind returns the value of each parameter.
func (f *Function) bind(args Tuple, kwargs Kwargs) (Tuple, error) {
	c := f.Code
	named := c.Positional + c.KwOnly
	bound := make(Tuple, len(c.Params))
	n := copy(bound[:c.Positional], args)
	if n < named {
		f.Attrs.tally.load(anySlot) // another thread may have replaced the defaults
	}
	if c.VarArgs {
		bound[named] = slices.Clip(args[n:])
	}
	var rest *Dict
	if c.VarKw {
		rest = NewDict()
		bound[len(bound)-1] = rest
	}
	for _, kw := range kwargs {
		switch i := slices.Index(c.Params[c.PosOnly:named], kw.Name); {
		case i >= 0 && bound[c.PosOnly+i] != nil:
			return nil, f.errorf("got multiple values for argument '%s'", kw.Name)
		case i >= 0:
			bound[c.PosOnly+i] = kw.Value
		case rest != nil:
			dictSet(rest, kw.Name, kw.Value)
		default:
			return nil, f.unexpected(kw.Name, kwargs)
		}
	}
	if n < len(args) && !c.VarArgs {
		return nil, f.tooMany(len(args), bound[c.Positional:named])
	}
	if first := c.Positional - len(f.Defaults); n >= first { // the usual case, without looking up names
		for i := n; i < c.Positional; i++ {
			if bound[i] == nil {
				bound[i] = f.Defaults[i-first]
			}
		}
	}
	if err := f.fillDefaults(bound, n, c.Positional, "positional"); err != nil {
		return nil, err
	}
	return bound, f.fillDefaults(bound, c.Positional, named, "keyword-only")
}

func (f *Function) fillDefaults(bound Tuple, from, to int, kind string) error {
	var missing []string
	for i := from; i < to; i++ {
		if bound[i] == nil {
			if bound[i] = f.Default(f.Code.Params[i]); bound[i] == nil {
				missing = append(missing, "'"+f.Code.Params[i]+"'")
			}
		}
	}
	n := len(missing)
	if n == 0 {
		return nil
	}
	list := strings.Join(missing, " and ")
	if n > 2 {
		list = strings.Join(missing[:n-1], ", ") + ", and " + missing[n-1]
	}
	return f.errorf("missing %s: %s", english.Count(n, "required "+kind+" argument"), list)
}

func (f *Function) unexpected(name string, kwargs Kwargs) error {
	var misplaced []string
	for _, p := range f.Code.Params[:f.Code.PosOnly] {
		if kwargs.Get(p) != nil {
			misplaced = append(misplaced, p)
		}
	}
	if misplaced != nil {
		return f.errorf("got some positional-only arguments passed as keyword arguments: '%s'", strings.Join(misplaced, ", "))
	}
	return f.errorf("got an unexpected keyword argument '%s'", name)
}

func (f *Function) tooMany(given int, kwOnly Tuple) error {
	most := f.Code.Positional
	takes := english.Count(most, "positional argument")
	if len(f.Defaults) > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", most-len(f.Defaults), most)
	}
	keywords := len(slices.DeleteFunc(kwOnly, func(v Value) bool { return v == nil }))
	switch {
	case keywords > 0:
		return f.errorf("takes %s but %s (and %s) were given", takes, english.Count(given, "positional argument"), english.Count(keywords, "keyword-only argument"))
	case given == 1:
		return f.errorf("takes %s but 1 was given", takes)
	}
	return f.errorf("takes %s but %d were given", takes, given)
}

func (f *Function) errorf(format string, args ...any) error {
	return TypeError.Errorf("%s() %s", f.QualName(), fmt.Sprintf(format, args...))
}

// QualName returns f.__qualname__.
func (f *Function) QualName() string {
	if name, ok := f.Attrs.Get(hidden + "__qualname__").(Str); ok {
		return string(name)
	}
	return f.Code.QualName
}

// SetAnnotations sets f.__annotations__.
func (f *Function) SetAnnotations(d *Dict) { f.Attrs.Set(hidden+"__annotations__", d) }

// storedField returns a writable field that stays out of __dict__ and starts as initial's result.
func storedField[T interface {
	Value
	attrHolder
}](name string, initial func(T) Value) Field[T] {
	key := hidden + name
	return Field[T]{
		Name: name,
		Get: func(self T, _ *Machine) (Value, error) {
			v := self.attributes().Get(key)
			if v == nil {
				v = initial(self)
				self.attributes().Set(key, v)
			}
			return v, nil
		},
		Set: func(self T, _ *Machine, v Value) error {
			self.attributes().Set(key, v)
			return nil
		},
	}
}

func orNone(v Value) Value {
	if v == nil {
		return None
	}
	return v
}

func init() {
	Define(FunctionType, functionSpec)
	Define(CodeType, codeSpec)
}

func functionSpec() Spec[*Function] {
	return Spec[*Function]{
		Repr: func(f *Function, m *Machine) (string, error) {
			return fmt.Sprintf("<function %s at %#x>", f.QualName(), m.ID(f)), nil
		},
		Call:    (*Function).call,
		Methods: []Method[*Function]{descriptorGet[*Function]()},
		Fields: []Field[*Function]{
			storedField("__name__", func(f *Function) Value { return Str(f.Code.Name) }),
			storedField("__qualname__", func(f *Function) Value { return Str(f.Code.QualName) }),
			storedField("__doc__", func(f *Function) Value { return orNone(f.Code.Doc) }),
			storedField("__module__", func(f *Function) Value { return orNone(f.Globals.Get("__name__")) }),
			storedField("__annotations__", func(*Function) Value { return NewDict() }),
			constantField("__code__", func(f *Function) Value { return f.Code }),
			constantField("__globals__", func(f *Function) Value { return f.Globals.Dict() }),
			{Name: "__defaults__", Get: (*Function).defaults, Set: (*Function).setDefaults},
			{Name: "__kwdefaults__", Get: (*Function).kwDefaults, Set: (*Function).setKwDefaults},
		},
	}
}

func (f *Function) defaults(*Machine) (Value, error) {
	if len(f.Defaults) == 0 {
		return None, nil
	}
	return f.Defaults, nil
}

func (f *Function) setDefaults(_ *Machine, v Value) error {
	defaults, ok := v.(Tuple)
	if !ok && v != None {
		return TypeError.Errorf("__defaults__ must be set to a tuple object")
	}
	f.Attrs.tally.swap(f.Defaults, defaults)
	f.Defaults = defaults
	return nil
}

func (f *Function) kwDefaults(*Machine) (Value, error) {
	if f.KwDefaults == nil {
		return None, nil
	}
	return f.KwDefaults, nil
}

func (f *Function) setKwDefaults(_ *Machine, v Value) error {
	defaults, ok := v.(*Dict)
	if !ok && v != None {
		return TypeError.Errorf("__kwdefaults__ must be set to a dict object")
	}
	f.Attrs.tally.swap(orNil(f.KwDefaults), orNil(defaults))
	f.KwDefaults = defaults
	return nil
}

func codeSpec() Spec[*Code] {
	return Spec[*Code]{Fields: []Field[*Code]{
		constantField("co_name", func(c *Code) Value { return Str(c.Name) }),
		constantField("co_qualname", func(c *Code) Value { return Str(c.QualName) }),
		constantField("co_filename", func(c *Code) Value { return Str(c.File) }),
		constantField("co_firstlineno", func(c *Code) Value { return MakeInt(c.Node.Range().Start.Line) }),
		constantField("co_argcount", func(c *Code) Value { return MakeInt(c.Positional) }),
		constantField("co_posonlyargcount", func(c *Code) Value { return MakeInt(c.PosOnly) }),
		constantField("co_kwonlyargcount", func(c *Code) Value { return MakeInt(c.KwOnly) }),
		constantField("co_varnames", func(c *Code) Value { return Tuple(stringList(c.Params).Elems) }),
	}}
}
