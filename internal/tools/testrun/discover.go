package testrun

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A selection is a file, and the name of one test or class in it, or "" for all.
type selection struct{ file, name string }

// findFiles returns each path that is a file or a FILE::NAME, and the test files under each that is a folder.
func findFiles(paths []string) (files []selection, _ error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	add := func(file, name string) {
		if chosen := (selection{filepath.Clean(file), name}); !slices.Contains(files, chosen) {
			files = append(files, chosen)
		}
	}
	for _, path := range paths {
		root, name, _ := strings.Cut(path, "::")
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			add(root, name)
			continue
		}
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case !entry.IsDir() && isTestFile(entry.Name()):
				add(filepath.Join(root, path), name)
			case entry.IsDir() && path != "." && isForeignFolder(entry.Name()):
				return fs.SkipDir
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func isTestFile(name string) bool {
	ext := filepath.Ext(name)
	return (ext == ".py" || ext == ".star") && (strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test"+ext))
}

func isForeignFolder(name string) bool {
	return strings.HasPrefix(name, ".") || name == "venv" || name == "site-packages" || name == "node_modules"
}
