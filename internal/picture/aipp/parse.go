package aipp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aclsh/aclsh/internal/charset"
)

// A token is a word, a quoted string or a mark. The one at the end has no text.
type token struct {
	text string
	line int
}

func (t token) String() string {
	if t.text == "" {
		return "the end of the file"
	}
	return fmt.Sprintf("%.40q", t.text)
}

const marks = "{}[]:,;"

// decode returns a file's text. Comments in an encoding that cannot be told stay
// as invalid bytes, which is harmless, since none of those is a line break.
func decode(data []byte) string {
	if text, err := charset.Decode(data); err == nil {
		return text
	}
	return string(data)
}

// plain maps what editors and Chinese keyboards put in a file to the ASCII that was meant.
func plain(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '“' || r == '”' || r == '‘' || r == '’' || r == '\'':
		return '"'
	case r == '−':
		return '-'
	case unicode.IsSpace(r) && r != '\n', unicode.Is(unicode.Cf, r), r == '\x1A':
		return ' '
	}
	return r
}

func tokens(data []byte) []token {
	text := strings.Map(plain, strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(decode(data)))
	var all []token
	line := 0
	for rest := range strings.Lines(text) {
		line++
		for {
			if rest = strings.TrimSpace(rest); rest == "" || rest[0] == '#' {
				break
			}
			n := strings.IndexAny(rest+" ", marks+" #")
			if rest[0] == '"' {
				n = min(2+strings.IndexByte(rest[1:]+`"`, '"'), len(rest))
			}
			n = max(n, 1)
			all, rest = append(all, token{rest[:n], line}), rest[n:]
		}
	}
	return append(all, token{"", max(line, 1)})
}

type parser struct {
	file   string
	tokens []token
}

func (p *parser) next() token {
	t := p.tokens[0]
	if t.text != "" {
		p.tokens = p.tokens[1:]
	}
	return t
}

// skip takes the next token if it is that mark.
func (p *parser) skip(mark string) bool { return p.tokens[0].text == mark && p.next().text != "" }

func (p *parser) skipSeparators() {
	for p.skip(",") || p.skip(";") {
	}
}

func (p *parser) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.file, line, fmt.Sprintf(format, args...))
}

// Parse reads a config file, which is protobuf text: one aipp_op block for each
// input. Its errors begin with the file's name and a line.
func Parse(file string, data []byte) ([]*Config, error) {
	p := &parser{file, tokens(data)}
	var configs []*Config
	for {
		t := p.next()
		if t.text == "" && configs != nil {
			return configs, nil
		}
		if p.skip(":"); t.text != "aipp_op" || !p.skip("{") {
			return nil, p.errorf(t.line, `expected "aipp_op {", not %v`, t)
		}
		c, err := p.block(t.line)
		if err != nil {
			return nil, err
		}
		configs = append(configs, c)
		p.skipSeparators()
	}
}

func (p *parser) block(line int) (*Config, error) {
	c := newConfig()
	c.Line = line
	keys, given := c.keys(), map[string]token{}
	for !p.skip("}") {
		name := p.next()
		if name.text == "" || name.text == "aipp_op" {
			return nil, p.errorf(line, "this aipp_op block has no closing }")
		}
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == name.text })
		if i < 0 && name.text != "related_input_name" {
			return nil, p.unknown(name, keys)
		}
		value, err := p.value(name)
		if err != nil {
			return nil, err
		}
		if earlier, twice := given[name.text]; twice && earlier.text != value.text {
			return nil, p.errorf(name.line, "%s is %v here, and %v on line %d", name.text, value, earlier, earlier.line)
		}
		given[name.text] = value
		if i < 0 {
			c.InputName = value.text
		} else if v, ok := keys[i].read(value.text); !ok || !keys[i].set(v) {
			return nil, p.errorf(value.line, "%s must be %s, not %v", name.text, keys[i].wants(), value)
		}
	}
	switch {
	case c.Mode == 0:
		return nil, p.errorf(line, "this aipp_op block needs aipp_mode: static or dynamic")
	case c.Mode == Static && c.Format == 0:
		return nil, p.errorf(line, "static AIPP needs input_format, such as YUV420SP_U8")
	case c.Mode == Dynamic && c.MaxBytes == 0:
		return nil, p.errorf(line, "dynamic AIPP needs max_src_image_size, the bytes of the largest picture")
	}
	return c, nil
}

func (p *parser) unknown(name token, keys []key) error {
	if strings.HasPrefix(name.text, "/") {
		return p.errorf(name.line, "a comment starts with #, not %v", name)
	}
	if near := nearest(name.text, keys); near != "" {
		return p.errorf(name.line, "unknown key %v; did you mean %s?", name, near)
	}
	return p.errorf(name.line, "unknown key %v", name)
}

// value reads what follows a key, and takes off any brackets or quotes.
func (p *parser) value(name token) (token, error) {
	if !p.skip(":") {
		return token{}, p.errorf(name.line, "expected a colon after %s, not %v", name.text, p.tokens[0])
	}
	listed := p.skip("[")
	value := p.next()
	// A word before a colon is the next key.
	if strings.Contains(marks, value.text) || p.tokens[0].text == ":" {
		return token{}, p.errorf(name.line, "%s has no value", name.text)
	}
	if listed && !p.skip("]") {
		return token{}, p.errorf(name.line, "%s takes one value, not a list", name.text)
	}
	p.skipSeparators()
	if next := p.tokens[0]; next.line == value.line && next.text != "" && unicode.IsDigit(rune(next.text[0])) {
		return token{}, p.errorf(name.line, "%s takes one value, but %v follows %v; write a number with a point and no separators", name.text, next, value)
	}
	value.text = strings.Trim(value.text, `"`)
	return value, nil
}

// read returns the number that a value's text stands for.
func (k key) read(text string) (float64, bool) {
	if i := slices.IndexFunc(k.spellings(), func(w string) bool { return w != "" && strings.EqualFold(w, text) }); i >= 0 {
		return float64(i), true
	}
	// Protobuf reads a leading zero as octal, which nobody means here.
	v, err := strconv.ParseFloat(strings.TrimRight(text, "fF"), 64)
	return v, err == nil
}
