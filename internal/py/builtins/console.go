package builtins

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

// textOr returns the text of an argument that may be None or left out.
func textOr(arg value, name, otherwise string) (string, error) {
	if !object.Given(arg) {
		return otherwise, nil
	}
	if s, ok := object.Unwrap(arg).(object.Str); ok {
		return string(s), nil
	}
	return "", object.TypeError.Errorf("%s must be None or a string, not %s", name, object.TypeName(arg))
}

// standardFile returns sys.stdin or sys.stdout, which a script may have
// replaced. It is nil until something imports sys.
func standardFile(m *machine, name string) value {
	if sys := m.Loaded("sys"); sys != nil {
		return sys.Get(name)
	}
	return nil
}

// An output writes to a script's file, or, lacking one, gathers a line for the
// machine's standard output. After an error it does nothing.
type output struct {
	m       *machine
	file    value
	pending []byte
	err     error
}

// longLine is the number of bytes beyond which a line is sent in pieces.
const longLine = 64 << 10

func newOutput(m *machine, file value) output {
	if !object.Given(file) {
		file = standardFile(m, "stdout")
	}
	return output{m: m, file: file}
}

func (o *output) write(s string) {
	switch {
	case o.err != nil || o.file == object.None:
	case o.file != nil:
		_, o.err = o.m.CallMethod(o.file, "write", object.Str(s))
	case utf8.ValidString(s):
		o.pending = append(o.pending, s...)
	default:
		data, err := text.Encode(s, "utf-8", "surrogateescape")
		o.pending, o.err = append(o.pending, data...), o.m.TextError(err)
	}
	if len(o.pending) > longLine {
		o.send()
	}
	if o.err == nil {
		o.err = o.m.Poll()
	}
}

func (o *output) show(v value) {
	if _, mayPrint := v.(object.Object); mayPrint {
		o.send()
	}
	if o.err == nil {
		var s string
		s, o.err = o.m.Str(v)
		o.write(s)
	}
}

func (o *output) send() {
	if len(o.pending) == 0 {
		return
	}
	if _, err := o.m.Stdout.Write(o.pending); err != nil && o.err == nil {
		o.err = object.NewOSError(err, "")
	}
	o.pending = o.pending[:0]
}

func (o *output) finish(flush bool) error {
	o.send()
	if flush && o.err == nil && object.Given(o.file) {
		_, o.err = o.m.CallMethod(o.file, "flush")
	}
	return o.err
}

func printValues(m *machine, args tuple, _ kwargs) (value, error) {
	sep, sepErr := textOr(args[1], "sep", " ")
	end, endErr := textOr(args[2], "end", "\n")
	flush, flushErr := truthOf(m, args[4])
	out := newOutput(m, args[3])
	out.err = cmp.Or(sepErr, endErr, flushErr)
	for i, v := range args[0].(tuple) {
		if i > 0 {
			out.write(sep)
		}
		out.show(v)
	}
	out.write(end)
	return result(object.None, out.finish(flush))
}

func input(m *machine, args tuple, _ kwargs) (value, error) {
	if args[0] != nil {
		out := newOutput(m, nil)
		out.show(args[0])
		if err := out.finish(false); err != nil {
			return nil, err
		}
	}
	line, err := readLine(m)
	if line == "" && err == nil {
		err = object.EOFError.Errorf("EOF when reading a line")
	}
	return result(object.Str(strings.TrimSuffix(line, "\n")), err)
}

func readLine(m *machine) (string, error) {
	if file := standardFile(m, "stdin"); file != nil {
		line, err := m.CallMethod(file, "readline")
		if err != nil {
			return "", err
		}
		return object.AsString(line, "the result of readline()")
	}
	// Byte by byte, since what follows the line belongs to the next reader.
	var line []byte
	for b := [1]byte{}; b[0] != '\n'; line = append(line, b[0]) {
		_, err := io.ReadFull(m.Stdin, b[:])
		if stop := cmp.Or(m.Poll(), m.Tick()); stop != nil {
			return "", stop
		} else if errors.Is(err, object.ErrInterrupt) {
			return "", err
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", object.NewOSError(err, "")
		}
	}
	s, err := text.Decode(strings.Replace(string(line), "\r\n", "\n", 1), "utf-8", "surrogateescape")
	return s, m.TextError(err)
}

func exit(_ *machine, args tuple, _ kwargs) (value, error) {
	return nil, object.SystemExit.With(cmp.Or(args[0], value(object.None)))
}

func help(m *machine, args tuple, _ kwargs) (value, error) {
	page := "help(x) describes x, and dir(x) lists its attributes. Try help(acl.rt.memcpy)."
	if args[0] != nil {
		var err error
		if page, err = describe(m, args[0]); err != nil {
			return nil, err
		}
	}
	out := newOutput(m, nil)
	out.write(strings.TrimRight(page, "\n") + "\n")
	return result(object.None, out.finish(false))
}

// describe returns the documentation of v, and for a module or a class its public names.
func describe(m *machine, v value) (string, error) {
	doc, err := m.LookupAttr(v, "__doc__")
	if err != nil {
		return "", err
	}
	page, _ := doc.(object.Str)
	if f, ok := v.(*object.Builtin); ok {
		return cmp.Or(string(page), f.Signature()), nil
	}
	heading, err := m.Repr(v)
	paragraphs := []string{heading, strings.TrimSpace(string(page))}
	if err == nil && (object.IsInstance(v, object.ModuleType) || object.IsInstance(v, object.TypeType)) {
		var names []string
		names, err = m.Dir(v)
		names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "_") })
		paragraphs = append(paragraphs, strings.Join(names, "\n"))
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(s string) bool { return s == "" }), "\n\n"), err
}
