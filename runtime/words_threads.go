package runtime

import "fmt"

// This file words the races between threads, and with callbacks.

func (s *System) threadOf(a *actor) string {
	if t := s.threads[Thread(a.thread)]; t != nil && t.scheduled != nil {
		return s.threadName(t.scheduled)
	}
	return "another thread"
}

// doer names who made an access, as the subject of a sentence.
func (s *System) doer(a *actor) string {
	switch {
	case a.stream != nil:
		return fmt.Sprintf("%s on %s", article(s.noun(a.sort)), s.streamName(a.stream))
	case a.callback != nil:
		return "a callback on " + s.streamName(a.callback.stream)
	case a.op == opHost:
		return s.threadOf(a)
	}
	return fmt.Sprintf("a blocking %s in %s", s.noun(a.sort), s.threadOf(a))
}

// unorderedMessage words a race whose earlier access may be over, though the later cannot know it.
func (s *System) unorderedMessage(earlier, later side, r *region, lo, hi int64) string {
	verb, did := "reads", "read"
	if later.write {
		verb = "writes"
	}
	if earlier.write {
		did = "write"
	}
	if r.object != nil {
		verb, did = "uses", "use"
	}
	message := fmt.Sprintf("%s %s %s, and nothing orders that after the %s by %s", s.doer(&later.actor), verb, s.bytesOf(r, lo, hi), did, s.doer(&earlier.actor))
	if earlier.stream != nil {
		message += "; " + onlyAnotherThreadWaited
	}
	return message
}

const onlyAnotherThreadWaited = "another thread has waited for that, but a wait orders only the threads that hear of it afterwards"

// threadAdvice is the fix for two accesses that different threads made or queued.
func (s *System) threadAdvice(earlier, later *actor, r *region) string {
	at, name := later.site, s.regionName(r)
	first, second := s.line(earlier.site, at), s.line(at, at)
	if earlier.stream == nil {
		lines := first + " and " + second
		if first == second {
			lines = first
		}
		if later.stream != nil {
			lines += ", until that stream has been synchronized"
		}
		return fmt.Sprintf("if the threads share %s, hold one lock for all their work on it, which includes %s; if %s hands it over, do that after %s",
			name, lines, s.threadOf(earlier), first)
	}
	return fmt.Sprintf("in %s, call %s before handing %s over; if the threads share it, hold one lock from %s until after that call, and take it for %s too",
		s.threadOf(earlier), s.spell(at, "synchronize_stream", s.streamArgument(earlier.stream, at)), name, first, second)
}

// afterCallbackAdvice orders an access after a callback that was queued before it.
func (s *System) afterCallbackAdvice(cb *callback, later *actor) string {
	advice := s.orderAdvice(cb.actor(), later)
	if !cb.blocking {
		block := fmt.Sprintf("make the callback at %s a blocking one, so that %s waits for it", s.line(cb.site, later.site), s.streamName(cb.stream))
		if later.stream == cb.stream {
			return block
		}
		return block + "; then " + advice
	}
	return advice
}

// actor returns the callback as a task of its stream.
func (cb *callback) actor() *actor {
	return &actor{access: access{issuer: cb.issuer, sort: sort{op: opCallback}}, stream: cb.stream}
}
