package lower

// This file makes Starlark nodes, all at the current position.

import (
	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

func (l *lowerer) ident(name string) *syntax.Ident { return &syntax.Ident{NamePos: l.pos, Name: name} }

func (l *lowerer) literal(token syntax.Token, value any) syntax.Expr {
	return &syntax.Literal{Token: token, TokenPos: l.pos, Value: value}
}

func (l *lowerer) str(s string) syntax.Expr { return l.literal(syntax.STRING, s) }

func (l *lowerer) unary(op syntax.Token, x syntax.Expr) syntax.Expr {
	return &syntax.UnaryExpr{OpPos: l.pos, Op: op, X: x}
}

func (l *lowerer) binary(x syntax.Expr, op syntax.Token, y syntax.Expr) syntax.Expr {
	return &syntax.BinaryExpr{X: x, OpPos: l.pos, Op: op, Y: y}
}

func (l *lowerer) index(x, y syntax.Expr) syntax.Expr {
	return &syntax.IndexExpr{X: x, Lbrack: l.pos, Y: y, Rbrack: l.pos}
}

func (l *lowerer) dot(x syntax.Expr, name string) syntax.Expr {
	return &syntax.DotExpr{X: x, Dot: l.pos, NamePos: l.pos, Name: l.ident(name)}
}

func (l *lowerer) call(fn syntax.Expr, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: fn, Lparen: l.pos, Args: args, Rparen: l.pos}
}

func (l *lowerer) tuple(elems ...syntax.Expr) syntax.Expr {
	return &syntax.TupleExpr{Lparen: l.pos, List: elems, Rparen: l.pos}
}

func (l *lowerer) choose(cond, yes, no syntax.Expr) syntax.Expr {
	return &syntax.CondExpr{If: l.pos, Cond: cond, True: yes, ElsePos: l.pos, False: no}
}

func (l *lowerer) assignment(target, value syntax.Expr) syntax.Stmt {
	return &syntax.AssignStmt{OpPos: l.pos, Op: syntax.EQ, LHS: target, RHS: value}
}

func (l *lowerer) emit(stmts ...syntax.Stmt) { *l.out = append(*l.out, stmts...) }

func (l *lowerer) emitExpr(x syntax.Expr) { l.emit(&syntax.ExprStmt{X: x}) }

func (l *lowerer) emitIf(cond syntax.Expr, yes, no []syntax.Stmt) {
	l.emit(&syntax.IfStmt{If: l.pos, Cond: cond, True: yes, ElsePos: l.pos, False: no})
}

func (l *lowerer) emitReturn(x syntax.Expr) {
	l.frame.returns = true
	l.emit(&syntax.ReturnStmt{Return: l.pos, Result: x})
}

// capture returns the statements that write emits: at least one.
func (l *lowerer) capture(write func()) []syntax.Stmt {
	var stmts []syntax.Stmt
	outer := l.out
	l.out = &stmts
	write()
	if len(stmts) == 0 {
		l.emit(&syntax.BranchStmt{Token: syntax.PASS, TokenPos: l.pos})
	}
	l.out = outer
	return stmts
}

// Some constructs are best lowered by rewriting them as simpler Python. These
// two nodes let such a tree hold parts that Python cannot spell.
type (
	customExpr struct {
		parse.Constant
		lower func() syntax.Expr
	}
	customStmt struct {
		parse.Pass
		lower func()
	}
)

func assignTo(target, value parse.Expr) parse.Stmt {
	return &parse.Assign{Targets: []parse.Expr{target}, Value: value}
}
