package runtime

import (
	"github.com/aclsh/aclsh/internal/machine/backend"
)

// stageSource is the first half of a copy of kind hostToBufferToDevice: the host
// copies the source to a buffer of the runtime's, from which x then goes. The
// buffer has no address, and runCopy frees it.
func (s *System) stageSource(x *transfer, d *device) (err error) {
	buffer := &region{base: x.srcPtr, size: int64(x.srcSpan), kind: Pinned, maker: byStaging, device: Host}
	if buffer.bytes.Memory, err = s.backend.Alloc(backend.Pinned, d.id, buffer.size); err != nil {
		return err
	}
	buffer.block = &block{root: buffer}
	first := *x
	first.dst = address{region: buffer}
	if err := s.runNow(s.blockingTask(opCopy).copy(&first), s.briefCall("memcpy_async"), d, nil); err != nil {
		s.backend.Free(buffer.bytes.Memory)
		return err
	}
	x.src = first.dst
	return nil
}
