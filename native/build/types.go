package main

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/native/internal/cabi"
)

// declarations are the types of each header, each after those that it uses.
type declarations struct {
	text     map[string]string
	declared map[string]bool
	// bare lists the enums that rows use and that have no constants.
	bare []string
}

func declareTypes() *declarations {
	d := &declarations{text: map[string]string{}, declared: map[string]bool{"aclError": true, "aclFloat16": true}}
	for _, h := range layout {
		for _, found := range regexp.MustCompile(`(?m)^(?:\}|typedef struct \w+) (\w+);`).FindAllStringSubmatch(extraText(h.name), -1) {
			d.declared[found[1]] = true
		}
	}
	for _, e := range explain.Enums {
		d.enum(e)
	}
	for f := range acl.Funcs() {
		if !cabi.Has(f) {
			continue
		}
		for _, p := range f.Params {
			d.need(p.Type)
		}
		for _, r := range f.Results {
			d.need(r.Type)
		}
	}
	return d
}

// add puts a declaration in the base header. Those for pictures have short names, and so are kept apart.
func (d *declarations) add(name, format string, args ...any) {
	header := baseHeader
	if headerOf(name) == dvppHeader {
		header = dvppHeader
	}
	d.text[header] += fmt.Sprintf(format, args...) + "\n"
}

func (d *declarations) enum(e explain.Enum) {
	var b strings.Builder
	isType := strings.HasPrefix(e.Name, "acl")
	for _, c := range e.Constants {
		switch {
		case isType && c.Value > math.MaxInt32: // C99 allows no more than an int
			fmt.Fprintf(&b, "\n    %s = %d,", c.Name, int32(c.Value))
		case isType:
			fmt.Fprintf(&b, "\n    %s = %d,", c.Name, c.Value)
		case strings.HasPrefix(c.Name, "ACL_") && !strings.HasSuffix(e.Name, "_flag"):
			fmt.Fprintf(&b, "#define %s (%d)\n", c.Name, c.Value)
		case strings.HasPrefix(c.Name, "ACL_"):
			fmt.Fprintf(&b, "#define %s %dU\n", c.Name, c.Value)
		}
	}
	switch {
	case d.declared[e.Name] || b.Len() == 0:
	case isType:
		d.add(e.Name, "/* %s */\ntypedef enum %s {%s\n} %[2]s;\n", e.Meaning, e.Name, strings.TrimSuffix(b.String(), ","))
	default:
		d.add(e.Name, "/* %s */\n%s", e.Meaning, b.String())
	}
	d.declared[e.Name] = true
}

// need declares a type and its parts, unless C has them already.
func (d *declarations) need(t *acl.Type) {
	if t.Elem != nil {
		d.need(t.Elem)
		return
	}
	name := cabi.BareName(t)
	if !strings.HasPrefix(name, "acl") || d.declared[name] {
		return
	}
	d.declared[name] = true
	switch {
	case t.Kind == acl.Record:
		d.record(name, t)
	case t.Kind == acl.Callback:
		var params []string
		for _, p := range t.Params {
			d.need(p.Type)
			params = append(params, p.Type.C)
		}
		d.add(name, "typedef void (*%s)%s;", name, parameterList(params))
	case strings.HasSuffix(t.C, "*"):
		d.add(name, "typedef struct %s %[1]s;", name)
	case t.Kind == acl.Handle || t.Kind == acl.Address:
		d.add(name, "typedef void *%s;", name)
	default:
		d.bare = append(d.bare, name)
		d.add(name, "typedef int %s;", name)
	}
}

func (d *declarations) record(name string, t *acl.Type) {
	var fields strings.Builder
	for _, field := range t.Fields {
		d.need(field.Type)
		elem, bounds := field.Type, ""
		for elem.Len > 0 {
			if bounds += fmt.Sprintf("[%d]", elem.Len); elem.Elem == nil {
				break
			}
			elem = elem.Elem
		}
		fmt.Fprintf(&fields, "    %s%s;\n", declare(strings.TrimPrefix(elem.C, "const "), field.CName), bounds)
	}
	keyword := "struct"
	if t.Union {
		keyword = "union"
	}
	d.add(name, "\ntypedef %s %s {\n%s} %[2]s;\n", keyword, name, fields.String())
}
