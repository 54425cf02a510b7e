//go:build amd64 || arm64

package driver

import "github.com/ebitengine/purego"

func openLibrary() (lookup func(name string) Function, err error) {
	library, err := purego.Dlopen("libcuda.so.1", purego.RTLD_NOW|purego.RTLD_LOCAL)
	return func(name string) Function {
		address, err := purego.Dlsym(library, name)
		if err != nil {
			return nil
		}
		return func(args ...uintptr) Result {
			result, _, _ := purego.SyscallN(address, args...)
			return Result(result)
		}
	}, err
}
