package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/aclsh/aclsh/internal/model/om"
)

// A description is the JSON form of a model's interface.
type description struct {
	Version      int          `json:"version"` // of this form
	Name         string       `json:"name"`
	Chip         string       `json:"chip"`
	MadeBy       string       `json:"made_by"`
	Format       int          `json:"aclsh_format"` // 0 in the vendor's files
	Command      string       `json:"command,omitempty"`
	Source       string       `json:"source,omitempty"`
	SourceOrigin Origin       `json:"source_origin"`
	Seconds      float64      `json:"declared_seconds,omitempty"`
	WorkSize     int64        `json:"work_size"`
	WeightSize   int64        `json:"weight_size"`
	Dynamic      bool         `json:"dynamic_shape"`
	GearKind     string       `json:"gear_kind"`
	Gears        [][]int64    `json:"gears"`
	Inputs       []tensorInfo `json:"inputs"`
	Outputs      []tensorInfo `json:"outputs"`
}

type tensorInfo struct {
	Name       string            `json:"name"`
	Type       string            `json:"type"`
	Format     string            `json:"format"`
	Dims       []int64           `json:"dims"`
	Size       int64             `json:"size"`
	Ranges     [][2]int64        `json:"ranges,omitempty"`
	AIPPMode   string            `json:"aipp_mode,omitempty"`
	AIPP       map[string]string `json:"aipp,omitempty"`
	HasContent bool              `json:"declared_content,omitempty"`
}

func (f *File) describe() description {
	d := description{
		Version: 1, Name: f.Name, Chip: f.Chip, MadeBy: strings.TrimSpace("atc " + f.Tool), Format: f.Version, Command: f.Command,
		Seconds: f.Time.Seconds(), WorkSize: f.WorkSize, WeightSize: f.WeightSize, Dynamic: f.Dynamic,
		GearKind: f.Gears.Kind.String(), Gears: [][]int64{}, Inputs: describeTensors(f.Inputs), Outputs: describeTensors(f.Outputs),
	}
	if d.Source, d.SourceOrigin = f.FindSource(); f.Version > 0 {
		d.MadeBy = "aclsh"
	}
	for _, gear := range f.Gears.List {
		d.Gears = append(d.Gears, gear.Values)
	}
	return d
}

func describeTensors(tensors []om.Tensor) []tensorInfo {
	infos := make([]tensorInfo, len(tensors))
	for i, t := range tensors {
		info := &infos[i]
		*info = tensorInfo{
			Name: t.Name, Type: t.Type.String(), Format: t.Format.String(), Dims: append([]int64{}, t.Dims...),
			Size: t.Size, HasContent: t.HasContent,
		}
		for _, r := range t.Ranges {
			info.Ranges = append(info.Ranges, [2]int64{r.Min, r.Max})
		}
		if t.AIPP != nil {
			info.AIPPMode, info.AIPP = t.AIPP.Mode, map[string]string{}
			if config, err := AIPPConfig(&t); err != nil {
				info.AIPP["damaged"] = err.Error()
			} else {
				for _, s := range config.Settings() {
					info.AIPP[s.Key] = s.Text
				}
			}
		}
	}
	return infos
}

// WriteJSON writes the model's interface as JSON.
func (f *File) WriteJSON(w io.Writer) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(f.describe())
}

// WriteText writes the model's interface for people.
func (f *File) WriteText(w io.Writer) error {
	d := f.describe()
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = printable(cells[i])
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	if f.Version > 0 {
		d.MadeBy += fmt.Sprintf(", in format %d; it does not run on a card", f.Version)
	}
	row("Name:", d.Name)
	row("Made by:", d.MadeBy)
	row("Chip:", cmp.Or(d.Chip, "not recorded"))
	row("Source:", map[Origin]string{
		Given: d.Source + ", given by --model", Embedded: d.Source + ", inside the file", Guessed: d.Source + ", going by its name",
		NoSource: "none, so outputs without declared content are stand-ins",
	}[d.SourceOrigin])
	row("Memory:", fmt.Sprintf("%d bytes of work, %d of weights", d.WorkSize, d.WeightSize))
	if f.Time > 0 {
		row("Time:", f.Time.String()+", declared")
	}
	if f.Gears.Kind != om.NoGears {
		row("Gears:", d.GearKind+" "+f.Gears.String())
	}
	row()
	for i, t := range d.Inputs {
		row(t.cells("input", i)...)
	}
	for i, t := range d.Outputs {
		row(t.cells("output", i)...)
	}
	for i, t := range d.Inputs {
		if len(t.AIPP) > 0 {
			row()
			row(fmt.Sprintf("AIPP of input %d:", i))
		}
		for _, key := range slices.Sorted(maps.Keys(t.AIPP)) {
			row("  "+key, t.AIPP[key])
		}
	}
	return table.Flush()
}

func (t tensorInfo) cells(side string, index int) []string {
	dims := make([]string, len(t.Dims))
	for axis, d := range t.Dims {
		if dims[axis] = fmt.Sprint(d); d < 0 && t.Ranges != nil && t.Ranges[axis][1] >= 0 {
			dims[axis] = fmt.Sprintf("%d~%d", t.Ranges[axis][0], t.Ranges[axis][1])
		}
	}
	size, note := fmt.Sprintf("%d bytes", t.Size), strings.ReplaceAll(t.AIPPMode, "_", " ")
	if t.Size == 0 && !om.Fixed(t.Dims) {
		size = "no bound"
	}
	if t.HasContent {
		note = "declared content"
	}
	return []string{fmt.Sprint(side, " ", index), t.Name, t.Type, t.Format, "[" + strings.Join(dims, ",") + "]", size, note}
}

// printable keeps a file's text from controlling the terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
