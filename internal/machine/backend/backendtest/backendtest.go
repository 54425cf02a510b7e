// Package backendtest holds a back end to the contract of package backend.
//
// Each test does the same to the back end and to plain Go slices, with packages
// kernel and ir as the definition, and compares the bytes.
package backendtest

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/backend"
)

// Run runs every test, each on a back end of its own from open. With thorough
// set, they use sizes and counts that only real hardware gets through quickly.
func Run(t *testing.T, open func(*testing.T) backend.Backend, thorough bool) {
	for _, test := range []struct {
		name string
		run  func(*bench)
	}{
		{"Transfers", testTransfers},
		{"LargeTransfers", testLargeTransfers},
		{"NeighboursAreRegistered", testNeighboursAreRegistered},
		{"Reduce", testReduce},
		{"RunsOfSmallReduces", testRunsOfSmallReduces},
		{"Marks", testMarks},
		{"FreeWhileQueued", testFreeWhileQueued},
		{"ManagedMemory", testManagedMemory},
		{"TwoDevices", testTwoDevices},
		{"Arithmetic", testArithmetic},
		{"Branches", testBranches},
		{"Math", testMath},
		{"ElementTypes", testElementTypes},
		{"Faults", testFaults},
		{"StartedCopies", testStartedCopies},
		{"EndlessKernel", testEndlessKernel},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := &bench{T: t, Backend: open(t), random: rand.New(rand.NewPCG(1, 2)), thorough: thorough}
			defer func() { b.ok(b.Close()) }()
			b.queue = b.newQueue(0)
			test.run(b)
		})
	}
}

// A bench is one test's back end.
type bench struct {
	*testing.T
	backend.Backend
	queue    backend.Queue
	random   *rand.Rand
	thorough bool
}

func (b *bench) ok(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) either(quick, thorough int) int {
	if b.thorough {
		return thorough
	}
	return quick
}

func (b *bench) newQueue(device int) backend.Queue {
	q, err := b.NewQueue(device)
	b.ok(err)
	return q
}

// A block is memory, and the bytes that it should hold.
type block struct {
	backend.Ref
	want []byte
}

func (m block) at(offset int) block { return block{m.Add(int64(offset)), m.want[offset:]} }

func (m block) view(size int) backend.View { return backend.View{Ref: m.Ref, Size: int64(size)} }

func (b *bench) randomBytes(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(b.random.Uint32()), byte(b.random.Uint32()), byte(b.random.Uint32())}).Read(data) // cannot fail
	return data
}

func (b *bench) blockOf(kind backend.Kind, device int, contents []byte) block {
	b.Helper()
	if kind == backend.Pageable {
		return block{backend.Ref{Memory: b.Wrap(bytes.Clone(contents))}, contents}
	}
	memory, err := b.Alloc(kind, device, int64(len(contents)))
	b.ok(err)
	b.ok(b.Write(backend.Ref{Memory: memory}, contents))
	return block{backend.Ref{Memory: memory}, contents}
}

func (b *bench) newBlock(kind backend.Kind, size int) block {
	b.Helper()
	return b.blockOf(kind, 0, b.randomBytes(size))
}

func (b *bench) read(m block) []byte {
	b.Helper()
	got := make([]byte, len(m.want))
	b.ok(b.Read(got, m.Ref))
	return got
}

// check waits for the queue, and then compares.
func (b *bench) check(what string, blocks ...block) {
	b.Helper()
	b.ok(b.queue.Sync())
	b.compare(what, blocks...)
}

func (b *bench) compare(what string, blocks ...block) {
	b.Helper()
	for _, m := range blocks {
		got := b.read(m)
		if bytes.Equal(got, m.want) {
			continue
		}
		i := 0
		for got[i] == m.want[i] {
			i++
		}
		end := min(i+8, len(got))
		b.Fatalf("%s: from byte %d, got % x, want % x", what, i, got[i:end], m.want[i:end])
	}
}
