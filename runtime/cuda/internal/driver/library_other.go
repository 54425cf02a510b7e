//go:build !(linux && (amd64 || arm64)) && !(windows && amd64)

package driver

import (
	"fmt"
	"runtime"
)

func openLibrary() (lookup func(name string) Function, err error) {
	return nil, fmt.Errorf("there is none for %s/%s", runtime.GOOS, runtime.GOARCH)
}
