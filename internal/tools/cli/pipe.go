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
	interrupts, done := p.signals.interrupts.Load(), make(chan error, 1)
	go func(text []byte) {
		_, err := p.file.Write(text)
		done <- err
	}(bytes.Clone(text))
	tick := time.NewTicker(stuckAfter / 2)
	defer tick.Stop()
	for signalled := false; ; {
		select {
		case err := <-done:
			return len(text), err
		case <-tick.C:
		}
		if signalled { // a whole tick ago
			p.stuck.Store(true)
			p.signals.stop(interrupted) // a script that cannot print cannot clean up either
			return len(text), nil
		}
		signalled = p.signals.ctx.Err() != nil || p.signals.interrupts.Load() != interrupts
	}
}
