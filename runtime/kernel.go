package runtime

import (
	"cmp"
	"fmt"
	goruntime "runtime"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/runtime/internal/gostack"
)

// A Kernel is a Go function that runs as a task. Only the CPU back end can run one.
type Kernel struct {
	Name  string // for findings and the timeline
	Views []View
	// Func is called for each index in turn, with the bytes of Views. It must not
	// keep them, nor call the System. A panic fails the task, and an index out of
	// range is also a finding.
	Func func(i int, views [][]byte)
}

// A View is a range that a kernel uses: memory of the stream's device or of a
// peer, or mapped or managed memory. The checker takes it that the kernel uses
// all of it, in the way that it says.
type View struct {
	Ptr           Ptr
	Size          int
	Reads, Writes bool
}

// In returns a view that a kernel reads.
func In(ptr Ptr, size int) View { return View{ptr, size, true, false} }

// Out returns a view that a kernel writes.
func Out(ptr Ptr, size int) View { return View{ptr, size, false, true} }

// InOut returns a view that a kernel reads and writes.
func InOut(ptr Ptr, size int) View { return View{ptr, size, true, true} }

// Launch queues k.Func(i, ...) for each i below n.
func (s *System) Launch(k Kernel, n int, stream Stream) (err error) {
	defer s.leave(&err)
	if k.Func == nil {
		return errorf(ErrInvalidParam, "the kernel has no function")
	}
	st, err := s.launchStream(n, stream)
	if err != nil {
		return err
	}
	if s.eager {
		return errorf(ErrUnsupported, "only the CPU back end runs Go kernels")
	}
	k.Name = cmp.Or(k.Name, "kernel")
	l := &launch{name: k.Name, views: make([]view, len(k.Views))}
	l.Func = func(views [][]byte) error { return k.run(n, views) }
	traffic := ir.Traffic{Ops: int64(n), Views: make([]ir.ViewTraffic, len(k.Views))}
	for i, declared := range k.Views {
		v, err := s.view(st, declared.Ptr, declared.Size, fmt.Sprint("view ", i))
		if err != nil {
			return err
		}
		if v.reads, v.consumes = declared.Reads, declared.Reads; v.reads {
			traffic.Views[i].Read = v.size
		}
		if v.writes = declared.Writes; v.writes {
			traffic.Views[i].Written = v.size
		}
		l.views[i] = v
	}
	if n == 0 {
		return nil
	}
	return s.queueLaunch(st, l, traffic)
}

func (k *Kernel) run(n int, views [][]byte) (err error) {
	i := 0
	defer func() {
		if p := recover(); p != nil {
			err = k.fault(i, p)
		}
	}()
	for ; i < n; i++ {
		k.Func(i, views)
	}
	return nil
}

// fault describes a panic. It must run while the panicking frames are on the stack.
func (k *Kernel) fault(i int, panicked any) *ir.Fault {
	f := &ir.Fault{Kernel: k.Name, I: int64(i), Class: "panic", Message: fmt.Sprint(panicked), Param: -1}
	if _, ok := panicked.(goruntime.Error); ok && strings.Contains(f.Message, "out of range") {
		f.Class, f.Message = ir.IndexError, strings.TrimPrefix(f.Message, "runtime error: ")
	}
	var stack gostack.Key
	if frames, _ := userFrames(stack[:goruntime.Callers(1, stack[:])]); len(frames) > 0 {
		f.Place = frames[0]
	}
	return f
}
