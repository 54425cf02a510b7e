package runtime

import (
	"fmt"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// This file words leaks, and work that is left queued at exit.

func (s *System) wordLeak(f *Finding, l *leak, reset site.ID) {
	what, is, name := english.Count(l.count, l.noun), "are", ""
	if l.count == 1 {
		what, is = english.Article(l.noun), "is"
		if l.first >= firstHandle { // a smaller number is in many variables by chance
			name = s.variable(l.first)
		}
	}
	switch {
	case l.bytes > 0 && l.count > 1:
		what += ", " + english.Size(l.bytes) + " in all,"
	case l.bytes > 0:
		what += " of " + english.Size(l.bytes)
	}
	if name != "" {
		what = fmt.Sprintf("`%s`, %s,", name, what)
	}
	when, before := "at exit", "when it is no longer needed"
	if reset != 0 {
		when, before = "when the device is reset", "before "+s.line(reset, l.site)
	}
	f.Role, f.Count, f.Related = "created here", l.count, s.places(reset, "device reset here")
	if l.bytes > 0 {
		f.Role = "allocated here"
	}
	f.Message = fmt.Sprintf("%s %s left %s", what, is, when)
	switch {
	case name != "":
		f.Hint = fmt.Sprintf("call %s %s", s.spell(l.site, l.undo, name), before)
	case l.count == 1:
		f.Hint = fmt.Sprintf("call %s on it %s", s.callName(l.site, l.undo), before)
	default:
		f.Hint = fmt.Sprintf("call %s on each %s", s.callName(l.site, l.undo), before)
	}
}

func (s *System) wordUnfinished(f *Finding, l *leak, st *stream) {
	f.Role, f.Count = "queued here", l.count
	what := english.Article(l.noun) + " is"
	if l.count > 1 {
		what = english.Count(l.count, l.noun) + " are"
	}
	f.Message = fmt.Sprintf("%s still queued on %s at exit, and may never run", what, s.streamName(st))
	f.Hint = fmt.Sprintf("call %s before the end", s.spell(l.site, "synchronize_stream", s.streamArgument(st, l.site)))
	if !st.isDefault && s.variable(uint64(st.handle)) == "" {
		f.Hint = fmt.Sprintf("call %s on that stream before the end", s.callName(l.site, "synchronize_stream"))
	}
	if cb := s.strandedCallback(st); cb != nil {
		f.Hint = strings.TrimSuffix(f.Hint, "the end") + s.strandedAdvice(cb, l.site)
	}
}
