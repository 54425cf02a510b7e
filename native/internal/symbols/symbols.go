// Package symbols turns the return addresses of this process into files and lines.
//
//	symbols.go  which frames are the program's own
//	module.go   the executable and its libraries, and their symbols
//	dwarf.go    lines and inlined calls
package symbols

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/site"
)

// A Table knows the modules of this process. The zero Table is ready to use.
type Table struct {
	segments []segment
	modules  map[string]*module
}

// A Place is an instruction in a module. It stays valid if the module is unloaded.
type Place struct {
	module *module // nil if the address is in no file
	offset uint64  // in the file
}

// Find returns the place of the call that returns to an address.
func (t *Table) Find(returnAddress uint64) Place {
	pc := returnAddress - 1
	holds := func(s segment) bool { return s.start <= pc && pc < s.end }
	i := slices.IndexFunc(t.segments, holds)
	if i < 0 {
		t.readSegments()
		if i = slices.IndexFunc(t.segments, holds); i < 0 {
			return Place{offset: pc}
		}
	}
	s := t.segments[i]
	return Place{s.module, pc - s.start + s.offset}
}

var (
	systemFolders   = []string{"/usr/lib/", "/usr/lib64/", "/lib/", "/lib64/"}
	systemLibraries = []string{"libc.so", "libc-", "libc++", "ld-", "libstdc++", "libm.so", "libgcc_s", "libpthread", "libasan", "libtsan", "libubsan", "libascendcl"}
	systemFunctions = []string{"_ZSt", "_ZNSt", "_ZNKSt", "_ZN9__gnu_cxx"} // namespace std, mangled
	systemHeaders   = []string{"/usr/include/", "/usr/lib/gcc", "/include/c++/", "-linux-gnu/include/", "/lib/gcc/", "/lib/clang/"}
)

func startsWithAny(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func (p Place) inSystemLibrary() bool {
	return p.module == nil || startsWithAny(p.module.path, systemFolders) || startsWithAny(filepath.Base(p.module.path), systemLibraries)
}

// NeedsCallers reports whether only the callers of p can have a line of the program's, as when a
// smart pointer calls a deleter, or a library has no lines. It reads no debug information, and so is quick.
func (p Place) NeedsCallers() bool {
	if p.inSystemLibrary() {
		return true
	}
	name, _ := p.module.symbolAt(p.module.addressOf(p.offset))
	return startsWithAny(name, systemFunctions) || !p.module.hasLines && strings.Contains(filepath.Base(p.module.path), ".so")
}

// frames returns the calls at p, innermost first. There are several if some were inlined.
func (p Place) frames() []site.Frame {
	if p.module == nil {
		return []site.Frame{{File: fmt.Sprintf("%#x", p.offset)}}
	}
	address := p.module.addressOf(p.offset)
	if frames := p.module.framesAt(address); len(frames) > 0 {
		return frames
	}
	name, offset := p.module.symbolAt(address)
	return []site.Frame{{File: fmt.Sprintf("%s(%s+%#x)", filepath.Base(p.module.path), demangle(name), offset), Func: name}}
}

// Frames returns the program's own frames of a stack, from the innermost that has a line. If
// it has none, it returns the innermost frame alone.
func Frames(stack []Place) (own []site.Frame) {
	for _, p := range stack {
		if p.inSystemLibrary() {
			continue
		}
		for _, f := range p.frames() {
			inHeader := slices.ContainsFunc(systemHeaders, func(dir string) bool { return strings.Contains(f.File, dir) })
			if !inHeader && f.Func != "_start" && !startsWithAny(f.Func, systemFunctions) {
				own = append(own, f)
			}
		}
	}
	if len(own) == 0 && len(stack) > 0 {
		return stack[0].frames()[:1]
	}
	return own[max(slices.IndexFunc(own, func(f site.Frame) bool { return f.Line > 0 }), 0):]
}
