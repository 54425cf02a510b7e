package lower

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func (l *lowerer) stmts(list []parse.Stmt) {
	if l.yieldsIn(list) {
		l.resumable(list)
		return
	}
	for _, s := range list {
		l.stmt(s)
	}
}

func (l *lowerer) body(list []parse.Stmt) []syntax.Stmt {
	return l.capture(func() { l.stmts(list) })
}

func (l *lowerer) stmt(s parse.Stmt) {
	defer l.at(s)()
	switch s := s.(type) {
	case *customStmt:
		s.lower()
	case *parse.ExprStmt:
		l.exprStmt(s.Value)
	case *parse.Assign:
		l.assignStmt(s)
	case *parse.AugAssign:
		l.augAssign(s)
	case *parse.AnnAssign:
		l.annAssign(s)
	case *parse.Delete:
		l.delete(s.Targets)
	case *parse.Return:
		l.emitReturn(l.exprOrNone(s.Value))
	case *parse.Raise:
		operands := slices.DeleteFunc([]parse.Expr{s.Exc, s.Cause}, func(e parse.Expr) bool { return e == nil })
		l.emitExpr(l.use1(Helper{Kind: Raise}, l.tuple(l.exprs(operands)...)))
	case *parse.Assert:
		l.assert(s)
	case *parse.FunctionDef:
		if s.Async {
			l.unsupported(s, "async def")
		}
		l.bindName(s.Name, l.decorate(s.Decorators, l.function(s, s.Args, s.Body, s.Returns)))
	case *parse.ClassDef:
		l.bindName(s.Name, l.decorate(s.Decorators, l.class(s)))
	case *parse.Import:
		l.importModules(s.Names)
	case *parse.ImportFrom:
		l.importFrom(s)
	case *parse.Load:
		l.load(s)
	default:
		l.control(s)
	}
	if leavesOperands(s) {
		l.endStatement()
	}
}

func (l *lowerer) exprStmt(e parse.Expr) {
	if l.Mode == Interactive && l.scope.kind == moduleScope {
		l.emitExpr(l.use1(Helper{Kind: Echo}, l.expr(e)))
	} else if !isConstant(e) {
		l.emitExpr(l.value(e))
	}
}

// boundName returns the variable that an alias binds.
func boundName(alias *parse.Alias) string {
	if alias.AsName != "" {
		return alias.AsName
	}
	name, _, _ := strings.Cut(alias.Name, ".")
	return name
}

func (l *lowerer) importModules(aliases []*parse.Alias) {
	for _, alias := range aliases {
		module := l.use0(Helper{Kind: Import, Name: alias.Name})
		if alias.AsName == "" && alias.Name != boundName(alias) {
			l.emitExpr(module)
			module = l.use0(Helper{Kind: Import, Name: boundName(alias)})
		}
		l.bindName(boundName(alias), module)
	}
}

func (l *lowerer) importFrom(s *parse.ImportFrom) {
	if s.Module == "__future__" && s.Level == 0 {
		l.future(s.Names)
		return
	}
	l.bindFrom(l.use0(Helper{Kind: Import, Name: s.Module, N: s.Level}), s.Names)
}

func (l *lowerer) bindFrom(source syntax.Expr, aliases []*parse.Alias) {
	module := l.keep(source)
	for _, alias := range aliases {
		if alias.Name != "*" {
			l.bindName(boundName(alias), l.use1(Helper{Kind: ImportFrom, Name: alias.Name}, l.expr(module)))
			continue
		}
		namespace := l.constant(nil)
		if l.Locals {
			namespace = l.ident(object.NamespaceVar)
		}
		l.emitExpr(l.use2(Helper{Kind: ImportAll}, l.expr(module), namespace))
	}
}

func (l *lowerer) future(features []*parse.Alias) {
	for _, feature := range features {
		switch feature.Name {
		case "annotations":
			l.textAnnotations = true
		case "absolute_import", "division", "generator_stop", "generators", "nested_scopes",
			"print_function", "unicode_literals", "with_statement":
		default:
			l.errorf(feature, "future feature %s is not defined", feature.Name)
		}
	}
}

func (l *lowerer) load(s *parse.Load) {
	if !l.HasLoad {
		for _, alias := range s.Names {
			if strings.HasPrefix(alias.Name, "_") {
				l.errorf(alias, "load: names with a leading underscore are not exported: %s", alias.Name)
			}
		}
		l.bindFrom(l.use0(Helper{Kind: Load, Name: s.Module}), s.Names)
		return
	}
	call := &parse.Call{Func: &parse.Name{ID: "load"}, Args: []parse.Expr{&parse.Constant{Value: s.Module}}}
	for _, alias := range s.Names {
		if value := (&parse.Constant{Value: alias.Name}); alias.AsName == "" {
			call.Args = append(call.Args, value)
		} else {
			call.Keywords = append(call.Keywords, &parse.Keyword{Name: alias.AsName, Value: value})
		}
	}
	l.exprStmt(call)
}
