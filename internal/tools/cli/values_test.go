package cli

import (
	"slices"
	"testing"
)

func TestFlagsAmongOperands(t *testing.T) {
	var o options
	operands, err := o.parseMixed("test", []string{"a", "-Dn=1", "-k", "x", "b", "--strict", "--", "--werror"})
	if rt := o.config.Runtime; err != nil || !slices.Equal(operands, []string{"a", "b", "--werror"}) ||
		o.match != "x" || o.config.Defines["n"] == nil || !rt.Strict || rt.WarningsAsErrors {
		t.Errorf("got %q, %+v, %v", operands, o, err)
	}
}
