package runtime

import (
	"slices"

	"github.com/aclsh/aclsh/internal/machine/vclock"
)

// A signal is the one bit behind a notify, or behind an event that is reset by
// hand. A wait stalls its stream until a record has set it.
//
// Here the bit changes as tasks are admitted. On a card it changes as they run,
// so the two agree only if the program orders its records, waits and resets. Where
// it does not, and a wait depends on it, that is a signal-race.
type signal struct {
	handle  uint64
	set     *record // nil while it is clear
	cleared moment  // by the last reset, or the last wait on a notify
	lost    moment  // a record that found a notify already set

	signalHistory
}

// signalHistory has the steps that the next ones must follow. A wait on a notify
// is also a reset.
type signalHistory struct {
	latest, previous signalStep // records
	overtaken        signalStep // a reset that latest does not follow, if any
	// Each of these is the first reset that is sure to clear that record and all
	// before it, if any.
	clearsLatest, clearsPrevious signalStep

	records, resets []signalStep // those that no later one follows
	waits           []signalWait // on an event; the latest of each stream
	repeats         signalStep   // a stream's second wait for latest, if any
}

// A signalStep is a record, a wait or a reset. Everything follows the zero one.
type signalStep struct {
	moment
	stream *stream
	stamp  vclock.Stamp
}

type signalWait struct {
	signalStep
	saw vclock.Stamp // the record
}

func (step signalStep) exists() bool { return step.stamp != 0 }

// stepOf describes the task of st that has just been given its stamp.
func stepOf(st *stream, t *task) signalStep { return signalStep{t.moment, st, st.clock.Last()} }

func (s *System) follows(st *stream, step signalStep) bool {
	return s.order.Follows(&st.clock, step.stamp)
}

// setSignal admits the record t, which may have no signal.
func (s *System) setSignal(st *stream, t *task) {
	sig := t.signal
	if sig == nil {
		return
	}
	s.checkRecord(sig, stepOf(st, t))
	if t.op == opRecordNotify && sig.set != nil {
		sig.lost = t.moment
	}
	s.assignRecord(&sig.set, t.record)
}

func (s *System) clearSignal(sig *signal, by moment) {
	s.assignRecord(&sig.set, nil)
	sig.cleared = by
}

func (s *System) checkRecord(sig *signal, record signalStep) {
	st := record.stream
	var overtaken signalStep
	if i := slices.IndexFunc(sig.resets, func(reset signalStep) bool { return !s.follows(st, reset) }); i >= 0 {
		overtaken = sig.resets[i]
	}
	if !s.follows(st, sig.repeats) {
		s.reportStaleSignal(sig, sig.repeats, record, sig.latest)
	} else if !s.follows(st, sig.latest) { // two producers
		if i := slices.IndexFunc(sig.waits, func(wait signalWait) bool { return !s.follows(st, wait.signalStep) }); i >= 0 {
			s.reportStaleSignal(sig, sig.waits[i].signalStep, sig.latest, record)
		} else if s.isNotify(sig) && overtaken.exists() {
			s.reportStaleSignal(sig, overtaken, sig.latest, record)
		}
	}
	if len(sig.records) > 0 {
		sig.previous, sig.clearsPrevious = sig.records[0], sig.clearsLatest
	}
	sig.records = append(slices.DeleteFunc(sig.records, func(old signalStep) bool { return s.follows(st, old) }), record)
	sig.latest, sig.clearsLatest, sig.repeats, sig.overtaken = record, signalStep{}, signalStep{}, overtaken
}

// checkWait runs as a wait finds sig set, before its stream follows the record.
func (s *System) checkWait(sig *signal, wait signalStep) {
	st := wait.stream
	switch {
	case sig.overtaken.exists():
		s.reportLostSignal(sig, wait)
	case !sig.previous.exists() || s.follows(st, sig.latest):
	case !sig.clearsPrevious.exists():
		s.reportStaleSignal(sig, wait, sig.latest, sig.previous)
	case !s.follows(st, sig.clearsPrevious):
		s.reportEarlyWait(sig, wait)
	}
}

// noteWait keeps a wait for an event, which a reset must not overtake.
func (s *System) noteWait(sig *signal, wait signalStep) {
	const fewWaits = 16
	if len(sig.waits) >= fewWaits && len(sig.waits) == cap(sig.waits) { // streams may come and go for ever
		sig.waits = slices.DeleteFunc(sig.waits, func(old signalWait) bool { return s.order.Done(old.stamp) })
	}
	i := slices.IndexFunc(sig.waits, func(old signalWait) bool { return old.stream == wait.stream })
	if i < 0 {
		i, sig.waits = len(sig.waits), append(sig.waits, signalWait{})
	} else if sig.waits[i].saw == sig.latest.stamp {
		sig.repeats = wait
	}
	sig.waits[i] = signalWait{wait, sig.latest.stamp}
}

func (s *System) checkReset(sig *signal, reset signalStep) {
	for _, wait := range sig.waits {
		if !s.follows(reset.stream, wait.signalStep) {
			s.reportEarlyReset(sig, reset, wait.signalStep)
		}
	}
	followed := func(step signalStep) bool { return s.follows(reset.stream, step) }
	sig.resets, sig.repeats = append(slices.DeleteFunc(sig.resets, followed), reset), signalStep{}
	if !sig.clearsLatest.exists() && !slices.ContainsFunc(sig.records, func(record signalStep) bool { return !followed(record) }) {
		sig.clearsLatest = reset
	}
}
