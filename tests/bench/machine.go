package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

// procField returns a field of a file under /proc, or "" where there is none.
func procField(file, name string) string {
	text, _ := os.ReadFile("/proc/" + file)
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func describeMachine() string {
	text := fmt.Sprintf("%d cores, %s/%s; %s", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	if model := procField("cpuinfo", "model name"); model != "" {
		return model + ", " + text
	}
	return text
}

// peakMegabytes returns the most memory that a running process has held.
func peakMegabytes(cmd *exec.Cmd) (megabytes float64, known bool) {
	if cmd.Process == nil {
		return 0, false
	}
	var kibibytes float64
	_, err := fmt.Sscan(procField(fmt.Sprint(cmd.Process.Pid, "/status"), "VmHWM"), &kibibytes)
	return kibibytes * kib / 1e6, err == nil
}

// memoryBandwidth returns the most bytes a second that all cores together read and
// write, in the best of a scan, a copy and a clear by Go's own routines.
func memoryBandwidth() (best float64) {
	defer debug.FreeOSMemory()
	const size = 512 * mib
	memory, share := bytes.Repeat([]byte{1}, size), size/runtime.NumCPU()
	for range 8 {
		for _, move := range []func(b []byte){
			func(b []byte) { runtime.KeepAlive(bytes.IndexByte(b, 2)) },
			func(b []byte) { copy(b, b[len(b)/2:]) },
			func(b []byte) { clear(b) },
		} {
			var cores sync.WaitGroup
			began := time.Now()
			for core := range runtime.NumCPU() {
				cores.Go(func() { move(memory[core*share:][:share]) })
			}
			cores.Wait()
			best = max(best, size/time.Since(began).Seconds())
		}
	}
	return best
}
