package pyacl

import (
	"fmt"
	"time"

	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

var extensionConstants = []explain.Constant{
	{Name: "GLOBAL", Value: int(runtime.OwnerDevices)},
	{Name: "HOST", Value: int(runtime.OwnerHost)},
}

var (
	startParam  = param{"ptr", pointer, "the first element, in any live block"}
	dtypeParam  = param{"dtype", enum, "an aclDataType, such as ACL_FLOAT (0) or ACL_INT32 (3)"}
	lengthParam = param{"n", word, "the number of elements"}
	attachParam = param{"attach", enum, "aclx.HOST or aclx.GLOBAL (the devices)"}
)

var extensionFunctions = []function{{
	name:   "aclx.write",
	params: []param{startParam, dtypeParam, {"values", anything, "numbers; floats are rounded, and integers must fit"}},
	doc:    "Stores numbers in host or device memory, as a checked host access.",
	run:    writeNumbers,
}, {
	name: "aclx.read", returns: "values",
	params: []param{startParam, dtypeParam, lengthParam},
	doc:    "Returns a list of numbers from host or device memory, as a checked host access.",
	run:    readNumbers,
}, {
	name: "aclx.view", returns: "view",
	params: []param{startParam, dtypeParam, lengthParam},
	doc:    "Describes a typed range for a kernel to index. The range is checked at each launch.",
	run:    newView,
}, {
	name: "aclx.launch", returns: "ret",
	params: []param{
		{"fn", anything, "the kernel: a function of numbers and views"}, {"n", word, "how many times it runs"},
		{"args", anything, "a list or tuple of views and numbers"}, streamParam,
	},
	doc: "Queues a kernel: n runs of fn, each given its index and then args.",
	run: launch,
}, {
	name:   "aclx.copy_async",
	params: []param{{"dst_view", anything, "a view with room for all of src_view"}, {"src_view", anything, "a view"}},
	doc:    "Lets a kernel start a copy. The bytes move once the kernel has ended, and the stream's later work sees them.",
	run: func(call) (Value, error) {
		return nil, object.RuntimeError.Errorf("aclx.copy_async works only inside a kernel; on the host, call acl.rt.memcpy_async")
	},
}, {
	name: "aclx.malloc_managed", returns: "ptr, ret",
	params: []param{allocParam, attachParam},
	doc:    "Allocates unified memory, which has one address for the host and the devices. acl.rt.free frees it.",
	run:    func(c call) (Value, error) { return number(c.sys.MallocManaged(c.int(0), runtime.Owner(c.int(1)))) },
}, {
	name: "aclx.attach_async", returns: "ret",
	params: []param{{"ptr", pointer, "an address from malloc_managed"}, attachParam, streamParam},
	doc:    "Queues a change of a managed block's owner.",
	run: func(c call) (Value, error) {
		return nil, c.sys.AttachAsync(c.ptr(0), runtime.Owner(c.int(1)), c.stream(2))
	},
}, {
	name: "aclx.prefetch_async", returns: "ret",
	params: []param{
		{"ptr", pointer, "managed memory"}, {"size", word, "bytes to move"},
		{"device", enum, "where to: a device, or -1 for the host"}, streamParam,
	},
	doc: "Queues a move of managed pages, so that their next user does not fault them in.",
	run: func(c call) (Value, error) {
		return nil, c.sys.PrefetchAsync(c.ptr(0), c.int(1), c.int(2), c.stream(3))
	},
}, {
	name: "aclx.now", returns: "seconds",
	doc: "Returns the host's clock, which the time module also reads. It is modelled, except on the cuda back end.",
	run: now,
}, {
	name: "aclx.findings", returns: "findings",
	doc: "Lists the findings so far. Each has .kind, .severity, .file, .line, .message, .hint, .count and .code.",
	run: func(c call) (Value, error) {
		var items []Value
		for _, f := range c.sys.Findings() {
			items = append(items, &finding{f: f})
		}
		return c.list(items), nil
	},
}}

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

// clockWatch counts the readings of a clock that has not moved.
type clockWatch struct {
	last    time.Duration
	repeats int
}

// now costs no modelled time, except in a loop that does nothing else and so would never end.
func now(c call) (Value, error) {
	const patience, step = 1000, 10 * time.Millisecond
	c.rt.Scheduler().WatchClock()
	t, w := c.sys.Now(), &c.clockWatch
	if t != w.last {
		*w = clockWatch{last: t}
	}
	if w.repeats++; w.repeats > patience {
		return Float(t.Seconds()), c.sys.Sleep(step)
	}
	return Float(t.Seconds()), nil
}
