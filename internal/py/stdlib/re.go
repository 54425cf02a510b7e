package stdlib

import (
	"cmp"
	"errors"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/regex"
	"github.com/aclsh/aclsh/internal/py/text"
)

func newReModule(*machine) *object.Module {
	return newModule("re", def("_compile(pattern, flags, /)", compilePattern))
}

// compilePattern returns a function that runs the pattern, its flags and the
// names of its groups; or, for a bad pattern, None, a message and a position.
func compilePattern(m *machine, args tuple) (value, error) {
	pattern, alphabet, ok := object.TextOf(args[0])
	flags, err := m.Index(args[1])
	if !ok || err != nil {
		return nil, cmp.Or(err, object.TypeError.Errorf("first argument must be string or compiled pattern"))
	}
	program, err := regex.Compile(alphabet, pattern, regex.Flags(flags))
	if bad, ok := errors.AsType[*regex.SyntaxError](err); ok {
		return tuple{object.None, str(bad.Msg), object.MakeInt(bad.Pos)}, nil
	}
	run := def("run(string, pos, endpos, mode, /)", func(m *machine, args tuple) (value, error) {
		return runPattern(m, program, alphabet, args)
	})
	return tuple{run, object.MakeInt(program.Flags), stringList(program.Groups)}, nil
}

// runPattern returns None, or the start and end of each group and then the last group to close.
func runPattern(m *machine, program *regex.Program, alphabet text.Alphabet, args tuple) (value, error) {
	s, given, ok := object.TextOf(args[0])
	pos, posErr := m.Index(args[1])
	end, endErr := m.Index(args[2])
	mode, modeErr := m.Index(args[3])
	switch err := cmp.Or(posErr, endErr, modeErr); {
	case err != nil:
		return nil, err
	case !ok:
		return nil, object.TypeError.Errorf("expected string or bytes-like object, got '%s'", object.TypeName(args[0]))
	case given != alphabet:
		kinds := [...]string{text.Str: "string", text.Bytes: "bytes"}
		return nil, object.TypeError.Errorf("cannot use a %s pattern on a %s-like object", kinds[alphabet], kinds[given])
	}
	index := text.FlatIndex(s)
	if alphabet == text.Str {
		index = m.TextIndex(s)
	}
	if pos, end = max(0, min(pos, index.Len())), max(0, min(end, index.Len())); pos > end {
		return object.None, nil
	}
	match, err := program.Run(index.Slice(0, end), index.Offset(pos), regex.Mode(mode), m.Tick)
	if match == nil {
		return noResult(err)
	}
	marks := make(tuple, 0, len(match.Offsets)+1)
	for _, offset := range match.Offsets {
		if offset > 0 {
			offset = index.Position(offset)
		}
		marks = append(marks, object.MakeInt(offset))
	}
	return append(marks, object.MakeInt(match.LastGroup)), nil
}
