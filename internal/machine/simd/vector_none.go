//go:build !(amd64 || arm64) || purego

package simd

import "github.com/aclsh/aclsh/internal/machine/dtype"

func reduce(op Op, t dtype.Type, dst, src []byte) { reduceGeneric(op, t, dst, src) }
