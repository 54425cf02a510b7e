package numpy

// This file reads and writes files.

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/ndarray"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/parse"
)

func ioFunctions() []function {
	return []function{
		{"fromfile(file, dtype=float, count=-1, sep='', offset=0)", fromFile},
		{"fromstring(string, dtype=float, count=-1, *, sep='')", func(c *call) value {
			if c.text("sep", "") == "" {
				raise(object.ValueError, "The binary mode of fromstring is removed, use frombuffer instead")
			}
			return c.parseSeparated(c.text("string", ""))
		}},
		{"save(file, arr, allow_pickle=True)", func(c *call) value {
			file := c.args[0]
			if path, ok := c.path(file); ok && !strings.HasSuffix(path, ".npy") {
				file = object.Str(path + ".npy")
			}
			a := c.array("arr")
			defer readFor(a, bridge.ToSave)()
			header, data := a.NPY()
			return c.write(file, header, data)
		}},
		{"load(file, mmap_mode=?, allow_pickle=False, fix_imports=True, encoding='ASCII')", load},
		{"savetxt(fname, X, fmt='%.18e', delimiter=' ', newline='\\n', header='', footer='', comments='# ', encoding=?)", saveText},
		{"loadtxt(fname, dtype=float, comments='#', delimiter=None, converters=?, skiprows=0, usecols=None, unpack=False, ndmin=?, " +
			"encoding=?, max_rows=?)", loadText},
	}
}

// path returns the name that v stands for, unless it is an open file.
func (h host) path(v value) (string, bool) {
	if name, found, err := h.m.CallSpecial(v, "__fspath__"); found {
		v = must(name, err)
	}
	name, ok := object.Unwrap(v).(object.Str)
	return string(name), ok
}

// withFile opens a file for use, and turns what goes wrong into an OSError.
func (h host) withFile(path string, flag int, use func(*os.File) error) {
	if h.m.Files == nil {
		check(object.NewOSError(fs.ErrPermission, path))
	}
	f, err := h.m.Files.OpenFile(path, flag, 0o666)
	if err == nil {
		var useErr error
		raised := attempt(func() { useErr = use(f) })
		err = errors.Join(useErr, f.Close())
		check(raised)
	}
	if err != nil {
		check(object.NewOSError(err, path))
	}
}

// write sends parts to a file, given by name or open.
func (h host) write(file value, parts ...[]byte) value {
	path, named := h.path(file)
	if !named {
		for _, part := range parts {
			must(h.m.CallMethod(file, "write", h.newBytes(part)))
		}
		return object.None
	}
	h.withFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, func(f *os.File) (err error) {
		for i := 0; i < len(parts) && err == nil; i++ {
			_, err = f.Write(parts[i])
		}
		return err
	})
	return object.None
}

// binaryFile returns what lies under a text file, since raw elements bypass its encoding.
func (h host) binaryFile(file value) value {
	return cmp.Or(must(h.m.LookupAttr(file, "buffer")), file)
}

func (h host) writeText(file value, text string) value {
	if must(h.m.LookupAttr(file, "encoding")) == nil {
		return h.write(file, []byte(text))
	}
	must(h.m.CallMethod(file, "write", object.Str(text)))
	return object.None
}

// A source returns up to n bytes of a file, or all the rest if n is negative.
type source func(n int) []byte

// read calls use with the contents of a file, given by name or open.
func (h host) read(file value, use func(source)) {
	path, named := h.path(file)
	if !named {
		use(func(n int) []byte {
			data := must(h.m.CallMethod(file, "read", object.MakeInt(n)))
			if text, ok := data.(object.Str); ok {
				return []byte(text)
			}
			return slices.Clone(must(object.AsView(data)).Read())
		})
		return
	}
	h.withFile(path, os.O_RDONLY, func(f *os.File) error {
		use(func(n int) []byte { return h.readUpTo(f, n, path) })
		return nil
	})
}

// readUpTo grows its buffer with the data, since n may come from a damaged header.
func (h host) readUpTo(f *os.File, n int, path string) []byte {
	step := 1 << 16
	if info, err := f.Stat(); err == nil {
		step += int(info.Size())
	}
	var data []byte
	for len(data) != n {
		if step = max(step, len(data)); n >= 0 {
			step = min(step, n-len(data))
		}
		h.Reserve(len(data) + step)
		data = slices.Grow(data, step)
		got, err := io.ReadFull(f, data[len(data):][:step])
		if data = data[:len(data)+got]; errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		} else if err != nil {
			check(object.NewOSError(err, path))
		}
	}
	return data
}

func fromFile(c *call) (result value) {
	t, count := c.dtype(ndarray.Float64), c.int("count", -1)
	c.read(c.binaryFile(c.args[0]), func(read source) {
		if c.text("sep", "") != "" {
			result = c.parseSeparated(string(read(-1)))
			return
		}
		read(max(c.int("offset", 0), 0))
		if count > 0 {
			count = ndarray.ByteCount(t, []int{count})
		}
		data := read(max(count, -1))
		result = c.wrap(c.overBuffer(object.View{Storage: object.NewStorage(data), Len: len(data)}, t))
	})
	return result
}

func load(c *call) (result value) {
	c.read(c.args[0], func(read source) {
		switch magic := string(read(len(ndarray.NPYMagic))); {
		case magic == "":
			raise(object.EOFError, "No data left in file")
		case strings.HasPrefix(magic, "PK"):
			unsupported("numpy's .npz files")
		case magic != ndarray.NPYMagic && c.flag("allow_pickle", false):
			unsupported("pickled data")
		case magic != ndarray.NPYMagic:
			raise(object.ValueError, "This file is not in the .npy format; read raw elements with numpy.fromfile")
		}
		result = c.wrap(ndarray.ReadNPY(c.host, read))
	})
	return result
}

// interpolate is Python's format % v.
func (h host) interpolate(format string, v value) string {
	text := string(must(h.m.Binary(parse.Mod, object.Str(format), v)).(object.Str))
	h.Reserve(len(text))
	return text
}

func toFile(c *call) value {
	defer readFor(c.input(), bridge.ToSave)()
	separator := c.text("sep", "")
	if separator == "" {
		return c.write(c.binaryFile(c.arg("file")), c.input().Bytes())
	}
	var items []string
	for s := range c.input().All() {
		items = append(items, c.interpolate(c.text("format", "%s"), native(s)))
	}
	return c.writeText(c.arg("file"), strings.Join(items, separator))
}

func (c *call) parseSeparated(text string) value {
	items := strings.Fields(strings.ReplaceAll(text, cmp.Or(strings.TrimSpace(c.text("sep", "")), " "), " "))
	if count := c.int("count", -1); count >= 0 {
		items = items[:min(count, len(items))]
	}
	return c.wrap(c.toArrayOf(strTuple(items), c.dtype(ndarray.Float64)))
}

func strTuple(items []string) tuple {
	return mapped(items, func(s string) value { return object.Str(s) })
}

func saveText(c *call) value {
	a, newline := c.array("X"), c.text("newline", "\n")
	if a.Dims() == 1 {
		a = a.Expand(1)
	} else if a.Dims() != 2 {
		raise(object.ValueError, "Expected 1D or 2D array, got %dD array instead", a.Dims())
	}
	var text strings.Builder
	comment := func(name string) {
		if note, mark := c.text(name, ""), c.text("comments", "# "); note != "" {
			text.WriteString(mark + strings.ReplaceAll(note, "\n", "\n"+mark) + newline)
		}
	}
	comment("header")
	format := strings.Join(c.columnFormats(a.Shape[1]), c.text("delimiter", " "))
	for i := range a.Shape[0] {
		text.WriteString(c.interpolate(format, tuple(must(c.m.Elements(&Array{nd: a.Row(i)})))) + newline)
	}
	comment("footer")
	return c.writeText(c.args[0], text.String())
}

func (c *call) columnFormats(columns int) []string {
	if c.has("fmt") && isSequence(c.arg("fmt")) {
		return mapped(must(c.m.Elements(c.arg("fmt"))), func(v value) string { return must(object.AsString(v, "fmt")) })
	}
	format := c.text("fmt", "%.18e")
	if strings.Count(format, "%") > 1 {
		columns = 1
	}
	return slices.Repeat([]string{format}, columns)
}

func loadText(c *call) value {
	var lines []string
	c.read(c.args[0], func(read source) { lines = strings.Split(string(read(-1)), "\n") })
	var rows tuple
	for _, line := range lines[min(max(c.int("skiprows", 0), 0), len(lines)):] {
		if line, _, _ = strings.Cut(line, c.text("comments", "#")); strings.TrimSpace(line) == "" {
			continue
		}
		row := strTuple(strings.Fields(line))
		if c.has("delimiter") {
			row = strTuple(strings.Split(line, c.text("delimiter", "")))
		}
		if c.has("usecols") {
			row = mapped(c.ints("usecols"), func(i int) value { return must(c.m.GetItem(row, object.MakeInt(i))) })
		}
		if len(rows) > 0 && len(row) != len(rows[0].(tuple)) {
			raise(object.ValueError, "the number of columns changed from %d to %d at row %d", len(rows[0].(tuple)), len(row), len(rows)+1)
		}
		rows = append(rows, row)
	}
	a := squeeze(c, c.toArrayOf(rows, c.dtype(ndarray.Float64)))
	if c.flag("unpack", false) {
		a = a.T()
	}
	return c.wrap(a)
}
