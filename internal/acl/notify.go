package acl

import "github.com/aclsh/aclsh/runtime"

var notifyListType = &Type{Kind: List, C: "aclrtNotify *", Elem: notifyType}

var (
	notifyParam  = Param{"notify", notifyType, "a handle from create_notify"}
	secondsParam = Param{"timeout", uint32Type, "seconds, or 0 for no limit"}
)

var notifyFunctions = []Func{{
	Name: "acl.rt.create_notify", CName: "aclrtCreateNotify", COrder: []string{"notify", "flag"},
	Results: []Result{{"notify", notifyType}},
	Params:  []Param{{"flag", uint64Type, "ACL_NOTIFY_DEFAULT (0)"}},
	Doc:     "Creates a one-shot signal from one stream to another.",
	run: func(c *Call) (Value, error) {
		if err := c.within(0, 0, 1, runtime.ErrInvalidValue); err != nil {
			return done(err)
		}
		return number(c.sys.CreateNotify())
	},
}, {
	Name: "acl.rt.destroy_notify", CName: "aclrtDestroyNotify",
	Params: []Param{notifyParam},
	Doc:    "Destroys a notify.",
	run:    func(c *Call) (Value, error) { return done(c.sys.DestroyNotify(c.notify(0))) },
}, {
	Name: "acl.rt.record_notify", CName: "aclrtRecordNotify",
	Params: []Param{notifyParam, streamParam},
	Doc:    "Queues the signal.",
	run:    func(c *Call) (Value, error) { return done(c.sys.RecordNotify(c.notify(0), c.stream(1))) },
}, {
	Name: "acl.rt.wait_and_reset_notify", CName: "aclrtWaitAndResetNotify",
	Params: []Param{notifyParam, streamParam, secondsParam},
	Doc:    "Holds the stream until the signal comes, and clears it.",
	run:    func(c *Call) (Value, error) { return done(c.sys.WaitNotify(c.notify(0), c.stream(1), c.seconds(2))) },
}, {
	Name: "acl.rt.get_notify_id", CName: "aclrtGetNotifyId",
	Results: []Result{{"notify_id", uint32Type}},
	Params:  []Param{notifyParam},
	Doc:     "Returns the small number by which the device knows the notify.",
	run:     func(c *Call) (Value, error) { return number(c.calls.NotifyID(c.word(0))) },
}, {
	Name: "acl.rt.notify_batch_reset", CName: "aclrtNotifyBatchReset", COrder: []string{"notifies", "#notifies"},
	Params:  []Param{{"notifies", notifyListType, "a list of notifies"}},
	Doc:     "Clears signals that nothing has waited for.",
	support: notOnEarlyChips,
	run:     resetNotifies,
}}

func resetNotifies(c *Call) (Value, error) {
	c.warnIfUnlisted("destroy the notifies, and create new ones")
	notifies := c.In[0].Items
	if len(notifies) == 0 {
		return done(failure(runtime.ErrInvalidParam, "the list is empty"))
	}
	// All are checked first, since a call that fails must change nothing.
	for _, n := range notifies {
		if _, err := c.calls.NotifyID(n.Word); err != nil {
			return done(err)
		}
	}
	for _, n := range notifies {
		if err := c.sys.ResetNotify(runtime.Notify(n.Word)); err != nil {
			return done(err)
		}
	}
	return done(nil)
}
