package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// wheelRows measure `import acl` in CPython. They need a C compiler and Python's headers.
func wheelRows() []row {
	small := reduce(4<<10, "fp32", "SUM")
	return []row{
		{"In CPython, loop of 4 KiB reduces", withWheel(speed(steady, side{wheel, small}, side{cpython, small}, "numpy", 0.7))},
		{"In CPython, `import acl` and the first call", withWheel(importTime)},
	}
}

func (b *bench) pythonWithWheel() string { return filepath.Join(b.dir, "wheel", "bin", "python") }

// withWheel first installs this checkout in an environment of its own, if that is yet to be done.
func withWheel(m measure) measure {
	return func(b *bench) ([]string, error) {
		if _, err := exec.LookPath(b.pythonWithWheel()); err == nil {
			return m(b)
		}
		root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
		if err != nil {
			return nil, err
		}
		for _, line := range [][]string{
			{b.python, "-m", "venv", "--without-pip", "--system-site-packages", filepath.Join(b.dir, "wheel")},
			{b.pythonWithWheel(), "-m", "pip", "install", "--no-index", "--ignore-installed", strings.TrimSpace(string(root))},
		} {
			if text, err := exec.Command(line[0], line[1:]...).CombinedOutput(); err != nil {
				return nil, fmt.Errorf("installing the wheel: %w\n%s", err, text)
			}
		}
		return m(b)
	}
}

// importTime lets Python time the statements, so that its own start-up counts for neither side.
func importTime(b *bench) ([]string, error) {
	const program = "from time import perf_counter as now; began = now(); %s; print(now() - began)"
	best := [2]float64{math.Inf(1), math.Inf(1)}
	for range 30 {
		for k, code := range []string{"import acl; acl.rt.set_device(0)", "import numpy"} {
			text, err := exec.Command(b.pythonWithWheel(), "-c", fmt.Sprintf(program, code)).CombinedOutput()
			seconds, parseErr := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
			if err != nil || parseErr != nil {
				return nil, fmt.Errorf("%s printed %q", code, text)
			}
			best[k] = min(best[k], seconds)
		}
	}
	return speedCells(best, "`import numpy`", 5), nil
}
