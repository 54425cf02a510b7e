package repl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/chzyer/readline"

	"github.com/aclsh/aclsh/internal/py/object"
)

var errInterrupt = readline.ErrInterrupt

// A console reads lines, with editing on a terminal and without on a pipe,
// where readline would swallow tabs.
type console struct {
	keys    *keyboard
	prompts io.Writer
	plain   *bufio.Reader
	editor  *readline.Instance // nil on a pipe
	history history

	// partial is what has been printed since the last line break. readline
	// clears the line that it starts on.
	partial []byte
	gone    chan struct{} // closed by abandon

	// Without the editor Ctrl-C is a signal, and the read that it ends goes on for the next prompt.
	interrupts chan struct{}
	reading    chan lineRead
}

type lineRead struct {
	line string
	err  error
}

func newConsole(in io.Reader, prompts io.Writer) *console {
	keys := &keyboard{terminal: in}
	return &console{keys: keys, plain: bufio.NewReader(keys), prompts: prompts, gone: make(chan struct{}), interrupts: make(chan struct{})}
}

// edit turns on line editing. complete is given the text before the cursor.
func (c *console) edit(complete func(before string) (words []string, typed int)) (err error) {
	c.editor, err = readline.NewEx(&readline.Config{
		Stdin:                  io.NopCloser(c.keys),
		AutoComplete:           completer{c.keys, complete},
		HistoryLimit:           historyLimit,
		DisableAutoSaveHistory: true,
		InterruptPrompt:        "\n",
		EOFPrompt:              "\n",
		FuncGetWidth:           screenWidth,
		FuncFilterInputRune:    c.filterKey,
	})
	if err != nil {
		return err
	}
	c.history = userHistory()
	lines, err := c.history.load()
	for _, line := range lines {
		_ = c.editor.SaveHistory(line) // in memory, so it cannot fail
	}
	c.checkHistory(err)
	return nil
}

// filterKey keeps Ctrl-Z from readline, which would stop the parent process too.
func (c *console) filterKey(key rune) (rune, bool) {
	if key != readline.CharCtrlZ {
		return key, true
	}
	fmt.Fprint(os.Stdout, pasteOff)
	_ = c.editor.Terminal.ExitRawMode() // a terminal that has gone shows at the next read
	suspend()
	_ = c.editor.Terminal.EnterRawMode()
	fmt.Fprint(os.Stdout, pasteOn)
	return key, false
}

// screenWidth is never 0, which readline takes for a terminal that cannot complete.
func screenWidth() int {
	if width := readline.GetScreenWidth(); width > 0 {
		return width
	}
	return 80
}

// checkHistory says once that the history file cannot be used, and goes on without it.
func (c *console) checkHistory(err error) {
	if err != nil {
		fmt.Fprintf(c.prompts, "aclsh: history will not be saved: %v\n", err)
		c.history = history{}
	}
}

func (c *console) readStatementLine(prompt string) (string, error) {
	c.startLine()
	line, err := c.readLine(prompt)
	if c.editor != nil && err == nil && strings.TrimSpace(line) != "" {
		_ = c.editor.SaveHistory(line)
		c.checkHistory(c.history.add(line))
	}
	return line, err
}

// readLine returns a line without its break, errInterrupt or io.EOF.
func (c *console) readLine(prompt string) (string, error) {
	if c.editor == nil {
		fmt.Fprint(c.prompts, prompt)
	}
	if c.reading == nil {
		c.reading = make(chan lineRead, 1)
		go func(done chan<- lineRead) {
			line, err := c.blockingRead(prompt)
			done <- lineRead{line, err}
		}(c.reading)
	}
	select {
	case read := <-c.reading:
		c.reading = nil
		return read.line, read.err
	case <-c.interrupts:
		fmt.Fprintln(c.prompts)
		return "", errInterrupt
	case <-c.gone:
		if c.editor != nil {
			fmt.Fprintln(os.Stdout, pasteOff)
			_ = c.editor.Terminal.ExitRawMode() // the terminal may be gone too
		}
		return "", io.EOF
	}
}

func (c *console) blockingRead(prompt string) (string, error) {
	if c.editor == nil {
		line, err := c.plain.ReadString('\n')
		if line != "" {
			return strings.TrimSuffix(line, "\n"), nil
		}
		fmt.Fprintln(c.prompts)
		return "", err
	}
	fmt.Fprint(os.Stdout, pasteOn)
	defer fmt.Fprint(os.Stdout, pasteOff)
	c.editor.SetPrompt(prompt)
	return c.editor.Readline()
}

// interrupt ends the read under way, if there is one and it has no editor. Any goroutine may call it.
func (c *console) interrupt() {
	if c.editor == nil {
		select {
		case c.interrupts <- struct{}{}:
		default:
		}
	}
}

// abandon ends the read under way, and all later ones. Any goroutine may call it, once.
func (c *console) abandon() { close(c.gone) }

func (c *console) abandoned() bool {
	select {
	case <-c.gone:
		return true
	default:
		return false
	}
}

// startLine ends a line that the script left open.
func (c *console) startLine() {
	if len(c.partial) > 0 && c.editor != nil {
		fmt.Fprintln(c.prompts)
	}
	c.partial = nil
}

// watch returns a writer to w whose unfinished lines the console knows of.
func (c *console) watch(w io.Writer) io.Writer { return watched{c, w} }

type watched struct {
	c *console
	w io.Writer
}

func (w watched) Write(p []byte) (int, error) {
	const longestPrompt = 1024
	text := append(w.c.partial, p...)
	w.c.partial = text[max(bytes.LastIndexByte(text, '\n')+1, len(text)-longestPrompt):]
	return w.w.Write(p)
}

// scriptInput is a script's standard input. It shares the console's reader, so
// that neither takes the other's lines.
type scriptInput struct {
	console *console
	rest    []byte
}

func (in *scriptInput) Read(p []byte) (int, error) {
	if c := in.console; len(in.rest) == 0 {
		prompt := ""
		if c.editor != nil {
			prompt = string(c.partial) // what input() has just printed
		}
		c.partial = nil
		line, err := c.readLine(prompt)
		if errors.Is(err, errInterrupt) {
			return 0, object.ErrInterrupt
		} else if err != nil {
			return 0, err
		}
		in.rest = []byte(line + "\n")
	}
	n := copy(p, in.rest)
	in.rest = in.rest[n:]
	return n, nil
}
