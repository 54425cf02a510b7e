package object

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
)

// A Kwarg is one keyword argument.
type Kwarg struct {
	Name  string
	Value Value
}

// Kwargs are the keyword arguments of a call, in order and without repeats.
type Kwargs []Kwarg

// Get returns the argument called name, or nil.
func (k Kwargs) Get(name string) Value {
	for _, kw := range k {
		if kw.Name == name {
			return kw.Value
		}
	}
	return nil
}

// Given reports whether an optional argument was passed and is not None.
func Given(arg Value) bool { return arg != nil && arg != None }

// A signature binds the arguments of a Go function. Its errors are worded like
// those of CPython's own built-ins.
type signature struct {
	text       string
	name       string
	owner      string // "list." for a method
	raw        bool   // arguments pass through unchecked
	params     []param
	positional int // how many params can be passed by position
	byPosition int // how many only by position
	required   int // how many positional ones have no default
	star       bool
	starStar   bool
}

type param struct {
	name     string
	optional bool
}

func parseSignature(text string) signature {
	name, list, ok := strings.Cut(text, "(")
	s := signature{text: text, name: name, raw: !ok}
	keywordOnly := false
	for p := range strings.SplitSeq(strings.TrimSuffix(list, ")"), ",") {
		p, _, optional := strings.Cut(strings.TrimSpace(p), "=")
		switch {
		case p == "":
		case p == "/":
			s.byPosition = len(s.params)
		case strings.HasPrefix(p, "**"):
			s.starStar = true
		case p[0] == '*':
			keywordOnly = true
			if s.star = p != "*"; s.star {
				s.params = append(s.params, param{p, true})
			}
		default:
			s.params = append(s.params, param{p, optional})
			if !keywordOnly {
				s.positional++
				if !optional {
					s.required++
				}
			}
		}
	}
	return s
}

// bind returns one value for each parameter, and the keywords that match none.
func (s *signature) bind(args Tuple, kwargs Kwargs) (Tuple, Kwargs, error) {
	if s.raw || len(kwargs) == 0 && len(args) == len(s.params) && len(args) == s.positional {
		return args, kwargs, nil
	}
	if err := s.checkCounts(len(args), len(kwargs)); err != nil {
		return nil, nil, err
	}
	bound := make(Tuple, len(s.params))
	n := copy(bound[:s.positional], args)
	if s.star {
		bound[s.positional] = args[n:]
	}
	var rest Kwargs
	for _, kw := range kwargs {
		switch i := slices.IndexFunc(s.params, func(p param) bool { return p.name == kw.Name }); {
		case i < s.byPosition:
			rest = append(rest, kw)
		case bound[i] != nil:
			return nil, nil, TypeError.Errorf("argument for %s() given by name ('%s') and position (%d)", s.name, kw.Name, i+1)
		default:
			bound[i] = kw.Value
		}
	}
	for i, p := range s.params {
		if bound[i] == nil && !p.optional {
			return nil, nil, TypeError.Errorf("%s() missing required argument '%s' (pos %d)", s.name, p.name, i+1)
		}
	}
	if len(rest) > 0 && !s.starStar {
		return nil, nil, TypeError.Errorf("'%s' is an invalid keyword argument for %s()", rest[0].Name, s.name)
	}
	return bound, rest, nil
}

func (s *signature) checkCounts(args, kwargs int) error {
	named := len(s.params) - s.byPosition
	if s.star {
		named--
	}
	if named == 0 && !s.starStar {
		return s.checkPositional(args, kwargs)
	}
	least := min(s.required, s.byPosition)
	switch {
	case args < least && least == s.positional && !s.star:
		return TypeError.Errorf("%s() takes exactly %s (%d given)", s.name, english.Count(least, "positional argument"), args)
	case args < least:
		return TypeError.Errorf("%s() takes at least %s (%d given)", s.name, english.Count(least, "positional argument"), args)
	case s.star || args <= s.positional:
		return nil
	case args+kwargs > len(s.params):
		return TypeError.Errorf("%s() takes at most %s (%d given)", s.name, english.Count(len(s.params), "argument"), args+kwargs)
	case s.positional == 0:
		return TypeError.Errorf("%s() takes no positional arguments", s.name)
	}
	return TypeError.Errorf("%s() takes at most %s (%d given)", s.name, english.Count(s.positional, "positional argument"), args)
}

// checkPositional checks a call of a function that takes no keywords.
func (s *signature) checkPositional(args, kwargs int) error {
	fixed := s.required == s.positional && !s.star
	switch {
	case kwargs > 0:
		return TypeError.Errorf("%s%s() takes no keyword arguments", s.owner, s.name)
	case args >= s.required && (s.star || args <= s.positional):
		return nil
	case fixed && s.required == 0:
		return TypeError.Errorf("%s%s() takes no arguments (%d given)", s.owner, s.name, args)
	case fixed && s.required == 1:
		return TypeError.Errorf("%s%s() takes exactly one argument (%d given)", s.owner, s.name, args)
	case fixed:
		return TypeError.Errorf("%s expected %d arguments, got %d", s.name, s.required, args)
	case args < s.required:
		return TypeError.Errorf("%s expected at least %s, got %d", s.name, english.Count(s.required, "argument"), args)
	}
	return TypeError.Errorf("%s expected at most %s, got %d", s.name, english.Count(s.positional, "argument"), args)
}

// Constructor returns a Spec.New whose arguments are bound by signature.
func Constructor(signature string, fn Func) func(*Machine, *Type, Tuple, Kwargs) (Value, error) {
	b := NewBuiltin(signature, fn)
	return func(m *Machine, _ *Type, args Tuple, kwargs Kwargs) (Value, error) { return b.call(m, args, kwargs) }
}
