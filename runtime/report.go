package runtime

import (
	"cmp"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// A subject is what a finding is about. Equal subjects are repeats.
type subject struct {
	kind      Kind
	at, other site.ID
	variant   int // a return code, or one of the constants below
	culprit
}

// A culprit keeps apart the findings that different callers raise through one
// wrapper's line, and would otherwise pass for repeats.
type culprit struct {
	block site.ID // where it was allocated
	call  string
}

func (r *region) culprit() culprit {
	if r == nil {
		return culprit{}
	}
	return culprit{block: r.block.root.site}
}

// Variants keep apart different findings of one kind on one line.
const (
	implicitDevice = iota + 1
	unalignedCopy
	pageableFill
	crossDeviceWait
	sumOnly
	otherThanDvpp
	pageableOperand
	plainReset
	mappedAddress
	partlyRegistered
	partialPage
	earlyRegister
	unregistered
	heldGIL
	liveStreams
	peerInUse
	behindCallback // a race that is only a warning
)

// lineSubject is a subject by its lines alone, whoever called them.
type lineSubject struct {
	kind      Kind
	at, other site.Frame
	variant   int
	culprit
}

// An entry is a distinct finding, whether or not it was kept.
type entry struct {
	finding *Finding // nil if it was ignored, or over the cap
	episode uint64
}

type findings struct {
	list      []*Finding
	bySubject map[subject]*entry
	byLines   map[lineSubject]*entry
	kept      map[Severity]int
	omitted   int
	// episode changes with each call and each task. One task that races on many
	// rows or with many streams counts once.
	episode uint64
}

const defaultMaxFindings = 100

// Findings returns the findings so far, in the order in which they first arose.
// Leaks are among them only after Close or a device reset.
func (s *System) Findings() []Finding {
	list := make([]Finding, len(s.findings.list))
	for i, f := range s.findings.list {
		list[i] = f.clone()
	}
	return list
}

func (f *Finding) clone() Finding {
	c := *f
	c.Callers, c.Related = slices.Clone(f.Callers), slices.Clone(f.Related)
	return c
}

// Omitted returns how many distinct findings Config.MaxFindings left out.
func (s *System) Omitted() int { return s.findings.omitted }

// report raises a finding, and returns it unless it is ignored or over the cap.
// Only a new one is worded, so a repeat costs one look-up.
func (s *System) report(about subject, word func(*Finding)) *Finding {
	fs := &s.findings
	stacks := about
	stacks.culprit = culprit{} // a loop over many blocks repeats one mistake
	e := fs.bySubject[stacks]
	if e == nil {
		e = s.firstFrom(about, word)
		fs.bySubject[stacks] = e
	}
	if e.finding != nil && e.episode != fs.episode {
		e.finding.Count++
	}
	e.episode = fs.episode
	return e.finding
}

// firstFrom handles a subject whose stacks are new. Its lines may not be.
func (s *System) firstFrom(about subject, word func(*Finding)) *entry {
	fs := &s.findings
	if fs.bySubject == nil {
		fs.bySubject, fs.byLines, fs.kept = make(map[subject]*entry), make(map[lineSubject]*entry), make(map[Severity]int)
	}
	paired := about.kind == KindRace || about.kind == KindFreeInFlight
	if s.ignored(about.kind, about.at) || paired && s.ignored(about.kind, about.other) {
		return new(entry)
	}
	lines := lineSubject{about.kind, s.sites.Frame(about.at), s.sites.Frame(about.other), about.variant, about.culprit}
	if e := fs.byLines[lines]; e != nil {
		return e
	}
	e := &entry{episode: fs.episode}
	fs.byLines[lines] = e
	severity := s.severity(about.kind)
	if about.kind == KindRace && about.variant == behindCallback {
		severity = SeverityWarning
	}
	if fs.kept[severity] >= cmp.Or(max(s.config.MaxFindings, 0), defaultMaxFindings) {
		fs.omitted++
		return e
	}
	fs.kept[severity]++
	e.finding = &Finding{Kind: about.kind, Severity: severity, Place: s.place(about.at, ""), Count: 1}
	if s.config.WarningsAsErrors {
		e.finding.Severity = SeverityError
	}
	word(e.finding)
	fs.list = append(fs.list, e.finding)
	if s.config.OnFinding != nil {
		s.config.OnFinding(e.finding.clone())
	}
	return e
}

func (s *System) ignored(kind Kind, at site.ID) bool {
	for ; at != 0 && s.caller().Ignored != nil; at = s.sites.Caller(at) {
		if s.caller().Ignored(string(kind), s.sites.Frame(at)) {
			return true
		}
	}
	return false
}

func (s *System) severity(kind Kind) Severity {
	known := slices.IndexFunc(explain.Kinds, func(k explain.Kind) bool { return k.Name == string(kind) })
	if known < 0 || kind == KindPortability && s.config.Strict {
		return SeverityError
	}
	return Severity(explain.Kinds[known].Severity)
}

func (s *System) place(at site.ID, role string) Place {
	p := Place{Frame: Frame(s.sites.Frame(at)), Role: role}
	for _, f := range s.sites.Stack(s.sites.Caller(at)) {
		p.Callers = append(p.Callers, Frame(f))
	}
	return p
}

// places returns the place of a site, or none if that is unknown.
func (s *System) places(at site.ID, role string) []Place {
	if at == 0 {
		return nil
	}
	return []Place{s.place(at, role)}
}

// history returns where a region, which may be nil, ended and where it was made.
func (s *System) history(r *region) (places []Place) {
	if r == nil {
		return nil
	}
	switch r.state {
	case freed:
		places = s.places(r.endedAt, r.ended()+" here")
	case lost:
		places = s.places(r.endedAt, "device reset here")
	}
	places = append(places, s.places(r.site, r.made()+" here")...)
	if root := r.block.root; root != r && root.site != r.site {
		places = append(places, s.places(root.site, root.maker.made()+" here")...)
	}
	return places
}

func (s *System) warnPortability(variant int, message, hint string) {
	s.report(subject{kind: KindPortability, at: s.here(), variant: variant}, func(f *Finding) {
		f.Role, f.Message, f.Hint = "called here", message, hint
	})
}
