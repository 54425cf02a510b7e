package cuda

import (
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/ptx"
)

// The driver takes several times as long to launch a small reduce as the GPU
// takes to do it. So in a run of them with nothing in between, later ones are
// held and launched together, still in order. Any other task or wait on the
// queue launches what is held, so a script can tell only by the clock.

// minRun is how many go one by one first: a short run would not repay the
// compiling of another kernel.
const minRun = 16

// A batch is a queue's present run of small reduces.
type batch struct {
	reducer reducer
	length  int    // of the run
	last    uint64 // the number of its last task
	code    driver.Kernel
	held    []uint64 // dst, src and size of each
}

// extendsRun counts a small reduce, and reports whether to hold it.
func (q *queue) extendsRun(r reducer) bool {
	b := &q.batch
	if b.reducer != r || b.last != q.tasks || q == q.device.host {
		b.reducer, b.length = r, 0
	}
	b.length, b.last = b.length+1, q.tasks+1
	return b.length > minRun
}

func (q *queue) hold(dst, src driver.Address, size int64) (err error) {
	b := &q.batch
	q.tasks++
	if len(b.held) == 0 {
		if err = q.gpus.limitBacklog(); err == nil {
			b.code, err = q.reducer(b.reducer)
		}
		if err != nil {
			return err
		}
	}
	q.busy, b.held = true, append(b.held, uint64(dst), uint64(src), uint64(size))
	if len(b.held) < 3*ptx.BatchLength {
		return nil
	}
	return q.flush()
}

// flush launches the reduces that are held.
func (q *queue) flush() error {
	b := &q.batch
	if len(b.held) == 0 {
		return nil
	}
	var args [3 * ptx.BatchLength]uint64
	copy(args[:], b.held)
	b.held = b.held[:0]
	return q.run(b.code, 1, ptx.BatchThreads, args[:]...)
}
