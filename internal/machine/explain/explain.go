// Package explain is the reference behind `aclsh explain`: return codes
// (codes.go), finding kinds (kinds.go) and the vendor's constants
// (constants.go, constants_model.go). It is plain data, so any layer may import it.
package explain

import (
	"fmt"
	"strconv"
	"strings"
)

// Text explains a return code (by number or name), a finding kind, a constant
// or an enumeration. The case of word does not matter.
func Text(word string) (string, bool) {
	n, err := strconv.Atoi(word)
	for _, c := range codes {
		if err == nil && c.Value == n || strings.EqualFold(c.Name, word) {
			return c.text(), true
		}
	}
	for _, k := range Kinds {
		if strings.EqualFold(k.Name, strings.ReplaceAll(word, "_", "-")) {
			return k.text(), true
		}
	}
	for _, e := range Enums {
		if strings.EqualFold(e.Name, word) {
			return fmt.Sprintf("%s: %s\n\n%s", e.Name, e.Meaning, e.list()), true
		}
		for _, c := range e.Constants {
			if strings.EqualFold(c.Name, word) {
				return fmt.Sprintf("%s = %d: %s (%s)\n\n%s", c.Name, c.Value, e.Meaning, e.Name, e.list()), true
			}
		}
	}
	for _, c := range InputNames {
		if strings.EqualFold(c.Name, word) {
			return fmt.Sprintf("%s = %q: %s\n", c.Name, c.Value, c.Meaning), true
		}
	}
	return "", false
}

// Words lists the names that Text knows, for suggestions.
func Words() []string {
	var words []string
	for _, k := range Kinds {
		words = append(words, k.Name)
	}
	for _, c := range codes {
		words = append(words, c.Name)
	}
	for _, e := range Enums {
		for _, c := range e.Constants {
			words = append(words, c.Name)
		}
	}
	for _, c := range InputNames {
		words = append(words, c.Name)
	}
	return words
}

func (c Code) text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d %s\n\n%s", c.Value, c.Name, Wrap(c.Meaning, "", ""))
	if c.Causes != "" {
		b.WriteString("\nUsual causes:\n")
		for cause := range strings.SplitSeq(c.Causes, "; ") {
			b.WriteString(Wrap(cause, "  - ", "    "))
		}
	}
	return b.String()
}

func (k Kind) text() string {
	return fmt.Sprintf("%s (%s)\n\n%s\n%s\n%s\nTo silence it on one line: # aclsh: ignore %s\n",
		k.Name, k.Severity, Wrap(k.Summary, "", ""), Wrap(k.Detail, "", ""), Wrap(k.Fix, "Fix: ", "     "), k.Name)
}

func (e Enum) list() string {
	width := 0
	for _, c := range e.Constants {
		width = max(width, len(c.Name))
	}
	var b strings.Builder
	for _, c := range e.Constants {
		fmt.Fprintf(&b, "  %-*s  %d\n", width, c.Name, c.Value)
	}
	return b.String()
}

// Wrap breaks text into lines of at most 80 columns, each ending in a newline.
// The first line starts with first and the others with rest.
func Wrap(text, first, rest string) string {
	const width = 80
	var b strings.Builder
	line, gap := first, ""
	for word := range strings.FieldsSeq(text) {
		if gap != "" && len(line)+len(gap)+len(word) > width {
			b.WriteString(line + "\n")
			line, gap = rest, ""
		}
		line, gap = line+gap+word, " "
	}
	return b.String() + line + "\n"
}
