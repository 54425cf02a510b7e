package object

import (
	"cmp"
	"math"

	"github.com/aclsh/aclsh/internal/py/text"
)

// This file searches in str, bytes and bytearray. A search reads only the
// bytes that decide its result: the rest of a buffer may be in use elsewhere.

// A window is the part of a text that a method's start and end select.
type window struct {
	s       string
	storage *Storage // nil for a str
	index   text.Index
	offset  int  // of s in the whole text
	missing bool // start is beyond end, so not even "" is found
}

func (m *Machine) windowOf(self, startArg, endArg Value) (w window, err error) {
	start, startErr := m.sliceIndex(startArg, 0)
	end, endErr := m.sliceIndex(endArg, math.MaxInt)
	if b, ok := self.(*Bytes); ok {
		w.storage, w.index = &b.Storage, text.FlatIndex(borrowString(b.Storage.Data))
	} else {
		w.index = m.TextIndex(strOf(self))
	}
	n := w.index.Len()
	from, to := clampIndex(start, n, 0), clampIndex(end, n, 0)
	if w.missing = start > n || from > to; !w.missing {
		w.s, w.offset = w.index.Slice(from, to), w.index.Offset(from)
	}
	return w, cmp.Or(startErr, endErr)
}

// read returns at most n bytes from one side of w, as a script access.
func (w window) read(side text.Side, n int) string {
	n, from := min(n, len(w.s)), 0
	if side == text.Right {
		from = len(w.s) - n
	}
	if w.storage != nil {
		w.storage.Read(w.offset+from, n)
	}
	return w.s[from : from+n]
}

// find returns the index of the sub nearest to one side, or -1.
func (w window) find(sub string, from text.Side) int {
	if w.missing {
		return -1
	}
	if w.storage != nil && w.storage.Watched() {
		// Reading may complete queued work, so look again afterwards.
		near, _, _ := text.Cut(w.s, sub, from)
		w.read(from, len(near)+len(sub))
	}
	near, far, found := text.Cut(w.s, sub, from)
	if !found {
		return -1
	}
	if from == text.Right {
		near = far
	}
	return w.index.Position(w.offset + len(near))
}

// sought reads the thing to search for, which in bytes may be one byte's value.
func (k textKind) sought(m *Machine, arg Value) (string, error) {
	if _, isBuffer := arg.(Buffer); isBuffer || k.Alphabet == text.Str {
		return k.arg(arg, "")
	}
	if !IsIndex(arg) {
		return "", TypeError.Errorf("argument should be integer or bytes-like object, not '%s'", TypeName(arg))
	}
	b, err := m.asByte(arg)
	return string([]byte{b}), err
}

func (k textKind) searchArgs(self Value, m *Machine, args Tuple) (window, string, error) {
	sub, err := k.sought(m, args[0])
	w, windowErr := m.windowOf(self, args[1], args[2])
	return w, sub, cmp.Or(windowErr, err)
}

func (k textKind) find(from text.Side, mustExist bool) textFunc {
	return func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		w, sub, err := k.searchArgs(self, m, args)
		if err != nil {
			return nil, err
		}
		switch i := w.find(sub, from); {
		case i >= 0 || !mustExist:
			return MakeInt(i), nil
		case k.Alphabet == text.Str:
			return nil, ValueError.Errorf("substring not found")
		}
		return nil, ValueError.Errorf("subsection not found")
	}
}

func (k textKind) count(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
	w, sub, err := k.searchArgs(self, m, args)
	if err != nil || w.missing {
		return result(MakeInt(0), err)
	}
	return MakeInt(k.Count(w.read(text.Left, len(w.s)), sub)), nil
}

func (k textKind) affixTest(name string, side text.Side) Method[Value] {
	return Method[Value]{name + "(affix, start=None, end=None, /)", func(self Value, m *Machine, args Tuple, _ Kwargs) (Value, error) {
		w, err := m.windowOf(self, args[1], args[2])
		if err != nil {
			return nil, err
		}
		choices, isTuple := Unwrap(args[0]).(Tuple)
		if !isTuple {
			choices = args[:1]
		}
		for _, choice := range choices {
			switch affix, err := k.arg(choice, ""); {
			case err == nil && !w.missing && w.read(side, len(affix)) == affix:
				return True, nil
			case err == nil:
			case !isTuple:
				return nil, TypeError.Errorf("%s first arg must be %s or a tuple of %[2]s, not %s", name, TypeName(k.empty()), TypeName(choice))
			case k.Alphabet == text.Str:
				return nil, TypeError.Errorf("tuple for %s must only contain str, not %s", name, TypeName(choice))
			default:
				return nil, err
			}
		}
		return False, nil
	}}
}

// empty returns "" or b"".
func (k textKind) empty() Value {
	if k.Alphabet == text.Str {
		return Str("")
	}
	return NewBytes(nil)
}
