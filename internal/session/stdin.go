package session

import (
	"fmt"
	"io"
	"time"

	"github.com/aclsh/aclsh/internal/machine/sched"
)

// interruptCheck is how often a blocked read looks for Ctrl-C or a deadline.
const interruptCheck = 20 * time.Millisecond

// A stdin lets a deadline end a script that waits for input. Go cannot cancel
// a Read, so one that is given up goes on, and its bytes serve the next.
type stdin struct {
	source  io.Reader
	sched   *sched.Scheduler
	reading chan chunk // non-nil while a read is under way
	chunk              // read, and not yet handed on
}

type chunk struct {
	data []byte
	err  error
}

func interruptible(source io.Reader, s *sched.Scheduler) io.Reader {
	if _, attended := source.(Attended); attended || source == nil {
		return source
	}
	return &stdin{source: source, sched: s}
}

func (in *stdin) Read(p []byte) (int, error) {
	if len(in.data) == 0 && in.err == nil {
		if err := in.await(); err != nil {
			return 0, err
		}
	}
	n := copy(p, in.data)
	if in.data = in.data[n:]; n > 0 {
		return n, nil
	}
	err := in.err
	in.err = nil // a terminal can be read again after Ctrl-D
	return 0, err
}

func (in *stdin) await() error {
	if in.reading == nil {
		in.reading = make(chan chunk, 1)
		go func(result chan<- chunk) {
			defer func() {
				if r := recover(); r != nil { // the source is a host's, and nobody else could catch it here
					result <- chunk{err: fmt.Errorf("reading standard input panicked: %v", r)}
				}
			}()
			buffer := make([]byte, 32<<10)
			n, err := in.source.Read(buffer)
			result <- chunk{buffer[:n], err}
		}(in.reading)
	}
	ticker := time.NewTicker(interruptCheck)
	defer ticker.Stop()
	for {
		select {
		case in.chunk = <-in.reading:
			in.reading = nil
			return nil
		case <-ticker.C:
			if err := in.sched.Interrupted(); err != nil {
				return err
			}
		}
	}
}

// Attended marks input that someone types, and that reports Ctrl-C itself as
// object.ErrInterrupt. No read of it is given up.
type Attended struct{ io.Reader }
