package runtime_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/sched"
	"github.com/aclsh/aclsh/internal/machine/vclock"
	"github.com/aclsh/aclsh/runtime"
)

// A threadedProgram makes the calls of a program on several threads, each with a
// clock of its own. They take their steps in a fixed order, by a baton that the
// checker cannot see, as if lucky sleeps kept them apart. Only the thread that
// runs callbacks goes at its own pace.
type threadedProgram struct {
	*program
	sched   *sched.Scheduler
	context runtime.Context
	noise   *rand.Rand // of sleeps and busy work; nil for none

	live    []*scriptThread // the main thread first
	ended   []*scriptThread
	started int
	shared  [4]sharedValue // two flags, a list and a lock

	server    runtime.Thread
	callbacks []queuedCallback
	lent      map[int]bool // the buffers that callbacks use
}

type scriptThread struct {
	number int
	handle runtime.Thread
	job    func() // its next step
	stop   bool
}

// A sharedValue is something that one thread stores and another loads.
type sharedValue struct {
	stamp  *vclock.Knowledge
	stores []*node
}

type queuedCallback struct{ reached, runs *node }

const serverThread = -1

func newThreadedProgram(t *testing.T, seed uint64, noise *rand.Rand, config runtime.Config) *threadedProgram {
	const unit = 16 // a larger access than any flag
	p := &threadedProgram{program: newProgram(t, seed, unit, config), noise: noise, live: []*scriptThread{{}}, lent: make(map[int]bool)}
	p.sched, p.context, p.served = bridge.Of(p.System).Wiring.Scheduler(), must(p.CurrentContext()), make(map[int]bool)
	p.sched.SeparateClocks()
	return p
}

func (p *threadedProgram) until(ready func() bool) error {
	return p.sched.Wait(sched.Wait{What: "the baton", Ready: ready})
}

// on takes one step on a thread, while the others wait.
func (p *threadedProgram) on(t *scriptThread, step func()) {
	p.thread = t.number
	job := func() {
		if p.noise != nil && p.noise.IntN(3) == 0 {
			p.ok(p.Sleep(time.Duration(p.noise.IntN(3)) * time.Millisecond))
			for range p.noise.IntN(4) {
				p.ok(p.sched.Yield())
			}
		}
		step()
	}
	if t == p.live[0] {
		job()
		return
	}
	t.job = job
	p.ok(p.until(func() bool { return t.job == nil }))
}

func (p *threadedProgram) spawn(body func()) runtime.Thread {
	return runtime.Thread(p.sched.Spawn("worker", func() {
		p.ok(p.SetContext(p.context))
		body()
	}).ID)
}

func (p *threadedProgram) start(int) {
	p.started++
	t := &scriptThread{number: p.started}
	p.step("start t%d", t.number)
	t.handle = p.spawn(func() {
		for p.until(func() bool { return t.job != nil || t.stop }) == nil && !t.stop {
			t.job()
			t.job = nil
		}
	})
	p.hosts[t.number], p.live = p.hosts[p.thread], append(p.live, t)
}

// end lets a thread return, which tells no other of anything.
func (p *threadedProgram) end(t *scriptThread) {
	p.step("t%d ends", t.number)
	t.stop = true
	p.ok(p.until(func() bool { return p.sched.Find(int(t.handle)) == nil }))
	p.live, p.ended = slices.DeleteFunc(p.live, func(other *scriptThread) bool { return other == t }), append(p.ended, t)
}

func (p *threadedProgram) join(int) {
	if len(p.ended) > 0 {
		t := p.ended[p.rng.IntN(len(p.ended))]
		p.step("join t%d", t.number)
		p.ok(p.Join(t.handle))
		p.call(p.line, effect{}, p.hosts[t.number])
	}
}

func (p *threadedProgram) publish(i int) {
	v := &p.shared[i]
	p.step("store to v%d", i)
	if gathers := i >= 2; gathers {
		v.stamp, v.stores = p.sched.PublishOnto(v.stamp), append(v.stores, p.hosts[p.thread])
	} else {
		v.stamp, v.stores = p.sched.Publish(), []*node{p.hosts[p.thread]}
	}
}

func (p *threadedProgram) observe(i int) {
	v := &p.shared[i]
	p.step("load v%d", i)
	p.sched.Observe(v.stamp)
	p.call(p.line, effect{}, slices.Clone(v.stores)...)
}

func (p *threadedProgram) talk(int) {
	if i := p.rng.IntN(3); p.rng.IntN(2) == 0 {
		p.publish(i)
	} else {
		p.observe(i)
	}
}

// locked does some work under the lock, and most often waits for it there too.
func (p *threadedProgram) locked(stream int) {
	const lock = 3
	p.observe(lock)
	p.work(stream)
	if p.rng.IntN(4) > 0 {
		p.synchronize(stream)
	}
	p.publish(lock)
}

func (p *threadedProgram) callback(stream int) {
	if !p.served[stream] {
		p.ok(p.Subscribe(p.server, p.streams[stream]))
		p.served[stream] = true
	}
	b, n := p.buffers[p.rng.IntN(4)], 1+p.rng.IntN(3)
	ptr, touched := p.part(b, n, n, 1)
	blocks, e := p.rng.IntN(2) == 0, effect{}
	switch p.rng.IntN(3) {
	case 0:
		e = effect{kind: observes, reads: touched}
	case 1:
		e = effect{kind: fills, value: byte(p.line), writes: touched}
	}
	p.step("s%d: callback (blocks: %t) reads %v, writes %v", stream, blocks, e.reads, e.writes)
	line := p.line
	p.lent[b.id] = true
	p.ok(p.LaunchCallback(func() error {
		if p.callbackLine = line; e.kind == observes {
			p.seen[line] = p.load(ptr, n)
		} else if e.kind == fills {
			p.store(ptr, e.value, n)
		}
		p.callbackLine = 0
		return nil
	}, blocks, p.streams[stream]))
	reached := p.queue(line, stream, effect{})
	runs := p.add(&node{line: line, thread: serverThread, effect: e}, reached, p.hosts[serverThread])
	if p.callbacks = append(p.callbacks, queuedCallback{reached, runs}); blocks {
		p.tails[stream] = runs
	}
	p.orderCallbacks()
}

// orderCallbacks has the one server run callbacks in the order in which they are reached.
func (p *threadedProgram) orderCallbacks() {
	for _, later := range p.callbacks {
		before := later.reached.ancestors()
		for _, earlier := range p.callbacks {
			if earlier != later && before[earlier.reached] && !slices.Contains(later.runs.after, earlier.runs) {
				later.runs.after = append(later.runs.after, earlier.runs)
			}
		}
	}
}

func (p *threadedProgram) work(stream int) {
	steps := []func(int){p.copy, p.copy, p.fill, p.reduce, p.kernel, p.hostAccess, p.hostAccess}
	steps[p.rng.IntN(len(steps))](stream)
}

func (p *threadedProgram) freeUnlessLent(stream int) {
	if len(p.lent) == 0 {
		p.free(stream)
	}
}

func (p *threadedProgram) run() {
	serving := true
	order := []func(int){p.event, p.event, p.signal, p.synchronize, p.synchronize, p.talk, p.talk, p.talk, p.talk, p.locked, p.locked, p.join, p.start}
	if p.rng.IntN(2) == 0 {
		order, p.hosts[serverThread] = append(order, p.callback, p.callback, p.callback), p.hosts[0]
		p.server = p.spawn(func() {
			for {
				stopping := !serving
				if err := p.ProcessReport(time.Second); stopping && err != nil || errors.Is(err, runtime.ErrClosed) {
					return
				}
			}
		})
	}
	p.start(0)
	care := 0.6 + 0.35*p.rng.Float64()
	for range 5 + p.rng.IntN(45) {
		t, stream := p.live[p.rng.IntN(len(p.live))], p.rng.IntN(len(p.streams))
		step := p.work
		switch {
		case t.number > 0 && p.rng.IntN(12) == 0:
			p.end(t)
			continue
		case p.rng.IntN(80) == 0:
			step = p.freeUnlessLent
		case p.rng.Float64() < care:
			step = order[p.rng.IntN(len(order))]
		}
		p.on(t, func() { step(stream) })
	}
	p.thread = 0
	for _, half := range p.halfDone {
		half(p.rng.IntN(len(p.streams)))
	}
	p.orderCallbacks()
	p.synchronizeAll()
	serving = false
	p.ok(p.Join(p.server))
	p.findings = errorsOf(p.Findings())
	p.ok(p.Close())
}

// verdict returns the kinds of the errors. Which pairs of a tangle of races are
// named may depend on when a callback runs.
func (p *threadedProgram) verdict() map[runtime.Kind]bool {
	kinds := make(map[runtime.Kind]bool)
	for _, f := range p.findings {
		kinds[f.Kind] = true
	}
	delete(kinds, runtime.KindUninitialized) // judge tests that, where the order of writes is not open
	return kinds
}

func TestThreadsAgreeWithOracle(t *testing.T) {
	const programs = 1500
	clean := 0
	for seed := range uint64(programs) {
		quiet := newThreadedProgram(t, seed, nil, runtime.Config{})
		quiet.run()
		config := runtime.Config{Seed: seed % 2 * seed}
		if seed%4 == 0 {
			config.Backend = eager()
		}
		noisy := newThreadedProgram(t, seed, rand.New(rand.NewPCG(seed, 2)), config)
		noisy.run()
		if quiet.judge() {
			clean++
		}
		noisy.judge()
		if !maps.Equal(quiet.verdict(), noisy.verdict()) {
			quiet.failf("seed %d: found %v, but with sleeps and busy work %v", seed, quiet.findings, noisy.findings)
		}
	}
	if clean < programs/5 || clean > programs*4/5 {
		t.Errorf("%d of %d programs were clean, which tests one verdict too little", clean, programs)
	}
	t.Logf("%d of %d programs were clean", clean, programs)
}
