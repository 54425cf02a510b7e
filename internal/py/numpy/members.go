package numpy

// This file defines a.flags and a.ctypes.

import (
	"fmt"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
)

type flags struct {
	object.Base
	a *Array
}

type ctypes struct {
	object.Base
	a *Array
}

var (
	flagsType  = object.NewType("numpy.flagsobj")
	ctypesType = object.NewType("numpy._ctypes")
)

func (*flags) Class() *object.Type  { return flagsType }
func (*ctypes) Class() *object.Type { return ctypesType }

// get returns the flag with a name in upper case, or nil.
func (f *flags) get(name string) value {
	switch a := f.a.nd; name {
	case "C_CONTIGUOUS", "CONTIGUOUS", "C":
		return object.Bool(a.Contiguous())
	case "F_CONTIGUOUS", "FORTRAN", "F":
		return object.Bool(a.Fortran())
	case "FORC":
		return object.Bool(a.Contiguous() || a.Fortran())
	case "OWNDATA", "O":
		return object.Bool(f.a.base == nil)
	case "WRITEABLE", "W":
		return object.Bool(!a.ReadOnly)
	case "ALIGNED", "A":
		return object.Bool(a.Offset%a.Type.Size() == 0)
	case "WRITEBACKIFCOPY", "X":
		return object.False
	}
	return nil
}

func (f *flags) setWriteable(m *object.Machine, v value) error {
	return attempt(func() { f.a.setWriteable(must(m.Truth(v))) })
}

func (a *Array) setWriteable(writeable bool) {
	if base, ok := a.base.(object.Buffer); ok && writeable && base.Buffer().ReadOnly {
		raise(object.ValueError, "cannot set WRITEABLE flag to True of this array")
	}
	changed := *a.nd
	changed.ReadOnly = !writeable
	a.nd = &changed
}

// address asks pyACL for the address of a's first element, so that it is one
// that the runtime knows.
func (h host) address(a *Array) value {
	util := must(h.m.GetAttr(must(h.m.Import("acl")), "util"))
	return must(h.m.CallMethod(util, "numpy_to_ptr", a))
}

func arrayInterface(h host, a *Array) value {
	var strides value = object.None
	if !a.nd.Contiguous() {
		strides = intTuple(a.nd.Strides)
	}
	d, descr := object.NewDict(), object.Str(a.nd.Type.Descr())
	d.SetStr("data", tuple{h.address(a), object.Bool(a.nd.ReadOnly)})
	d.SetStr("strides", strides)
	d.SetStr("descr", object.NewList([]value{tuple{object.Str(""), descr}}))
	d.SetStr("typestr", descr)
	d.SetStr("shape", intTuple(a.nd.Shape))
	d.SetStr("version", object.MakeInt(3))
	return d
}

func flagsSpec() object.Spec[*flags] {
	writeable := field("writeable", func(_ host, f *flags) value { return f.get("W") })
	writeable.Set = (*flags).setWriteable
	return object.Spec[*flags]{
		Repr: func(f *flags, _ *object.Machine) (text string, _ error) {
			for name := range strings.FieldsSeq("C_CONTIGUOUS F_CONTIGUOUS OWNDATA WRITEABLE ALIGNED WRITEBACKIFCOPY") {
				text += fmt.Sprintf("  %s : %s\n", name, f.get(name))
			}
			return text, nil
		},
		GetAttr: func(f *flags, _ *object.Machine, name string) (value, error) {
			return f.get(strings.ToUpper(name)), nil
		},
		GetItem: func(f *flags, _ *object.Machine, key value) (value, error) {
			if name, _ := key.(object.Str); f.get(string(name)) != nil {
				return f.get(string(name)), nil
			}
			return nil, object.KeyError.Errorf("Unknown flag")
		},
		SetItem: func(f *flags, m *object.Machine, key, v value) error {
			if name, _ := key.(object.Str); name != "WRITEABLE" && name != "W" {
				return object.KeyError.Errorf("Unknown flag")
			}
			return f.setWriteable(m, v)
		},
		Fields: []object.Field[*flags]{writeable},
	}
}

func init() {
	object.Define(flagsType, flagsSpec)
	object.Define(ctypesType, func() object.Spec[*ctypes] {
		return object.Spec[*ctypes]{
			Fields:  []object.Field[*ctypes]{field("data", func(h host, c *ctypes) value { return h.address(c.a) })},
			GetAttr: lacking[*ctypes]("data_as shape shape_as strides strides_as _as_parameter_"),
		}
	})
}
