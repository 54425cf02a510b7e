package acl

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

// A Func is one row of the table: all that is needed to call a function, to
// convert its arguments and to document it.
type Func struct {
	Name  string // in pyACL, with its module: "acl.rt.malloc". Empty if only C has it
	CName string // "aclrtMalloc". Empty if only Python has it

	Params []Param
	// Results come before the return code in Python. C gets them through pointers.
	Results []Result
	// NoCode means that there is no return code. C then returns the only result, if any.
	NoCode bool
	// COrder names C's arguments in order, if they are not Params followed by Results.
	// "#x" stands for the length of the list x.
	COrder []string
	Doc    string

	// run gets arguments that match Params. It returns the only result, or a list of
	// several. It is nil in rows that work on Python's own objects, which each
	// Python front end runs for itself.
	run func(*Call) (Value, error)
	// failed is the first result of a call that failed, if that is not its type's zero.
	failed Value
	// idle lists the codes that are normal answers, and so raise no finding.
	idle []runtime.Code
	// support, if set, says what a product offers: yes, no or a list.
	support func(*product.Profile) string
}

// A Param is a positional parameter.
type Param struct {
	Name string
	Type *Type
	Doc  string
}

// A Result is a value that a call gives back, or that a callback is given.
type Result struct {
	Name string
	Type *Type
}

// NameIn returns the name that a program in this language knows f by.
func (f *Func) NameIn(language site.Language) string {
	if f.Name == "" || language == site.C && f.CName != "" {
		return f.CName
	}
	return f.Name
}

// IsExtension reports whether f is aclsh's own, and so free of pyACL's quirks.
func (f *Func) IsExtension() bool { return f.Name != "" && !strings.HasPrefix(f.Name, "acl.") }

// NeedsPython reports whether f works on Python's own objects. The table only
// describes such a function, and the front end runs it.
func (f *Func) NeedsPython() bool { return f.run == nil }

// A CArg is one argument of a C function.
type CArg struct {
	Role  CRole
	Index int // into Params or Results, as Role says
}

// A CRole says what a C argument carries.
type CRole uint8

// The roles.
const (
	CParam        CRole = iota // a parameter; a record goes by pointer
	CResult                    // a pointer to a result
	CParamLength               // the length of a list among the parameters
	CResultLength              // a pointer to the length of a list among the results
)

// CArgs returns the arguments of the C function. It panics if COrder has a name
// that the row lacks, which a test of the table would have found.
func (f *Func) CArgs() (args []CArg) {
	for _, name := range f.COrder {
		args = append(args, f.cArg(name))
	}
	if f.COrder != nil {
		return args
	}
	for i := range f.Params {
		args = append(args, CArg{CParam, i})
	}
	for i := 0; i < len(f.Results) && !f.NoCode; i++ {
		args = append(args, CArg{CResult, i})
	}
	return args
}

func (f *Func) cArg(name string) CArg {
	param, result := CParam, CResult
	name, isLength := strings.CutPrefix(name, "#")
	if isLength {
		param, result = CParamLength, CResultLength
	}
	if i := slices.IndexFunc(f.Params, func(p Param) bool { return p.Name == name }); i >= 0 {
		return CArg{param, i}
	}
	if i := slices.IndexFunc(f.Results, func(r Result) bool { return r.Name == name }); i >= 0 {
		return CArg{result, i}
	}
	panic(f.CName + " has no parameter or result called " + name)
}
