//go:build nocuda

package main

import (
	"errors"

	"github.com/aclsh/aclsh/runtime"
)

// Loading the driver needs the C library's loader. Without it the binary is static.
func openCUDA() (runtime.Backend, error) {
	return nil, errors.New("this aclsh was built with -tags nocuda, so it cannot load the CUDA driver")
}
