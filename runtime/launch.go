package runtime

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/timeline"
	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// A launch is a kernel with its arguments. For the checker it reads or writes the
// whole of each view, as its code says.
type launch struct {
	backend.Launch
	name   string
	views  []view    // by parameter; a number or an empty view has no region
	copies []ir.Copy // that it may start

	traffic ir.Traffic

	// For its fault, if it has one.
	issuer
	goal  goal
	stamp vclock.Stamp // set when it is admitted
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
	t.extra = &extra{launch: l, manyUses: l.uses()}
	l.Tag, l.issuer, l.goal, l.traffic = l, t.issuer, goalOf(st), traffic
	return s.submitWork(st, t, c)
}

// uses returns a use for each view that is not empty, and then two for each copy.
func (l *launch) uses() []use {
	uses := make([]use, 0, len(l.views)+2*len(l.copies))
	for i, v := range l.views {
		if v.region == nil {
			continue
		}
		u := use{address: v.address, length: v.size, mode: computes, param: uint16(i)}
		if v.reads {
			u.mode |= reads
		}
		if v.consumes {
			u.mode |= needsAll
		}
		if v.writes {
			u.mode |= outputOperand
		}
		uses = append(uses, u)
	}
	for _, c := range l.copies {
		if dst, src, size := l.ends(c); size > 0 {
			uses = append(uses, use{address: src, length: size, mode: copySource}, use{address: dst, length: size, mode: copyTarget})
		}
	}
	return uses
}

func costLaunch(m *timeline.Model, c timeline.Call, lane *timeline.Stream, t *task) timeline.Mark {
	l, uses := t.launch, t.uses()
	views := make([]timeline.View, 0, len(uses))
	for _, u := range uses {
		if u.is(computes) && u.is(reads|writes) {
			traffic := l.traffic.Views[u.param]
			views = append(views, timeline.View{Place: u.place(), Bytes: u.length, Read: traffic.Read, Written: traffic.Written, Touched: traffic.Touched})
		}
	}
	end := m.Kernel(c, lane, l.name, l.traffic.Ops, views)
	for i, u := range uses {
		if u.is(inherits) {
			m.KernelCopy(c, lane, u.place(), uses[i-1].place(), u.length)
		}
	}
	return end
}

func runLaunch(s *System, q backend.Queue, t *task) error {
	l := t.launch
	l.Views = make([]backend.View, len(l.views))
	for i, v := range l.views {
		if v.region != nil {
			l.Views[i] = backend.View{Ref: v.ref(), Size: v.size}
		}
	}
	err := q.Launch(&l.Launch)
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
		} else {
			s.reportKernelTrap(fault, at, l.site)
		}
	}
	s.fault(l.goal.stream, l.issuer, &Error{Code: ErrKernelFault, Cause: cause, failedAt: at})
}
