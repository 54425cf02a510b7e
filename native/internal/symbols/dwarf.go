package symbols

import (
	"debug/dwarf"
	"debug/elf"
	"path/filepath"
	"slices"

	"github.com/aclsh/aclsh/internal/machine/site"
)

type debugInfo struct {
	data  *dwarf.Data // nil if the module has none
	units map[dwarf.Offset]*unit
}

// A unit is what one source file was compiled to.
type unit struct {
	dir    string
	files  []*dwarf.LineFile
	lines  []lineRange
	scopes []scope // outer ones first
}

type lineRange struct {
	start, end uint64
	file       string
	line       int
}

// A scope is a function, or a call that was inlined.
type scope struct {
	entry  *dwarf.Entry
	ranges [][2]uint64
}

func (m *module) framesAt(address uint64) (frames []site.Frame) {
	u := m.unitAt(address)
	if u == nil {
		return nil
	}
	i := slices.IndexFunc(u.lines, func(l lineRange) bool { return l.start <= address && address < l.end })
	if i < 0 {
		return nil
	}
	at := site.Frame{File: u.path(u.lines[i].file), Line: u.lines[i].line}
	for _, s := range slices.Backward(u.scopes) {
		if !slices.ContainsFunc(s.ranges, func(r [2]uint64) bool { return r[0] <= address && address < r[1] }) {
			continue
		}
		at.Func = m.debug.nameOf(s.entry)
		file, _ := s.entry.Val(dwarf.AttrCallFile).(int64)
		line, _ := s.entry.Val(dwarf.AttrCallLine).(int64)
		if s.entry.Tag == dwarf.TagSubprogram || uint64(file) >= uint64(len(u.files)) || u.files[file] == nil {
			break
		}
		frames, at = append(frames, at), site.Frame{File: u.path(u.files[file].Name), Line: int(line)}
	}
	return append(frames, at)
}

func (u *unit) path(file string) string {
	if filepath.IsAbs(file) {
		return filepath.Clean(file)
	}
	return filepath.Join(u.dir, file)
}

func (m *module) unitAt(address uint64) *unit {
	if m.debug == nil {
		m.debug = &debugInfo{units: make(map[dwarf.Offset]*unit)}
		if file, err := elf.Open(m.path); err == nil {
			m.debug.data, _ = file.DWARF()
			_ = file.Close() // only read
		}
	}
	d := m.debug
	if d.data == nil {
		return nil
	}
	reader := d.data.Reader()
	entry, err := reader.SeekPC(address)
	if err != nil {
		return nil
	}
	if d.units[entry.Offset] == nil {
		u := new(unit)
		u.dir, _ = entry.Val(dwarf.AttrCompDir).(string)
		u.readLines(d.data, entry)
		u.readScopes(d.data, reader)
		d.units[entry.Offset] = u
	}
	return d.units[entry.Offset]
}

// readLines reads the whole table: its sequences are in no order, which LineReader.SeekPC assumes.
func (u *unit) readLines(data *dwarf.Data, entry *dwarf.Entry) {
	reader, err := data.LineReader(entry)
	if err != nil || reader == nil {
		return
	}
	var next dwarf.LineEntry
	for last := (dwarf.LineEntry{EndSequence: true}); reader.Next(&next) == nil; last = next {
		if !last.EndSequence && last.Address < next.Address && last.File != nil {
			u.lines = append(u.lines, lineRange{last.Address, next.Address, last.File.Name, last.Line})
		}
	}
	u.files = reader.Files()
}

func (u *unit) readScopes(data *dwarf.Data, reader *dwarf.Reader) {
	for {
		entry, err := reader.Next()
		if err != nil || entry == nil || entry.Tag == dwarf.TagCompileUnit || entry.Tag == dwarf.TagSkeletonUnit {
			return
		}
		if entry.Tag == dwarf.TagSubprogram || entry.Tag == dwarf.TagInlinedSubroutine {
			if ranges, _ := data.Ranges(entry); len(ranges) > 0 {
				u.scopes = append(u.scopes, scope{entry, ranges})
			}
		}
	}
}

// nameOf follows a function's entry to the declaration that has its name.
func (d *debugInfo) nameOf(entry *dwarf.Entry) string {
	const mostSteps = 8
	for range mostSteps {
		if name, ok := entry.Val(dwarf.AttrName).(string); ok {
			return name
		}
		next, ok := entry.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset)
		if !ok {
			if next, ok = entry.Val(dwarf.AttrSpecification).(dwarf.Offset); !ok {
				break
			}
		}
		reader := d.data.Reader()
		reader.Seek(next)
		if entry, _ = reader.Next(); entry == nil {
			break
		}
	}
	return ""
}
