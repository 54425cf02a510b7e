//go:build (linux || darwin) && (amd64 || arm64)

package onnxruntime

import "github.com/ebitengine/purego"

func symbol(path, name string) (uintptr, error) {
	library, err := purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(library, name)
}

//go:uintptrescapes
func callC(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}

// nativePath returns a path as the library takes it.
func nativePath(path string) []byte { return cString(path) }
