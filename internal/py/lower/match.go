package lower

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// rewriteMatch rewrites a match statement as a chain of if statements.
func (l *lowerer) rewriteMatch(s *parse.Match) []parse.Stmt {
	subject := l.temp(l.scope.generator || l.Counted)
	var chain, done []parse.Stmt
	if l.Counted {
		done = []parse.Stmt{forget(subject)}
		chain = done
	}
	last := len(s.Cases) - 1 // the case that lets go of the subject before its guard, as in CPython
	if wildcard, ok := s.Cases[last].Pattern.(*parse.MatchAs); ok && wildcard.Name == "" && wildcard.Pattern == nil {
		last--
	}
	for i, c := range slices.Backward(s.Cases) {
		var operand parse.Expr = subject
		if l.Counted && i == last {
			operand = l.taken(subject)
		}
		var test parse.Expr = &customExpr{lower: func() syntax.Expr { return l.pattern(operand, c.Pattern) }}
		if c.Guard != nil {
			test = &parse.BoolOp{Op: parse.And, Values: []parse.Expr{test, c.Guard}}
		}
		chain = []parse.Stmt{&parse.If{Span: c.Pattern.Range(), Test: test, Body: slices.Concat(done, c.Body), Else: chain}}
	}
	return append([]parse.Stmt{assignTo(subject, s.Subject)}, chain...)
}

// pattern returns whether subject fits root, binding its names if so.
func (l *lowerer) pattern(subject parse.Expr, root parse.Pattern) syntax.Expr {
	p := &Pattern{Root: root, Values: make(map[parse.Expr]int), Captures: make(map[string]int)}
	var operands []syntax.Expr
	capture := func(name string) {
		if _, seen := p.Captures[name]; name != "" && !seen {
			p.Captures[name] = len(operands)
			operands = append(operands, l.ref(name))
		}
	}
	parse.Walk(root, func(n parse.Node) bool {
		switch n := n.(type) {
		case parse.Expr:
			p.Values[n] = len(operands)
			operands = append(operands, l.expr(n))
			return false
		case *parse.MatchAs:
			capture(n.Name)
		case *parse.MatchStar:
			capture(n.Name)
		case *parse.MatchMapping:
			capture(n.Rest)
		}
		return true
	})
	return l.use2(Helper{Kind: MatchCase, Data: p}, l.expr(subject), l.tuple(operands...))
}
