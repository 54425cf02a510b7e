package acl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// Explain returns the text of `aclsh explain WORD`. The word is a return code, a
// finding kind, a constant, a module, or a function with or without its module.
func Explain(word string) (string, error) {
	word = strings.TrimSuffix(strings.TrimSpace(word), "()")
	if text, ok := explain.Text(word); ok {
		return text, nil
	}
	if module, ok := FindModule(word); ok {
		return module.help(), nil
	}
	for f := range Funcs() {
		if word != "" && (strings.HasSuffix("."+f.Name, "."+word) || f.CName == word) {
			return f.Help() + "\n", nil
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
	for f := range Funcs() {
		names = append(names, f.NameIn(site.Python))
	}
	return names
}

// didYouMean suggests one of names. It compares their last parts, since a module is often left out.
func didYouMean(name string, names []string) string {
	_, name = Split(name)
	var bases []string
	for _, full := range names {
		_, base := Split(full)
		if base == name {
			return fmt.Sprintf("; did you mean %s?", full)
		}
		bases = append(bases, base)
	}
	if near := english.Nearest(name, bases); near != "" {
		return didYouMean(near, names)
	}
	return ""
}

// Signature returns the call as a script writes it: "dev_ptr, ret = acl.rt.malloc(size, policy)".
func (f *Func) Signature() string {
	names := make([]string, len(f.Params))
	for i, p := range f.Params {
		if names[i] = p.Name; p.Type.Optional {
			names[i] = "[" + p.Name + "]"
		}
	}
	text := f.NameIn(site.Python) + "(" + strings.Join(names, ", ") + ")"
	if results := f.ResultNames(); results != nil {
		return strings.Join(results, ", ") + " = " + text
	}
	return text
}

// ResultNames names what Python gets back, the return code included.
func (f *Func) ResultNames() (names []string) {
	for _, r := range f.Results {
		names = append(names, r.Name)
	}
	if !f.NoCode {
		names = append(names, "ret")
	}
	return names
}

// Help returns the text of help(f).
func (f *Func) Help() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n%s\n", f.Signature(), explain.Wrap(f.Doc, "", ""))
	width := 0
	for _, p := range f.Params {
		width = max(width, len(p.Name))
	}
	for _, p := range f.Params {
		b.WriteString(explain.Wrap(p.Doc, fmt.Sprintf("  %-*s  ", width, p.Name), strings.Repeat(" ", width+4)))
	}
	if len(f.Params) > 0 {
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
func (f *Func) offers() []offer {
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

func (m Module) help() string {
	var b strings.Builder
	b.WriteString(explain.Wrap(m.Name+": "+m.Doc, "", "") + "\n")
	for _, f := range FuncsOf(m.Name) {
		fmt.Fprintf(&b, "  %s\n", f.Signature())
	}
	return b.String()
}
