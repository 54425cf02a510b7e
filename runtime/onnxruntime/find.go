package onnxruntime

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// loaderNames are the names to try on the loader's own path.
func loaderNames() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"onnxruntime.dll"}
	case "darwin":
		return []string{"libonnxruntime.dylib", "/opt/homebrew/lib/libonnxruntime.dylib"}
	}
	return []string{"libonnxruntime.so.1", "libonnxruntime.so"}
}

// environments lists the Python environments that may be meant, most likely first.
func environments() []string {
	prefixes := []string{os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")}
	for _, name := range []string{"python3", "python"} {
		if python, err := exec.LookPath(name); err == nil {
			prefixes = append(prefixes, filepath.Dir(filepath.Dir(python)))
			break
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		prefixes = append(prefixes, filepath.Join(home, ".local")) // pip install --user
	}
	return slices.DeleteFunc(append(prefixes, "/usr/local"), func(prefix string) bool { return prefix == "" })
}

// inEnvironments lists the libraries in those environments. It starts no Python, which would be slow.
func inEnvironments() (paths []string) {
	name := "libonnxruntime.so*"
	switch runtime.GOOS {
	case "windows":
		name = "onnxruntime.dll"
	case "darwin":
		name = "libonnxruntime.*dylib"
	}
	for _, prefix := range environments() {
		folders := []string{filepath.Join(prefix, "Lib", "site-packages", "onnxruntime", "capi")}
		for _, python := range matches(filepath.Join(prefix, "lib"), "python3*") {
			for _, packages := range []string{"site-packages", "dist-packages"} {
				folders = append(folders, filepath.Join(python, packages, "onnxruntime", "capi"))
			}
		}
		for _, folder := range append(folders, filepath.Join(prefix, "lib"), filepath.Join(prefix, "Library", "bin")) {
			paths = append(paths, matches(folder, name)...)
		}
		if len(paths) > 0 {
			break
		}
	}
	return paths
}

// matches is filepath.Glob for a folder whose own name may hold a bracket or a star.
func matches(folder, pattern string) (paths []string) {
	entries, _ := os.ReadDir(folder) // most of the folders do not exist
	for _, e := range entries {
		if ok, _ := filepath.Match(pattern, e.Name()); ok {
			paths = append(paths, filepath.Join(folder, e.Name()))
		}
	}
	return paths
}
