package site

import (
	"slices"
	"testing"
)

func TestStacksAreInterned(t *testing.T) {
	var table Table
	first, second, helper := Frame{"a.py", 1, ""}, Frame{"a.py", 2, ""}, Frame{"b.py", 9, "helper"}
	id := table.Intern(table.Intern(0, first), helper)
	if again := table.Intern(table.Intern(0, first), helper); again != id {
		t.Errorf("one stack has IDs %d and %d", id, again)
	}
	if other := table.Intern(table.Intern(0, second), helper); other == id {
		t.Error("two callers share an ID")
	}
	if got := table.Stack(id); !slices.Equal(got, []Frame{helper, first}) {
		t.Errorf("the stack is %v", got)
	}
	if table.Frame(0) != (Frame{}) || table.Caller(0) != 0 || table.Stack(0) != nil {
		t.Error("the zero ID names something")
	}
}
