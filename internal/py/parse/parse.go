// Package parse turns source text into a syntax tree. It accepts the grammar
// of Python 3.11 plus Starlark's load statement, and words its errors as
// CPython does.
//
// Text passes through four stages:
//
//   - decode.go turns bytes into UTF-8;
//   - scan.go cuts that into tokens, on demand;
//   - parser.go drives a recursive descent through stmt.go, compound.go,
//     pattern.go, expr.go, atom.go, args.go, literal.go and fstring.go;
//   - check.go rejects what the grammar allows but the language does not,
//     apart from errors of scope, which need the compiler's tables.
//
// ast.go, ast_expr.go and walk.go define the tree, and pasted.go explains text
// that was damaged by copying.
//
// No tree is deeper than [MaxDepth], so later passes may recurse freely.
package parse

import (
	"fmt"
	"strings"
)

// Limits on source text. The last three are about where CPython stops.
const (
	MaxSource   = 16 << 20  // bytes in a file
	MaxTokens   = 2_000_000 // names, numbers, operators and line ends in a file
	MaxBrackets = 200       // brackets open at once
	MaxIndent   = 100       // levels of indentation
	// MaxDepth bounds the depth of a tree. Each link of a chain counts as a
	// level, be it a+b+c, a.b.c, "a and b and c" or a run of elif clauses.
	MaxDepth = 3000
)

// Module decodes and parses a file. Any error is an [*Error].
func Module(name string, src []byte) (*File, error) {
	text, err := Decode(name, src)
	if err != nil {
		return nil, err
	}
	return Text(name, text)
}

// Text parses statements that are already decoded, such as the argument of
// exec; a coding line in them means nothing.
func Text(name, src string) (*File, error) {
	return public(parseText(name, src, (*parser).module))
}

// Expression parses the argument of eval. The file holds one [ExprStmt].
func Expression(name, src string) (*File, error) {
	return public(parseText(name, strings.TrimLeft(src, " \t"), (*parser).evalInput))
}

// Interactive parses the lines typed at a prompt so far. It is like [Text], but
// a final compound statement is Incomplete until a blank line ends it. Two
// blank lines give up on a block that still lacks a part.
func Interactive(name, src string) (*File, error) {
	file, err := parseText(name, src, (*parser).module)
	blanks := trailingBlankLines(src)
	switch {
	case err != nil && err.wantsBlock && blanks >= 2:
		err.Incomplete = false
	case err == nil && blanks == 0 && len(file.Body) > 0 && isCompound(file.Body[len(file.Body)-1]):
		err = errorAt(Span{file.End, file.End}, "incomplete input")
		err.File, err.Incomplete = name, true
	}
	return public(file, err)
}

func public(file *File, err *Error) (*File, error) {
	if err != nil {
		return nil, err
	}
	return file, nil
}

func trailingBlankLines(src string) int {
	src = strings.TrimSuffix(src, "\n")
	return strings.Count(src[len(strings.TrimRight(src, " \t\r\n")):], "\n")
}

func isCompound(s Stmt) bool {
	switch s.(type) {
	case *FunctionDef, *ClassDef, *For, *While, *If, *With, *Match, *Try:
		return true
	}
	return false
}

func parseText(name, src string, rule func(*parser) []Stmt) (*File, *Error) {
	if len(src) > MaxSource {
		return nil, tooLarge().in(name, "")
	}
	src = unifyLineBreaks(src)
	if err := checkCharacters(src); err != nil {
		return nil, err.in(name, src)
	}
	file, err := parseFile(src, rule, true)
	if err == nil && redefinesLoad(file) {
		file, err = parseFile(src, rule, false)
	}
	if err != nil {
		hintAtLostBreaks(err.in(name, src))
		return nil, err
	}
	file.Name, file.Warnings = name, lostBreakWarnings(file)
	return file, nil
}

func parseFile(src string, rule func(*parser) []Stmt, allowLoad bool) (*File, *Error) {
	start := Pos{1, 1}
	p := newParser(src, start)
	p.allowLoad = allowLoad
	file := &File{Source: src}
	if err := catch(func() { file.Body = rule(p) }); err != nil {
		return nil, p.likelierCause(err)
	}
	file.Span, file.Comments, file.Tokens = Span{start, p.tok.End}, p.scanner.comments, p.scanner.count
	return file, catch(func() { check(file) })
}

func tooLarge() *Error {
	start := Pos{1, 1}
	return errorAt(Span{start, start}, fmt.Sprintf("source text is larger than the limit of %d MiB", MaxSource>>20))
}
