package ndarray

// This file lays out str and repr of an array.

import (
	"iter"
	"slices"
	"strings"
)

// PrintOptions are those of numpy.set_printoptions.
type PrintOptions struct {
	Precision int  // the most digits after a point
	Threshold int  // larger arrays are summarised
	EdgeItems int  // how many a summary shows at each end of an axis
	LineWidth int  // where rows wrap
	Suppress  bool // small numbers do not bring exponents
}

// DefaultPrintOptions returns numpy's defaults.
func DefaultPrintOptions() PrintOptions {
	return PrintOptions{Precision: 8, Threshold: 1000, EdgeItems: 3, LineWidth: 75}
}

// Str returns str(a).
func (o PrintOptions) Str(a *Array) string {
	if a.Dims() == 0 {
		return a.Item().String()
	}
	return o.Format(a, " ", 0)
}

// Repr returns repr(a).
func (o PrintOptions) Repr(a *Array) string {
	const prefix = "array("
	inner := o
	inner.LineWidth -= len(")")
	text := prefix + inner.Format(a, ", ", len(prefix))
	var extras []string
	if a.Size() == 0 && a.Dims() != 1 || a.Size() > o.Threshold {
		extras = append(extras, "shape="+ShapeString(a.Shape))
	}
	if implied := a.Type == Bool || a.Type == Int64 || a.Type == Float64; !implied || a.Size() == 0 {
		extras = append(extras, "dtype="+a.Type.String())
	}
	if extras == nil {
		return text + ")"
	}
	tail, gap := strings.Join(extras, ", ")+")", ", "
	if lastLine := text[strings.LastIndexByte(text, '\n')+1:]; len(lastLine)+len(gap)+len(tail) > o.LineWidth {
		gap = ",\n" + strings.Repeat(" ", len(prefix))
	}
	return text + gap + tail
}

// Format returns the elements in nested brackets, for a place that is indented
// by the given number of columns.
func (o PrintOptions) Format(a *Array, separator string, indent int) string {
	if a.Size() == 0 {
		return "[]"
	}
	p := printer{host: a.Host, separator: separator, edge: -1}
	if a.Size() > o.Threshold {
		p.edge = o.EdgeItems
	}
	count := 1
	for _, length := range a.Shape {
		if p.elides(length) {
			length = 2*p.edge + 1
		}
		count *= length
	}
	a.Host.Reserve(ByteCount(Uint64, []int{count, 8})) // a value and its text, while both grow
	p.collect(a)
	p.format = o.column(p.values, a)
	p.write(a.Shape, indent+1, o.LineWidth)
	return p.out.String()
}

// column returns a function that writes any of the values at one width.
func (o PrintOptions) column(values []Scalar, a *Array) func(Scalar) string {
	if a.Type.IsFloat() {
		return newFloatColumn(values, a.Type, o).format
	}
	width := 0
	for _, s := range values {
		width = max(width, len(s.String()))
	}
	if a.Type == Bool && a.Dims() > 0 {
		width = len("False")
	}
	return func(s Scalar) string { return padLeft(s.String(), width, " ") }
}

type printer struct {
	host      Host
	separator string
	edge      int      // or -1 to show everything
	values    []Scalar // those yet to be written
	format    func(Scalar) string
	out       strings.Builder
}

func (p *printer) elides(length int) bool { return p.edge >= 0 && length-p.edge > p.edge }

// positions yields those shown along an axis, with -1 for the gap.
func (p *printer) positions(length int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < length; i++ {
			at := i
			if i == p.edge && p.elides(length) {
				at, i = -1, length-p.edge-1
			}
			if p.host.Poll(); !yield(at) {
				return
			}
		}
	}
}

// collect reads the elements that are shown, and no others.
func (p *printer) collect(a *Array) {
	if p.edge < 0 || a.Dims() == 0 {
		p.values = slices.AppendSeq(p.values, a.All())
		return
	}
	for i := range p.positions(a.Shape[0]) {
		if i >= 0 {
			p.collect(a.Row(i))
		}
	}
}

func (p *printer) next() string {
	s := p.values[0]
	p.values = p.values[1:]
	return p.format(s)
}

func (p *printer) write(shape []int, indent, width int) {
	switch len(shape) {
	case 0:
		p.out.WriteString(p.next())
		return
	case 1:
		p.writeRow(shape[0], indent, width-len("]"))
		return
	}
	before := "["
	for i := range p.positions(shape[0]) {
		if p.out.WriteString(before); i < 0 {
			p.out.WriteString("...")
		} else {
			p.write(shape[1:], indent+1, width-len("]"))
		}
		before = strings.TrimRight(p.separator, " ") + strings.Repeat("\n", len(shape)-1) + strings.Repeat(" ", indent)
	}
	p.out.WriteString("]")
}

func (p *printer) writeRow(length, indent, width int) {
	p.out.WriteString("[")
	var line []byte
	for i := range p.positions(length) {
		item := "..."
		if i >= 0 {
			item = p.next()
		}
		if len(line) > 0 {
			if line = append(line, p.separator...); indent+len(line)+len(item) > width {
				p.out.WriteString(strings.TrimRight(string(line), " ") + "\n" + strings.Repeat(" ", indent))
				line = line[:0]
			}
		}
		line = append(line, item...)
	}
	p.out.Write(append(line, ']'))
}
