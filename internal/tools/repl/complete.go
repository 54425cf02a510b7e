package repl

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/py"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/session"
)

const keywords = "False None True and as assert break class continue def del elif else except finally for from " +
	"global if import in is lambda nonlocal not or pass raise return try while with yield"

// A completer adapts complete to readline.
type completer struct {
	keys     *keyboard
	complete func(before string) (words []string, typed int)
}

// Do returns the possible endings of the word at pos, and the length of its start.
func (c completer) Do(line []rune, pos int) (endings [][]rune, length int) {
	before := string(line[:pos])
	if c.keys.takeLiteralTab() || strings.TrimSpace(before) == "" {
		return [][]rune{{'\t'}}, 0
	}
	words, typed := c.complete(before)
	for _, word := range words {
		// readline divides by zero when it lists a word wider than the screen.
		if len(words) == 1 || 2*len(word) < screenWidth() || isASCII(word) && len(word) < screenWidth()-2 {
			endings = append(endings, []rune(word[typed:]))
		}
	}
	return endings, len([]rune(before[len(before)-typed:]))
}

func isASCII(s string) bool { return len(s) == len([]rune(s)) }

// complete returns the words that could end the text before the cursor, and how
// many bytes of them are there already. It follows attributes, and runs no script code.
func complete(engine *py.Engine, before string) (words []string, typed int) {
	if isCommand(before) && !strings.Contains(before, " ") {
		for _, c := range commands() {
			words = append(words, c.name)
		}
		return starting(words, before), len(before)
	}
	chain := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || isNameRune(r) })):]
	names := strings.Split(chain, ".")
	last := names[len(names)-1]
	if importsModule(before[:len(before)-len(chain)]) {
		return starting(session.ModuleNames(), chain), len(chain)
	}
	if len(names) == 1 {
		if last == "" {
			return nil, 0
		}
		return starting(append(engine.Names(), strings.Fields(keywords)...), last), len(last)
	}
	v := engine.Lookup(names[0])
	for _, name := range names[1 : len(names)-1] {
		if v != nil {
			v = peek(engine.Machine(), v, name)
		}
	}
	if v == nil {
		return nil, 0
	}
	return starting(object.AttrNames(v), last), len(last)
}

// peek is PeekAttr, but also finds a module such as acl.rt, which is built at its first use.
func peek(m *object.Machine, v object.Value, name string) object.Value {
	found := m.PeekAttr(v, name)
	if module, ok := v.(*object.Module); ok && found == nil && slices.Contains(module.Deferred, name) {
		if _, isACL := acl.FindModule(module.Name + "." + name); isACL { // others would run library code
			found, _ = module.Missing(name) // it has just been listed
		}
	}
	return found
}

// importsModule reports whether a module's name comes next on a line.
func importsModule(line string) bool {
	words := strings.Fields(line)
	return len(words) == 1 && (words[0] == "import" || words[0] == "from") ||
		len(words) > 1 && words[0] == "import" && strings.HasSuffix(words[len(words)-1], ",")
}

// starting returns the words with a prefix, sorted. Private ones must be asked for.
func starting(words []string, prefix string) []string {
	words = slices.DeleteFunc(words, func(w string) bool {
		return !strings.HasPrefix(w, prefix) || prefix == "" && strings.HasPrefix(w, "_")
	})
	slices.Sort(words)
	return slices.Compact(words)
}
