package product

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
)

// WriteTable lists the built-in profiles and what each supports.
func WriteTable(w io.Writer) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(t, "PRODUCT\tTITLE\tDEVICES\tMEMORY\tSTREAMS\tREDUCE TYPES\tNOTES")
	for _, name := range Names() {
		p, _ := Builtin(name)
		fmt.Fprintf(t, "%s\t%s\t%d\t%s GiB\t%d\t%s\t%s\n", p.Name, p.Title, p.Devices, number(p.Value(MemorySize)),
			p.Count(MaxStreams), strings.Join(typeNames(p.ReduceTypes), " "), p.notes())
	}
	fmt.Fprint(t, "\nTimes are modelled from each profile's figures, which are sourced, measured or assumed.\n",
		"\"aclsh products NAME\" lists them.\n")
	return t.Flush()
}

// notes lists the ways in which p differs from an ordinary card.
func (p *Profile) notes() string {
	var notes []string
	for _, n := range [...]struct {
		applies bool
		text    string
	}{
		{p.Name == Default, "the default"},
		{p.SumOnly, "MAX and MIN warn: a card does SUM only"},
		{p.Integrated, "shares the host's memory"},
		{!p.LocalCopy, "no copy within a device"},
		{!p.PeerAccess && !p.Integrated, "no peer access"},
		{!p.HostRegister, "no host_register"},
		{p.Media.Family == NoMedia, "no acl.media"},
	} {
		if n.applies {
			notes = append(notes, n.text)
		}
	}
	if len(notes) == 0 {
		return "-"
	}
	return strings.Join(notes, "; ")
}

// WriteFigures lists every figure of p with its basis and source.
func (p *Profile) WriteFigures(w io.Writer) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(t, "%s: %s (%s)\nReduce types: %s\nNotes: %s\n\n", p.Name, p.Title, p.SoC,
		strings.Join(typeNames(p.ReduceTypes), " "), p.notes())
	fmt.Fprintln(t, "FIGURE\tVALUE\tBASIS\tSOURCE")
	for q := range NumQuantities {
		f := p.Figures[q]
		source := strconv.Quote(f.Source) // a user's text must not drive the terminal
		fmt.Fprintf(t, "%s\t%s\t%s\t%s\n", q, number(f.Value), f.Basis, source[1:len(source)-1])
	}
	p.Media.write(t)
	return t.Flush()
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
