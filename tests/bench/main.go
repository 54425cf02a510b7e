// Command bench measures aclsh beside CPython and numpy, and prints a Markdown table.
//
//	go run ./tests/bench [-python PATH] [-only REGEXP]
//
// A script's own clock is modelled, so each side runs as a worker process that is
// timed from outside (worker.go, scripts/). The two sides of a row take turns,
// and the best turn of each counts: on a shared machine, noise only ever adds
// time. Their results must agree, and aclsh must report no finding.
// rows*.go hold the comparisons, and machine.go describes the hardware.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

//go:embed scripts/*.py scripts/*.c
var scripts embed.FS

// A bench is one run of the comparison.
type bench struct {
	python, aclsh string
	self          string // this command
	dir           string // holds the scripts
	rowTime       time.Duration
	bandwidth     float64 // bytes a second
}

func main() {
	var b bench
	flag.StringVar(&b.python, "python", "python3", "a CPython that has numpy")
	flag.StringVar(&b.aclsh, "aclsh", "", "the command to measure (default: build this checkout's)")
	flag.DurationVar(&b.rowTime, "time", 1200*time.Millisecond, "how long the sides of a row take turns")
	only := flag.String("only", "", "run only the rows whose names match this `regexp`")
	asWorker := flag.Bool("worker", false, "serve as the side that calls the Go API")
	flag.Parse()
	var err error
	if *asWorker {
		err = serve(os.Stdin, os.Stdout)
	} else {
		err = b.run(os.Stdout, *only)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(out io.Writer, only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	peer, err := exec.Command(b.python, "-c", "import platform, numpy; print('CPython', platform.python_version(), 'with numpy', numpy.__version__)").Output()
	if err != nil {
		return fmt.Errorf("%s cannot import numpy (choose another with -python): %w", b.python, err)
	}
	temp, err := os.MkdirTemp("", "aclsh-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	if err := b.prepare(temp); err != nil {
		return err
	}
	b.bandwidth = memoryBandwidth()

	fmt.Fprintf(out, "%s; %s.\nMemory bandwidth, measured on all cores: %.1f GB/s.\n\n", describeMachine(), strings.TrimSpace(string(peer)), b.bandwidth/1e9)
	fmt.Fprintln(out, "| Work | aclsh | Compared with | Result | Target | Met |\n|---|--:|--:|--:|--:|---|")
	for _, r := range rows() {
		if !wanted.MatchString(r.name) {
			continue
		}
		cells, err := r.measure(b)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		fmt.Fprintf(out, "| %s | %s |\n", r.name, strings.Join(cells, " | "))
	}
	return nil
}

// prepare puts the scripts in temp, and builds the command there unless one was named.
func (b *bench) prepare(temp string) (err error) {
	if b.self, err = os.Executable(); err != nil {
		return err
	}
	b.dir = filepath.Join(temp, "scripts")
	if err := os.CopyFS(temp, scripts); err != nil || b.aclsh != "" {
		return err
	}
	b.aclsh = filepath.Join(temp, "aclsh.exe")
	if text, err := exec.Command("go", "build", "-o", b.aclsh, "github.com/aclsh/aclsh/cmd/aclsh").CombinedOutput(); err != nil {
		return fmt.Errorf("building aclsh: %w\n%s", err, text)
	}
	return nil
}
