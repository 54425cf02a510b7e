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

// readFlagFile returns the small text file that a flag names.
func (c *conversion) readFlagFile(flag string) ([]byte, error) {
	const most = 16 << 20
	file, err := os.Open(c.flags[flag])
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	defer file.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	} else if len(data) > most {
		return nil, fmt.Errorf("--%s: %s is too large to be such a file", flag, c.flags[flag])
	}
	return data, nil
}
