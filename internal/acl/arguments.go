package acl

import (
	"io"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/runtime"
)

// This file is how rows read and check their arguments.

func (c *Call) word(i int) uint64           { return c.In[i].Word }
func (c *Call) int(i int) int               { return int(c.word(i)) }
func (c *Call) text(i int) string           { return c.In[i].Text }
func (c *Call) ptr(i int) runtime.Ptr       { return runtime.Ptr(c.word(i)) }
func (c *Call) stream(i int) runtime.Stream { return runtime.Stream(c.word(i)) }
func (c *Call) event(i int) runtime.Event   { return runtime.Event(c.word(i)) }
func (c *Call) notify(i int) runtime.Notify { return runtime.Notify(c.word(i)) }
func (c *Call) millis(i int) time.Duration  { return time.Duration(c.word(i)) * time.Millisecond }
func (c *Call) seconds(i int) time.Duration { return time.Duration(c.word(i)) * time.Second }

// name returns the function's name as the caller spells it.
func (c *Call) name() string { return c.Func.NameIn(c.Caller.Language) }

// within returns code unless argument i is between least and most.
func (c *Call) within(i, least, most int, code runtime.Code) error {
	if v := c.int(i); least <= v && v <= most {
		return nil
	}
	name := c.Func.Params[i].Name
	if least == most {
		return failure(code, "%s is %d, but must be %d", name, c.int(i), least)
	}
	return failure(code, "%s is %d, but must be from %d to %d", name, c.int(i), least, most)
}

// readFile returns the first bytes of one of the caller's files, up to limit.
func (c *Call) readFile(path string, limit int64) ([]byte, error) {
	file, err := c.Caller.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(file, limit))
}

// named returns the place of the parameter with this name.
func (c *Call) named(name string) int {
	return slices.IndexFunc(c.Func.Params, func(p Param) bool { return p.Name == name })
}

// notZero fails if any of these arguments, which are addresses or sizes, is 0.
func (c *Call) notZero(indexes ...int) error {
	for _, i := range indexes {
		if c.word(i) == 0 {
			return failure(runtime.ErrInvalidParam, "%s is 0", c.Func.Params[i].Name)
		}
	}
	return nil
}

// index returns argument i, which picks one of the count items of an owner.
func (c *Call) index(i, count int, owner, item string) (int, error) {
	if c.word(i) >= uint64(count) {
		return 0, failure(runtime.ErrInvalidParam, "%s is %d, but %s has %s", c.Func.Params[i].Name, c.int(i), owner, english.Count(count, item))
	}
	return c.int(i), nil
}
