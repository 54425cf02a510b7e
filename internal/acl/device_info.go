package acl

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/aclsh/aclsh/internal/machine/explain"
	"github.com/aclsh/aclsh/internal/machine/product"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/runtime"
)

var utilizationType = &Type{Kind: Record, C: "aclrtUtilizationInfo", Fields: []Field{
	{"cube_utilization", "cubeUtilization", int32Type}, {"vector_utilization", "vectorUtilization", int32Type},
	{"aicpu_utilization", "aicpuUtilization", int32Type}, {"memory_utilization", "memoryUtilization", int32Type},
	{"utilization_extend", "utilizationExtend", addressType},
}}

var deviceInfoFunctions = []Func{{
	Name: "acl.rt.get_device_info", CName: "aclrtGetDeviceInfo",
	Results: []Result{{"value", int64Type}},
	Params:  []Param{{"device_id", uint32Type, deviceParam.Doc}, {"attr", enum("aclrtDevAttr"), "an aclrtDevAttr, such as ACL_DEV_ATTR_NPU_ARCH (601)"}},
	Doc:     "Returns a count of cores, a size of memory or cache, or the architecture's number. In Python it is cut to 32 bits, as on a card.",
	support: func(p *product.Profile) string { _, known := p.Chip(); return offered(known) },
	run:     deviceInfo,
}, {
	Name: "acl.rt.get_device_utilization_rate", CName: "aclrtGetDeviceUtilizationRate",
	Results: []Result{{"info_dict", utilizationType}},
	Params:  []Param{deviceParam},
	Doc: "Returns the percentage of modelled time, since the last such call or the start, in which the device computed. " +
		"The cube and vector figures are equal, the AI CPU's is 0, and what a card does not measure is -1.",
	run: utilization,
}, {
	Name: "acl.rt.get_logic_dev_id_by_user_dev_id", CName: "aclrtGetLogicDevIdByUserDevId",
	Results: []Result{{"logic_dev_id", int32Type}},
	Params:  []Param{{"user_dev_id", int32Type, "a device, as the program numbers them"}},
	Doc:     "Returns the machine's number for a device. The two differ only under ASCEND_RT_VISIBLE_DEVICES.",
	run:     func(c *Call) (Value, error) { return number(c.machineID(c.int(0)), c.checkDevice(0)) },
}, {
	Name: "acl.rt.get_user_dev_id_by_logic_dev_id", CName: "aclrtGetUserDevIdByLogicDevId",
	Results: []Result{{"user_dev_id", int32Type}},
	Params:  []Param{{"logic_dev_id", int32Type, "a device, as the machine numbers them"}},
	Doc:     "Returns the program's number for a device that it can see.",
	run:     func(c *Call) (Value, error) { return number(c.userID(c.int(0))) },
}, {
	Name: "acl.rt.get_logic_dev_id_by_phy_dev_id", CName: "aclrtGetLogicDevIdByPhyDevId",
	Results: []Result{{"logic_dev_id", int32Type}},
	Params:  []Param{{"phy_dev_id", int32Type, "a device, as the machine numbers them"}}, Doc: sameDeviceDoc, run: sameDevice,
}, {
	Name: "acl.rt.get_phy_dev_id_by_logic_dev_id", CName: "aclrtGetPhyDevIdByLogicDevId",
	Results: []Result{{"phy_dev_id", int32Type}},
	Params:  []Param{{"logic_dev_id", int32Type, "a device, as the machine numbers them"}}, Doc: sameDeviceDoc, run: sameDevice,
}}

// deviceState is what the library knows of devices.
type deviceState struct {
	chosen     bool  // the environment has been read
	machineIDs []int // by the program's numbers; nil if they are the same
	samples    map[int]usageSample
}

type usageSample struct{ at, busy time.Duration }

// chooseDevices reads the environment at the first call, as the vendor's runtime
// does, so a program may set the variable itself before then.
func (c *Call) chooseDevices() {
	c.devices.chosen = true
	if lookup := c.Caller.LookupEnv; lookup != nil {
		if list, set := lookup("ASCEND_RT_VISIBLE_DEVICES"); set {
			c.devices.machineIDs = c.calls.ShowOnly(list)
		}
	}
}

func (l *Library) machineID(device int) int {
	if ids := l.devices.machineIDs; 0 <= device && device < len(ids) {
		return ids[device]
	}
	return device
}

func (l *Library) userID(machineID int) (int, error) {
	for device := range l.sys.DeviceCount() {
		if l.machineID(device) == machineID {
			return device, nil
		}
	}
	return 0, failure(runtime.ErrInvalidDevice, "the program sees no device that the machine numbers %d", machineID)
}

const sameDeviceDoc = "Returns its argument: a device's physical and logical numbers are equal in aclsh."

func sameDevice(c *Call) (Value, error) {
	_, err := c.userID(c.int(0))
	return number(c.int(0), err)
}

func (c *Call) chip() (product.Chip, error) {
	chip, known := c.profile.Chip()
	if !known {
		return chip, failure(runtime.ErrUnsupported, "product %s is not one of the vendor's chips", c.profile.Name)
	}
	return chip, nil
}

func deviceInfo(c *Call) (Value, error) {
	if err := c.checkDevice(0); err != nil {
		return done(err)
	}
	chip, err := c.chip()
	if err != nil {
		return done(err)
	}
	value, known := map[int]int64{
		1: int64(chip.AICPUs), 101: int64(chip.AICores), 102: int64(chip.AICores), 201: int64(chip.VectorCores),
		204: int64(chip.VectorBufferBytes), 301: c.profile.MemoryBytes(), 302: int64(chip.L2Bytes),
		401: 0, 402: int64(c.machineID(c.int(0))), 501: 0, 601: int64(chip.Arch),
	}[c.int(1)]
	if !known {
		return done(c.unknownAttribute(c.int(1)))
	}
	if c.Caller.Language != site.C && value > math.MaxInt32 {
		c.Report(runtime.KindPortability, fmt.Sprintf("pyACL cuts the value to 32 bits, so %d comes back as %d", value, int32(value)),
			"use acl.rt.get_mem_info for the size of memory")
		value = int64(int32(value))
	}
	return integer(value), nil
}

func (c *Call) unknownAttribute(attr int) error {
	for _, e := range explain.Enums {
		if at := slices.IndexFunc(e.Constants, func(k explain.Constant) bool { return k.Value == attr }); at >= 0 && e.Name == "aclrtDevAttr" {
			return unsupported("%s of %s", c.name(), e.Constants[at].Name)
		}
	}
	return failure(runtime.ErrInvalidValue, "%d is not an aclrtDevAttr", attr)
}

func utilization(c *Call) (Value, error) {
	if err := c.checkDevice(0); err != nil {
		return done(err)
	}
	if c.devices.samples == nil {
		c.devices.samples = map[int]usageSample{}
	}
	device, model := c.int(0), c.wiring.Timeline()
	last, now := c.devices.samples[device], usageSample{model.Now(), model.ComputeTime(device)}
	c.devices.samples[device] = now
	cube := 0
	if now.at > last.at {
		cube = min(max(int(math.Round(100*float64(now.busy-last.busy)/float64(now.at-last.at))), 0), 100)
	}
	const unmeasured = -1
	vector := cube
	if chip, known := c.profile.Chip(); known && chip.VectorCores == 0 {
		vector = unmeasured
	}
	return list(integer(cube), integer(vector), integer(0), integer(unmeasured), integer(0)), nil
}
