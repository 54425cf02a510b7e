package runtime_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

// These programs use one notify or flag event again and again. Their oracle is a
// bit, with which it tries every order in which the streams could run.

const signalStreams = 3

type signalOp struct {
	does   string // "record", "wait", "reset" or "follow"
	stream int
	other  int // the stream whose earlier steps it follows, by an ordinary event
}

type signalProgram struct {
	notify bool
	ops    []signalOp
}

func randomSignalProgram(rng *rand.Rand) signalProgram {
	p := signalProgram{notify: rng.IntN(2) == 0}
	round := []string{"record", "wait", "reset"}
	if p.notify {
		round = round[:2]
	}
	last := 0
	for i := range 2 + rng.IntN(5) {
		op := signalOp{does: round[i%len(round)], stream: rng.IntN(signalStreams)}
		if rng.IntN(4) == 0 {
			op.does = round[rng.IntN(len(round))]
		}
		if op.stream != last && rng.IntN(2) == 0 {
			p.ops = append(p.ops, signalOp{"follow", op.stream, last})
		}
		p.ops, last = append(p.ops, op), op.stream
	}
	return p
}

// signalTruth is what all the orders of a program show.
type signalTruth struct {
	hangs, ends bool
	passedEarly map[pair]bool        // a record and a wait that may pass before it
	saw         map[int]map[int]bool // by wait, the last record before it
}

func (p signalProgram) canRun(i int, done uint, set bool) bool {
	op := p.ops[i]
	for j, earlier := range p.ops[:i] {
		if done&(1<<j) == 0 && (earlier.stream == op.stream || op.does == "follow" && earlier.stream == op.other) {
			return false
		}
	}
	return done&(1<<i) == 0 && (op.does != "wait" || set)
}

// explore goes on from a state in every way. setBy is the last record, or -1 while the bit is clear.
func (p signalProgram) explore(truth *signalTruth, done uint, setBy int) {
	moved := false
	for i, op := range p.ops {
		if !p.canRun(i, done, setBy >= 0) {
			continue
		}
		next := setBy
		switch moved = true; op.does {
		case "record":
			next = i
		case "reset":
			next = -1
		case "wait":
			if truth.saw[i] == nil {
				truth.saw[i] = make(map[int]bool)
			}
			truth.saw[i][setBy] = true
			for j := range p.ops {
				if done&(1<<j) == 0 {
					truth.passedEarly[pair{j, i}] = true
				}
			}
			if p.notify {
				next = -1
			}
		}
		p.explore(truth, done|1<<i, next)
	}
	if all := done == 1<<len(p.ops)-1; !moved {
		truth.ends, truth.hangs = truth.ends || all, truth.hangs || !all
	}
}

func (truth *signalTruth) varies() bool {
	for _, records := range truth.saw {
		if len(records) > 1 {
			return true
		}
	}
	return truth.hangs && truth.ends
}

// run has each record write a block of its own, and each wait read those of all
// records, so that the races show which records the checker takes a wait to follow.
func (p signalProgram) run(t *testing.T) (findings []runtime.Finding, hung bool) {
	r, line := bareRig(t, runtime.Config{MaxFindings: 1000}), 0
	wiring := bridge.Of(r.System).Wiring
	wiring.SetCaller(&bridge.Caller{Site: func() site.ID { return wiring.Sites().Intern(0, site.Frame{File: "random.py", Line: line}) }})
	streams := []runtime.Stream{must(r.CreateStream()), must(r.CreateStream()), must(r.CreateStream())}
	notify, flag, plain := must(r.CreateNotify()), must(r.CreateEventWithFlags(runtime.EventSync)), must(r.CreateEvent())
	var blocks []runtime.Ptr
	for range p.ops {
		blocks = append(blocks, r.filled(size))
	}
	for i, op := range p.ops {
		s := streams[op.stream]
		switch line = i; {
		case op.does == "follow":
			r.ok(errors.Join(r.RecordEvent(plain, streams[op.other]), r.StreamWaitEvent(s, plain)))
		case op.does == "reset":
			r.ok(r.ResetEvent(flag, s))
		case op.does == "record" && p.notify:
			r.ok(errors.Join(r.MemsetAsync(blocks[i], size, 1, size, s), r.RecordNotify(notify, s)))
		case op.does == "record":
			r.ok(errors.Join(r.MemsetAsync(blocks[i], size, 1, size, s), r.RecordEvent(flag, s)))
		case p.notify:
			r.ok(r.WaitNotify(notify, s, 0))
		default:
			r.ok(r.StreamWaitEvent(s, flag))
		}
		for j := range p.ops {
			if op.does == "wait" && p.ops[j].does == "record" {
				r.ok(r.CopyAsync(blocks[i], blocks[j], size, s))
			}
		}
	}
	hung = errors.Is(r.SynchronizeDevice(), runtime.ErrDeadlock)
	return r.Findings(), hung
}

func TestSignalsAgreeWithEveryOrder(t *testing.T) {
	counts := make(map[string]int)
	for seed := range uint64(3000) {
		p := randomSignalProgram(rand.New(rand.NewPCG(seed, 3)))
		truth := signalTruth{passedEarly: make(map[pair]bool), saw: make(map[int]map[int]bool)}
		p.explore(&truth, 0, -1)
		findings, hung := p.run(t)
		fail := func(why string) { t.Fatalf("seed %d: %s\n%+v\n%v", seed, why, p, findings) }
		warned := slices.ContainsFunc(findings, func(f runtime.Finding) bool { return f.Kind == runtime.KindSignalRace })
		counts[fmt.Sprint("warned ", warned, ", hung ", hung)]++
		switch {
		case hung && !truth.hangs:
			fail("a deadlock that no order has")
		case warned && !hung && !truth.varies():
			fail("a signal-race, though every order gives the same")
		case warned || hung:
			continue
		case truth.hangs:
			fail("nothing is said of an order that hangs")
		}
		for early := range truth.passedEarly {
			record, wait := early[0], early[1]
			// A later read on the wait's chain stands for this one, so any race with the record will do.
			if p.ops[record].does == "record" && !slices.ContainsFunc(findings, func(f runtime.Finding) bool {
				return f.Kind == runtime.KindRace && (f.Line == record || f.Related[0].Line == record)
			}) && !p.followsWait(record, wait) {
				fail(fmt.Sprintf("the wait %d is taken to follow the record %d", wait, record))
			}
		}
	}
	if counts["warned true, hung false"] < 300 || counts["warned false, hung false"] < 300 {
		t.Errorf("one verdict is tested too little: %v", counts)
	}
	t.Log(counts)
}

// followsWait reports whether a record never runs before a wait has passed.
func (p signalProgram) followsWait(record, wait int) bool {
	var reaches func(done uint, set bool) bool
	reaches = func(done uint, set bool) bool {
		for i, op := range p.ops {
			next := op.does == "record" || set && op.does != "reset" && (op.does != "wait" || !p.notify)
			if i != wait && p.canRun(i, done, set) && (i == record || reaches(done|1<<i, next)) {
				return true
			}
		}
		return false
	}
	return !reaches(0, false)
}
