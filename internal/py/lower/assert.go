package lower

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

func (l *lowerer) assert(s *parse.Assert) {
	test := s.Test
	var shown explanation
	if l.ExplainAsserts {
		// One assert for each part tells which of them failed.
		_, fixed := s.Msg.(*parse.Constant)
		if all, ok := test.(*parse.BoolOp); ok && all.Op == parse.And && (fixed || s.Msg == nil) {
			for _, part := range all.Values {
				l.assert(&parse.Assert{Span: s.Span, Test: part, Msg: s.Msg})
			}
			return
		}
		test = shown.explain(l, test)
	}
	failure, operands := Helper{Kind: Assert, Name: shown.format, N: len(shown.operands)}, shown.operands
	if s.Msg != nil {
		operands = append(operands, s.Msg)
	}
	failed := l.unary(syntax.NOT, l.cond(test))
	l.emitIf(failed, l.capture(func() { l.emitExpr(l.use1(failure, l.tuple(l.exprs(operands)...))) }), nil)
}

// An explanation is how a failed assert is shown: a format with a %s for each operand.
type explanation struct {
	format   string
	operands []parse.Expr
}

// explain returns test, made to keep its operands.
func (e *explanation) explain(l *lowerer, test parse.Expr) parse.Expr {
	switch test := test.(type) {
	case *parse.Compare:
		if len(test.Ops) == 1 {
			left := e.show(l, "", test.Left)
			right := e.show(l, " "+test.Ops[0].String()+" ", test.Comparators[0])
			return &parse.Compare{Left: left, Ops: test.Ops, Comparators: []parse.Expr{right}}
		}
	case *parse.UnaryOp:
		if test.Op == parse.Not {
			e.format += "not "
			return &parse.UnaryOp{Span: test.Span, Op: test.Op, Operand: e.explain(l, test.Operand)}
		}
	case *parse.Call:
		starred := func(arg parse.Expr) bool { _, is := arg.(*parse.Starred); return is }
		if name := dottedName(test.Func); name != "" && len(test.Args) > 0 && !slices.ContainsFunc(test.Args, starred) {
			call, before := *test, name+"("
			call.Args = nil
			for _, arg := range test.Args {
				call.Args, before = append(call.Args, e.show(l, before, arg)), ", "
			}
			e.format += strings.Repeat(", ...", min(len(test.Keywords), 1)) + ")"
			return &call
		}
	}
	return e.show(l, "", test)
}

func (e *explanation) show(l *lowerer, before string, operand parse.Expr) parse.Expr {
	kept := l.keep(l.expr(operand))
	e.format, e.operands = e.format+before+"%s", append(e.operands, kept)
	return kept
}

func dottedName(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Name:
		return e.ID
	case *parse.Attribute:
		if owner := dottedName(e.Value); owner != "" {
			return owner + "." + e.Attr
		}
	}
	return ""
}
