package object

import (
	"io/fs"
	"os"
	"path/filepath"
)

// fileStamps lets a file serve as a flag between threads. Files are told apart
// by their base names alone, so that every path to one finds its stamp.
type fileStamps struct {
	byName map[string]Stamp
	all    Stamp
}

// FileChanged notes that the running thread makes, writes or removes a file.
func (m *Machine) FileChanged(name string) {
	if !m.stamping {
		return
	}
	f, name := State[fileStamps](m), filepath.Base(name)
	if f.byName == nil {
		f.byName = make(map[string]Stamp)
	}
	stamp := f.byName[name]
	m.Publish(&stamp)
	m.Publish(&f.all)
	f.byName[name] = stamp
}

// FileSeen notes that the running thread looks at a file.
func (m *Machine) FileSeen(name string) {
	if m.stamping {
		m.Observe(State[fileStamps](m).byName[filepath.Base(name)])
	}
}

// FolderSeen notes that the running thread lists a folder.
func (m *Machine) FolderSeen() { m.Observe(State[fileStamps](m).all) }

type stampedFiles struct {
	FileSystem
	m *Machine
}

func (f stampedFiles) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if flag&(os.O_WRONLY|os.O_EXCL) != os.O_WRONLY {
		f.m.FileSeen(name)
	}
	if flag != os.O_RDONLY {
		f.m.FileChanged(name)
	}
	return f.FileSystem.OpenFile(name, flag, perm)
}

func (f stampedFiles) Stat(name string) (fs.FileInfo, error) {
	f.m.FileSeen(name)
	return f.FileSystem.Stat(name)
}

func (f stampedFiles) Mkdir(name string, perm fs.FileMode) error {
	f.m.FileSeen(name)
	f.m.FileChanged(name)
	return f.FileSystem.Mkdir(name, perm)
}

func (f stampedFiles) Remove(name string) error {
	f.m.FileChanged(name)
	return f.FileSystem.Remove(name)
}

func (f stampedFiles) Rename(from, to string) error {
	f.m.FileSeen(from)
	f.m.FileChanged(from)
	f.m.FileChanged(to)
	return f.FileSystem.Rename(from, to)
}
