//go:build unix

package tests

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// A terminal is aclsh on a real pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	tty    *os.File
	unseen string // output after the last match
}

func startTerminal(t *testing.T, home string, args ...string) *terminal {
	t.Helper()
	cmd := command(t, home, args...)
	cmd.Env = append(os.Environ(), "HOME="+home, "TERM=xterm", "NO_COLOR=1", "ACLSH_HISTORY="+filepath.Join(home, "history"))
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: 120})
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	t.Cleanup(func() { _ = tty.Close() })
	term := &terminal{t: t, cmd: cmd, tty: tty}
	term.expect(">>> ")
	return term
}

var escapes = regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]| \x08`)

// expect reads until pattern matches. A hang ends when the command is killed.
func (term *terminal) expect(pattern string) {
	term.t.Helper()
	want, buffer := regexp.MustCompile(pattern), make([]byte, 1<<16)
	for {
		term.unseen = escapes.ReplaceAllString(term.unseen, "")
		if at := want.FindStringIndex(term.unseen); at != nil {
			term.unseen = term.unseen[at[1]:]
			return
		}
		n, err := term.tty.Read(buffer)
		if term.unseen += string(buffer[:n]); err != nil {
			term.t.Fatalf("no match for %q in %q", pattern, term.unseen)
		}
	}
}

func (term *terminal) send(keys string) {
	term.t.Helper()
	if _, err := term.tty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// enter types keys, and expects a line of output and then a prompt.
func (term *terminal) enter(keys, line string) {
	term.t.Helper()
	term.send(keys)
	term.expect(`\n\r?` + line + `\r\n`)
	term.expect(">>> ")
}

func (term *terminal) wait() int {
	term.t.Helper()
	_, _ = io.Copy(io.Discard, term.tty) // it ends in an error on Linux
	status, err := exitStatus(term.cmd.Wait())
	if err != nil {
		term.t.Fatal(err)
	}
	return status
}

func TestREPL(t *testing.T) {
	const pasted = "def f():\r\tx = 1\t# one\r\r\treturn x + 41\r\rprint(f())\r"
	for name, steps := range map[string][][2]string{
		"values":            {{"6 * 7\r", "42"}, {"_ + 1\r", "43"}, {"'a'\r", "'a'"}},
		"block":             {{"for i in range(2):\r    n = i\r\rn\r", "1"}},
		"errors":            {{"1 / 0\r", "ZeroDivisionError.*"}, {"x = = 1\r", "SyntaxError.*"}, {"1 + 1\r", "2"}},
		"marked paste":      {{"\x1b[200~" + pasted + "\x1b[201~", "42"}},
		"unmarked paste":    {{pasted, "42"}},
		"paste with CRLF":   {{"\x1b[200~" + strings.ReplaceAll(pasted, "\r", "\r\n") + "\x1b[201~", "42"}},
		"paste, then Enter": {{"\x1b[200~x = 20\rx * 2\x1b[201~ + 2\r", "42"}},
		"complete a call":   {{"acl.rt.get_device_cou\t()\r", `\(2, 0\)`}},
		"complete constant": {{"ACL_MEMCPY_DEVICE_TO_DEV\t\r", "3"}},
		"complete command":  {{":fin\t\r", "no findings"}},
		"help":              {{"help(acl.rt.reduce_async)\r", `(?s).*count.*training[^\n]*`}},
		"finding at once":   {{"p, _ = acl.rt.malloc(8, 0); acl.rt.free(p)\r", "0"}, {"acl.rt.free(p)\r", `<stdin>:2: error: invalid-free.*\n.* 1 \| p, _ = .*`}},
		"input":             {{"print(input('name? ').upper())\rada\r", "ADA"}},
		"open line":         {{"print('a' * 3, end='')\r", "aaa"}},
		"timeline":          {{"acl.rt.synchronize_stream(0)\r", "0"}, {":timeline\r", `(?i).*modelled.*`}},
		"Ctrl-D in a block": {{"if True:\r  6 * 7\r\x04", "42"}, {"_ + 1\r", "43"}},
		"paste of prompts":  {{"\x1b[200~>>> x = 6\rsome output\r>>> x * 7\r\x1b[201~", "42"}},
		"paste of commands": {{"\x1b[200~x = 1\r:mem\r\x1b[201~", "no memory is allocated"}, {"x\r", "1"}},
		"Ctrl-C in input":   {{"input()\rab\x03", "KeyboardInterrupt"}, {"1 + 1\r", "2"}},
		"Ctrl-Z, no shell":  {{"6 *\x1a 7\r", "42"}},
		"bare help":         {{"help\r", "Tab completes.*"}, {"help = 3\rhelp\r", "3"}},
		"indented paste":    {{"\x1b[200~    if True:\r        n = 6\r    n * 7\r\x1b[201~", "42"}},
		"complete a module": {{"import threadi\t; threading.active_count()\r", "1"}},
		"explain":           {{":explain 107002\r", `.*CONTEXT_NULL.*`}},
		"Ctrl-C in a block": {{"if True:\r\x03", "KeyboardInterrupt"}, {"1 + 1\r", "2"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := startTerminal(t, t.TempDir())
			for _, step := range steps {
				term.enter(step[0], step[1])
			}
			term.send("exit(9)\r")
			if status := term.wait(); status != 9 {
				t.Errorf("exit status %d, want 9", status)
			}
		})
	}
}

func TestREPLKeepsStateAfterCtrlC(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir())
	for _, endless := range []string{
		"exec('while True: pass')",
		"max(range(1 << 60))",
		"aclx.launch(lambda i: None, 1 << 50, [], 0); acl.rt.synchronize_stream(0)",
	} {
		term.send("n = 42; print('start' + 'ed'); " + endless + "\r")
		term.expect("started")
		term.enter("\x03", "KeyboardInterrupt")
		term.enter("n\r", "42")
	}
}

func TestBreakpointOnATerminal(t *testing.T) {
	t.Parallel()
	term := startTerminal(t, t.TempDir(), "-c", "def f(secret):\n    breakpoint()\n    print('went', 'on')\nf(41); f(1)")
	term.enter("secr\t + 1\r", "42")
	for range 2 { // Ctrl-C stops what was typed, and not the program
		term.send("print('spin', 'ning'); max(range(1 << 60))\r")
		term.expect("spin ning")
		term.enter("\x03", "KeyboardInterrupt")
	}
	term.enter(":continue\r", "went on")
	term.enter("secret * 1000\r", "1000")
	term.send("\x04")
	term.expect("went on")
	if status := term.wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestREPLHistory(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	term := startTerminal(t, home)
	term.enter("1000 + 1\r", "1001")
	term.enter("if True:\r  2000 + 2\r\r", "2002")
	term.send("\x04")
	if status := term.wait(); status != 0 {
		t.Errorf("exit status %d after Ctrl-D", status)
	}
	path := filepath.Join(home, "history")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the history is not private: %v, %v", info, err)
	}
	if text, _ := os.ReadFile(path); string(text) != "1000 + 1\nif True:\n  2000 + 2\n" {
		t.Errorf("the history holds %q", text)
	}

	term = startTerminal(t, home)
	term.enter("\x1b[A\x1b[A\x1b[A\r", "1001")
	term.enter("3\r", "3")
	term.enter("\x12100\r", "1001")
}

func TestReleasedHistoryOpensWhole(t *testing.T) {
	t.Parallel()
	home, old := t.TempDir(), readText(t, filepath.Join(released, "history"))
	writeText(t, filepath.Join(home, "history"), old)
	term := startTerminal(t, home)
	term.enter(strings.Repeat("\x1b[A", strings.Count(old, "\n"))+"\r", "4004")
	term.send("\x04")
	term.wait()
	if got := readText(t, filepath.Join(home, "history")); got != old+"4000 + 4\n" {
		t.Errorf("the history holds %q", got)
	}
}

func TestSignalsLeaveAReport(t *testing.T) {
	const prelude = "acl.rt.free(4096); print('ready')\n"
	for name, c := range map[string]struct {
		code   string
		signal os.Signal
		status int
	}{
		"loop":                   {"while True: pass", os.Interrupt, 130},
		"builtin":                {"max(range(1 << 60))", os.Interrupt, 130},
		"input":                  {"input()", os.Interrupt, 130},
		"drain":                  {"aclx.launch(lambda i: None, 1 << 50, [], 0); acl.rt.synchronize_stream(0)", os.Interrupt, 130},
		"terminated":             {"while True: pass", syscall.SIGTERM, 143},
		"hung up":                {"while True: pass", syscall.SIGHUP, 129},
		"closed pipe":            {"while True: print(1)", nil, 141},
		"full pipe":              {"while True: print('x' * 1000000)", syscall.SIGTERM, 143},
		"full pipe, interrupted": {"while True: print('x' * 1000000)", os.Interrupt, 130},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.signal == syscall.SIGHUP && signal.Ignored(c.signal) {
				t.Skip("under nohup")
			}
			dir := t.TempDir()
			cmd := command(t, dir, "--report", "r.json", "-c", prelude+c.code)
			var stderr strings.Builder
			cmd.Stderr = &stderr
			_, err := cmd.StdinPipe()
			must(t, err)
			stdout, err := cmd.StdoutPipe()
			must(t, err)
			must(t, cmd.Start())
			printed := bufio.NewReader(stdout)
			_, err = printed.ReadString('\n')
			if err == nil && strings.HasPrefix(name, "full") {
				_, err = printed.ReadByte() // a print that no pipe can hold has begun
			}
			must(t, err)
			if c.signal == nil {
				must(t, stdout.Close())
			} else {
				must(t, cmd.Process.Signal(c.signal))
			}
			if status, err := exitStatus(cmd.Wait()); status != c.status {
				t.Errorf("exit status %d, %v; want %d\n%s", status, err, c.status, &stderr)
			}
			report, err := os.ReadFile(filepath.Join(dir, "r.json"))
			if err != nil || !regexp.MustCompile(`(?s)"invalid-.*"incomplete": true`).Match(report) {
				t.Errorf("report: %v\n%s", err, report)
			}
		})
	}
}
