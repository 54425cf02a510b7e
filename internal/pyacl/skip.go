package pyacl

import "github.com/aclsh/aclsh/internal/py/object"

// Skipped is the exception that aclx.skip raises. No `except Exception` catches it.
var Skipped = object.NewType("aclx.Skipped", object.BaseException)

func skip(c *call) (Value, error) { return nil, Skipped.With(Str(c.In[0].Text)) }
