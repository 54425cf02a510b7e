package cuda

import (
	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/ptx"
)

// A reducer names one reduce kernel. Each is compiled when first needed.
type reducer struct {
	op      simd.Op
	elem    dtype.Type
	batched bool
}

func (q *queue) reducer(r reducer) (driver.Kernel, error) {
	return compiled(q, q.device.reducers, r, func() string {
		if r.batched {
			return ptx.ReduceBatch(r.op, r.elem)
		}
		return ptx.Reduce(r.op, r.elem)
	})
}

func (q *queue) Reduce(dst, src backend.Ref, size int64, op simd.Op, elem dtype.Type) error {
	to, from, align := placeOf(dst), placeOf(src), int64(elem.Size())
	if size -= size % align; size == 0 {
		return nil
	}
	direct := int64(to.mapped()|from.mapped())%align == 0 && (to.position() == from.position() || !overlap(to, size, from, size))
	if direct && size <= ptx.MaxBatchedSize && q.extendsRun(reducer{op, elem, true}) {
		return translate(q.hold(to.mapped(), from.mapped(), size))
	}
	return q.issue(func() error {
		code, err := q.reducer(reducer{op, elem, false})
		if err != nil {
			return err
		}
		reduce := func(dst, src driver.Address, n int64) error {
			return q.run(code, ptx.Blocks(n), ptx.Threads, uint64(dst), uint64(src), uint64(n))
		}
		if direct {
			return reduce(to.mapped(), from.mapped(), size)
		}
		return q.throughScratch(to, from, size, align, reduce)
	})
}

// compiled returns cache[key], having the driver compile source if it is missing.
func compiled[K comparable](q *queue, cache map[K]driver.Kernel, key K, source func() string) (driver.Kernel, error) {
	code, ok := cache[key]
	if ok {
		return code, nil
	}
	if err := q.gpus.drain(); err != nil {
		return code, err
	}
	defer q.gpus.clock.pause()()
	code, err := q.device.context.Compile(source(), ptx.Entry)
	if err == nil {
		cache[key] = code
	}
	return code, err
}

func (q *queue) run(code driver.Kernel, blocks, threads int, args ...uint64) error {
	q.busy = true
	q.gpus.params.Set(args...)
	return q.stream.Launch(code, blocks, threads, &q.gpus.params)
}
