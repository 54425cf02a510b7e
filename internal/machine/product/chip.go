package product

import "strings"

// A Chip is what follows from the name of an Ascend chip. A profile file need not
// say it, so one that was written before a rule was known still obeys that rule.
type Chip struct {
	Arch int // the number by which the vendor's tools know the architecture
	// The counts are those of the built-in profile's chip. Its siblings differ a little.
	AICores, VectorCores, AICPUs int
	L2Bytes, VectorBufferBytes   int
	// Early marks the chips before the A2, on which the manual rules out some calls.
	Early bool
}

// chips is in the order of matching. The figures are from the vendor's platform
// files, which no longer have the 310: its figures are assumed.
var chips = [...]struct {
	prefixes string
	Chip
}{
	{"Ascend950", Chip{3510, 28, 56, 5, 112 << 20, 248 << 10, false}},
	{"Ascend910_93", Chip{2201, 24, 48, 6, 192 << 20, 192 << 10, false}},
	{"Ascend910B1 Ascend910B2", Chip{2201, 24, 48, 6, 192 << 20, 192 << 10, false}},
	{"Ascend910B3 Ascend910B4", Chip{2201, 20, 40, 6, 192 << 20, 192 << 10, false}},
	{"Ascend910", Chip{1001, 32, 0, 4, 32 << 20, 256 << 10, true}},
	{"Ascend310B", Chip{3002, 1, 1, 4, 4 << 20, 248 << 10, true}},
	{"Ascend310P", Chip{2002, 8, 7, 7, 16 << 20, 256 << 10, true}},
	{"Ascend310", Chip{1001, 2, 0, 4, 8 << 20, 256 << 10, true}},
}

// Chip returns the profile's chip, or false if its name is not one of the vendor's.
func (p *Profile) Chip() (Chip, bool) {
	for _, c := range &chips {
		for prefix := range strings.FieldsSeq(c.prefixes) {
			if strings.HasPrefix(p.SoC, prefix) {
				return c.Chip, true
			}
		}
	}
	return Chip{}, false
}

// IsAscend reports whether the vendor's rules apply. NVIDIA's cards are free of them.
func (p *Profile) IsAscend() bool { return strings.HasPrefix(p.SoC, "Ascend") }
