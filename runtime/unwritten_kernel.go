package runtime

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/runtime/internal/spans"
)

// A view is often larger than what one launch uses. For races a kernel uses all
// of it, but here its code is traced, to find the elements that it may use.

// mayLoadUnwritten reports whether the value of a byte that nothing wrote may
// matter to a kernel.
func (l *launch) mayLoadUnwritten(param int) bool {
	v := l.views[param]
	unwritten := func(offset, size int64) bool {
		return v.block.unwritten.First(v.start()+offset, v.start()+offset+size, 0) != nil
	}
	if !unwritten(0, v.size) {
		return false
	}
	if l.Kernel == nil { // a Go function
		return true
	}
	unit := int64(l.Kernel.Params[param].Elem.Size())
	return l.Kernel.MayLoad(l.N, l.Args, param, func(index int64) bool { return unwritten(index*unit, unit) })
}

// noteStores makes written the elements of a view that a kernel may store to.
// To trace them is slow, so a large launch that seems to store to them all is believed.
func (s *System) noteStores(l *launch, u *use) {
	const alwaysTraced = 1 << 10
	lo, unwritten := u.start(), &u.block.unwritten
	if unwritten.First(lo, lo+u.length, 0) == nil {
		return
	}
	if l.Kernel != nil && (l.N <= alwaysTraced || l.traffic.Views[u.param].Written < u.length) {
		if traced := s.traceStores(l, int(u.param)); traced.known {
			for _, run := range traced.runs {
				unwritten.Delete(lo+run.Lo, lo+run.Hi)
			}
			return
		}
	}
	u.written(u.length)
}

// tracedStores is where one launch may store in one view. A loop repeats its
// launches, so the last trace of each view of each kernel is kept.
type tracedStores struct {
	n     int64
	args  []ir.Value
	runs  []spans.Span[struct{}] // bytes of the view
	known bool
}

type kernelView struct {
	kernel *ir.Kernel
	param  int
}

func (s *System) traceStores(l *launch, param int) *tracedStores {
	const mostKept = 256
	key := kernelView{l.Kernel, param}
	if t := s.storeTraces[key]; t != nil && t.n == l.N && slices.Equal(t.args, l.Args) {
		return t
	}
	t, unit := &tracedStores{n: l.N, args: l.Args}, int64(l.Kernel.Params[param].Elem.Size())
	t.known = l.Kernel.MayStore(l.N, l.Args, param, func(index int64) bool {
		at := index * unit
		if last := len(t.runs) - 1; last >= 0 && t.runs[last].Lo <= at && at <= t.runs[last].Hi {
			t.runs[last].Hi = max(t.runs[last].Hi, at+unit)
		} else {
			t.runs = append(t.runs, spans.Span[struct{}]{Lo: at, Hi: at + unit})
		}
		return len(t.runs) <= maxSeparateRows
	})
	if s.storeTraces == nil || len(s.storeTraces) == mostKept {
		s.storeTraces = make(map[kernelView]*tracedStores)
	}
	s.storeTraces[key] = t
	return t
}
