package pyacl

import (
	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/py/object"
)

// missing returns the error for an attribute that a module does not have.
// Nothing stands in for what is lacking, because programs probe with hasattr.
func missing(module, attr string) error {
	const absent = "module '%s' has no attribute '%s'"
	if acl.Lookup(module+"."+attr) == acl.Lacking {
		return object.MissingAttr(absent+": aclsh does not support %[1]s.%[2]s", module, attr)
	}
	if value, ok := constant(attr); ok {
		return object.AttributeError.Errorf(absent+": pyACL exports no constants, so write %[2]s = %[3]d", module, attr, value)
	}
	var siblings []string
	for f := range acl.Funcs() {
		switch in, base := acl.Split(f.Name); {
		case base == attr && in != "":
			return object.AttributeError.Errorf(absent+". Did you mean: '%s'?", module, attr, f.Name)
		case in == module:
			siblings = append(siblings, base)
		}
	}
	return object.AttributeError.Errorf(absent+"%s", module, attr, object.DidYouMean(attr, siblings))
}
