package product

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/charset"
	"github.com/aclsh/aclsh/internal/machine/dtype"
)

const (
	fileVersion = 1
	maxFileSize = 1 << 20
)

// header is a profile file less its figures.
type header struct {
	Version     int      `json:"version"`
	Base        string   `json:"base,omitempty"`
	Name        string   `json:"name"`
	Title       string   `json:"title"`
	SoC         string   `json:"soc_name"`
	Devices     int      `json:"devices"`
	ReduceTypes []string `json:"reduce_types"`
	Media       string   `json:"media"`
	Features
}

func (p *Profile) header() header {
	return header{fileVersion, "", p.Name, p.Title, p.SoC, p.Devices, typeNames(p.ReduceTypes), p.Media.Family, p.Features}
}

func typeNames(types []dtype.Type) []string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.String()
	}
	return names
}

// Write writes p as a profile file that Read accepts, one figure to a line.
func (p *Profile) Write(w io.Writer) error {
	if err := p.Validate(); err != nil {
		return err
	}
	head, err := json.MarshalIndent(p.header(), "", "  ")
	if err != nil {
		return err
	}
	lines := make([]string, NumQuantities)
	for q := range NumQuantities {
		figure, err := json.Marshal(p.Figures[q])
		if err != nil {
			return err
		}
		lines[q] = fmt.Sprintf("    %q: %s", q, figure)
	}
	_, err = fmt.Fprintf(w, "%s,\n  \"figures\": {\n%s\n  }\n}\n", bytes.TrimSuffix(head, []byte("\n}")), strings.Join(lines, ",\n"))
	return err
}

// Validate names the first field of p that no product could have.
func (p *Profile) Validate() error {
	if p.Devices < 1 || p.Devices > MaxDevices {
		return fmt.Errorf("devices: must be between 1 and %d, not %d", MaxDevices, p.Devices)
	}
	for _, f := range [...]struct{ key, text string }{{"name", p.Name}, {"title", p.Title}, {"soc_name", p.SoC}} {
		if f.text == "" || strings.ContainsFunc(f.text, unicode.IsControl) {
			return fmt.Errorf("%s: must be one line of text, not %q", f.key, f.text)
		}
	}
	for q := range NumQuantities {
		if err := q.check(p.Figures[q]); err != nil {
			return fmt.Errorf("figures.%s: %w", q, err)
		}
	}
	return nil
}

// Read reads a profile file. What the file leaves out comes from the built-in
// profile that it names as its base. Errors begin with name and the bad field.
func Read(name string, r io.Reader) (*Profile, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the product profile: %w", err)
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: too large to be a product profile", name)
	}
	text, undecoded := charset.Decode(data)
	if undecoded != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, 1+strings.Count(undecoded.Before, "\n"), undecoded)
	}
	data = []byte(text)
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, fmt.Errorf("%s%s", name, describeSyntax(data, err))
	}
	p, err := decode(fields, strings.TrimSuffix(filepath.Base(name), ".json"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// describeSyntax says where a file stops being JSON. It names the last key
// before that, since the usual cause is a NaN or Infinity written by Python.
func describeSyntax(data []byte, err error) string {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return ": a product profile is a JSON object"
	}
	read := data[:syntax.Offset]
	where := fmt.Sprintf(":%d: not valid JSON", 1+bytes.Count(read, []byte("\n")))
	for _, key := range slices.Backward(regexp.MustCompile(`"(\w+)"\s*:`).FindAllSubmatch(read, -1)) {
		if string(key[1]) != "value" {
			return fmt.Sprintf("%s at or after %s: %v", where, key[1], err)
		}
	}
	return fmt.Sprintf("%s: %v", where, err)
}

func decode(fields map[string]json.RawMessage, name string) (*Profile, error) {
	// A later version may have fields that this one lacks, so it is checked first.
	version, versioned := fields["version"]
	if versioned && string(version) != fmt.Sprint(fileVersion) {
		return nil, fmt.Errorf("version: must be %d, the only one that this aclsh reads", fileVersion)
	}
	var base string
	if raw, ok := fields["base"]; ok {
		if err := decodeValue(raw, &base); err != nil {
			return nil, fmt.Errorf("base: %w", err)
		}
	}
	p, ok := Builtin(base)
	if !ok {
		return nil, fmt.Errorf("base: unknown product %q; choose %s", base, strings.Join(Names(), ", "))
	}
	p.Name, p.Title = name, "based on "+p.Title

	var given struct {
		header
		Figures map[string]json.RawMessage `json:"figures"`
	}
	given.header = p.header()
	if err := decodeFields(fields, &given); err != nil {
		return nil, err
	}
	p.Name, p.Title, p.SoC, p.Devices, p.Features = given.Name, given.Title, given.SoC, given.Devices, given.Features
	if err := p.decodeTypes(given.ReduceTypes); err != nil {
		return nil, err
	}
	var err error
	if p.Media, err = mediaNamed(given.Media); err != nil {
		return nil, err
	}
	if err := p.decodeFigures(given.Figures); err != nil {
		return nil, err
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if !versioned {
		return nil, fmt.Errorf("version: must be %d, and is missing", fileVersion)
	}
	return p, nil
}

func (p *Profile) decodeTypes(names []string) error {
	all := allReduceTypes()
	p.ReduceTypes = nil
	for _, name := range names {
		i := slices.Index(typeNames(all), name)
		if i < 0 {
			return fmt.Errorf("reduce_types: unknown type %q; choose from %s", name, strings.Join(typeNames(all), ", "))
		}
		p.ReduceTypes = append(p.ReduceTypes, all[i])
	}
	return nil
}

// decodeFigures takes each figure as an object, or as a bare number, which is assumed.
func (p *Profile) decodeFigures(given map[string]json.RawMessage) error {
	for _, key := range slices.Sorted(maps.Keys(given)) {
		q := slices.Index(keys[:], key)
		if q < 0 {
			return fmt.Errorf("figures: unknown field %q; \"aclsh products %s\" lists them", key, Default)
		}
		figure := Figure{Basis: Assumed}
		var fields map[string]json.RawMessage
		var err error
		if decodeValue(given[key], &fields) == nil {
			err = decodeFields(fields, &figure)
		} else {
			err = decodeValue(given[key], &figure.Value)
		}
		if err != nil {
			return fmt.Errorf("figures.%s: %w", key, err)
		}
		p.Figures[q] = figure
	}
	return nil
}

// decodeFields fills the struct that into points to. Unlike encoding/json it
// refuses null, and its errors name keys rather than Go types.
func decodeFields(fields map[string]json.RawMessage, into any) error {
	target := reflect.ValueOf(into).Elem()
	known := reflect.VisibleFields(target.Type())
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		i := slices.IndexFunc(known, func(f reflect.StructField) bool {
			return !f.Anonymous && strings.TrimSuffix(f.Tag.Get("json"), ",omitempty") == key
		})
		if i < 0 {
			return fmt.Errorf("unknown field %q", key)
		}
		if err := decodeValue(fields[key], target.FieldByIndex(known[i].Index).Addr().Interface()); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

func decodeValue(raw json.RawMessage, into any) error {
	if string(raw) != "null" && json.Unmarshal(raw, into) == nil {
		return nil
	}
	want := "a string"
	switch into.(type) {
	case *int:
		want = "a whole number"
	case *float64:
		want = "a finite number"
	case *bool:
		want = "true or false"
	case *[]string:
		want = "a list of names"
	case *map[string]json.RawMessage:
		want = "an object"
	}
	return fmt.Errorf("must be %s, not %.40s", want, strings.Join(strings.Fields(string(raw)), " "))
}
