package pyacl

import (
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/runtime"
)

var deviceFunctions = []function{{
	name: "acl.rt.set_device", returns: "ret",
	params: []param{deviceParam},
	doc:    "Makes the device's default context current on this thread. Each call needs its own reset_device.",
	run:    func(c call) (Value, error) { return nil, c.sys.SetDevice(c.int(0)) },
}, {
	name: "acl.rt.reset_device", returns: "ret", collects: true,
	params: []param{deviceParam},
	doc:    "Undoes one set_device. The last one waits for queued work, then releases the default context and all it holds.",
	run:    func(c call) (Value, error) { return nil, c.sys.ResetDevice(c.int(0)) },
}, {
	name: "acl.rt.reset_device_force", returns: "ret", collects: true,
	params: []param{deviceParam},
	doc:    "Undoes every set_device at once.",
	run:    func(c call) (Value, error) { return nil, c.sys.ResetDeviceForce(c.int(0)) },
}, {
	name: "acl.rt.get_device", returns: "device_id, ret",
	doc: "Returns the device of this thread's current context.",
	run: func(c call) (Value, error) { return number(c.sys.CurrentDevice()) },
}, {
	name: "acl.rt.get_device_count", returns: "count, ret",
	doc: "Returns the number of devices, which --devices sets.",
	run: func(c call) (Value, error) { return number(c.sys.DeviceCount(), nil) },
}, {
	name: "acl.rt.get_run_mode", returns: "run_mode, ret",
	doc: "Returns ACL_HOST (1): the script runs on the host, not on the device.",
	run: func(call) (Value, error) { return number(1, nil) },
}, {
	name: "acl.rt.synchronize_device", returns: "ret",
	doc: "Waits for every stream of the current context. It does not wait for the device's other contexts.",
	run: func(c call) (Value, error) { return nil, c.sys.SynchronizeDevice() },
}, {
	name: "acl.rt.synchronize_device_with_timeout", returns: "ret",
	params: []param{timeoutParam},
	doc:    "Like synchronize_device, but returns 507046 when the time is up.",
	run:    func(c call) (Value, error) { return nil, c.sys.SynchronizeDeviceTimeout(c.millis(0)) },
}, {
	name: "acl.rt.query_device_status", returns: "status, ret",
	params: []param{deviceParam},
	doc:    "Returns 0, the normal status, for any device that exists.",
	run:    func(c call) (Value, error) { return number(0, c.checkDevice(0)) },
}, {
	name: "acl.rt.device_task_abort", returns: "ret",
	params: []param{deviceParam, {"timeout", unsigned, "ignored: the abort takes no time"}},
	doc:    "Drops all work that is queued on the device.",
	run:    func(c call) (Value, error) { return nil, c.sys.AbortDevice(c.int(0)) },
}, {
	name: "acl.rt.device_get_stream_priority_range", returns: "least, greatest, ret",
	doc: "Returns 7 and 0: a smaller number is a greater priority.",
	run: func(call) (Value, error) { return Tuple{integer(7), integer(0)}, nil },
}, {
	name: "acl.rt.get_logic_dev_id_by_user_dev_id", returns: "logic_dev_id, ret",
	params: []param{{"user_dev_id", enum, "a device"}}, doc: sameDeviceDoc, run: sameDevice,
}, {
	name: "acl.rt.get_user_dev_id_by_logic_dev_id", returns: "user_dev_id, ret",
	params: []param{{"logic_dev_id", enum, "a device"}}, doc: sameDeviceDoc, run: sameDevice,
}, {
	name: "acl.rt.get_logic_dev_id_by_phy_dev_id", returns: "logic_dev_id, ret",
	params: []param{{"phy_dev_id", enum, "a device"}}, doc: sameDeviceDoc, run: sameDevice,
}, {
	name: "acl.rt.get_phy_dev_id_by_logic_dev_id", returns: "phy_dev_id, ret",
	params: []param{{"logic_dev_id", enum, "a device"}}, doc: sameDeviceDoc, run: sameDevice,
}}

const sameDeviceDoc = "Returns its argument: a device has one number in aclsh."

func sameDevice(c call) (Value, error) { return number(c.int(0), c.checkDevice(0)) }

func (c *call) checkDevice(i int) error {
	return c.within(i, 0, c.sys.DeviceCount()-1, runtime.ErrInvalidDevice)
}

var peerParam = param{"peer_dev_id", enum, "the other device"}

func withPeerAccess(p *product.Profile) string { return offered(p.PeerAccess) }

var peerFunctions = []function{{
	name: "acl.rt.device_can_access_peer", returns: "can_access, ret",
	params: []param{{"dev_id", enum, "the device that would do the access"}, peerParam},
	doc:    "Returns 1 if peer access can be enabled between two devices.",
	run:    func(c call) (Value, error) { return flag(c.sys.CanAccessPeer(c.int(0), c.int(1))) },
}, {
	name: "acl.rt.device_enable_peer_access", returns: "ret",
	params:  []param{peerParam, {"flags", unsigned, "must be 0"}},
	doc:     "Lets the current device reach the peer's memory. The other direction needs its own call.",
	support: withPeerAccess,
	run: func(c call) (Value, error) {
		if err := c.within(1, 0, 0, runtime.ErrUnsupportedFlags); err != nil {
			return nil, err
		}
		return nil, c.sys.EnablePeerAccess(c.int(0))
	},
}, {
	name: "acl.rt.device_disable_peer_access", returns: "ret",
	params:  []param{peerParam},
	doc:     "Undoes device_enable_peer_access.",
	support: withPeerAccess,
	run:     func(c call) (Value, error) { return nil, c.sys.DisablePeerAccess(c.int(0)) },
}, {
	name: "acl.rt.device_peer_access_status", returns: "status, ret",
	params: []param{deviceParam, peerParam},
	doc:    "Returns 1 if the device has enabled access to the peer.",
	run:    func(c call) (Value, error) { return flag(c.sys.PeerAccessEnabled(c.int(0), c.int(1))) },
}}
