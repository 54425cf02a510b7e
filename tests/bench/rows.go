package main

import (
	"fmt"
	"path/filepath"
)

const kib, mib = 1 << 10, 1 << 20

// A measure returns the cells of a row after its name.
type measure func(*bench) ([]string, error)

type row struct {
	name    string
	measure measure
}

func rows() []row {
	small := reduce(4*kib, "fp32", "SUM")
	numpy := side{cpython, small}
	all := []row{
		{"Whole run of a small script", startUp("`import numpy`", "import numpy", 20)},
		{"The same run", startUp("bare Python", "pass", 0)},
		{"Loop of 4 KiB reduces", againstPeer(steady, small, "numpy", 1)},
		{"The loop, 30 frames deep", speed(steady, side{checked, "deep 30"}, numpy, "numpy", 0.9)},
		{"The loop, with `ptr + k` arguments", speed(steady, side{checked, "offsets 4096"}, numpy, "numpy", 0.8)},
		{"The loop, from Go", speed(steady, side{goProgram, small}, side{checked, small}, "a script", 1)},
		{"Small reduces from 4 threads", cost(steady, side{checked, "threads 4"}, side{checked, "threads 1"}, "one thread", 1.5)},
		{"Checker, 4 KiB reduces", checkerCost(steady, 4*kib, 1.3)},
		{"Checker, 1 MiB reduces", checkerCost(brief, mib, 1.02)},
	}
	for _, t := range []string{"fp32", "int8", "int16", "int32", "fp16", "bf16"} {
		for _, kind := range []string{"SUM", "MAX", "MIN"} {
			m := againstPeer(brief, reduce(mib, t, kind), "numpy", 1)
			switch t {
			case "fp16":
				m = againstPeer(brief, reduce(mib, t, kind), "numpy", 15)
			case "bf16":
				m = speed(brief, side{checked, reduce(mib, t, kind)}, side{checked, reduce(mib, "fp16", kind)}, "our fp16", 0.8)
			}
			all = append(all, row{fmt.Sprintf("Reduce 1 MiB, %s %s", t, kind), m})
		}
	}
	for _, size := range []int{64 * mib, 256 * mib} {
		all = append(all,
			row{fmt.Sprintf("Reduce %d MiB, fp32 SUM", size/mib), large(reduce(size, "fp32", "SUM"), 3*size)},
			row{fmt.Sprintf("Copy %d MiB", size/mib), large(fmt.Sprint("copy ", size), 2*size)},
			row{fmt.Sprintf("Memset %d MiB", size/mib), large(fmt.Sprint("memset ", size), size)})
	}
	all = append(all,
		row{"A million queued tasks, memory", queueMemory},
		row{"A million queued tasks, time", cost(steady, side{checked, "queue 1000000"}, side{checked, "queue 100000"}, "a tenth as many", 12)},
		row{"Chain of 1,000 streams", cost(steady, side{checked, "chain 1000 1000"}, side{checked, "chain 1000 1"}, "one stream", 3)},
		row{"1,000 unordered streams", cost(steady, side{checked, "unordered 1000 1000"}, side{checked, "unordered 1000 1"}, "one stream", 3)})
	for _, name := range []string{"saxpy", "threshold", "window", "sigmoid", "collatz", "histogram"} {
		request := "kernel " + name + " 65536"
		all = append(all,
			row{"Kernel over 65,536 elements, " + name, againstPeer(brief, request, "CPython", 3)},
			row{"The same kernel, " + name, speed(brief, side{checked, request}, side{cpython, "vectorised " + name + " 65536"}, "numpy", 0)})
	}
	for _, name := range []string{"arithmetic", "calls", "methods", "containers", "strings"} {
		all = append(all, row{"Plain script, one turn of " + name, againstPeer(steady, "plain "+name, "CPython", 0)})
	}
	all = append(all,
		row{"Counting references, one turn of calls", speed(steady, side{counted, "plain calls"}, side{checked, "plain calls"}, "not counting", 0)},
		row{"Counting references, 4 KiB reduces", speed(steady, side{counted, small}, side{checked, small}, "not counting", 0)})
	all = append(all, modelRows()...)
	all = append(all, pictureRows()...)
	all = append(all, cRows()...)
	return append(all, wheelRows()...)
}

func reduce(size int, dtype, kind string) string {
	return fmt.Sprintf("reduce %d %s %s", size, dtype, kind)
}

// startUp measures a whole run beside a CPython that only runs code.
func startUp(name, code string, target float64) measure {
	return func(b *bench) ([]string, error) {
		best, err := wholeRuns([2][]string{{b.aclsh, filepath.Join(b.dir, "snippet.py")}, {b.python, "-c", code}})
		return speedCells(best, name, target), err
	}
}

func againstPeer(turn pace, request, peer string, target float64) measure {
	return speed(turn, side{checked, request}, side{cpython, request}, peer, target)
}

// speed measures how many times faster ours is than theirs.
func speed(turn pace, ours, theirs side, name string, target float64) measure {
	return func(b *bench) ([]string, error) {
		best, err := b.duel(turn, [2]side{ours, theirs})
		return speedCells(best, name, target), err
	}
}

func speedCells(best [2]float64, name string, target float64) []string {
	ratio := best[1] / best[0]
	cells := []string{duration(best[0]), name + ", " + duration(best[1]), figure(ratio) + "x the speed", "none", ""}
	if target > 0 {
		cells[3], cells[4] = fmt.Sprintf("≥ %gx", target), verdict(ratio >= target)
	}
	return cells
}

// large is againstPeer for work that moves traffic bytes to and from main memory.
func large(request string, traffic int) measure {
	return func(b *bench) ([]string, error) {
		best, err := b.duel(brief, [2]side{{checked, request}, {cpython, request}})
		cells := speedCells(best, "numpy", 1.2)
		cells[0] += fmt.Sprintf(" (%.0f%% of bandwidth)", 100*float64(traffic)/best[0]/b.bandwidth)
		return cells, err
	}
}

func checkerCost(turn pace, size int, limit float64) measure {
	request := reduce(size, "fp32", "SUM")
	return cost(turn, side{checked, request}, side{unchecked, request}, "`--no-check`", limit)
}

// cost measures how many times longer ours takes than base.
func cost(turn pace, ours, base side, name string, limit float64) measure {
	return func(b *bench) ([]string, error) {
		best, err := b.duel(turn, [2]side{ours, base})
		ratio := best[0] / best[1]
		return []string{duration(best[0]), name + ", " + duration(best[1]), figure(ratio) + "x the time", fmt.Sprintf("≤ %gx", limit), verdict(ratio <= limit)}, err
	}
}

func queueMemory(b *bench) ([]string, error) {
	w := start(b.command(checked))
	w.ask("queue 1000000")
	megabytes, known := peakMegabytes(w.cmd)
	if !known {
		return []string{"not measured", "", "", "< 200 MB", ""}, w.close()
	}
	return []string{fmt.Sprintf("%.0f MB", megabytes), "", "peak resident", "< 200 MB", verdict(megabytes < 200)}, w.close()
}

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// figure gives x to three digits.
func figure(x float64) string {
	decimals := 0
	for limit := 99.95; x < limit && decimals < 2; limit /= 10 {
		decimals++
	}
	return fmt.Sprintf("%.*f", decimals, x)
}

func duration(seconds float64) string {
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 1 {
			return figure(seconds) + " " + unit
		}
		seconds *= 1000
	}
	return figure(seconds) + " ns"
}
