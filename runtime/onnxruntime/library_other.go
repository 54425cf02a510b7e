//go:build !((linux || darwin) && (amd64 || arm64)) && !windows

package onnxruntime

import (
	"fmt"
	"runtime"
)

func symbol(string, string) (uintptr, error) {
	return 0, fmt.Errorf("aclsh cannot load a library on %s/%s", runtime.GOOS, runtime.GOARCH)
}

func callC(uintptr, ...uintptr) uintptr { return 0 }
func nativePath(string) []byte          { return nil }
