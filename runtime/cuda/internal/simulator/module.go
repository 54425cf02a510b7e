package simulator

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A module is parsed PTX.
type module struct {
	functions map[string]*function
	params    int
	table     []byte // the one global array that a module may have
	tableName string
}

// A function keeps every operand, constants included, in a numbered slot.
type function struct {
	code    []instruction
	labels  map[string]int
	slots   map[string]int
	initial []uint64
}

type instruction struct {
	guard    int // the slot of a predicate, or -1
	name     string
	operands []int  // slots; an address takes two, its base and its offset
	symbol   string // a label or a function
	size     int    // of a load or a store
	compute  operation
}

var (
	heading = regexp.MustCompile(`^\.(?:func \(.*?\)|visible \.entry) (\w+)\((.*)\)`)
	global  = regexp.MustCompile(`^\.global .* (\w+)\[\d+\] = \{(.*)\};$`)
	token   = regexp.MustCompile(`-?[%\w.]+`)
)

func parse(text string) (*module, error) {
	m := &module{functions: map[string]*function{}}
	var f *function
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case heading.MatchString(line):
			parts := heading.FindStringSubmatch(line)
			f = &function{labels: map[string]int{}, slots: map[string]int{}}
			m.functions[parts[1]], m.params = f, strings.Count(parts[2], ".param")
		case global.MatchString(line):
			parts := global.FindStringSubmatch(line)
			m.tableName = parts[1]
			for _, word := range token.FindAllString(parts[2], -1) {
				m.table = binary.LittleEndian.AppendUint64(m.table, constant(word))
			}
		case strings.HasSuffix(line, ":"):
			f.labels[strings.TrimSuffix(line, ":")] = len(f.code)
		case strings.HasSuffix(line, ";") && line[0] != '.':
			if err := f.add(line); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

// constant returns the value of a literal, and a pattern for an unwritten register.
func constant(word string) uint64 {
	if v, err := strconv.ParseInt(word, 10, 64); err == nil {
		return uint64(v)
	}
	if v, err := strconv.ParseUint(strings.Replace(word, "0d", "0x", 1), 0, 64); err == nil {
		return v
	}
	return 0xA5A5_A5A5_A5A5_A5A5
}

func (f *function) slot(word string) int {
	if _, ok := f.slots[word]; !ok {
		f.slots[word] = len(f.initial)
		f.initial = append(f.initial, constant(word))
	}
	return f.slots[word]
}

func (f *function) add(line string) error {
	in, words := instruction{guard: -1}, token.FindAllString(line, -1)
	if line[0] == '@' {
		in.guard, words = f.slot(words[0]), words[1:]
	}
	parts := strings.Split(words[0], ".")
	in.name = parts[0]
	for _, word := range words[1:] {
		in.operands = append(in.operands, f.slot(word))
	}
	switch {
	case in.name == "bra":
		in.symbol = words[1]
	case in.name == "call":
		in.symbol = words[2]
	case in.name == "ret" || in.name == "bar":
	case words[0] == "ld.param.u64":
		in.name, in.compute = "mov", operationFor([]string{"mov", "u64"})
	case in.name == "ld" || in.name == "st":
		in.size = typeNamed(parts[len(parts)-1]).bits / 8
	case in.name == "red":
		in.size, in.compute = 8, operationFor(parts[2:])
	default:
		if in.compute = operationFor(parts); in.compute == nil {
			return fmt.Errorf("unknown instruction: %s", line)
		}
	}
	f.code = append(f.code, in)
	return nil
}

// A grid is one launch under way.
type grid struct {
	*module
	machine *Machine
	pause   func()
	steps   int
}

// run runs each thread to its end, or a barrier, in turn. It goes from the last to the first,
// so that nothing can rely on the order that the CPU has.
func (m *module) run(machine *Machine, blocks, threads int, args []uint64, pause func()) {
	g := &grid{module: m, machine: machine, pause: pause}
	if m.table != nil {
		machine.blocks[addressOf(m.table)] = m.table
		defer delete(machine.blocks, addressOf(m.table))
	}
	f := m.functions["main"]
	block, thread, count := f.slot("%ctaid.x"), f.slot("%tid.x"), f.slot("%nctaid.x")
	initial := slices.Clone(f.initial)
	for i, arg := range args {
		initial[f.slots[fmt.Sprint("param", i)]] = arg
	}
	slots, resume := make([][]uint64, threads), make([]int, threads)
	for b := blocks - 1; b >= 0 && machine.broken == 0; b-- {
		for t := range slots {
			slots[t], resume[t] = append(slots[t][:0], initial...), 0
			slots[t][block], slots[t][thread], slots[t][count] = uint64(b), uint64(t), uint64(blocks)
		}
		for resume[0] != ended {
			for t := threads - 1; t >= 0; t-- {
				resume[t] = g.execute(f, slots[t], resume[t])
			}
		}
	}
}

const ended = -1

// execute runs from pc, and returns where to resume after a barrier, or ended.
func (g *grid) execute(f *function, slots []uint64, pc int) int {
	for ; g.machine.broken == 0; pc++ {
		if g.steps++; g.steps%(1<<16) == 0 {
			g.pause()
		}
		in := &f.code[pc]
		if in.guard >= 0 && slots[in.guard] == 0 {
			continue
		}
		switch in.name {
		case "ret":
			return ended
		case "bar":
			return pc + 1
		case "bra":
			pc = f.labels[in.symbol] - 1
		case "call":
			slots[in.operands[0]] = g.call(g.functions[in.symbol], slots[in.operands[2]], slots[in.operands[3]])
		case "ld", "st", "red":
			g.access(in, slots)
		default:
			var inputs [4]uint64
			for i, slot := range in.operands[1:] {
				inputs[i] = slots[slot]
			}
			slots[in.operands[0]] = in.compute(inputs[0], inputs[1], inputs[2], inputs[3])
		}
	}
	return ended
}

func (g *grid) call(f *function, x, y uint64) uint64 {
	xSlot, ySlot, table := f.slot("%x"), f.slot("%y"), f.slot(g.tableName)
	slots := slices.Clone(f.initial)
	slots[xSlot], slots[ySlot], slots[table] = x, y, uint64(addressOf(g.table))
	g.execute(f, slots, 0)
	return slots[f.slots["%result"]]
}

func (g *grid) access(in *instruction, slots []uint64) {
	values, place := in.operands[2:], in.operands[:2]
	if in.name == "ld" {
		values, place = in.operands[:len(values)], in.operands[len(values):]
	}
	address, size := uintptr(slots[place[0]]+slots[place[1]]), uintptr(in.size*len(values))
	if address%size != 0 {
		g.machine.broken = illegalAddress
	}
	// A GPU's blocks are whole pages, so an aligned word is safe if any of it is.
	data := g.machine.reach(address, size)
	if data == nil && in.name == "ld" && size == 4 {
		data = make([]byte, 4)
		found := 0
		for i := range size {
			found += copy(data[i:], g.machine.reach(address+i, 1))
		}
		data = data[:min(found, 1)*4]
	}
	if len(data) == 0 {
		g.machine.broken = illegalAddress
		return
	}
	for i, slot := range values {
		var word [8]byte
		element := data[i*in.size:][:in.size]
		copy(word[:], element)
		value := binary.LittleEndian.Uint64(word[:])
		switch in.name {
		case "ld":
			slots[slot] = value
			continue
		case "red":
			value = in.compute(value, slots[slot], 0, 0)
		default:
			value = slots[slot]
		}
		binary.LittleEndian.PutUint64(word[:], value)
		copy(element, word[:])
	}
}
