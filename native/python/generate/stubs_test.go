package main

import (
	"slices"
	"testing"

	"github.com/aclsh/aclsh/internal/acl"
)

func TestEveryAnnotationIsForSomethingInTheTable(t *testing.T) {
	for function, byName := range annotations {
		f := acl.Find(function)
		if f == nil {
			t.Fatalf("there is no function %s", function)
		}
		for name := range byName {
			if !slices.Contains(f.ResultNames(), name) && !slices.ContainsFunc(f.Params, func(p acl.Param) bool { return p.Name == name }) {
				t.Errorf("%s has no parameter or result %s", function, name)
			}
		}
	}
}
