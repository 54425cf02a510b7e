package operator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/charset"
	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/model/om"
)

// An Entry is one operator of a list.
type Entry struct {
	Signature
	Line int
	text string // its JSON
}

// ParseList reads the file of atc --singleop. Its errors begin with the file's name and a line.
func ParseList(file string, data []byte) ([]Entry, error) {
	text, notText := charset.Decode(data)
	if notText != nil {
		return nil, fmt.Errorf("%s:%d: %w", file, 1+strings.Count(notText.Before, "\n"), notText)
	}
	lineAt := func(offset int64) int { return 1 + strings.Count(text[:min(offset, int64(len(text)))], "\n") }
	at := func(offset int64, err error) error { return fmt.Errorf("%s:%d: %w", file, lineAt(offset), err) }
	var items []json.RawMessage
	err := json.Unmarshal([]byte(text), &items)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, at(syntax.Offset, fmt.Errorf("not valid JSON: %w", err))
	} else if err != nil || len(items) == 0 {
		return nil, at(0, errors.New("expected a list of operators, in [ and ]"))
	}
	entries, start := make([]Entry, len(items)), 0
	for i, item := range items {
		start += strings.Index(text[start:], string(item))
		if entries[i], err = parseEntry(item); err != nil {
			return nil, at(int64(start), fmt.Errorf("operator %d: %w", i, err))
		}
		entries[i].Line = lineAt(int64(start))
		start += len(item)
	}
	return entries, nil
}

type descJSON struct {
	Format, Type string
	Shape        []int64
	Ranges       [][2]int64    `json:"shape_range"`
	IsConst      bool          `json:"is_const"`
	Const        []json.Number `json:"const_value"`
}

type attrJSON struct {
	Name, Type string
	Value      json.RawMessage
}

func parseEntry(data []byte) (e Entry, err error) {
	var given struct {
		Op      string
		Inputs  []descJSON `json:"input_desc"`
		Outputs []descJSON `json:"output_desc"`
		Attr    []attrJSON
	}
	err = json.Unmarshal(data, &given)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return e, fmt.Errorf("%s cannot be a JSON %s", strings.ToLower(wrong.Field), wrong.Value)
	}
	switch {
	case err != nil || given.Op == "" || len(given.Outputs) == 0:
		return e, errors.New(`expected an object with "op", "input_desc" and "output_desc"`)
	case strings.ContainsFunc(given.Op, func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }):
		return e, fmt.Errorf("%q is not an operator's name", given.Op)
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		return e, err
	}
	e = Entry{Signature{Type: given.Op, Attrs: om.Attrs{}}, 0, compact.String()}
	if e.Inputs, err = parseDescs("input", given.Inputs); err != nil {
		return e, err
	}
	if e.Outputs, err = parseDescs("output", given.Outputs); err != nil {
		return e, err
	}
	for _, a := range given.Attr {
		if e.Attrs[a.Name], err = a.parse(); err != nil {
			return e, fmt.Errorf("the attribute %q %w", a.Name, err)
		}
	}
	return e, nil
}

// typeNamed returns the aclDataType that a list calls name.
func typeNamed(name string) (int, bool) {
	name = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "dt_")
	if t, ok := dtype.Named(name); ok {
		return int(t), true
	}
	t, ok := map[string]int{
		"float": 0, "float32": 0, "float16": 1, "half": 1, "double": 11, "float64": 11, "string": 13,
		"complex64": 16, "complex128": 17, "bfloat16": 27, "undefined": Undefined,
	}[name]
	return t, ok
}

func parseDescs(side string, given []descJSON) ([]Desc, error) {
	descs := make([]Desc, len(given))
	for i, g := range given {
		if err := descs[i].parse(g); err != nil {
			return nil, fmt.Errorf("%s %d %w", side, i, err)
		}
	}
	return descs, nil
}

func (d *Desc) parse(g descJSON) error {
	var known bool
	d.Format, d.Dims = om.FormatNamed(strings.ToUpper(strings.TrimSpace(g.Format))), g.Shape
	switch d.Type, known = typeNamed(g.Type); {
	case !known:
		return fmt.Errorf(`has the type %q; write one such as "float16", "float" or "int32"`, g.Type)
	case d.Format == om.Undefined && d.Type != Undefined:
		return fmt.Errorf(`has the format %q; write one such as "ND" or "NCHW"`, g.Format)
	case len(d.Dims) > om.MaxDims || len(d.Dims) > 1 && slices.Min(d.Dims) < -1 || len(d.Dims) == 1 && d.Dims[0] < AnyRank:
		return fmt.Errorf("has the shape %.60s; a dimension is a size or -1", om.FormatDims(d.Dims))
	}
	if _, ok := om.Bytes(dtype.Float64, d.Dims); !ok && om.Fixed(d.Dims) {
		return fmt.Errorf("has the shape %.60s, which is too large", om.FormatDims(d.Dims))
	}
	for _, r := range g.Ranges {
		d.Ranges = append(d.Ranges, om.Range{Min: r[0], Max: r[1]})
	}
	elem, ok := d.elem()
	if !g.IsConst || !ok || g.Const == nil {
		return nil
	}
	d.Const = make([]byte, len(g.Const)*elem.Size())
	for i, number := range g.Const {
		whole, notWhole := number.Int64()
		value, err := number.Float64()
		switch {
		case elem.IsFloat() && err == nil:
			elem.PutFloat(d.Const[i*elem.Size():], value)
		case !elem.IsFloat() && notWhole == nil:
			elem.PutInt(d.Const[i*elem.Size():], whole)
		default:
			return fmt.Errorf("is %v, and cannot hold %s", elem, number)
		}
	}
	return nil
}

func (g attrJSON) parse() (a om.Attr, err error) {
	kind, isList := strings.CutPrefix(g.Type, "list_")
	value := []byte(g.Value)
	if !isList {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	switch kind {
	case "int":
		err = json.Unmarshal(value, &a.Ints)
	case "float":
		err = json.Unmarshal(value, &a.Floats)
	case "string":
		err = json.Unmarshal(value, &a.Strings)
	case "bool":
		err = json.Unmarshal([]byte(strings.NewReplacer("true", "1", "false", "0").Replace(string(value))), &a.Ints)
	case "list_int":
		var lists [][]int64
		err = json.Unmarshal(value, &lists)
		a = Lists(lists)
	case "data_type":
		var names []string
		err = json.Unmarshal(value, &names)
		for _, name := range names {
			t, known := typeNamed(name)
			if a.Ints = append(a.Ints, int64(t)); !known {
				return a, fmt.Errorf("names the unknown type %q", name)
			}
		}
	default:
		return a, fmt.Errorf("has the type %q; write bool, int, float, string or data_type, with list_ before it for a list", g.Type)
	}
	if err != nil || g.Value == nil {
		return a, fmt.Errorf("has the value %.40q, which is no %s", g.Value, g.Type)
	}
	return a, nil
}
