package repl

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// historyLimit is the number of lines that the arrows and Ctrl-R reach.
const historyLimit = 5000

// A history is a file of entered lines, oldest first. readline's own would be
// world-readable and would lose indentation.
type history struct {
	path string // empty if there is nowhere to keep it
}

func userHistory() history {
	if path, ok := os.LookupEnv("ACLSH_HISTORY"); ok {
		return history{path}
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return history{}
	}
	return history{filepath.Join(home, ".aclsh_history")}
}

func (h history) load() ([]string, error) {
	if h.path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(h.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	lines := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	return lines[max(len(lines)-historyLimit, 0):], err
}

// add appends at once, so that sessions side by side, or one that is killed, lose nothing.
func (h history) add(line string) error {
	if h.path == "" {
		return nil
	}
	f, err := os.OpenFile(h.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(line + "\n")
	return errors.Join(err, f.Close())
}
