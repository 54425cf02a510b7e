// Package vet lists what would stop a program under aclsh, without running it.
//
// It asks the real parser, lowering and library rather than keep lists of its
// own, so it cannot fall behind them. Only aclsh's own modules are loaded; a
// program's files are read. What depends on a value, such as the method of an
// argument, is beyond it.
//
//	vet.go      the entry point, and a file's life
//	folders.go  the files that a folder stands for
//	imports.go  finding modules, and path.go guessing at sys.path
//	names.go    undefined names and missing attributes
//	resolve.go  what an expression stands for, with the bindings of scopes.go
//	guards.go   code that copes with what is missing, and so is no problem
package vet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
	"github.com/aclsh/aclsh/internal/session"
)

// A Problem is one thing that would stop a program.
type Problem struct {
	File      string
	Line, Col int
	Message   string
	// Unsupported means that the code may well be right, and aclsh lacks something.
	Unsupported bool
	// Program, if a module is missing that CPython may have, is the named file that needs it.
	Program string
}

func (p Problem) String() string {
	label := "error"
	if p.Unsupported {
		label = "unsupported"
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", p.File, p.Line, p.Col, label, p.Message)
}

// Check returns the problems of the named files and folders, and of the files that
// they import, by file and line. An error means that a named file cannot be read.
func Check(ctx context.Context, names []string, config session.Config) ([]Problem, error) {
	config.Stdin, config.Stdout, config.Stderr, config.OpenBackend = nil, io.Discard, io.Discard, nil
	config.Files = nil // so that no import, not even one in aclsh's library, can run a file of the user's
	all, err := starts(names)
	if err != nil {
		return nil, err
	}
	s, err := session.New(config)
	if err != nil {
		return nil, err
	}
	c := &checker{s: s, m: s.Engine.Machine(), files: map[string]*file{}, mains: map[string]bool{}}
	for _, start := range all {
		key, _ := filepath.Abs(start.name)
		c.mains[key] = true
	}
	err = s.Engine.Do(ctx, func() error {
		for _, start := range all {
			c.program, c.path = start.name, slices.Concat(start.roots, session.ImportPath(config.Env))
			if c.open(start.name); c.unreadable != nil {
				break
			}
		}
		// Names wait until every file is read, since imports may form a cycle.
		for _, f := range c.order {
			c.checkNames(f)
		}
		return nil
	})
	var problems []Problem
	for _, f := range c.order {
		problems = append(problems, slices.SortedFunc(maps.Values(f.problems), func(a, b Problem) int {
			return cmp.Or(a.Line-b.Line, a.Col-b.Col, cmp.Compare(a.Message, b.Message))
		})...)
	}
	return problems, cmp.Or(c.unreadable, err, s.Close(ctx))
}

type checker struct {
	s          *session.Session
	m          *object.Machine
	program    string   // the named file whose imports are being followed
	path       []string // sys.path, as far as it can be known
	files      map[string]*file
	mains      map[string]bool // the named files, by the keys of files
	order      []*file
	unreadable error
}

// A file is a source file of the program.
type file struct {
	name   string
	isMain bool
	tree   *parse.File // nil if it does not parse
	unit   *lower.Unit
	guards guards

	aliases  map[string]thing // what imports bind
	stars    []thing          // modules of "import *"
	wanted   []wanted         // names that it takes from other modules
	problems map[string]Problem
}

// report keeps the first place of each message, since one cause needs one line.
func (f *file) report(at parse.Node, unsupported bool, message string) {
	f.reportAt(at, Problem{Message: message, Unsupported: unsupported})
}

func (f *file) reportAt(at parse.Node, p Problem) {
	start := at.Range().Start
	p.File, p.Line, p.Col = f.name, int(start.Line), int(start.Col)
	if earlier, seen := f.problems[p.Message]; !seen || p.Line < earlier.Line {
		f.problems[p.Message] = p
	}
}

func (f *file) reportSyntax(e *parse.Error) {
	p := Problem{File: f.name, Line: int(e.Start.Line), Col: int(e.Start.Col), Message: e.Msg, Unsupported: e.Unsupported}
	if !e.Unsupported {
		p.Message = string(e.Kind) + ": " + e.Msg
	}
	f.problems[p.String()] = p
}

// open reads a file once, and follows its imports.
func (c *checker) open(name string) *file {
	name = filepath.Clean(name)
	key, _ := filepath.Abs(name)
	if f := c.files[key]; f != nil {
		return f
	}
	f := &file{name: name, isMain: c.mains[key], aliases: map[string]thing{}, problems: map[string]Problem{}}
	c.files[key], c.order = f, append(c.order, f)
	source, err := session.ReadScript(name)
	if err != nil {
		c.unreadable = cmp.Or(c.unreadable, err)
		return f
	}
	tree, err := parse.Module(name, source)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		f.reportSyntax(syntax)
		return f
	}
	f.tree, f.unit, f.guards = tree, lower.File(tree, lower.Options{}), findGuards(tree, f.isMain)
	for _, problem := range f.unit.Problems {
		f.reportSyntax(problem)
	}
	for _, w := range tree.Warnings {
		f.problems[w.Msg] = Problem{File: name, Line: int(w.Pos.Line), Col: 1, Message: w.Msg}
	}
	c.followImports(f)
	return f
}
