package stdlib

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

func newJSONModule(*machine) *object.Module {
	return newModule("json", def("_decode(decoder, document, start, /)", decodeJSON), def("_encode(encoder, value, /)", encodeJSON))
}

// A jsonReader reads one value, with the hooks of a JSONDecoder.
type jsonReader struct {
	m        *machine
	decoder  value
	document string
	rest     string

	objectHook, pairsHook, parseFloat, parseInt, parseConstant, strict value
}

// readAttrs stores the named attributes of v, in order.
func readAttrs(m *machine, v value, names string, targets ...*value) (err error) {
	for i, name := range strings.Fields(names) {
		if *targets[i], err = m.GetAttr(v, name); err != nil {
			break
		}
	}
	return err
}

// decodeJSON returns the value at start, and the index after it.
func decodeJSON(m *machine, args tuple) (value, error) {
	document, documentErr := object.AsString(args[1], "the JSON object")
	start, startErr := m.Index(args[2])
	r := jsonReader{m: m, decoder: args[0], document: document, rest: document[text.Str.Offset(document, start):]}
	err := readAttrs(m, args[0], "object_hook object_pairs_hook parse_float parse_int parse_constant strict",
		&r.objectHook, &r.pairsHook, &r.parseFloat, &r.parseInt, &r.parseConstant, &r.strict)
	if err := cmp.Or(documentErr, startErr, err); err != nil {
		return nil, err
	}
	v, err := r.value()
	return result(tuple{v, r.index(r.rest)}, err)
}

func (r *jsonReader) index(rest string) value {
	return object.MakeInt(text.Len(r.document[:len(r.document)-len(rest)]))
}

// failAt raises JSONDecodeError for the place where rest begins.
func (r *jsonReader) failAt(rest, message string) error {
	_, err := r.m.CallMethod(r.decoder, "_fail", str(message), str(r.document), r.index(rest))
	return cmp.Or(err, object.ValueError.Errorf("%s", message))
}

func (r *jsonReader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// takeMark is take with white space before, and white space after a separator.
func (r *jsonReader) takeMark(mark string) bool {
	r.rest = strings.TrimLeft(r.rest, " \t\n\r")
	found := r.take(mark)
	if found && (mark == "," || mark == ":") {
		r.rest = strings.TrimLeft(r.rest, " \t\n\r")
	}
	return found
}

func (r *jsonReader) value() (value, error) {
	if err := r.m.Enter(" while decoding a JSON document"); err != nil {
		return nil, err
	}
	defer r.m.Leave()
	switch {
	case r.take(`"`):
		return r.string()
	case r.take("{"):
		return r.object()
	case r.take("["):
		return r.array()
	case r.take("null"):
		return object.None, nil
	case r.take("true"):
		return object.True, nil
	case r.take("false"):
		return object.False, nil
	}
	for _, constant := range [...]string{"NaN", "Infinity", "-Infinity"} {
		if r.take(constant) {
			return r.m.Call(r.parseConstant, str(constant))
		}
	}
	return r.number()
}

func (r *jsonReader) number() (value, error) {
	start := r.rest
	// digitsAfter takes a prefix and the digits after it, if there are any.
	digitsAfter := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			digits, ok := strings.CutPrefix(r.rest, prefix)
			if rest := strings.TrimLeft(digits, "0123456789"); ok && len(rest) < len(digits) {
				r.rest = rest
				return true
			}
		}
		return false
	}
	if !r.take("0") && !r.take("-0") && !digitsAfter("", "-") {
		return nil, r.failAt(start, "Expecting value")
	}
	parse := r.parseInt
	if fraction, exponent := digitsAfter("."), digitsAfter("e", "e+", "e-", "E", "E+", "E-"); fraction || exponent {
		parse = r.parseFloat
	}
	return r.m.Call(parse, str(start[:len(start)-len(r.rest)]))
}

func (r *jsonReader) string() (value, error) {
	opening := r.document[len(r.document)-len(r.rest)-1:]
	var out []byte
	for r.rest != "" && r.rest != `\` {
		switch c := r.rest[0]; {
		case c == '"':
			r.rest = r.rest[1:]
			return str(out), nil
		case c == '\\':
			char, err := r.escape()
			if err != nil {
				return nil, err
			}
			out = text.AppendRune(out, char)
		case c < ' ' && r.strict != object.False:
			return nil, r.failAt(r.rest, "Invalid control character at")
		default:
			out, r.rest = append(out, c), r.rest[1:]
		}
	}
	return nil, r.failAt(opening, "Unterminated string starting at")
}

// The characters that JSON escapes with one letter, and those letters.
const jsonEscaped, jsonEscapes = "\"\\\b\f\n\r\t", `"\bfnrt`

func (r *jsonReader) escape() (rune, error) {
	if i := strings.IndexByte(jsonEscapes+"/", r.rest[1]); i >= 0 {
		r.rest = r.rest[2:]
		return rune((jsonEscaped + "/")[i]), nil
	}
	if r.rest[1] != 'u' {
		return 0, r.failAt(r.rest, `Invalid \escape`)
	}
	char, ok := unicodeEscape(r.rest)
	if !ok {
		return 0, r.failAt(r.rest[1:], `Invalid \uXXXX escape`)
	}
	r.rest = r.rest[6:]
	low, _ := unicodeEscape(r.rest)
	if joined := utf16.DecodeRune(char, low); joined != utf8.RuneError {
		char, r.rest = joined, r.rest[6:]
	}
	return char, nil
}

func unicodeEscape(s string) (rune, bool) {
	if len(s) <= 6 || s[:2] != `\u` {
		return 0, false
	}
	code, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(code), err == nil
}

// items calls read for each item up to the closing mark.
func (r *jsonReader) items(closing string, read func() (value, error)) (*object.List, error) {
	list := object.NewList(nil)
	for done := r.takeMark(closing); !done; {
		item, err := read()
		if err == nil {
			err = list.Append(r.m, item)
		}
		if err != nil {
			return nil, err
		}
		if done = r.takeMark(closing); !done && !r.takeMark(",") {
			return nil, r.failAt(r.rest, "Expecting ',' delimiter")
		}
	}
	return list, nil
}

func (r *jsonReader) array() (value, error) { return result(r.items("]", r.value)) }

func (r *jsonReader) member() (value, error) {
	if !r.take(`"`) {
		return nil, r.failAt(r.rest, "Expecting property name enclosed in double quotes")
	}
	key, err := r.string()
	if err != nil {
		return nil, err
	}
	if !r.takeMark(":") {
		return nil, r.failAt(r.rest, "Expecting ':' delimiter")
	}
	v, err := r.value()
	return result(tuple{key, v}, err)
}

func (r *jsonReader) object() (value, error) {
	pairs, err := r.items("}", r.member)
	if err != nil {
		return nil, err
	}
	if r.pairsHook != object.None {
		return r.m.Call(r.pairsHook, pairs)
	}
	dict := object.NewDict()
	for _, pair := range pairs.Elems {
		dict.SetStr(string(pair.(tuple)[0].(str)), pair.(tuple)[1])
	}
	if r.objectHook != object.None {
		return r.m.Call(r.objectHook, dict)
	}
	return dict, nil
}
