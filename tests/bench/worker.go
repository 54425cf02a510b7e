package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A program is a way to run the cases.
type program int

const (
	checked program = iota
	unchecked
	counted
	cpython
	wheel // CPython, with our acl
	media // aclsh, on pictures
	openCV
	inC
	uncheckedC
	modelDevice
	modelPeer
	goProgram // this command, as a worker
)

func (b *bench) command(p program) *exec.Cmd {
	switch p {
	case counted:
		return exec.Command(b.aclsh, filepath.Join(b.dir, "counted.py"))
	case unchecked:
		return exec.Command(b.aclsh, "--no-check", filepath.Join(b.dir, "device.py"))
	case media:
		return exec.Command(b.aclsh, filepath.Join(b.dir, "pictures.py"))
	case openCV:
		return exec.Command(b.python, filepath.Join(b.dir, "opencv.py"))
	case modelDevice, modelPeer:
		return b.modelCommand(p)
	case goProgram:
		return exec.Command(b.self, "-worker")
	case inC:
		return b.cProgram("")
	case uncheckedC:
		return b.cProgram("--no-check")
	case wheel:
		return exec.Command(b.pythonWithWheel(), filepath.Join(b.dir, "device.py"))
	case cpython:
		return exec.Command(b.python, filepath.Join(b.dir, "peer.py"))
	}
	return exec.Command(b.aclsh, filepath.Join(b.dir, "device.py"))
}

// A worker is a process that speaks the protocol of serve, in scripts/common.py.
type worker struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr strings.Builder
	err    error // the first; it makes later requests do nothing
}

func start(cmd *exec.Cmd) *worker {
	w := &worker{cmd: cmd}
	cmd.Stderr = &w.stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if w.err = errors.Join(inErr, outErr); w.err == nil {
		w.in, w.out, w.err = in, bufio.NewReader(out), cmd.Start()
	}
	return w
}

// ask sends one line, and returns the answer and the seconds that it took.
func (w *worker) ask(request any) (answer string, seconds float64) {
	began := time.Now()
	if w.err == nil {
		_, w.err = fmt.Fprintln(w.in, request)
	}
	if w.err == nil {
		answer, w.err = w.out.ReadString('\n')
	}
	return strings.TrimSpace(answer), time.Since(began).Seconds()
}

// A pace is the least seconds in a turn.
type pace float64

const (
	// Where bytes dominate, a short turn is the likeliest to run undisturbed.
	brief pace = 0.002
	// Where the interpreter does, a turn must include its garbage collection.
	steady pace = 0.03
)

// repetitions returns how often the current case must run to fill a turn.
func (w *worker) repetitions(turn pace) int {
	n := 1
	for ; w.err == nil; n *= 2 {
		_, seconds := w.ask(n)
		if seconds < 10*float64(turn) {
			_, again := w.ask(n)
			seconds = min(seconds, again)
		}
		if seconds >= float64(turn) {
			break
		}
	}
	return n
}

// close ends the process. Anything on its standard error, such as a finding, is an error.
func (w *worker) close() error {
	if w.cmd.Process != nil {
		_, err := fmt.Fprintln(w.in)
		w.err = errors.Join(w.err, err, w.in.Close(), w.cmd.Wait())
	}
	if w.stderr.Len() > 0 {
		return errors.Join(w.err, errors.New(w.stderr.String()))
	}
	return w.err
}

// A side is a case and the program that runs it.
type side struct {
	program program
	request string
}

// processes is how many times a duel starts its workers afresh. Where a buffer's
// pages happen to lie changes its speed for as long as it lives.
const processes = 4

// duel returns the best seconds for one repetition of each side.
func (b *bench) duel(turn pace, sides [2]side) (best [2]float64, err error) {
	best = [2]float64{math.Inf(1), math.Inf(1)}
	for range processes {
		var (
			workers [2]*worker
			results [2]string
			counts  [2]int
		)
		for k, s := range sides {
			workers[k] = start(b.command(s.program))
			results[k], _ = workers[k].ask(s.request)
			counts[k] = workers[k].repetitions(turn)
		}
		// An empty turn measures the pipe, which is no part of the work.
		full, empty := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(1), math.Inf(1)}
		for began, rounds := time.Now(), 0; rounds < 2 || time.Since(began) < b.rowTime/processes; rounds++ {
			for k, w := range workers {
				_, idle := w.ask(0)
				_, busy := w.ask(counts[k])
				empty[k], full[k] = min(empty[k], idle), min(full[k], busy)
			}
		}
		if err := errors.Join(workers[0].close(), workers[1].close()); err != nil {
			return best, err
		}
		if results[0] != results[1] {
			return best, fmt.Errorf("the results differ: %s and %s", results[0], results[1])
		}
		for k := range best {
			best[k] = min(best[k], (full[k]-empty[k])/float64(counts[k]))
		}
	}
	return best, nil
}

// wholeRuns returns the best seconds from start to exit of each command line.
func wholeRuns(lines [2][]string) (best [2]float64, err error) {
	best = [2]float64{math.Inf(1), math.Inf(1)}
	for range 30 {
		for k, line := range lines {
			began := time.Now()
			if text, err := exec.Command(line[0], line[1:]...).CombinedOutput(); err != nil || len(text) > 0 {
				return best, errors.Join(err, fmt.Errorf("%s printed %q", line[0], text))
			}
			best[k] = min(best[k], time.Since(began).Seconds())
		}
	}
	return best, nil
}
