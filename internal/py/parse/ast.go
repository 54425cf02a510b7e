package parse

// This file defines positions, files and statements. Names and fields follow
// CPython's ast module, so its documentation applies.

// A Pos is a place in source text. Both numbers start at 1, and Col counts
// characters, not bytes.
type Pos struct{ Line, Col int32 }

// A Span is the text from Start up to, but not including, End.
type Span struct{ Start, End Pos }

// Range returns s. Nodes embed a Span to implement [Node].
func (s Span) Range() Span { return s }

// A Node is any part of a syntax tree. All nodes are pointers.
type Node interface{ Range() Span }

// A File is a parsed module.
type File struct {
	Span
	Name     string
	Source   string // as returned by Decode
	Body     []Stmt
	Comments []Comment
	Warnings []Warning
	Tokens   int // how many there are: a measure of the work of compiling
}

// A Comment is the text from a # to the end of its line.
type Comment struct {
	Pos  Pos
	Text string
	From int32 // the first line of the logical line that it ends, or else its own
}

// A Warning describes source that is valid but probably not what was meant.
type Warning struct {
	Pos Pos
	Msg string
}

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

type (
	// FunctionDef is def or async def. Its span starts after the decorators.
	FunctionDef struct {
		Span
		Name       string
		Args       *Arguments
		Body       []Stmt
		Decorators []Expr
		Returns    Expr // or nil
		Async      bool
	}

	// ClassDef is a class statement. Its span starts after the decorators.
	ClassDef struct {
		Span
		Name       string
		Bases      []Expr
		Keywords   []*Keyword
		Body       []Stmt
		Decorators []Expr
	}

	// Return is a return statement.
	Return struct {
		Span
		Value Expr // or nil
	}

	// Delete is a del statement.
	Delete struct {
		Span
		Targets []Expr
	}

	// Assign is a = b = Value.
	Assign struct {
		Span
		Targets []Expr
		Value   Expr
	}

	// AugAssign is Target Op= Value.
	AugAssign struct {
		Span
		Target Expr
		Op     Op
		Value  Expr
	}

	// AnnAssign is Target: Annotation = Value.
	AnnAssign struct {
		Span
		Target     Expr
		Annotation Expr
		Value      Expr // or nil
		Simple     bool // Target is a name without parentheses
	}

	// For is for or async for.
	For struct {
		Span
		Target, Iter Expr
		Body, Else   []Stmt
		Async        bool
	}

	// While is a while loop.
	While struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}

	// If is an if statement; an elif is an If that is alone in Else.
	If struct {
		Span
		Test       Expr
		Body, Else []Stmt
	}

	// With is with or async with.
	With struct {
		Span
		Items []*WithItem
		Body  []Stmt
		Async bool
	}

	// Match is a match statement.
	Match struct {
		Span
		Subject Expr
		Cases   []*MatchCase
	}

	// Raise is raise Exc from Cause; either may be nil.
	Raise struct {
		Span
		Exc, Cause Expr
	}

	// Try is a try statement.
	Try struct {
		Span
		Body          []Stmt
		Handlers      []*ExceptHandler
		Else, Finally []Stmt
		Star          bool // the handlers are except*
	}

	// Assert is an assert statement.
	Assert struct {
		Span
		Test Expr
		Msg  Expr // or nil
	}

	// Import is import a.b as c, d.
	Import struct {
		Span
		Names []*Alias
	}

	// ImportFrom is from Module import Names. A star is an Alias named "*".
	ImportFrom struct {
		Span
		Module string // may be empty when Level > 0
		Names  []*Alias
		Level  int // number of leading dots
	}

	// Load is Starlark's load("Module", "f", g="h"), which has the aliases
	// {Name: "f"} and {Name: "h", AsName: "g"}.
	Load struct {
		Span
		Module string
		Names  []*Alias
	}

	// Global is a global declaration.
	Global struct {
		Span
		Names []string
	}

	// Nonlocal is a nonlocal declaration.
	Nonlocal struct {
		Span
		Names []string
	}

	// ExprStmt is an expression used as a statement.
	ExprStmt struct {
		Span
		Value Expr
	}

	// Pass is a pass statement.
	Pass struct{ Span }

	// Break is a break statement.
	Break struct{ Span }

	// Continue is a continue statement.
	Continue struct{ Span }
)

func (*FunctionDef) stmt() {}
func (*ClassDef) stmt()    {}
func (*Return) stmt()      {}
func (*Delete) stmt()      {}
func (*Assign) stmt()      {}
func (*AugAssign) stmt()   {}
func (*AnnAssign) stmt()   {}
func (*For) stmt()         {}
func (*While) stmt()       {}
func (*If) stmt()          {}
func (*With) stmt()        {}
func (*Match) stmt()       {}
func (*Raise) stmt()       {}
func (*Try) stmt()         {}
func (*Assert) stmt()      {}
func (*Import) stmt()      {}
func (*ImportFrom) stmt()  {}
func (*Load) stmt()        {}
func (*Global) stmt()      {}
func (*Nonlocal) stmt()    {}
func (*ExprStmt) stmt()    {}
func (*Pass) stmt()        {}
func (*Break) stmt()       {}
func (*Continue) stmt()    {}

// Arguments is a function's parameter list. Unlike CPython's, it keeps each
// default with its parameter.
type Arguments struct {
	PosOnly []*Arg // before /
	Args    []*Arg
	VarArg  *Arg // *args, or nil
	KwOnly  []*Arg
	KwArg   *Arg // **kwargs, or nil
}

// All returns the parameters in source order.
func (a *Arguments) All() []*Arg {
	all := append(append([]*Arg(nil), a.PosOnly...), a.Args...)
	if a.VarArg != nil {
		all = append(all, a.VarArg)
	}
	all = append(all, a.KwOnly...)
	if a.KwArg != nil {
		all = append(all, a.KwArg)
	}
	return all
}

// An Arg is one parameter. Its span leaves out the default.
type Arg struct {
	Span
	Name       string
	Annotation Expr // or nil
	Default    Expr // or nil
}

// An Alias is Name as AsName in an import or load.
type Alias struct {
	Span
	Name   string // may be dotted
	AsName string // or empty
}

// A WithItem is Context as Target.
type WithItem struct {
	Span
	Context Expr
	Target  Expr // or nil
}

// An ExceptHandler is except Type as Name: Body.
type ExceptHandler struct {
	Span
	Type Expr   // or nil
	Name string // or empty
	Body []Stmt
}

// A MatchCase is case Pattern if Guard: Body.
type MatchCase struct {
	Span
	Pattern Pattern
	Guard   Expr // or nil
	Body    []Stmt
}

// A Pattern is what a case matches its subject against.
type Pattern interface {
	Node
	pattern()
}

type (
	// MatchValue compares with ==.
	MatchValue struct {
		Span
		Value Expr
	}

	// MatchSingleton compares with None, True or False by identity.
	MatchSingleton struct {
		Span
		Value *Constant
	}

	// MatchSequence is [a, b, *c].
	MatchSequence struct {
		Span
		Patterns []Pattern
	}

	// MatchMapping is {Keys[i]: Patterns[i], **Rest}.
	MatchMapping struct {
		Span
		Keys     []Expr
		Patterns []Pattern
		Rest     string // or empty
	}

	// MatchClass is Class(Patterns..., KwdAttrs[i]=KwdPatterns[i]).
	MatchClass struct {
		Span
		Class       Expr
		Patterns    []Pattern
		KwdAttrs    []string
		KwdPatterns []Pattern
	}

	// MatchStar is *Name in a sequence; Name is empty for *_.
	MatchStar struct {
		Span
		Name string
	}

	// MatchAs is Pattern as Name. A capture has no Pattern, and _ has neither.
	MatchAs struct {
		Span
		Pattern Pattern
		Name    string
	}

	// MatchOr is a | b.
	MatchOr struct {
		Span
		Patterns []Pattern
	}
)

func (*MatchValue) pattern()     {}
func (*MatchSingleton) pattern() {}
func (*MatchSequence) pattern()  {}
func (*MatchMapping) pattern()   {}
func (*MatchClass) pattern()     {}
func (*MatchStar) pattern()      {}
func (*MatchAs) pattern()        {}
func (*MatchOr) pattern()        {}
