package pyacl

import (
	"fmt"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

func findings(c *call) (Value, error) {
	var items []Value
	for _, f := range c.sys.Findings() {
		items = append(items, &finding{f: f})
	}
	return c.list(items), nil
}

// A finding is the script's copy of a runtime.Finding.
type finding struct {
	object.Base
	f runtime.Finding
}

var findingType = object.NewType("aclx.Finding")

func init() {
	object.Define(findingType, func() object.Spec[*finding] {
		spec := object.Spec[*finding]{Repr: func(f *finding, _ *object.Machine) (string, error) { return f.String(), nil }}
		for _, name := range new(finding).AttrNames() {
			get := func(f *finding, _ *object.Machine) (Value, error) { return f.Attr(name) }
			spec.Fields = append(spec.Fields, object.Field[*finding]{Name: name, Get: get})
		}
		return spec
	})
}

func (*finding) Class() *object.Type { return findingType }
func (*finding) Type() string        { return "aclx.Finding" }

func (f *finding) String() string {
	return fmt.Sprintf("<%s at %s:%d: %s>", f.f.Kind, f.f.File, f.f.Line, f.f.Message)
}

func (*finding) AttrNames() []string {
	return []string{"code", "count", "file", "hint", "kind", "line", "message", "severity"}
}

func (f *finding) Attr(name string) (Value, error) {
	switch name {
	case "code":
		return integer(f.f.Code), nil
	case "count":
		return integer(f.f.Count), nil
	case "file":
		return Str(f.f.File), nil
	case "hint":
		return Str(f.f.Hint), nil
	case "kind":
		return Str(f.f.Kind), nil
	case "line":
		return integer(f.f.Line), nil
	case "message":
		return Str(f.f.Message), nil
	case "severity":
		return Str(f.f.Severity), nil
	}
	return nil, nil
}
