package py

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// hideFlag is the variable by which a function or a module asks to be left out, as under pytest.
const hideFlag = "__tracebackhide__"

// forwards reports whether a line belongs to a helper that findings and profiles leave
// out, since its caller's line says more. A directive on the line keeps it in sight.
func (e *Engine) forwards(file string, line int) bool {
	return slices.ContainsFunc(e.forwarding[file], func(lines parse.Span) bool {
		return int(lines.Start.Line) <= line && line <= int(lines.End.Line)
	}) && !strings.Contains(e.Comment(file, line), "aclsh:")
}

func (e *Engine) noteForwarding(file *parse.File) {
	var earlier []parse.Span
	if e.transcripts[file.Name] != "" { // file is only its latest entry
		earlier = e.forwarding[file.Name]
	}
	if !object.IsLibraryFile(file.Name) {
		e.forwarding[file.Name] = append(earlier, forwardingSpans(file)...)
	}
}

// forwardingSpans finds the calls that only pass their function's arguments on, and
// the functions that set hideFlag or whose module does.
func forwardingSpans(file *parse.File) (spans []parse.Span) {
	hideAll := setsHideFlag(file.Body)
	var within func(params []*parse.Arg) func(parse.Node) bool
	within = func(params []*parse.Arg) func(parse.Node) bool {
		return func(n parse.Node) bool {
			switch n := n.(type) {
			case *parse.FunctionDef:
				if hideAll || setsHideFlag(n.Body) {
					spans = append(spans, parse.Span{Start: n.Body[0].Range().Start, End: n.End})
				}
				parse.WalkAll(n.Body, within(n.Args.All()))
				return false
			case *parse.Lambda:
				parse.Walk(n.Body, within(n.Args.All()))
				return false
			case *parse.Call:
				if passesOn(n, params) {
					spans = append(spans, n.Span)
				}
			}
			return true
		}
	}
	parse.WalkAll(file.Body, within(nil))
	return spans
}

// passesOn reports whether a call's arguments are all parameters, attributes that a
// parameter names, or constants, and it either calls a parameter or unpacks one.
func passesOn(call *parse.Call, params []*parse.Arg) bool {
	isParam := func(x parse.Expr) bool {
		name, ok := x.(*parse.Name)
		return ok && slices.ContainsFunc(params, func(p *parse.Arg) bool { return p.Name == name.ID })
	}
	generic, args := isParam(call.Func), slices.Clone(call.Args)
	for i, arg := range args {
		if starred, ok := arg.(*parse.Starred); ok {
			generic, args[i] = generic || isParam(starred.Value), starred.Value
		}
	}
	for _, keyword := range call.Keywords {
		generic, args = generic || keyword.Name == "" && isParam(keyword.Value), append(args, keyword.Value)
	}
	return generic && !slices.ContainsFunc(args, func(arg parse.Expr) bool {
		_, constant := arg.(*parse.Constant)
		if lookup, ok := arg.(*parse.Call); ok && lastName(lookup.Func) == "getattr" && len(lookup.Args) > 1 {
			arg = lookup.Args[1]
		}
		return !constant && !isParam(arg)
	})
}

func setsHideFlag(body []parse.Stmt) bool {
	return slices.ContainsFunc(body, func(s parse.Stmt) bool {
		assign, ok := s.(*parse.Assign)
		if !ok {
			return false
		}
		name, isName := assign.Targets[0].(*parse.Name)
		value, isConstant := assign.Value.(*parse.Constant)
		return isName && name.ID == hideFlag && (!isConstant || value.Value != false)
	})
}
