package acl

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

var (
	ownStreamParam = Param{"stream", streamType, "a handle from create_stream"}
	attributeParam = Param{"attr", enum("aclrtStreamAttr"), "ACL_STREAM_ATTR_FAILURE_MODE (1) or ACL_STREAM_ATTR_USER_CUSTOM_TAG (3)"}
	wordParam      = Param{"dev_ptr", addressType, "8 bytes of device memory, 8-byte aligned"}
	valueParam     = Param{"value", uint64Type, "a 64-bit number"}
)

// wideUint32Type takes any integer from Python, though C has 32 bits.
var wideUint32Type = &Type{Kind: Uint64, C: "uint32_t"}

var streamValueType = &Type{Kind: Record, C: "aclrtStreamAttrValue", Union: true, Fields: []Field{
	{"failureMode", "failureMode", uint64Type}, {"userCustomTag", "userCustomTag", uint32Type},
}}

func withStreamControl(p *product.Profile) string { return offered(p.StreamControl) }

// unknownStatus is what a query gives in place of a status when it fails.
var unknownStatus = integer(0xFFFF)

var streamFunctions = []Func{{
	Name: "acl.rt.create_stream", CName: "aclrtCreateStream",
	Results: []Result{{"stream", streamType}},
	Doc:     "Creates a stream in the current context. Its work runs in order, and has no order with any other stream.",
	run:     func(c *Call) (Value, error) { return number(c.sys.CreateStream()) },
}, {
	Name: "acl.rt.create_stream_with_config", CName: "aclrtCreateStreamWithConfig", COrder: []string{"stream", "priority", "flag"},
	Results: []Result{{"stream", streamType}},
	Params:  []Param{{"priority", wideUint32Type, "0 (greatest) to 7; it has no effect here"}, {"flag", wideUint32Type, "ACL_STREAM bits, which have no effect here"}},
	Doc:     "Like create_stream with hints for a card's scheduler.",
	run:     createStreamWithConfig,
}, {
	Name: "acl.rt.destroy_stream", CName: "aclrtDestroyStream",
	Params: []Param{ownStreamParam},
	Doc:    "Waits for the stream's work, then destroys it.",
	run:    func(c *Call) (Value, error) { return done(c.sys.DestroyStream(c.stream(0))) },
}, {
	Name: "acl.rt.destroy_stream_force", CName: "aclrtDestroyStreamForce",
	Params: []Param{ownStreamParam},
	Doc:    "Destroys a stream without waiting for its work.",
	run:    func(c *Call) (Value, error) { return done(c.sys.DestroyStreamForce(c.stream(0))) },
}, {
	Name: "acl.rt.synchronize_stream", CName: "aclrtSynchronizeStream",
	Params: []Param{streamParam},
	Doc:    "Waits for all work queued on the stream, and returns the code of a task that failed.",
	run:    func(c *Call) (Value, error) { return done(c.sys.SynchronizeStream(c.stream(0))) },
}, {
	Name: "acl.rt.synchronize_stream_with_timeout", CName: "aclrtSynchronizeStreamWithTimeout",
	Params: []Param{streamParam, timeoutParam},
	Doc:    "Like synchronize_stream, but returns 507046 when the time is up. The work then stays queued.",
	run:    func(c *Call) (Value, error) { return done(c.sys.SynchronizeStreamTimeout(c.stream(0), c.millis(1))) },
}, {
	Name: "acl.rt.stream_query", CName: "aclrtStreamQuery",
	Results: []Result{{"status", enum("aclrtStreamStatus")}},
	Params:  []Param{streamParam},
	Doc:     "Returns 0 if the stream's work is complete, which counts as a synchronize, and 1 if not. The first poll of unfinished work gives 1.",
	failed:  unknownStatus,
	run:     func(c *Call) (Value, error) { return notReady(c.sys.QueryStream(c.stream(0))) },
}, {
	Name: "acl.rt.stream_abort", CName: "aclrtStreamAbort",
	Params:  []Param{streamParam},
	Doc:     "Drops the stream's queued work. Threads that wait for it get 107023.",
	support: withStreamControl,
	run:     func(c *Call) (Value, error) { return done(c.sys.AbortStream(c.stream(0))) },
}, {
	Name: "acl.rt.stream_get_id", CName: "aclrtStreamGetId",
	Results: []Result{{"stream_id", int32Type}},
	Params:  []Param{streamParam},
	Doc:     "Returns the small number by which the device knows the stream.",
	run:     func(c *Call) (Value, error) { return number(c.calls.StreamID(c.word(0))) },
}, {
	Name: "acl.rt.get_stream_available_num", CName: "aclrtGetStreamAvailableNum",
	Results: []Result{{"stream_count", uint32Type}},
	Doc:     "Returns how many more streams the current device can give.",
	run: func(c *Call) (Value, error) {
		streams, _, err := c.calls.Available()
		return number(streams, err)
	},
}, {
	Name: "acl.rt.set_stream_failure_mode", CName: "aclrtSetStreamFailureMode",
	Params: []Param{ownStreamParam, {"mode", uint64Type, "ACL_CONTINUE_ON_FAILURE (0) or ACL_STOP_ON_FAILURE (1)"}},
	Doc:    "Chooses whether a failed task stops the whole context. It can be set once for each stream.",
	run: func(c *Call) (Value, error) {
		return done(c.setAttribute(failureMode, c.word(1)))
	},
}, {
	Name: "acl.rt.set_stream_attribute", CName: "aclrtSetStreamAttribute",
	Params: []Param{ownStreamParam, attributeParam, {"value_dict", streamValueType, `{"failureMode": 0 or 1} or {"userCustomTag": n}`}},
	Doc:    "Sets the stream's failure mode, or a number of the script's own.",
	run:    setStreamAttribute,
}, {
	Name: "acl.rt.get_stream_attribute", CName: "aclrtGetStreamAttribute",
	Results: []Result{{"value_dict", streamValueType}},
	Params:  []Param{ownStreamParam, attributeParam},
	Doc:     "Returns an attribute in the form that set_stream_attribute takes.",
	run:     getStreamAttribute,
}, {
	Name: "acl.rt.value_write", CName: "aclrtValueWrite",
	Params:  []Param{wordParam, valueParam, {"flag", uint32Type, "must be 0"}, streamParam},
	Doc:     "Queues a write of one word.",
	support: withStreamControl,
	run: func(c *Call) (Value, error) {
		if err := c.within(2, 0, 0, runtime.ErrInvalidValue); err != nil {
			return done(err)
		}
		return done(c.sys.WriteValue(c.ptr(0), c.word(1), c.stream(3)))
	},
}, {
	Name: "acl.rt.value_wait", CName: "aclrtValueWait",
	Params:  []Param{wordParam, valueParam, {"flag", uint32Type, "ACL_STREAM_WAIT_VALUE_GEQ (0), _EQ (1), _AND (2) or _NOR (3)"}, streamParam},
	Doc:     "Holds the stream until a word of memory compares with value as flag says.",
	support: withStreamControl,
	run: func(c *Call) (Value, error) {
		return done(c.sys.WaitValue(c.ptr(0), c.word(1), runtime.Condition(c.int(2)), c.stream(3)))
	},
}}

// notReady is the status of the queries for which 0 means complete.
func notReady(done bool, err error) (Value, error) { return flag(!done, err) }

// An attribute names a setting of one stream.
type attribute struct {
	stream runtime.Stream
	number int
}

const failureMode, customTag, lastAttribute = 1, 3, 5

// attributeField checks the arguments (stream, attr), and returns the attribute's field of streamValueType.
func (c *Call) attributeField() (int, error) {
	_, err := c.calls.StreamID(c.word(0))
	if err = cmp.Or(err, c.within(1, failureMode, lastAttribute, runtime.ErrInvalidParam)); err != nil {
		return 0, err
	}
	switch c.int(1) {
	case failureMode:
		return 0, nil
	case customTag:
		return 1, nil
	}
	return 0, unsupported("stream attribute %d", c.int(1))
}

func setStreamAttribute(c *Call) (Value, error) {
	field, err := c.attributeField()
	if err != nil {
		return done(err)
	}
	value := c.In[2].Items[field]
	if value.Null {
		return done(c.ParseError("value_dict[%q] must be an int", streamValueType.Fields[field].Name))
	}
	return done(c.setAttribute(c.int(1), value.Word))
}

func (c *Call) setAttribute(number int, value uint64) error {
	if number == failureMode {
		if value > 1 {
			return failure(runtime.ErrInvalidValue, "the failure mode must be 0 or 1")
		}
		if err := c.sys.SetStopOnFailure(c.stream(0), value == 1); err != nil {
			return err
		}
	}
	c.attributes[attribute{c.stream(0), number}] = value
	return nil
}

func getStreamAttribute(c *Call) (Value, error) {
	field, err := c.attributeField()
	record := list(Null, Null)
	record.Items[field] = integer(c.attributes[attribute{c.stream(0), c.int(1)}])
	return record, err
}

// Settings of a stream that are kept beside its attributes.
const createdFlags, createdPriority, hasHostFuncs = -1, -2, -3

func createStreamWithConfig(c *Call) (Value, error) {
	const lowestPriority = 7
	stream, err := c.sys.CreateStream()
	if err == nil && c.word(0)|c.word(1) != 0 {
		c.attributes[attribute{stream, createdPriority}] = min(c.word(0), lowestPriority)
		c.attributes[attribute{stream, createdFlags}] = c.word(1)
	}
	return number(stream, err)
}

func (c *Call) streamSetting(setting int) (Value, error) {
	_, err := c.calls.StreamID(c.word(0))
	return number(c.attributes[attribute{c.stream(0), setting}], err)
}
