//go:build !nocuda

package main

// A static build, which has no loader of shared libraries, leaves this out too.
import _ "github.com/aclsh/aclsh/runtime/onnxruntime"
