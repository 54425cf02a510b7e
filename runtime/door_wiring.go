package runtime

import (
	"errors"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

func (s *System) doors() *bridge.Doors {
	return &bridge.Doors{
		Wiring:     wiringDoor{s},
		Reporter:   reporterDoor{s},
		Calls:      callsDoor{s},
		HostMemory: memoryDoor{s},
		Process:    processDoor{s},
		Inspector:  inspectorDoor{s},
		Parts:      partsDoor{s},
		Worker:     workDoor{s},
		Unwritten:  unwrittenDoor{s},
	}
}

// wiringDoor is bridge.Wiring, which documents the methods.
type wiringDoor struct{ s *System }

func (in wiringDoor) SetHooks(h bridge.Hooks) { in.s.hooks = h }

func (in wiringDoor) SetCaller(c *bridge.Caller) { in.s.owner = c }

func (in wiringDoor) SetSpeller(spell func(site.Language, string) string) { in.s.speller = spell }

func (in wiringDoor) Enter(c *bridge.Caller) *bridge.Caller {
	self := in.s.self()
	outer := self.caller
	self.caller = c
	return outer
}

func (in wiringDoor) Scheduler() *sched.Scheduler { return in.s.sched }

func (in wiringDoor) Sites() *site.Table { return &in.s.sites }

func (in wiringDoor) OnDeviceCPU() bool { return in.s.onDeviceCPU }

func (in wiringDoor) Profile() *product.Profile { return in.s.profile }

func (in wiringDoor) Strict() bool { return in.s.config.Strict }

func (in wiringDoor) ModelSources() map[string]string { return in.s.config.Models }

func (in wiringDoor) AtClose(release func()) { in.s.atClose = append(in.s.atClose, release) }

func (in wiringDoor) Abandon() { in.s.abandoned = true }

func (in wiringDoor) Timeline() *timeline.Model {
	in.s.readTimings()
	return in.s.model
}

func (in wiringDoor) Record() {
	if in.s.eager {
		in.s.model.StartRecording(in.s.Now)
	} else {
		in.s.model.StartRecording(nil)
	}
	in.s.model.FollowThreads(func() timeline.Thread {
		t := in.s.sched.Current()
		return timeline.Thread{ID: t.ID, Name: t.Name}
	})
}

func (in wiringDoor) OffHeap() int64 {
	if host, ok := in.s.backend.(interface{ OffHeap() int64 }); ok {
		return host.OffHeap()
	}
	return 0
}

// reporterDoor is bridge.Reporter, which documents the methods.
type reporterDoor struct{ s *System }

func (in reporterDoor) Report(r bridge.Report) {
	s := in.s
	s.findings.episode++
	s.report(subject{kind: Kind(r.Kind), at: s.here()}, func(f *Finding) {
		f.Role, f.Message, f.Hint = "called here", r.Message, r.Hint
	})
}

func (in reporterDoor) FailedCall(call string, err error, remark string) string {
	e, _ := errors.AsType[*Error](err)
	in.s.findings.episode++
	return in.s.reportFailedCall(in.s.here(), call, e, remark)
}
