package pyacl

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

var (
	eventParam     = param{"event", handle, "a handle from create_event or one of its variants"}
	eventFlagParam = param{"flag", unsigned, "ACL_EVENT_SYNC (1) to let streams wait for it, ACL_EVENT_TIME_LINE (8) for a timestamp"}
)

var eventFunctions = []function{{
	name: "acl.rt.create_event", returns: "event, ret",
	doc: "Creates an event for both timing and waiting. A stream can wait for it only after a record.",
	run: func(c call) (Value, error) { return number(c.sys.CreateEvent()) },
}, {
	name: "acl.rt.create_event_with_flag", returns: "event, ret",
	params: []param{eventFlagParam},
	doc:    "Creates an event that a stream may wait for before it is recorded. Reset it between uses.",
	run: func(c call) (Value, error) {
		return number(c.sys.CreateEventWithFlags(runtime.EventFlags(c.words[0])))
	},
}, {
	name: "acl.rt.create_event_ex_with_flag", returns: "event, ret",
	params: []param{eventFlagParam},
	doc:    "Creates an event that is simply recorded again. A wait binds to the latest record before it.",
	run:    func(c call) (Value, error) { return number(c.sys.CreateEventEx(runtime.EventFlags(c.words[0]))) },
}, {
	name: "acl.rt.destroy_event", returns: "ret",
	params: []param{eventParam},
	doc:    "Destroys an event. It does not wait for a pending record.",
	run:    func(c call) (Value, error) { return nil, c.sys.DestroyEvent(c.event(0)) },
}, {
	name: "acl.rt.record_event", returns: "ret",
	params: []param{eventParam, streamParam},
	doc:    "Marks the present end of the stream's queue. The event comes first.",
	run:    func(c call) (Value, error) { return nil, c.sys.RecordEvent(c.event(0), c.stream(1)) },
}, {
	name: "acl.rt.reset_event", returns: "ret",
	params: []param{{"event", handle, "a handle from create_event_with_flag"}, streamParam},
	doc:    "Queues the removal of the event's record.",
	run:    func(c call) (Value, error) { return nil, c.sys.ResetEvent(c.event(0), c.stream(1)) },
}, {
	name: "acl.rt.stream_wait_event", returns: "ret",
	params: []param{streamParam, eventParam},
	doc:    "Holds the stream's later work until the event has happened. The host does not wait. The stream comes first.",
	run:    func(c call) (Value, error) { return nil, c.sys.StreamWaitEvent(c.stream(0), c.event(1)) },
}, {
	name: "acl.rt.synchronize_event", returns: "ret",
	params: []param{eventParam},
	doc:    "Waits for the work that the event marks. With no record, it returns at once.",
	run:    func(c call) (Value, error) { return nil, c.sys.SynchronizeEvent(c.event(0)) },
}, {
	name: "acl.rt.synchronize_event_with_timeout", returns: "ret",
	params: []param{eventParam, timeoutParam},
	doc:    "Like synchronize_event, but returns 507047 when the time is up.",
	run:    func(c call) (Value, error) { return nil, c.sys.SynchronizeEventTimeout(c.event(0), c.millis(1)) },
}, {
	name: "acl.rt.query_event_status", returns: "status, ret",
	params: []param{eventParam},
	doc:    "Returns 1 if the event has happened, and 0 if not: the reverse of the other queries.",
	run:    func(c call) (Value, error) { return flag(c.sys.QueryEvent(c.event(0))) },
}, {
	name: "acl.rt.query_event", returns: "status, ret",
	params: []param{eventParam},
	doc:    "Returns 0 if the event has happened, and 1 if not. Prefer query_event_status.",
	failed: integer(2),
	run:    func(c call) (Value, error) { return notReady(c.sys.QueryEvent(c.event(0))) },
}, {
	name: "acl.rt.query_event_wait_status", returns: "status, ret",
	params: []param{eventParam},
	doc:    "Returns 0 if every queued wait for the event is over, and 1 if not.",
	failed: unknownStatus,
	run:    func(c call) (Value, error) { return notReady(c.sys.QueryEventWaits(c.event(0))) },
}, {
	name: "acl.rt.event_elapsed_time", returns: "ms, ret",
	params: []param{{"start_event", handle, "an event that has happened"}, {"end_event", handle, "a later one"}},
	doc:    "Returns the milliseconds between two events. They are modelled, except on the cuda back end.",
	failed: Float(0),
	run: func(c call) (Value, error) {
		elapsed, err := c.sys.ElapsedTime(c.event(0), c.event(1))
		return Float(float32(float64(elapsed) / float64(time.Millisecond))), err
	},
}, {
	name: "acl.rt.event_get_timestamp", returns: "timestamp, ret",
	params: []param{eventParam},
	doc:    "Returns the microseconds from the start of the run to the event.",
	run: func(c call) (Value, error) {
		at, err := c.sys.Timestamp(c.event(0))
		return number(uint64(at.Microseconds()), err)
	},
}, {
	name: "acl.rt.get_event_id", returns: "event_id, ret",
	params: []param{eventParam},
	doc:    "Returns the small number by which the device knows the event.",
	run:    func(c call) (Value, error) { return number(c.rt.EventID(c.words[0])) },
}, {
	name: "acl.rt.get_event_avail_num", returns: "event_count, ret",
	doc: "Returns how many more events the current device can give.",
	run: func(c call) (Value, error) {
		_, events, err := c.rt.Available()
		return number(events, err)
	},
}, {
	name: "acl.rt.set_op_wait_timeout", returns: "ret",
	params:  []param{secondsParam},
	doc:     "Limits later stream_wait_event tasks. The next synchronize reports one that expired, with 107019.",
	support: func(p *product.Profile) string { return offered(!p.NoWaitTimeout) },
	run:     func(c call) (Value, error) { return nil, c.sys.SetWaitTimeout(c.seconds(0)) },
}}

var (
	notifyParam  = param{"notify", handle, "a handle from create_notify"}
	secondsParam = param{"timeout", unsigned, "seconds, or 0 for no limit"}
)

var notifyFunctions = []function{{
	name: "acl.rt.create_notify", returns: "notify, ret",
	params: []param{{"flag", word, "ACL_NOTIFY_DEFAULT (0)"}},
	doc:    "Creates a one-shot signal from one stream to another.",
	run: func(c call) (Value, error) {
		if err := c.within(0, 0, 1, runtime.ErrInvalidValue); err != nil {
			return nil, err
		}
		return number(c.sys.CreateNotify())
	},
}, {
	name: "acl.rt.destroy_notify", returns: "ret",
	params: []param{notifyParam},
	doc:    "Destroys a notify.",
	run:    func(c call) (Value, error) { return nil, c.sys.DestroyNotify(c.notify(0)) },
}, {
	name: "acl.rt.record_notify", returns: "ret",
	params: []param{notifyParam, streamParam},
	doc:    "Queues the signal.",
	run:    func(c call) (Value, error) { return nil, c.sys.RecordNotify(c.notify(0), c.stream(1)) },
}, {
	name: "acl.rt.wait_and_reset_notify", returns: "ret",
	params: []param{notifyParam, streamParam, secondsParam},
	doc:    "Holds the stream until the signal comes, and clears it.",
	run:    func(c call) (Value, error) { return nil, c.sys.WaitNotify(c.notify(0), c.stream(1), c.seconds(2)) },
}, {
	name: "acl.rt.get_notify_id", returns: "notify_id, ret",
	params: []param{notifyParam},
	doc:    "Returns the small number by which the device knows the notify.",
	run:    func(c call) (Value, error) { return number(c.rt.NotifyID(c.words[0])) },
}, {
	name: "acl.rt.notify_batch_reset", returns: "ret",
	params: []param{{"notifies", anything, "a list of notifies"}},
	doc:    "Clears signals that nothing has waited for.",
	run:    resetNotifies,
}}

func resetNotifies(c call) (Value, error) {
	items, ok := listItems(c.args[0])
	if !ok {
		return nil, c.wrongValue(0, "a list")
	}
	if len(items) == 0 {
		return nil, failure(runtime.ErrInvalidParam, "the list is empty")
	}
	// All are checked first, since a call that fails must change nothing.
	handles := make([]uint64, len(items))
	for i, item := range items {
		n, ok := asInt(item)
		if !ok {
			return nil, c.parseError("notifies[%d] must be an int, not %s", i, object.TypeName(item))
		}
		handles[i] = low64(n)
		if _, err := c.rt.NotifyID(handles[i]); err != nil {
			return nil, err
		}
	}
	for _, h := range handles {
		if err := c.sys.ResetNotify(runtime.Notify(h)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
