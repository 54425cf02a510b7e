// Package lower turns Python into Starlark.
package lower

import "github.com/aclsh/aclsh/internal/py/parse"

type Mode uint8

const (
	Module Mode = iota
	Interactive
	Expression
)

type Options struct {
	Mode                                     Mode
	Library, Locals, ExplainAsserts, HasLoad bool
}

type Unit struct{ Problems []*parse.Error }

func File(*parse.File, Options) *Unit { return new(Unit) }
