package session

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// AllFiles gives scripts whatever the process can reach, as CPython does.
type AllFiles struct{}

func (AllFiles) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (AllFiles) Stat(name string) (fs.FileInfo, error)     { return os.Stat(name) }
func (AllFiles) Mkdir(name string, perm fs.FileMode) error { return os.Mkdir(name, perm) }
func (AllFiles) Readlink(name string) (string, error)      { return os.Readlink(name) }
func (AllFiles) Remove(name string) error                  { return os.Remove(name) }
func (AllFiles) Rename(from, to string) error              { return os.Rename(from, to) }

// A Folder gives scripts one folder, which neither ".." nor a link can leave.
// os.Root does the guarding. Folder adds absolute names that lie inside, since
// scripts make them with os.path.abspath.
type Folder struct{ root *os.Root }

// OpenFolder opens dir. The caller closes the result.
func OpenFolder(dir string) (Folder, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	root, err := os.OpenRoot(abs)
	return Folder{root}, err
}

// Dir returns the folder's absolute name.
func (f Folder) Dir() string  { return f.root.Name() }
func (f Folder) Close() error { return f.root.Close() }

func (f Folder) inside(name string) string {
	if rel, err := filepath.Rel(f.Dir(), name); err == nil && filepath.IsAbs(name) {
		return rel
	}
	return name
}

func (f Folder) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return f.root.OpenFile(f.inside(name), flag, perm)
}
func (f Folder) Stat(name string) (fs.FileInfo, error) { return f.root.Stat(f.inside(name)) }
func (f Folder) Mkdir(name string, perm fs.FileMode) error {
	return f.root.Mkdir(f.inside(name), perm)
}
func (f Folder) Readlink(name string) (string, error) { return f.root.Readlink(f.inside(name)) }
func (f Folder) Remove(name string) error             { return f.root.Remove(f.inside(name)) }
func (f Folder) Rename(from, to string) error {
	return f.root.Rename(f.inside(from), f.inside(to))
}

// ReadScript reads as much of a file as the parser needs to take or refuse it.
func ReadScript(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	source, err := ReadSource(f)
	return source, cmp.Or(err, f.Close())
}

// ReadSource is ReadScript for a stream.
func ReadSource(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, parse.MaxSource+1)) }
