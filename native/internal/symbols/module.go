package symbols

import (
	"cmp"
	"debug/elf"
	"fmt"
	"os"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// A segment is a part of a file that is mapped as code.
type segment struct {
	start, end, offset uint64
	module             *module
}

// A module is an executable or a library. Its parts are read when first needed, and
// a part that cannot be read is empty.
type module struct {
	path      string
	loads     []elf.ProgHeader
	functions []elf.Symbol // by address
	hasLines  bool
	wasRead   bool
	debug     *debugInfo
}

// readSegments asks the kernel and not the loader, whose lock a caller's thread may hold.
func (t *Table) readSegments() {
	text, _ := os.ReadFile("/proc/self/maps")
	if t.segments = nil; t.modules == nil {
		t.modules = make(map[string]*module)
	}
	for line := range strings.Lines(string(text)) {
		var s segment
		var permissions string
		_, err := fmt.Sscanf(line, "%x-%x %s %x", &s.start, &s.end, &permissions, &s.offset)
		_, path, isFile := strings.Cut(strings.TrimSuffix(line, "\n"), " /")
		if err != nil || !isFile {
			continue
		}
		if t.modules[path] == nil {
			t.modules[path] = &module{path: "/" + path}
		}
		s.module = t.modules[path]
		t.segments = append(t.segments, s)
	}
}

func (m *module) read() {
	if m.wasRead {
		return
	}
	m.wasRead = true
	file, err := elf.Open(m.path)
	if err != nil {
		return
	}
	defer file.Close() //nolint:errcheck // only read
	m.hasLines = file.Section(".debug_line") != nil || file.Section(".zdebug_line") != nil
	for _, p := range file.Progs {
		if p.Type == elf.PT_LOAD {
			m.loads = append(m.loads, p.ProgHeader)
		}
	}
	symbols, err := file.Symbols()
	if err != nil {
		symbols, _ = file.DynamicSymbols()
	}
	m.functions = slices.DeleteFunc(symbols, func(s elf.Symbol) bool { return elf.ST_TYPE(s.Info) != elf.STT_FUNC || s.Size == 0 })
	slices.SortStableFunc(m.functions, func(a, b elf.Symbol) int { return cmp.Compare(a.Value, b.Value) })
}

// addressOf returns the address by which the module's own tables know an offset in its file.
func (m *module) addressOf(offset uint64) uint64 {
	m.read()
	for _, p := range m.loads {
		if offset-p.Off < p.Filesz {
			return offset - p.Off + p.Vaddr
		}
	}
	return offset
}

// symbolAt returns the function that holds an address and the offset in it, or else "" and the address.
func (m *module) symbolAt(address uint64) (name string, offset uint64) {
	i := sort.Search(len(m.functions), func(i int) bool { return m.functions[i].Value > address }) - 1
	if i < 0 || address-m.functions[i].Value >= m.functions[i].Size {
		return "", address
	}
	return m.functions[i].Name, address - m.functions[i].Value
}

// demangle returns the plain name of a C++ function, without its parameters. It
// leaves alone a name that is more than nested words.
func demangle(symbol string) string {
	rest, isMangled := strings.CutPrefix(symbol, "_Z")
	rest, isNested := strings.CutPrefix(rest, "N")
	var words []string
	for rest = strings.TrimLeft(rest, "KL"); isMangled && (isNested || len(words) == 0); {
		after := strings.TrimLeft(rest, "0123456789")
		length, err := strconv.Atoi(rest[:len(rest)-len(after)])
		if err != nil || length > len(after) {
			break
		}
		words, rest = append(words, after[:length]), after[length:]
	}
	if len(words) == 0 || isNested && !strings.HasPrefix(rest, "E") {
		return symbol
	}
	return strings.Join(words, "::")
}
