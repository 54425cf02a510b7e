package product

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Rule is one thing that the media engines demand. Breaking a sourced rule is
// an error. An assumed one is borrowed from another product or another of the
// vendor's interfaces, so breaking it earns only a warning.
type Rule[T any] struct {
	Value T
	Basis Basis
}

func firm[T any](v T) Rule[T]     { return Rule[T]{v, Sourced} }
func doubtful[T any](v T) Rule[T] { return Rule[T]{v, Assumed} }

// Sides are a width and a height.
type Sides struct{ Width, Height int }

func (s Sides) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// A Filter is what an interpolation value selects.
type Filter string

// The filters.
const (
	Bilinear       Filter = "bilinear"        // OpenCV's
	Nearest        Filter = "nearest"         // OpenCV's, which is also TensorFlow's
	CornerBilinear Filter = "corner-bilinear" // TensorFlow's, which lines up corners and not centres
	Proprietary    Filter = "proprietary"     // unpublished, so bilinear stands in for it
)

// Media holds the rules of a product's picture engines (DVPP): the JPEG decoder
// and encoder, the PNG decoder, and VPC, which resizes, crops and converts.
// Formats are acldvppPixelFormat values.
type Media struct {
	Family string // the chip whose rules these are, or NoMedia

	DecodeAlign      Rule[Sides] // a decoded JPEG's strides are multiples of these
	DecodeSide       Rule[int]   // the longest side of a JPEG to decode
	DecodeFormats    Rule[[]int]
	DecodeRoundsDown bool      // the decoder reports a 4:2:0 picture's odd sides rounded down
	EncodeSide       Rule[int] // the longest side of a picture to encode

	InputFormats     Rule[[]int]
	LargeFormats     Rule[[]int] // those that an input may have with a side over 4096
	OutputFormats    Rule[[]int]
	OutputSides      Rule[Sides] // the largest output
	AlignedWidth     Rule[bool]  // a width stride is a multiple of 16, and 32 or more
	EvenHeightStride Rule[bool]  // for every format if true, else only for 4:2:0
	EvenInput        Rule[bool]  // if false, a 4:2:0 input's odd sides are rounded down
	EvenRegion       Rule[bool]  // a region starts on even pixels and ends on odd ones
	AlignedPaste     Rule[bool]  // a paste region's left is a multiple of 16
	Enlargement      Rule[int]   // the greatest scale; the least is 1/32
	Filters          []Rule[Filter]
	OwnMemory        Rule[bool] // pictures lie in memory from dvpp_malloc

	// FirstGeneration means that channels have no mode, that VPC neither converts
	// colours alone nor draws borders, and that YUV400 takes the room of 4:2:0.
	FirstGeneration bool
}

// NoMedia is the Family of a product that has no acl.media.
const NoMedia = "none"

var mediaFamilies = [...]func() Media{media310, media310P, media310B, media910B, noMedia}

func noMedia() Media { return Media{Family: NoMedia} }

// between returns the formats from first to last, and more.
func between(first, last int, more ...int) []int {
	var all []int
	for f := first; f <= last; f++ {
		all = append(all, f)
	}
	return slices.Sorted(slices.Values(append(all, more...)))
}

func media310() Media {
	return Media{
		Family:           "310",
		DecodeAlign:      firm(Sides{128, 16}),
		DecodeSide:       firm(8192),
		DecodeFormats:    firm([]int{1, 2, 4, 6, 1001, 10000}),
		EncodeSide:       firm(8192),
		InputFormats:     firm(between(0, 19)),
		LargeFormats:     firm([]int{1, 2}),
		OutputFormats:    firm([]int{1, 2}),
		OutputSides:      firm(Sides{4096, 4096}),
		AlignedWidth:     firm(true),
		EvenHeightStride: firm(true),
		EvenInput:        firm(false),
		EvenRegion:       firm(true),
		AlignedPaste:     firm(true),
		Enlargement:      firm(16),
		Filters:          []Rule[Filter]{firm(Proprietary), firm(Bilinear), firm(Nearest), firm(CornerBilinear), firm(Nearest)},
		OwnMemory:        firm(true),
		FirstGeneration:  true,
	}
}

func media310P() Media {
	m := media310()
	m.Family, m.FirstGeneration, m.DecodeRoundsDown = "310P", false, true
	m.DecodeAlign = firm(Sides{64, 16})
	m.DecodeFormats = firm(between(0, 6, 1000, 1001, 10000))
	m.InputFormats = firm(between(0, 17, 1000, 1001))
	m.LargeFormats = firm(between(0, 11, 1000, 1001))
	m.OutputFormats = firm(between(11, 17, 0, 1, 2, 3, 4))
	m.EvenHeightStride, m.EvenInput, m.EvenRegion = firm(false), firm(true), firm(false)
	m.Enlargement = doubtful(512) // the manual promises this much, and is silent beyond
	m.Filters = []Rule[Filter]{firm(Bilinear), firm(Bilinear), firm(Nearest)}
	return m
}

func media310B() Media {
	m := media310P()
	m.Family = "310B"
	m.DecodeSide.Basis, m.DecodeFormats.Basis, m.InputFormats.Basis, m.OutputFormats.Basis = Assumed, Assumed, Assumed, Assumed
	m.EncodeSide = firm(16384)
	m.LargeFormats = m.InputFormats
	m.OutputSides = firm(Sides{4096, 8192})
	// The manual lifts these two for acl.himpi, and does not say so of acl.media.
	m.AlignedWidth, m.OwnMemory = doubtful(true), doubtful(true)
	m.EvenHeightStride, m.EvenRegion, m.AlignedPaste = doubtful(false), doubtful(true), doubtful(true)
	m.Filters = append(m.Filters, firm(Bilinear), firm(Nearest), firm(Proprietary))
	return m
}

func media910B() Media {
	m := media310B()
	m.Family, m.DecodeRoundsDown = "910B", false
	m.EncodeSide = firm(8192)
	m.AlignedWidth, m.EvenHeightStride, m.EvenRegion, m.AlignedPaste = firm(false), firm(false), firm(false), firm(false)
	// Its decoder is not known to round, and programs hand what it reports to VPC.
	m.EvenInput = doubtful(true)
	m.Filters = append(m.Filters[:3], doubtful(Bilinear), doubtful(Nearest), doubtful(Proprietary))
	return m
}

// mediaNamed returns the rules of a family.
func mediaNamed(family string) (Media, error) {
	var names []string
	for _, build := range mediaFamilies {
		m := build()
		if strings.EqualFold(m.Family, family) {
			return m, nil
		}
		names = append(names, m.Family)
	}
	return Media{}, fmt.Errorf("media: unknown family %q; choose %s", family, strings.Join(names, ", "))
}

// write lists the rules as rows of a table.
func (m *Media) write(w io.Writer) {
	if m.Family == NoMedia {
		return
	}
	fmt.Fprintf(w, "\nMEDIA RULE (%s)\tBASIS\tVALUE\n", m.Family)
	m.DecodeAlign.write(w, "JPEG decode: strides are multiples of")
	m.DecodeSide.write(w, "JPEG decode: longest side")
	m.DecodeFormats.write(w, "JPEG decode: output formats")
	m.EncodeSide.write(w, "JPEG encode: longest side")
	m.InputFormats.write(w, "VPC: input formats")
	m.LargeFormats.write(w, "VPC: input formats over 4096 a side")
	m.OutputFormats.write(w, "VPC: output formats")
	m.OutputSides.write(w, "VPC: largest output")
	m.AlignedWidth.write(w, "VPC: width stride a multiple of 16")
	m.EvenHeightStride.write(w, "VPC: even height stride beyond 4:2:0")
	m.EvenInput.write(w, "VPC: even sides for a 4:2:0 input")
	m.EvenRegion.write(w, "VPC: regions from even to odd")
	m.AlignedPaste.write(w, "VPC: paste at a multiple of 16")
	m.Enlargement.write(w, "VPC: greatest scale")
	for i, f := range m.Filters {
		f.write(w, fmt.Sprint("VPC: interpolation ", i))
	}
	m.OwnMemory.write(w, "Memory only from dvpp_malloc")
}

func (r Rule[T]) write(w io.Writer, name string) {
	fmt.Fprintf(w, "%s\t%s\t%s\n", name, r.Basis, strings.Trim(fmt.Sprint(r.Value), "[]"))
}
