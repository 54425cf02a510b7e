package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// A link is one step of a chain of waits.
type link struct {
	site site.ID
	text string
	role string
}

// maxLinks bounds the chain in a message. Its start and its end tell the story.
const maxLinks = 8

func shorten(links []link) []link {
	if extra := len(links) - maxLinks; extra > 1 {
		return slices.Concat(links[:maxLinks/2], []link{{text: fmt.Sprintf("%d more waits follow", extra)}}, links[len(links)-maxLinks/2:])
	}
	return links
}

func joinLinks(links []link) string {
	var texts []string
	for _, l := range shorten(links) {
		texts = append(texts, l.text)
	}
	return strings.Join(texts, "; ")
}

// reportDeadlock runs on the main thread, while every other is where it is stuck.
func (s *System) reportDeadlock(d *sched.Deadlock) {
	at := cmp.Or(d.Waiters[0].Site, s.here())
	for _, w := range d.Waiters { // the main thread has no line once the script has ended
		at = cmp.Or(at, w.Site)
	}
	s.findings.episode++
	s.report(subject{kind: KindDeadlock, at: at}, func(f *Finding) {
		var links []link
		for _, w := range d.Waiters {
			chain, hint := s.explainWaiter(w, at)
			for _, l := range chain {
				if !slices.Contains(links, l) {
					links = append(links, l)
				}
			}
			f.Hint = cmp.Or(f.Hint, hint)
		}
		f.Role, f.Message = links[0].role, "this wait can never end: "+joinLinks(links)
		if d.Suspected {
			f.Message = fmt.Sprintf("nothing has answered %d polls in a row, so this wait ends only if its loop gives up: %s", sched.MaxPolls, joinLinks(links))
			if !s.config.WarningsAsErrors {
				f.Severity = SeverityWarning
			}
		}
		for _, l := range shorten(links)[1:] {
			f.Related = append(f.Related, s.places(l.site, l.role)...)
		}
	})
}

func (s *System) explainWaiter(w sched.Waiter, at site.ID) (links []link, hint string) {
	who, verb, t := s.threadName(w.Thread), "waits for", s.thread(Thread(w.Thread.ID))
	if w.Retry == sched.Poll {
		verb = "keeps polling"
	}
	first := link{w.Site, fmt.Sprint(who, " waits for ", w.What), who + " waits here"}
	if e := t.unrecorded; e != nil {
		first.text = fmt.Sprintf("%s keeps polling %s, which nothing records", who, s.eventName(e))
		return []link{first}, fmt.Sprintf("call %s before the loop", s.callName(at, "record_event"))
	}
	if w.What == servingWait {
		hint = fmt.Sprintf("give %s a timeout, and let a flag end its loop when no more callbacks will come", s.callName(at, "process_report"))
	}
	for _, g := range t.awaits {
		if !g.reached() {
			what := s.streamName(g.stream)
			if g.record != nil {
				what = fmt.Sprintf("the record at %s on %s", s.line(g.record.site, at), what)
			}
			first.text = fmt.Sprint(who, " ", verb, " ", what)
			links, hint = s.explainStall(g.stream, at)
			break
		}
	}
	return append([]link{first}, links...), hint
}

// explainStall follows what holds a stream up, to a cycle or to something that
// will not come. It returns nothing for a stream that is only busy.
func (s *System) explainStall(st *stream, at site.ID) (links []link, hint string) {
	seen := make(map[*stream]bool)
	for st != nil && !seen[st] {
		seen[st] = true
		var l link
		if l, hint, st = s.obstacle(st, at); l.text == "" {
			return links, hint
		}
		links = append(links, l)
	}
	if st != nil {
		links[len(links)-1].text += ", which closes the circle"
		hint = "on one of these streams, queue the record before the wait"
	}
	return links, hint
}

// obstacle says what st is stuck at, and which stream that depends on, if any.
func (s *System) obstacle(st *stream, at site.ID) (l link, hint string, next *stream) {
	name := s.streamName(st)
	t := s.stuckTask(st)
	if cb := cmp.Or(st.gate, st.heldBy); st.gate != nil || cb != nil && t == nil {
		why, hint := s.explainCallback(cb, at)
		return link{cb.site, fmt.Sprintf("%s waits for the callback from %s, %s", name, s.line(cb.site, at), why), "callback queued here"}, hint, nil
	}
	if t == nil {
		return link{}, "", nil
	}
	l = link{t.site, fmt.Sprintf("%s waits at %s for %s", name, s.line(t.site, at), s.awaited(t)), name + " waits here"}
	if t.op == opWaitValue {
		l.text += ", which nothing writes"
		return l, fmt.Sprintf("write the value before %s, from another stream or the host", s.line(at, at)), nil
	}
	r := cmp.Or(t.record, s.heldRecord(t.signal))
	if r == nil {
		why, hint := s.explainSignal(t, at)
		l.text += ", " + why
		return l, hint, nil
	}
	l.text += fmt.Sprintf(", whose record at %s is queued on %s", s.line(r.site, at), s.streamName(r.stream))
	return l, "", r.stream
}

// stuckTask returns the first wait of st that cannot be passed yet, or nil.
func (s *System) stuckTask(st *stream) *task {
	for n := st.issued; n < st.queued; n++ {
		t := st.tasks.at(n)
		if n == st.admitted && st.heldBy != nil {
			break
		}
		if n == st.admitted || t.op.waits() && t.record != nil && !t.record.issued() && s.callbacks > 0 {
			return t
		}
	}
	return nil
}

// awaited names what a wait is for.
func (s *System) awaited(t *task) string {
	if t.op == opWaitValue {
		return "a value in " + s.regionName(t.src().region)
	}
	if s.handleKind(t.signal.handle) != "" {
		return s.signalName(t.signal)
	}
	if t.op == opWaitNotify {
		return "a destroyed notify"
	}
	return "a destroyed event"
}

// heldRecord returns a record that would set sig if its stream could move, or nil.
func (s *System) heldRecord(sig *signal) *record {
	for _, st := range s.held {
		for n := st.admitted; n < st.queued; n++ {
			if t := st.tasks.at(n); t.signal == sig && !t.op.waits() && t.record != nil {
				return t.record
			}
		}
	}
	return nil
}

func (s *System) explainSignal(t *task, at site.ID) (why, hint string) {
	sig, record := t.signal, "record_event"
	if t.op == opWaitNotify {
		record = "record_notify"
	}
	hint = fmt.Sprintf("call %s on another stream before %s", s.spell(at, record, s.argument(sig.handle, "..."), "..."), s.line(at, at))
	switch {
	case sig.lost.site != 0:
		return fmt.Sprintf("whose record at %s was lost, as the one before had not been waited for", s.line(sig.lost.site, at)),
			"wait between two records of a notify, or use two notifies"
	case sig.cleared.site != 0:
		return fmt.Sprintf("which nothing has recorded since it was reset at %s", s.line(sig.cleared.site, at)), hint
	}
	return "which nothing records", hint
}

func (s *System) explainCallback(cb *callback, at site.ID) (why, hint string) {
	loop := fmt.Sprintf("keep the subscribed thread in a loop on %s until the stream is done", s.callName(at, "process_report"))
	server := cb.stream.subscriber
	switch {
	case cb.running != nil:
		return "which has not returned", "do not wait for the stream inside its own callback"
	case server == nil:
		return "but no thread is subscribed any more", "synchronize the stream before unsubscribing"
	}
	t := s.sched.Find(int(server.id))
	if t == nil {
		return "but the subscribed thread has ended", loop
	}
	return fmt.Sprintf("which only %s can run, in %s", s.threadName(t), s.callName(at, "process_report")), loop
}
