package vet

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/session"
)

// A start is a file to check, with the folders where its imports are looked for first.
type start struct {
	name  string
	roots []string
}

// starts replaces each folder among names by the source files below it.
func starts(names []string) (all []start, err error) {
	for _, name := range names {
		if info, err := os.Stat(name); err != nil || !info.IsDir() {
			all = append(all, start{name, []string{filepath.Dir(name)}})
			continue
		}
		found, err := startsBelow(name)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// startsBelow puts programs before other files. A module is then met through the
// program that imports it, with the sys.path which that program has set up.
func startsBelow(folder string) ([]start, error) {
	var ranks [3][]start
	// With a separator at its end, a link to a folder is followed.
	top := folder + string(filepath.Separator)
	err := filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch ext := filepath.Ext(name); {
		case err != nil:
			return err
		case entry.IsDir() && name != top && holdsOthersCode(name):
			return filepath.SkipDir
		case ext != ".py" && ext != ".star", strings.HasPrefix(entry.Name(), "."), !isFile(name):
			return nil
		}
		r := rank(name)
		ranks[r] = append(ranks[r], start{name, []string{importRoot(name), filepath.Dir(name), folder}})
		return nil
	})
	all := slices.Concat(ranks[:]...)
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("%s holds no .py or .star file", folder)
	}
	return all, err
}

// holdsOthersCode reports whether a folder is hidden, or holds installed packages.
func holdsOthersCode(folder string) bool {
	base := filepath.Base(folder)
	return strings.HasPrefix(base, ".") || listed("site-packages dist-packages node_modules", base) ||
		isFile(filepath.Join(folder, "pyvenv.cfg")) || isFile(filepath.Join(folder, "conda-meta", "history"))
}

// importRoot returns the folder that holds a file's outermost package, or else the file.
func importRoot(name string) string {
	const deepest = 100 // ".." never leaves the root of the file system
	root := filepath.Dir(name)
	for i := 0; i < deepest && isFile(filepath.Join(root, "__init__.py")); i++ {
		root = filepath.Join(root, "..")
	}
	return root
}

// rank is lowest for the files that are most likely to be programs.
func rank(name string) int {
	source, _ := session.ReadScript(name) // open reports a failure
	switch {
	case importRoot(name) != filepath.Dir(name):
		return 2
	case bytes.Contains(source, []byte("sys.path")):
		return 0
	case bytes.Contains(source, []byte("__main__")):
		return 1
	}
	return 2
}
