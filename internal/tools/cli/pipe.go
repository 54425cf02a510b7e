package cli

import (
	"bytes"
	"io"
	"os"
	"sync/atomic"
	"time"
)

// A pipe writes to a stream whose reader may stop reading. Go cannot cancel such
// a write, so after a signal one that is stuck is left behind, and the rest of
// the output is dropped. The run can then end, and write its report.
type pipe struct {
	file    *os.File
	signals *signals
	stuck   atomic.Bool
	flowed  atomic.Int64 // when the last write that got through began, in Unix nanoseconds
}

// guard returns a writer to f that no signal has to wait for.
func (s *signals) guard(f *os.File) io.Writer {
	if info, err := f.Stat(); err != nil || info.Mode().IsRegular() {
		return f
	}
	return &pipe{file: f, signals: s}
}

func (p *pipe) Write(text []byte) (int, error) {
	if p.stuck.Load() {
		return len(text), nil
	}
	began, done := time.Now(), make(chan error, 1)
	go func(text []byte) {
		_, err := p.file.Write(text)
		done <- err
	}(bytes.Clone(text))
	tick := time.NewTicker(stuckAfter / 2)
	defer tick.Stop()
	for signalled := false; ; {
		select {
		case err := <-done:
			p.flowed.Store(began.UnixNano())
			return len(text), err
		case <-tick.C:
		}
		if signalled { // a whole tick ago
			p.stuck.Store(true)
			p.signals.stop(interrupted) // a script that cannot print cannot clean up either
			return len(text), nil
		}
		signalled = p.signals.ctx.Err() != nil || p.afterInterrupt()
	}
}

// afterInterrupt reports whether there has been a Ctrl-C, and no sign since that the
// program goes on and has a reader. With that sign, a pause is just a pager's.
func (p *pipe) afterInterrupt() bool {
	at := p.signals.interruptedAt.Load()
	return at != 0 && p.flowed.Load() < at+int64(stuckAfter)
}
