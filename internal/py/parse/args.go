package parse

// This file parses the arguments of calls and the parameters of functions.

// arguments parses a call's brackets and what they hold.
func (p *parser) arguments() (args []Expr, keywords []*Keyword) {
	open := p.advance()
	var last Node = open
	var named map[string]bool // "" stands for **
	for !p.at(")") {
		if p.at("**") || p.tok.kind == tokName && p.peek(1).is("=") {
			k := p.keyword()
			if k.Name != "" && named[k.Name] {
				failAt(k, "keyword argument repeated: %s", k.Name)
			}
			if named == nil {
				named = map[string]bool{}
			}
			named[k.Name], keywords, last = true, append(keywords, k), k.Value
		} else {
			arg := p.positional(open, len(args)+len(keywords) == 0)
			checkArgumentOrder(arg, named)
			args, last = append(args, arg), arg
		}
		if !p.accept(",") {
			break
		}
	}
	p.closeAfter(last, ")")
	return args, keywords
}

func checkArgumentOrder(arg Expr, named map[string]bool) {
	switch _, starred := arg.(*Starred); {
	case named[""] && starred:
		failAt(arg, "iterable argument unpacking follows keyword argument unpacking")
	case named[""]:
		failAt(arg, "positional argument follows keyword argument unpacking")
	case len(named) > 0 && !starred:
		failAt(arg, "positional argument follows keyword argument")
	}
}

func (p *parser) keyword() *Keyword {
	start, k := p.tok.Start, &Keyword{}
	if !p.accept("**") {
		k.Name = p.name()
		p.advance()
	}
	k.Value = p.expression()
	k.Span = p.from(start)
	return k
}

// positional parses an argument. If it is the only one, it may be a generator
// that shares the call's brackets.
func (p *parser) positional(open token, first bool) Expr {
	var arg Expr
	if p.at("*") {
		arg = p.starred(p.expression)
	} else {
		arg = p.walrus()
	}
	if p.at("=") {
		if c, ok := arg.(*Constant); ok && !couldBeCompared(c) {
			failAt(arg, "cannot assign to %s", describe(c))
		}
		failAt(arg, `expression cannot contain assignment, perhaps you meant "=="?`)
	}
	if !p.atComprehension() {
		return arg
	}
	clauses := p.comprehension(arg)
	if !first || p.at(",") {
		failAt(p.from(arg.Range().Start), "Generator expression must be parenthesized")
	}
	return &GeneratorExp{Span{open.Start, p.tok.End}, arg, clauses}
}

// parameters parses a def's list up to ")", or a lambda's up to ":".
func (p *parser) parameters(closing string) *Arguments {
	a, annotated := &Arguments{}, closing == ")"
	var star *token
	p.commaList(closing, func() {
		switch t := p.tok; {
		case a.KwArg != nil:
			p.fail("arguments cannot follow var-keyword argument")
		case p.at("/"):
			p.slash(a, star != nil)
		case p.at("*") && star != nil:
			p.fail("* argument may appear only once")
		case p.accept("*"):
			if star = &t; !p.at(",") && !p.at(closing) {
				a.VarArg = p.variadic(annotated, "positional", p.starExpression)
			}
		case p.accept("**"):
			a.KwArg = p.variadic(annotated, "keyword", p.expression)
		default:
			arg := p.parameter(annotated, p.expression)
			if arg.Default = p.expressionAfter("="); star != nil {
				a.KwOnly = append(a.KwOnly, arg)
			} else {
				a.Args = append(a.Args, arg)
			}
		}
	})
	if star != nil && a.VarArg == nil && a.KwOnly == nil {
		failAt(star, "named arguments must follow bare *")
	}
	checkParameters(a)
	return a
}

func (p *parser) slash(a *Arguments, afterStar bool) {
	switch {
	case afterStar:
		p.fail("/ must be ahead of *")
	case a.PosOnly != nil:
		p.fail("/ may appear only once")
	case a.Args == nil:
		p.fail("at least one argument must precede /")
	}
	p.advance()
	a.PosOnly, a.Args = a.Args, nil
}

func (p *parser) parameter(annotated bool, annotation func() Expr) *Arg {
	start := p.tok.Start
	arg := &Arg{Name: p.name()}
	if annotated && p.accept(":") {
		arg.Annotation = annotation()
	}
	arg.Span = p.from(start)
	return arg
}

func (p *parser) variadic(annotated bool, kind string, annotation func() Expr) *Arg {
	arg := p.parameter(annotated, annotation)
	if p.at("=") {
		p.fail("var-" + kind + " argument cannot have default value")
	}
	return arg
}

func checkParameters(a *Arguments) {
	seen, defaults := map[string]bool{}, false
	for i, arg := range a.All() {
		if seen[arg.Name] {
			failAt(arg, "duplicate argument '%s' in function definition", arg.Name)
		}
		if defaults && arg.Default == nil && i < len(a.PosOnly)+len(a.Args) {
			failAt(arg, "non-default argument follows default argument")
		}
		seen[arg.Name], defaults = true, arg.Default != nil
	}
}
