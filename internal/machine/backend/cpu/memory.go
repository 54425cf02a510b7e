package cpu

import (
	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/simd"
	"github.com/aclsh/aclsh/internal/machine/vmem"
)

// memory is the caller's bytes if borrowed is not nil, and else its own block.
type memory struct {
	kind     backend.Kind
	size     int64
	borrowed []byte
	block    vmem.Block
}

func (m *memory) Kind() backend.Kind { return m.kind }
func (m *memory) Size() int64        { return m.size }

// touch returns the n bytes at r.
func touch(r backend.Ref, n int64) ([]byte, error) {
	if n == 0 {
		return nil, nil
	}
	m := r.Memory.(*memory)
	if m.borrowed != nil {
		return m.borrowed[r.Offset:][:n:n], nil
	}
	return m.block.Touch(r.Offset, n)
}

func touchBoth(dst, src backend.Ref, n int64) (to, from []byte, err error) {
	if from, err = touch(src, n); err == nil {
		to, err = touch(dst, n)
	}
	return to, from, err
}

func (m *machine) Alloc(kind backend.Kind, _ int, size int64) (backend.Memory, error) {
	return &memory{kind: kind, size: size, block: m.pool.NewBlock(size)}, nil
}

func (*machine) Wrap(data []byte) backend.Memory {
	return &memory{kind: backend.Pageable, size: int64(len(data)), borrowed: data}
}

func (*machine) Register(at backend.Ref, size int64) (backend.Memory, error) {
	data, err := touch(at, size)
	if err != nil {
		return nil, err
	}
	return &memory{kind: backend.Pinned, size: size, borrowed: data}, nil
}

func (*machine) Free(block backend.Memory) {
	if m := block.(*memory); m.kind != backend.Pageable && m.borrowed == nil {
		m.block.Free()
	}
}

func (*machine) Bytes(at backend.Ref, size int64) ([]byte, error) { return touch(at, size) }

func (*machine) Read(dst []byte, src backend.Ref) error {
	from, err := touch(src, int64(len(dst)))
	simd.Copy(dst, from)
	return err
}

func (*machine) Write(dst backend.Ref, src []byte) error {
	to, err := touch(dst, int64(len(src)))
	simd.Copy(to, src)
	return err
}
