package pyacl

import (
	"cmp"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

var (
	ownStreamParam = param{"stream", handle, "a handle from create_stream"}
	attributeParam = param{"attr", enum, "ACL_STREAM_ATTR_FAILURE_MODE (1) or ACL_STREAM_ATTR_USER_CUSTOM_TAG (3)"}
	wordParam      = param{"dev_ptr", pointer, "8 bytes of device memory, 8-byte aligned"}
	valueParam     = param{"value", word, "a 64-bit number"}
)

func withStreamControl(p *product.Profile) string { return offered(p.StreamControl) }

// unknownStatus is what a query gives in place of a status when it fails.
var unknownStatus = integer(0xFFFF)

var streamFunctions = []function{{
	name: "acl.rt.create_stream", returns: "stream, ret",
	doc: "Creates a stream in the current context. Its work runs in order, and has no order with any other stream.",
	run: createStream,
}, {
	name: "acl.rt.create_stream_with_config", returns: "stream, ret",
	params: []param{{"priority", word, "0 (greatest) to 7; it has no effect here"}, {"flag", word, "ACL_STREAM bits, which have no effect here"}},
	doc:    "Like create_stream with hints for a card's scheduler.",
	run:    createStream,
}, {
	name: "acl.rt.destroy_stream", returns: "ret",
	params: []param{ownStreamParam},
	doc:    "Waits for the stream's work, then destroys it.",
	run:    func(c call) (Value, error) { return nil, c.sys.DestroyStream(c.stream(0)) },
}, {
	name: "acl.rt.destroy_stream_force", returns: "ret",
	params: []param{ownStreamParam},
	doc:    "Destroys a stream without waiting for its work.",
	run:    func(c call) (Value, error) { return nil, c.sys.DestroyStreamForce(c.stream(0)) },
}, {
	name: "acl.rt.synchronize_stream", returns: "ret",
	params: []param{streamParam},
	doc:    "Waits for all work queued on the stream, and returns the code of a task that failed.",
	run:    func(c call) (Value, error) { return nil, c.sys.SynchronizeStream(c.stream(0)) },
}, {
	name: "acl.rt.synchronize_stream_with_timeout", returns: "ret",
	params: []param{streamParam, timeoutParam},
	doc:    "Like synchronize_stream, but returns 507046 when the time is up. The work then stays queued.",
	run:    func(c call) (Value, error) { return nil, c.sys.SynchronizeStreamTimeout(c.stream(0), c.millis(1)) },
}, {
	name: "acl.rt.stream_query", returns: "status, ret",
	params: []param{streamParam},
	doc:    "Returns 0 if the stream's work is complete, which counts as a synchronize, and 1 if not. The first poll of unfinished work gives 1.",
	failed: unknownStatus,
	run:    func(c call) (Value, error) { return notReady(c.sys.QueryStream(c.stream(0))) },
}, {
	name: "acl.rt.stream_abort", returns: "ret",
	params:  []param{streamParam},
	doc:     "Drops the stream's queued work. Threads that wait for it get 107023.",
	support: withStreamControl,
	run:     func(c call) (Value, error) { return nil, c.sys.AbortStream(c.stream(0)) },
}, {
	name: "acl.rt.stream_get_id", returns: "stream_id, ret",
	params: []param{streamParam},
	doc:    "Returns the small number by which the device knows the stream.",
	run:    func(c call) (Value, error) { return number(c.rt.StreamID(c.words[0])) },
}, {
	name: "acl.rt.get_stream_available_num", returns: "stream_count, ret",
	doc: "Returns how many more streams the current device can give.",
	run: func(c call) (Value, error) {
		streams, _, err := c.rt.Available()
		return number(streams, err)
	},
}, {
	name: "acl.rt.set_stream_failure_mode", returns: "ret",
	params: []param{ownStreamParam, {"mode", word, "ACL_CONTINUE_ON_FAILURE (0) or ACL_STOP_ON_FAILURE (1)"}},
	doc:    "Chooses whether a failed task stops the whole context. It can be set once for each stream.",
	run: func(c call) (Value, error) {
		return nil, c.setAttribute(failureMode, c.words[1])
	},
}, {
	name: "acl.rt.set_stream_attribute", returns: "ret",
	params: []param{ownStreamParam, attributeParam, {"value_dict", anything, `{"failureMode": 0 or 1} or {"userCustomTag": n}`}},
	doc:    "Sets the stream's failure mode, or a number of the script's own.",
	run:    setStreamAttribute,
}, {
	name: "acl.rt.get_stream_attribute", returns: "value_dict, ret",
	params: []param{ownStreamParam, attributeParam},
	doc:    "Returns an attribute in the form that set_stream_attribute takes.",
	failed: object.None,
	run:    getStreamAttribute,
}, {
	name: "acl.rt.value_write", returns: "ret",
	params:  []param{wordParam, valueParam, {"flag", unsigned, "must be 0"}, streamParam},
	doc:     "Queues a write of one word.",
	support: withStreamControl,
	run: func(c call) (Value, error) {
		if err := c.within(2, 0, 0, runtime.ErrInvalidValue); err != nil {
			return nil, err
		}
		return nil, c.sys.WriteValue(c.ptr(0), c.words[1], c.stream(3))
	},
}, {
	name: "acl.rt.value_wait", returns: "ret",
	params:  []param{wordParam, valueParam, {"flag", unsigned, "ACL_STREAM_WAIT_VALUE_GEQ (0), _EQ (1), _AND (2) or _NOR (3)"}, streamParam},
	doc:     "Holds the stream until a word of memory compares with value as flag says.",
	support: withStreamControl,
	run: func(c call) (Value, error) {
		return nil, c.sys.WaitValue(c.ptr(0), c.words[1], runtime.Condition(c.int(2)), c.stream(3))
	},
}}

func createStream(c call) (Value, error) { return number(c.sys.CreateStream()) }

// notReady is the status of the queries for which 0 means complete.
func notReady(done bool, err error) (Value, error) { return flag(!done, err) }

// An attribute names a setting of one stream.
type attribute struct {
	stream runtime.Stream
	number int
}

const failureMode, customTag, lastAttribute = 1, 3, 5

// attributeKey checks the arguments (stream, attr), and returns the attribute's key in a value_dict.
func (c *call) attributeKey() (string, error) {
	_, err := c.rt.StreamID(c.words[0])
	if err = cmp.Or(err, c.within(1, failureMode, lastAttribute, runtime.ErrInvalidParam)); err != nil {
		return "", err
	}
	switch c.int(1) {
	case failureMode:
		return "failureMode", nil
	case customTag:
		return "userCustomTag", nil
	}
	return "", object.Unsupported("stream attribute %d", c.int(1))
}

func setStreamAttribute(c call) (Value, error) {
	if err := c.checkDict(2); err != nil {
		return nil, err
	}
	key, err := c.attributeKey()
	if err != nil {
		return nil, err
	}
	value, ok := asInt(dictItem(c.args[2], key))
	if !ok {
		return nil, c.parseError("value_dict[%q] must be an int", key)
	}
	return nil, c.setAttribute(c.int(1), low64(value))
}

func (c *call) setAttribute(number int, value uint64) error {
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

func getStreamAttribute(c call) (Value, error) {
	key, err := c.attributeKey()
	if err != nil {
		return nil, err
	}
	return c.dict(entry{key, integer(c.attributes[attribute{c.stream(0), c.int(1)}])})
}
