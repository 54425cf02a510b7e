package lower

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// maxDirectArgs leaves room for a receiver under the VM's limit of 255.
const maxDirectArgs = 250

func (l *lowerer) callExpr(e *parse.Call) syntax.Expr {
	args := e.Args
	if l.isBareSuper(e) {
		args = []parse.Expr{&parse.Name{ID: classCell}, &parse.Name{ID: l.scope.self}}
	}
	attr, isMethod := e.Func.(*parse.Attribute)
	if isMethod {
		l.moveToName(attr)
	}
	if l.Counted {
		return l.countedCall(e, args)
	}
	if len(e.Keywords) > 0 || len(args) > maxDirectArgs || slices.ContainsFunc(args, isStarred) {
		shape, operands := l.arguments(l.expr(e.Func), args, e.Keywords)
		return l.use1(Helper{Kind: Apply, Data: shape}, operands)
	}
	if !isMethod {
		return l.callValue(l.expr(e.Func), l.exprs(args)...)
	}
	method := l.use1(Helper{Kind: Method, Name: l.mangle(attr.Attr), N: len(args)}, l.expr(attr.Value))
	return l.call(method, append([]syntax.Expr{l.use0(Helper{Kind: Receiver})}, l.exprs(args)...)...)
}

func (l *lowerer) callValue(fn syntax.Expr, args ...syntax.Expr) syntax.Expr {
	if l.Counted {
		shape := make(Shape, len(args))
		return l.use2(Helper{Kind: Invoke, Data: &shape}, l.use0(Helper{Kind: Height}), l.tuple(append([]syntax.Expr{fn}, args...)...))
	}
	return l.call(l.use1(Helper{Kind: Call, N: len(args)}, fn), args...)
}

func (l *lowerer) isBareSuper(e *parse.Call) bool {
	name, ok := e.Func.(*parse.Name)
	if !ok || name.ID != "super" || len(e.Args)+len(e.Keywords) > 0 || l.scope.self == "" {
		return false
	}
	return l.scope.symbol(classCell).free
}

// arguments returns the shape of a call, and a tuple of first and its operands.
func (l *lowerer) arguments(first syntax.Expr, args []parse.Expr, keywords []*parse.Keyword) (*Shape, syntax.Expr) {
	var shape Shape
	operands := []syntax.Expr{first}
	for _, arg := range args {
		star, ok := arg.(*parse.Starred)
		switch {
		case !ok:
			shape, operands = append(shape, Positional), append(operands, l.expr(arg))
		case len(args) == 1:
			shape, operands = append(shape, Star), append(operands, l.expr(star.Value))
		default: // spread it before the next argument can change it
			shape, operands = append(shape, Star), append(operands, l.settled(star, l.use1(Helper{Kind: Spread}, l.expr(star.Value))))
		}
	}
	for _, kw := range keywords {
		entry := kw.Name
		if entry == "" {
			entry = StarStar
		}
		shape, operands = append(shape, entry), append(operands, l.expr(kw.Value))
	}
	return &shape, l.tuple(operands...)
}
