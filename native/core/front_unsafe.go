//go:build linux && cgo

package main

// #include "hooks.h"
import "C"

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/bridge"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

func (c *core) serveFront(r *request) {
	raw := r.raw.call
	r.site = site.ID(raw.site)
	row, call := &c.rows[raw.row], c.newCall(r, int(raw.row), &c.fromFront)
	for i := range call.In {
		switch v := &raw.in[i]; {
		case i >= int(raw.count):
			call.In[i] = acl.Null
		case v.tag == C.ACLSH_WORD && !call.In[i].Null:
			call.In[i].Word = uint64(v.word)
		default:
			call.In[i] = valueFrom(row.Params[i].Type, v)
		}
	}
	if call.Remark = nil; raw.remark != nil {
		call.Remark = func() string { return C.GoString(raw.remark) }
	}
	var err error
	switch {
	case !row.NeedsPython():
		err = c.invoke(row, call)
	case raw.code != 0:
		err = failWith(call, &runtime.Error{Code: runtime.Code(raw.code), Cause: C.GoString(raw.message)})
	default:
		err = failWith(call, nil)
	}
	raw.code, raw.count = C.int32_t(call.Code), 0
	if err == nil {
		raw.count = C.uint32_t(len(call.Out))
		r.thread.freeCopies()
		for i := range call.Out {
			raw.out[i] = r.thread.valueOut(row.Results[i].Type, &call.Out[i])
		}
	} else if outcome, _ := outcomeOf(err); outcome == C.ACLSH_RUN_CALLBACK {
		raw.code = 0
		r.handBack()
	} else {
		r.answer(outcome, err.Error())
	}
}

func textOf(v *C.aclsh_value) string { return string(unsafe.Slice((*byte)(v.data), v.word)) }

func valueFrom(t *acl.Type, v *C.aclsh_value) (value acl.Value) {
	switch v.tag {
	case C.ACLSH_NONE:
		return acl.Null
	case C.ACLSH_TEXT:
		value.Text = textOf(v)
	case C.ACLSH_LIST:
		items := unsafe.Slice((*C.aclsh_value)(v.data), v.word)
		for i := range items {
			value.Items = append(value.Items, valueFrom(t.Elem, &items[i]))
		}
	case C.ACLSH_RECORD:
		value.Items = slices.Repeat([]acl.Value{acl.Null}, len(t.Fields))
		for pair := range slices.Chunk(unsafe.Slice((*C.aclsh_value)(v.data), 2*v.word), 2) {
			name := textOf(&pair[0])
			if i := slices.IndexFunc(t.Fields, func(f acl.Field) bool { return f.Name == name }); i >= 0 {
				value.Items[i] = valueFrom(t.Fields[i].Type, &pair[1])
			}
		}
	default:
		value.Word = uint64(v.word)
	}
	return value
}

func (t *thread) textOut(text string) C.aclsh_value {
	return C.aclsh_value{tag: C.ACLSH_TEXT, word: C.uint64_t(len(text)), data: t.keepCopy(text)}
}

func (t *thread) valueOut(of *acl.Type, v *acl.Value) C.aclsh_value {
	var items []C.aclsh_value
	out := C.aclsh_value{word: C.uint64_t(v.Word)}
	switch {
	case v.Null:
		return C.aclsh_value{tag: C.ACLSH_NONE}
	case of.Kind == acl.Text:
		return t.textOut(v.Text)
	case of.Kind == acl.List:
		for i := range v.Items {
			items = append(items, t.valueOut(of.Elem, &v.Items[i]))
		}
		out.tag, out.word = C.ACLSH_LIST, C.uint64_t(len(items))
	case of.Kind == acl.Record:
		for i := range v.Items {
			if field := of.Fields[i]; !v.Items[i].Null && field.Name != "" {
				items = append(items, t.textOut(field.Name), t.valueOut(field.Type, &v.Items[i]))
			}
		}
		out.tag, out.word = C.ACLSH_RECORD, C.uint64_t(len(items)/2)
	case of.Kind == acl.Float:
		out.tag = C.ACLSH_FLOAT
	case of.Kind.IsInteger():
		out.tag = C.ACLSH_WORD
	default:
		out.tag = C.ACLSH_CALLBACK
	}
	if len(items) > 0 {
		out.data = t.keepCopy(unsafe.String((*byte)(unsafe.Pointer(&items[0])), len(items)*int(unsafe.Sizeof(out))))
	}
	return out
}

func (c *core) serveAccess(r *request) {
	raw := r.raw
	r.site = site.ID(raw.site)
	c.doors.Process.Reguard()
	address, size := uint64(raw.address), int(raw.size)
	var err error
	purpose := bridge.ToUnpack // as for aclx.read
	if raw.host_only != 0 && size > 0 {
		purpose, err = bridge.ToSave, c.doors.Process.CheckReach(address, size) // the copy cannot be followed
	}
	switch {
	case err != nil:
	case raw.use == C.ACLSH_READ:
		defer c.doors.Unwritten.ReadFor(purpose)()
		err = c.sys.Read(unsafe.Slice((*byte)(raw.buffer), size), runtime.Ptr(address))
	case raw.use == C.ACLSH_WRITE:
		err = c.sys.Write(runtime.Ptr(address), unsafe.Slice((*byte)(raw.buffer), size))
	default:
		err = c.doors.HostMemory.Check(address, size)
	}
	if refusal, ok := errors.AsType[*runtime.Error](err); ok {
		r.answer(C.ACLSH_BAD_VALUE, refusal.Cause)
	} else if err != nil {
		r.answer(C.ACLSH_LIMIT, err.Error())
	}
}
