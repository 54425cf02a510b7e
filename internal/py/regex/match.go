package regex

import "slices"

// Run looks in s from the byte offset start, and returns nil if there is no
// match. It calls tick now and then, and gives up if that fails.
func (p *Program) Run(s string, start int, mode Mode, tick func() error) (*Result, error) {
	lastGroup := 2 * len(p.Groups)
	m := matcher{Program: p, s: s, tick: tick, registers: slices.Repeat([]int{-1}, lastGroup+1+2*p.loops), lastGroup: lastGroup}
	acceptable := func(end int) bool { return (mode != FullMatch || end == len(s)) && (mode != SearchOn || end > start) }
	for pos := start; m.err == nil; {
		if end, ok := m.run(0, pos, acceptable); ok && m.err == nil {
			m.registers[0], m.registers[1] = pos, end
			return &Result{m.registers[:lastGroup], m.registers[lastGroup]}, nil
		}
		if pos == len(s) || mode == Match || mode == FullMatch {
			break
		}
		pos += p.alphabet.Offset(s[pos:], 1)
	}
	return nil, m.err
}

type matcher struct {
	*Program
	s string
	// registers hold the groups' offsets, then the last group to close, then
	// for each loop its turns and where the latest optional one began.
	registers []int
	lastGroup int
	trail     []undo
	tick      func() error
	err       error
}

// An undo is a step back: a register to restore, or else a choice to retry.
type undo struct {
	pc, pos int // for a register, its complement and its old value
	floor   int // the choice can also be retried at each earlier character down to here
}

func (m *matcher) set(register, value int) {
	m.trail = append(m.trail, undo{pc: ^register, pos: m.registers[register]})
	m.registers[register] = value
}

func (m *matcher) offer(pc, pos int) { m.trail = append(m.trail, undo{pc, pos, pos}) }

// backtrack returns the latest choice above base that is still open.
func (m *matcher) backtrack(base int) (pc, pos int, ok bool) {
	for len(m.trail) > base {
		u := m.trail[len(m.trail)-1]
		m.trail = m.trail[:len(m.trail)-1]
		if u.pc < 0 {
			m.registers[^u.pc] = u.pos
			continue
		}
		if u.pos > u.floor {
			_, size := m.alphabet.Last(m.s[:u.pos])
			m.trail = append(m.trail, undo{u.pc, u.pos - size, u.floor})
		}
		return u.pc, u.pos, true
	}
	return 0, 0, false
}

// run executes from pc to an opSucceed at an acceptable position.
func (m *matcher) run(pc, pos int, acceptable func(end int) bool) (end int, ok bool) {
	base := len(m.trail)
	for m.err == nil {
		in := &m.code[pc]
		if in.op == opSucceed && acceptable(pos) {
			// The choices are settled, but the caller may yet undo the registers.
			kept := slices.DeleteFunc(m.trail[base:], func(u undo) bool { return u.pc >= 0 })
			m.trail = m.trail[:base+len(kept)]
			return pos, true
		}
		if pc, pos, ok = m.step(in, pc, pos); !ok {
			m.poll()
			if pc, pos, ok = m.backtrack(base); !ok {
				break
			}
		}
	}
	return 0, false
}

func (m *matcher) poll() {
	if m.err == nil {
		m.err = m.tick()
	}
}

func (m *matcher) step(in *instr, pc, pos int) (nextPC, nextPos int, ok bool) {
	turns := m.lastGroup + 1 + 2*in.n // for the instructions of a loop
	switch in.op {
	case opChar:
		pos, n := m.scan(in.test, pos, 1)
		return pc + 1, pos, n == 1
	case opRun:
		floor, n := m.scan(in.test, pos, in.min)
		if n == in.min {
			end, _ := m.scan(in.test, floor, in.max-n)
			m.trail = append(m.trail, undo{pc + 1, end, floor})
		}
		return 0, 0, false // backtracking takes the longest run first
	case opAssert:
		return pc + 1, pos, in.at(m.s, pos)
	case opSplit:
		m.offer(pc+in.jump, pos)
	case opJump:
		return pc + in.jump, pos, true
	case opSave:
		if m.set(in.n, pos); in.n%2 == 1 {
			m.set(m.lastGroup, in.n/2)
		}
	case opBackref:
		pos, ok = m.repeatGroup(in, pos)
		return pc + 1, pos, ok
	case opIfGroup:
		if m.registers[2*in.n+1] < 0 {
			return pc + in.jump, pos, true
		}
	case opLook:
		return pc + in.jump, pos, m.look(pc+1, pos, in.min) != in.invert
	case opAtomic:
		pos, ok = m.run(pc+1, pos, anywhere)
		return pc + in.jump, pos, ok
	case opLoopStart:
		m.set(turns, 0)
		m.set(turns+1, -1)
	case opLoop:
		return m.loop(in, turns, pc, pos), pos, true
	case opTurn:
		if m.registers[turns] >= in.min {
			m.set(turns+1, pos)
		}
		m.set(turns, m.registers[turns]+1)
		m.poll()
	case opSucceed:
		return 0, 0, false
	}
	return pc + 1, pos, true
}

func anywhere(int) bool { return true }

// scan passes over up to limit characters that test accepts.
func (m *matcher) scan(test func(rune) bool, pos, limit int) (end, n int) {
	for ; n < limit && pos < len(m.s); n++ {
		r, size := m.alphabet.First(m.s[pos:])
		if n%256 == 255 {
			m.poll()
		}
		if !test(r) || m.err != nil {
			break
		}
		pos += size
	}
	return pos, n
}

// loop chooses between another turn and the way out. A turn that matched nothing is the last.
func (m *matcher) loop(in *instr, turns, pc, pos int) int {
	again, out := pc+1, pc+in.jump
	switch {
	case m.registers[turns] < in.min:
		return again
	case m.registers[turns] >= in.max || m.registers[turns+1] == pos:
		return out
	case in.invert:
		m.offer(again, pos)
		return out
	}
	m.offer(out, pos)
	return again
}

func (m *matcher) look(pc, pos, back int) bool {
	for range back {
		if pos == 0 {
			return false
		}
		_, size := m.alphabet.Last(m.s[:pos])
		pos -= size
	}
	_, ok := m.run(pc, pos, anywhere)
	return ok
}

func (m *matcher) repeatGroup(in *instr, pos int) (end int, ok bool) {
	from, to := m.registers[2*in.n], m.registers[2*in.n+1]
	if from < 0 || to < from {
		return 0, false
	}
	for _, want := range m.alphabet.Chars(m.s[from:to]) {
		var n int
		if pos, n = m.scan(func(r rune) bool { return in.same(r, want) }, pos, 1); n == 0 {
			return 0, false
		}
	}
	return pos, true
}
