package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/native/internal/cabi"
)

// exports returns the source of the library's functions. Each passes its arguments to
// the core as words, with its row's number and the address that it will return to.
func exports() string {
	var b strings.Builder
	for _, h := range layout {
		fmt.Fprintf(&b, "#include %q\n", h.name)
	}
	b.WriteString(`#include "library.h"

typedef union {
    double number;
    uint64_t word;
} bits;
`)
	number, checked := -1, map[string]bool{}
	for f := range acl.Funcs() {
		if number++; cabi.Has(f) {
			writeExport(&b, cabi.SignatureOf(f), number)
			for _, p := range f.Params {
				checkLayout(&b, p.Type, checked)
			}
			for _, r := range f.Results {
				checkLayout(&b, r.Type, checked)
			}
		}
	}
	return b.String()
}

func writeExport(b *strings.Builder, s cabi.Signature, number int) {
	var words []string
	for _, a := range arguments(s) {
		if a.isFloat {
			words = append(words, "(bits){"+a.name+"}.word")
		} else {
			words = append(words, "(uint64_t)"+a.name)
		}
	}
	args, ifRefused := "NULL", "ACL_ERROR_INTERNAL_ERROR"
	if len(words) > 0 {
		args = "(const uint64_t[]){" + strings.Join(words, ", ") + "}"
	}
	if s.NoCode {
		ifRefused = "0"
	}
	call := fmt.Sprintf("aclsh_c_call(%d, %s, __builtin_return_address(0), %s)", number, args, ifRefused)
	switch result := returnType(s); {
	case result == "void":
	case s.NoCode && s.Results[0].Type.Kind == acl.Float:
		call = fmt.Sprintf("return (%s)(bits){.word = %s}.number", result, call)
	default:
		call = fmt.Sprintf("return (%s)%s", result, call)
	}
	fmt.Fprintf(b, "\n%s {\n    %s;\n}\n", prototype(s), call)
}

// checkLayout has the compiler confirm where the core expects the fields of a record.
func checkLayout(b *strings.Builder, t *acl.Type, checked map[string]bool) {
	name := cabi.BareName(t)
	if t.Elem != nil {
		checkLayout(b, t.Elem, checked)
	}
	if t.Kind != acl.Record || len(t.Fields) == 0 || checked[name] {
		return
	}
	checked[name] = true
	if size, _ := cabi.Layout(t); !t.Union { // C may have more members of a union than the table
		fmt.Fprintf(b, "_Static_assert(sizeof(%s) == %d, \"the core has another size\");\n", name, size)
	}
	for offset, field := range cabi.Fields(t) {
		fmt.Fprintf(b, "_Static_assert(offsetof(%s, %s) == %d, \"the core has another place\");\n", name, field.CName, offset)
		checkLayout(b, field.Type, checked)
	}
}

// videoExports returns functions that end the run with their name. They never return,
// so one signature serves for all.
func videoExports() string {
	var b strings.Builder
	b.WriteString("#include \"library.h\"\n\n")
	for _, found := range regexp.MustCompile(`\b(acl\w+)\(`).FindAllStringSubmatch(extraText(dvppHeader), -1) {
		fmt.Fprintf(&b, "ACLSH_EXPORT void %s(void) { aclsh_lacks(__func__); }\n", found[1])
	}
	return b.String()
}
