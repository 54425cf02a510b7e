package trace

import (
	"cmp"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/timeline"
)

const (
	maxReplays = 16 // each one schedules the whole recording
	maxAdvice  = 6
	// Advice must save one part in this many of the run.
	worthwhile = 200
)

// Advice is a change to one line, and what the model says it would save.
type Advice struct {
	Rule         string
	Line         Line
	Problem, Fix string
	Saves, Of    time.Duration
	Steps        []timeline.ID // those of the line that the change is for
}

// A suspect is the steps of one line that one rule matched.
type suspect struct {
	rule  *rule
	line  Line
	steps []timeline.ID
	bytes int64
	stake time.Duration // a rough saving, to choose what to replay
}

// Advise returns the changes that would save the most time, best first. It
// finds each saving by replaying the recording with that change, so a slow task
// that hides behind another gets no advice.
func (t Trace) Advise() []Advice {
	suspects := t.suspects()
	if len(suspects) == 0 {
		return nil
	}
	slices.SortStableFunc(suspects, func(a, b *suspect) int { return cmp.Compare(b.stake, a.stake) })
	total := t.Replay(nil)
	var advice []Advice
	for _, s := range suspects[:min(len(suspects), maxReplays)] {
		if saves := total - t.replay(s); saves > total/worthwhile {
			advice = append(advice, Advice{s.rule.name, s.line, s.rule.problem(t, s), s.rule.fix, saves, total, s.steps})
		}
	}
	slices.SortStableFunc(advice, func(a, b Advice) int { return cmp.Compare(b.Saves, a.Saves) })
	return advice[:min(len(advice), maxAdvice)]
}

func (t Trace) suspects() []*suspect {
	type key struct {
		rule *rule
		line Line
	}
	index := map[key]*suspect{}
	var all []*suspect
	rules, at := rules(), cursor{Recording: t.Recording}
	for id := range t.Steps {
		at.advance(id)
		for _, r := range rules {
			stake := r.stake(&at)
			if stake <= 0 {
				continue
			}
			k := key{r, t.line(at.step.Site)}
			s := index[k]
			if s == nil {
				s = &suspect{rule: r, line: k.line}
				index[k], all = s, append(all, s)
			}
			s.steps = append(s.steps, at.id)
			s.bytes += at.step.Bytes
			s.stake += stake
		}
	}
	return slices.DeleteFunc(all, func(s *suspect) bool { return len(s.steps) < s.rule.minSteps })
}

// replay returns when the run would end with the suspect's fix.
func (t Trace) replay(s *suspect) time.Duration {
	at, rest := cursor{Recording: t.Recording}, s.steps
	var owed time.Duration
	return t.Replay(func(id timeline.ID, plan *timeline.Plan) {
		at.advance(id)
		if len(rest) > 0 && rest[0] == id {
			gap := plan.Gap
			s.rule.change(&at, len(rest) == len(s.steps), plan)
			owed += gap - plan.Gap
			rest = rest[1:]
		}
		// The host's own work can move but not vanish: it is done before the next wait.
		if callClass(at.step) == classWait || id == t.Last() {
			plan.Gap, owed = plan.Gap+owed, 0
		}
	})
}

// A cursor is a step together with what came before it.
type cursor struct {
	*timeline.Recording
	id       timeline.ID
	step     *timeline.Step
	returned time.Duration         // when the call before it returned
	busyTill time.Duration         // when the last earlier task ends
	queuedOn int32                 // the stream of the latest work queued since a Sync
	awaited  map[int32]timeline.ID // by stream, the last task that an earlier Sync waited for
}

func (c *cursor) advance(id timeline.ID) {
	if s := c.step; s != nil {
		c.returned = s.Returned
		if isWork(s) {
			c.busyTill, c.queuedOn = max(c.busyTill, s.End), s.Stream
		} else if s.Kind == timeline.Sync {
			c.queuedOn = 0
			c.noteAwaited(s)
		}
	}
	c.id, c.step = id, c.Step(id)
}

func (c *cursor) noteAwaited(sync *timeline.Step) {
	if c.awaited == nil {
		c.awaited = map[int32]timeline.ID{}
	}
	for _, id := range c.Awaits(sync) {
		stream := c.Step(id).Stream
		c.awaited[stream] = max(c.awaited[stream], id)
	}
}

// next returns the step after this one, or nil.
func (c *cursor) next() *timeline.Step {
	if c.id == c.Last() {
		return nil
	}
	return c.Step(c.id + 1)
}
