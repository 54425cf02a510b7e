// Package vm runs lowered code.
package vm

import (
	"github.com/aclsh/aclsh/internal/py/lower"
	"github.com/aclsh/aclsh/internal/py/object"
)

func Run(*object.Machine, any, *lower.Unit, *object.Namespace, object.Value) (object.Value, error) {
	return nil, object.Unsupported("running programs yet")
}
