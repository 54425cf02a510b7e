package pyacl

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"go.starlark.net/starlark"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// This file converts between script values and the table's, as the vendor's binding does.

// fromScript converts arg, which messages call name, to a value of type t.
func (c *call) fromScript(name string, t *acl.Type, arg Value) (acl.Value, error) {
	want := ""
	switch t.Kind {
	case acl.Uint64, acl.Int64, acl.Address, acl.Handle, acl.Int32, acl.Uint32:
		if s, ok := object.Unwrap(arg).(Str); ok && t.OrText {
			return acl.Value{Text: string(s)}, nil
		}
		word, err := c.integer(name, t, arg)
		return acl.Value{Word: word}, err
	case acl.Float:
		if f, ok := c.real(arg); ok {
			return acl.FloatValue(f), nil
		}
		want = "a number"
	case acl.Text:
		if t.Buffer {
			return c.bufferFromScript(name, arg)
		}
		if s, ok := object.Unwrap(arg).(Str); ok {
			return acl.Value{Text: string(s)}, nil
		}
		want = "a str"
	case acl.List:
		return c.listFromScript(name, t, arg)
	case acl.Record:
		switch object.Unwrap(arg).(type) {
		case *object.Dict, *starlark.Dict:
			return c.recordFromScript(name, t, arg)
		}
		want = "a dict"
	case acl.Callback:
		if t.Optional && arg == object.None {
			return acl.Null, nil
		}
		if object.Callable(arg) {
			return acl.Value{Own: arg}, nil
		}
		want = "callable"
	case acl.Object:
		return acl.Value{Own: arg}, nil
	}
	return acl.Null, c.ParseError("%s must be %s, not %s", name, want, object.TypeName(arg))
}

func (c *call) bufferFromScript(name string, arg Value) (acl.Value, error) {
	switch arg := object.Unwrap(arg).(type) {
	case starlark.Bytes:
		return acl.Value{Text: string(arg)}, nil
	case object.Buffer:
		if view := arg.Buffer(); !view.Strided {
			return acl.Value{Text: string(view.Read())}, nil
		}
	}
	return acl.Null, c.ParseError("%s must be bytes or a contiguous array, not %s", name, object.TypeName(arg))
}

func (c *call) listFromScript(name string, t *acl.Type, arg Value) (list acl.Value, err error) {
	items, ok := listItems(arg)
	switch {
	case t.Nullable && arg == object.None:
		return acl.Null, nil
	case !ok && t.Parsed:
		return list, c.ParseError("%s must be a list, not %s", name, object.TypeName(arg))
	case !ok:
		return list, object.ValueError.Errorf("%s: %s must be a list, not %s", c.f.Name, name, object.TypeName(arg))
	}
	list.Items = make([]acl.Value, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		list.Items[i], err = c.fromScript(fmt.Sprintf("%s[%d]", name, i), t.Elem, items[i])
	}
	return list, err
}

func (c *call) recordFromScript(name string, t *acl.Type, dict Value) (record acl.Value, err error) {
	record.Items = make([]acl.Value, len(t.Fields))
	for i := 0; i < len(t.Fields) && err == nil; i++ {
		field := t.Fields[i]
		if record.Items[i] = acl.Null; dictItem(dict, field.Name) != object.None {
			record.Items[i], err = c.fromScript(fmt.Sprintf("%s[%q]", name, field.Name), field.Type, dictItem(dict, field.Name))
		}
	}
	return record, err
}

// toScript converts a value of type t.
func (b *Bindings) toScript(t *acl.Type, v *acl.Value) (Value, error) {
	if v.Null {
		return object.None, nil
	}
	switch t.Kind {
	case acl.Uint64, acl.Address, acl.Handle, acl.Uint32:
		return starlark.MakeUint64(v.Word), nil
	case acl.Int32, acl.Int64:
		return starlark.MakeInt64(int64(v.Word)), nil
	case acl.Float:
		return Float(v.Float()), nil
	case acl.Text:
		return Str(v.Text), nil
	case acl.Callback, acl.Object:
		if own, ok := v.Own.(Value); ok {
			return own, nil
		}
		return object.None, nil
	case acl.List:
		items := make([]Value, len(v.Items))
		for i := range items {
			var err error
			if items[i], err = b.toScript(t.Elem, &v.Items[i]); err != nil {
				return nil, err
			}
		}
		return b.list(items), nil
	case acl.Record:
		var entries []entry
		for i, field := range t.Fields {
			if v.Items[i].Null {
				continue
			}
			item, err := b.toScript(field.Type, &v.Items[i])
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry{field.Name, item})
		}
		return b.dict(entries...)
	}
	return nil, fmt.Errorf("the call table has a type of unknown kind %d", t.Kind)
}

// holds reports whether an integer of this kind can be v.
func holds(k acl.Kind, v int64) bool {
	return (k != acl.Int32 || v == int64(int32(v))) && (k != acl.Uint32 || v == int64(uint32(v)))
}

func (c *call) integer(name string, t *acl.Type, arg Value) (uint64, error) {
	narrow := t.Kind == acl.Int32 || t.Kind == acl.Uint32
	n, ok := asInt(arg)
	switch {
	case ok:
	case t.Reserved && arg == object.None && !c.strict:
		c.Report(runtime.KindPortability, fmt.Sprintf("None is passed as %s of %s, and pyACL raises TypeError for that", name, c.f.Name), "pass 0")
		return 0, nil
	case c.m != nil && object.IsIndex(arg) && (narrow || c.f.IsExtension()):
		var err error
		if n, err = c.m.AsInt(arg); err != nil {
			return 0, err
		}
	default:
		return 0, c.ParseError("%s must be an int, not %s%s", name, object.TypeName(arg), intAdvice(name, t.Kind, arg))
	}
	if v, fits := n.Int64(); narrow && (!fits || !holds(t.Kind, v)) {
		sign := map[acl.Kind]string{acl.Int32: "a signed", acl.Uint32: "an unsigned"}[t.Kind]
		return 0, c.ParseError("%s is %s, which does not fit %s 32-bit integer", name, abbreviate(n), sign)
	}
	return low64(n), nil
}

// wrapped names, as they were typed, the arguments that the runtime saw as other numbers.
func (c *call) wrapped() string {
	var notes []string
	for i, p := range c.f.Params {
		if k := p.Type.Kind; k != acl.Uint64 && k != acl.Address && k != acl.Handle {
			continue
		}
		if n, ok := asInt(c.args[i]); ok {
			if v, fits := n.Int64(); !fits || v < 0 {
				notes = append(notes, p.Name+" is "+abbreviate(n))
			}
		}
	}
	if notes == nil {
		return ""
	}
	return "; " + strings.Join(notes, " and ") + ", which pyACL takes modulo 2**64"
}

// intAdvice recognises the usual reasons why arg is not an int.
func intAdvice(name string, kind acl.Kind, arg Value) string {
	switch arg := arg.(type) {
	case Float:
		return "; `/` always gives a float, so divide with `//`"
	case Tuple:
		if len(arg) == 2 {
			return fmt.Sprintf("; unpack the pair that a call returns, as in `%s, ret = ...`", name)
		}
	case starlark.NoneType:
		if kind == acl.Address || kind == acl.Handle {
			return "; null is 0"
		}
	}
	_, isBuffer := arg.(object.Buffer)
	switch {
	case isBuffer && kind == acl.Address && !object.IsInstance(arg, object.BytesType):
		return "; take an array's address with acl.util.numpy_to_ptr"
	case isBuffer && kind == acl.Address:
		return "; take its address with acl.util.bytes_to_ptr"
	case object.IsIndex(arg):
		return "; convert it with int()"
	}
	return ""
}

// asInt accepts what CPython counts as an int: bools and subclasses too.
func asInt(v Value) (starlark.Int, bool) {
	switch v := object.Unwrap(v).(type) {
	case starlark.Int:
		return v, true
	case starlark.Bool:
		if v {
			return starlark.MakeInt(1), true
		}
		return starlark.MakeInt(0), true
	}
	return starlark.Int{}, false
}

// low64 returns n modulo 2**64.
func low64(n starlark.Int) uint64 {
	if v, ok := n.Int64(); ok {
		return uint64(v)
	}
	mask := new(big.Int).SetUint64(math.MaxUint64)
	return mask.And(mask, n.BigInt()).Uint64()
}

func abbreviate(n starlark.Int) string {
	if bits := n.BigInt().BitLen(); bits > 256 {
		return fmt.Sprintf("a number of %d bits", bits)
	}
	return n.String()
}
