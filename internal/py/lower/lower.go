// Package lower turns a Python syntax tree into a Starlark one.
//
// The Starlark VM supplies control flow, local variables, closures and calls.
// Everything else that Python means is done by helpers, Go values that the
// lowered program keeps in its VM globals. A helper is reached by an operator
// wherever possible, because that pushes no frame and allocates nothing:
//
//	+H          no operand: reading a global
//	H[x]        one operand: x.name, bool(x), iter(x)
//	x + H[y]    two operands: arithmetic, comparison, x[y]
//
// The VM has no exceptions, cannot assign to an outer function's variable, and
// cannot suspend. So the parts of try and with statements become closures, called
// blocks, that a helper runs; a variable assigned in one lives in a cell; and a
// generator is a closure that re-enters its body and skips to where it left off.
//
// Lowering has no side effects, so it also serves to check a file.
//
//	helper.go     what each helper does: the contract with package vm
//	scope.go      which scope owns each name; names.go reads and binds them
//	expr.go       expressions; call.go calls
//	stmt.go       simple statements; assign.go assignments
//	control.go    branches and loops; block.go try and with; match.go patterns
//	function.go   def, lambda, class and comprehensions
//	generator.go  resumable bodies; spill.go lifts yield out of expressions
//	count.go      counting references
//	build.go      constructors of Starlark nodes
package lower

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

// A Mode says what a file is for.
type Mode uint8

// The modes.
const (
	Module      Mode = iota
	Interactive      // expression statements print their values
	Expression       // the one expression statement is the result
)

// Options adjust lowering. The zero value suits a script.
type Options struct {
	Mode Mode
	// Library suits a module that aclsh ships, of which a program uses little: most
	// functions are lowered when first called, and annotations are never evaluated.
	Library bool
	// Locals means that top-level names live in a mapping, as under exec.
	Locals bool
	// ExplainAsserts makes a failed assert show its operands.
	ExplainAsserts bool
	// HasLoad means that there is a global called load, so load(...) is a call.
	HasLoad bool
	// Counted makes the code count references, so that values die when they would in CPython.
	Counted bool
}

// A Unit is a lowered file.
type Unit struct {
	// Problems lists scope errors and unsupported constructs, in source order.
	// A unit that has any cannot run.
	Problems []*parse.Error
	// Reads lists the uses of names that must be globals or built-ins, and Binds
	// the globals that the file binds anywhere. With ImportsAll there may be others.
	Reads      []*parse.Name
	Binds      map[string]bool
	ImportsAll bool

	// Entry defines the function that runs the file; with Options.Locals it takes
	// the mapping. It expects a value for each of Helpers in the VM's globals.
	Entry   *syntax.DefStmt
	Helpers []Helper
}

type lowerer struct {
	Options
	file      *parse.File
	unit      *Unit
	scopes    map[parse.Node]*scope
	known     map[Helper]int // index in unit.Helpers
	constants map[any]*parse.Constant
	lines     []string // of the source, split on first use
	serial    int      // makes generated names unique

	// textAnnotations is the effect of "from __future__ import annotations".
	textAnnotations bool

	scope *scope          // the Python scope being lowered
	frame *frame          // the VM function being written
	out   *[]syntax.Stmt  // where statements go
	pos   syntax.Position // of the nodes being made
}

// File lowers a parsed file.
func File(file *parse.File, options Options) *Unit {
	l := &lowerer{
		Options:         options,
		file:            file,
		unit:            &Unit{Binds: make(map[string]bool)},
		scopes:          make(map[parse.Node]*scope),
		known:           make(map[Helper]int),
		constants:       make(map[any]*parse.Constant),
		textAnnotations: options.Library,
		pos:             syntax.MakePosition(&file.Name, 1, 1),
	}
	l.analyze()
	var params []string
	if l.Locals {
		params = []string{object.NamespaceVar}
	}
	l.unit.Entry = l.define(l.fresh(l.scopes[file].name), l.scopes[file], params, l.moduleBody)
	slices.SortStableFunc(l.unit.Problems, func(a, b *parse.Error) int {
		return cmp.Or(cmp.Compare(a.Start.Line, b.Start.Line), cmp.Compare(a.Start.Col, b.Start.Col))
	})
	return l.unit
}

func (l *lowerer) moduleBody() {
	body := l.file.Body
	if l.Mode == Expression {
		l.emitReturn(l.expr(body[0].(*parse.ExprStmt).Value))
		return
	}
	if doc := docstring(body); doc != nil && l.Mode == Module {
		l.bindName("__doc__", l.expr(doc))
	}
	l.declareAnnotations()
	l.stmts(body)
}

// at makes n the position of new nodes, until the result is called.
func (l *lowerer) at(n parse.Node) (restore func()) {
	outer := l.pos
	l.moveTo(n.Range().Start)
	return func() { l.pos = outer }
}

// maxColumn bounds the columns that the VM records. It stores a jump between two
// in small steps, which on one very long line would take quadratic space.
const maxColumn = 1000

func (l *lowerer) moveTo(pos parse.Pos) {
	if pos.Line > 0 { // nodes made here have no span, and keep their parent's
		l.pos.Line, l.pos.Col = pos.Line, min(max(pos.Col, 1), maxColumn)
	}
}

func (l *lowerer) errorf(n parse.Node, format string, args ...any) {
	l.report(n, fmt.Sprintf(format, args...), false)
}

func (l *lowerer) unsupported(n parse.Node, what string) {
	l.report(n, "aclsh does not support "+what, true)
}

func (l *lowerer) report(n parse.Node, message string, unsupported bool) {
	span := n.Range()
	l.unit.Problems = append(l.unit.Problems, &parse.Error{
		Span: span, Kind: parse.SyntaxError, File: l.file.Name, Msg: message, Text: l.line(span.Start.Line), Unsupported: unsupported,
	})
}

func (l *lowerer) line(number int32) string {
	if l.lines == nil {
		l.lines = strings.Split(l.file.Source, "\n")
	}
	if number < 1 || int(number) > len(l.lines) {
		return ""
	}
	return l.lines[number-1]
}

// text returns the source of n, on one line.
func (l *lowerer) text(n parse.Node) string {
	span := n.Range()
	var parts []string
	for number := span.Start.Line; number <= span.End.Line; number++ {
		line := []rune(l.line(number))
		if number == span.End.Line {
			line = line[:min(len(line), int(span.End.Col-1))]
		}
		if number == span.Start.Line {
			line = line[min(len(line), int(span.Start.Col-1)):]
		}
		parts = append(parts, strings.TrimSpace(string(line)))
	}
	return strings.Join(parts, " ")
}

func docstring(body []parse.Stmt) *parse.Constant {
	if len(body) > 0 {
		if s, ok := body[0].(*parse.ExprStmt); ok {
			if c, ok := s.Value.(*parse.Constant); ok {
				if _, ok := c.Value.(string); ok {
					return c
				}
			}
		}
	}
	return nil
}
