package runtime_test

import (
	"strings"
	"testing"

	"github.com/aclsh/aclsh/runtime"
)

// Each wrong kind, on each route and in each copy call, gets a fix that then works.
func TestTheFixOfAKindMismatchWorks(t *testing.T) {
	shape := runtime.Rect{DstPitch: 64, SrcPitch: 64, Width: 64, Height: 2}
	type copier func(r *rig, dst, src runtime.Ptr, kind runtime.CopyKind) error
	calls := map[string]copier{
		"Memcpy": func(r *rig, dst, src runtime.Ptr, k runtime.CopyKind) error { return r.Memcpy(dst, size, src, size, k) },
		"MemcpyAsync": func(r *rig, dst, src runtime.Ptr, k runtime.CopyKind) error {
			return r.MemcpyAsync(dst, size, src, size, k, r.a)
		},
		"Memcpy2D": func(r *rig, dst, src runtime.Ptr, k runtime.CopyKind) error { return r.Memcpy2D(dst, src, shape, k) },
		"Memcpy2DAsync": func(r *rig, dst, src runtime.Ptr, k runtime.CopyKind) error {
			return r.Memcpy2DAsync(dst, src, shape, k, r.a)
		},
	}
	kinds := []string{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"}
	const memories = 3
	followed := 0
	for _, product := range []string{"a2", "inference", "h200"} {
		for name, call := range calls {
			for i := range memories * memories * len(kinds) {
				attempt := func(call copier, kind int) ([]runtime.Finding, error) {
					r := newRig(t, runtime.Config{Product: product})
					block := func(memory int) runtime.Ptr {
						return [memories]runtime.Ptr{must(r.Malloc(size)), must(r.MallocHost(size)), r.Wrap(make([]byte, size))}[memory]
					}
					err := call(r, block(i%memories), block(i/memories%memories), runtime.CopyKind(kind))
					return r.Findings(), err
				}
				found, _ := attempt(call, i/memories/memories)
				if len(found) == 0 || found[0].Kind != runtime.KindMismatch {
					continue
				}
				fix, _, _ := strings.Cut(found[0].Hint, ", or ")
				advised := call
				if strings.Contains(fix, " Memcpy ") {
					advised = calls["Memcpy"]
				}
				for kind, word := range kinds {
					if !strings.Contains(fix, word) {
						continue
					}
					followed++
					if found, err := attempt(advised, kind); err != nil || len(found) > 0 {
						t.Errorf("%s on %s: following %q gave %v", name, product, fix, found)
					}
				}
			}
		}
	}
	if followed < 200 {
		t.Errorf("only %d fixes were followed", followed)
	}
}
