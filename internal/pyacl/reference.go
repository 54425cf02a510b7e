package pyacl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/py/object"
)

// Explain returns the text of `aclsh explain WORD`. The word is a return code, a
// finding kind, a constant, a module, or a function with or without its module.
func Explain(word string) (string, error) {
	word = strings.TrimSuffix(strings.TrimSpace(word), "()")
	if text, ok := explain.Text(word); ok {
		return text, nil
	}
	if slices.Contains(ModuleNames(), word) {
		return moduleHelp(word), nil
	}
	for f := range functions() {
		if strings.HasSuffix("."+f.name, "."+word) {
			return f.help() + "\n", nil
		}
	}
	for _, name := range []string{word, "acl." + word, "acl.rt." + word} {
		if Lookup(name) == Lacking {
			return name + " belongs to pyACL, but aclsh does not support it.\n", nil
		}
	}
	words := append(explain.Words(), functionNames()...)
	return "", fmt.Errorf("%q is not a return code, a finding kind, a constant or a function%s", word, didYouMean(word, words))
}

func functionNames() (names []string) {
	for f := range functions() {
		names = append(names, f.name)
	}
	return names
}

// didYouMean suggests one of names. It compares their last parts, since a module is often left out.
func didYouMean(name string, names []string) string {
	_, name = split(name)
	var bases []string
	for _, full := range names {
		_, base := split(full)
		if base == name {
			return fmt.Sprintf("; did you mean %s?", full)
		}
		bases = append(bases, base)
	}
	if _, quoted, ok := strings.Cut(object.DidYouMean(name, bases), "'"); ok {
		return didYouMean(strings.TrimSuffix(quoted, "'?"), names)
	}
	return ""
}

// signature returns the call as a script writes it: "dev_ptr, ret = acl.rt.malloc(size, policy)".
func (f *function) signature() string {
	names := make([]string, len(f.params))
	for i, p := range f.params {
		if names[i] = p.name; p.kind == optional {
			names[i] = "[" + p.name + "]"
		}
	}
	text := f.name + "(" + strings.Join(names, ", ") + ")"
	if f.returns == "" {
		return text
	}
	return f.returns + " = " + text
}

func (f *function) help() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n%s\n", f.signature(), explain.Wrap(f.doc, "", ""))
	width := 0
	for _, p := range f.params {
		width = max(width, len(p.name))
	}
	for _, p := range f.params {
		b.WriteString(explain.Wrap(p.meaning, fmt.Sprintf("  %-*s  ", width, p.name), strings.Repeat(" ", width+4)))
	}
	if len(f.params) > 0 {
		b.WriteString("\n")
	}
	offers := f.offers()
	if len(offers) == 1 {
		b.WriteString(explain.Wrap(offers[0].products, "Products: ", "  "))
	} else {
		b.WriteString("Products:\n")
		for _, o := range offers {
			b.WriteString(explain.Wrap(o.products+": "+o.what, "  ", "    "))
		}
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// An offer is what some products make of a function.
type offer struct{ products, what string }

// offers groups the built-in products by their support for f.
func (f *function) offers() []offer {
	var offers []offer
	for _, name := range product.Names() {
		what := yes
		if f.support != nil {
			profile, _ := product.Builtin(name)
			what = cmp.Or(f.support(profile), no)
		}
		if i := slices.IndexFunc(offers, func(o offer) bool { return o.what == what }); i >= 0 {
			offers[i].products += ", " + name
		} else {
			offers = append(offers, offer{name, what})
		}
	}
	return offers
}

func moduleDoc(name string) string {
	switch name {
	case "acl":
		return "pyACL: start-up, versions, data types and data buffers."
	case "acl.rt":
		return "The pyACL runtime: devices, contexts, memory, copies, streams and events."
	case "acl.util":
		return "Addresses of Python objects, and threads."
	case "acl.media":
		return "Device memory for media work."
	}
	return "What pyACL has no call for: typed access to memory, kernels, managed memory, the clock and findings."
}

func moduleHelp(name string) string {
	var b strings.Builder
	b.WriteString(explain.Wrap(name+": "+moduleDoc(name), "", "") + "\n")
	for f := range functions() {
		if module, _ := split(f.name); module == name {
			fmt.Fprintf(&b, "  %s\n", f.signature())
		}
	}
	return b.String()
}
