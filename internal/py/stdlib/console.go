package stdlib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

// A console is sys.stdin, sys.stdout or sys.stderr: UTF-8 text on a file. Other
// text files are written in Python, in io; these must cost nothing to import.
type console struct {
	object.Base
	name   string
	buffer *file
}

var consoleType = object.NewType("_io.TextIOWrapper")

func (*console) Class() *object.Type { return consoleType }

func init() {
	object.Define(consoleType, func() object.Spec[*console] {
		return object.Spec[*console]{
			Repr: func(c *console, _ *machine) (string, error) {
				return fmt.Sprintf("<_io.TextIOWrapper name='<%s>' mode='%s' encoding='utf-8'>", c.name, c.buffer.mode("")), nil
			},
			GetAttr: func(c *console, m *machine, name string) (value, error) {
				if !slices.Contains([]string{"close", "closed", "fileno", "flush", "isatty", "name", "readable", "seekable", "writable"}, name) {
					return nil, nil
				}
				return m.GetAttr(c.buffer, name)
			},
			Methods: []object.Method[*console]{
				getter("__enter__", func(c *console) value { return c }),
				method("__exit__", func(c *console, m *machine, _ tuple) (value, error) { return c.buffer.close(m, nil) }),
				getter("detach", func(c *console) value { return c.buffer }),
				method("read(size=-1, /)", (*console).read),
				method("readline()", func(c *console, m *machine, _ tuple) (value, error) { return result(c.readText(m, -1, true)) }),
				method("readlines()", readLines[*console]),
				method("reconfigure(*, encoding=None, errors=None, line_buffering=None, write_through=None)", (*console).reconfigure),
				method("write(text, /)", (*console).write),
				method("writelines(lines, /)", writeLines[*console]),
			},
			Fields: []object.Field[*console]{
				field("buffer", func(c *console) value { return c.buffer }),
				field("encoding", func(*console) value { return str("utf-8") }),
				field("errors", func(c *console) value { return str(c.errors()) }),
				field("mode", func(c *console) value { return str(c.buffer.mode("")) }),
			},
		}
	})
}

func (c *console) errors() string {
	if c.name == "stderr" {
		return "backslashreplace"
	}
	return "surrogateescape"
}

func (c *console) write(m *machine, args tuple) (value, error) {
	s, err := object.AsString(args[0], "write() argument")
	if err := cmp.Or(err, c.buffer.check(m, c.buffer.writer != nil, "not writable")); err != nil {
		return nil, err
	}
	data, err := text.Encode(s, "utf-8", c.errors())
	if err != nil {
		return nil, m.TextError(err)
	}
	return result(object.MakeInt(text.Len(s)), c.buffer.write(m, data))
}

func (c *console) readText(m *machine, limit int, line bool) (str, error) {
	data, err := c.buffer.read(m, limit, line)
	for err == nil && limit > 0 && len(data) > 0 && !utf8.FullRune(data) {
		var more []byte
		if more, err = c.buffer.read(m, 1, false); len(more) == 0 {
			break
		}
		data = append(data, more...)
	}
	s, decodeErr := text.Decode(strings.ReplaceAll(string(data), "\r\n", "\n"), "utf-8", c.errors())
	return str(s), cmp.Or(err, m.TextError(decodeErr))
}

func (c *console) read(m *machine, args tuple) (value, error) {
	count, err := indexOr(m, args[0], -1)
	if count < 0 {
		return result(c.readText(m, -1, false))
	}
	var b strings.Builder
	for char := str("?"); count > 0 && char != "" && err == nil; count-- {
		char, err = c.readText(m, 1, false)
		b.WriteString(string(char))
	}
	return result(str(b.String()), err)
}

func (c *console) Next(m *machine) (value, error) {
	line, err := c.readText(m, -1, true)
	if line == "" {
		return nil, err
	}
	return result(line, err)
}

// reconfigure accepts what changes nothing: output is UTF-8, and is not held back.
func (c *console) reconfigure(_ *machine, args tuple) (value, error) {
	if encoding, ok := args[0].(str); ok && !slices.Contains([]string{"utf-8", "utf8", "utf_8"}, strings.ToLower(string(encoding))) {
		return nil, object.Unsupported("an encoding other than UTF-8 on sys.%s", c.name)
	}
	return object.None, nil
}
