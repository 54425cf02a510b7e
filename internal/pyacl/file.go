package pyacl

import (
	"cmp"
	"io"
	"os"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/py/object"
)

func readFile(c *call) (Value, error) {
	name, err := c.path(0)
	if err != nil {
		return nil, err
	}
	file, err := c.open(name, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	if ok, err := c.reachable(c.word(1), c.int(2)); !ok {
		return integer(0), err
	}
	data, err := c.buffer(c.int(2))
	if err != nil {
		return nil, err
	}
	moved, err := io.ReadFull(file, data)
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF { //nolint:errorlint // ReadFull returns them as they are
		return nil, object.NewOSError(err, name)
	}
	return integer(moved), tolerate(c.sys.Write(c.ptr(1), data), len(data))
}

func writeFile(c *call) (Value, error) {
	name, err := c.path(0)
	if err != nil {
		return nil, err
	}
	// Memory comes first, so that a bad pointer does not empty the file.
	if ok, err := c.reachable(c.word(1), c.int(2)); !ok {
		return integer(0), err
	}
	data, err := c.buffer(c.int(2))
	if err != nil {
		return nil, err
	}
	defer c.ReadFor(bridge.ToSave)()
	if err := c.sys.Read(data, c.ptr(1)); err != nil {
		return integer(0), tolerate(err, len(data))
	}
	file, err := c.open(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return nil, err
	}
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Close()); err != nil {
		return nil, object.NewOSError(err, name)
	}
	return integer(len(data)), nil
}

// path returns a str argument, or what an os.PathLike one stands for.
func (c *call) path(i int) (string, error) {
	if c.m != nil {
		v, found, err := c.m.CallSpecial(c.args[i], "__fspath__")
		if s, ok := v.(Str); err != nil || found && ok {
			return string(s), err
		}
	}
	return c.text(i)
}
