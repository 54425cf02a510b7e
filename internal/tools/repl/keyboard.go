package repl

import (
	"bytes"
	"io"
	"strings"
	"sync/atomic"
	"unicode"
)

// The terminal puts these around pasted text once bracketed paste is on.
const (
	pasteOn    = "\x1b[?2004h"
	pasteOff   = "\x1b[?2004l"
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// A keyboard stands between the terminal and readline, which knows nothing of
// pasting. It hands over one line at a time, so the rest can be looked at.
type keyboard struct {
	terminal io.Reader
	pending  []byte
	pasted   int // leading bytes of pending that came from a bracketed paste

	// literalTabs counts the tabs handed over that are text, not requests to
	// complete. The completer takes them on a goroutine of readline's.
	literalTabs atomic.Int32
}

func (k *keyboard) Read(p []byte) (int, error) {
	for len(k.pending) == 0 || k.atPaste() {
		if err := k.fill(); err != nil {
			return 0, err
		}
	}
	keys := k.pending
	if k.pasted > 0 {
		keys = keys[:k.pasted]
	} else if i := bytes.Index(keys, []byte(pasteStart)); i > 0 {
		keys = keys[:i]
	}
	if i := bytes.IndexAny(keys, "\r\n\x03\x04"); i >= 0 {
		keys = keys[:i+1]
	}
	n := copy(p, keys)
	// Nobody types two whole lines between two reads.
	if k.pasted > 0 || bytes.Count(k.pending, []byte("\r"))+bytes.Count(k.pending, []byte("\n")) > 1 {
		k.literalTabs.Add(int32(bytes.Count(keys[:n], []byte("\t"))))
	}
	k.pending, k.pasted = k.pending[n:], max(k.pasted-n, 0)
	return n, nil
}

// atPaste reports whether pending starts with a paste's marker, or a part of it.
func (k *keyboard) atPaste() bool {
	n := min(len(k.pending), len(pasteStart))
	return k.pasted == 0 && string(k.pending[:n]) == pasteStart[:n]
}

// fill unwraps a paste that has arrived whole, or else reads more.
func (k *keyboard) fill() error {
	if rest, ok := bytes.CutPrefix(k.pending, []byte(pasteStart)); ok {
		if text, after, ok := bytes.Cut(rest, []byte(pasteEnd)); ok {
			clean := strings.Map(pastedRune, string(text))
			k.pending, k.pasted = append([]byte(clean), after...), len(clean)
			return nil
		}
	}
	var buf [4096]byte
	n, err := k.terminal.Read(buf[:])
	k.pending = bytes.ReplaceAll(append(k.pending, buf[:n]...), []byte("\r\n"), []byte("\n"))
	if n > 0 {
		return nil
	}
	return err
}

// pastedRune drops the characters that readline would take for editing keys.
func pastedRune(r rune) rune {
	if unicode.IsControl(r) && r != '\t' && r != '\r' && r != '\n' {
		return -1
	}
	return r
}

// takeLiteralTab reports whether the tab being handled is text.
func (k *keyboard) takeLiteralTab() bool {
	if k.literalTabs.Load() == 0 {
		return false
	}
	k.literalTabs.Add(-1)
	return true
}

// inPaste reports whether more of a bracketed paste is to come.
func (k *keyboard) inPaste() bool { return k.pasted > 0 }

// continuesBlock reports whether the next line that has already arrived belongs
// to an open block. It keeps a blank line from ending the block on terminals
// that do not mark pastes.
func (k *keyboard) continuesBlock() bool {
	for line := range bytes.FieldsFuncSeq(k.pending, func(r rune) bool { return r == '\r' || r == '\n' }) {
		text := bytes.TrimSpace(line)
		if len(text) == 0 || text[0] == '#' {
			continue
		}
		word := text[:len(text)-len(bytes.TrimLeftFunc(text, isNameRune))]
		switch string(word) {
		case "elif", "else", "except", "finally":
			return true
		}
		return line[0] == ' ' || line[0] == '\t'
	}
	return false
}

// discard forgets what was typed ahead, as a terminal does on Ctrl-C.
func (k *keyboard) discard() { k.pending, k.pasted = nil, 0 }

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
