package aipp

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// newConfig returns the vendor's defaults.
func newConfig() *Config {
	c := &Config{Params: NewParams(1)}
	c.Matrix = [3][3]int{{298, 516, 0}, {298, -100, -208}, {298, 0, 409}}
	c.InputBias, c.OutputBias = [3]int{16, 128, 128}, [3]int{16, 128, 128}
	return c
}

// A key is a parameter under its name in files.
type key struct {
	name        string
	field       any      // *int, *float64 or *bool
	least, most float64  // of a number
	words       []string // the names of an enumeration's values
}

// keys lists c's parameters. Those that change nothing here are read and dropped.
func (c *Config) keys() []key {
	const maxHalf = 65504
	s := &c.Steps[0]
	flag := func(name string, field *bool) key { return key{name: name, field: field, most: 1} }
	count := func(name string, field *int, most float64) key { return key{name: name, field: field, most: most} }
	keys := []key{
		{"aipp_mode", (*int)(&c.Mode), 1, 2, []string{"", "static", "dynamic"}},
		count("related_input_rank", &c.Input, math.MaxInt16),
		count("max_src_image_size", &c.MaxBytes, math.MaxInt32),
		{"input_format", (*int)(&c.Format), 0, float64(len(formatNames) - 1), formatNames[:]},
		count("src_image_size_w", &c.Width, maxSide), count("src_image_size_h", &c.Height, maxSide),
		flag("rbuv_swap_switch", &c.SwapRB), flag("ax_swap_switch", &c.XFirst),
		flag("crop", &s.Crop),
		count("load_start_pos_w", &s.CropX, maxSide), count("load_start_pos_h", &s.CropY, maxSide),
		count("crop_size_w", &s.CropWidth, maxSide), count("crop_size_h", &s.CropHeight, maxSide),
		flag("resize", &s.Resize),
		flag("csc_switch", &c.Convert),
	}
	for i := range 9 {
		keys = append(keys, key{fmt.Sprintf("matrix_r%dc%d", i/3, i%3), &c.Matrix[i/3][i%3], math.MinInt16, math.MaxInt16, nil})
	}
	for i := range 3 {
		keys = append(keys, count(fmt.Sprint("input_bias_", i), &c.InputBias[i], 255), count(fmt.Sprint("output_bias_", i), &c.OutputBias[i], 255))
	}
	for i := range 4 {
		keys = append(keys,
			key{fmt.Sprint("mean_chn_", i), &s.Mean[i], math.MinInt16, math.MaxInt16, nil},
			key{fmt.Sprint("min_chn_", i), &s.Min[i], -maxHalf, maxHalf, nil},
			key{fmt.Sprint("var_reci_chn_", i), &s.Scale[i], -maxHalf, maxHalf, nil})
	}
	return append(keys,
		flag("padding", &s.Pad),
		count("left_padding_size", &s.Left, maxPadding), count("right_padding_size", &s.Right, maxPadding),
		count("top_padding_size", &s.Top, maxPadding), count("bottom_padding_size", &s.Bottom, maxPadding),
		key{"padding_value", &c.PadValue, -maxHalf, maxHalf, nil},

		flag("support_rotation", new(bool)), flag("single_line_mode", new(bool)),
		count("resize_output_w", new(int), maxSide), count("resize_output_h", new(int), maxSide),
		count("input_edge_idx", new(int), math.MaxInt16), count("raw_rgbir_to_f16_n", new(int), 31),
		key{"cpadding_value", new(float64), -maxHalf, maxHalf, nil})
}

func (k key) get() float64 {
	switch field := k.field.(type) {
	case *int:
		return float64(*field)
	case *float64:
		return *field
	}
	if *k.field.(*bool) {
		return 1
	}
	return 0
}

// set stores v, or reports that it is no value of the key.
func (k key) set(v float64) bool {
	if !(v >= k.least && v <= k.most) { // written so that NaN fails
		return false
	}
	switch field := k.field.(type) {
	case *int:
		*field = int(v)
	case *float64:
		*field = v
	case *bool:
		*field = v != 0
	}
	return k.get() == v
}

// wants words the values that the key takes.
func (k key) wants() string {
	if k.words != nil {
		return "one of " + strings.Join(k.words[1:min(len(k.words), int(YUV400)+1)], ", ")
	}
	switch k.field.(type) {
	case *bool:
		return "true or false"
	case *int:
		return fmt.Sprintf("a whole number from %.0f to %.0f", k.least, k.most)
	}
	return fmt.Sprintf("a number from %.0f to %.0f", k.least, k.most)
}

// A Setting is one parameter as a model file keeps it.
type Setting struct {
	Key    string
	Number float64 // a flag is 0 or 1, and a mode or a format is its value
	Float  bool    // it need not be whole
	Text   string  // as a config file spells it
}

// Settings returns the parameters that are not the defaults, and so always the mode.
func (c *Config) Settings() []Setting {
	var settings []Setting
	defaults := newConfig().keys()
	for i, k := range c.keys() {
		s := Setting{Key: k.name, Number: k.get(), Text: strconv.FormatFloat(k.get(), 'f', -1, 64)}
		if s.Number == defaults[i].get() {
			continue
		}
		if _, s.Float = k.field.(*float64); s.Float {
			s.Text = strconv.FormatFloat(s.Number, 'f', -1, 32)
		} else if words := k.spellings(); words != nil {
			s.Text = words[int(s.Number)]
		}
		settings = append(settings, s)
	}
	return settings
}

// spellings returns the words for the key's values, or nil if they are numbers.
func (k key) spellings() []string {
	if _, ok := k.field.(*bool); ok {
		return []string{"false", "true"}
	}
	return k.words
}

// FromNumbers returns the config that a model file keeps as numbers by key.
// Keys from a later version of the vendor's tools are passed over.
func FromNumbers(numbers map[string]float64) (*Config, error) {
	c := newConfig()
	for _, k := range c.keys() {
		if v, ok := numbers[k.name]; ok && !k.set(v) {
			return nil, fmt.Errorf("AIPP's %s must be %s, not %v", k.name, k.wants(), v)
		}
	}
	return c, nil
}

// nearest returns the key that name is probably a slip for, or "".
func nearest(name string, keys []key) string {
	// Slips are mostly in one place, so count what is left between the ends that agree.
	difference := func(k key) int {
		a, b := strings.ToLower(name), k.name
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		return max(len(a), len(b))
	}
	best := slices.MinFunc(keys, func(a, b key) int { return difference(a) - difference(b) })
	if difference(best) > min(len(best.name)/2, 5) {
		return ""
	}
	return best.name
}
