package session

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/pyacl"
	"github.com/aclsh/aclsh/internal/runs"
)

func (s *Session) caller() bridge.Caller {
	m := s.Engine.Machine()
	return bridge.Caller{
		Site: m.Site,
		Name: s.nameOf,
		NameInScope: func(handle uint64, atLeast int) (string, int) {
			return s.Engine.NameInScope(starlark.MakeUint64(handle), atLeast)
		},
		Ignored: func(kind string, at site.Frame) bool {
			return slices.Contains(s.Directive("ignore", at.File, at.Line), kind)
		},
	}
}

// nameOf returns a variable that holds an address or a handle, or else the object that lies at the address.
func (s *Session) nameOf(value uint64) string {
	if name := s.Engine.NameOf(starlark.MakeUint64(value)); name != "" {
		return name
	}
	for name, v := range s.Engine.Machine().Variables {
		if pyacl.Addresses(v, value) {
			return name
		}
	}
	return ""
}

// Directive returns the words that follow "# aclsh: VERB" in a line's comment,
// up to a "#" or a "--" that starts a remark.
func (s *Session) Directive(verb, file string, line int) []string {
	return runs.Directive(verb, s.Engine.Comment(file, line))
}
