package py

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// SourceLine returns a line of a file that has been run or imported, or "".
func (e *Engine) SourceLine(file string, line int) string { return e.m.SourceLine(file, line) }

const maxInnerComments = 16

// Comment returns the comment on such a line, and then the one that ends its
// statement if that runs on over more lines.
func (e *Engine) Comment(file string, line int) string {
	comments := e.comments[file]
	at, found := slices.BinarySearchFunc(comments, line, func(c parse.Comment, line int) int { return int(c.Pos.Line) - line })
	var text string
	if found {
		text, at = comments[at].Text, at+1
	}
	// Comments inside its brackets may stand between the line and the statement's end.
	for _, c := range comments[at:min(at+maxInnerComments, len(comments))] {
		if int(c.From) <= line {
			return text + c.Text
		}
	}
	return text
}

// Lookup returns what a name means to typed code, built-ins included, or nil.
func (e *Engine) Lookup(name string) object.Value {
	if v := e.typed.vars.Get(name); v != nil {
		return v
	}
	v, _ := host{e}.Builtin(name)
	return v
}

// Names returns the names that Lookup knows, sorted.
func (e *Engine) Names() []string {
	names := append(e.typed.vars.Names(), e.builtinNames()...)
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *Engine) builtinNames() []string {
	names := e.m.Builtins.Vars.Names()
	if e.config.PredeclaredNames != nil {
		names = append(names, e.config.PredeclaredNames()...)
	}
	return names
}

// NameOf returns an expression of the script's whose value is v, such as "dev",
// "self.stream" or "buffers[1]", or "". It runs no script code. A bare parameter
// is the last resort, as the caller's name for a value says more than a helper's.
func (e *Engine) NameOf(v object.Value) string {
	passed := make(map[string]int) // the parameters that hold v, by name
	for call := range e.m.ShownCalls {
		for name, holder := range call.Locals {
			if call.HasParam(name) && object.Is(v, holder) {
				passed[name]++
			}
		}
	}
	owners := func(yield func(string, object.Value) bool) {
		left := maps.Clone(passed)
		for name, holder := range e.m.Variables {
			if left[name] > 0 && object.Is(v, holder) {
				left[name]--
			} else if !yield(name, holder) {
				return
			}
		}
	}
	if name := e.nameAmong(owners, v); name != "" || len(passed) == 0 {
		return name
	}
	return e.nameAmong(e.m.Variables, v)
}

// NameInScope is NameOf for code that is to be pasted. It also returns how many
// calls out from the innermost is the first where the expression is valid,
// which is atLeast or more.
func (e *Engine) NameInScope(v object.Value, atLeast int) (name string, callsOut int) {
	for call := range e.m.ShownCalls {
		if callsOut >= atLeast {
			if name := e.nameAmong(call.Visible, v); name != "" {
				return name, callsOut
			}
		}
		callsOut++
	}
	return "", 0
}

func (e *Engine) nameAmong(variables iter.Seq2[string, object.Value], v object.Value) string {
	for depth := range nameDepth + 1 {
		budget := nameBudget
		for name, holder := range variables {
			if strings.HasPrefix(name, "__") || name == "_" {
				continue
			}
			if path, ok := e.pathTo(v, holder, depth, &budget); ok {
				return name + path
			}
		}
	}
	return ""
}

const (
	nameDepth  = 3    // attributes and subscripts in a name
	nameBudget = 5000 // values looked at, for each depth
	nameWidth  = 64   // elements looked at in one container
)

// pathTo looks for v exactly depth steps inside holder.
func (e *Engine) pathTo(v, holder object.Value, depth int, budget *int) (path string, found bool) {
	if depth == 0 {
		return "", object.Is(v, holder)
	}
	seen := 0
	eachPart(holder, func(format string, key any, part object.Value) bool {
		seen++
		*budget--
		if path, found = e.pathTo(v, part, depth-1, budget); found {
			path = fmt.Sprintf(format, key) + path
		}
		return !found && seen < nameWidth && *budget > 0
	})
	return path, found
}

// eachPart visits the attributes or elements of v, with the way to write each.
func eachPart(v object.Value, visit func(format string, key any, part object.Value) bool) {
	var elems []object.Value
	switch v := v.(type) {
	case object.Tuple:
		elems = v
	case *object.List:
		elems = v.Elems
	case *object.Dict:
		for key, part := range v.All() {
			switch key.(type) {
			case object.Str, object.Int:
				if !visit("[%v]", key, part) {
					return
				}
			}
		}
	case *object.Instance:
		for _, name := range v.Attrs.Names() {
			if !visit(".%s", name, v.Attrs.Get(name)) {
				return
			}
		}
	}
	for i, part := range elems {
		if !visit("[%d]", i, part) {
			return
		}
	}
}
