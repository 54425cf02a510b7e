package acl

import "strings"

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
	return names
}

// IsOpen reports whether any unknown name in m is taken for one of the vendor's.
func (m Module) IsOpen() bool { return Lookup(m.Name+".any name") == Lacking }
