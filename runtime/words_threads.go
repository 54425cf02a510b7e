package runtime

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
)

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
		return fmt.Sprintf("%s on %s", english.Article(s.noun(a.sort)), s.streamName(a.stream))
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
	message := fmt.Sprintf("%s %s %s, and nothing orders that after the %s by %s",
		s.doer(&later.actor), verb, s.bytesOf(r, lo, hi), did, s.doer(&earlier.actor))
	if earlier.stream != nil {
		message += "; " + onlyAnotherThreadWaited
	}
	return message
}

const onlyAnotherThreadWaited = "another thread has waited for that, but a wait orders only the threads that hear of it afterwards"

// threadAdvice is the fix for two accesses that different threads made or queued.
// The earlier one may be over, and then the threads only lack a way to say so.
func (s *System) threadAdvice(earlier, later *actor, r *region, over bool) string {
	at, name, first := later.site, s.regionName(r), s.threadOf(earlier)
	lines := s.line(earlier.site, at)
	handOver := fmt.Sprintf("let %s hand %s over only after %s, by a queue, an event or a join", first, name, lines)
	switch st := earlier.stream; {
	case st == nil:
	case over:
		handOver = fmt.Sprintf("let %s hand %s over only after its wait for %s, by a queue, an event or a join", first, name, s.streamName(st))
	default:
		handOver = fmt.Sprintf("let %s call %s on %s before it hands %s over", first, s.callName(at, "synchronize_stream"), s.streamName(st), name)
	}
	if second := s.line(at, at); second != lines {
		lines += " and " + second
	}
	lock := "hold one lock around " + lines
	if earlier.stream != nil || later.stream != nil {
		lock += ", and synchronize the stream before releasing it"
	}
	return fmt.Sprintf("%s; or if the threads share it, %s", handOver, lock)
}

// afterCallbackAdvice orders what a thread does after a callback that was queued before it.
func (s *System) afterCallbackAdvice(cb *callback, later *actor) string {
	advice := s.orderAdvice(cb.actor(), later)
	if !cb.blocking {
		return s.blockingAdvice(cb, later.site) + "; then " + advice
	}
	return advice
}

func (s *System) blockingAdvice(cb *callback, at site.ID) string {
	return fmt.Sprintf("make the callback at %s a blocking one, so that %s waits for it", s.line(cb.site, at), s.streamName(cb.stream))
}

// actor returns the callback as a task of its stream.
func (cb *callback) actor() *actor {
	return &actor{access: access{issuer: cb.issuer, sort: sort{op: opCallback}}, stream: cb.stream}
}

// callbackAdvice orders a callback as a whole, since it may not wait itself.
func (s *System) callbackAdvice(task *actor, cb *callback, at site.ID, frees bool) string {
	whole := cb.actor()
	block := s.blockingAdvice(cb, at)
	switch same := task.stream == cb.stream; {
	case task.before(cb.moment):
		return s.orderAdvice(task, whole)
	case frees || same && cb.blocking:
		return "move this out of the callback, to after " + s.spell(at, "synchronize_stream", s.streamArgument(task.stream, at))
	case same:
		return block
	case cb.blocking:
		return s.orderAdvice(whole, task)
	}
	return block + "; then " + s.orderAdvice(whole, task)
}
