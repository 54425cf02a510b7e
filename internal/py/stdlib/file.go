package stdlib

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/object"
)

// A file is an open binary file. It reads ahead, but never holds back what is
// written: there are no reference counts to close a forgotten file in time.
type file struct {
	object.Base
	name   value
	fd     int
	disk   *os.File // nil for a standard stream
	reader io.Reader
	writer io.Writer
	ahead  []byte // read from reader, and not yet by the script
	closed bool
	closer object.Stamp // of the thread that closed it
}

var (
	fileType       = object.NewType("_io.BufferedFile")
	bufferedReader = object.NewType("_io.BufferedReader", fileType)
	bufferedWriter = object.NewType("_io.BufferedWriter", fileType)
	bufferedRandom = object.NewType("_io.BufferedRandom", fileType)

	unsupportedOperation = object.NewType("io.UnsupportedOperation", object.OSError, object.ValueError)
)

func standardFile(m *machine, fd int, name string) *file {
	f := &file{name: str("<" + name + ">"), fd: fd, writer: [...]io.Writer{nil, m.Stdout, m.Stderr}[fd]}
	if fd == 0 {
		f.reader = m.Stdin
	}
	return f
}

func (f *file) Class() *object.Type {
	switch {
	case f.writer == nil:
		return bufferedReader
	case f.reader == nil:
		return bufferedWriter
	}
	return bufferedRandom
}

func init() { object.Define(fileType, fileSpec) }

// whileOpen returns a method that a closed file refuses.
func whileOpen(signature string, fn func(*file, *machine, tuple) (value, error)) object.Method[*file] {
	return method(signature, func(f *file, m *machine, args tuple) (value, error) {
		if err := f.check(m, true, ""); err != nil {
			return nil, err
		}
		return fn(f, m, args)
	})
}

func fileSpec() object.Spec[*file] {
	fact := func(name string, get func(*file) value) object.Method[*file] {
		return whileOpen(name+"()", func(f *file, _ *machine, _ tuple) (value, error) { return get(f), nil })
	}
	return object.Spec[*file]{
		Repr: func(f *file, m *machine) (string, error) {
			name, err := m.Repr(f.name)
			return fmt.Sprintf("<%s name=%s>", f.Class().FullName(), name), err
		},
		Methods: []object.Method[*file]{
			fact("__enter__", func(f *file) value { return f }),
			method("__exit__", (*file).close),
			method("close()", (*file).close),
			fact("fileno", func(f *file) value { return object.MakeInt(f.fd) }),
			fact("flush", func(*file) value { return object.None }),
			fact("isatty", func(*file) value { return object.False }),
			fact("readable", func(f *file) value { return object.Bool(f.reader != nil) }),
			fact("seekable", func(f *file) value { return object.Bool(f.disk != nil) }),
			fact("writable", func(f *file) value { return object.Bool(f.writer != nil) }),
			method("read(size=-1, /)", readMethod(false)),
			method("readinto(buffer, /)", (*file).readInto),
			method("readline(size=-1, /)", readMethod(true)),
			method("readlines()", readLines[*file]),
			whileOpen("seek(offset, whence=0, /)", (*file).seek),
			whileOpen("tell()", func(f *file, m *machine, _ tuple) (value, error) { return f.seek(m, tuple{object.False, object.True}) }),
			whileOpen("truncate(size=None, /)", (*file).truncate),
			method("write(data, /)", func(f *file, m *machine, args tuple) (value, error) {
				view, err := object.AsView(args[0])
				if err == nil {
					err = f.write(m, view.ReadFor(bridge.ToSave))
				}
				return result(object.MakeInt(view.Len), err)
			}),
			method("writelines(lines, /)", writeLines[*file]),
		},
		Fields: []object.Field[*file]{
			{Name: "closed", Get: func(f *file, m *machine) (value, error) {
				m.Observe(f.closer)
				return object.Bool(f.closed), nil
			}},
			field("mode", func(f *file) value { return str(f.mode("b")) }),
			{
				Name: "name",
				Get:  func(f *file, _ *machine) (value, error) { return f.name, nil },
				Set:  func(f *file, _ *machine, name value) error { f.name = name; return nil },
			},
		},
	}
}

func (f *file) mode(kind string) string {
	switch f.Class() {
	case bufferedReader:
		return "r" + kind
	case bufferedWriter:
		return "w" + kind
	}
	return "r" + kind + "+"
}

// check returns the error for an operation on a closed file, or one that f is not able to do.
func (f *file) check(m *machine, able bool, operation string) error {
	m.Observe(f.closer)
	switch {
	case f.closed && operation == "read":
		return object.ValueError.Errorf("read of closed file")
	case f.closed && operation == "write":
		return object.ValueError.Errorf("write to closed file")
	case f.closed:
		return object.ValueError.Errorf("I/O operation on closed file.")
	case !able:
		return unsupportedOperation.Errorf("%s", operation)
	}
	return nil
}

func fileError(err error, name string) error {
	if err == nil || errors.Is(err, object.ErrInterrupt) {
		return err
	}
	return object.NewOSError(err, name)
}

func (f *file) close(m *machine, _ tuple) (value, error) {
	wasOpen := !f.closed
	m.Publish(&f.closer)
	if f.closed, f.ahead = true, nil; !wasOpen || f.disk == nil {
		return object.None, nil
	}
	delete(object.State[descriptors](m).open, f.fd)
	return noResult(fileError(f.disk.Close(), ""))
}

// fill reads ahead, and reports whether there was any more.
func (f *file) fill(m *machine) (bool, error) {
	const chunk = 32 << 10
	if cap(f.ahead)-len(f.ahead) < chunk/8 {
		more := max(chunk, len(f.ahead))
		if err := m.Reserve(len(f.ahead) + more); err != nil {
			return false, err
		}
		f.ahead = slices.Grow(f.ahead, more)
	}
	if f.disk != nil {
		m.FileSeen(f.disk.Name())
	}
	n, err := f.reader.Read(f.ahead[len(f.ahead):cap(f.ahead)])
	f.ahead = f.ahead[:len(f.ahead)+n]
	if errors.Is(err, io.EOF) {
		return n > 0, nil
	}
	return err == nil, cmp.Or(m.Poll(), fileError(err, ""))
}

// read returns up to limit bytes, or all if that is negative, and perhaps no more than a line.
func (f *file) read(m *machine, limit int, line bool) ([]byte, error) {
	if limit < 0 {
		limit = math.MaxInt
	}
	err := f.check(m, f.reader != nil, "read")
	for seen, more := 0, err == nil; more; {
		if line {
			if i := bytes.IndexByte(f.ahead[seen:], '\n'); i >= 0 {
				limit = min(limit, seen+i+1)
			}
		}
		if seen = len(f.ahead); seen >= limit {
			break
		}
		if more, err = f.fill(m); err != nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	n := min(limit, len(f.ahead))
	if n > 0 {
		m.Sched.ChangedUnseen() // a poll loop may end with the file
	}
	data := f.ahead[:n:n]
	f.ahead = f.ahead[n:]
	return data, nil
}

func readMethod(line bool) func(*file, *machine, tuple) (value, error) {
	return func(f *file, m *machine, args tuple) (value, error) {
		limit, err := indexOr(m, args[0], -1)
		if err != nil {
			return nil, err
		}
		data, err := f.read(m, limit, line)
		return result(object.NewBytes(data), err)
	}
}

func (f *file) Next(m *machine) (value, error) {
	line, err := f.read(m, -1, true)
	if len(line) == 0 {
		return nil, err
	}
	return object.NewBytes(line), nil
}

func (f *file) readInto(m *machine, args tuple) (value, error) {
	view, err := object.AsView(args[0])
	if err != nil || view.ReadOnly {
		return nil, object.TypeError.Errorf("readinto() argument must be read-write bytes-like object, not %s", object.TypeName(args[0]))
	}
	data, err := f.read(m, view.Len, false)
	return result(object.MakeInt(copy(view.Storage.Write(view.Offset, len(data)), data)), err)
}

func (f *file) write(m *machine, data []byte) error {
	err := f.check(m, f.writer != nil, "write")
	if err == nil && len(f.ahead) > 0 {
		_, err = f.moveTo(m, 0, io.SeekCurrent)
	}
	if err != nil {
		return err
	}
	if f.disk != nil {
		m.FileChanged(f.disk.Name())
		m.Sched.ChangedUnseen() // a poll loop may count by the size of a file
	}
	_, err = f.writer.Write(data)
	return fileError(err, "")
}

// moveTo seeks from where the script believes the file to be.
func (f *file) moveTo(m *machine, offset, whence int) (int64, error) {
	if err := f.check(m, f.disk != nil, "underlying stream is not seekable"); err != nil {
		return 0, err
	}
	if whence == io.SeekCurrent {
		offset -= len(f.ahead)
	}
	position, err := f.disk.Seek(int64(offset), whence)
	if err == nil {
		f.ahead = f.ahead[len(f.ahead):]
	}
	return position, fileError(err, "")
}

func (f *file) seek(m *machine, args tuple) (value, error) {
	offset, offsetErr := m.Index(args[0])
	whence, whenceErr := indexOr(m, args[1], io.SeekStart)
	if err := cmp.Or(offsetErr, whenceErr); err != nil {
		return nil, err
	}
	if whence < io.SeekStart || whence > io.SeekEnd {
		return nil, object.ValueError.Errorf("whence value %d unsupported", whence)
	}
	position, err := f.moveTo(m, offset, whence)
	return result(object.MakeInt(position), err)
}

func (f *file) truncate(m *machine, args tuple) (value, error) {
	position, err := f.moveTo(m, 0, io.SeekCurrent)
	size, sizeErr := indexOr(m, args[0], int(position))
	if err := cmp.Or(err, sizeErr, f.check(m, f.writer != nil, "truncate")); err != nil {
		return nil, err
	}
	return result(object.MakeInt(size), fileError(f.disk.Truncate(int64(size)), ""))
}

func readLines[T value](stream T, m *machine, _ tuple) (value, error) {
	lines, err := m.Elements(stream)
	return result(object.NewList(lines), err)
}

func writeLines[T value](stream T, m *machine, args tuple) (value, error) {
	for line, err := range m.All(args[0]) {
		if err == nil {
			_, err = m.CallMethod(stream, "write", line)
		}
		if err != nil {
			return nil, err
		}
	}
	return object.None, nil
}
