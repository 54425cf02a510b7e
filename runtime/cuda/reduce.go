package cuda

import (
	"github.com/aclsh/aclsh/internal/backend"
	"github.com/aclsh/aclsh/internal/dtype"
	"github.com/aclsh/aclsh/internal/kernel"
	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
	"github.com/aclsh/aclsh/runtime/cuda/internal/ptx"
)

// A reducer names one reduce kernel. Each is compiled when first needed.
type reducer struct {
	op   kernel.Op
	elem dtype.Type
}

func (q *queue) Reduce(dst, src backend.Ref, size int64, op kernel.Op, elem dtype.Type) error {
	align := int64(elem.Size())
	size -= size % align
	return q.issue(func() error {
		code, err := compiled(q, q.device.reducers, reducer{op, elem}, func() string { return ptx.Reduce(op, elem) })
		if err != nil || size == 0 {
			return err
		}
		reduce := func(dst, src driver.Address, n int64) error {
			return q.run(code, ptx.Blocks(n), uint64(dst), uint64(src), uint64(n))
		}
		to, from := placeOf(dst), placeOf(src)
		misaligned := int64(to.mapped()|from.mapped())%align != 0
		if misaligned || to.position() != from.position() && overlap(to, size, from, size) {
			return q.throughScratch(to, from, size, align, reduce)
		}
		return reduce(to.mapped(), from.mapped(), size)
	})
}

// compiled returns cache[key], having the driver compile source if it is missing.
func compiled[K comparable](q *queue, cache map[K]driver.Kernel, key K, source func() string) (driver.Kernel, error) {
	code, ok := cache[key]
	if ok {
		return code, nil
	}
	err := q.gpus.settle()
	if err == nil {
		code, err = q.device.context.Compile(source(), ptx.Entry)
	}
	if err == nil {
		cache[key] = code
	}
	return code, err
}

func (q *queue) run(code driver.Kernel, blocks int, args ...uint64) error {
	q.busy = true
	q.gpus.params.Set(args...)
	return q.stream.Launch(code, blocks, ptx.Threads, &q.gpus.params)
}
