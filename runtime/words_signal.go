package runtime

import "fmt"

// This file words the ways in which timing can decide what a wait sees.

func (s *System) isNotify(sig *signal) bool { return s.notifies[Notify(sig.handle)] != nil }

func (s *System) signalName(sig *signal) string {
	if e := s.events[Event(sig.handle)]; e != nil {
		return s.eventName(e)
	}
	if n := s.notifies[Notify(sig.handle)]; n != nil {
		return s.objectName(sig.handle, "notify", n.id)
	}
	return "a destroyed event or notify"
}

// A signalPlace is a step of a signal-race, and what was done there.
type signalPlace struct {
	signalStep
	did string
}

// reportSignalRace points at the first of the places.
func (s *System) reportSignalRace(sig *signal, word func() (message, fix string), places ...signalPlace) {
	if s.config.NoCheck {
		return
	}
	s.findings.episode++
	s.report(subject{kind: KindSignalRace, at: places[0].site, other: places[1].site}, func(f *Finding) {
		f.Message, f.Hint = word()
		if !s.isNotify(sig) {
			f.Hint += fmt.Sprintf("; or use %s, whose waits each bind to one record and need no reset", s.callName(places[0].site, "create_event_ex_with_flag"))
		}
		for i, p := range places {
			role := fmt.Sprintf("%s here, on %s", p.did, s.streamName(p.stream))
			if i == 0 {
				f.Role = role
			} else if p.site != places[i-1].site {
				f.Related = append(f.Related, s.places(p.site, role)...)
			}
		}
	})
}

// reportStaleSignal is for a wait that either of two records may let through.
func (s *System) reportStaleSignal(sig *signal, wait, meant, other signalStep) {
	s.reportSignalRace(sig, func() (message, fix string) {
		at, name := wait.site, s.signalName(sig)
		which := fmt.Sprintf("the record at %s or the one at %s", s.line(meant.site, at), s.line(other.site, at))
		if meant.site == other.site {
			which = fmt.Sprintf("an earlier turn's record at %s or this turn's", s.line(meant.site, at))
		}
		if s.isNotify(sig) {
			return fmt.Sprintf("timing decides whether this wait for %s sees %s, and whether the two count as one", name, which),
				"give each record a notify of its own, or let each be waited for before the next can run"
		}
		return fmt.Sprintf("%s is recorded again with no reset, so timing decides whether this wait sees %s", name, which),
			fmt.Sprintf("call %s after each wait, and order the next record after that reset",
				s.spell(at, "reset_event", s.argument(sig.handle, "event"), s.streamArgument(wait.stream, at)))
	}, signalPlace{wait, "waited for"}, signalPlace{meant, "recorded"}, signalPlace{other, "recorded"})
}

// reportLostSignal is for a record that may come before the last round's reset.
func (s *System) reportLostSignal(sig *signal, wait signalStep) {
	record, reset := sig.latest, sig.overtaken
	clears, did := "reset", "reset"
	if s.isNotify(sig) {
		clears, did = "wait", "waited for"
	}
	s.reportSignalRace(sig, func() (message, fix string) {
		at := record.site
		return fmt.Sprintf("nothing orders this record of %s after the earlier %s at %s; if it runs first it is lost, and %s then waits for ever",
				s.signalName(sig), clears, s.line(reset.site, at), s.streamName(wait.stream)),
			s.orderSteps(reset, record)
	}, signalPlace{record, "recorded"}, signalPlace{reset, did}, signalPlace{wait, "waited for"})
}

// reportEarlyWait is for a wait that may come before the last round's reset.
func (s *System) reportEarlyWait(sig *signal, wait signalStep) {
	reset, clears, did := sig.clearsPrevious, "reset", "reset"
	if s.isNotify(sig) {
		clears, did = "wait", "waited for"
	}
	s.reportSignalRace(sig, func() (message, fix string) {
		at := wait.site
		return fmt.Sprintf("nothing orders this wait for %s after the earlier %s at %s, so it may see the record from before that, at %s",
				s.signalName(sig), clears, s.line(reset.site, at), s.line(sig.previous.site, at)),
			s.orderSteps(reset, wait)
	}, signalPlace{wait, "waited for"}, signalPlace{reset, did}, signalPlace{sig.previous, "recorded"})
}

// reportEarlyReset is for a reset that may come before a wait has seen the record.
func (s *System) reportEarlyReset(sig *signal, reset, wait signalStep) {
	s.reportSignalRace(sig, func() (message, fix string) {
		return fmt.Sprintf("nothing orders this reset of %s after the wait at %s; if it runs first, %s misses the record",
				s.signalName(sig), s.line(wait.site, reset.site), s.streamName(wait.stream)),
			s.orderSteps(wait, reset)
	}, signalPlace{reset, "reset"}, signalPlace{wait, "waited for"})
}

func (s *System) orderSteps(first, second signalStep) string {
	return fmt.Sprintf("record another event on %s after %s, and make %s wait for it before it next reaches %s",
		s.streamName(first.stream), s.line(first.site, second.site), s.streamName(second.stream), s.line(second.site, second.site))
}
