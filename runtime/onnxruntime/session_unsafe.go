package onnxruntime

import (
	"fmt"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/aclsh/aclsh/internal/model/engine"
	"github.com/aclsh/aclsh/internal/model/onnx"
)

const pollInterval = 20 * time.Millisecond

type session struct {
	*library
	handle uintptr
}

func (l *library) Load(model []byte) (engine.Session, error) {
	return l.newSession(func(c *calls, options uintptr, handle *uintptr) {
		c.try(createSessionFromArray, l.env, uintptr(unsafe.Pointer(unsafe.SliceData(model))), uintptr(len(model)),
			options, uintptr(unsafe.Pointer(handle)))
	})
}

func (l *library) LoadFile(path string) (engine.Session, error) {
	return l.newSession(func(c *calls, options uintptr, handle *uintptr) {
		c.try(createSession, l.env, uintptr(unsafe.Pointer(&nativePath(path)[0])), options, uintptr(unsafe.Pointer(handle)))
	})
}

func (l *library) newSession(create func(c *calls, options uintptr, handle *uintptr)) (engine.Session, error) {
	c, s := calls{library: l}, &session{library: l}
	var options uintptr
	c.try(createSessionOptions, uintptr(unsafe.Pointer(&options)))
	defer l.release(releaseSessionOptions, options)
	c.try(setSessionLogSeverityLevel, options, logFatal)
	// Go knows a container's share of the processors, where the library would count the machine's.
	c.try(setIntraOpNumThreads, options, uintptr(runtime.GOMAXPROCS(0)))
	// Its threads would spin on after a run, and slow the program and its other models.
	c.try(addSessionConfigEntry, options, uintptr(unsafe.Pointer(&cString("session.force_spinning_stop")[0])),
		uintptr(unsafe.Pointer(&cString("1")[0])))
	if create(&c, options, &s.handle); c.err != nil {
		return nil, c.err
	}
	return s, nil
}

func (s *session) Close() {
	s.release(releaseSession, s.handle)
	s.handle = 0
}

// Outputs cannot tell a scalar from an unknown rank, so it calls neither Ranked.
func (s *session) Outputs() ([]onnx.Value, error) {
	c := calls{library: s.library}
	var count uintptr
	c.try(sessionGetOutputCount, s.handle, uintptr(unsafe.Pointer(&count)))
	outputs := make([]onnx.Value, count)
	for i := range outputs {
		var typeInfo, info uintptr
		c.try(sessionGetOutputTypeInfo, s.handle, uintptr(i), uintptr(unsafe.Pointer(&typeInfo)))
		if c.try(castTypeInfoToTensorInfo, typeInfo, uintptr(unsafe.Pointer(&info))); info != 0 {
			elem, dims := c.describe(info)
			symbols := make([]uintptr, len(dims))
			c.try(getSymbolicDimensions, info, uintptr(unsafe.Pointer(unsafe.SliceData(symbols))), uintptr(len(dims)))
			outputs[i] = onnx.Value{Elem: elem, Ranked: len(dims) > 0}
			for axis, size := range dims {
				outputs[i].Dims = append(outputs[i].Dims, onnx.Dim{Size: size, Symbol: goString(symbols[axis])})
			}
		}
		s.release(releaseTypeInfo, typeInfo)
	}
	return outputs, c.err
}

// describe reads an OrtTensorTypeAndShapeInfo.
func (c *calls) describe(info uintptr) (elem onnx.Elem, dims []int64) {
	var rank uintptr
	c.try(getTensorElementType, info, uintptr(unsafe.Pointer(&elem)))
	c.try(getDimensionsCount, info, uintptr(unsafe.Pointer(&rank)))
	dims = make([]int64, rank)
	c.try(getDimensions, info, uintptr(unsafe.Pointer(unsafe.SliceData(dims))), rank)
	return elem, dims
}

func (s *session) Run(inputs []engine.Tensor, outputs []string, poll func() error, use func([]engine.Tensor) error) error {
	// The library reads the inputs and the names in place.
	var pinned runtime.Pinner
	defer pinned.Unpin()
	pin := func(b []byte) uintptr {
		// It wants elements aligned, and an address even for no bytes.
		if len(b) == 0 || uintptr(unsafe.Pointer(&b[0]))%8 != 0 {
			b = append(make([]byte, 0, len(b)+16), b...)[:len(b)+1]
		}
		pinned.Pin(&b[0])
		return uintptr(unsafe.Pointer(&b[0]))
	}
	c, n := calls{library: s.library}, len(inputs)
	names, values := make([]uintptr, n+len(outputs)), make([]uintptr, n+len(outputs))
	defer func() {
		for _, v := range values {
			s.release(releaseValue, v)
		}
	}()
	for i, t := range inputs {
		names[i] = pin(cString(t.Name))
		c.try(createTensorWithDataAsOrtValue, s.memory, pin(t.Data), uintptr(len(t.Data)),
			uintptr(unsafe.Pointer(unsafe.SliceData(t.Dims))), uintptr(len(t.Dims)), uintptr(t.Elem), uintptr(unsafe.Pointer(&values[i])))
	}
	for i, name := range outputs {
		names[n+i] = pin(cString(name))
	}
	if err := s.runStoppably(&c, names, values, n, poll); err != nil {
		return err
	}
	results := make([]engine.Tensor, len(outputs))
	for i, name := range outputs {
		results[i] = c.result(name, values[n+i])
	}
	if c.err != nil {
		return c.err
	}
	return use(results)
}

// runStoppably runs on another goroutine, since poll must stay on the caller's.
// The first n names and values are the inputs.
func (s *session) runStoppably(c *calls, names, values []uintptr, n int, poll func() error) error {
	var options uintptr
	if c.try(createRunOptions, uintptr(unsafe.Pointer(&options))); c.err != nil {
		return c.err
	}
	defer s.release(releaseRunOptions, options)
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.try(run, s.handle, options, uintptr(unsafe.Pointer(&names[0])), uintptr(unsafe.Pointer(&values[0])), uintptr(n),
			uintptr(unsafe.Pointer(&names[n])), uintptr(len(names)-n), uintptr(unsafe.Pointer(&values[n])))
	}()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return c.err
		case <-ticker.C:
			if err := poll(); err != nil {
				// It stops before its next operator. Until then it still reads the inputs.
				(&calls{library: s.library}).try(runOptionsSetTerminate, options)
				<-done
				return err
			}
		}
	}
}

func (c *calls) result(name string, value uintptr) engine.Tensor {
	var info, data uintptr
	c.try(getTensorTypeAndShape, value, uintptr(unsafe.Pointer(&info)))
	defer c.release(releaseTensorTypeAndShapeInfo, info)
	t := engine.Tensor{Name: name}
	t.Elem, t.Dims = c.describe(info)
	typ, err := t.Elem.DType()
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("the output %q %w", name, err)
	}
	if c.try(getTensorMutableData, value, uintptr(unsafe.Pointer(&data))); c.err != nil || slices.Contains(t.Dims, 0) {
		return t
	}
	size := int64(typ.Size())
	for _, d := range t.Dims {
		size *= d
	}
	t.Data = unsafe.Slice((*byte)(pointer(data)), size)
	return t
}
