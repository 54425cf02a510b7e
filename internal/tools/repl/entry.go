package repl

import (
	"errors"
	"io"
	"strings"

	"github.com/aclsh/aclsh/internal/py/parse"
)

// An entry is what runs as one: a statement or a whole paste, then perhaps a :command.
type entry struct{ code, command string }

// read returns the next entry. At the end of input it returns what it has, with
// io.EOF, except on a terminal, where Ctrl-D in a block ends only the block.
func (r *REPL) read() (entry, error) {
	var lines []string
	keys, pasted := r.console.keys, false
	code := func() string {
		if pasted {
			return strings.Join(tidy(lines), "")
		}
		return strings.Join(lines, "")
	}
	for prompt := ">>> "; ; prompt = "... " {
		line, err := r.console.readStatementLine(prompt)
		switch {
		case errors.Is(err, io.EOF) && len(lines) > 0 && r.config.Terminal:
			return entry{code: code()}, nil
		case err != nil:
			return entry{code: code()}, err
		case isCommand(line) && !incomplete(code()+"\n"):
			return entry{code(), line}, nil
		}
		lines, pasted = append(lines, line+"\n"), pasted || keys.inPaste()
		if keys.inPaste() || len(lines) > 1 && strings.TrimSpace(line) == "" && keys.continuesBlock() {
			continue
		}
		if !incomplete(code()) {
			return entry{code: code()}, nil
		}
	}
}

func incomplete(code string) bool {
	_, err := parse.Interactive(inputName, code)
	syntax, ok := errors.AsType[*parse.Error](err)
	return ok && syntax.Incomplete
}

// tidy frees pasted lines of what a manual puts around code: the prompts and
// output of a transcript, or a margin.
func tidy(lines []string) []string {
	var margin string
	transcript := false
	for _, line := range lines {
		if text := strings.TrimLeft(line, " \t"); text != "\n" && text[0] != '#' {
			margin, transcript = line[:len(line)-len(text)], strings.HasPrefix(text, ">>> ")
			break
		}
	}
	tidied := make([]string, len(lines))
	for i, line := range lines {
		switch line = strings.TrimPrefix(line, margin); {
		case !transcript:
			tidied[i] = line
		case strings.HasPrefix(line, ">>> ") || strings.HasPrefix(line, "... "):
			tidied[i] = line[len(">>> "):]
		default:
			tidied[i] = "\n"
		}
	}
	return tidied
}
