package acl

import (
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

var deviceFunctions = []Func{{
	Name: "acl.rt.set_device", CName: "aclrtSetDevice",
	Params: []Param{deviceParam},
	Doc:    "Makes the device's default context current on this thread. Each call needs its own reset_device.",
	run:    func(c *Call) (Value, error) { return done(c.sys.SetDevice(c.int(0))) },
}, {
	Name: "acl.rt.reset_device", CName: "aclrtResetDevice",
	Params: []Param{deviceParam},
	Doc:    "Undoes one set_device. The last one waits for queued work, then releases the default context and all it holds.",
	run:    func(c *Call) (Value, error) { return done(c.sys.ResetDevice(c.int(0))) },
}, {
	Name: "acl.rt.reset_device_force", CName: "aclrtResetDeviceForce",
	Params: []Param{deviceParam},
	Doc:    "Undoes every set_device at once.",
	run:    func(c *Call) (Value, error) { return done(c.sys.ResetDeviceForce(c.int(0))) },
}, {
	Name: "acl.rt.get_device", CName: "aclrtGetDevice",
	Results: []Result{{"device_id", int32Type}},
	Doc:     "Returns the device of this thread's current context.",
	run:     func(c *Call) (Value, error) { return number(c.sys.CurrentDevice()) },
}, {
	Name: "acl.rt.get_device_count", CName: "aclrtGetDeviceCount",
	Results: []Result{{"count", uint32Type}},
	Doc:     "Returns the number of devices, which --devices sets and ASCEND_RT_VISIBLE_DEVICES narrows.",
	run:     func(c *Call) (Value, error) { return number(c.calls.DeviceCount()) },
}, {
	Name: "acl.rt.get_run_mode", CName: "aclrtGetRunMode",
	Results: []Result{{"run_mode", enum("aclrtRunMode")}},
	Doc:     "Returns ACL_HOST (1), or ACL_DEVICE (0) under --run-mode device.",
	run:     func(c *Call) (Value, error) { return flag(!c.wiring.OnDeviceCPU(), nil) },
}, {
	Name: "acl.rt.synchronize_device", CName: "aclrtSynchronizeDevice",
	Doc: "Waits for every stream of the current context. It does not wait for the device's other contexts.",
	run: func(c *Call) (Value, error) { return done(c.sys.SynchronizeDevice()) },
}, {
	Name: "acl.rt.synchronize_device_with_timeout", CName: "aclrtSynchronizeDeviceWithTimeout",
	Params: []Param{timeoutParam},
	Doc:    "Like synchronize_device, but returns 507046 when the time is up.",
	run:    func(c *Call) (Value, error) { return done(c.sys.SynchronizeDeviceTimeout(c.millis(0))) },
}, {
	Name: "acl.rt.query_device_status", CName: "aclrtQueryDeviceStatus",
	Results: []Result{{"status", enum("aclrtDeviceStatus")}},
	Params:  []Param{deviceParam},
	Doc:     "Returns 0, the normal status, for any device that exists.",
	run:     func(c *Call) (Value, error) { return number(0, c.checkDevice(0)) },
}, {
	Name: "acl.rt.device_task_abort", CName: "aclrtDeviceTaskAbort",
	Params:  []Param{deviceParam, {"timeout", uint32Type, "ignored: the abort takes no time"}},
	Doc:     "Drops all work that is queued on the device.",
	support: notOnEarlyChips,
	run: func(c *Call) (Value, error) {
		c.warnIfUnlisted("let the work finish, or destroy its streams with destroy_stream_force")
		return done(c.sys.AbortDevice(c.int(0)))
	},
}, {
	Name: "acl.rt.device_get_stream_priority_range", CName: "aclrtDeviceGetStreamPriorityRange",
	Results: []Result{{"least", int32Type}, {"greatest", int32Type}},
	Doc:     "Returns 7 and 0: a smaller number is a greater priority.",
	run:     func(*Call) (Value, error) { return list(integer(7), integer(0)), nil },
}}

func (c *Call) checkDevice(i int) error {
	count, err := c.calls.DeviceCount()
	if err != nil {
		return err
	}
	return c.within(i, 0, count-1, runtime.ErrInvalidDevice)
}

var peerParam = Param{"peer_dev_id", int32Type, "the other device"}

func withPeerAccess(p *product.Profile) string { return offered(p.PeerAccess) }

var peerFunctions = []Func{{
	Name: "acl.rt.device_can_access_peer", CName: "aclrtDeviceCanAccessPeer", COrder: []string{"can_access", "dev_id", "peer_dev_id"},
	Results: []Result{{"can_access", int32Type}},
	Params:  []Param{{"dev_id", int32Type, "the device that would do the access"}, peerParam},
	Doc:     "Returns 1 if peer access can be enabled between two devices.",
	support: func(p *product.Profile) string {
		if strings.HasPrefix(p.SoC, "Ascend310B") {
			return warns
		}
		return yes
	},
	run: func(c *Call) (Value, error) {
		c.warnIfUnlisted("do not ask on this product, which has no peer access")
		return flag(c.sys.CanAccessPeer(c.int(0), c.int(1)))
	},
}, {
	Name: "acl.rt.device_enable_peer_access", CName: "aclrtDeviceEnablePeerAccess",
	Params:  []Param{peerParam, {"flags", uint32Type, "must be 0"}},
	Doc:     "Lets the current device reach the peer's memory. The other direction needs its own call.",
	support: withPeerAccess,
	run: func(c *Call) (Value, error) {
		if err := c.within(1, 0, 0, runtime.ErrUnsupportedFlags); err != nil {
			return done(err)
		}
		return done(c.sys.EnablePeerAccess(c.int(0)))
	},
}, {
	Name: "acl.rt.device_disable_peer_access", CName: "aclrtDeviceDisablePeerAccess",
	Params:  []Param{peerParam},
	Doc:     "Undoes device_enable_peer_access.",
	support: withPeerAccess,
	run:     func(c *Call) (Value, error) { return done(c.sys.DisablePeerAccess(c.int(0))) },
}, {
	Name: "acl.rt.device_peer_access_status", CName: "aclrtDevicePeerAccessStatus",
	Results: []Result{{"status", int32Type}},
	Params:  []Param{deviceParam, peerParam},
	Doc:     "Returns 1 if the device has enabled access to the peer.",
	run:     func(c *Call) (Value, error) { return flag(c.sys.PeerAccessEnabled(c.int(0), c.int(1))) },
}}
