package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
)

// rowsInC gives each row a C function of its own, so that Python sees ordinary built-in functions.
func rowsInC() string {
	var b, list strings.Builder
	fmt.Fprintf(&b, "/* %s */\n#include \"ext.h\"\n", notice)
	for n, m := range acl.Modules {
		var methods strings.Builder
		for i, f := range rowsOf(m) {
			var params, results []byte
			for _, p := range f.Params {
				params = append(params, letter(p.Type))
			}
			for _, r := range f.Results {
				results = append(results, letter(r.Type))
			}
			fmt.Fprintf(&b, `
static PyObject *row_%d(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    static const row r = {%[1]d, %q, %q, %d, %t};
    return %s(&r, args, count, keywords);
}
`, i, params, results, required(f), !f.NoCode, runner(f))
			_, base := acl.Split(f.Name)
			fmt.Fprintf(&methods, "    {%q, (PyCFunction)(void (*)(void))row_%d, METH_FASTCALL | METH_KEYWORDS, %s},\n", base, i, cString(docstring(f)))
		}
		fmt.Fprintf(&b, "\nstatic PyMethodDef functions_%d[] = {\n%s    {NULL, NULL, 0, NULL},\n};\n", n, &methods)
		fmt.Fprintf(&b, "\nstatic const constant constants_%d[] = {", n)
		for _, c := range constantsOf(m) {
			fmt.Fprintf(&b, "{%q, %d}, ", c.Name, c.Value)
		}
		b.WriteString("{NULL, 0}};\n")
		fmt.Fprintf(&list, "    {%q, %s, functions_%d, constants_%[3]d},\n", m.Name, cString(m.Doc), n)
	}
	fmt.Fprintf(&b, "\nconst module_rows modules[] = {\n%s    {NULL, NULL, NULL, NULL},\n};\n", &list)
	return b.String()
}

// runner names the function of ext/call.c that runs f.
func runner(f *acl.Func) string {
	switch _, base := acl.Split(f.Name); {
	case base == "bytes_to_ptr", base == "numpy_to_ptr", base == "get_run_mode":
		return "call_" + base
	case f.Name == "acl.rt.memcpy", f.Name == "acl.rt.memcpy_async":
		return "call_copy"
	case f.NeedsPython():
		return "call_own"
	}
	return "call_row"
}

// letter returns the code of a type, as ext/ext.h explains it.
func letter(t *acl.Type) byte {
	switch {
	case t.Kind == acl.Int64:
		return 'l'
	case t.Kind == acl.Int32:
		return 'i'
	case t.Kind == acl.Uint32:
		return 'u'
	case t.Kind.IsInteger():
		return 'w'
	case t.Kind == acl.Text:
		return 't'
	case holdsSigned(t):
		return 'n'
	}
	return 'o'
}

func holdsSigned(t *acl.Type) bool {
	return t.Kind == acl.Int32 || t.Kind == acl.Int64 || t.Elem != nil && holdsSigned(t.Elem) ||
		slices.ContainsFunc(t.Fields, func(f acl.Field) bool { return holdsSigned(f.Type) })
}

// docstring starts with the line from which inspect.signature reads a built-in's parameters.
func docstring(f *acl.Func) string {
	names := []string{"$module"}
	for i, p := range f.Params {
		switch name := identifier(p.Name); {
		case i < required(f):
			names = append(names, name)
		case p.Type.Kind == acl.Text:
			names = append(names, name+"=''")
		default:
			names = append(names, name+"=None")
		}
	}
	_, base := acl.Split(f.Name)
	return fmt.Sprintf("%s(%s, /)\n--\n\n%s", base, strings.Join(names, ", "), f.Help())
}

func cString(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || strings.ContainsRune(`"\?`, rune(c)) {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}
