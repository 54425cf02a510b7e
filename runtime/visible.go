package runtime

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/product"
)

const errNoDevice Code = 207004

// ShowOnly follows the vendor's reading of the list: it ends at the first entry
// that is not a device, and one that is out of order spoils it all.
func (in callsDoor) ShowOnly(list string) (machineIDs []int) {
	s := in.s
	if s.closed || slices.ContainsFunc(s.devices, func(d *device) bool { return d.streams.made > 0 }) {
		return nil
	}
	// A program that names device 5 was written for a machine that has it.
	installed := len(s.devices)
	if s.config.Devices == 0 && !s.eager {
		installed = product.MaxDevices
	}
	problem := fmt.Sprintf("does not start with a number from 0 to %d", installed-1)
	for entry := range strings.SplitSeq(list, ",") {
		id, err := strconv.ParseUint(entry, 10, 31)
		if err != nil || int(id) >= installed {
			break
		}
		if last := len(machineIDs) - 1; last >= 0 && int(id) <= machineIDs[last] {
			machineIDs, problem = nil, "is not in ascending order"
			break
		}
		machineIDs = append(machineIDs, int(id))
	}
	if len(machineIDs) == 0 {
		s.hidden = errorf(errNoDevice, "no device is visible: ASCEND_RT_VISIBLE_DEVICES is %q, which %s", list, problem).
			hint("list devices in ascending order, as in 0,1")
	}
	s.makeDevices(len(machineIDs))
	return machineIDs
}

func (in callsDoor) DeviceCount() (int, error) {
	if hidden := in.s.hidden; hidden != nil {
		return 0, new(*hidden)
	}
	return len(in.s.devices), nil
}

func (s *System) makeDevices(count int) {
	s.devices = nil
	for id := range count {
		s.devices = append(s.devices, &device{id: id, peers: make([]bool, count)})
	}
}
