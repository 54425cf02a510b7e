package runtime

import (
	"cmp"
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/ir"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// This file words the failures of tasks on the device.

// reportDeviceFault points at the call that queued a task. r may be nil.
func (s *System) reportDeviceFault(at site.ID, fault *bridge.Fault, r *region) {
	s.report(subject{kind: KindDeviceFault, at: at, culprit: r.culprit()}, func(f *Finding) {
		f.Role, f.Message, f.Hint, f.Related = "called here", fault.Message, fault.Hint, s.history(r)
	})
}

// reportDoubt warns of what some work learned only when it ran. doubt may be nil.
func (s *System) reportDoubt(at site.ID, doubt *bridge.Fault) {
	if doubt == nil {
		return
	}
	s.findings.episode++
	s.report(subject{kind: KindPortability, at: at}, func(f *Finding) {
		f.Role, f.Message, f.Hint = "called here", doubt.Message, doubt.Hint
	})
}

// refuseOnDevice reports that the device will refuse the work of the present call.
func (s *System) refuseOnDevice(fault *bridge.Fault, r *region) *Error {
	s.reportDeviceFault(s.here(), fault, r)
	return &Error{Code: ErrInvalidValue, Cause: fault.Message}
}

func (s *System) refuseNullOperand(noun, role string) error {
	return s.refuse(KindInvalidPointer, nil, fmt.Sprintf("%s of this %s is a null pointer", role, noun), checkAllocation)
}

func (s *System) otherThanDvpp(r *region, role string) (message, hint string) {
	dvppMalloc := s.callName(s.here(), "dvpp_malloc")
	return fmt.Sprintf("%s, %s, is not from %s", role, s.regionName(r), dvppMalloc), "allocate it with " + dvppMalloc
}

func (s *System) refuseOtherThanDvpp(r *region, noun, role string) error {
	message, hint := s.otherThanDvpp(r, role)
	return s.refuseOnDevice(&bridge.Fault{
		Message: fmt.Sprintf("%s, and on product %s %s takes no other memory", message, s.profile.Name, english.Article(noun)), Hint: hint,
	}, r)
}

func (s *System) warnOtherThanDvpp(r *region, noun, role string) {
	message, hint := s.otherThanDvpp(r, role)
	s.warnPortability(otherThanDvpp, fmt.Sprintf("%s, which the vendor asks for in %s and some products require", message, english.Article(noun)), hint)
}

// warnPageableOperand is for a program on the device's own CPU. The vendor's manual
// forbids this there too, but its samples do it.
func (s *System) warnPageableOperand(r *region, noun, role string) {
	s.warnPortability(pageableOperand,
		fmt.Sprintf("%s, %s, is the program's own memory, which %s may reach on a developer kit and cannot on a card", role, s.regionName(r), english.Article(noun)),
		fmt.Sprintf("copy it to memory from %s", s.callName(s.here(), "malloc")))
}

// taskFailure is the error of the wait for a task that failed.
func (s *System) taskFailure(task access, code Code, cause string) *Error {
	return errorf(code, "the %s queued at %s failed: %s", s.noun(task.sort), s.line(task.site, s.here()), cause)
}

// lostOperand is the error of the wait for a task whose memory or object has ended.
func (s *System) lostOperand(task access, r *region) *Error {
	at, what := s.here(), "memory"
	if r.object != nil {
		what = r.object.Noun
	}
	return errorf(s.faultCode(task.sort), "the %s queued at %s lost its %s at %s", s.noun(task.sort), s.line(task.site, at), what, s.line(r.endedAt, at))
}

// made and ended say what was done to r at the start and the end of its life.
func (r *region) made() string {
	if r.object != nil {
		return "created"
	}
	return r.maker.made()
}

func (r *region) ended() string {
	if r.object != nil {
		return cmp.Or(r.object.Ended, "destroyed")
	}
	return r.maker.ended()
}

// heldObjectName names the object that r stands for.
func (s *System) heldObjectName(r *region) string {
	o := r.object
	if o.Handle > 0 && o.Handle < firstHandle {
		return fmt.Sprint(o.Noun, " ", o.Handle)
	}
	if o.Handle > 0 {
		if name := s.variable(o.Handle); name != "" {
			return fmt.Sprintf("the %s `%s`", o.Noun, name)
		}
	}
	return fmt.Sprintf("the %s from %s", o.Noun, s.line(r.site, s.here()))
}

func (s *System) reportKernelIndex(fault *ir.Fault, at, launched site.ID) {
	s.findings.episode++
	s.report(subject{kind: KindOutOfBounds, at: at, other: launched}, func(f *Finding) {
		f.Role, f.Message, f.Callers = "indexed here", "in "+fault.Error(), nil
		f.Related = s.places(launched, "launched here")
		f.Hint = "test the index against the view's length, or launch fewer indexes"
		if fault.Copy() {
			f.Role, f.Hint = "copied here", "pass a destination view at least as large as the source"
		}
	})
}

func (s *System) reportKernelTrap(fault *ir.Fault, at, launched site.ID) {
	s.findings.episode++
	s.report(subject{kind: KindDeviceFault, at: launched, other: at}, func(f *Finding) {
		f.Role, f.Related = "launched here", []Place{{Frame: Frame(fault.Place), Role: kernelFailedHere}}
		f.Message = fmt.Sprintf("kernel `%s` traps at %s, for i = %d: %s: %s", fault.Kernel, s.line(at, launched), fault.I, fault.Class, fault.Message)
		f.Hint = fmt.Sprintf("test for that case in the kernel before %s, or keep it out of the kernel's input", s.line(at, launched))
	})
}
