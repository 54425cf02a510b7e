package acl

import (
	"time"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

var (
	eventParam     = Param{"event", eventType, "a handle from create_event or one of its variants"}
	eventFlagParam = Param{"flag", uint32Type, "ACL_EVENT_SYNC (1) to let streams wait for it, ACL_EVENT_TIME_LINE (8) for a timestamp"}
)

var eventFunctions = []Func{{
	Name: "acl.rt.create_event", CName: "aclrtCreateEvent",
	Results: []Result{{"event", eventType}},
	Doc:     "Creates an event for both timing and waiting. A stream can wait for it only after a record.",
	run:     func(c *Call) (Value, error) { return number(c.sys.CreateEvent()) },
}, {
	Name: "acl.rt.create_event_with_flag", CName: "aclrtCreateEventWithFlag", COrder: []string{"event", "flag"},
	Results: []Result{{"event", eventType}},
	Params:  []Param{eventFlagParam},
	Doc:     "Creates an event that a stream may wait for before it is recorded. Reset it between uses.",
	run: func(c *Call) (Value, error) {
		return number(c.sys.CreateEventWithFlags(runtime.EventFlags(c.word(0))))
	},
}, {
	Name: "acl.rt.create_event_ex_with_flag", CName: "aclrtCreateEventExWithFlag", COrder: []string{"event", "flag"},
	Results: []Result{{"event", eventType}},
	Params:  []Param{eventFlagParam},
	Doc:     "Creates an event that is simply recorded again. A wait binds to the latest record before it.",
	run:     func(c *Call) (Value, error) { return number(c.sys.CreateEventEx(runtime.EventFlags(c.word(0)))) },
}, {
	Name: "acl.rt.destroy_event", CName: "aclrtDestroyEvent",
	Params: []Param{eventParam},
	Doc:    "Destroys an event. It does not wait for a pending record.",
	run:    func(c *Call) (Value, error) { return done(c.sys.DestroyEvent(c.event(0))) },
}, {
	Name: "acl.rt.record_event", CName: "aclrtRecordEvent",
	Params: []Param{eventParam, streamParam},
	Doc:    "Marks the present end of the stream's queue. The event comes first.",
	run:    func(c *Call) (Value, error) { return done(c.sys.RecordEvent(c.event(0), c.stream(1))) },
}, {
	Name: "acl.rt.reset_event", CName: "aclrtResetEvent",
	Params: []Param{{"event", eventType, "a handle from create_event_with_flag"}, streamParam},
	Doc:    "Queues the removal of the event's record.",
	run:    func(c *Call) (Value, error) { return done(c.sys.ResetEvent(c.event(0), c.stream(1))) },
}, {
	Name: "acl.rt.stream_wait_event", CName: "aclrtStreamWaitEvent",
	Params: []Param{streamParam, eventParam},
	Doc:    "Holds the stream's later work until the event has happened. The host does not wait. The stream comes first.",
	run:    func(c *Call) (Value, error) { return done(c.sys.StreamWaitEvent(c.stream(0), c.event(1))) },
}, {
	Name: "acl.rt.synchronize_event", CName: "aclrtSynchronizeEvent",
	Params: []Param{eventParam},
	Doc:    "Waits for the work that the event marks. With no record, it returns at once.",
	run:    func(c *Call) (Value, error) { return done(c.sys.SynchronizeEvent(c.event(0))) },
}, {
	Name: "acl.rt.synchronize_event_with_timeout", CName: "aclrtSynchronizeEventWithTimeout",
	Params: []Param{eventParam, timeoutParam},
	Doc:    "Like synchronize_event, but returns 507047 when the time is up.",
	run:    func(c *Call) (Value, error) { return done(c.sys.SynchronizeEventTimeout(c.event(0), c.millis(1))) },
}, {
	Name: "acl.rt.query_event_status", CName: "aclrtQueryEventStatus",
	Results: []Result{{"status", enum("aclrtEventRecordedStatus")}},
	Params:  []Param{eventParam},
	Doc:     "Returns 1 if the event has happened, and 0 if not: the reverse of the other queries.",
	run:     func(c *Call) (Value, error) { return flag(c.sys.QueryEvent(c.event(0))) },
}, {
	Name: "acl.rt.query_event", CName: "aclrtQueryEvent",
	Results: []Result{{"status", enum("aclrtEventStatus")}},
	Params:  []Param{eventParam},
	Doc:     "Returns 0 if the event has happened, and 1 if not. Prefer query_event_status, which also takes an Ex event.",
	failed:  integer(2),
	run: func(c *Call) (Value, error) {
		if err := c.calls.CheckOldQuery(c.word(0)); err != nil {
			return done(err)
		}
		return notReady(c.sys.QueryEvent(c.event(0)))
	},
}, {
	Name: "acl.rt.query_event_wait_status", CName: "aclrtQueryEventWaitStatus",
	Results: []Result{{"status", enum("aclrtEventWaitStatus")}},
	Params:  []Param{eventParam},
	Doc:     "Returns 0 if every queued wait for the event is over, and 1 if not. An Ex event gives 207000.",
	failed:  unknownStatus,
	run:     func(c *Call) (Value, error) { return notReady(c.sys.QueryEventWaits(c.event(0))) },
}, {
	Name: "acl.rt.event_elapsed_time", CName: "aclrtEventElapsedTime", COrder: []string{"ms", "start_event", "end_event"},
	Results: []Result{{"ms", floatType}},
	Params:  []Param{{"start_event", eventType, "an event that has happened"}, {"end_event", eventType, "a later one"}},
	Doc:     "Returns the milliseconds between two events. They are modelled, except on the cuda back end.",
	run: func(c *Call) (Value, error) {
		elapsed, err := c.sys.ElapsedTime(c.event(0), c.event(1))
		return FloatValue(float64(float32(float64(elapsed) / float64(time.Millisecond)))), err
	},
}, {
	Name: "acl.rt.event_get_timestamp", CName: "aclrtEventGetTimestamp",
	Results: []Result{{"timestamp", uint64Type}},
	Params:  []Param{eventParam},
	Doc:     "Returns the microseconds from the start of the run to the event.",
	run: func(c *Call) (Value, error) {
		at, err := c.sys.Timestamp(c.event(0))
		return number(uint64(at.Microseconds()), err)
	},
}, {
	Name: "acl.rt.get_event_id", CName: "aclrtGetEventId",
	Results: []Result{{"event_id", uint32Type}},
	Params:  []Param{eventParam},
	Doc:     "Returns the small number by which the device knows the event.",
	run:     func(c *Call) (Value, error) { return number(c.calls.EventID(c.word(0))) },
}, {
	Name: "acl.rt.get_event_avail_num", CName: "aclrtGetEventAvailNum",
	Results: []Result{{"event_count", uint32Type}},
	Doc:     "Returns how many more events the current device can give.",
	run: func(c *Call) (Value, error) {
		_, events, err := c.calls.Available()
		return number(events, err)
	},
}, {
	Name: "acl.rt.set_op_wait_timeout", CName: "aclrtSetOpWaitTimeout",
	Params:  []Param{secondsParam},
	Doc:     "Limits later stream_wait_event tasks. The next synchronize reports one that expired, with 107019.",
	support: func(p *product.Profile) string { return offered(!p.NoWaitTimeout) },
	run:     func(c *Call) (Value, error) { return done(c.sys.SetWaitTimeout(c.seconds(0))) },
}}
