package atc

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/operator"
)

// singleOperators writes one file for each entry of --singleop, in the folder that --output names.
func (c *conversion) singleOperators() error {
	path, folder := c.flags["singleop"], c.flags["output"]
	data, err := c.readFlagFile("singleop")
	if err != nil {
		return err
	}
	entries, err := operator.ParseList(path, data)
	if err != nil {
		return err
	}
	for i := range entries {
		e := &entries[i]
		if _, err := e.Kernel(); err != nil {
			return fmt.Errorf("%s:%d: operator %d: %w", path, e.Line, i, err)
		}
		if !e.Computed() {
			c.Note("aclsh does not compute %s, so its outputs will be stand-ins", e.Type)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for i := range entries {
		m := entries[i].Model(i)
		m.Chip, m.Tool, m.Source = c.flags["soc_version"], "aclsh", filepath.Base(path)
		if err := c.Create(filepath.Join(folder, m.Name+".om"), func(w io.Writer) error { return om.Write(w, m, om.Payload{}) }); err != nil {
			return err
		}
	}
	c.Note("wrote %s in %s, for aclsh and not for a card", english.Count(len(entries), "operator"), folder)
	return nil
}
