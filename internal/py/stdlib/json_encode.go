package stdlib

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

// A jsonWriter writes one value, with the settings of a JSONEncoder.
type jsonWriter struct {
	m    *machine
	out  []byte
	open []value // the containers being written, outermost first

	fallback                            value
	itemSeparator, keySeparator, indent string
	indented                            bool
	skipKeys, ascii, allowNaN, sortKeys bool
	depth                               int
}

func encodeJSON(m *machine, args tuple) (value, error) {
	w := jsonWriter{m: m}
	var item, key, indent, skipKeys, ascii, allowNaN, sortKeys value
	err := readAttrs(m, args[0], "default item_separator key_separator _indent skipkeys ensure_ascii allow_nan sort_keys",
		&w.fallback, &item, &key, &indent, &skipKeys, &ascii, &allowNaN, &sortKeys)
	if err != nil {
		return nil, err
	}
	textOf := func(v value) string { s, _ := v.(str); return string(s) }
	w.itemSeparator, w.keySeparator, w.indent, w.indented = textOf(item), textOf(key), textOf(indent), indent != object.None
	w.skipKeys, w.ascii, w.allowNaN, w.sortKeys = bool(skipKeys.Truth()), bool(ascii.Truth()), bool(allowNaN.Truth()), bool(sortKeys.Truth())
	err = w.value(args[1])
	return result(str(w.out), err)
}

// scalar returns the JSON of None, a bool or a number, or "" for anything else.
func (w *jsonWriter) scalar(v value) (string, error) {
	switch v := object.Unwrap(v).(type) {
	case starlark.NoneType:
		return "null", nil
	case object.Bool:
		return strconv.FormatBool(bool(v)), nil
	case object.Int:
		return w.m.Repr(v)
	case object.Float:
		s := text.ReprFloat(float64(v))
		if finite(float64(v)) {
			return s, nil
		} else if !w.allowNaN {
			return "", object.ValueError.Errorf("Out of range float values are not JSON compliant")
		}
		return strings.NewReplacer("nan", "NaN", "inf", "Infinity").Replace(s), nil
	}
	return "", nil
}

func (w *jsonWriter) value(v value) error {
	if s, ok := object.Unwrap(v).(str); ok {
		return w.string(string(s))
	}
	if s, err := w.scalar(v); s != "" || err != nil {
		w.out = append(w.out, s...)
		return err
	}
	if slices.ContainsFunc(w.open, func(outer value) bool { return object.Is(outer, v) }) {
		return object.ValueError.Errorf("Circular reference detected")
	}
	if err := w.m.Enter(" while encoding a JSON object"); err != nil {
		return err
	}
	w.open = append(w.open, v)
	defer func() { w.open = w.open[:len(w.open)-1]; w.m.Leave() }()
	switch object.Unwrap(v).(type) {
	case *object.List, tuple:
		elems, err := w.m.Elements(v)
		return cmp.Or(err, w.container("[]", elems, w.value))
	case *object.Dict:
		return w.object(v)
	}
	replacement, err := w.m.Call(w.fallback, v)
	if err != nil {
		return err
	}
	return w.value(replacement)
}

func (w *jsonWriter) string(s string) error {
	if err := w.m.Reserve(len(s)); err != nil {
		return err
	}
	w.out = append(w.out, '"')
	for _, r := range text.Str.Chars(s) {
		switch i := strings.IndexRune(jsonEscaped, r); {
		case i >= 0:
			w.out = append(w.out, '\\', jsonEscapes[i])
		case r >= ' ' && (r <= '~' || !w.ascii):
			w.out = text.AppendRune(w.out, r)
		case r > 0xFFFF:
			high, low := utf16.EncodeRune(r)
			w.out = fmt.Appendf(w.out, `\u%04x\u%04x`, high, low)
		default:
			w.out = fmt.Appendf(w.out, `\u%04x`, r)
		}
	}
	w.out = append(w.out, '"')
	return nil
}

func (w *jsonWriter) container(brackets string, items []value, write func(value) error) error {
	w.out = append(w.out, brackets[0])
	w.depth++
	for i, item := range items {
		if i > 0 {
			w.out = append(w.out, w.itemSeparator...)
		}
		if err := cmp.Or(w.newLine(), write(item), w.m.Tick()); err != nil {
			return err
		}
	}
	var err error
	if w.depth--; len(items) > 0 {
		err = w.newLine()
	}
	w.out = append(w.out, brackets[1])
	return err
}

func (w *jsonWriter) newLine() error {
	err := w.m.ReserveItems(w.depth, len(w.indent))
	if w.indented && err == nil {
		w.out = append(append(w.out, '\n'), strings.Repeat(w.indent, w.depth)...)
	}
	return err
}

func (w *jsonWriter) object(dict value) error {
	pairs := object.NewList(nil)
	items, err := w.m.CallMethod(dict, "items")
	if err == nil {
		err = pairs.Extend(w.m, items)
	}
	if err == nil && w.sortKeys {
		err = pairs.Sort(w.m, nil, nil)
	}
	var members []value
	for i := 0; i < len(pairs.Elems) && err == nil; i++ {
		var member tuple
		if member, err = w.member(pairs.Elems[i]); member != nil {
			members = append(members, member)
		}
	}
	if err != nil {
		return err
	}
	return w.container("{}", members, func(member value) error {
		err := w.value(member.(tuple)[0])
		w.out = append(w.out, w.keySeparator...)
		return cmp.Or(err, w.value(member.(tuple)[1]))
	})
}

// member returns a dict's item with its key as a str, or nil if it is to be skipped.
func (w *jsonWriter) member(item value) (tuple, error) {
	pair, ok := item.(tuple)
	if !ok || len(pair) != 2 {
		return nil, object.ValueError.Errorf("items must return 2-tuples")
	}
	if object.IsInstance(pair[0], object.StrType) {
		return pair, nil
	}
	switch key, err := w.scalar(pair[0]); {
	case key != "" || err != nil:
		return tuple{str(key), pair[1]}, err
	case w.skipKeys:
		return nil, nil
	}
	return nil, object.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", object.TypeName(pair[0]))
}
