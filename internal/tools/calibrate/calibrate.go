// Package calibrate measures a real device and fits a profile to it.
//
// The timing model says that a task lasts a latency plus its bytes over a rate.
// For each kind of task, probes.go times runs of it at sizes that are powers of
// two, and fit.go finds the line with the least relative error. What cannot be
// measured keeps the base profile's figure, and that figure's basis.
package calibrate

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/product"
)

// base is the profile that supplies the limits and the features.
const base = "h200"

// Run measures the first device of b, which takes some seconds and up to 4 GiB
// of memory on each side. It prints each figure to progress as it is found.
func Run(b backend.Backend, progress io.Writer) (*product.Profile, error) {
	return run(b, progress, 1<<30)
}

func run(b backend.Backend, progress io.Writer, largest int64) (*product.Profile, error) {
	info := b.Info()
	if info.Clock == nil {
		return nil, errors.New("only a real device can be calibrated")
	}
	profile, _ := product.Builtin(base)
	profile.Name, profile.Title, profile.SoC, profile.Devices = "calibrated", info.Devices[0], info.Devices[0], len(info.Devices)

	free, total, _ := b.MemInfo(0)
	for largest > free/8 && largest > 4*oneCore {
		largest /= 2
	}
	r := &rig{Backend: b, clock: info.Clock, size: largest, profile: profile, progress: progress}
	fmt.Fprintf(progress, "measuring %s\n", profile.Title)
	r.set(product.MemorySize, float64(total)/(1<<30), "")
	for _, probe := range []func(){r.prepare, r.marks, r.transfers, r.duplex, r.pageableCopies, r.localWork, r.hostCosts, r.kernels, r.managed, r.peer} {
		if probe(); r.err != nil {
			return nil, r.err
		}
	}
	return profile, profile.Validate()
}

// set records a measured figure, to the four digits that mean something.
func (r *rig) set(q product.Quantity, value float64, note string) {
	if r.err != nil {
		return
	}
	const least = 0.001 // that a profile may hold
	value, _ = strconv.ParseFloat(strconv.FormatFloat(math.Max(value, least), 'g', 4, 64), 64)
	r.profile.Figures[q] = product.Figure{Value: value, Basis: product.Measured, Source: "aclsh calibrate, on " + r.profile.Title}
	fmt.Fprintf(r.progress, "  %-18s %9g%s\n", q, value, note)
}

func (r *rig) setLine(latency, rate product.Quantity, samples []sample) line {
	l := fit(samples)
	r.set(latency, l.latency/1e3, "")
	r.set(rate, 1/l.perByte, fmt.Sprintf("   (the fit is within %.0f%% from 1 MiB up)", 100*l.worstError(samples)))
	return l
}
