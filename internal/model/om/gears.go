package om

import (
	"slices"
	"strings"
)

// A GearKind says which dimensions a model's gears decide. Its value is the one in the file.
type GearKind int

// The kinds of gear.
const (
	NoGears GearKind = iota
	BatchGears
	SizeGears
	DimsGears
)

func (k GearKind) String() string {
	return [...]string{"none", "batch size", "image size", "dims"}[k]
}

// Gears are the few shapes for which a model was compiled.
type Gears struct {
	Kind GearKind
	List []Gear
	// Order lists the inputs, by index, in the order in which DimsGears fill in their dims.
	Order []int
}

// A Gear is one of those shapes.
type Gear struct {
	Values  []int64   // what the program writes to GearInput
	Outputs [][]int64 // the dims of each output
}

// Find returns the index of the gear with these values, or -1.
func (g *Gears) Find(values []int64) int {
	return slices.IndexFunc(g.List, func(gear Gear) bool { return slices.Equal(gear.Values, values) })
}

// String lists the gears as atc's flags spell them.
func (g *Gears) String() string {
	words := make([]string, len(g.List))
	for i, gear := range g.List {
		words[i] = joinInts(gear.Values)
	}
	if g.Kind == BatchGears {
		return strings.Join(words, ",")
	}
	return strings.Join(words, ";")
}

// GearInputs returns the dims of every input under the gear with these values.
// A dimension for which there is no value stays -1.
func (m *Model) GearInputs(values []int64) [][]int64 {
	all := make([][]int64, len(m.Inputs))
	for i := range m.Inputs {
		all[i] = slices.Clone(m.Inputs[i].Dims)
	}
	rest := values
	for _, i := range m.Gears.Order {
		if m.Gears.Kind != DimsGears {
			rest = values
		}
		for axis, d := range all[i] {
			if d < 0 && len(rest) > 0 {
				all[i][axis], rest = rest[0], rest[1:]
			}
		}
	}
	return all
}

// JoinedDims returns the dims of the program's inputs under a gear, as one
// list. That is how the calls for DimsGears name a gear.
func (m *Model) JoinedDims(gear int) (joined []int64) {
	all := m.GearInputs(m.Gears.List[gear].Values)
	for _, i := range m.Gears.Order {
		joined = append(joined, all[i]...)
	}
	return joined
}

// OrderGears sets Gears.Order: the named inputs first, then the program's other inputs.
func (m *Model) OrderGears(names []string) {
	m.Gears.Order = nil
	placed := make([]bool, len(m.Inputs))
	place := func(i int) {
		if i >= 0 && !placed[i] && !m.Inputs[i].Added() {
			placed[i], m.Gears.Order = true, append(m.Gears.Order, i)
		}
	}
	for _, name := range names[:min(len(names), MaxTensors)] {
		place(m.InputIndex(name))
	}
	for i := range m.Inputs {
		place(i)
	}
}
