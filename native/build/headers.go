package main

import (
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/native/internal/cabi"
)

// extra has the declarations that the table cannot give, under their header's base name.
//
//go:embed extra
var extra embed.FS

// A header is one file under include/.
type header struct {
	name     string
	includes []string
	prefixes []string // of its functions
}

const (
	baseHeader = "acl/acl_base.h"
	dvppHeader = "acl/ops/acl_dvpp.h"
)

// layout has the vendor's file names. A function goes to the first header that has a prefix of its name.
var layout = []header{
	{"aclsh/aclx.h", []string{"../acl/acl_base.h"}, []string{"aclx"}},
	{dvppHeader, []string{"../acl.h"}, []string{"acldvpp", "aclvdec", "aclvenc"}},
	{"acl/ops/acl_cblas.h", []string{"../acl.h"}, []string{"aclblas"}},
	{"acl/acl_op_compiler.h", []string{"acl_op.h"}, []string{"aclopCompile"}},
	{"acl/acl_op.h", []string{"acl_rt.h"}, []string{"aclop"}},
	{"acl/acl_mdl.h", []string{"acl_rt.h"}, []string{"aclmdl"}},
	{"acl/acl_rt.h", []string{"acl_base.h"}, []string{"aclrt", "aclInit", "aclFinalize", "aclsys", "aclGetRecentErrMsg"}},
	{baseHeader, nil, []string{""}},
	{"acl/acl.h", []string{"acl_rt.h", "acl_op.h", "acl_mdl.h"}, nil},
	{"acl/acl_base_rt.h", []string{"acl_base.h"}, nil},
	{"acl/acl_base_mdl.h", []string{"acl_base.h"}, nil},
	{"acl/error_codes/rt_error_codes.h", []string{"../acl_base.h"}, nil},
	{"acl/error_codes/ge_error_codes.h", []string{"../acl_base.h"}, nil},
}

func headerOf(name string) string {
	return layout[slices.IndexFunc(layout, func(h header) bool {
		return slices.ContainsFunc(h.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})].name
}

func extraText(header string) string {
	text, _ := extra.ReadFile("extra/" + path.Base(header)) // most have none
	return string(text)
}

// headers returns the text of each header.
func headers() map[string]string {
	types, files := declareTypes(), map[string]string{}
	for _, h := range layout {
		var b strings.Builder
		guard := "ACLSH_" + strings.ToUpper(strings.TrimSuffix(path.Base(h.name), ".h")) + "_H"
		fmt.Fprintf(&b, "/* AscendCL as aclsh has it. This file is generated from aclsh's call table. */\n#ifndef %s\n#define %[1]s\n\n", guard)
		for _, other := range h.includes {
			fmt.Fprintf(&b, "#include %q\n", other)
		}
		if h.name == baseHeader {
			b.WriteString(basics())
		}
		b.WriteString("\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n" + types.text[h.name] + extraText(h.name))
		for f := range acl.Funcs() {
			if cabi.Has(f) && headerOf(f.CName) == h.name {
				doc := explain.Wrap(strings.ReplaceAll(f.Doc, "*/", "* /"), "/* ", " * ")
				fmt.Fprintf(&b, "\n%s */\nACL_FUNC_VISIBILITY %s;\n", strings.TrimRight(doc, "\n"), prototype(cabi.SignatureOf(f)))
			}
		}
		b.WriteString("\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n")
		files[h.name] = b.String()
	}
	return files
}

// basics returns what comes before any type: the return codes, and the constants that are strings.
func basics() string {
	var b strings.Builder
	b.WriteString(`#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ACL_FUNC_VISIBILITY __attribute__((visibility("default")))

typedef int aclError;
typedef uint16_t aclFloat16;

#ifdef __cplusplus
#define ACLSH_CODE(name, value) static const int name = value
#else
#define ACLSH_CODE(name, value) enum { name = value }
#endif

ACLSH_CODE(ACL_ERROR_NONE, 0);
ACLSH_CODE(ACL_RT_SUCCESS, 0);
`)
	for _, code := range explain.Codes() {
		fmt.Fprintf(&b, "ACLSH_CODE(%s, %d);\n", code.Name, code.Value)
	}
	for _, input := range explain.InputNames {
		fmt.Fprintf(&b, "\n#define %s %q\n", input.Name, input.Value)
	}
	return b.String()
}

// declare returns the declaration of a name whose type is spelled so.
func declare(spelling, name string) string {
	switch {
	case strings.Contains(spelling, "(*)"):
		return strings.Replace(spelling, "(*)", "(*"+name+")", 1)
	case strings.HasSuffix(spelling, "*"):
		return spelling + name
	}
	return spelling + " " + name
}

// An argument is one parameter of a C function.
type argument struct {
	spelling, name string
	isFloat        bool
}

func arguments(s cabi.Signature) (args []argument) {
	for _, arg := range s.Args {
		var a argument
		switch arg.Role {
		case acl.CParam:
			p := s.Params[arg.Index]
			if a = (argument{p.Type.C, p.Name, p.Type.Kind == acl.Float}); p.Type.Kind == acl.Record && !strings.HasSuffix(a.spelling, "*") {
				a.spelling += " *"
			}
		case acl.CResult:
			r := s.Results[arg.Index]
			a = argument{spelling: declare(r.Type.C, "*"), name: r.Name}
			if (r.Type.Kind == acl.List || r.Type.Kind == acl.Text) && !cabi.IsLent(r.Type) {
				a.spelling = r.Type.C
			}
		case acl.CParamLength:
			a = argument{spelling: cabi.CountType(s.Params[arg.Index].Type).C, name: s.Params[arg.Index].Name + "_count"}
		case acl.CResultLength:
			a = argument{spelling: cabi.CountType(s.Results[arg.Index].Type).C + " *", name: s.Results[arg.Index].Name + "_count"}
		}
		// A program's own macros could spoil a plain name.
		a.name = "acl_" + a.name
		args = append(args, a)
	}
	return args
}

func returnType(s cabi.Signature) string {
	switch {
	case !s.NoCode:
		return "aclError"
	case len(s.Results) == 0:
		return "void"
	}
	return s.Results[0].Type.C
}

func parameterList(declarations []string) string {
	if len(declarations) == 0 {
		return "(void)"
	}
	return "(" + strings.Join(declarations, ", ") + ")"
}

func prototype(s cabi.Signature) string {
	var declarations []string
	for _, a := range arguments(s) {
		declarations = append(declarations, declare(a.spelling, a.name))
	}
	return declare(returnType(s), s.CName) + parameterList(declarations)
}
