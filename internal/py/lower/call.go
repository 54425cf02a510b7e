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
	if len(e.Keywords) > 0 || len(args) > maxDirectArgs || slices.ContainsFunc(args, isStarred) {
		shape, operands := l.arguments(l.expr(e.Func), args, e.Keywords)
		return l.use1(Helper{Kind: Apply, Data: shape}, operands)
	}
	if paths, ok := l.paths(append([]parse.Expr{e.Func}, args...)); ok {
		return l.use0(Helper{Kind: GlobalCall, Data: &paths})
	}
	if !isMethod {
		return l.callValue(l.expr(e.Func), l.exprs(args)...)
	}
	method := l.use1(Helper{Kind: Method, Name: l.mangle(attr.Attr), N: len(args)}, l.expr(attr.Value))
	return l.call(method, append([]syntax.Expr{l.use0(Helper{Kind: Receiver})}, l.exprs(args)...)...)
}

// paths describes the operands of a call such as acl.rt.free(ptr) at the top
// level, the staple of scripts, and reports whether they are all that simple.
func (l *lowerer) paths(operands []parse.Expr) (Paths, bool) {
	paths := make(Paths, len(operands))
	var roots []*parse.Name
	for i, e := range operands {
		if c, ok := e.(*parse.Constant); ok && i > 0 {
			paths[i].Constant = c
			continue
		}
		var names []string
		for attr, ok := e.(*parse.Attribute); ok; attr, ok = e.(*parse.Attribute) {
			names, e = append(names, l.mangle(attr.Attr)), attr.Value
		}
		root, ok := e.(*parse.Name)
		if !ok || l.locate(l.mangle(root.ID)) != inGlobals || i == 0 && names == nil {
			return nil, false
		}
		paths[i].Names, roots = append(names, l.mangle(root.ID)), append(roots, root)
		slices.Reverse(paths[i].Names)
	}
	for _, root := range roots {
		l.noteRead(root)
	}
	return paths, true
}

func (l *lowerer) callValue(fn syntax.Expr, args ...syntax.Expr) syntax.Expr {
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
			shape, operands = append(shape, Star), append(operands, l.use1(Helper{Kind: Spread}, l.expr(star.Value)))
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
