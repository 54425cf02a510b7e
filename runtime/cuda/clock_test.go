package cuda

import (
	"strings"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/ptx"
	"github.com/aclsh/aclsh/runtime/cuda/internal/simulator"
)

// However slow the machine is, the clock and the marks must miss the whole compilation.
func TestCompilingTakesNoTime(t *testing.T) {
	const compiling = 50 * time.Millisecond
	machine := simulator.New(1)
	d, err := driver.Start(func(name string) driver.Function {
		return func(args ...uintptr) driver.Result {
			if strings.HasPrefix(name, "cuModuleLoad") {
				time.Sleep(compiling)
			}
			return machine.Lookup(name)(args...)
		}
	})
	must(t, err)
	b, err := open(d)
	must(t, err)
	defer func() { must(t, b.Close()) }()
	q, err := b.NewQueue(0)
	must(t, err)
	mark := func() backend.Mark {
		m, err := q.Mark(true)
		must(t, err)
		return m
	}

	began, clock := time.Now(), b.Info().Clock
	hostStart, first := clock.Now(), mark()
	mark() // as when a script's own event is followed by the timeline's
	_, err = compiled(q.(*queue), map[int]driver.Kernel{}, 0, ptx.StartedCopy)
	must(t, err)
	end, err := b.SyncMark(mark())
	must(t, err)
	start, err := b.SyncMark(first)
	must(t, err)
	host := clock.Now() - hostStart
	if rest := time.Since(began) - compiling; host > rest || end-start > rest {
		t.Errorf("the host took %v and the stream %v, but all else took only %v", host, end-start, rest)
	}
}
