package main

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/explain"
)

var kindNames = map[acl.Kind]string{
	acl.Uint64: "uint64", acl.Int64: "int64", acl.Address: "address", acl.Handle: "handle", acl.Int32: "int32", acl.Uint32: "uint32",
	acl.Float: "float", acl.Text: "text", acl.List: "list", acl.Record: "record", acl.Callback: "callback", acl.Object: "object",
}

// tableInPython writes the module that aclsh/_table.pyi describes.
func tableInPython() string {
	var rows strings.Builder
	var types typeList
	var own, kinds []string
	for _, m := range acl.Modules {
		for i, f := range rowsOf(m) {
			if f.NeedsPython() {
				own = append(own, f.Name)
			}
			var params, results []string
			for _, p := range f.Params {
				params = append(params, fmt.Sprintf("%q: %s", p.Name, types.name(p.Type)))
			}
			for _, r := range f.Results {
				results = append(results, types.name(r.Type))
			}
			fmt.Fprintf(&rows, "    %d: Row(%q, %q, {%s}, [%s]),\n", i, f.Name, f.Signature(), strings.Join(params, ", "), strings.Join(results, ", "))
		}
	}
	for _, kind := range explain.Kinds {
		kinds = append(kinds, kind.Name)
	}

	var b strings.Builder
	fmt.Fprintf(&b, "# %s\nfrom aclsh._types import Row, Type\n\n%s\nROWS = {\n%s}\n", notice, &types.source, &rows)
	fmt.Fprintf(&b, "OWN_ROWS = %s\nKERNEL_NAMES = %s\nLACKING = %s\n", pythonList(own), pythonList(kernelNames), pythonList(acl.LackingNames()))
	fmt.Fprintf(&b, "FINDING_KINDS = %s\nCONSTANTS = {\n", pythonList(kinds))
	for _, enum := range explain.Enums {
		for _, c := range enum.Constants {
			fmt.Fprintf(&b, "    %q: %d,\n", c.Name, c.Value)
		}
	}
	b.WriteString("    \"NULL\": 0,\n}\nDATA_TYPES = {\n")
	for _, t := range dtype.All() {
		fmt.Fprintf(&b, "    %d: %q,\n", int(t), t.String())
	}
	return b.String() + "}\n"
}

// A typeList gives each distinct type one variable.
type typeList struct {
	source strings.Builder
	names  map[string]string
}

func (l *typeList) name(t *acl.Type) string {
	var parts []string
	if t.Elem != nil {
		parts = append(parts, `"": `+l.name(t.Elem))
	}
	for _, f := range t.Fields {
		parts = append(parts, fmt.Sprintf("%q: %s", f.Name, l.name(f.Type)))
	}
	kind, known := kindNames[t.Kind]
	if !known {
		panic(fmt.Sprintf("the call table has a new kind, %d, which aclsh/_arguments.py must learn", t.Kind))
	}
	text := fmt.Sprintf("Type(%q, {%s}%s)", kind, strings.Join(parts, ", "), flagsOf(t))
	if l.names == nil {
		l.names = map[string]string{}
	}
	if l.names[text] == "" {
		l.names[text] = fmt.Sprint("_", len(l.names))
		fmt.Fprintf(&l.source, "%s = %s\n", l.names[text], text)
	}
	return l.names[text]
}

// flagsOf lists t's true fields as further arguments, so that a new flag needs no change here.
func flagsOf(t *acl.Type) (flags string) {
	for field, value := range reflect.ValueOf(*t).Fields() {
		if value.Kind() == reflect.Bool && value.Bool() {
			flags += ", " + strconv.Quote(field.Name)
		}
	}
	return flags
}

func pythonList(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func constantsOf(m acl.Module) []explain.Constant {
	if m.Name == "aclx" {
		return acl.ExtensionConstants
	}
	return nil
}
