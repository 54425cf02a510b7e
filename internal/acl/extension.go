package acl

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/runtime"
)

// ExtensionConstants are the constants of aclx.
var ExtensionConstants = []explain.Constant{
	{Name: "GLOBAL", Value: int(runtime.OwnerDevices)},
	{Name: "HOST", Value: int(runtime.OwnerHost)},
}

var (
	startParam  = Param{"ptr", addressType, "the first element, in any live block"}
	dtypeParam  = Param{"dtype", dataTypeType, "an aclDataType, such as ACL_FLOAT (0) or ACL_INT32 (3)"}
	lengthParam = Param{"n", sizeType, "the number of elements"}
	attachParam = Param{"attach", int32Type, "aclx.HOST or aclx.GLOBAL (the devices)"}
)

var extensionFunctions = []Func{{
	Name: "aclx.write", NoCode: true,
	Params: []Param{startParam, dtypeParam, {"values", objectType, "numbers; floats are rounded, and integers must fit"}},
	Doc:    "Stores numbers in host or device memory, as a checked host access.",
}, {
	Name:    "aclx.read",
	Results: []Result{{"values", objectType}}, NoCode: true,
	Params: []Param{startParam, dtypeParam, lengthParam},
	Doc:    "Returns a list of numbers from host or device memory, as a checked host access.",
}, {
	Name:    "aclx.view",
	Results: []Result{{"view", objectType}}, NoCode: true,
	Params: []Param{startParam, dtypeParam, lengthParam},
	Doc:    "Describes a typed range for a kernel to index. The range is checked at each launch.",
}, {
	Name: "aclx.launch",
	Params: []Param{
		{"fn", objectType, "the kernel: a function of numbers and views"}, {"n", sizeType, "how many times it runs"},
		{"args", objectType, "a list or tuple of views and numbers"}, streamParam,
	},
	Doc: "Queues a kernel: n runs of fn, each given its index and then args.",
}, {
	Name: "aclx.copy_async", NoCode: true,
	Params: []Param{{"dst_view", objectType, "a view with room for all of src_view"}, {"src_view", objectType, "a view"}},
	Doc:    "Lets a kernel start a copy. The bytes move once the kernel has ended, and the stream's later work sees them.",
}, {
	Name:    "aclx.malloc_managed",
	Results: []Result{{"ptr", addressType}},
	Params:  []Param{allocParam, attachParam},
	Doc:     "Allocates unified memory, which has one address for the host and the devices. acl.rt.free frees it.",
	run:     func(c *Call) (Value, error) { return number(c.sys.MallocManaged(c.int(0), runtime.Owner(c.int(1)))) },
}, {
	Name:   "aclx.attach_async",
	Params: []Param{{"ptr", addressType, "an address from malloc_managed"}, attachParam, streamParam},
	Doc:    "Queues a change of a managed block's owner.",
	run: func(c *Call) (Value, error) {
		return done(c.sys.AttachAsync(c.ptr(0), runtime.Owner(c.int(1)), c.stream(2)))
	},
}, {
	Name: "aclx.prefetch_async",
	Params: []Param{
		{"ptr", addressType, "managed memory"}, {"size", sizeType, "bytes to move"},
		{"device", int32Type, "where to: a device, or -1 for the host"}, streamParam,
	},
	Doc: "Queues a move of managed pages, so that their next user does not fault them in.",
	run: func(c *Call) (Value, error) {
		return done(c.sys.PrefetchAsync(c.ptr(0), c.int(1), c.int(2), c.stream(3)))
	},
}, {
	Name:    "aclx.now",
	Results: []Result{{"seconds", doubleType}}, NoCode: true,
	Doc: "Returns the host's clock, which the time module also reads. It is modelled, except on the cuda back end.",
	run: now,
}, {
	Name:    "aclx.findings",
	Results: []Result{{"findings", objectType}}, NoCode: true,
	Doc: "Lists the findings so far. Each has .kind, .severity, .file, .line, .message, .hint, .count and .code.",
}, {
	Name: "aclx.fail_call", NoCode: true,
	Params: []Param{{"fault", textType, "FUNC:N=CODE, as in acl.rt.malloc:2=207001"}},
	Doc:    "Makes the Nth call of FUNC from now on return CODE and do nothing else, as --fail does. For tests.",
	run:    func(c *Call) (Value, error) { return done(c.failCall(c.text(0))) },
}, {
	Name: "aclx.skip", NoCode: true,
	Params: []Param{{"reason", textType, "why the test cannot run"}},
	Doc:    "Ends the running test as skipped, by raising an exception.",
}}

// clockWatch counts the readings of a clock that has not moved.
type clockWatch struct {
	last    time.Duration
	repeats int
}

// now costs no modelled time, except in a loop that does nothing else and so would never end.
func now(c *Call) (Value, error) {
	const patience, step = 1000, 10 * time.Millisecond
	c.wiring.Scheduler().WatchClock()
	t, w := c.sys.Now(), &c.clockWatch
	if t != w.last {
		*w = clockWatch{last: t}
	}
	if w.repeats++; w.repeats > patience {
		return FloatValue(t.Seconds()), c.sys.Sleep(step)
	}
	return FloatValue(t.Seconds()), nil
}
