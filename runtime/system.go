package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/aclsh/aclsh/internal/machine/backend"
	"github.com/aclsh/aclsh/internal/machine/backend/cpu"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/machine/timeline"
)

// port keeps the embedded field out of the public API.
type port = bridge.Port

// A System is a host with its devices.
type System struct {
	port
	config  Config
	profile *product.Profile
	backend backend.Backend
	ascend  bool // the rules of vendor.go apply
	eager   bool // the back end works in the background, in real time
	model   *timeline.Model
	sched   *sched.Scheduler
	hooks   bridge.Hooks
	atClose []func()
	owner   *bridge.Caller // nil if that is a Go program
	speller func(site.Language, string) string
	sites   site.Table
	callers goCallers

	devices    []*device
	contexts   map[Context]*context
	streams    map[Stream]*stream
	events     map[Event]*event
	notifies   map[Notify]*notify
	physicals  map[uint64]*physical
	lastHandle uint64
	dead       deadHandles
	threads    map[Thread]*thread
	lastThread *thread // a cache of threads
	lastStream *stream // a cache of streams
	space      addressSpace
	process    *process // nil unless a real one has adopted the System

	implicit       bool // the main thread may still use device 0 without asking
	warnIfImplicit bool // a script called acl.init, and has not been warned of using that device
	defaultDevice  *device
	hidden         *Error // why no device is visible, if none is
	onDeviceCPU    bool   // the run mode is "device"
	waitTimeout    time.Duration
	onException    func(Exception) error

	queues
	checker
	findings findings

	abandoned bool // the program stopped early, so what it left is no leak
	closed    bool
}

// New returns a System at time zero, with nothing allocated.
func New(config Config) (*System, error) {
	s := &System{
		config:    config,
		backend:   config.Backend,
		contexts:  make(map[Context]*context),
		streams:   make(map[Stream]*stream),
		events:    make(map[Event]*event),
		notifies:  make(map[Notify]*notify),
		physicals: make(map[uint64]*physical),
		threads:   make(map[Thread]*thread),
		implicit:  !config.Strict,
	}
	if config.Backend == nil {
		s.backend = cpu.New(config.MaxMemory)
	}
	if err := s.configure(); err != nil {
		return nil, errors.Join(err, s.backend.Close())
	}
	s.port = bridge.NewPort(s.doors())
	s.sched.OnDeadlock = s.reportDeadlock
	s.backend.SetPoll(s.poll)
	return s, nil
}

func (s *System) configure() (err error) {
	info, name := s.backend.Info(), s.config.Product
	if name == "" && info.Devices != nil {
		name = "h200"
	}
	if s.profile, err = product.Load(name); err != nil {
		return err
	}
	count, most := s.profile.Devices, product.MaxDevices
	if info.Devices != nil {
		count, most = len(info.Devices), len(info.Devices)
	}
	if count = cmp.Or(s.config.Devices, count); count < 1 || count > most {
		return fmt.Errorf("the number of devices must be between 1 and %d, not %d", most, count)
	}
	s.makeDevices(count)
	switch mode := s.config.RunMode; {
	case mode == "device" && info.Devices != nil:
		return errors.New(`the run mode "device" needs the CPU back end, since the host cannot reach a real GPU's memory`)
	case mode != "" && mode != "host" && mode != "device":
		return fmt.Errorf("there is no run mode %q; choose host or device", mode)
	}
	s.ascend, s.onDeviceCPU = s.profile.IsAscend(), s.config.RunMode == "device"
	s.eager, s.depth = info.Eager, uint64(s.profile.Count(product.QueueDepth))
	s.model = timeline.New(s.profile)
	s.sched = sched.New(cmp.Or[sched.Clock](info.Clock, s.model))
	s.sched.Seed(s.config.Seed)
	s.order = &s.sched.Order
	return nil
}

// poll lets a long task be stopped.
func (s *System) poll(steps int64) error {
	if s.hooks.Poll != nil {
		if err := s.hooks.Poll(steps); err != nil {
			return err
		}
	}
	return s.sched.Interrupted()
}

// Close ends the threads that are still alive, reports leaks and releases
// everything. The findings stay readable. Only the main thread may call it.
func (s *System) Close() error {
	if s.closed {
		return nil
	}
	s.sched.Close()
	s.readTimings()
	if !s.abandoned {
		for _, st := range s.held {
			s.reportOvertakings(st)
		}
		s.reportLeaksAtExit()
	}
	for _, r := range s.space.live() {
		s.unexpose(r)
	}
	for _, release := range s.atClose {
		release()
	}
	// With nothing left to find, every later call fails, and leave says why.
	s.closed, s.implicit = true, false
	s.devices, s.defaultDevice, s.lastThread, s.lastStream = nil, nil, nil, nil
	s.space, s.queues = addressSpace{}, queues{}
	clear(s.contexts)
	clear(s.streams)
	clear(s.events)
	clear(s.notifies)
	clear(s.physicals)
	clear(s.threads)
	return s.backend.Close()
}

// Product returns the name of the device profile.
func (s *System) Product() string { return s.profile.Name }

// Now returns the host's time since New: modelled on the CPU, real on a GPU.
func (s *System) Now() time.Duration { return s.sched.Clock().Now() }

// Sleep lets d pass on that clock, and other threads run. It waits for no task.
func (s *System) Sleep(d time.Duration) error { return s.sched.Sleep(d) }

// call describes the present call, for the timing model and for its task.
func (s *System) call(name string) timeline.Call {
	c := timeline.Call{Name: name, Site: s.here()}
	if s.eager && s.model.Recording() != nil {
		c.Began = s.Now()
	}
	return c
}

// briefCall is call without the cost of finding the site, unless it is recorded.
func (s *System) briefCall(name string) timeline.Call {
	if s.model.Recording() == nil {
		return timeline.Call{Name: name}
	}
	return s.call(name)
}

// leave is deferred by every call that can fail.
func (s *System) leave(err *error) {
	if *err != nil {
		*err = s.failed(*err)
	}
	s.findings.episode++
}

// failed raises the failed-call finding of a Go caller. The call table raises
// that of any other, as it knows the function and the arguments as they were typed.
func (s *System) failed(err error) error {
	if s.closed {
		return ErrClosed
	}
	err = fromBackend(err)
	e, ok := errors.AsType[*Error](err)
	if !ok || e.reported || s.self().caller != nil || s.scriptSite() != 0 {
		return err
	}
	e.reported = true
	at, method := s.callers.find(&s.sites)
	s.reportFailedCall(at, method, e, "")
	return err
}

// reportFailedCall words a failed call for every kind of caller, and returns the message.
func (s *System) reportFailedCall(at site.ID, call string, e *Error, remark string) string {
	message := fmt.Sprintf("%s returned %v%s", call, e, remark)
	s.report(subject{kind: KindFailedCall, at: at, other: e.failedAt, variant: int(e.Code), culprit: culprit{call: call}}, func(f *Finding) {
		f.Role, f.Message, f.Code, f.Hint = "called here", message, e.Code, e.Hint
		f.Related = s.places(e.failedAt, kernelFailedHere)
		if e.ended != nil {
			f.Related = append(f.Related, *e.ended)
		}
	})
	return message
}
