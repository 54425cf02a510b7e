package timeline

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
)

// A Job is work whose time no figure of the profile gives, such as a model's execution.
type Job struct {
	Name     string
	Device   int
	Unit     Unit
	Time     time.Duration
	Declared bool // the user gave Time; otherwise it is assumed
	Views    []View
}

// Job takes an engine for the job's time, and is recorded as a kernel whose name
// says where that time came from. With a nil stream it blocks.
func (m *Model) Job(c Call, s *Stream, j Job) Mark {
	step := Step{Kind: Kernel, Name: j.Name, IsJob: true}
	switch r := m.recording; {
	case r == nil || r.Measured:
	case j.Declared:
		step.Name += " (declared time)"
	default:
		step.Name += " (assumed time)"
	}
	d := min(max(j.Time, m.latency(product.KernelLatency)), longestTask)
	step.Cost = m.queued(Engine{Unit: j.Unit, Device: int16(j.Device)}, d)
	step.Cost.Blocks = s == nil
	for _, v := range j.Views {
		step.Bytes += v.Bytes
		step.Cost.Task += m.demand(v.Place, v.Bytes, j.Device)
		m.touch(&step, v.Place, v.Bytes)
	}
	return m.run(c, s, &step, Mark{})
}
