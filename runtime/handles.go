package runtime

import (
	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// newHandle returns a number that no handle has had. Handles start well above
// the numbers that a program has for other reasons, so that a mix-up is caught
// and a variable that holds one can be told by its value.
func (s *System) newHandle() uint64 {
	s.lastHandle = max(s.lastHandle+1, firstHandle)
	return s.lastHandle
}

const firstHandle = 0x2F00_0001

// A deadHandle is what is remembered of a handle that has ended.
type deadHandle struct {
	handle    uint64
	noun, how string // "stream", "destroyed"; a handle of the library's has no noun
	at        site.ID
}

// deadHandles is a ring of the last keptAfterFree of them.
type deadHandles struct {
	ring []deadHandle
	next int
}

func (s *System) noteDestroyed(handle uint64, noun, how string, at site.ID) {
	d := &s.dead
	if len(d.ring) < keptAfterFree {
		d.ring = append(d.ring, deadHandle{})
	}
	d.ring[d.next], d.next = deadHandle{handle, noun, how, at}, (d.next+1)%keptAfterFree
}

// badHandle explains why h is not a live handle of the wanted kind.
func (s *System) badHandle(code Code, h uint64, want string) error {
	if h == 0 {
		return errorf(ErrInvalidParam, "the %s is null", want).hint("check the return code of the call that should have made it")
	}
	is := s.handleKind(h)
	for _, d := range s.dead.ring {
		if d.handle == h && d.noun == want {
			return s.usedDeadHandle(code, d)
		} else if d.handle == h {
			is = d.noun
		}
	}
	switch {
	case is != "":
		return errorf(code, "%s is %s, not %s", s.valueName(h), english.Article(is), english.Article(want)).hint("check the order of the arguments")
	case h >= firstHandle && h <= s.lastHandle:
		return errorf(code, "the %s %s has been destroyed", want, s.valueName(h))
	}
	return errorf(code, "%s is not %s", s.valueName(h), english.Article(want))
}

func (s *System) usedDeadHandle(code Code, d deadHandle) error {
	at := s.here()
	e := errorf(code, "the %s %s was %s at %s", d.noun, s.valueName(d.handle), d.how, s.line(d.at, at))
	if places := s.places(d.at, d.how+" here"); places != nil {
		e.ended = &places[0]
	}
	return e.hint("use it only before %s, and release it once", s.line(d.at, at))
}

func (s *System) handleKind(h uint64) string {
	switch {
	case s.streams[Stream(h)] != nil:
		return "stream"
	case s.events[Event(h)] != nil:
		return "event"
	case s.notifies[Notify(h)] != nil:
		return "notify"
	case s.contexts[Context(h)] != nil:
		return "context"
	case s.physicals[h] != nil:
		return physicalNoun
	}
	return ""
}

func (in reporterDoor) Destroyed(handle uint64) {
	in.s.noteDestroyed(handle, "", "destroyed", in.s.here())
}

func (in reporterDoor) BadHandle(handle uint64, noun string) error {
	for _, d := range in.s.dead.ring {
		if d.handle == handle && d.noun == "" {
			d.noun = noun
			return in.s.usedDeadHandle(ErrInvalidParam, d)
		}
	}
	return nil
}
