package runtime

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/runtime/internal/race"
)

// A launch is a kernel with its arguments. For the checker it reads or writes the
// whole of each view, as its code says.
type launch struct {
	backend.Launch
	name   string
	views  []view    // by parameter; a number or an empty view has no region
	copies []ir.Copy // that it may start

	// For its fault, if it has one.
	origin
	goal  goal
	stamp race.Stamp // set when it is admitted
}

type view struct {
	address
	size                    int64
	reads, writes, consumes bool
}

// launchIR queues a compiled kernel.
func (s *System) launchIR(k *ir.Kernel, n int, args []bridge.Arg, stream Stream) error {
	st, err := s.launchStream(n, stream)
	if err != nil {
		return err
	}
	l := &launch{name: k.Name, views: make([]view, len(args)), copies: k.Copies}
	l.Kernel, l.N, l.Args = k, int64(n), make([]ir.Value, len(args))
	for i, p := range k.Params {
		arg := args[i]
		if l.Args[i] = arg.Number; !p.View {
			continue
		}
		size := math.MaxInt
		if unit := p.Elem.Size(); uint(arg.Len) < uint(size/unit) {
			size = arg.Len * unit
		}
		l.Args[i] = ir.Int(int64(arg.Len))
		if l.views[i], err = s.view(st, Ptr(arg.Ptr), size, "the view `"+p.Name+"`"); err != nil {
			return err
		}
		l.views[i].reads, l.views[i].writes, l.views[i].consumes = p.Reads, p.Writes, p.Consumes
	}
	if err := s.checkKernelCopies(l); err != nil || n == 0 {
		return err
	}
	return s.queueLaunch(st, l, k.Traffic(l.N, l.Args))
}

func (s *System) launchStream(n int, stream Stream) (*stream, error) {
	if n < 0 {
		return nil, errorf(ErrInvalidParam, "a kernel cannot run %d times", n)
	}
	return s.openStream(stream)
}

func (s *System) view(st *stream, ptr Ptr, size int, role string) (view, error) {
	if size == 0 {
		return view{}, nil
	}
	a, err := s.deviceOperand(st.device(), opLaunch, ptr, size, role)
	return view{address: a, size: int64(size)}, err
}

// ends returns the views of a copy, and how many bytes it moves if it starts.
func (l *launch) ends(c ir.Copy) (dst, src address, size int64) {
	to, from := l.views[c.Dst], l.views[c.Src]
	if from.size > to.size { // the kernel faults instead
		return to.address, from.address, 0
	}
	return to.address, from.address, from.size
}

func (s *System) checkKernelCopies(l *launch) error {
	for _, c := range l.copies {
		if dst, src, size := l.ends(c); size > 0 && dst.block == src.block && dst.start() != src.start() {
			if err := s.checkApart(opCopy, dst, dst.start(), src.start(), size); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *System) queueLaunch(st *stream, l *launch, traffic ir.Traffic) error {
	t, c := s.newTask(st, opLaunch)
	t.extra = &extra{launch: l}
	l.Tag, l.origin, l.goal = l, t.origin, goalOf(st)
	used := make([]timeline.View, 0, len(l.views))
	for i, v := range l.views {
		if v.region == nil || !v.reads && !v.writes {
			continue
		}
		t := traffic.Views[i]
		used = append(used, timeline.View{Place: v.place(), Bytes: v.size, Read: t.Read, Written: t.Written, Touched: t.Touched})
	}
	end := s.model.Kernel(c, st.lane, l.name, traffic.Ops, used)
	for _, started := range l.copies {
		if dst, src, size := l.ends(started); size > 0 {
			s.model.KernelCopy(c, st.lane, dst.place(), src.place(), size)
		}
	}
	return s.submit(st, t, end)
}

func (s *System) executeLaunch(st *stream, t *task) error {
	l := t.launch
	l.Views = make([]backend.View, len(l.views))
	for i, v := range l.views {
		if v.region != nil {
			l.Views[i] = backend.View{Ref: v.ref(), Size: v.size}
		}
	}
	err := st.queue.Launch(&l.Launch)
	if !s.eager {
		s.collectKernelFaults()
	}
	return err
}

// collectKernelFaults leaves the faults of finished kernels with their streams.
// An eager back end may know of one before the host has waited for the kernel.
// It is kept until then, so that what a script sees does not depend on luck.
func (s *System) collectKernelFaults() {
	s.kernelFaults = slices.DeleteFunc(append(s.kernelFaults, s.backend.Faults()...), func(f backend.Fault) bool {
		l := f.Tag.(*launch)
		switch {
		case l.goal.aborts != l.goal.stream.aborts:
		case s.eager && !s.order.Done(l.stamp):
			return false
		default:
			s.kernelFault(l, f.Err)
		}
		return true
	})
}

const kernelFailedHere = "the kernel failed here"

func (s *System) kernelFault(l *launch, err error) {
	cause, at := err.Error(), l.site
	if fault, ok := errors.AsType[*ir.Fault](err); ok {
		at = s.sites.Intern(l.site, fault.Place)
		cause = fmt.Sprintf("kernel `%s` failed at %s, for i = %d: %s: %s", fault.Kernel, s.line(at, s.here()), fault.I, fault.Class, fault.Message)
		if fault.OutOfBounds() {
			s.reportKernelIndex(fault, at, l.site)
		}
	}
	s.fault(l.goal.stream, l.origin, &Error{Code: ErrKernelFault, Cause: cause, origin: at})
}

func (s *System) reportKernelIndex(fault *ir.Fault, at, launched site.ID) {
	s.findings.episode++
	s.report(subject{kind: KindOutOfBounds, at: at, other: launched}, func(f *Finding) {
		f.Role, f.Message, f.Callers = "indexed here", "in "+fault.Error(), nil
		f.Related = s.places(launched, "launched here")
		f.Hint = "test the index against the view's length, or launch fewer indexes"
		if fault.Copy() {
			f.Role, f.Hint = "copied here", "pass a destination view at least as large as the source"
		}
	})
}
