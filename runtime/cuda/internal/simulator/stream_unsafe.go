package simulator

import (
	"time"
	"unsafe"

	"github.com/aclsh/aclsh/runtime/cuda/internal/driver"
)

// A task does some of its work, and reports whether that was the last of it.
type task func() (done bool)

type stream struct {
	tasks    []task
	finished int
}

// advance works until count tasks have finished, or one needs more time.
func (s *stream) advance(count int) bool {
	for s.finished < count && s.tasks[0]() {
		s.tasks = s.tasks[1:]
		s.finished++
	}
	return s.finished >= count
}

func (s *stream) issued() int { return s.finished + len(s.tasks) }

func (s *stream) do(work func()) {
	s.tasks = append(s.tasks, func() bool { work(); return true })
}

type event struct {
	reached task // nil before the first record
	at      time.Time
}

func (m *Machine) stream(handle uintptr) *stream { return m.objects[handle].(*stream) }
func (m *Machine) event(handle uintptr) *event   { return m.objects[handle].(*event) }

func (m *Machine) status(done bool) driver.Result {
	if !done && m.broken == 0 {
		return notReady
	}
	return m.broken
}

func (m *Machine) streamCall(name string, a []uintptr) driver.Result {
	switch name {
	case "cuStreamCreate":
		m.create(a[0], new(stream))
	case "cuStreamQuery":
		s := m.stream(a[0])
		return m.status(s.advance(s.issued()))
	case "cuEventCreate":
		m.create(a[0], new(event))
	case "cuEventRecord":
		e, s := m.event(a[0]), m.stream(a[1])
		s.do(func() { e.at = time.Now() })
		count := s.issued()
		e.reached = func() bool { return s.advance(count) }
	case "cuEventQuery":
		e := m.event(a[0])
		return m.status(e.reached == nil || e.reached())
	case "cuEventElapsedTime":
		*pointer[float32](a[0]) = float32(m.event(a[2]).at.Sub(m.event(a[1]).at).Seconds() * 1000)
	case "cuStreamWaitEvent":
		s := m.stream(a[0])
		s.tasks = append(s.tasks, m.event(a[1]).reached)
	case "cuLaunchKernel":
		m.launch(m.stream(a[8]), m.objects[a[0]].(*module), int(a[1]), int(a[4]), a[9])
	default:
		const srcPitch = 6
		if name == "cuMemcpy2DAsync" && pointer[[16]uintptr](a[0])[srcPitch] == RefusedPitch {
			return driver.InvalidValue
		}
		m.transfer(name, append([]uintptr(nil), a...))
	}
	return m.broken
}

func (m *Machine) transfer(name string, a []uintptr) {
	switch name {
	case "cuMemcpyAsync":
		m.stream(a[3]).do(func() { m.copy(a[0], a[1], a[2]) })
	case "cuMemcpy2DAsync":
		const src, srcPitch, dst, dstPitch, width, height = 4, 6, 11, 13, 14, 15
		r := *pointer[[16]uintptr](a[0])
		m.stream(a[1]).do(func() {
			for row := range r[height] {
				m.copy(r[dst]+row*r[dstPitch], r[src]+row*r[srcPitch], r[width])
			}
		})
	case "cuMemsetD8Async":
		m.stream(a[3]).do(func() {
			data := m.access(a[0], a[2])
			for i := range data {
				data[i] = byte(a[1])
			}
		})
	case "cuMemPrefetchAsync":
		m.stream(a[3]).do(func() { m.access(a[0], a[1]) })
	case "cuStreamAttachMemAsync":
		m.stream(a[0]).do(func() { m.access(a[1], 1) })
	default:
		panic("simulator: no function " + name)
	}
}

func (m *Machine) copy(dst, src, size uintptr) {
	if max(dst, src)-min(dst, src) < size {
		m.broken = illegalAddress // a real copy between overlapping ranges is undefined
	}
	copy(m.access(dst, size), m.access(src, size))
}

// launch queues a kernel that pauses now and then, so that one that never ends lets the host go on.
func (m *Machine) launch(s *stream, code *module, blocks, threads int, params uintptr) {
	var args []uint64
	for _, arg := range unsafe.Slice(pointer[*uint64](params), code.params) {
		args = append(args, *arg)
	}
	resume, done := make(chan struct{}), make(chan bool)
	go func() {
		<-resume
		code.run(m, blocks, threads, args, func() {
			done <- false
			<-resume
		})
		done <- true
	}()
	s.tasks = append(s.tasks, func() bool {
		resume <- struct{}{}
		return <-done
	})
}
