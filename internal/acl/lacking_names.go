package acl

import (
	"slices"
	"strings"
)

// LackingNames lists the full names that [Lookup] knows to be [Lacking], for a
// front end that must answer without this package.
func LackingNames() (names []string) {
	for base := range strings.FieldsSeq(lackingTop + " " + lackingModules + " " + lackingRuntime) {
		for _, m := range Modules {
			if name := m.Name + "." + base; Lookup(name) == Lacking && !m.IsOpen() {
				names = append(names, name)
			}
		}
	}
	for module, bases := range map[string][]string{"acl.media": lackingMedia(), "acl.op": strings.Fields(lackingOp), "acl.blas": strings.Fields(lackingBlas)} {
		for _, base := range bases {
			names = append(names, module+"."+base)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// IsOpen reports whether any unknown name in m is taken for one of the vendor's.
func (m Module) IsOpen() bool { return Lookup(m.Name+".any name") == Lacking }
