package object

import (
	"errors"
	"io/fs"
	"syscall"
)

// An errno is an operating-system error as Linux numbers it, on every platform.
type errno struct {
	number int
	text   string
	typ    *Type
	cause  error
}

// errnos is in the order that Go errors are matched: fs.ErrExist covers ENOTEMPTY too.
func errnos() []errno {
	return []errno{
		{39, "Directory not empty", OSError, syscall.ENOTEMPTY},
		{2, "No such file or directory", FileNotFoundError, fs.ErrNotExist},
		{17, "File exists", FileExistsError, fs.ErrExist},
		{13, "Permission denied", PermissionError, fs.ErrPermission},
		{1, "Operation not permitted", PermissionError, syscall.EPERM},
		{3, "No such process", ProcessLookupError, syscall.ESRCH},
		{4, "Interrupted system call", InterruptedError, syscall.EINTR},
		{9, "Bad file descriptor", OSError, syscall.EBADF},
		{11, "Resource temporarily unavailable", BlockingIOError, syscall.EAGAIN},
		{20, "Not a directory", NotADirectoryError, syscall.ENOTDIR},
		{21, "Is a directory", IsADirectoryError, syscall.EISDIR},
		{22, "Invalid argument", OSError, syscall.EINVAL},
		{28, "No space left on device", OSError, syscall.ENOSPC},
		{32, "Broken pipe", BrokenPipeError, syscall.EPIPE},
		{36, "File name too long", OSError, syscall.ENAMETOOLONG},
		{104, "Connection reset by peer", ConnectionResetError, syscall.ECONNRESET},
		{110, "Connection timed out", TimeoutError, syscall.ETIMEDOUT},
		{111, "Connection refused", ConnectionRefusedError, syscall.ECONNREFUSED},
	}
}

// NewOSError returns the OSError for a Go error from using a file. The name may be empty.
func NewOSError(err error, name string) error {
	found := errno{number: 5, text: err.Error(), typ: OSError}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		found.text = pathErr.Err.Error()
	}
	for _, known := range errnos() {
		if errors.Is(err, known.cause) {
			found = known
			break
		}
	}
	args := Tuple{MakeInt(found.number), Str(found.text)}
	if name != "" {
		args = append(args, Str(name))
	}
	e := found.typ.With()
	e.initOSError(args)
	return e
}

func (e *Exception) initOSError(args Tuple) {
	e.Args = args
	if len(args) < 2 || len(args) > 5 {
		return
	}
	for i, name := range []string{"errno", "strerror", "filename", "winerror", "filename2"}[:len(args)] {
		e.SetDetail(name, args[i])
	}
	if e.Detail("filename") != None {
		e.Args = args[:2:2]
	}
}

func osErrorSpec() Spec[*Exception] {
	spec := Spec[*Exception]{
		New: func(m *Machine, t *Type, args Tuple, _ Kwargs) (Value, error) {
			for _, known := range errnos() {
				if t == OSError && len(args) >= 2 && Is(args[0], MakeInt(known.number)) {
					t = known.typ
				}
			}
			return newException(m, t, args, nil)
		},
		Str: (*Exception).osErrorText,
		Methods: []Method[*Exception]{{"__init__(*args)", func(e *Exception, _ *Machine, args Tuple, _ Kwargs) (Value, error) {
			e.initOSError(args[0].(Tuple))
			return None, nil
		}}},
	}
	for _, name := range []string{"errno", "strerror", "filename", "filename2"} {
		spec.Fields = append(spec.Fields, storedField(name, func(*Exception) Value { return None }))
	}
	return spec
}

func (e *Exception) osErrorText(m *Machine) (string, error) {
	if e.Detail("errno") == None || e.Detail("strerror") == None {
		return e.str(m)
	}
	text := ""
	for _, part := range []struct {
		prefix, name string
		show         func(Value) (string, error)
	}{{"[Errno ", "errno", m.Str}, {"] ", "strerror", m.Str}, {": ", "filename", m.Repr}, {" -> ", "filename2", m.Repr}} {
		if v := e.Detail(part.name); v != None {
			shown, err := part.show(v)
			if err != nil {
				return "", err
			}
			text += part.prefix + shown
		}
	}
	return text, nil
}
