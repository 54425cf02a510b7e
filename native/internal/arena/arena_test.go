//go:build linux

package arena

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/bridge"
)

func newArena(t *testing.T, size int64) *Arena {
	a, err := New(size, func(why error) { t.Skip("no protection here:", why) })
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestTheRuntimesViewStaysOpen(t *testing.T) {
	a := newArena(t, leastSize)
	at := a.base + alignment
	own, err := a.Map(at, 10)
	if err != nil {
		t.Fatal(err)
	}
	a.Protect(at, a.page, bridge.MayNot)
	if own[3] = 7; endsCanBeRead(Bytes(at, 10)) || Bytes(a.Open(at+3), 1)[0] != 7 {
		t.Error("the guard is not on the program's view alone")
	}
	if a.Protect(at, a.page, bridge.MayRead); Bytes(at, 10)[3] != 7 {
		t.Error("the views do not share their bytes")
	}
	if a.Unmap(at, 10); endsCanBeRead(Bytes(at, 10)) || a.Open(at) != at || own[3] != 0 {
		t.Error("a freed block is still there")
	}
}

func pageTableKiB(t *testing.T) int {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmPTE:")
	size, err := strconv.Atoi(strings.Fields(rest + " none")[0])
	if err != nil {
		t.Skip("this kernel does not give the size of its page tables")
	}
	return size
}

func TestFreedBlocksLeaveNoPageTables(t *testing.T) {
	const blocks, apart = 4096, 4 << 20
	a := newArena(t, blocks*apart)
	kept, _ := a.Map(a.base, 1)
	kept[0] = 9
	before := pageTableKiB(t)
	for i := uint64(1); i < blocks; i++ {
		own, _ := a.Map(a.base+i*apart, 1)
		own[0] = Bytes(a.base+i*apart, 1)[0] + 1
		a.Unmap(a.base+i*apart, 1)
	}
	// With no sweep, each block would leave a table in each view.
	if left, unswept := pageTableKiB(t)-before, 2*blocks*int(a.page>>10); left > unswept/4 || Bytes(a.base, 1)[0] != 9 {
		t.Errorf("%d KiB of page tables are left, and the block that was kept holds %d", left, Bytes(a.base, 1)[0])
	}
}
