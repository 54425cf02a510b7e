package parse

// This file defines expressions and operators.

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

// A Context says whether an expression is read, assigned or deleted.
type Context uint8

// The contexts, which CPython calls Load, Store and Del.
const (
	Read Context = iota
	Store
	Del
)

// Types of Constant.Value that Go has no distinct type for.
type (
	// Bytes is the value of a bytes literal.
	Bytes string
	// Imaginary is the value of a literal such as 2j.
	Imaginary float64
	// Ellipsis is the value of "...".
	Ellipsis struct{}
)

type (
	// BoolOp is two or more Values joined by And or by Or.
	BoolOp struct {
		Span
		Op     Op
		Values []Expr
	}

	// NamedExpr is Target := Value.
	NamedExpr struct {
		Span
		Target *Name
		Value  Expr
	}

	// BinOp is Left Op Right.
	BinOp struct {
		Span
		Left  Expr
		Op    Op
		OpPos Pos
		Right Expr
	}

	// UnaryOp is Op Operand, where Op is Invert, Not, UAdd or USub.
	UnaryOp struct {
		Span
		Op      Op
		Operand Expr
	}

	// Lambda is lambda Args: Body.
	Lambda struct {
		Span
		Args *Arguments
		Body Expr
	}

	// IfExp is Body if Test else Else.
	IfExp struct {
		Span
		Test, Body, Else Expr
	}

	// Dict is {Keys[i]: Values[i]}; a nil key stands for **Values[i].
	Dict struct {
		Span
		Keys, Values []Expr
	}

	// Set is {a, b}.
	Set struct {
		Span
		Elts []Expr
	}

	// ListComp is [Elt for ...].
	ListComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}

	// SetComp is {Elt for ...}.
	SetComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}

	// DictComp is {Key: Value for ...}.
	DictComp struct {
		Span
		Key, Value Expr
		Generators []*Comprehension
	}

	// GeneratorExp is (Elt for ...).
	GeneratorExp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}

	// Await is await Value.
	Await struct {
		Span
		Value Expr
	}

	// Yield is yield Value.
	Yield struct {
		Span
		Value Expr // or nil
	}

	// YieldFrom is yield from Value.
	YieldFrom struct {
		Span
		Value Expr
	}

	// Compare is Left Ops[0] Comparators[0] Ops[1] Comparators[1] and so on.
	Compare struct {
		Span
		Left        Expr
		Ops         []Op
		Comparators []Expr
	}

	// Call is Func(Args..., Keywords...). Args may hold a Starred.
	Call struct {
		Span
		Func     Expr
		Args     []Expr
		Keywords []*Keyword
	}

	// FormattedValue is {Value!Conversion:Spec} in an f-string. The text of
	// {x=} is already in the Constant before it.
	FormattedValue struct {
		Span
		Value      Expr
		Conversion byte       // 0, 's', 'r' or 'a'
		Spec       *JoinedStr // or nil
	}

	// JoinedStr is an f-string: string Constants and FormattedValues.
	JoinedStr struct {
		Span
		Values []Expr
	}

	// Constant is a literal. Value is nil (None), a bool, an int64, a *big.Int
	// (only beyond int64), a float64, an Imaginary, a string, a Bytes or an
	// Ellipsis. A string is UTF-8, except that an escaped lone surrogate is
	// encoded like any other three-byte character.
	Constant struct {
		Span
		Value any
	}

	// Attribute is Value.Attr.
	Attribute struct {
		Span
		Value Expr
		Attr  string
		Ctx   Context
	}

	// Subscript is Value[Index]. Index may be a Slice or a Tuple holding some.
	Subscript struct {
		Span
		Value, Index Expr
		Ctx          Context
	}

	// Starred is *Value.
	Starred struct {
		Span
		Value Expr
		Ctx   Context
	}

	// Name is an identifier, in Unicode normal form KC.
	Name struct {
		Span
		ID  string
		Ctx Context
	}

	// List is [a, b].
	List struct {
		Span
		Elts []Expr
		Ctx  Context
	}

	// Tuple is a, b, with or without parentheses.
	Tuple struct {
		Span
		Elts []Expr
		Ctx  Context
	}

	// Slice is Lower:Upper:Step; any of them may be nil.
	Slice struct {
		Span
		Lower, Upper, Step Expr
	}
)

func (*BoolOp) expr()         {}
func (*NamedExpr) expr()      {}
func (*BinOp) expr()          {}
func (*UnaryOp) expr()        {}
func (*Lambda) expr()         {}
func (*IfExp) expr()          {}
func (*Dict) expr()           {}
func (*Set) expr()            {}
func (*ListComp) expr()       {}
func (*SetComp) expr()        {}
func (*DictComp) expr()       {}
func (*GeneratorExp) expr()   {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
func (*YieldFrom) expr()      {}
func (*Compare) expr()        {}
func (*Call) expr()           {}
func (*FormattedValue) expr() {}
func (*JoinedStr) expr()      {}
func (*Constant) expr()       {}
func (*Attribute) expr()      {}
func (*Subscript) expr()      {}
func (*Starred) expr()        {}
func (*Name) expr()           {}
func (*List) expr()           {}
func (*Tuple) expr()          {}
func (*Slice) expr()          {}

// A Comprehension is one "for Target in Iter if ..." clause.
type Comprehension struct {
	Span
	Target, Iter Expr
	Ifs          []Expr
	Async        bool
}

// A Keyword is the argument Name=Value, or **Value when Name is empty.
type Keyword struct {
	Span
	Name  string
	Value Expr
}

// An Op is a binary, unary, boolean or comparison operator.
type Op uint8

// The operators.
const (
	Add Op = iota + 1
	Sub
	Mult
	MatMult
	Div
	Mod
	Pow
	LShift
	RShift
	BitOr
	BitXor
	BitAnd
	FloorDiv

	Invert
	Not
	UAdd
	USub

	And
	Or

	Eq
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)

var opText = [...]string{
	Add: "+", Sub: "-", Mult: "*", MatMult: "@", Div: "/", Mod: "%", Pow: "**",
	LShift: "<<", RShift: ">>", BitOr: "|", BitXor: "^", BitAnd: "&", FloorDiv: "//",
	Invert: "~", Not: "not", UAdd: "+", USub: "-", And: "and", Or: "or",
	Eq: "==", NotEq: "!=", Lt: "<", LtE: "<=", Gt: ">", GtE: ">=",
	Is: "is", IsNot: "is not", In: "in", NotIn: "not in",
}

// String returns the operator as it is written.
func (op Op) String() string { return opText[op] }
