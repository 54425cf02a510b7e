package parse

// This file turns expressions into targets, and names them in errors.

// setContext marks e as assigned or deleted, or fails if it cannot be.
func setContext(e Expr, ctx Context) Expr {
	verb := "assign to"
	if ctx == Del {
		verb = "delete"
	}
	var parts []Expr
	switch e := e.(type) {
	case *Name:
		if e.ID == "__debug__" {
			failAt(e, "cannot %s __debug__", verb)
		}
		e.Ctx = ctx
	case *Attribute:
		e.Ctx = ctx
	case *Subscript:
		e.Ctx = ctx
	case *Starred:
		if ctx == Del {
			failAt(e, "cannot delete starred")
		}
		e.Ctx, parts = ctx, []Expr{e.Value}
	case *List:
		e.Ctx, parts = ctx, e.Elts
	case *Tuple:
		e.Ctx, parts = ctx, e.Elts
	default:
		failAt(e, "cannot %s %s", verb, describe(e))
	}
	for _, part := range parts {
		setContext(part, ctx)
	}
	return e
}

func isSingleTarget(e Expr) bool {
	switch e.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

// couldBeCompared reports whether "e = x", which is wrong, would be right with ==.
func couldBeCompared(e Expr) bool {
	switch e := e.(type) {
	case *Call, *BinOp, *JoinedStr, *Dict, *Set, *ListComp, *SetComp, *DictComp, *Await:
		return true
	case *UnaryOp:
		return e.Op != Not
	case *Constant:
		return e.Value != nil && e.Value != true && e.Value != false
	}
	return false
}

// describe names a kind of expression as CPython's errors do.
func describe(e Expr) string {
	switch e := e.(type) {
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *Name:
		return "name"
	case *List:
		return "list"
	case *Tuple:
		return "tuple"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *GeneratorExp:
		return "generator expression"
	case *Yield, *YieldFrom:
		return "yield expression"
	case *Await:
		return "await expression"
	case *ListComp:
		return "list comprehension"
	case *SetComp:
		return "set comprehension"
	case *DictComp:
		return "dict comprehension"
	case *Dict:
		return "dict literal"
	case *Set:
		return "set display"
	case *JoinedStr:
		return "f-string expression"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *NamedExpr:
		return "named expression"
	case *Constant:
		return describeConstant(e)
	}
	return "expression"
}

func describeConstant(c *Constant) string {
	switch c.Value {
	case nil:
		return "None"
	case true:
		return "True"
	case false:
		return "False"
	case Ellipsis{}:
		return "ellipsis"
	}
	return "literal"
}
