package runtime_test

import (
	"math/rand/v2"
	"slices"
)

// The oracle is a second, naive account of what a program means. It builds the
// whole happens-before graph, compares every pair of nodes byte by byte, and
// shares no code with the checker.

// A cell is one byte of one buffer, or in a program with threads, a few bytes.
type cell struct{ buffer, offset int }

// A node is a host call or a queued task.
type node struct {
	line   int
	queued bool
	thread int // that does it itself, unless it is queued
	after  []*node
	awaits *latch // a wait whose record may come later in the program
	effect
}

// An effect is what a node does to memory: writes[i] is made from reads[i].
type effect struct {
	kind          effectKind
	reads, writes []cell
	value         byte
	frees         int // the buffer, if kind is frees
}

type effectKind int

const (
	nothing effectKind = iota
	copies
	fills
	adds
	observes
	frees
)

// A latch is a notify or a flag event, which these programs record once at most.
type latch struct{ record *node }

type oracle struct {
	nodes  []*node
	hosts  map[int]*node // the last call of each thread
	thread int           // that is making calls
	tails  map[int]*node // by stream
}

func (o *oracle) add(n *node, after ...*node) *node {
	for _, a := range after {
		if a != nil {
			n.after = append(n.after, a)
		}
	}
	o.nodes = append(o.nodes, n)
	return n
}

// call adds a host node that follows the given tasks.
func (o *oracle) call(line int, e effect, waitsFor ...*node) {
	o.hosts[o.thread] = o.add(&node{line: line, thread: o.thread, effect: e}, append(waitsFor, o.hosts[o.thread])...)
}

func (o *oracle) queue(line, stream int, e effect, waitsFor ...*node) *node {
	o.tails[stream] = o.add(&node{line: line, queued: true, effect: e}, append(waitsFor, o.hosts[o.thread], o.tails[stream])...)
	return o.tails[stream]
}

func (n *node) predecessors() []*node {
	if n.awaits != nil && n.awaits.record != nil {
		return append(slices.Clone(n.after), n.awaits.record)
	}
	return n.after
}

func (n *node) ancestors() map[*node]bool {
	seen := make(map[*node]bool)
	var visit func(*node)
	visit = func(m *node) {
		for _, p := range m.predecessors() {
			if !seen[p] {
				seen[p] = true
				visit(p)
			}
		}
	}
	visit(n)
	return seen
}

// schedule returns the nodes that can ever run, in a random legal order.
func (o *oracle) schedule(rng *rand.Rand) (order []*node) {
	done := make(map[*node]bool)
	for {
		var ready []*node
		for _, n := range o.nodes {
			blocked := slices.ContainsFunc(n.predecessors(), func(p *node) bool { return !done[p] })
			if !done[n] && !blocked && (n.awaits == nil || n.awaits.record != nil) {
				ready = append(ready, n)
			}
		}
		if len(ready) == 0 {
			return order
		}
		next := ready[rng.IntN(len(ready))]
		done[next], order = true, append(order, next)
	}
}

// stuck reports whether n waits for a record that is missing, or in a circle.
func stuck(n *node) bool {
	if n == nil {
		return false
	}
	all := n.ancestors()
	all[n] = true
	for m := range all {
		if m.awaits != nil && (m.awaits.record == nil || m.ancestors()[m]) {
			return true
		}
	}
	return false
}

func shareByte(a, b []cell) bool {
	return slices.ContainsFunc(a, func(c cell) bool { return slices.Contains(b, c) })
}

func (n *node) uses(buffer int) bool {
	return slices.ContainsFunc(slices.Concat(n.reads, n.writes), func(c cell) bool { return c.buffer == buffer })
}

// A pair is two lines, the earlier first.
type pair [2]int

// races returns the unordered conflicts among nodes that can run. Those between
// callbacks of one thread are no races, as they take turns, but are open to timing.
func (o *oracle) races(runnable []*node) (races map[pair]bool, open bool) {
	ancestors := make(map[*node]map[*node]bool)
	for _, n := range runnable {
		ancestors[n] = n.ancestors()
	}
	races = make(map[pair]bool)
	for _, a := range runnable {
		for _, b := range runnable {
			conflict := shareByte(a.writes, b.writes) || shareByte(a.writes, b.reads) || shareByte(a.reads, b.writes)
			if a.line < b.line && conflict && !ancestors[a][b] && !ancestors[b][a] {
				if open = true; a.queued || b.queued || a.thread != b.thread {
					races[pair{a.line, b.line}] = true
				}
			}
		}
	}
	return races, open
}

// earlyFrees returns each task that a later free of its buffer does not follow.
func (o *oracle) earlyFrees() map[pair]bool {
	early := make(map[pair]bool)
	for _, free := range o.nodes {
		if free.kind != frees {
			continue
		}
		before := free.ancestors()
		for _, task := range o.nodes {
			if task.queued && task.uses(free.frees) && !before[task] {
				early[pair{task.line, free.line}] = true
			}
		}
	}
	return early
}

// An outcome is what a run shows.
type outcome struct {
	seen  map[int][]byte // by line
	blank map[int]bool   // lines that use a byte that nothing wrote
}

func simulate(order []*node) outcome {
	out := outcome{make(map[int][]byte), make(map[int]bool)}
	memory, written := make(map[cell]byte), make(map[cell]bool)
	for _, n := range order {
		for i, to := range n.writes {
			switch n.kind {
			case copies:
				memory[to], written[to] = memory[n.reads[i]], written[n.reads[i]]
			case fills:
				memory[to], written[to] = n.value, true
			case adds:
				if !written[to] || !written[n.reads[i]] {
					out.blank[n.line] = true
				}
				memory[to], written[to] = memory[to]+memory[n.reads[i]], true
			}
		}
		if n.kind == observes {
			for _, from := range n.reads {
				out.seen[n.line] = append(out.seen[n.line], memory[from])
				if !written[from] {
					out.blank[n.line] = true
				}
			}
		}
	}
	return out
}
