package acl

import (
	"slices"
	"strings"
)

// LackingNames lists the full names that [Lookup] knows to be [Lacking], for a
// front end that must answer without this package. A * stands for any text.
func LackingNames() (names []string) {
	for base := range strings.FieldsSeq(lackingTop + " " + lackingModules + " " + lackingRuntime) {
		for _, m := range Modules {
			if name := m.Name + "." + base; Lookup(name) == Lacking {
				names = append(names, name)
			}
		}
	}
	for module, bases := range map[string][]string{
		"acl.mdl": strings.Fields(lackingModel), "acl.media": lackingMedia(), "acl.op": strings.Fields(lackingOp), "acl.blas": strings.Fields(lackingBlas),
	} {
		for _, base := range bases {
			names = append(names, module+"."+base)
		}
	}
	for word := range strings.FieldsSeq(lackingModel) {
		names = append(names, "acl.mdl.*"+word+"*")
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
