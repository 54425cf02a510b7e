package vm

import "github.com/aclsh/aclsh/internal/py/object"

// exceptStar runs except* clauses on the exception being handled. Each clause is
// two blocks: one that returns its classes, and its body.
func (k *linker) exceptStar(_ *progress, clauses tuple) (value, error) {
	original := k.m.Thread().Handled()
	rest := original
	var raised []value
	kept := make(map[*object.Exception]bool) // the leaves that go on unwinding
	for ; len(clauses) > 0 && rest != nil; clauses = clauses[2:] {
		var match *object.Exception
		classes, err := k.run(clauses[0])
		if err == nil {
			match, rest, err = k.m.Split(rest, func(e *object.Exception) (bool, error) { return catchesMembers(classes, e) })
		}
		if err != nil {
			return nil, err
		}
		if match == nil {
			continue
		}
		if match.Members() == nil {
			match = object.NewGroup(object.Str(""), []value{match})
			match.Args[1] = match.Members()
		}
		switch _, err = k.handle(&progress{exception: match}, clauses[1]); {
		case err == nil:
		case object.AsException(err) == nil:
			return nil, err
		case object.AsException(err) == match && original.Members() != nil:
			addLeaves(kept, match)
		default:
			raised = append(raised, object.AsException(err))
		}
	}
	addLeaves(kept, rest)
	return k.raiseRemains(original, kept, raised)
}

func catchesMembers(classes value, e *object.Exception) (bool, error) {
	if t, ok := classes.(*object.Type); ok && t.IsSubtype(object.BaseExceptionGroup) {
		return false, object.TypeError.Errorf("catching ExceptionGroup with except* is not allowed. Use except instead.")
	}
	return catches(classes, e)
}

func addLeaves(leaves map[*object.Exception]bool, e *object.Exception) {
	if e == nil {
		return
	}
	if e.Members() == nil {
		leaves[e] = true
	}
	for _, member := range e.Members() {
		addLeaves(leaves, member.(*object.Exception))
	}
}

// raiseRemains raises what the clauses raised, together with the kept part of original.
func (k *linker) raiseRemains(original *object.Exception, kept map[*object.Exception]bool, raised []value) (value, error) {
	remains, _, err := k.m.Split(original, func(e *object.Exception) (bool, error) { return kept[e], nil })
	if remains != nil {
		raised = append(raised, remains)
	}
	switch {
	case err != nil || len(raised) == 0:
		return next, err
	case len(raised) == 1:
		return nil, raised[0].(*object.Exception)
	}
	return nil, object.NewGroup(object.Str(""), raised)
}
