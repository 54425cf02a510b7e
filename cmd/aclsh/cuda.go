//go:build !nocuda

package main

import "github.com/aclsh/aclsh/runtime/cuda"

var openCUDA = cuda.Open
