package cli

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// flushDelay is the longest that printed text waits in the buffer.
const flushDelay = 10 * time.Millisecond

// A stdout buffers what a script prints, so that a loop of prints makes few
// system calls. A timer flushes it, so that whoever reads a pipe sees progress.
type stdout struct {
	mu     sync.Mutex
	buffer *bufio.Writer
	timer  *time.Timer
	onFail func(error) // told of a failed write, maybe more than once
}

func newStdout(w io.Writer, onFail func(error)) *stdout {
	return &stdout{buffer: bufio.NewWriterSize(w, 32<<10), onFail: onFail}
}

// Write never fails: a failure goes to onFail, which ends the run.
func (s *stdout) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer == nil {
		s.timer = time.AfterFunc(flushDelay, s.flush)
	}
	if _, err := s.buffer.Write(p); err != nil {
		s.onFail(err)
	}
	return len(p), nil
}

func (s *stdout) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
	if err := s.buffer.Flush(); err != nil {
		s.onFail(err)
	}
}

// unbuffered returns a writer to s whose text does not wait.
func (s *stdout) unbuffered() io.Writer { return flushingWriter{s} }

type flushingWriter struct{ *stdout }

func (f flushingWriter) Write(p []byte) (int, error) {
	defer f.flush()
	return f.stdout.Write(p)
}

// after returns a writer to w whose text follows all that s has been given,
// which matters when both streams lead to one place.
func (s *stdout) after(w io.Writer) io.Writer { return afterStdout{s, w} }

type afterStdout struct {
	first *stdout
	w     io.Writer
}

func (a afterStdout) Write(p []byte) (int, error) {
	a.first.flush()
	return a.w.Write(p)
}

// before returns a reader of r that first flushes s, so that the other end of a
// dialogue over pipes need not wait for the timer.
func (s *stdout) before(r io.Reader) io.Reader { return flushingReader{s, r} }

type flushingReader struct {
	first *stdout
	r     io.Reader
}

func (f flushingReader) Read(p []byte) (int, error) {
	f.first.flush()
	return f.r.Read(p)
}
