package lower

import (
	"strconv"
	"strings"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A Helper describes a Go value that lowered code uses. Its Kind says which of
// the other fields matter.
type Helper struct {
	Kind Kind
	Op   parse.Op
	Name string
	N    int
	Data any // comparable

	// Right, if set, is the constant y of a two-operand helper: H[x] stands for x + H[y].
	Right *parse.Constant
}

// A Kind is a kind of helper. H stands for the helper below, and ref for a
// variable: a cell, a Global or the result of a NameRef.
type Kind uint8

// Values and variables.
const (
	Constant    Kind = iota // H is the value of the parse.Expr in Data
	Global                  // +H reads the global Name, and H.v = x binds it
	NewCell                 // H[x] is a cell that holds x
	NoValue                 // +H is an empty cell
	NameRead                // H[ns] is Name in a class body: ns[Name], or else the global
	NameRef                 // H[ns] is a ref to ns[Name]
	Store                   // x + H[ref] binds ref to x, and is x
	Annotations             // H[ref] binds ref to a new dict, unless it is bound
	Unbind                  // H[ref] is del Name
)

// Operators.
const (
	Unary   Kind = iota + Unbind + 1 // H[x] is Op x
	Binary                           // x + H[y] is x Op y
	InPlace                          // x + H[y] is the value of x Op= y
	Compare                          // x + H[y] is x Op y, for any comparison
	Test                             // the same, as a bool
	Truth                            // H[x] is bool(x)
	Hold                             // H[x] is bool(x), in a form that keeps x if Op would yield it
	Release                          // H[y] is the x of a Hold, or else y
	Attr                             // H[x] is x.Name, and can be assigned to
	DelAttr                          // H[x] is del x.Name
	Item                             // x + H[y] is x[y]
	ItemRef                          // (x + H[y]).v = z is x[y] = z
	DelItem                          // x + H[y] is del x[y]
)

// Building and taking apart.
const (
	List        Kind = iota + DelItem + 1 // H[tuple] is a list of those elements
	Set                                   // H[iterable] is a set
	ConstantSet                           // the same for constants, which CPython orders differently
	Dict                                  // H[(k, v, ...)] is a dict
	Slice                                 // H[(start, stop, step)] is a slice
	Spread                                // H[x] is (*x,)
	Append                                // list + H[x] appends x, and is the list
	Extend                                // list + H[x] appends *x, and is the list
	Add                                   // set + H[x] adds x
	Update                                // dict + H[x] adds **x, and is the dict
	Convert                               // H[x] is f"{x!N}", where N may be 0
	Format                                // x + H[spec] is format(x, spec)
	Join                                  // H[tuple] joins strings
	Unpack                                // H[x] is a tuple of x's N elements; a star's index is in Data
	Iterate                               // H[x] is a loop over x, for the VM's for statement
	Advance                               // H[loop] is whether there is another element; +loop is that element
	MatchCase                             // x + H[operands] is whether x fits the *Pattern in Data
)

// Calls and definitions.
const (
	Call      Kind = iota + MatchCase + 1 // H[f](N arguments) calls f
	Method                                // H[x](+Receiver, N arguments) calls x.Name
	Receiver                              // see Method
	Apply                                 // H[(f, operands...)] calls f; Data is a *Shape
	Function                              // H[(body, operands...)] is a function; Data is a *Definition
	Class                                 // H[(body, operands...)] is the class Name; Data is a *Shape
	Generator                             // H[step] is a generator; Data is an *object.Code
)

// Control flow. Blocks are VM functions that return a Signal, or a value for
// their Python function to return. gen is None unless a block yields.
const (
	Signal     Kind = iota + Generator + 1 // H is the Jump N, and H[x] is whether x is H
	Try                                    // H(gen, body, handlers, orelse); handlers(c) binds the exception by c[ref]
	Finally                                // H(gen, body, final)
	With                                   // H(gen, manager, body); body takes what __enter__ returns
	ExceptStar                             // H(None, classes, handler, ...) runs except* clauses; classes is a block that returns them
	Catches                                // H[classes] is whether the exception being handled is one
	Raise                                  // H[(exception, cause)] raises; either may be left out
	Assert                                 // H[(operands..., message)] fails; Name is a format for the N operands
	Yield                                  // gen + H[x] is the Signal that yields x, to resume at label N
	YieldFrom                              // the same, for every element of x
)

// Modules.
const (
	Import     Kind = iota + YieldFrom + 1 // +H is the module Name, with N leading dots
	ImportFrom                             // H[module] is its Name
	ImportAll                              // module + H[ns] binds its public names in ns, or as globals if None
	Load                                   // +H is the module of load(Name)
	Echo                                   // H[x] prints x, as a prompt does
)

// Counting references. Most stand for the method of object.Machine that they are named after.
const (
	Begin      Kind = iota + Echo + 1 // H[variables] begins a call; Data is a *Layout
	Height                            // +H is a mark
	Keep                              // H[x] is x, kept as an operand
	Settle                            // mark + H[x] is x, once the operands above mark are released
	End                               // +H ends a statement
	Decide                            // mark + H[x] is like Hold, and releases x unless Op would yield it
	Invoke                            // mark + H[(f, operands...)] is like Apply, and settles
	Comprehend                        // mark + H[(f, loop)] runs a comprehension
	Lay                               // H[tuple] ends a statement, and keeps the elements for Take
	Take                              // +H is the next of them
	Anchor                            // H[x] keeps x across statements, and is a base for Weigh
	Weigh                             // H[base] undoes that
	Folded                            // H[x] is x, which CPython would have made a constant
)

// A Jump is how a block ended, other than by return or raise.
type Jump int

// The jumps.
const (
	Next      Jump = iota // it reached its end
	Break                 // out of a loop that is outside it
	Continue              // likewise
	Unhandled             // no except clause matched
	Suspend               // it yielded
)

// A Shape says how a call's operands are passed. Each entry is a keyword, or one
// of the constants below.
type Shape []string

// The entries of a [Shape] that are not keywords.
const (
	Positional = ""
	Star       = "*"
	StarStar   = "**"
)

// A Layout describes the variables of a [Begin].
type Layout struct {
	Plain  []bool // whether each is a cell that no closure shares
	Module bool   // the call runs a module, and so holds its globals too
}

// A Definition describes the operands of a [Function]: Defaults values, then a
// default for each name in KwDefaults, then an annotation for each in Annotated.
type Definition struct {
	Code       *object.Code
	Defaults   int
	KwDefaults []string
	Annotated  []string
	// Later, if set, lowers the body, and the operand for that is None.
	Later func() *Unit
}

// A Pattern is the pattern of a case. Its expressions, and refs to the names
// that it captures, are operands at these indexes.
type Pattern struct {
	Root     parse.Pattern
	Values   map[parse.Expr]int
	Captures map[string]int
}

// HelperName returns the VM global that holds a unit's ith helper.
func HelperName(i int) string { return object.Generated + strconv.Itoa(i) }

// HelperIndex is the inverse of HelperName, and reports whether name is a helper's.
func HelperIndex(name string) (int, bool) {
	digits, ok := strings.CutPrefix(name, object.Generated)
	if !ok || digits[0] > '9' || strings.Contains(digits, object.Generated) {
		return 0, false
	}
	i, err := strconv.Atoi(digits)
	return i, err == nil
}

// helper returns the VM global that holds h.
func (l *lowerer) helper(h Helper) *syntax.Ident {
	i, ok := l.known[h]
	if !ok {
		i = len(l.unit.Helpers)
		l.unit.Helpers = append(l.unit.Helpers, h)
		l.known[h] = i
	}
	return l.ident(HelperName(i))
}

// use0, use1 and use2 apply a helper to that many operands.
func (l *lowerer) use0(h Helper) syntax.Expr { return l.unary(syntax.PLUS, l.helper(h)) }

func (l *lowerer) use1(h Helper, x syntax.Expr) syntax.Expr { return l.index(l.helper(h), x) }

func (l *lowerer) use2(h Helper, x, y syntax.Expr) syntax.Expr {
	return l.binary(x, syntax.PLUS, l.use1(h, y))
}

// operate is use2 for a right operand that may be a constant, which saves two instructions.
func (l *lowerer) operate(h Helper, x syntax.Expr, y parse.Expr) syntax.Expr {
	if c, ok := y.(*parse.Constant); ok {
		h.Right = l.intern(c.Value)
		return l.use1(h, x)
	}
	return l.use2(h, x, l.expr(y))
}

// intern returns one node for each constant, so that equal helpers are shared.
func (l *lowerer) intern(value any) *parse.Constant {
	c := l.constants[value]
	if c == nil {
		c = &parse.Constant{Value: value}
		l.constants[value] = c
	}
	return c
}

func (l *lowerer) constant(value any) syntax.Expr {
	return l.helper(Helper{Kind: Constant, Data: l.intern(value)})
}

func (l *lowerer) signal(jump Jump) syntax.Expr { return l.helper(Helper{Kind: Signal, N: int(jump)}) }
