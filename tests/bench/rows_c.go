package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// cRows measure the C library. They need a C compiler.
func cRows() []row {
	small, download := reduce(4*kib, "fp32", "SUM"), fmt.Sprint("download ", mib)
	return []row{
		{"In C, loop of 4 KiB reduces", withLibrary(speed(steady, side{inC, small}, side{checked, small}, "a script", 1))},
		{"In C, protection of a 1 MiB copy and synchronize", withLibrary(cost(brief, side{inC, download}, side{uncheckedC, download}, "`--no-check`", 2.5))},
		{"In C, protection with 2,048 copies queued", withLibrary(cost(steady, side{inC, "pieces 2048"}, side{inC, "pieces 16"}, "16 queued", 1.2))},
		{"In C, a million allocations and frees, memory", withLibrary(churnMemory)},
	}
}

func (b *bench) cProgram(options string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(b.dir, "device"))
	cmd.Env = append(os.Environ(), "ACLSH_OPTIONS="+options)
	return cmd
}

// withLibrary first builds the library and the worker, if that is yet to be done.
func withLibrary(m measure) measure {
	return func(b *bench) ([]string, error) {
		program, root := b.cProgram("").Path, filepath.Join(b.dir, "toolkit")
		if _, err := os.Stat(program); err == nil {
			return m(b)
		}
		for _, line := range [][]string{
			{"go", "run", "github.com/aclsh/aclsh/native/build", root},
			{"cc", "-O2", "-Wall", "-Wextra", "-Werror", program + ".c", "-o", program, "-I" + root + "/include", "-L" + root + "/lib64", "-lascendcl", "-Wl,-rpath," + root + "/lib64"},
		} {
			if text, err := exec.Command(line[0], line[1:]...).CombinedOutput(); err != nil {
				return nil, fmt.Errorf("building the C side: %w\n%s", err, text)
			}
		}
		return m(b)
	}
}

// churnMemory compares the peak after a million turns with that after a tenth of them.
func churnMemory(b *bench) ([]string, error) {
	const limit = 1.2
	w := start(b.command(inC))
	w.ask(fmt.Sprint("churn ", mib))
	w.ask(100_000)
	early, known := peakMegabytes(w.cmd)
	w.ask(900_000)
	late, _ := peakMegabytes(w.cmd)
	if !known {
		return []string{"not measured", "", "", "", ""}, w.close()
	}
	return []string{
		fmt.Sprintf("%.0f MB", late), fmt.Sprintf("a tenth as many, %.0f MB", early), figure(late/early) + "x the memory",
		fmt.Sprintf("≤ %gx", limit), verdict(late/early <= limit),
	}, w.close()
}
