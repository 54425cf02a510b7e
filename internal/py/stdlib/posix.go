package stdlib

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"weak"

	"github.com/aclsh/aclsh/internal/py/object"
)

// This file holds the system calls under os and io, as module posix.

// The flags of os.open, as Linux numbers them.
var openFlags = [...]struct {
	name         string
	linux, local int
}{
	{"O_RDONLY", 0, os.O_RDONLY}, {"O_WRONLY", 1, os.O_WRONLY}, {"O_RDWR", 2, os.O_RDWR}, {"O_CREAT", 0o100, os.O_CREATE},
	{"O_EXCL", 0o200, os.O_EXCL}, {"O_TRUNC", 0o1000, os.O_TRUNC}, {"O_APPEND", 0o2000, os.O_APPEND},
}

func newPosixModule(m *machine) *object.Module {
	module := newModule("posix",
		onPath("chdir(path)", changeDir),
		onPath("chmod(path, mode)", changeMode),
		def("fspath(path)", func(m *machine, args tuple) (value, error) { return fsPath(m, args[0]) }),
		query("getcwd", func(m *machine) value { return str(filepath.ToSlash(cmp.Or(m.Environment.Dir, "/"))) }),
		onPath("listdir(path='.')", listDir),
		onPath("mkdir(path, mode=0o777)", func(m *machine, name string, args tuple) (value, error) {
			mode, err := indexOr(m, args[0], 0o777)
			if err != nil {
				return nil, err
			}
			return noResult(fileError(m.Files.Mkdir(name, fs.FileMode(mode).Perm()), name))
		}),
		onPath("open(path, flags, mode=0o777)", openFile),
		onPath("readlink(path)", readLink),
		onPath("remove(path)", remover(false)),
		onPath("rename(src, dst)", rename),
		onPath("rmdir(path)", remover(true)),
		onPath("_stat(path)", stat),
		def("_exit(status)", func(m *machine, args tuple) (value, error) {
			status, err := m.Index(args[0])
			return nil, cmp.Or[error](err, object.ExitError(status))
		}),
		def("_fstat(fd)", statDescriptor),
		def("_adopt(fd, name, /)", adopt),
		def("_file(fd, /)", fileOfDescriptor),
	)
	for _, flag := range openFlags {
		module.Set(flag.name, object.MakeInt(flag.linux))
	}
	environ := object.NewDict()
	for _, name := range slices.Sorted(maps.Keys(m.Env)) {
		environ.SetStr(name, str(m.Env[name]))
	}
	module.Set("environ", environ)
	for _, t := range []*object.Type{bufferedRandom, bufferedReader, bufferedWriter, unsupportedOperation} {
		module.Set(t.Name, t)
	}
	return module
}

func fsPath(m *machine, path value) (value, error) {
	if object.IsInstance(path, object.StrType) || object.TypeOf(path) == object.BytesType {
		return path, nil
	}
	v, found, err := m.CallSpecial(path, "__fspath__")
	if !found {
		return nil, object.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", object.TypeName(path))
	}
	return v, err
}

func fileName(m *machine, path value) (string, error) {
	path, err := fsPath(m, path)
	if err != nil {
		return "", err
	}
	if data, err := readBuffer(path); err == nil {
		path = str(data)
	}
	name, err := object.AsString(path, "the result of __fspath__()")
	switch {
	case strings.Contains(name, "\x00"):
		return "", object.ValueError.Errorf("embedded null byte")
	case err == nil && m.Files == nil:
		return "", object.NewOSError(fs.ErrPermission, name)
	}
	return name, err
}

// onPath returns a function whose first argument names a file. fn gets the rest.
func onPath(signature string, fn func(m *machine, name string, args tuple) (value, error)) *object.Builtin {
	return def(signature, func(m *machine, args tuple) (value, error) {
		name, err := fileName(m, cmp.Or(args[0], value(str("."))))
		if err != nil {
			return nil, err
		}
		return fn(m, name, args[1:])
	})
}

// descriptors numbers a machine's open files. It holds those of open() weakly,
// so that Go closes the ones that a script forgot.
type descriptors struct {
	open map[int]func() *file
	last int
}

func openFile(m *machine, name string, args tuple) (value, error) {
	flags, flagsErr := m.Index(args[0])
	mode, modeErr := indexOr(m, args[1], 0o777)
	if err := cmp.Or(flagsErr, modeErr); err != nil {
		return nil, err
	}
	local := 0
	for _, flag := range openFlags {
		if flags&flag.linux != 0 {
			local |= flag.local
		}
	}
	disk, err := m.Files.OpenFile(name, local, fs.FileMode(mode).Perm())
	if err != nil {
		return nil, fileError(err, name)
	}
	table := object.State[descriptors](m)
	if table.open == nil {
		table.open, table.last = make(map[int]func() *file), 2
	}
	table.last++
	f := &file{name: object.MakeInt(table.last), fd: table.last, disk: disk}
	if local&os.O_WRONLY == 0 {
		f.reader = disk
	}
	if local&(os.O_WRONLY|os.O_RDWR) != 0 {
		f.writer = disk
	}
	table.open[f.fd] = func() *file { return f }
	return f.name, nil
}

func fileOfDescriptor(m *machine, args tuple) (value, error) {
	fd, err := m.Index(args[0])
	if err == nil && 0 <= fd && fd <= 2 {
		return standardFile(m, fd, [...]string{"stdin", "stdout", "stderr"}[fd]), nil
	}
	table := object.State[descriptors](m)
	if get := table.open[fd]; get != nil && get() != nil {
		return get(), nil
	}
	return nil, cmp.Or(err, object.NewOSError(syscall.EBADF, ""))
}

// adopt hands a descriptor's file to open(), under the name that the script gave.
func adopt(m *machine, args tuple) (value, error) {
	v, err := fileOfDescriptor(m, args)
	if err != nil || v.(*file).disk == nil {
		return v, err
	}
	f := v.(*file)
	if info, err := f.disk.Stat(); err == nil && info.IsDir() {
		name, _ := fileName(m, args[1])
		_, err := f.close(m, nil)
		return nil, cmp.Or(fileError(syscall.EISDIR, name), err)
	}
	f.name, object.State[descriptors](m).open[f.fd] = args[1], weak.Make(f).Value
	return f, nil
}

// stat returns st_mode, st_size and st_mtime_ns.
func stat(m *machine, name string, _ tuple) (value, error) {
	info, err := m.Files.Stat(name)
	if err != nil {
		return nil, fileError(err, name)
	}
	return statFields(info), nil
}

func statDescriptor(m *machine, args tuple) (value, error) {
	f, err := fileOfDescriptor(m, args)
	if err != nil {
		return nil, err
	}
	info, err := f.(*file).disk.Stat()
	if err != nil {
		return nil, object.Unsupported("os.fstat of a standard stream")
	}
	return statFields(info), nil
}

func statFields(info fs.FileInfo) tuple {
	kind := fs.FileMode(0o020000) // anything else passes for a character device
	if info.IsDir() {
		kind = 0o040000
	} else if info.Mode().IsRegular() {
		kind = 0o100000
	}
	return tuple{object.MakeInt(kind | info.Mode().Perm()), object.MakeInt(info.Size()), object.MakeInt(info.ModTime().UnixNano())}
}

// withFile opens a file or a folder for the duration of use.
func withFile(m *machine, name string, use func(*os.File) error) error {
	f, err := m.Files.OpenFile(name, os.O_RDONLY, 0)
	if err == nil {
		err = cmp.Or(use(f), f.Close())
	}
	return fileError(err, name)
}

func listDir(m *machine, name string, _ tuple) (value, error) {
	var names []string
	m.FolderSeen()
	err := withFile(m, name, func(dir *os.File) (err error) {
		names, err = dir.Readdirnames(-1)
		return err
	})
	slices.Sort(names)
	return result(stringList(names), err)
}

func changeMode(m *machine, name string, args tuple) (value, error) {
	mode, err := m.Index(args[0])
	if err != nil {
		return nil, err
	}
	return noResult(withFile(m, name, func(f *os.File) error { return f.Chmod(fs.FileMode(mode).Perm()) }))
}

func readLink(m *machine, name string, _ tuple) (value, error) {
	target, err := m.Files.Readlink(name)
	return result(str(filepath.ToSlash(target)), fileError(err, name))
}

func remover(folder bool) func(*machine, string, tuple) (value, error) {
	return func(m *machine, name string, _ tuple) (value, error) {
		_, notLink := m.Files.Readlink(name)
		switch info, err := m.Files.Stat(name); {
		case folder && err == nil && (notLink == nil || !info.IsDir()):
			return nil, fileError(syscall.ENOTDIR, name)
		case !folder && err == nil && notLink != nil && info.IsDir():
			return nil, fileError(syscall.EISDIR, name)
		}
		return noResult(fileError(m.Files.Remove(name), name))
	}
}

func rename(m *machine, from string, args tuple) (value, error) {
	to, err := fileName(m, args[0])
	if err != nil {
		return nil, err
	}
	err = fileError(m.Files.Rename(from, to), from)
	if e := object.AsException(err); e != nil {
		e.SetDetail("filename2", str(to))
	}
	return noResult(err)
}

func changeDir(m *machine, name string, _ tuple) (value, error) {
	if info, err := m.Files.Stat(name); err != nil {
		return nil, fileError(err, name)
	} else if !info.IsDir() {
		return nil, fileError(syscall.ENOTDIR, name)
	}
	files, moved := m.Files.(movedFiles)
	if !moved {
		files = movedFiles{m.Files, m.Environment.Dir}
	}
	files.dir = filepath.Clean(files.resolve(name))
	m.Files, m.Environment.Dir = files, files.dir
	return object.None, nil
}

// movedFiles is a file system after chdir, which must not move the whole process.
type movedFiles struct {
	files object.FileSystem
	dir   string
}

func (f movedFiles) resolve(name string) string {
	if filepath.IsAbs(name) || name == "" {
		return name
	}
	return filepath.Join(f.dir, name)
}

func (f movedFiles) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return f.files.OpenFile(f.resolve(name), flag, perm)
}
func (f movedFiles) Stat(name string) (fs.FileInfo, error) { return f.files.Stat(f.resolve(name)) }
func (f movedFiles) Mkdir(name string, perm fs.FileMode) error {
	return f.files.Mkdir(f.resolve(name), perm)
}
func (f movedFiles) Readlink(name string) (string, error) { return f.files.Readlink(f.resolve(name)) }
func (f movedFiles) Remove(name string) error             { return f.files.Remove(f.resolve(name)) }
func (f movedFiles) Rename(from, to string) error {
	return f.files.Rename(f.resolve(from), f.resolve(to))
}
