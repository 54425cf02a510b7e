package lower

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func (l *lowerer) def(name string, params []string, body []syntax.Stmt) *syntax.DefStmt {
	def := &syntax.DefStmt{Def: l.pos, Name: l.ident(name), Lparen: l.pos, Rparen: l.pos, Body: body}
	for _, p := range params {
		def.Params = append(def.Params, l.ident(p))
	}
	return def
}

// define returns the VM function of a Python scope, whose body write emits.
func (l *lowerer) define(name string, s *scope, params []string, write func()) *syntax.DefStmt {
	outerScope, outerFrame := l.scope, l.frame
	l.scope, l.frame = s, new(frame)
	body := l.capture(write)
	body = l.capture(func() {
		l.makeCells()
		if l.Counted {
			l.beginCall(params)
		}
		l.emit(body...)
	})
	l.scope, l.frame = outerScope, outerFrame
	return l.def(name, params, body)
}

// hoist emits the VM function of n's scope and returns it.
func (l *lowerer) hoist(n parse.Node, params []string, write func()) syntax.Expr {
	s := l.scopes[n]
	name := l.fresh(s.name)
	l.emitClosure(l.define(name, s, params, write))
	return l.ident(name)
}

func (l *lowerer) code(n parse.Node) *object.Code {
	s := l.scopes[n]
	return &object.Code{Name: s.name, QualName: s.qualName, File: l.file.Name, Node: n, Generator: s.generator, Counted: l.Counted}
}

// function returns the value of a def or lambda.
func (l *lowerer) function(n parse.Node, args *parse.Arguments, body []parse.Stmt, returns parse.Expr) syntax.Expr {
	code := l.code(n)
	code.PosOnly, code.Positional, code.KwOnly = len(args.PosOnly), len(args.PosOnly)+len(args.Args), len(args.KwOnly)
	code.VarArgs, code.VarKw = args.VarArg != nil, args.KwArg != nil
	for _, p := range slices.Concat(args.PosOnly, args.Args, args.KwOnly, []*parse.Arg{args.VarArg, args.KwArg}) {
		if p != nil {
			code.Params = append(code.Params, l.mangle(p.Name))
		}
	}
	if doc := docstring(body); doc != nil {
		code.Doc = object.Str(doc.Value.(string))
	}
	d := &Definition{Code: code}
	operands := []syntax.Expr{l.constant(nil)}
	if s := l.scopes[n]; l.Library && !s.closure {
		d.Later = l.postpone(s, code, body)
	} else {
		operands[0] = l.hoist(n, code.Params, func() { l.functionBody(code, body) })
	}
	operands = append(operands, l.defaults(d, args)...)
	operands = append(operands, l.annotations(d, args, returns)...)
	return l.use1(Helper{Kind: Function, Data: d}, l.tuple(operands...))
}

// postpone returns a way to lower a function as a unit of its own.
func (l *lowerer) postpone(s *scope, code *object.Code, body []parse.Stmt) func() *Unit {
	pos := l.pos
	return func() *Unit {
		l.pos, l.unit, l.known = pos, new(Unit), make(map[Helper]int)
		l.unit.Entry = l.define(l.fresh(s.name), s, code.Params, func() { l.functionBody(code, body) })
		return l.unit
	}
}

func (l *lowerer) defaults(d *Definition, args *parse.Arguments) (values []syntax.Expr) {
	for i, p := range slices.Concat(args.PosOnly, args.Args, args.KwOnly) {
		if p.Default == nil {
			continue
		}
		values = append(values, l.expr(p.Default))
		if i < d.Code.Positional {
			d.Defaults++
		} else {
			d.KwDefaults = append(d.KwDefaults, l.mangle(p.Name))
		}
	}
	return values
}

func (l *lowerer) annotations(d *Definition, args *parse.Arguments, returns parse.Expr) (values []syntax.Expr) {
	for _, p := range append(args.All(), &parse.Arg{Name: "return", Annotation: returns}) {
		if p.Annotation != nil && !l.Library {
			d.Annotated = append(d.Annotated, l.mangle(p.Name))
			values = append(values, l.annotation(p.Annotation))
		}
	}
	return values
}

func (l *lowerer) decorate(decorators []parse.Expr, x syntax.Expr) syntax.Expr {
	for _, decorator := range slices.Backward(decorators) {
		restore := l.at(decorator)
		x = l.callValue(l.expr(decorator), x)
		restore()
	}
	return x
}

func (l *lowerer) class(s *parse.ClassDef) syntax.Expr {
	body := l.hoist(s, []string{object.NamespaceVar}, func() {
		l.bindName("__module__", l.expr(&parse.Name{ID: "__name__"}))
		l.bindName("__qualname__", l.str(l.scope.qualName))
		l.declareAnnotations()
		if doc := docstring(s.Body); doc != nil {
			l.bindName("__doc__", l.expr(doc))
		}
		l.stmts(s.Body)
		if l.scope.symbol(classCell).temp {
			l.bindName("__classcell__", l.ident(classCell))
		}
	})
	shape, operands := l.arguments(body, s.Bases, s.Keywords)
	return l.use1(Helper{Kind: Class, Name: s.Name, Data: shape}, operands)
}

// sourceVar is the parameter of a comprehension: a loop over its first iterable.
const sourceVar = object.Generated + "source"

// comprehension returns a container of the given kind, filled by what add emits.
func (l *lowerer) comprehension(n parse.Node, clauses []*parse.Comprehension, kind Kind, add func(result syntax.Expr)) syntax.Expr {
	return l.overClauses(n, clauses, func() {
		result := l.keep(l.use1(Helper{Kind: kind}, l.tuple()))
		if l.Counted {
			l.emitExpr(l.use1(Helper{Kind: Anchor}, l.expr(result)))
		}
		l.stmt(l.nest(clauses, &customStmt{lower: func() { add(l.expr(result)) }}))
		l.emitReturn(l.expr(result))
	})
}

func (l *lowerer) generatorExp(e *parse.GeneratorExp) syntax.Expr {
	return l.overClauses(e, e.Generators, func() {
		var yield parse.Stmt = &parse.ExprStmt{Value: &parse.Yield{Value: e.Elt}}
		if len(e.Generators) == 1 { // starting the loop again resumes it, so no label is needed
			yield = &customStmt{lower: func() { l.emitReturn(l.use2(Helper{Kind: Yield}, l.ident(generatorVar), l.expr(e.Elt))) }}
		}
		l.functionBody(l.code(e), []parse.Stmt{l.nest(e.Generators, yield)})
	})
}

func (l *lowerer) overClauses(n parse.Node, clauses []*parse.Comprehension, write func()) syntax.Expr {
	fn := l.hoist(n, []string{sourceVar}, write)
	source := l.settled(clauses[0].Iter, l.use1(Helper{Kind: Iterate}, l.expr(clauses[0].Iter)))
	if l.Counted {
		return l.use2(Helper{Kind: Comprehend}, l.use0(Helper{Kind: Height}), l.tuple(fn, source))
	}
	return l.call(fn, source)
}

// nest rewrites a comprehension's clauses as statements around body.
func (l *lowerer) nest(clauses []*parse.Comprehension, body parse.Stmt) parse.Stmt {
	for i, clause := range slices.Backward(clauses) {
		for _, test := range slices.Backward(clause.Ifs) {
			body = &parse.If{Test: test, Body: []parse.Stmt{body}}
		}
		loop := &parse.For{Target: clause.Target, Iter: clause.Iter, Body: []parse.Stmt{body}}
		if i == 0 {
			loop.Iter = &customExpr{lower: func() syntax.Expr { return l.ident(sourceVar) }}
		}
		if clause.Async {
			l.unsupported(clause, "async for")
		}
		body = loop
	}
	return body
}
