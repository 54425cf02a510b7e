package parse

// Walk calls visit for n and, if that returns true, walks n's children. The
// order is that of the fields, not of evaluation. A nil n is skipped.
func Walk(n Node, visit func(Node) bool) {
	if n != nil && visit(n) {
		WalkChildren(n, visit)
	}
}

// WalkAll walks each node of a list.
func WalkAll[N Node](nodes []N, visit func(Node) bool) {
	for _, n := range nodes {
		Walk(n, visit)
	}
}

// WalkChildren walks the children of n, for a visitor that has work to do
// both before and after them.
func WalkChildren(n Node, visit func(Node) bool) {
	switch n := n.(type) {
	case Expr:
		walkExpr(n, visit)
	case Stmt:
		walkStmt(n, visit)
	case Pattern:
		walkPattern(n, visit)
	case *File:
		WalkAll(n.Body, visit)
	case *Arg:
		walkEach(visit, n.Annotation, n.Default)
	case *Keyword:
		Walk(n.Value, visit)
	case *Comprehension:
		walkEach(visit, n.Target, n.Iter)
		WalkAll(n.Ifs, visit)
	case *WithItem:
		walkEach(visit, n.Context, n.Target)
	case *ExceptHandler:
		Walk(n.Type, visit)
		WalkAll(n.Body, visit)
	case *MatchCase:
		walkEach(visit, n.Pattern, n.Guard)
		WalkAll(n.Body, visit)
	}
}

func walkEach(visit func(Node) bool, nodes ...Node) { WalkAll(nodes, visit) }

func walkStmt(n Stmt, visit func(Node) bool) {
	switch n := n.(type) {
	case *FunctionDef:
		WalkAll(n.Args.All(), visit)
		WalkAll(n.Body, visit)
		WalkAll(n.Decorators, visit)
		Walk(n.Returns, visit)
	case *ClassDef:
		WalkAll(n.Bases, visit)
		WalkAll(n.Keywords, visit)
		WalkAll(n.Body, visit)
		WalkAll(n.Decorators, visit)
	case *Return:
		Walk(n.Value, visit)
	case *Delete:
		WalkAll(n.Targets, visit)
	case *Assign:
		WalkAll(n.Targets, visit)
		Walk(n.Value, visit)
	case *AugAssign:
		walkEach(visit, n.Target, n.Value)
	case *AnnAssign:
		walkEach(visit, n.Target, n.Annotation, n.Value)
	case *For:
		walkEach(visit, n.Target, n.Iter)
		WalkAll(n.Body, visit)
		WalkAll(n.Else, visit)
	case *While:
		Walk(n.Test, visit)
		WalkAll(n.Body, visit)
		WalkAll(n.Else, visit)
	case *If:
		Walk(n.Test, visit)
		WalkAll(n.Body, visit)
		WalkAll(n.Else, visit)
	case *With:
		WalkAll(n.Items, visit)
		WalkAll(n.Body, visit)
	case *Match:
		Walk(n.Subject, visit)
		WalkAll(n.Cases, visit)
	case *Raise:
		walkEach(visit, n.Exc, n.Cause)
	case *Try:
		WalkAll(n.Body, visit)
		WalkAll(n.Handlers, visit)
		WalkAll(n.Else, visit)
		WalkAll(n.Finally, visit)
	case *Assert:
		walkEach(visit, n.Test, n.Msg)
	case *Import:
		WalkAll(n.Names, visit)
	case *ImportFrom:
		WalkAll(n.Names, visit)
	case *Load:
		WalkAll(n.Names, visit)
	case *ExprStmt:
		Walk(n.Value, visit)
	}
}

func walkExpr(n Expr, visit func(Node) bool) {
	switch n := n.(type) {
	case *BoolOp:
		WalkAll(n.Values, visit)
	case *NamedExpr:
		walkEach(visit, n.Target, n.Value)
	case *BinOp:
		walkEach(visit, n.Left, n.Right)
	case *UnaryOp:
		Walk(n.Operand, visit)
	case *Lambda:
		WalkAll(n.Args.All(), visit)
		Walk(n.Body, visit)
	case *IfExp:
		walkEach(visit, n.Test, n.Body, n.Else)
	case *Dict:
		WalkAll(n.Keys, visit)
		WalkAll(n.Values, visit)
	case *Set:
		WalkAll(n.Elts, visit)
	case *ListComp:
		Walk(n.Elt, visit)
		WalkAll(n.Generators, visit)
	case *SetComp:
		Walk(n.Elt, visit)
		WalkAll(n.Generators, visit)
	case *DictComp:
		walkEach(visit, n.Key, n.Value)
		WalkAll(n.Generators, visit)
	case *GeneratorExp:
		Walk(n.Elt, visit)
		WalkAll(n.Generators, visit)
	case *Await:
		Walk(n.Value, visit)
	case *Yield:
		Walk(n.Value, visit)
	case *YieldFrom:
		Walk(n.Value, visit)
	case *Compare:
		Walk(n.Left, visit)
		WalkAll(n.Comparators, visit)
	case *Call:
		Walk(n.Func, visit)
		WalkAll(n.Args, visit)
		WalkAll(n.Keywords, visit)
	case *FormattedValue:
		Walk(n.Value, visit)
		if n.Spec != nil {
			Walk(n.Spec, visit)
		}
	case *JoinedStr:
		WalkAll(n.Values, visit)
	case *Attribute:
		Walk(n.Value, visit)
	case *Subscript:
		walkEach(visit, n.Value, n.Index)
	case *Starred:
		Walk(n.Value, visit)
	case *List:
		WalkAll(n.Elts, visit)
	case *Tuple:
		WalkAll(n.Elts, visit)
	case *Slice:
		walkEach(visit, n.Lower, n.Upper, n.Step)
	}
}

func walkPattern(n Pattern, visit func(Node) bool) {
	switch n := n.(type) {
	case *MatchValue:
		Walk(n.Value, visit)
	case *MatchSingleton:
		Walk(n.Value, visit)
	case *MatchSequence:
		WalkAll(n.Patterns, visit)
	case *MatchMapping:
		WalkAll(n.Keys, visit)
		WalkAll(n.Patterns, visit)
	case *MatchClass:
		Walk(n.Class, visit)
		WalkAll(n.Patterns, visit)
		WalkAll(n.KwdPatterns, visit)
	case *MatchAs:
		Walk(n.Pattern, visit)
	case *MatchOr:
		WalkAll(n.Patterns, visit)
	}
}
