package parse

// This file rejects trees that are too deep, and statements, stars and
// patterns that stand where they may not.

import (
	"maps"
	"slices"
)

// A place says what encloses a node.
type place struct {
	depth           int
	function, async bool
	loop            bool
	starred         bool // the parent may hold a Starred
	comprehension   Expr // the innermost, if no function is nearer
}

func check(f *File) { place{}.block(f.Body) }

func (at place) block(body []Stmt) { WalkAll(body, at.visit) }

// visit checks n and everything below it.
func (at place) visit(n Node) bool {
	if at.depth += 1 + chainLength(n); at.depth > MaxDepth {
		failTooComplex(n)
	}
	at.checkNode(n)
	at.starred = false
	inner := at
	switch n := n.(type) {
	case *FunctionDef:
		WalkAll(n.Decorators, at.visit)
		WalkAll(n.Args.All(), at.visit)
		Walk(n.Returns, at.visit)
		place{depth: at.depth, function: true, async: n.Async}.block(n.Body)
		return false
	case *Lambda:
		WalkAll(n.Args.All(), at.visit)
		Walk(n.Body, place{depth: at.depth, function: true}.visit)
		return false
	case *ClassDef:
		inner.starred = true
		WalkAll(n.Decorators, at.visit)
		WalkAll(n.Bases, inner.visit)
		WalkAll(n.Keywords, at.visit)
		place{depth: at.depth}.block(n.Body)
		return false
	case *For:
		walkEach(at.visit, n.Target, n.Iter)
		at.loopBlocks(n.Body, n.Else)
		return false
	case *While:
		Walk(n.Test, at.visit)
		at.loopBlocks(n.Body, n.Else)
		return false
	case *Call, *List, *Tuple, *Set, *Arg:
		inner.starred = true
	case *ListComp, *SetComp, *DictComp, *GeneratorExp:
		at.comprehensionParts(n.(Expr))
		return false
	}
	WalkChildren(n, inner.visit)
	return false
}

func (at place) loopBlocks(body, orElse []Stmt) {
	inner := at
	inner.loop = true
	inner.block(body)
	at.block(orElse)
}

// comprehensionParts checks the first iterable, which is evaluated outside the
// comprehension, and then the rest.
func (at place) comprehensionParts(e Expr) {
	inner := at
	inner.comprehension = e
	if _, lazy := e.(*GeneratorExp); lazy {
		inner.function, inner.async = true, true
	}
	first := clausesOf(e)[0]
	WalkChildren(e, func(n Node) bool {
		if n != first {
			return inner.visit(n)
		}
		Walk(first.Iter, at.visit)
		Walk(first.Target, inner.visit)
		WalkAll(first.Ifs, inner.visit)
		return false
	})
}

func clausesOf(n Node) []*Comprehension {
	switch n := n.(type) {
	case *ListComp:
		return n.Generators
	case *SetComp:
		return n.Generators
	case *DictComp:
		return n.Generators
	case *GeneratorExp:
		return n.Generators
	}
	return nil
}

// chainLength counts the parts of n that are a flat list here but nest once
// they are compiled.
func chainLength(n Node) int {
	switch n := n.(type) {
	case *BoolOp:
		return len(n.Values)
	case *Compare:
		return len(n.Ops)
	case *With:
		return len(n.Items)
	case *Try:
		return len(n.Handlers)
	case *Match:
		return len(n.Cases)
	case *MatchOr:
		return len(n.Patterns)
	case *MatchSequence:
		return len(n.Patterns)
	case *MatchMapping:
		return len(n.Patterns)
	case *MatchClass:
		return len(n.Patterns) + len(n.KwdPatterns)
	case *FunctionDef:
		return len(n.Decorators)
	case *ClassDef:
		return len(n.Decorators)
	}
	length := 0
	for _, c := range clausesOf(n) {
		length += 1 + len(c.Ifs)
	}
	return length
}

func (at place) checkNode(n Node) {
	require := func(ok bool, msg string) {
		if !ok {
			failAt(n, "%s", msg)
		}
	}
	switch n := n.(type) {
	case *Return:
		require(at.function, "'return' outside function")
	case *Break:
		require(at.loop, "'break' outside loop")
	case *Continue:
		require(at.loop, "'continue' not properly in loop")
	case *Yield, *YieldFrom:
		if at.comprehension != nil {
			failAt(n, "'yield' inside %s", describe(at.comprehension))
		}
		require(at.function, "'yield' outside function")
	case *Await:
		require(at.function, "'await' outside function")
		require(at.async, "'await' outside async function")
	case *For:
		require(at.async || !n.Async, "'async for' outside async function")
	case *With:
		require(at.async || !n.Async, "'async with' outside async function")
	case *Starred:
		require(at.starred || n.Ctx == Read, "starred assignment target must be in a list or tuple")
		require(at.starred, "can't use starred expression here")
	case *Tuple:
		require(n.Ctx == Read || count[*Starred](n.Elts) < 2, "multiple starred expressions in assignment")
	case *List:
		require(n.Ctx == Read || count[*Starred](n.Elts) < 2, "multiple starred expressions in assignment")
	case *Match:
		for i, c := range n.Cases {
			bindings{}.pattern(c.Pattern, c.Guard != nil || i == len(n.Cases)-1)
		}
	}
}

// count returns how many of the nodes have type T.
func count[T, N Node](nodes []N) int {
	total := 0
	for _, n := range nodes {
		if _, ok := Node(n).(T); ok {
			total++
		}
	}
	return total
}

// bindings is the set of names that a pattern captures.
type bindings map[string]bool

func (b bindings) add(at Node, name string) {
	if b[name] {
		failAt(at, "multiple assignments to name '%s' in pattern", name)
	}
	if name != "" {
		b[name] = true
	}
}

// pattern checks p, which may match everything only if nothing is tried after it.
func (b bindings) pattern(p Pattern, last bool) {
	var parts []Pattern
	switch p := p.(type) {
	case *MatchAs:
		switch {
		case p.Pattern != nil:
			b.pattern(p.Pattern, last)
		case !last && p.Name == "":
			failAt(p, "wildcard makes remaining patterns unreachable")
		case !last:
			failAt(p, "name capture '%s' makes remaining patterns unreachable", p.Name)
		}
		b.add(p, p.Name)
	case *MatchStar:
		b.add(p, p.Name)
	case *MatchOr:
		b.alternatives(p, last)
	case *MatchSequence:
		if parts = p.Patterns; count[*MatchStar](parts) > 1 {
			failAt(p, "multiple starred names in sequence pattern")
		}
	case *MatchMapping:
		b.add(p, p.Rest)
		parts = p.Patterns
	case *MatchClass:
		parts = slices.Concat(p.Patterns, p.KwdPatterns)
	}
	for _, part := range parts {
		b.pattern(part, true)
	}
}

func (b bindings) alternatives(p *MatchOr, last bool) {
	var first bindings
	for i, choice := range p.Patterns {
		names := bindings{}
		names.pattern(choice, last && i == len(p.Patterns)-1)
		if i == 0 {
			first = names
		} else if !maps.Equal(names, first) {
			failAt(choice, "alternative patterns bind different names")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(first)) {
		b.add(p, name)
	}
}
