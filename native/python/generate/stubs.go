package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
)

// annotations has, by function and then by parameter or result, what the table's types cannot say.
var annotations = map[string]map[string]string{
	"acl.get_recent_err_msg":           {"message": "str | None"},
	"acl.util.start_thread":            {"fn": "Callable[..., object]"},
	"acl.util.bytes_to_ptr":            {"data": "bytes"},
	"acl.util.ptr_to_bytes":            {"data": "bytes"},
	"acl.util.numpy_to_ptr":            {"array": "NDArray[Any]"},
	"acl.util.numpy_contiguous_to_ptr": {"array": "NDArray[Any]", "contiguous_array": "NDArray[Any]"},
	"acl.util.ptr_to_numpy":            {"shape": "tuple[SupportsIndex, ...]", "array": "NDArray[Any]"},
	"aclx.write":                       {"values": "Iterable[SupportsFloat]"},
	"aclx.read":                        {"values": "list[Any]"},
	"aclx.model_outputs":               {"outputs": "list[Any] | None"},
	"acl.mdl.set_config_opt":           {"value": "int | str"},
	"aclx.findings":                    {"findings": "list[Finding]"},
}

// imports has the line that a stub needs if it uses a name.
var imports = [][2]string{
	{"Callable[", "from collections.abc import Callable"},
	{"Iterable[", "from collections.abc import Iterable"},
	{"Any", "from typing import Any"},
	{"SupportsFloat", "from typing import SupportsFloat"},
	{"SupportsIndex", "from typing import SupportsIndex"},
	{"NDArray[", "from numpy.typing import NDArray"},
	{"Finding]", "from aclsh._findings import Finding"},
}

func stubName(m acl.Module) string {
	if parent, base := acl.Split(m.Name); parent != "" {
		return parent + "/" + base + ".pyi"
	}
	return m.Name + "/__init__.pyi"
}

func stub(m acl.Module) string {
	var head, body strings.Builder
	for _, c := range constantsOf(m) {
		fmt.Fprintf(&body, "\n%s: int\n", c.Name)
	}
	for _, f := range rowsOf(m) {
		_, base := acl.Split(f.Name)
		fmt.Fprintf(&body, "\ndef %s(%s) -> %s:\n%s\n", base, stubParams(f), stubResults(f), quoteDoc(f.Help(), "    "))
	}
	fmt.Fprintf(&head, "# %s\n%s\n\n", notice, quoteDoc(m.Doc, ""))
	for _, use := range imports {
		if strings.Contains(body.String(), use[0]) {
			fmt.Fprintln(&head, use[1])
		}
	}
	for _, child := range acl.Modules {
		if parent, base := acl.Split(child.Name); parent == m.Name {
			fmt.Fprintf(&head, "from . import %s as %[1]s\n", base)
		}
	}
	return head.String() + body.String()
}

func stubParams(f *acl.Func) string {
	var params []string
	for i, p := range f.Params {
		text := identifier(p.Name) + ": " + annotation(f, p.Name, p.Type, true)
		if i >= required(f) {
			text += " = ..."
		}
		params = append(params, text)
	}
	if params == nil {
		return ""
	}
	return strings.Join(params, ", ") + ", /"
}

func stubResults(f *acl.Func) string {
	var results []string
	for _, r := range f.Results {
		results = append(results, annotation(f, r.Name, r.Type, false))
	}
	if !f.NoCode {
		results = append(results, "int")
	}
	switch len(results) {
	case 0:
		return "None"
	case 1:
		return results[0]
	}
	return "tuple[" + strings.Join(results, ", ") + "]"
}

func annotation(f *acl.Func, name string, t *acl.Type, isParam bool) string {
	switch special := annotations[f.Name][name]; {
	case special != "":
		return special
	case isParam && (t.Kind == acl.Int32 || t.Kind == acl.Uint32 || t.Kind.IsInteger() && f.IsExtension()):
		return "SupportsIndex" // numpy's integers will do for these
	case t.Kind.IsInteger():
		return "int"
	case t.Kind == acl.Float:
		return "float"
	case t.Kind == acl.Text:
		return "str"
	case t.Kind == acl.List:
		return "list[" + annotation(f, "", t.Elem, false) + "]"
	case t.Kind == acl.Record:
		return "dict[str, Any]"
	case t.Kind == acl.Callback && t.Optional:
		return "Callable[..., object] | None"
	case t.Kind == acl.Callback:
		return "Callable[..., object]"
	}
	return "Any"
}

func quoteDoc(text, indent string) string {
	text = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n\n", "\n\n"+indent, "\n", "\n"+indent).Replace(text)
	return indent + `"""` + text + `"""`
}

// identifier keeps a parameter's name clear of Python's keywords.
func identifier(name string) string {
	if slices.Contains([]string{"in", "is", "as", "from", "class", "global", "lambda", "async"}, name) {
		return name + "_"
	}
	return name
}
