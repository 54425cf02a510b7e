package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/aclsh/aclsh/internal/runs"
)

// A stopped is a signal that ends the run.
type stopped syscall.Signal

const interrupted = stopped(syscall.SIGINT)

func (s stopped) Error() string {
	if s == interrupted {
		return "interrupted"
	}
	return syscall.Signal(s).String()
}

func (stopped) Unwrap() error { return context.Canceled }

// status is what a shell gives for the signal.
func (s stopped) status() int { return 128 + int(s) }

// An outputError is a failure to write standard output.
type outputError struct{ err error }

func (e outputError) Error() string {
	return "cannot write standard output: " + runs.WithoutPath(e.err).Error()
}

// readerLeft reports whether the output went to a program, such as head, that has seen enough.
func (e outputError) readerLeft() bool { return errors.Is(e.err, syscall.EPIPE) }

// stuckAfter is how long a stopped run may take to wind up before one more
// signal ends the process. Only a blocked system call takes that long.
const stuckAfter = time.Second

// signals turns signals into an orderly stop, so that reports are still written.
type signals struct {
	ctx  context.Context // ends when the run must
	stop context.CancelCauseFunc

	onInterrupt   atomic.Pointer[func() bool]
	interruptedAt atomic.Int64 // when it last took one, in Unix nanoseconds
}

func watchSignals() *signals {
	s := new(signals)
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	// Otherwise the Go runtime ends the process at a write to a closed pipe.
	signal.Ignore(syscall.SIGPIPE)
	received := make(chan os.Signal, 1)
	signal.Notify(received, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(received, syscall.SIGHUP)
	}
	go s.serve(received)
	return s
}

// handleInterrupts offers each Ctrl-C to handler. One that it declines stops the run.
func (s *signals) handleInterrupts(handler func() bool) { s.onInterrupt.Store(&handler) }

func (s *signals) serve(received <-chan os.Signal) {
	var stoppedAt time.Time
	for sig := range received {
		if handler := s.onInterrupt.Load(); sig == os.Interrupt && handler != nil && (*handler)() {
			s.interruptedAt.Store(time.Now().UnixNano())
			continue
		}
		number, _ := sig.(syscall.Signal)
		cause := stopped(number)
		if stoppedAt.IsZero() {
			stoppedAt = time.Now()
		} else if time.Since(stoppedAt) > stuckAfter {
			os.Exit(cause.status())
		}
		s.stop(cause)
	}
}

// status returns the exit status of a command that a signal has stopped.
func (s *signals) status() int {
	if cause, ok := errors.AsType[stopped](context.Cause(s.ctx)); ok {
		return cause.status()
	}
	return statusInterrupted
}
