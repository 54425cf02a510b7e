package interp_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/aclsh/aclsh/interp"
)

// mappedGiB returns the size of this process's address space.
func mappedGiB(t *testing.T) int {
	t.Helper()
	statm, err := os.ReadFile("/proc/self/statm")
	check(t, err)
	var pages int
	_, err = fmt.Sscan(string(statm), &pages)
	check(t, err)
	return pages * os.Getpagesize() >> 30
}

// The blocks are so large that the Go heap's own growth cannot be taken for one.
func TestCloseLeavesNoMapping(t *testing.T) {
	before := mappedGiB(t)
	in := start(t, interp.Config{})
	run(t, in, `
kept, freed = [acl.rt.malloc(24 << 30, 0)[0] for _ in range(2)]
for ptr in kept, freed:
    assert acl.rt.memset(ptr, 16, 1, 16) == 0
acl.rt.free(freed)
`)
	during := mappedGiB(t)
	check(t, in.Close())
	if after := mappedGiB(t); during-before < 20 || after-before > 10 {
		t.Errorf("%d GiB were mapped before, %d during the run and %d after Close", before, during, after)
	}
}
